"""Heuristics as users name them and write them, in every family. Each is a function of (problem, state)."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any

from search.errors import InputError, Unsuitable, unknown
from search.formulation import Formulation, State

Heuristic = Callable[[Any, State], float]


def zero(problem: Formulation, state: State) -> float:
    return 0


def names(problem: Formulation) -> list[str]:
    return ["zero", *problem.heuristics, *(["heuristic"] if hasattr(problem, "heuristic") else [])]


def usual_name(problem: Formulation) -> str:
    """A problem's method `heuristic(self, state)` is its usual one."""
    return "heuristic" if hasattr(problem, "heuristic") else problem.usual_heuristic


def find(problem: Formulation, heuristic: str | Heuristic | None) -> Heuristic:
    """The function that a name stands for on this problem."""
    if refuse := getattr(heuristic, "refuse_bad_settings", None):
        refuse(problem)
    if callable(heuristic):
        if not refuse and not _takes_two(heuristic):
            raise InputError(f"A heuristic takes (problem, state), and this one takes {inspect.signature(heuristic)}.")
        return heuristic
    name = usual_name(problem) if heuristic is None else heuristic
    if name not in names(problem):
        raise Unsuitable(unknown(f"heuristic for {type(problem).__name__}", name, names(problem)))
    return zero if name == "zero" else problem.heuristics.get(name) or type(problem).heuristic  # type: ignore[attr-defined]


def _takes_two(function: Callable[..., Any]) -> bool:
    if type(function) is FunctionType and (code := function.__code__).co_argcount == 2 and not code.co_kwonlyargcount:
        return True  # the usual case, for which `inspect` would take longer than a small search
    try:
        with suppress(ValueError):  # a function in C may have no signature
            inspect.signature(function).bind("problem", "state")
    except TypeError:
        return False
    return True


def checked(heuristic: Heuristic) -> Heuristic:
    """The same heuristic, naming any value that is not a number."""

    def estimate(problem: Formulation, state: State) -> float:
        h = heuristic(problem, state)
        if not hasattr(h, "__float__") or getattr(h, "shape", ()) != () or not h > -math.inf:
            shown = "NaN" if str(h) == "nan" else repr(h)
            raise InputError(f"The heuristic returned {shown} for {state!r}. It must be a number or inf.")
        return h

    return estimate
