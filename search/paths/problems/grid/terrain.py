"""A map of square cells, and the steps that it allows."""

import math
from functools import cached_property

import numpy as np

from search.compiled import Array

# The square root of 2, rounded up in its 12th digit so that sums of steps are exact and equal paths tie.
DIAGONAL = math.ceil(math.sqrt(2) * 2**38) / 2**38
DIRECTIONS = {
    "L": (-1, 0), "U": (0, -1), "R": (1, 0), "D": (0, 1), "UL": (-1, -1), "UR": (1, -1), "DR": (1, 1), "DL": (-1, 1),
}  # fmt: skip
NAMES = list(DIRECTIONS)
STRAIGHT = list(DIRECTIONS.values())[:4]
MAX_CELLS = 2**26

Cell = tuple[int, int]  # x is the column and y the row, from the top left


class Terrain:
    """`costs[y, x]` is the cost of entering a cell, 1 to 9, or 0 for a wall. A cell's code is y * width + x.

    `barred[d, y, x]` forbids the step from a cell in straight direction d, as a wall between two cells does.
    """

    def __init__(self, costs: Array, barred: Array | None = None) -> None:
        self.costs = np.ascontiguousarray(costs, "u1")
        self.costs_by_code = self.costs.ravel()
        self.barred = barred
        self.height, self.width = self.costs.shape
        self.cheapest = int(self.costs.min(where=self.costs > 0, initial=9))
        self.uniform = barred is None and self.costs.max() == self.cheapest
        self.offsets = np.array([dx + dy * self.width for dx, dy in DIRECTIONS.values()])

    def is_free(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and bool(self.costs[y, x])

    @cached_property
    def free_cells(self) -> Array:
        return np.flatnonzero(self.costs)

    def can_step(self, x: int, y: int, dx: int, dy: int) -> bool:
        """A diagonal step may not cut a corner: both ways round it must be open."""
        if dx and dy:
            across_first = self.can_step(x, y, dx, 0) and self.can_step(x + dx, y, 0, dy)
            return across_first and self.can_step(x, y, 0, dy) and self.can_step(x, y + dy, dx, 0)
        is_barred = self.barred is not None and self.barred[STRAIGHT.index((dx, dy)), y, x]
        return self.is_free(x + dx, y + dy) and not is_barred

    @cached_property
    def exits(self) -> Array:
        """For each cell, a bit for each direction that `can_step` allows."""
        free = self.costs > 0
        is_open = {step: free & beside(free, *step) for step in STRAIGHT}
        for step, barred in zip(STRAIGHT, () if self.barred is None else self.barred, strict=False):
            is_open[step] &= ~barred
        exits = np.zeros(self.costs.shape, "u1")
        for bit, (dx, dy) in enumerate(DIRECTIONS.values()):
            if dx and dy:
                across, down = is_open[dx, 0], is_open[0, dy]
                is_open[dx, dy] = across & beside(down, dx, 0) & down & beside(across, 0, dy)
            exits |= is_open[dx, dy].view("u1") << bit
        return exits.ravel()

    @cached_property
    def reversed(self) -> "Terrain":
        """With each step allowed where the step back is."""
        if self.barred is None:
            return self
        return Terrain(self.costs, np.array([beside(self.barred[d ^ 2], *step) for d, step in enumerate(STRAIGHT)]))

    @cached_property
    def regions(self) -> Array:
        """A label for each cell, the same for cells that no wall cell keeps apart."""
        from scipy.ndimage import label

        return label(self.costs)[0].ravel()


def beside(flags: Array, dx: int, dy: int) -> Array:
    """For each cell, the flag of the cell one step away. Outside the map it is false."""
    height, width = flags.shape
    return np.pad(flags, 1)[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]


class Water:
    """The water of a Moving AI map can be crossed, but not entered from land."""

    def __init__(self, land: Terrain, is_wet: Array) -> None:
        self.land = land
        self.is_wet = is_wet

    @cached_property
    def sea(self) -> Terrain:
        return Terrain(self.is_wet)

    @cached_property
    def both(self) -> Terrain:
        barred = [~self.is_wet & beside(self.is_wet, *step) for step in STRAIGHT]
        return Terrain(self.land.costs + self.is_wet, np.array(barred))

    def terrain_for(self, ends: list[Cell]) -> Terrain:
        """The simplest that holds every path between these cells."""
        wet = [self.is_wet[y, x] for x, y in ends]
        return self.sea if all(wet) else self.both if any(wet) else self.land


def random_maze(size: int, rng: np.random.Generator) -> Terrain:
    """A random spanning tree of the odd cells, with one in twenty of the other walls opened so that routes compete."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    codes = np.arange(size * size).reshape(size, size)
    rooms = codes[1:-1:2, 1:-1:2]
    tails, heads = np.r_[rooms[:, :-1].ravel(), rooms[:-1].ravel()], np.r_[rooms[:, 1:].ravel(), rooms[1:].ravel()]
    doors = coo_array((1 + rng.random(len(tails)), (tails.astype("i4"), heads.astype("i4"))), shape=(codes.size,) * 2)
    tree, costs = minimum_spanning_tree(doors).tocoo(), np.zeros(codes.size, "u1")
    costs[np.r_[rooms.ravel(), (tree.row + tree.col) // 2, ((tails + heads) // 2)[rng.random(len(tails)) < 0.05]]] = 1
    return Terrain(costs.reshape(size, size))
