"""The rules and heuristics of graphs for the compiled loops."""

from typing import Any, NamedTuple

from search.compiled import Array, implements, prefetch, uint32, uint64
from search.paths.space import Estimator, Space


@implements(Space)
class Edges(NamedTuple):
    """An action is an edge's place in the network's arrays."""

    first: Array
    heads: Array
    costs: Array
    lowest_goal: int
    goals: Array  # flags, from the lowest goal to the highest

    def actions(self, state: int, last: int) -> range:
        return range(self.first[state], self.first[state + 1])

    def result(self, state: int, action: int) -> int:
        return self.heads[uint32(action)]

    def cost(self, state: int, action: int) -> float:
        return self.costs[uint32(action)]

    def expect(self, state: int) -> None:
        prefetch(self.heads, self.first[state])
        prefetch(self.costs, self.first[state])
        prefetch(self.costs, self.first[state + 1])

    def is_goal(self, state: int) -> Any:
        return uint64(state - self.lowest_goal) < uint64(len(self.goals)) and self.goals[state - self.lowest_goal]


@implements(Estimator)
class Estimates(NamedTuple):
    values: Array

    def estimate(self, space: Edges, state: int) -> float:
        return self.values[state]
