"""A state space, listed, with true distances from SciPy. It shares no loop with the strategies that it judges."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from search.compiled import Array
from search.costs import LARGEST_EXACT
from search.formulation import State


class Rows(Sequence[tuple[int, ...]]):
    """The rows of an array, as tuples."""

    def __init__(self, array: Array, kind: type[tuple[int, ...]] = tuple) -> None:
        self.array = array
        self.kind = kind

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, place: Any) -> Any:
        return self.kind(self.array[place].tolist())

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return map(self.kind, self.array.tolist())

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.asarray(self.array, dtype)


@dataclass
class StateGraph:
    """States are numbered by their place in `states`. Move i leads from `tails[i]` to `heads[i]`.

    In a part of a space, the `edge` holds the states whose moves are not listed.
    """

    states: Sequence[State]
    number: Callable[[State], int]  # raises LookupError for a state that is not listed
    goals: Array
    tails: Array
    heads: Array
    costs: Array
    edge: Array = field(default_factory=lambda: np.empty(0, int))

    @property
    def whole(self) -> bool:
        return not len(self.edge)

    @cached_property
    def max_step_cost(self) -> float:
        return float(self.costs.max(initial=0))

    @cached_property
    def equal_costs(self) -> bool:
        return bool(np.all(self.costs == self.max_step_cost))

    @cached_property
    def whole_costs(self) -> bool:
        return bool(np.all(self.costs == np.floor(self.costs)))

    @cached_property
    def exact(self) -> bool:
        """Whether the cost of every path without a cycle is a whole number that a float holds exactly."""
        return self.whole_costs and self.total_cost < LARGEST_EXACT

    @cached_property
    def total_cost(self) -> float:
        with np.errstate(over="ignore"):
            return float(self.costs.sum())

    def matrix(self, costs: Array, backward: bool = False) -> Any:
        """A sparse matrix of the moves. SciPy's searches take each stored entry, zeros and repeats too, as an edge."""
        from scipy.sparse import csr_array

        tails, heads = (self.heads, self.tails) if backward else (self.tails, self.heads)
        size = len(self.states)
        moves = np.arange(len(costs) + 1, dtype="i4")
        by_tail = csr_array((costs, tails.astype("i4"), moves), shape=(len(costs), size)).tocsc()  # a counting sort
        return csr_array((by_tail.data, heads[by_tail.indices].astype("i4"), by_tail.indptr), shape=(size, size))

    def _to_goal(self, costs: Array) -> Array:
        backward = self.matrix(costs, backward=True)
        found = distances(backward, self.goals)
        return np.where(found <= distances(backward, self.edge), found, np.nan)  # past the edge may lie a better way

    @cached_property
    def cost_to_goal(self) -> Array:
        """h* of every state: infinite where no goal can be reached, and NaN where this part cannot tell."""
        least = self._to_goal(self.costs)
        if self.total_cost == math.inf:  # a sum that overflows must not pass for a dead end
            least[np.isinf(least) & ~np.isinf(self.steps_to_goal)] = np.nan
        return least

    @cached_property
    def steps_to_goal(self) -> Array:
        return self._to_goal(np.ones(len(self.costs)))

    def optimum(self, start: State, steps: bool = False) -> float | None:
        """The least cost, or the fewest steps, from a state to a goal."""
        try:
            least = float((self.steps_to_goal if steps else self.cost_to_goal)[self.number(start)])
        except LookupError:
            return None
        return None if math.isnan(least) else least

    def optimal_steps(self, start: State) -> int:
        """How many steps a cheapest path from a state to a goal has, or 0 if there is none."""
        steps = 0
        number = self._next_states[self.number(start)]
        while number >= 0:
            steps += 1
            number = self._next_states[number]
        return steps

    @cached_property
    def _next_states(self) -> Array:
        """For each state, the next on a cheapest path to a goal. It is negative where there is none."""
        from scipy.sparse.csgraph import dijkstra

        if not len(self.goals):
            return np.full(len(self.states), -1)
        backward = self.matrix(self.costs, backward=True)
        return dijkstra(backward, indices=self.goals, min_only=True, return_predecessors=True)[1]


def distances(matrix: Any, sources: Array, limit: float = math.inf) -> Array:
    from scipy.sparse.csgraph import dijkstra

    if not len(sources):
        return np.full(matrix.shape[0], np.inf)
    return dijkstra(matrix, indices=sources, min_only=True, limit=limit)
