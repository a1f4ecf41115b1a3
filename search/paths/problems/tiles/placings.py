"""The placings of a group of tiles, and how a table numbers them. Sets of cells are bits."""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import count_bits, inline, trailing_zeros, uint64

MAX_SIDE = 5
CELL_BITS = 5
BINOMIALS = np.array([[math.comb(n, k) for k in range(MAX_SIDE**2)] for n in range(MAX_SIDE**2)])


class Pattern(NamedTuple):
    """All that decides a table.

    The index of a plain table has a digit for each tile, which is its cell. That is quick, but most such numbers put
    two tiles in one cell. A `compact` table has no such gaps: see `compact_index`.
    """

    cells: int
    width: int
    homes: tuple[int, ...]  # of the group's tiles, in rising order
    blank: int  # its home
    compact: bool

    @property
    def placings(self) -> int:
        return math.perm(self.cells, len(self.homes))

    @property
    def size(self) -> int:
        """Of the table, in bytes."""
        return self.placings if self.compact else self.cells ** len(self.homes)


class Grid(NamedTuple):
    width: int
    everywhere: int
    not_left: int  # the cells that are not on the left edge
    not_right: int


def grid_of(cells: int, width: int) -> Grid:
    everywhere = (1 << cells) - 1
    left = sum(1 << cell for cell in range(0, cells, width))
    right = left << width - 1
    return Grid(width=width, everywhere=everywhere, not_left=everywhere ^ left, not_right=everywhere ^ right)


@inline
def beside(grid: Grid, cells: int) -> int:
    """The cells next to any of these."""
    vertical = cells << grid.width | cells >> grid.width
    horizontal = (cells & grid.not_left) >> 1 | (cells & grid.not_right) << 1
    return (vertical | horizontal) & grid.everywhere


@inline
def region_of(grid: Grid, occupied: int, blank: int) -> int:
    """The cells that the blank can reach without moving a tile of the group."""
    region = 0
    more = 1 << blank
    while more:
        region |= more
        more = beside(grid, region) & ~occupied & ~region
    return region


@inline
def count_below(cells: int, cell: int) -> int:
    return count_bits(cells & (1 << cell) - 1)


@inline
def set_number(cells: int) -> int:
    """How many sets of as many cells are lower numbers than this one."""
    number = 0
    for place in range(count_bits(cells)):
        number += BINOMIALS[uint64(trailing_zeros(cells)), uint64(place + 1)]
        cells &= cells - 1
    return number


@inline
def compact_index(digits: int, tiles: int) -> int:
    """Placings go by the set of cells that they occupy, and then in dictionary order. `digits` has each tile's cell."""
    occupied = 0
    for tile in range(tiles):
        occupied |= 1 << _cell_of(digits, tile)
    index = set_number(occupied)
    for tile in range(tiles):
        cell = _cell_of(digits, tile)
        index = index * (tiles - tile) + count_below(occupied, cell)
        occupied ^= 1 << cell
    return index


@inline
def _cell_of(digits: int, tile: int) -> int:
    return digits >> CELL_BITS * tile & (1 << CELL_BITS) - 1
