"""The jobs of the page that watches searches. Each takes a `Setup`, runs in a worker, and returns plain data."""

import base64
import time
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from experiments.judging import families, runs
from experiments.judging.claims.heuristics import audit_verdict
from experiments.judging.families.paths import audits
from experiments.loading.loader import problem_targets
from experiments.planning.settings import defaults
from experiments.playground import own_files, sketches
from experiments.playground.setups import Answer, Planned, Setup, examples, planned
from experiments.running import jobs
from experiments.specs import Config
from reports import chinese
from reports.language import TERMS
from reports.watch.player import Player, markup
from search import STRATEGIES, Game, Status
from search.budget import collector_paused
from search.errors import InputError
from search.paths.convention import CHOICES, PRESETS
from search.paths.tracing.answers import check_next
from search.settings import Setting
from search.tracing.trace import Trace
from search.words import both, say

STEPS = 300  # of each run that is played
GRID_STEPS = 1000  # which need no tree
RUN_SECONDS = 2
FINISH_SECONDS = 3  # for the rest of a run that is too long to play
AUDIT_SECONDS = 5
MEMORY_MB = 512
FIGURES = ("cost", "value", "expanded", "generated", "evaluated")
TAKEN = ("expanded", "limit", "goal")  # the steps that a quiz asks for


def catalog(setup: Setup) -> Answer:
    """What there is to choose from, whatever the instance."""
    offered, faults = own_files.offered(setup.files)
    problems = {
        name: {"settings": list(defaults("problem", name)), "examples": examples(name)} for name in problem_targets()
    }
    rules = CHOICES | {"order": ("listed", "alphabetical", "UDLR", "URDL")}
    games = [name for name, target in problem_targets().items() if target.startswith("search.games.")]
    return {
        "problems": problems | {name: {"settings": [], "examples": []} for name in offered.get("problem", ())},
        "games": [name for name in games if name != "game_tree"] + offered.get("game", []),
        "conventions": {"convention": PRESETS} | {f"convention.{key}": values for key, values in rules.items()},
        "faults": list(faults.values()),
    }


def open_instance(setup: Setup) -> Answer:
    """A file, an example, a typed instance or a random one, for an editor."""
    with planned(setup) as work:
        readings = work.first.dataset.readings
        return {"sketch": sketches.sketch_of(work.problem), "reading": " ".join(say(r, setup.lang) for r in readings)}


def choices(setup: Setup) -> Answer:
    """The strategies and heuristics for this problem."""
    offered, _ = own_files.offered(setup.files)
    keys = {key: value for key, value in setup.keys.items() if key.startswith("problem.")}
    with planned(replace(setup, strategies=[], heuristics=[], keys=keys)) as work:
        problem = work.problem
        usual = work.first
    strategies = {
        name: {"title": strategy.title[setup.lang], "settings": _settings(strategy.settings)}
        for name, strategy in STRATEGIES.items()
        if isinstance(problem, strategy.family.problem)
    }
    return {
        "strategies": strategies | {name: {"title": name, "settings": {}} for name in offered.get("strategy", ())},
        "heuristics": [*dict.fromkeys(families.heuristic_names(problem)), *offered.get("heuristic", ())],
        "usual": {"strategy": usual.strategy, "heuristic": usual.heuristic},
        "family": usual.family,
    }


def _settings(settings: dict[str, Setting]) -> Answer:
    """Those that are a number or one of some words. The others have no field on the page."""
    return {
        name: {"usual": default, "words": get_args(annotation) if get_origin(annotation) is Literal else None}
        for name, (default, annotation) in settings.items()
        if name not in ("convention", "direction") and annotation is not bool
    }


def run(setup: Setup) -> Answer:
    """The player, and each run's figures."""
    with planned(setup) as work, collector_paused():
        results = _traced_runs(setup, work)
        rows = [_row(config, results[config.label], setup.lang) for config in work.plan.configs]
        player = markup({"": _traces(results)}, setup.lang, trees=setup.problem != "grid")
    skipped = [": ".join(chinese.skipped(entry, setup.lang)) for entry in work.plan.skipped]
    return {"player": player, "rows": rows, "skipped": skipped, "first": _alone(setup, work.first)}


def _alone(setup: Setup, config: Config) -> Answer:
    """The changes to the setup that leave only this run, with the settings that reach it."""
    keys = {key: value for key, value in setup.keys.items() if key in config.columns}
    keys |= {key: str(config.columns[key]) for key in keys if key.startswith("strategy.")}  # one of a swept list
    return {
        "strategies": [config.strategy],
        "heuristics": setup.heuristics and [config.heuristic or "zero"],
        "keys": keys,
    }


def save(setup: Setup) -> Answer:
    """The instance's files, in base 64, and the command. They are given even for an instance that has a fault."""
    files = {name: base64.b64encode(data).decode() for name, data in setup.contents().items()}
    return {"files": files, "command": setup.command()}


def finish(setup: Setup) -> Answer:
    """The figures of runs that went on past the steps that are played."""
    with planned(setup) as work:
        configs = work.plan.configs
        return {"rows": [_row(config, _solve(work, config, seconds=FINISH_SECONDS), setup.lang) for config in configs]}


def export(setup: Setup) -> Answer:
    with planned(setup) as work:
        return {"page": Player(_traces(_traced_runs(setup, work)), setup.lang).html()}


def _solve(work: Planned, config: Config, steps: int = 0, **limits: int) -> Any:
    with work.working_on(config) as job, runs.protected(config, work.problem):
        return jobs.solve(job, work.loader, MEMORY_MB, steps, **limits)


def _traced(setup: Setup, work: Planned, config: Config) -> Any:
    steps = GRID_STEPS if setup.problem == "grid" else STEPS
    result = _solve(work, config, steps, expanded=steps + 1, seconds=RUN_SECONDS)
    if not isinstance(result.trace, Trace):
        raise InputError(f"{config.strategy} records no steps.")
    return result


def _traced_runs(setup: Setup, work: Planned) -> dict[str, Any]:
    return {config.label: _traced(setup, work, config) for config in work.plan.configs}


def _traces(results: dict[str, Any]) -> dict[str, Trace]:
    return {label: result.trace for label, result in results.items()}


def _row(config: Config, result: Any, lang: str) -> Answer:
    if config.family == "paths":
        families.find("paths").record(result)  # a user's strategy may return a way that is none
    is_game = isinstance(result.problem, Game)
    shown = [name for name in FIGURES if name != ("generated" if is_game else "evaluated")]
    figures = {name: getattr(result, name, None) for name in shown}
    return {
        "label": config.label,
        "status": "" if result.status == Status.SOLVED else TERMS[result.status][lang],
        "unfinished": result.status in (Status.NODE_LIMIT, Status.TIMEOUT),
        "figures": [(TERMS[name][lang], say(value)) for name, value in figures.items() if value is not None],
    }


def audit(setup: Setup) -> Answer:
    """Whether each heuristic is admissible and consistent and, if not, the states that show it."""
    deadline = time.monotonic() + AUDIT_SECONDS
    found = []
    with planned(setup) as work:
        informed = {c.heuristic_label: c for c in work.plan.configs if c.family == "paths" and c.heuristic}
        for label, config in informed.items():
            with work.working_on(config) as job:
                facts = audits.audit(job, work.loader, lambda: time.monotonic() < deadline)
            verdicts = {name: _verdict(name, config, facts, setup.lang) for name in ("admissible", "consistent")}
            found.append({"heuristic": label, **verdicts})
    return {"audits": found}


def _verdict(name: str, config: Config, facts: Answer, lang: str) -> Answer:
    verdict = audit_verdict(name, config.heuristic_label, config, facts[name], facts)
    return {"outcome": verdict.verdict, "why": say(verdict.counterexample, lang), "states": verdict.drawings}


def quiz(setup: Setup) -> Answer:
    """Judge the guess at the first run's next node, if there is one, and set the next question.

    `step` is where the player should stand, and `open` the nodes to choose from. It is None when the search is over.
    """
    with planned(setup) as work:
        trace = _traced(setup, work, work.first).trace
        problem = work.problem
    asked = [place for place, step in enumerate(trace.steps) if step.record and step.record["event"] in TAKEN]
    coming = [place for place in asked if trace.steps[place].record["step"] > setup.step]
    answer: Answer = {}
    if coming and setup.guess is not None:
        check = check_next(problem, trace, coming[0], setup.guess)
        answer = {"right": check.right, "why": say(check.reason, setup.lang)}
        if check.right:
            answer["why"] = say(trace.steps[coming.pop(0)].caption, setup.lang)
    if not coming:
        over = (
            both("The search is over.", "搜索结束。") if trace.complete else both("The trace ends.", "记录到此为止。")
        )
        return answer | {"open": None, "over": over[setup.lang]}
    return answer | {"step": trace.steps[coming[0]].record["step"] - 1, "open": _waiting(trace, coming[0] - 1)}


def _waiting(trace: Trace, place: int) -> list[tuple[str, str]]:
    """The names and labels of the nodes in OPEN, in an order that gives nothing away."""
    view = trace.view(max(place, 0))
    nodes = [node for name, rows in view.tables.items() if "OPEN" in name for node, _ in rows if node is not None]
    return sorted({(trace.nodes[node].name, view.nodes[node].get("label", "")) for node in nodes})
