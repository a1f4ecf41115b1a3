"""The rules of sliding tiles for the compiled loops."""

import functools
from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, implements
from search.compiled.packing import Code, Packing, bits_at, flipped
from search.paths.problems.tiles.board import Board, neighbours
from search.paths.space import Space

# A node notes the cells that its blank came from and went to, as the number n of that pair. Its actions end at
# 4n + 3, and leave out the move back. A start's note is the cell of its blank. Cells are bit offsets here.
SLIDE = np.dtype([("blank", "u2"), ("tile", "u2"), ("note", "u2"), ("legal", "?")], align=True)


class Tiles(Protocol):
    """What a heuristic needs to know of a puzzle."""

    goal: Board
    width: int


@implements(Space)
class Slides(NamedTuple):
    slides: Array
    mask: int
    four_ways: int  # lower notes have four actions and the rest three, so that the loop's length is predictable
    goal: Code

    def actions(self, state: Code, last: int) -> range:
        return range(4 * last + (last >= self.four_ways), 4 * last + 4)

    def noted(self, action: int) -> int:
        return self.slides[action].note

    def applicable(self, state: Code, action: int) -> bool:
        return self.slides[action].legal

    def moved(self, state: Code, action: int) -> Any:
        return bits_at(state, self.slides[action].tile) & self.mask

    def result(self, state: Code, action: int) -> Code:
        tile, slide = self.moved(state, action), self.slides[action]
        return flipped(flipped(state, slide.tile, tile), slide.blank, tile)

    def is_goal(self, state: Code) -> bool:
        return bool(state == self.goal)

    def goes_back(self, child: Code, grandparent: Code) -> bool:
        return False

    def padded(self) -> bool:
        return True


class Layout(NamedTuple):
    """The actions on one shape of board. Those that would leave the board stay put instead."""

    packing: Packing
    slides: Array
    four_ways: int
    names: Array  # of the move, by note
    blanks: Array  # the cell that the blank leaves, by action
    tiles: Array  # and the one that it enters


@functools.cache
def layout(cells: int, width: int, order: str, undo: bool) -> Layout:
    packing, moves = Packing(cells, 16 if cells <= 16 else 256), neighbours(cells, width, order)
    names = {(cell, cell): "" for cell in range(cells)}
    names |= {(cell, target): name for cell in range(cells) for name, target in moves[cell].items()}
    notes = {pair: note for note, pair in enumerate(names)}
    actions = []
    for previous, blank in notes:
        targets = [cell for cell in moves[blank].values() if undo or cell != previous]
        actions += [(blank, cell) for cell in [*[blank] * 4, *targets][-4:]]
    slides = np.array([(packing.offsets[a], packing.offsets[b], notes[a, b], a != b) for a, b in actions], SLIDE)
    blanks, tiles = np.array(actions).T
    return Layout(
        packing=packing,
        slides=slides,
        four_ways=len(notes) if undo else cells,
        names=np.array([*names.values()], object),
        blanks=blanks,
        tiles=tiles,
    )
