"""Jump point search (Harabor and Grastien), as another set of rules for A*: a move goes on until it may have to turn.

Of the equal paths across open ground it keeps the one that goes diagonally first. Corners are never cut.
"""

import weakref
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, inline, int64, jit, uint32
from search.compiled.packing import Code
from search.paths.problems.grid.steps import is_among
from search.paths.problems.grid.terrain import DIAGONAL, DIRECTIONS, Terrain
from search.paths.space import Space

# Directions are numbered as in DIRECTIONS: 0-3 go round the straight ones, and diagonal 4 + d lies between d and d + 1.
START = 8
DX, DY = (np.array(axis) for axis in zip(*DIRECTIONS.values(), strict=True))


@inline
def onward(exits: Array, offsets: Array, cell: int, direction: int) -> int:
    """The directions worth taking from a cell entered in `direction`, as bits."""
    if direction == START:
        return exits[cell]
    if direction >= 4:
        return exits[cell] & (1 << direction | 1 << (direction & 3) | 1 << (direction + 1 & 3))
    forced = exits[cell] & ~exits[cell - offsets[direction]]  # a side that opens here, behind a wall
    left, right = direction + 3 & 3, direction + 1 & 3
    turns = (forced >> left & 1) * (1 << left | 16 << left) | (forced >> right & 1) * (1 << right | 16 << direction)
    return exits[cell] & (1 << direction | turns)


@jit
def measure(exits: Array, offsets: Array, reach: Array) -> None:
    """`reach[cell, d]` is the steps to the next jump point, or minus the steps to the wall if there is none."""
    for direction in range(8):
        offset = offsets[direction]
        for i in range(len(exits)):
            cell = i if offset < 0 else len(exits) - 1 - i  # the next cell is measured first
            if exits[cell] >> direction & 1:
                ahead = reach[cell + offset]
                if direction < 4:
                    turns = onward(exits, offsets, cell + offset, direction) & ~(1 << direction) != 0
                else:
                    turns = ahead[direction & 3] > 0 or ahead[direction + 1 & 3] > 0
                reach[cell, direction] = 1 if turns else ahead[direction] + (1 if ahead[direction] > 0 else -1)


_reaches: weakref.WeakKeyDictionary[Terrain, Array] = weakref.WeakKeyDictionary()


def reach_of(terrain: Terrain) -> Array:
    if terrain not in _reaches:
        reach = np.zeros((terrain.costs.size, 8), "i2" if max(terrain.costs.shape) < 2**15 else "i4")
        measure(terrain.exits, terrain.offsets, reach)
        _reaches[terrain] = reach
    return _reaches[terrain]


@implements(Space)
class Jumps(NamedTuple):
    """An action is a direction."""

    exits: Array
    offsets: Array
    reach: Array
    width: int
    price: float  # of every cell
    goals: Array
    lengths: Array  # of the jumps from the state being expanded, 0 for none

    def actions(self, state: int, last: int) -> range:
        directions = onward(self.exits, self.offsets, state, last)
        y, x = divmod(state, self.width)
        for d in range(8):
            self.lengths[d] = max(self.reach[state, d], 0) * (directions >> d & 1)
        for goal in self.goals:  # stop at a goal, or level with it
            goal_y, goal_x = divmod(goal, self.width)
            dx, dy = int64(goal_x) - int64(x), int64(goal_y) - int64(y)
            d, steps = TOWARDS[np.sign(dy) + 1, np.sign(dx) + 1], min(abs(dx), abs(dy)) or abs(dx + dy)
            if directions >> d & 1 and steps <= abs(self.reach[state, d]):
                self.lengths[d] = min(steps, self.lengths[d] or steps)
        return range(8)

    def applicable(self, state: int, action: int) -> bool:
        return self.lengths[action] > 0

    def result(self, state: int, action: int) -> Code:
        return uint32(state + self.lengths[action] * self.offsets[action])

    def cost(self, state: int, action: int) -> float:
        return self.lengths[action] * (1 if action < 4 else DIAGONAL) * self.price

    def is_goal(self, state: int) -> bool:
        return is_among(state, self.goals)

    def goes_back(self, child: int, grandparent: int) -> bool:
        return False


TOWARDS = np.full((3, 3), START)
TOWARDS[DY + 1, DX + 1] = range(8)


def jumps(terrain: Terrain, goals: Array) -> Jumps:
    return Jumps(
        exits=terrain.exits,
        offsets=terrain.offsets,
        reach=reach_of(terrain),
        width=uint32(terrain.width),
        price=float(terrain.cheapest),
        goals=goals,
        lengths=np.zeros(8, "i8"),
    )


def every_cell(terrain: Terrain, trail: Array) -> Array:
    """Fill in the cells between the jump points of a path."""
    states, offsets = trail["state"].astype("i8"), terrain.offsets[trail["action"][1:]]
    lengths = (states[1:] - states[:-1]) // offsets
    cells = np.empty(1 + lengths.sum(), [("state", "i8"), ("action", "u1")])
    cells["state"][0], cells["action"][1:] = states[0], trail["action"][1:].repeat(lengths)
    cells["state"][1:] = states[0] + offsets.repeat(lengths).cumsum()
    return cells
