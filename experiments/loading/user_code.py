"""The user's own problems as instances, and the errors of the user's code as messages."""

import ast
import copy
import functools
import inspect
import random
import traceback
import types
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from search.catalog import as_problem
from search.errors import BadSolution, InputError, one_of
from search.games.courses import cs50
from search.instances import Drawn, Instance

ROOT = Path(__file__).parents[2]
MAX_INSTANCES = 100_000  # from a list or generator, unless `instances` says more
MAX_MESSAGE = 5000  # characters


def seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Code that draws from `random` as it loads, or as it makes a problem, must give the same in every process."""
    python, numpy = random.getstate(), np.random.get_state()
    seed_globals(seed)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def member(module: types.ModuleType, name: str) -> Any:
    if not hasattr(module, name):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        one_of(f"name in {Path(str(module.__file__)).name}:", name, own)
    return getattr(module, name)


def _users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    ours = (str(ROOT / "search"), str(ROOT / "experiments"), "<frozen importlib")
    return [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]


def one_line(error: BaseException) -> str:
    if isinstance(error, SyntaxError):  # it says where by itself
        return f"{type(error).__name__}: {error}"
    where = "".join(f" ({Path(f.filename).name}, line {f.lineno})" for f in _users_frames(error)[-1:])
    return traceback.format_exception_only(error)[-1].strip()[:MAX_MESSAGE] + where


def explain(error: BaseException) -> str:
    """The error with the user's part of its traceback, or with all of it if the fault is not in their code."""
    if isinstance(error, InputError | BadSolution):  # these say it all
        with suppress(Exception):
            return str(error)[:MAX_MESSAGE]
    frames = _users_frames(error) or traceback.extract_tb(error.__traceback__)
    lines = traceback.format_list(frames[-20:]) + traceback.format_exception_only(error)
    return "Traceback (most recent call last):\n" + "".join(lines).rstrip()[-MAX_MESSAGE:]


def instances(thing: Any, count: int | None, seed: int, settings: dict[str, Any]) -> Sequence[Instance]:
    """From a problem, a list of them, or a class or function that makes either.

    Settings go to its parameters, or else replace attributes. With a parameter `seed`, it makes random instances.
    """
    if cs50.functions_of(thing):  # it names the game of its module
        thing = functools.partial(cs50.CS50Game, thing)
    parameters: Collection[str] = inspect.signature(thing).parameters if callable(thing) else ()
    given = {key: _literal(value) for key, value in settings.items()}
    arguments = {key: value for key, value in given.items() if key in parameters}
    attributes = {key: value for key, value in given.items() if key not in parameters}

    def make(**extra: Any) -> list[Any]:
        try:
            with seeded(extra.get("seed", seed)):
                made = thing(**arguments, **extra) if callable(thing) else thing
                several = isinstance(made, list | tuple | types.GeneratorType)
                problems = list(islice(made, count or MAX_INSTANCES + 1)) if several else [made]
        except (Exception, SystemExit) as error:
            raise InputError(f"The problem could not be made: {one_line(error)}") from None
        if count is None and len(problems) > MAX_INSTANCES:
            raise InputError(f"There are more than {MAX_INSTANCES:,} problems. Say how many to take, with instances=N.")
        return [as_problem(_changed(problem, attributes, parameters)) for problem in problems]

    if "seed" in parameters and "seed" not in settings:
        return Drawn(count, seed, lambda rng, _: make(seed=int(rng.integers(2**31)))[0])
    return [Instance(str(number), problem) for number, problem in enumerate(make(), 1)]


def _changed(problem: Any, attributes: dict[str, Any], parameters: Iterable[str]) -> Any:
    """A copy with other attributes: the user's own object may serve several settings."""
    if attributes:
        problem = copy.copy(problem)
        public = [name for name in dir(problem) if not name.startswith(("_", "usual_", "path_", "heuristics"))]
        data = [name for name in public if not callable(getattr(problem, name, None))]
        for name, value in attributes.items():
            one_of("setting for this problem:", f"problem.{name}", [f"problem.{key}" for key in (*parameters, *data)])
            if isinstance(value, tuple) and isinstance(own := getattr(problem, name), int | str):
                raise InputError(f"problem.{name} is like {own!r}, not {value}. To sweep it, write (1),(2).")
            object.__setattr__(problem, name, value)  # a frozen dataclass too
    return problem


def _literal(value: Any) -> Any:
    """Typed text as the Python value that it spells, with tuples for lists so that states are hashable."""
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value)
    return tuple(map(_literal, value)) if isinstance(value, list) else value
