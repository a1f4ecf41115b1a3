"""Checks that a user's compiled code does what the same code does as Python, where integers never wrap."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from search import heuristics
from search.compiled import Array, jit
from search.compiled.packing import root_type, state_of
from search.compiled.twins import compiling
from search.errors import InputError
from search.formulation import State
from search.paths.arrays.heuristic import BadEstimate, OwnEstimate
from search.paths.arrays.rules import BadMove, OwnRules
from search.paths.estimators import estimate_codes
from search.paths.problem import Problem
from search.paths.space import Encoding

T = TypeVar("T")
WALK = 20  # states that are checked before the search
SAMPLE = 100  # states that are checked of a space that is listed


@jit
def _is_goal_and_moves(rules: OwnRules, nodes: Array) -> tuple[bool, int]:
    state = state_of(nodes[0])
    return rules.is_goal(state), len(rules.actions(state, 0))


class Agreement:
    def __init__(
        self,
        problem: Problem,
        heuristic: heuristics.Heuristic,
        encoding: Encoding,
        estimator: Any,
        ready: Callable[[], None] = lambda: None,
    ) -> None:
        self.ready = ready  # called once the checks that come before a search are done
        self.pauses = 0
        self.problem = problem
        self.heuristic = heuristic
        self.encoding = encoding
        self.rules = encoding.space if isinstance(encoding.space, OwnRules) else None
        self.estimator = estimator if isinstance(estimator, OwnEstimate) else None

    def checking(self, search: Callable[[], T]) -> T:
        self.check_a_walk()
        self.ready()
        with self.explaining():
            return search()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """An error of compiled code has no line, and the same error in Python has."""
        try:
            yield
        except (ArithmeticError, LookupError, ValueError, AssertionError, BadMove, BadEstimate):
            self._check_states_in_hand()
            raise

    def check_a_walk(self) -> None:
        """From the start, by random moves."""
        rng = random.Random(0)
        state = self.problem.starts()[0]
        for _ in range(WALK):
            self.check(state)
            children = [child for _, child, _ in self.problem.successors(state)]
            state = rng.choice(children or self.problem.starts())

    def check_latest(self) -> None:
        """Called at each pause of the search. It checks ever more rarely, as the Python may be very slow."""
        self.pauses += 1
        if self.pauses.bit_count() == 1:
            self._check_states_in_hand()

    def _check_states_in_hand(self) -> None:
        for state in [self.encoding.state_of(part.latest[0]) for part in (self.rules, self.estimator) if part]:
            self.check(state)

    def check_some(self, states: Sequence[State]) -> None:
        for number in random.Random(0).sample(range(len(states)), min(len(states), SAMPLE)):
            self.check(states[number])

    def check(self, state: State) -> None:
        if self.rules:
            moves = [(child, float(cost)) for _, child, cost in self.problem.successors(state)]
            in_python = bool(self.problem.is_goal(state)), sorted(moves)
            kind: Any = type(self.problem)
            self._compare("is_goal and move", state, in_python, self._by_rules, kind.move, kind.is_goal)
        if self.estimator:
            h = float(heuristics.checked(self.heuristic)(self.problem, state))
            self._compare(self.heuristic.__name__, state, h, self._estimate, self.heuristic)

    def _by_rules(self, state: State) -> tuple[bool, list[tuple[State, float]]]:
        assert self.rules
        node = np.array([(self.encoding.encode(state), 0)], root_type(self.encoding.state_type))
        is_goal, count = _is_goal_and_moves(self.rules, node)
        moves = [(self.encoding.state_of(child), float(child["cost"])) for child in self.rules.children[:count]]
        return is_goal, sorted(moves)

    def _estimate(self, state: State) -> float:
        return float(estimate_codes(self.encoding, self.estimator, [self.encoding.encode(state)])[0])

    def _compare(self, name: str, state: State, wanted: Any, run: Callable[[State], Any], *functions: Any) -> None:
        try:
            with compiling(*functions):
                found = run(state)
        except InputError:
            raise
        except Exception as error:
            found = error
        if not _same(wanted, found):
            raise InputError(
                f"At the state {list(state)}, {name} gave {wanted!r} as Python, but {found!r} when compiled. Compiled "
                "integers have 64 bits, and a slice of the state is not a copy: write state[a:b].copy(). "
                "`+` adds two lists number by number, so join them with np.concatenate((a, b)). "
                "To compare two lists in an `if`, write np.array_equal(state, goal)."
            )


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-12)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)
