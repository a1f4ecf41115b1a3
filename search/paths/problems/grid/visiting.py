"""Visit every goal of a grid, as Pac-Man eats his dots."""

import math
from typing import Any

import numpy as np

from search.cities import held_karp
from search.compiled import Array
from search.errors import InputError
from search.formulation import has_own
from search.paths.arrays.heuristic import jit
from search.paths.arrays.problem import MAX_SIZE, ArrayProblem, Row
from search.paths.arrays.rules import MOST
from search.paths.problems.grid.terrain import DIAGONAL, DIRECTIONS, NAMES
from search.paths.state_graph import distances

MAX_GOALS = MAX_SIZE - 2
MAX_DISTANCES = 2**24  # one is kept from each cell to each goal
MAX_ORDERED = 18  # goals whose best order is worked out without a search


class VisitAll(ArrayProblem):
    """Pass through all the goals of a `Grid`, in any order. A state is x, y, and then 1 for each goal that is left.

    >>> import search
    >>> search.solve(VisitAll(search.Grid(["G.S..G"])), "astar").actions
    ['L', 'L', 'R', 'R', 'R', 'R', 'R']
    """

    usual_heuristic = "mst"
    usual_order = "LURD"

    def __init__(self, grid: Any) -> None:
        _refuse_unfit(grid)
        terrain = grid.terrain
        self.grid = grid
        self.neighbours = self.actions = grid.neighbours
        self.action_names = NAMES[: grid.neighbours]
        self.targets = list(grid.goals)
        self.start = [*grid.start, *(int(target != grid.start) for target in self.targets)]
        self.heuristics = {"mst": VisitAll.mst}

        self.directions = list(DIRECTIONS.values())
        self.exits = terrain.exits.reshape(terrain.costs.shape)
        self.costs = terrain.costs
        xs, ys = np.array(self.targets).T
        self.flag_at = np.zeros(terrain.costs.shape, "i2")  # the place in the state of a cell's goal, or 0
        self.flag_at[ys, xs] = range(2, len(self.start))
        self.cost_to = _costs_to_goals(grid)  # by goal, y and x
        self.between = self.cost_to[:, ys, xs].T  # from one goal to another
        self.apart = np.minimum(self.between, self.between.T)

    def move(self, state: list[int], action: int) -> float | None:
        if not self.exits[state[1], state[0]] >> action & 1:
            return None
        dx, dy = self.directions[action]
        x = state[0] + dx
        y = state[1] + dy
        state[0] = x
        state[1] = y
        if self.flag_at[y, x]:
            state[self.flag_at[y, x]] = 0
        length = DIAGONAL if dx and dy else 1.0
        return length * int(self.costs[y, x])

    def is_goal(self, state: Row) -> bool:
        left = 0
        for flag in range(2, len(state)):
            left += state[flag]
        return left == 0

    @jit
    def mst(self, state: Row) -> float:
        """The way to the nearest goal that is left, plus a minimum spanning tree of them all. It is consistent."""
        left = np.empty(len(state), np.int64)
        count = 0
        nearest = math.inf
        for goal in range(len(state) - 2):
            if state[2 + goal]:
                nearest = min(nearest, self.cost_to[goal, state[1], state[0]])
                left[count] = goal
                count += 1
        if count == 0:
            return 0.0
        return nearest + self.tree_cost(left[:count])

    def tree_cost(self, goals: Array) -> float:
        """By Prim's algorithm. The goals from `newest` on are in the tree, and each other has its shortest link."""
        links = np.full(len(goals), math.inf)
        total = 0.0
        for newest in range(len(goals) - 1, 0, -1):
            best = 0
            for other in range(newest):
                links[other] = min(links[other], self.apart[goals[newest], goals[other]])
                if links[other] < links[best]:
                    best = other
            total += links[best]
            goals[best], goals[newest - 1] = goals[newest - 1], goals[best]
            links[best] = links[newest - 1]
        return total

    def unsolvable(self) -> str | None:
        for (x, y), cost in zip(self.targets, self._from_start(), strict=True):
            if cost == math.inf:
                return f"No way leads to the goal {x},{y}."
        return None

    def known_optimum(self) -> tuple[float, str] | None:
        if len(self.targets) > MAX_ORDERED:
            return None
        tour = np.pad(self.between, (0, 1))  # the start is the last city, and the way back to it is free
        tour[-1, :-1] = self._from_start()
        return held_karp(tour), "Held-Karp"

    def _from_start(self) -> Array:
        return self.cost_to[:, self.start[1], self.start[0]]

    def state_count(self) -> float:
        return np.count_nonzero(self.costs) * 2.0 ** len(self.targets)  # at most

    def describe(self, state: Row) -> str:
        return f"{state[0]},{state[1]}:{''.join(map(str, state[2:]))}"


def _refuse_unfit(grid: Any) -> None:
    if not hasattr(grid, "terrain") or not has_own(grid, "state_graph"):
        raise InputError('VisitAll takes a Grid with the usual rules, as in VisitAll(Grid("food.lay", goal=".")).')
    if max(grid.terrain.costs.shape) > MOST:
        raise InputError(f"To visit all goals, a map may have {MOST:,} cells on a side.")
    most = min(MAX_GOALS, MAX_DISTANCES // grid.terrain.costs.size)
    if len(grid.goals) > most:
        raise InputError(f"A route on this map can visit {most} goals, and there are {len(grid.goals):,}.")


def _costs_to_goals(grid: Any) -> Array:
    graph = grid.state_graph(MAX_DISTANCES)
    backward = graph.matrix(graph.costs, backward=True)
    table = np.full((len(grid.goals), *grid.terrain.costs.shape), math.inf)
    for costs, goal in zip(table, graph.goals, strict=True):
        costs.flat[grid.terrain.free_cells] = distances(backward, np.array([goal]))
    table.flags.writeable = False  # so it is not copied before each run of a user's code
    return table
