"""The rules and heuristics of grids for the compiled loops."""

import functools
import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, inline, int64, uint32
from search.compiled.packing import Code
from search.paths.problems.grid.terrain import DIAGONAL, DIRECTIONS, NAMES
from search.paths.space import Estimator, Space

# Action 8 * n + i is the i-th step of a cell whose open directions are the bits of n. Action 0 is a start's.
STEP = np.dtype([("length", "f8"), ("offset", "i4"), ("onward", "u1"), ("direction", "u1")], align=True)


@implements(Space)
class Steps(NamedTuple):
    exits: Array
    costs: Array
    steps: Array  # `onward` has a bit for each direction that may follow
    counts: Array  # of bits, by n
    goals: Array
    backward: bool  # then a step costs what it costs the other way

    def actions(self, state: int, last: int) -> range:
        exits = self.exits[state] & self.steps[last].onward
        return range(8 * exits, 8 * exits + self.counts[exits])

    def result(self, state: int, action: int) -> Code:
        return uint32(state + self.steps[uint32(action)].offset)

    def cost(self, state: int, action: int) -> float:
        entered = state if self.backward else self.result(state, action)
        return self.steps[uint32(action)].length * self.costs[entered]

    def is_goal(self, state: int) -> bool:
        return is_among(state, self.goals)

    def goes_back(self, child: int, grandparent: int) -> bool:
        return False


@inline
def is_among(state: int, goals: Array) -> bool:
    return state == goals[0] or (len(goals) > 1 and goals[np.searchsorted(goals[:-1], state)] == state)


COUNTS = np.array([n.bit_count() for n in range(256)], "u1")


@functools.lru_cache(64)
def step_table(width: int, neighbours: int, order: str, undo: bool) -> Array:
    names = {"listed": NAMES, "alphabetical": sorted(NAMES)}.get(order) or [*order, *NAMES[4:]]
    steps, allowed = np.zeros(8 * 256, STEP), 2**neighbours - 1
    steps["onward"][0] = allowed
    for exits in range(1, allowed + 1):
        for i, direction in enumerate(d for d in map(NAMES.index, names) if exits >> d & 1):
            (dx, dy), back = DIRECTIONS[NAMES[direction]], 0 if undo else 1 << (direction ^ 2)
            steps[8 * exits + i] = DIAGONAL if dx and dy else 1, dx + dy * width, allowed & ~back, direction
    return steps


@implements(Estimator)
class Distance(NamedTuple):
    """To the nearest goal with no walls, at the cheapest terrain. `diagonal` is the price of a diagonal step."""

    goals: Array  # (x, y) rows
    width: int
    cheapest: float
    diagonal: float  # 0 for the straight line

    def estimate(self, space: Steps, state: int) -> float:
        y, x = divmod(uint32(state), uint32(self.width))
        h = math.inf
        for i in range(len(self.goals)):
            dx, dy = abs(int64(x) - self.goals[i, 0]), abs(int64(y) - self.goals[i, 1])
            along = dx + dy + (self.diagonal - 2) * min(dx, dy) if self.diagonal else math.sqrt(dx * dx + dy * dy)
            h = min(h, along)
        return self.cheapest * h
