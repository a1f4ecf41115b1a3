"""A user's heuristic, compiled."""

import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from search.compiled import Array, implements
from search.compiled.classes import AS_PYTHON
from search.compiled.packing import Code, root_type, set_state
from search.compiled.twins import borrowed, checked, twin
from search.errors import InputError, Unsuitable
from search.paths.arrays.cells import Cells
from search.paths.arrays.rules import OwnRules
from search.paths.problem import Problem
from search.paths.space import Encoding, Estimator

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Have a heuristic of (problem, state) compiled in the search. Called from Python, it stays as it is.

    >>> import search
    >>> @search.jit
    ... def wrong_cells(problem, state):
    ...     count = 0
    ...     for cell in range(len(state)):
    ...         count += state[cell] != 0 and state[cell] != problem.goal[cell]
    ...     return count
    >>> wrong_cells(search.Puzzle("123456708"), (1, 2, 3, 4, 5, 6, 7, 0, 8))
    1
    """
    if not inspect.isfunction(function):
        raise InputError(f"@search.jit is for a plain function, and {function!r} is not one.")
    function.jitted = function  # type: ignore[attr-defined]
    return function


def is_jitted(function: Any) -> bool:
    return hasattr(function, "jitted") and not AS_PYTHON


class BadEstimate(Exception):
    """It is asked for again in Python, to say what is wrong."""


@checked
def _estimate(user: Any, row: Array) -> float:
    h = borrowed(user).jitted_estimate(borrowed(row)) + 0.0
    if not h > -math.inf:  # or NaN
        raise BadEstimate
    return h


@implements(Estimator)
class OwnEstimate(NamedTuple):
    user: Any  # the problem's twin
    cells: Cells
    latest: Array  # its one `state` is the last that was estimated

    def estimate(self, space: Any, state: Code) -> float:
        set_state(self.latest[0], state)
        self.cells.unpack(state)
        return _estimate(self.user, self.cells.row)


def own_estimate(function: Any, problem: Problem, encoding: Encoding) -> OwnEstimate:
    name = function.__name__
    if function.jitted is not function or len(inspect.signature(function).parameters) != 2:
        raise InputError(f"A compiled heuristic takes (problem, state) and nothing else, unlike {name}.")
    if encoding.cells is None:
        raise Unsuitable(
            f"{name} cannot be compiled for {type(problem).__name__}. @search.jit is for tiles, grids, pancakes and an "
            "ArrayProblem. Without it, the heuristic runs as Python."
        )
    fixed = () if isinstance(encoding.space, OwnRules) else ("width", "goal")  # a sweep has few sizes of board
    return OwnEstimate(
        user=twin(problem, {"jitted_estimate": function}, fixed),
        cells=encoding.cells(),
        latest=np.zeros(1, root_type(encoding.state_type)),
    )
