"""Additive pattern databases (Korf and Felner), looked up for the board and for its reflection.

The tiles are split into groups. A group's table holds, for each placing of its tiles, the fewest moves of those
tiles that bring them home. No move counts for two groups, so the entries add up to an admissible estimate.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, compiled, implements, int64, select, uint64
from search.compiled.packing import Code, Packing, sum_by_byte
from search.paths.problems.tiles import partitions
from search.paths.problems.tiles.board import Board
from search.paths.problems.tiles.partitions import Groups, Lookup
from search.paths.problems.tiles.placings import CELL_BITS, Pattern, compact_index
from search.paths.problems.tiles.slides import Tiles, layout
from search.paths.problems.tiles.table_cache import refuse_too_large, tables_of
from search.paths.space import Estimator

KEY_BITS = 63
NO_MOVES = np.frombuffer(b"\0", "u1")  # the table of a group with no tiles


@compiled
class PlainTable(NamedTuple):
    moves: Array
    shift: int  # of its digits in a key
    mask: int

    def entry(self, key: int) -> int:
        return int64(self.moves[uint64(key >> self.shift & self.mask)])


@compiled
class CompactTable(NamedTuple):
    moves: Array
    shift: int
    tiles: int

    def entry(self, key: int) -> int:
        return int64(self.moves[uint64(compact_index(key >> self.shift, self.tiles))])


@compiled
class Key(NamedTuple):
    """A number that has, side by side, the digits of several groups. A digit is the cell of a tile."""

    terms: Array  # for `sum_by_byte`
    tables: tuple[PlainTable | CompactTable, ...]

    def moves(self, state: Code) -> int:
        key = sum_by_byte(self.terms, state)
        total = 0
        for table in self.tables:
            total += table.entry(key)
        return total


@implements(Estimator)
class Patterns(NamedTuple):
    direct: tuple[Key, ...]
    reflected: tuple[Key, ...]
    most: int

    def estimate(self, space: Any, state: Code) -> int:
        direct = 0
        reflected = 0
        for i in range(len(self.direct)):
            direct += self.direct[i].moves(state)
            reflected += self.reflected[i].moves(state)
        return select(direct > reflected, direct, reflected)

    def ceiling(self) -> int:
        return self.most


def _radix(pattern: Pattern) -> int:
    return 1 << CELL_BITS if pattern.compact else pattern.cells


def _bits(pattern: Pattern) -> int:
    """Of a group's digits."""
    return int(_radix(pattern) ** len(pattern.homes) - 1).bit_length()


def _key(lookups: list[Lookup], room: int, tables: dict[Pattern, Array], packing: Packing) -> Key:
    """With `room` tables, as the keys must be alike. The spare ones have no tiles."""
    cells = len(packing.offsets)
    terms = np.zeros((cells, cells), "i8")  # by cell and tile
    parts: list[PlainTable | CompactTable] = []
    shift = 0
    for pattern, tiles, turn in lookups:
        for place, tile in enumerate(tiles):
            terms[:, tile] = turn * _radix(pattern) ** place << shift
        parts.append(_table(tables[pattern], shift, pattern))
        shift += _bits(pattern)
    spare = _table(NO_MOVES, 0, lookups[0].pattern._replace(homes=()))
    parts += [spare] * (room - len(parts))
    return Key(terms=_by_byte(terms, packing), tables=tuple(parts))


def _by_byte(terms: Array, packing: Packing) -> Array:
    """Where a byte is one tile, the rows are cut short. Their used parts would collide in the processor's cache."""
    values = 32 if packing.mask == 255 else 256
    rows = packing.by_byte(terms)["by_value"][:, :values]
    return rows.copy().view([("by_value", "i8", values)]).ravel()


def _table(moves: Array, shift: int, pattern: Pattern) -> PlainTable | CompactTable:
    if pattern.compact:
        return CompactTable(moves=moves, shift=shift, tiles=len(pattern.homes))
    return PlainTable(moves=moves, shift=shift, mask=(1 << _bits(pattern)) - 1)


def _groups_to_a_key(lookups: list[Lookup]) -> int:
    """Three if they fit, so that most partitions share one compiled loop."""
    bits = sorted(_bits(lookup.pattern) for lookup in lookups)
    return next(room for room in (3, 2, 1) if sum(bits[-room:]) <= KEY_BITS)


@functools.lru_cache(16)
def _views(goal: Board, width: int, partition: str | Groups) -> tuple[list[list[Lookup]], list[Pattern]]:
    """The lookups for the board and for its reflection, and the tables that they need."""
    views = partitions.views(goal, width, partition)
    patterns = sorted({lookup.pattern for view in views for lookup in view})
    refuse_too_large(patterns)
    return views, patterns


@functools.lru_cache(16)
def _patterns(goal: Board, width: int, partition: str | Groups) -> Patterns:
    views, patterns = _views(goal, width, partition)
    tables = _tables(tuple(patterns))
    packing = layout(len(goal), width, "LURD", False).packing
    room = _groups_to_a_key(views[0])
    direct, reflected = (
        tuple(_key(view[i : i + room], room, tables, packing) for i in range(0, len(view), room)) for view in views
    )
    most = 84 if len(goal) <= 16 else 208  # no board takes more moves
    return Patterns(direct=direct, reflected=reflected, most=most)


@functools.lru_cache(4)
def _tables(patterns: tuple[Pattern, ...]) -> dict[Pattern, Array]:
    """Many goals share them."""
    return tables_of(list(patterns))


def check(puzzle: Tiles, *, partition: Any = None) -> None:
    """Refuse a partition that is wrong, or too large for this machine."""
    _views(puzzle.goal, puzzle.width, partitions.read(partition, len(puzzle.goal), puzzle.width))


def pdb(puzzle: Tiles, encoding: Any, partition: Any = None) -> Patterns:
    return _patterns(puzzle.goal, puzzle.width, partitions.read(partition, len(puzzle.goal), puzzle.width))
