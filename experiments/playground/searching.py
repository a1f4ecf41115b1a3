"""The jobs of the page that watches searches. Each takes a `Setup`, runs in a worker, and returns plain data."""

from typing import Any

from experiments.judging import families, runs
from experiments.judging.claims.heuristics import audit_verdict
from experiments.judging.families.paths import audits
from experiments.playground.setups import Answer, Planned, Setup, planned
from experiments.running import jobs
from experiments.specs import Config
from reports import chinese
from reports.language import TERMS
from reports.watch.player import Player, markup
from search import Game, Status
from search.collector import collector_paused
from search.compiled.dispatch import clock
from search.errors import InputError
from search.tracing.trace import Trace
from search.words import say

STEPS = 300  # of each run that is played
GRID_STEPS = 1000  # which need no tree
RUN_SECONDS = 2
FINISH_SECONDS = 3  # for the rest of a run that is too long to play
AUDIT_SECONDS = 5
MEMORY_MB = 512
FIGURES = ("cost", "value", "expanded", "generated", "evaluated")


def run(setup: Setup) -> Answer:
    """The player, and each run's figures."""
    with planned(setup) as work, collector_paused():
        results = _traced_runs(setup, work)
        rows = [_row(config, results[config.label], setup.lang) for config in work.plan.configs]
        player = markup({"": _traces(results)}, setup.lang, trees=setup.problem != "grid")
    skipped = [": ".join(chinese.skipped(entry, setup.lang)) for entry in work.plan.skipped]
    return {"player": player, "rows": rows, "skipped": skipped, "quiz": _for_a_quiz(setup, work.first)}


def _for_a_quiz(setup: Setup, config: Config) -> Answer | None:
    """The changes to the setup that leave only this run, with the settings that reach it."""
    if config.family != "paths":
        return None
    keys = {key: value for key, value in setup.keys.items() if key in config.columns}
    keys |= {key: str(config.columns[key]) for key in keys if key.startswith("strategy.")}  # one of a swept list
    heuristics = [config.heuristic] if config.heuristic else []
    return {"strategies": [config.strategy], "heuristics": heuristics, "keys": keys}


def _is_cut_short(result: Any) -> bool:
    """A game strategy may answer from whatever it has seen when a budget, or its share of it, ends."""
    if isinstance(result.problem, Game) and (result.expanded > STEPS // 2 or result.seconds > RUN_SECONDS / 2):
        return True
    return result.status in (Status.NODE_LIMIT, Status.TIMEOUT)


def finish(setup: Setup) -> Answer:
    """The figures of runs that went on past the steps that are played."""
    with planned(setup) as work:
        configs = [work.plan.configs[place] for place in setup.unfinished]
        return {"rows": [_row(config, _solve(work, config, seconds=FINISH_SECONDS), setup.lang) for config in configs]}


def export(setup: Setup) -> Answer:
    with planned(setup) as work:
        return {"page": Player(_traces(_traced_runs(setup, work)), setup.lang).html()}


def _solve(work: Planned, config: Config, steps: int = 0, **limits: int) -> Any:
    with work.working_on(config) as job, runs.protected(config, work.problem):
        return jobs.solve(job, work.loader, MEMORY_MB, steps, **limits)


def traced(setup: Setup, work: Planned, config: Config) -> Any:
    steps = GRID_STEPS if setup.problem == "grid" else STEPS
    result = _solve(work, config, steps, expanded=steps + 1, seconds=RUN_SECONDS)
    if not isinstance(result.trace, Trace):
        raise InputError(f"{config.strategy} records no steps.")
    return result


def _traced_runs(setup: Setup, work: Planned) -> dict[str, Any]:
    return {config.label: traced(setup, work, config) for config in work.plan.configs}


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
        "status": _status(result, lang),
        "unfinished": _is_cut_short(result),
        "figures": [(TERMS[name][lang], say(value)) for name, value in figures.items() if value is not None],
    }


def _status(result: Any, lang: str) -> str:
    if result.status == Status.SOLVED:
        return ""
    if result.status == Status.UNSOLVABLE and result.message:  # such as a board's parity
        return chinese.shown(result.message, lang)
    return TERMS[result.status][lang]


def audit(setup: Setup) -> Answer:
    """Whether each heuristic is admissible and consistent and, if not, the states that show it."""
    with planned(setup) as work:
        informed = {c.heuristic_label: c for c in work.plan.configs if c.family == "paths" and c.heuristic}
        return {"audits": [_audit(work, config, setup.lang) for config in informed.values()]}


def _audit(work: Planned, config: Config, lang: str) -> Answer:
    deadline = clock() + AUDIT_SECONDS  # compiling does not count
    with work.working_on(config) as job:
        facts = audits.audit(job, work.loader, lambda: clock() < deadline)
    verdicts = {name: _verdict(name, config, facts, lang) for name in ("admissible", "consistent")}
    return {"heuristic": config.heuristic_label, **verdicts}


def _verdict(name: str, config: Config, facts: Answer, lang: str) -> Answer:
    verdict = audit_verdict(name, config.heuristic_label, config, facts[name], facts)
    return {"outcome": verdict.verdict, "why": say(verdict.counterexample, lang), "states": verdict.drawings}
