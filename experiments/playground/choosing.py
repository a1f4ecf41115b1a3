"""The jobs that come before and after a search: what there is to choose from, and opening and saving an instance."""

import base64
from dataclasses import replace
from typing import Literal, get_args, get_origin

from experiments.judging import families
from experiments.loading.loader import problem_targets
from experiments.planning.settings import defaults
from experiments.playground import own_files, sketches
from experiments.playground.setups import Answer, Setup, examples, planned
from experiments.specs import fingerprint
from search import STRATEGIES
from search.paths.convention import CHOICES, PRESETS
from search.settings import Setting
from search.words import say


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


def save(setup: Setup) -> Answer:
    """The instance's files, in base 64, and the command. They are given even for an instance that has a fault."""
    if setup.sketch is not None:
        setup = _as_upload(setup, setup.sketch)
    return {"files": setup.uploads, "command": setup.command()}


def _as_upload(setup: Setup, sketch: sketches.Sketch) -> Setup:
    """Each drawing gets its own name. A browser would rename a second file, and the command would read the first."""
    name, text = sketches.as_file(setup.problem, sketch)
    name = name.replace(".", f"_{fingerprint(text)[:6]}.")
    uploads = {name: base64.b64encode(text.encode()).decode()}
    return replace(setup, sketch=None, uploads=uploads, keys=sketches.settings(setup.problem, sketch) | setup.keys)
