"""The problems, heuristics and strategies in the Python files that were named on the command line."""

import functools
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from experiments.planning.user_files import UserFiles
from search import Game
from search.errors import InputError
from search.files import find_file
from search.files.finding import version
from search.formulation import Formulation

RULES = ("successors", "getSuccessors", "actions")  # a problem in a course's style has one of these methods
STATE_WORDS = ("state", "node", "board", "position")
PROBLEM_WORDS = ("problem", "game")

Offered = dict[str, list[str]]  # FILE.py:NAME, by group. A game is under `problem` and under `game`


def versions(files: list[str]) -> tuple[Any, ...]:
    """It changes when one of the files is saved, or a module beside it."""
    folders = {path.parent for path in map(find_file, files) if path}
    neighbours = sorted(path for folder in folders for path in folder.glob("*.py"))
    return tuple(version(path) for path in neighbours if path.is_file())


def offered(files: list[str]) -> tuple[Offered, dict[str, str]]:
    """What the files have, and for each that cannot be loaded, why."""
    return _offered(tuple(files), versions(files))


@functools.lru_cache(1)
def _offered(files: tuple[str, ...], _versions: object) -> tuple[Offered, dict[str, str]]:
    found: Offered = {}
    faults = {}
    for file in files:
        user_files = UserFiles([Path()], {})
        try:
            user_files.code_key(f"{file}:__name__")  # every module has this name
        except InputError as error:
            faults[file] = str(error)
            continue
        for group, name in _members(user_files.loader.loaded[file]):
            found.setdefault(group, []).append(f"{file}:{name}")
    return found, faults


def _members(module: ModuleType) -> Iterator[tuple[str, str]]:
    for name, thing in list(vars(module).items()):
        is_defined_here = getattr(thing, "__module__", None) == module.__name__
        if not name.startswith("_") and (is_defined_here or isinstance(thing, Formulation)):
            for group in _groups(thing):
                yield group, name


def _groups(thing: Any) -> list[str]:
    kind = thing if inspect.isclass(thing) else type(thing)
    if issubclass(kind, Game):
        return ["problem", "game"]
    if issubclass(kind, Formulation) or any(hasattr(kind, rule) for rule in RULES):
        return ["problem"]
    if inspect.isclass(thing) or not callable(thing):
        return []
    parameters = [name.lower() for name in inspect.signature(thing).parameters][:2]
    if any(name.endswith(STATE_WORDS) for name in parameters):
        return ["heuristic"]
    if parameters and parameters[0] in PROBLEM_WORDS:
        is_for_a_state = len(parameters) == 2 and parameters[1] in ("s", "n", "cell")
        return ["heuristic" if is_for_a_state else "strategy"]
    return []
