"""A problem that is written once in plain Python. It runs compiled in the search, and as Python in the judge."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from search.compiled import Array
from search.compiled.classes import AS_PYTHON
from search.compiled.packing import Code, root_type
from search.compiled.twins import twin
from search.errors import InputError, require_int
from search.formulation import Names
from search.paths.arrays.heuristic import jit
from search.paths.arrays.numbers import FixedNumbers, Numbers
from search.paths.arrays.rules import LEAST, MOST, PER_WORD, OwnRules, word_count, words
from search.paths.problem import Move, Problem, action_rank
from search.paths.space import Encoding

MAX_SIZE = 256  # numbers in a state
MAX_ACTIONS = 2**16
EFFORT = 64  # the user's code may be slow, so the first look at the clock comes early

Row = tuple[int, ...]


class ArrayProblem(Problem):
    """Subclass this with a `start`, a number of `actions`, `move` and `is_goal` (or just a `goal`).

    >>> import search
    >>> class Counting(search.ArrayProblem):
    ...     start, goal, actions = [0, 0], [2, 1], 2
    ...     def move(self, state, action):
    ...         state[action] += 1
    ...         return 1
    >>> search.solve(Counting(), "bfs").actions
    [0, 0, 1]
    """

    actions: int  # they are 0, 1, ... actions - 1
    action_names: Sequence[str] = ()  # optional: what solutions and traces call them

    _rules: Names = ("move",)
    _shortcuts: Names = ("unsolvable", "known_optimum")

    def move(self, state: list[int], action: int) -> float | None:
        """Change the state in place and return the cost, or return None if the action does not apply."""
        raise InputError(f"{type(self).__name__} needs a method move(self, state, action).")

    def __init_subclass__(cls) -> None:
        for name in vars(cls).keys() & {"start", "goal"}:
            setattr(cls, name, _as_numbers(vars(cls)[name]))
        if cls.successors is ArrayProblem.successors:  # the compiled form is made from each class's own rules
            cls.compile = ArrayProblem.compile  # type: ignore[method-assign]
            if "heuristic" in vars(cls):
                jit(vars(cls)["heuristic"])
        super().__init_subclass__()

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _as_numbers(value) if name in ("start", "goal") else value)

    def starts(self) -> Sequence[Row]:
        (start,) = super().starts()
        if not isinstance(start, list | tuple) or not 1 <= len(start) <= MAX_SIZE:
            raise InputError(f"The start must be a list of 1 to {MAX_SIZE} whole numbers, not {start!r}.")
        require_int(f"{type(self).__name__}.actions", getattr(self, "actions", None), 1, MAX_ACTIONS)
        if self.action_names and len(self.action_names) != self.actions:
            raise InputError(f"There are {self.actions} actions, and {len(self.action_names)} action_names.")
        if type(self).is_goal is Problem.is_goal and hasattr(self, "goal"):
            _require_like(start, self.goal)
        return [_checked_row(start, "The start")]

    def describe(self, state: Row) -> str:
        return " ".join(map(str, state))

    def successors(self, state: Row) -> Iterable[Move]:
        for action, name in enumerate(self.action_names or range(self.actions)):
            child = Numbers(state)
            cost = self.move(child, action)
            if cost is None:
                continue
            if isinstance(cost, bool | np.bool_) or not isinstance(cost, Real) or not 0 <= cost < math.inf:
                raise InputError(
                    f"move({list(state)}, {action}) returned {cost!r}. Change the state in place, and return a cost of "
                    "at least 0, or None if the action does not apply."
                )
            if len(child) != len(state):
                raise InputError(f"move({list(state)}, {action}) changed the length of the state.")
            yield name, _checked_row(child, "After a move, the state"), cost

    def compile(self, order: str, undo: bool) -> Encoding | None:
        if AS_PYTHON:
            return None
        size = len(self.starts()[0])
        state_type = np.dtype(("i8", word_count(size)))
        padding = [0] * (PER_WORD * word_count(size) - size)

        def encode(state: Row) -> Code:
            return tuple(np.array([*state, *padding], "<i2").view("<i8").tolist())

        def decode(code: Code) -> Row:
            return FixedNumbers(np.array(code, "<i8").view("<i2")[:size].tolist())

        def encode_all(states: Sequence[Row]) -> Array:
            return np.pad(np.asarray(states, "<i2"), [(0, 0), (0, len(padding))]).view("<i8")

        kind = type(self)
        is_goal = _equals_goal if kind.is_goal is Problem.is_goal else kind.is_goal
        rules = OwnRules(
            user=twin(self, {"move": kind.move, "is_goal": is_goal}),
            cells=words(size),
            order=np.array(self._in_order(order)),
            children=np.zeros(self.actions, [("state", state_type), ("cost", "f8")]),
            latest=np.zeros(1, root_type(state_type)),
        )
        return Encoding(
            rules,
            encode,
            decode,
            widest=self.actions,
            state_type=state_type,
            effort=EFFORT,
            encode_all=encode_all,
            cells=lambda: words(size),
        )

    def _in_order(self, order: str) -> list[int]:
        """The actions, as the convention lists them."""
        actions = list(range(self.actions))
        if self.action_names and order not in ("listed", self.usual_order):
            rank = action_rank(order)
            actions.sort(key=lambda action: rank(self.action_names[action]))
        return actions


def _equals_goal(problem: Any, state: Array) -> bool:
    for i in range(len(state)):  # noqa: SIM110 (Numba has no generators)
        if state[i] != problem.goal[i]:
            return False
    return True


def _require_like(start: Sequence[int], goal: Any) -> None:
    if not isinstance(goal, list | tuple) or len(goal) != len(start):
        raise InputError(f"The goal must be a list of {len(start)} whole numbers, as the start is, not {goal!r}.")
    _checked_row(goal, "The goal")


def _as_numbers(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    return Numbers(value) if isinstance(value, list | tuple | range) else value


def _checked_row(numbers: Sequence[Any], what: str) -> Row:
    row = FixedNumbers(numbers)
    if set(map(type, row)) == {int} and min(row) >= LEAST and max(row) <= MOST:
        return row
    if all(isinstance(number, Integral | np.bool_) and LEAST <= int(number) <= MOST for number in row):
        return FixedNumbers(map(int, row))
    raise InputError(f"{what} is {list(row)}. Each of its numbers must be whole, from {LEAST:,} to {MOST:,}.")
