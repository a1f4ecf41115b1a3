"""Heuristics as users name them and write them, in every family. Each is a function of (problem, state)."""

import inspect
import math
from collections.abc import Callable
from types import FunctionType
from typing import Any

from search.errors import InputError, Unsuitable, unknown
from search.formulation import Formulation, State
from search.own_functions import arguments_of, require_settings

Heuristic = Callable[[Any, State], float]

# By the kind of problem: how to make a Heuristic of a function in a course's style.
RESTYLERS: dict[type, Callable[[Callable[..., Any]], Heuristic]] = {}


def zero(problem: Formulation, state: State) -> float:
    return 0


def names(problem: Formulation) -> list[str]:
    return ["zero", *problem.heuristics, *(["heuristic"] if hasattr(problem, "heuristic") else [])]


def usual_name(problem: Formulation) -> str:
    """A problem's method `heuristic(self, state)` is its usual one."""
    return "heuristic" if hasattr(problem, "heuristic") else problem.usual_heuristic


def find(problem: Formulation, heuristic: str | Heuristic | None) -> Heuristic:
    """A name or a function as a heuristic, once it is known to suit this problem."""
    function = heuristic if callable(heuristic) else named(problem, heuristic)
    if refuse := getattr(function, "refuse_bad_settings", None):
        refuse(problem)
    elif function is heuristic and not _is_usual(function):
        return _restyled(problem, function)
    return function


def named(problem: Formulation, name: str | None) -> Heuristic:
    """The function that a name stands for on this problem."""
    if name is None:
        name = usual_name(problem)
    if name == "zero":
        return zero
    if isinstance(name, str) and name in problem.heuristics:
        return problem.heuristics[name]
    if name not in names(problem):
        raise Unsuitable(unknown(f"heuristic for {type(problem).__name__}", name, names(problem)))
    return type(problem).heuristic  # type: ignore[attr-defined]


def _is_usual(function: Callable[..., Any]) -> bool:
    """A quick test for the usual case, in which `inspect` would take longer than a small search."""
    if type(function) is not FunctionType:
        return False
    code = function.__code__
    return code.co_argcount == 2 and code.co_varnames[0] == "problem"


def _restyled(problem: Formulation, function: Callable[..., Any]) -> Heuristic:
    require_settings(function, "heuristic")
    for kind, restyle in RESTYLERS.items():
        if isinstance(problem, kind):
            function = restyle(function)
    try:
        inspect.Signature(arguments_of(function)).bind("problem", "state")
    except TypeError:
        takes = inspect.signature(function)
        raise InputError(f"A heuristic takes (problem, state), and this one takes {takes}.") from None
    return function


def checked(heuristic: Heuristic) -> Heuristic:
    """The same heuristic, naming any value that is not a number."""

    def estimate(problem: Formulation, state: State) -> float:
        h = heuristic(problem, state)
        if not hasattr(h, "__float__") or getattr(h, "shape", ()) != () or not h > -math.inf:
            shown = "NaN" if str(h) == "nan" else repr(h)
            raise InputError(f"The heuristic returned {shown} for {state!r}. It must be a number or inf.")
        return h

    return estimate
