"""Additive pattern databases (Korf and Felner), looked up for the board and for its reflection.

The tiles are split into groups. A group's table holds, for each placing of its tiles, the fewest moves of those
tiles that bring them home. No move counts for two groups, so the entries add up to an admissible estimate.
"""

import functools
import hashlib
import math
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from search.atomic import replacing
from search.compiled import Array, cache, implements, inline, int64, jit, select, trailing_zeros, uint64
from search.compiled.packing import Code, Packing, sum_by_byte
from search.errors import Unsuitable, unknown
from search.paths.problems.tiles.board import Board
from search.paths.problems.tiles.slides import Tiles
from search.paths.space import Estimator
from search.progress import progress

Group = tuple[int, ...]  # the home cells of its tiles

# By (cells, width), the usual partition first, for a goal with its blank in cell 0.
PARTITIONS: dict[tuple[int, int], dict[str, list[Group]]] = {
    (9, 3): {"4-4": [(1, 2, 4, 5), (3, 6, 7, 8), ()], "5-3": [(1, 2, 3, 4, 5), (6, 7, 8), ()]},
    (16, 4): {
        "6-6-3": [(1, 2, 4, 5, 8, 9), (3, 6, 7, 10, 11, 15), (12, 13, 14)],
        "5-5-5": [(1, 2, 3, 6, 7), (4, 5, 8, 9, 12), (10, 11, 13, 14, 15)],
    },
}
FORMAT = 1


@implements(Estimator)
class Patterns(NamedTuple):
    """A view of the board gives a key: the cell of every tile, 4 bits each, with the three groups side by side."""

    tables: Array
    views: tuple[Array, Array]  # for `sum_by_byte`
    starts: tuple[tuple[int, int, int], ...]  # of each view's tables
    shifts: tuple[int, int]  # of the second and third groups in a key

    def lookup(self, key: int, starts: tuple[int, int, int]) -> int:
        second, third = self.shifts
        h = int64(self.tables[uint64(starts[0] + (key & (1 << second) - 1))])
        h += self.tables[uint64(starts[1] + ((key & (1 << third) - 1) >> second))]
        return h + self.tables[uint64(starts[2] + (key >> third))]

    def estimate(self, space: Any, state: Code) -> int:
        direct = self.lookup(sum_by_byte(self.views[0], state), self.starts[0])
        mirrored = self.lookup(sum_by_byte(self.views[1], state), self.starts[1])
        return select(direct > mirrored, direct, mirrored)

    def ceiling(self) -> int:
        return 80  # no 15-puzzle takes more


@inline
def beside(cells: Any, width: int, board: int, not_left: int, not_right: int) -> int:
    """The cells next to any of these, as bits."""
    return (cells << width | cells >> width | (cells & not_left) >> 1 | (cells & not_right) << 1) & board


@jit
def next_layer(table: Array, seen: Array, layer: Array, following: Array, tiles: int, width: int, depth: int) -> int:
    """One step of a breadth-first search from the goal. Returns how many placings were new.

    `seen`, `layer` and `following` hold, for each placing, the cells of the blank as bits. The blank moves among
    other groups' tiles for free, so it stands for the whole region that it can reach.
    """
    board, left, count = (1 << width * width) - 1, 0, 0
    for row in range(width):
        left |= 1 << row * width
    edges = width, board, board ^ left, board ^ left << width - 1
    for key in range(len(layer)):
        if not layer[key]:
            continue
        region, layer[key], free = int64(layer[key]) & ~int64(seen[key]), 0, board
        if not region:
            continue
        if not seen[key]:
            table[key], count = depth, count + 1
        for tile in range(tiles):
            free ^= 1 << (key >> 4 * tile & 15)
        while beside(region, *edges) & free & ~region:
            region |= beside(region, *edges) & free
        seen[key] |= region
        for tile in range(tiles):
            cell = key >> 4 * tile & 15
            targets = beside(1 << cell, *edges) & region
            while targets:
                following[key + (trailing_zeros(targets) - cell << 4 * tile)] |= 1 << cell
                targets &= targets - 1
    return count


def build(groups: list[Group], blank: int, width: int) -> Array:
    """The groups' tables, end to end."""
    tables, done = [], 0
    with progress("Building pattern databases (once)", sum(math.perm(width * width, len(g)) for g in groups)) as report:
        for group in groups:
            tables.append(np.zeros(16 ** len(group), "u1"))
            seen, layer, following = np.zeros((3, 16 ** len(group)), "u2")
            layer[sum(cell << 4 * tile for tile, cell in enumerate(group))], depth = 1 << blank, 0
            while layer.max():
                done += next_layer(tables[-1], seen, layer, following, len(group), width, depth)
                layer, following, depth = following, layer, depth + 1
                report(done)
    return np.concatenate(tables)


@functools.lru_cache(4)
def tables_of(groups: tuple[Group, ...], blank: int, width: int) -> Array:
    """The tables, mapped from the cache so that processes share them. The file ends in a checksum."""
    from filelock import FileLock

    name = hashlib.sha256(repr((FORMAT, groups, blank, width)).encode()).hexdigest()[:16]
    path, size, built = cache.folder() / "patterns" / name, sum(16 ** len(group) for group in groups), None

    def load() -> Array | None:
        with suppress(OSError, ValueError):
            stored = np.asarray(np.memmap(path, "u1", "r", shape=size + 4))
            if zlib.crc32(stored[:size].data).to_bytes(4) == stored[size:].tobytes():
                return stored[:size]
        return None

    with suppress(OSError):  # without a cache folder, the tables live in this process alone
        if (stored := load()) is not None:
            return stored
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if load() is None:
                built = build(list(groups), blank, width)
                with replacing(path, encoding=None) as file:
                    file.write(built.tobytes() + zlib.crc32(built.data).to_bytes(4))
        if (stored := load()) is not None:
            return stored
    built = build(list(groups), blank, width) if built is None else built
    built.flags.writeable = False
    return built


@functools.lru_cache(16)
def _patterns(goal: Board, width: int, partition: str) -> Patterns:
    # Turn or flip the board so that the goal's blank is as near cell 0 as can be. All goals then share three sets of
    # tables. `turn[cell]` is where a cell goes.
    square = np.arange(len(goal)).reshape(width, width)
    turns = [np.rot90(side, quarters).ravel() for side in (square, square.T) for quarters in range(4)]
    turn, mirror = min(turns, key=lambda turn: turn[goal.index(0)]), square.T.ravel()
    blank, usual = int(turn[goal.index(0)]), PARTITIONS[len(goal), width][partition]

    def fitted(groups: list[Group]) -> list[Group]:
        return [tuple(0 if cell == blank else int(cell) for cell in group) for group in groups]

    views = [(turn, fitted(usual)), (mirror[turn], fitted(usual))]
    if mirror[blank] != blank:  # the mirror would move the blank's home, so mirror the groups instead
        views[1] = turn, fitted([tuple(mirror[list(group)]) for group in usual])
    groups = tuple(dict.fromkeys(group for _, partition in views for group in partition))
    starts = dict(zip(groups, np.cumsum([0, *(16 ** len(group) for group in groups)]).tolist(), strict=False))

    def keys(turn: Array, partition: list[Group]) -> Array:
        terms, order = np.zeros((len(goal),) * 2, "i8"), [cell for group in partition for cell in group]
        for home, tile in zip(turn, goal, strict=True):
            terms[:, tile] = turn << 4 * order.index(home) if tile else 0
        return Packing(len(goal), 16).by_byte(terms)

    return Patterns(
        tables=tables_of(groups, blank, width),
        views=(keys(*views[0]), keys(*views[1])),
        starts=tuple((starts[a], starts[b], starts[c]) for _, (a, b, c) in views),
        shifts=(4 * len(usual[0]), 4 * len(usual[0] + usual[1])),
    )


def partition_for(puzzle: Tiles, *, partition: str | None = None) -> str:
    choices = PARTITIONS[len(puzzle.goal), puzzle.width]
    if partition and partition not in choices:
        raise Unsuitable(unknown("heuristic.partition for this size", partition, choices))
    return partition or next(iter(choices))


def pdb(puzzle: Tiles, encoding: Any, partition: str | None = None) -> Patterns:
    return _patterns(puzzle.goal, puzzle.width, partition_for(puzzle, partition=partition))
