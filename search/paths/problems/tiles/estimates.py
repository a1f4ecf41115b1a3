"""Heuristics for sliding tiles."""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements, uint64
from search.compiled.packing import Code, bits_at, sum_by_byte
from search.paths.problems.tiles.board import Board
from search.paths.problems.tiles.slides import Slides, Tiles, layout
from search.paths.space import Estimator


@implements(Estimator)
class TileSum(NamedTuple):
    """A sum with a term for each tile, which depends on where it is."""

    terms: Array  # for each byte of the state, by its value
    changes: Array  # by action and the tile that it moves
    most: int

    def estimate(self, space: Slides, state: Code) -> int:
        return sum_by_byte(self.terms, state)

    def update(self, space: Slides, state: Code, h: int, action: int, child: Code) -> int:
        return h + self.changes[action].by_tile[uint64(space.moved(state, action))]

    def prices_out(self) -> bool:
        return True

    def ceiling(self) -> int:
        return self.most


def distances(goal: Board, width: int) -> Array:
    """The steps from each cell to each tile's home, and 0 for the blank."""
    (rows, columns), homes = np.divmod(np.arange(len(goal)), width), np.argsort(goal)
    steps = abs(rows[:, None] - rows[homes]) + abs(columns[:, None] - columns[homes])
    steps[:, 0] = 0
    return steps


@functools.lru_cache(64)
def _tile_sum(goal: Board, width: int, order: str, undo: bool, most_each: int, with_blank: bool = False) -> TileSum:
    terms = np.minimum(distances(goal, width), most_each).astype("i1")
    if with_blank:
        terms[:, 0] = np.array(goal) != 0
    moves = layout(len(goal), width, order, undo)
    of_tile = terms[moves.blanks] - terms[moves.tiles]  # a tile slides to the blank's cell, and the blank the other way
    changes = np.zeros(len(moves.blanks), [("by_tile", "i2", max(16, len(goal)))])
    changes["by_tile"][:, : len(goal)] = of_tile - of_tile[:, :1]
    changes["by_tile"][:, 0] = 30_000  # an inapplicable action moves the blank onto itself
    return TileSum(terms=moves.packing.by_byte(terms), changes=changes, most=int(terms.max(axis=0).sum()))


def misplaced(puzzle: Tiles, encoding: Any) -> TileSum:
    """How many tiles are not at home."""
    return _tile_sum(puzzle.goal, puzzle.width, *encoding.variant, 1)


def misplaced_with_blank(puzzle: Tiles, encoding: Any) -> TileSum:
    """How many cells differ from the goal. One move can put two right, so it is not admissible."""
    return _tile_sum(puzzle.goal, puzzle.width, *encoding.variant, 1, with_blank=True)


def manhattan(puzzle: Tiles, encoding: Any) -> TileSum:
    """The rows and columns between each tile and its home."""
    return _tile_sum(puzzle.goal, puzzle.width, *encoding.variant, len(puzzle.goal))


@implements(Estimator)
class LinearConflict(NamedTuple):
    """Manhattan distance, plus 2 for each tile that has to leave its home row or column to let others pass."""

    manhattan: TileSum
    offsets: Array  # of the cells of each line: the rows, then the columns
    lengths: Array
    homes: Array  # by line and tile: a bit at the tile's place in the line, if its home is there
    crossed: Array  # by action and tile: the home line that the tile enters or leaves, or -1

    def leavers(self, space: Slides, state: Code, line: int) -> int:
        """All but the longest run of tiles that are in order, by patience sorting with the piles as bits."""
        piles = count = 0
        for k in range(self.lengths[line]):
            home = self.homes[line, uint64(bits_at(state, self.offsets[line, k]) & space.mask)]
            beyond = piles & -home
            piles, count = piles ^ (beyond & -beyond) | home, count + (beyond != 0)
        return count

    def estimate(self, space: Slides, state: Code) -> int:
        h = self.manhattan.estimate(space, state)
        for line in range(len(self.lengths)):
            h += 2 * self.leavers(space, state, line)
        return h

    def update(self, space: Slides, state: Code, h: int, action: int, child: Code) -> int:
        h = self.manhattan.update(space, state, h, action, child)
        line = self.crossed[action, space.moved(state, action)]
        return h if line < 0 else h + 2 * (self.leavers(space, child, line) - self.leavers(space, state, line))

    def prices_out(self) -> bool:
        return True

    def ceiling(self) -> int:
        return self.manhattan.most + 2 * int(self.lengths.sum())


@functools.lru_cache(64)
def _linear_conflict(goal: Board, width: int, order: str, undo: bool) -> LinearConflict:
    moves, cells = layout(len(goal), width, order, undo), np.arange(len(goal)).reshape(-1, width)
    lines = [*cells, *cells.T]
    offsets = np.zeros((len(lines), max(cells.shape)), "u4")
    homes = np.zeros((len(lines), moves.packing.mask + 1), "i8")
    crossed = np.full((len(moves.blanks), len(goal)), -1, "i2")
    for number, line in enumerate(lines):
        offsets[number, : len(line)] = moves.packing.offsets[line]
        for place, tile in enumerate(goal[cell] for cell in line):
            if tile:
                homes[number, tile] = 1 << place
                crossed[np.isin(moves.blanks, line) != np.isin(moves.tiles, line), tile] = number
    manhattan = _tile_sum(goal, width, order, undo, len(goal))
    lengths = np.array([len(line) for line in lines])
    return LinearConflict(manhattan=manhattan, offsets=offsets, lengths=lengths, homes=homes, crossed=crossed)


def linear_conflict(puzzle: Tiles, encoding: Any) -> LinearConflict:
    return _linear_conflict(puzzle.goal, puzzle.width, *encoding.variant)
