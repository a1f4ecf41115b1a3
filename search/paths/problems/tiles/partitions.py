"""Which tiles go together in the pattern databases, and which groups can share a table."""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array
from search.errors import InputError, Unsuitable, unknown
from search.paths.problems.tiles.board import Board
from search.paths.problems.tiles.placings import MAX_SIDE, Pattern, grid_of, region_of

Groups = tuple[tuple[int, ...], ...]

# The homes of each group's tiles, for a goal with its blank in cell 0. By (cells, width), with the usual one first.
NAMED: dict[tuple[int, int], dict[str, Groups]] = {
    (9, 3): {
        "4-4": ((1, 2, 4, 5), (3, 6, 7, 8)),
        "5-3": ((1, 2, 3, 4, 5), (6, 7, 8)),
    },
    (16, 4): {
        "6-6-3": ((1, 2, 4, 5, 8, 9), (3, 6, 7, 10, 11, 15), (12, 13, 14)),
        "5-5-5": ((1, 2, 3, 6, 7), (4, 5, 8, 9, 12), (10, 11, 13, 14, 15)),
        "7-8": ((1, 2, 3, 4, 5, 6, 7), (8, 9, 10, 11, 12, 13, 14, 15)),
    },
    (25, 5): {
        "6-6-6-6": ((1, 2, 5, 6, 7, 12), (3, 4, 8, 9, 13, 14), (10, 11, 15, 16, 20, 21), (17, 18, 19, 22, 23, 24)),
    },
}
USUAL_GROUP = 5  # tiles, on a board with no named partition
LARGEST_PLAIN = 25**6  # bytes. If a table would be larger, all are compact


class Lookup(NamedTuple):
    """How to find a group in a table that may have been built for a turned or flipped board."""

    pattern: Pattern
    tiles: list[int]  # in the order of the pattern's homes
    turn: Array  # where each cell of the board is in the pattern


def takes_patterns(cells: int, width: int) -> bool:
    return max(width, cells // width) <= MAX_SIDE


def symmetries(cells: int, width: int) -> list[Array]:
    """The ways to turn or flip the board onto itself. Each says where every cell goes, and the first moves none."""
    board = np.arange(cells).reshape(-1, width)
    turned = [np.rot90(side, quarters) for side in (board, board.T) for quarters in range(4)]
    return [one.ravel() for one in turned if one.shape == board.shape]


def read(partition: Any, cells: int, width: int) -> str | Groups:
    """A name, or groups of tiles. The usual partition of a board with no named one has the empty name."""
    named = NAMED.get((cells, width), {})
    if partition is None or (isinstance(partition, str) and not partition):
        return next(iter(named), "")
    text = _as_text(partition).strip()
    if text in named:
        return text
    if re.fullmatch(r"\d+(-\d+)+|\w*[a-zA-Z]\w*", text):
        other_way = " Or list the tiles of each group, as in '1 2 3/4 5'."
        raise Unsuitable(unknown("heuristic.partition for this size", text, named) + other_way)
    return _groups_in(text, cells)


def _groups_in(text: str, cells: int) -> Groups:
    """Such as `1 2 3/4 5` or `[[1, 2, 3], [4, 5]]`."""
    parts = [re.findall(r"[^\s,，、]+", part) for part in re.split(r"[/|;；\[\](){}]", text)]
    words = [word for part in parts for word in part]
    if len(words) < 2 or not all(word.isdecimal() and len(word) < 9 for word in words):
        raise InputError(f"heuristic.partition={text} cannot be read. List the tiles of each group: '1 2 3/4 5'.")
    for tile, count in Counter(map(int, words)).items():
        if count > 1:
            raise InputError(f"heuristic.partition has tile {tile} more than once. The groups must be disjoint.")
        if not 0 < tile < cells:
            raise Unsuitable(f"heuristic.partition has {tile}, and this board has the tiles 1 to {cells - 1}.")
    return tuple(tuple(map(int, part)) for part in parts if part)


def _as_text(given: Any) -> str:
    if isinstance(given, str) or not np.iterable(given):
        return str(given)
    return f"[{' '.join(map(_as_text, given))}]"


def views(goal: Board, width: int, partition: str | Groups) -> list[list[Lookup]]:
    """The lookups for the board, and those for its reflection."""
    if not isinstance(partition, str):
        both = _with_reflection(goal, width, tuple(tuple(map(goal.index, group)) for group in partition))
    elif partition:
        both = _fitted(goal, width, NAMED[len(goal), width][partition])
    else:
        both = _with_reflection(goal, width, _in_reading_order(goal))
    compact = any(len(goal) ** len(homes) > LARGEST_PLAIN for homes in both[0])
    return [[_lookup(goal, width, homes, compact) for homes in groups] for groups in both]


def _in_reading_order(goal: Board) -> Groups:
    homes = np.flatnonzero(goal)
    return tuple(tuple(group.tolist()) for group in np.array_split(homes, -(-len(homes) // USUAL_GROUP)))


def _with_reflection(goal: Board, width: int, groups: Groups) -> tuple[Groups, Groups]:
    """The reflection must leave the blank's home in place. If none does, the groups are their own."""
    blank = goal.index(0)
    same, *others = symmetries(len(goal), width)
    mirror = next((turn for turn in others[::-1] if turn[blank] == blank), same)
    return groups, _moved(groups, mirror)


def _fitted(goal: Board, width: int, groups: Groups) -> tuple[Groups, Groups]:
    """Named groups and their reflection in the diagonal, for a goal that may have its blank anywhere.

    The board is turned so that the blank is as near cell 0 as can be. The group that has its cell takes cell 0 instead.
    """
    blank = goal.index(0)
    turn = min(symmetries(len(goal), width), key=lambda turn: turn[blank])
    back = np.argsort(turn)
    back[turn[blank]] = back[0]
    diagonal = np.arange(len(goal)).reshape(width, width).T.ravel()
    return _moved(groups, back), _moved(groups, back[diagonal])


def _moved(groups: Groups, turn: Array) -> Groups:
    return tuple(tuple(int(turn[cell]) for cell in group) for group in groups)


def _lookup(goal: Board, width: int, homes: tuple[int, ...], compact: bool) -> Lookup:
    """Of all the ways to turn the group, the one with the least pattern. So groups of one shape share a table."""
    grid = grid_of(len(goal), width)

    def turned(turn: Array) -> Lookup:
        cells = sorted(int(turn[home]) for home in homes)
        region = region_of(grid, sum(1 << cell for cell in cells), int(turn[goal.index(0)]))
        blank = (region & -region).bit_length() - 1  # any cell of its region gives the same table
        tiles = [goal[home] for home in sorted(homes, key=lambda home: turn[home])]
        return Lookup(Pattern(len(goal), width, tuple(cells), blank, compact), tiles, turn)

    return min(map(turned, symmetries(len(goal), width)), key=lambda lookup: lookup.pattern)
