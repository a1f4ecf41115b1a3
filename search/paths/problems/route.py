"""What graphs and grids share: a start and goals on a map, which may be set at any time."""

import copy
from typing import Any, Self

from search.formulation import State
from search.paths.problem import Reversible


class Route(Reversible):
    """Setting `start`, `goal` or `goals` checks the value, and asks a new question of the same map."""

    _starts: list[State]  # only a reversed problem has several
    _goals: list[State]

    def _as_start(self, given: Any) -> State:
        """The state that a user means by this."""
        raise NotImplementedError

    def _as_goals(self, given: Any) -> list[State]:
        """The states that a user means by one goal or by several."""
        raise NotImplementedError

    @property
    def start(self) -> State:
        return self._starts[0]

    @start.setter
    def start(self, given: Any) -> None:
        self._starts = [self._as_start(given)]

    @property
    def goals(self) -> list[State]:
        return self._goals

    @goals.setter
    def goals(self, given: Any) -> None:
        self._goals = self._as_goals(given)

    @property
    def goal(self) -> State:
        return self._goals[0]

    @goal.setter
    def goal(self, given: Any) -> None:
        self.goals = given

    def starts(self) -> list[State]:
        return self._starts

    def between(self, start: Any, goal: Any) -> Self:
        """Another query on the same map, at no cost."""
        route = copy.copy(self)
        route.start = start
        route.goals = goal
        return route

    def _turned_round(self) -> Self:
        """A copy whose starts and goals have changed places."""
        route = copy.copy(self)
        route._starts, route._goals = list(self._goals), list(self._starts)
        return route
