"""Plain-Python problems and heuristics, called from the compiled loops.

States are numbered as they turn up. The loops call the user's functions through Python's C API, so that no other
Python code runs for a node, and an exception arrives with the user's own traceback.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements, inline
from search.compiled import cpython as py
from search.compiled.packing import Code, by_width
from search.paths.space import Encoding, Estimator, Space


@inline
def held(hand: int, place: int, thing: int) -> int:
    """Give a new reference to the list `hand`, which drops the last one there. So an exception leaks nothing."""
    py.list_put(hand, place, thing)
    return thing


class BadValue(Exception):
    """A successor or an estimate broke the rules. The search is run again with checks, to say how."""


class TooWide(Exception):
    """A state has more successors than there was room for. The search starts again with more."""


@implements(Space)
class Interpreted(NamedTuple):
    """The whole numbers are the addresses of Python objects, which an `Interner` keeps alive."""

    successors: int
    goal_test: int
    states: int  # a list
    numbers: int  # a dict from state to its place in that list
    hand: int  # a list, for `held`
    children: Array
    costs: Array

    def actions(self, state: int, last: int) -> range:
        returned = held(self.hand, 0, py.call(self.successors, py.list_item(self.states, state)))
        moves = held(self.hand, 0, py.iterate(returned))
        count = 0
        item = py.next_item(moves)
        while item:
            move = held(self.hand, 1, py.as_tuple(held(self.hand, 1, item)))
            if count == len(self.children):
                raise TooWide
            if py.tuple_size(move) != 3:
                raise BadValue
            self.children[count] = self.number(py.tuple_item(move, 1))
            self.costs[count] = py.to_float(py.tuple_item(move, 2))
            if not 0 <= self.costs[count] < math.inf:
                raise BadValue
            count += 1
            item = py.next_item(moves)
        return range(count)

    def number(self, state: int) -> int:
        fresh = held(self.hand, 2, py.from_int(py.list_size(self.states)))
        known = py.set_default(self.numbers, state, fresh)
        if known == fresh:
            py.list_append(self.states, state)
        return py.to_int(known)

    def result(self, state: int, action: int) -> int:
        return self.children[action]

    def cost(self, state: int, action: int) -> float:
        return self.costs[action]

    def is_goal(self, state: int) -> bool:
        return py.is_true(held(self.hand, 2, py.call(self.goal_test, py.list_item(self.states, state)))) > 0


class Interner:
    """Numbers the states of one run."""

    def __init__(self, widest: int) -> None:
        self.widest = widest
        self.states: list[Any] = []
        self.numbers: dict[Hashable, int] = {}
        self.address = py.Addresses().of
        self.hand = self.address([None] * 3)

    def number(self, state: Hashable) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def forget(self, live: list[Array], allowed: int) -> bool:
        """If there are more states than `allowed`, keep only the `live` ones, and renumber those arrays in place.

        That takes time, so `allowed` must be well above the number of live states.
        """
        if len(self.states) <= allowed:
            return False
        kept = [[self.states[number] for number in numbers.tolist()] for numbers in live]
        self.states.clear()
        self.numbers.clear()
        for numbers, states in zip(live, kept, strict=True):
            numbers[:] = [self.number(state) for state in states]
        return True

    def encoding(self, successors: Callable[[Any], Iterable[Any]], is_goal: Callable[[Any], bool]) -> Encoding:
        space = Interpreted(
            successors=self.address(successors),
            goal_test=self.address(is_goal),
            states=self.address(self.states),
            numbers=self.address(self.numbers),
            hand=self.hand,
            children=np.empty(self.widest, "i8"),
            costs=np.empty(self.widest),
        )
        return Encoding(space, self.number, self.states.__getitem__, self.widest, forget=self.forget)


_boxed = by_width(lambda state: py.from_int(state), lambda state: py.from_ints(state))


@inline
def _estimate(function: int, argument: int, hand: int) -> float:
    h = py.to_float(held(hand, 2, py.call(function, argument)))
    if not h > -math.inf:  # or NaN
        raise BadValue
    return h


@implements(Estimator)
class OfState(NamedTuple):
    """A Python heuristic on a Python problem."""

    function: int

    def estimate(self, space: Interpreted, state: int) -> float:
        return _estimate(self.function, py.list_item(space.states, state), space.hand)


@implements(Estimator)
class OfCode(NamedTuple):
    """A Python heuristic on a compiled problem: `function` unpacks the state first."""

    function: int
    hand: int

    def estimate(self, space: Any, state: Code) -> float:
        return _estimate(self.function, held(self.hand, 2, _boxed(state)), self.hand)
