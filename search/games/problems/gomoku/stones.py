"""Gomoku for the compiled loops. A player's stones are a word of bits for each row.

A move changes only the windows of six cells that it lies in, so a child's evaluation is its parent's plus that change.
"""

import functools
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, implements, inline, int64, select, trailing_zeros, uint32
from search.games.problems.gomoku.board import DIRECTIONS, EMPTY, LARGEST, REACH, has_five, players
from search.games.problems.gomoku.patterns import patterns, window_worth
from search.games.rules import Encoding, Rules
from search.rng import Rng

ROWS = LARGEST + REACH  # the last ones are always empty, and serve as the rows above the board too: -1, -2
WIDTH = LARGEST + 1  # a cell's number is row * WIDTH + column
STEPS = tuple(down * WIDTH + right for down, right in DIRECTIONS)
WINDOWS = (LARGEST + 6) * WIDTH  # in each direction. A window has the number of its last cell

# A window's code has a digit in base 4 for each of its cells, the last cell's being the lowest.
MARKS = ".XO#"
MOVING, WAITING, OFF_BOARD = 1, 2, 3

MOVE = np.dtype([("cell", "i8"), ("gain", "i8"), ("kept", "?")], align=True)
FIELDS = (
    ("own", f"({ROWS},)u4"),  # the stones of the player to move
    ("other", f"({ROWS},)u4"),
    ("empty", "i8"),  # how many cells are
    ("key", "i8"),
    ("worth", "i8"),  # by the evaluation `patterns`
    ("lost", "?"),  # the last move made five
)


@inline
def run_length(stones: Array, row: int, column: int, down: int, right: int) -> int:
    """How many stones follow this cell without a gap."""
    length = 0
    while column + right >= 0 and stones[row + down] >> column + right & 1:
        row += down
        column += right
        length += 1
    return length


@inline
def makes_five(stones: Array, cell: int) -> bool:
    row, column = divmod(cell, WIDTH)
    found = False
    for down, right in DIRECTIONS:
        found |= run_length(stones, row, column, down, right) + run_length(stones, row, column, -down, -right) >= 4
    return found


@inline
def filled(position: Record, row: int) -> int:
    return int64(position.own[row] | position.other[row])


@implements(Rules)
class Stones(NamedTuple):
    size: int
    narrowed: bool  # to the candidates
    most: int  # candidates
    keys: Array  # a random number for each player and cell. A position's key is the XOR of its stones'
    worths: Array  # by a window's code
    blank: Array  # the code of each window of the empty board
    codes: Array  # the same, for the position that is being expanded
    moves: Array  # its moves

    def ended(self, position: Record) -> bool:
        return position.lost or position.empty == 0

    def utility(self, position: Record) -> int:
        return -(position.empty + 1) * position.lost

    def key(self, position: Record) -> int:
        return position.key

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        count = self.list_near_cells(position) if self.narrowed else self.list_empty_cells(position)
        worth = self.lay_out(position)
        for number in range(count):
            self.moves[number].gain = self.gain(self.moves[number].cell, WAITING)
        if self.narrowed:
            count = self.keep_candidates(position, count)
        for number in range(count):
            child = positions[uint32(first + number)]
            self.play(position, child, self.moves[number].cell)
            child.worth = worth + self.moves[number].gain
        return count

    def hides_moves(self, position: Record, count: int) -> bool:
        """If a player can make five, no move that is left out can be better."""
        cell = self.moves[0].cell
        return count < position.empty and not (makes_five(position.own, cell) or makes_five(position.other, cell))

    def random_child(self, position: Record, positions: Array, first: int, rng: Rng) -> int:
        """It has no `worth`, which a playout does not need."""
        while True:
            row = int64(rng.below(self.size))
            column = int64(rng.below(self.size))
            if self.empty_cells(position, row) >> column & 1:
                self.play(position, positions[uint32(first)], row * WIDTH + column)
                return first

    def play(self, position: Record, child: Record, cell: int) -> None:
        row, column = divmod(cell, WIDTH)
        for each in range(ROWS):
            child.own[each] = position.other[each]
            child.other[each] = position.own[each]
        child.other[row] |= 1 << column
        child.empty = position.empty - 1
        child.key = position.key ^ self.keys[position.empty % 2, cell]
        child.lost = makes_five(position.own, cell)

    # Choosing the moves.

    def empty_cells(self, position: Record, row: int) -> int:
        return (1 << self.size) - 1 & ~filled(position, row)

    def list_empty_cells(self, position: Record) -> int:
        count = 0
        for row in range(self.size):
            count = self.add_moves(count, row, self.empty_cells(position, row))
        return count

    def list_near_cells(self, position: Record) -> int:
        if position.empty == self.size * self.size:
            return self.add_moves(0, self.size // 2, 1 << self.size // 2)
        count = 0
        for row in range(self.size):
            near = 0
            for far in range(1, REACH + 1):
                beside = filled(position, row)
                above_or_below = filled(position, row - far) | filled(position, row + far)
                near |= above_or_below | (beside | above_or_below) << far | (beside | above_or_below) >> far
            count = self.add_moves(count, row, near & self.empty_cells(position, row))
        return count

    def add_moves(self, count: int, row: int, columns: int) -> int:
        while columns:
            self.moves[uint32(count)].cell = row * WIDTH + trailing_zeros(columns)
            count += 1
            columns &= columns - 1
        return count

    def keep_candidates(self, position: Record, count: int) -> int:
        """As `Gomoku.candidates` does. The moves stay in their order."""
        for number in range(count):
            self.moves[number].kept = False
        if not (self.mark_fives(position.own, count) or self.mark_fives(position.other, count)):
            self.mark_best(count)
        kept = 0
        for number in range(count):
            if self.moves[number].kept:
                self.moves[uint32(kept)].cell = self.moves[number].cell
                self.moves[uint32(kept)].gain = self.moves[number].gain
                kept += 1
        return kept

    def mark_fives(self, stones: Array, count: int) -> bool:
        found = False
        for number in range(count):
            self.moves[number].kept = makes_five(stones, self.moves[number].cell)
            found |= self.moves[number].kept
        return found

    def mark_best(self, count: int) -> None:
        """A gain is for the other player, so the lowest is the best."""
        for _ in range(min(count, self.most)):
            best = 0
            lowest = 2**62
            for number in range(count):
                move = self.moves[number]
                is_better = (move.gain < lowest) & (not move.kept)
                best = select(is_better, number, best)
                lowest = select(is_better, move.gain, lowest)
            self.moves[best].kept = True

    # The evaluation.

    def lay_out(self, position: Record) -> int:
        """Set the codes as the children see them, where the other player is to move. Returns their worth."""
        for window in range(len(self.codes)):
            self.codes[window] = self.blank[window]
        return self.lay(position.other, MOVING) + self.lay(position.own, WAITING)

    def lay(self, stones: Array, digit: int) -> int:
        worth = 0
        for row in range(self.size):
            columns = int64(stones[row])
            while columns:
                cell = row * WIDTH + trailing_zeros(columns)
                worth += self.gain(cell, digit)
                for direction in range(4):
                    for back in range(6):
                        self.codes[window_of(cell, direction, back)] += digit << 2 * back
                columns &= columns - 1
        return worth

    def gain(self, cell: int, digit: int) -> int:
        """How a stone on this empty cell would change the evaluation."""
        gain = 0
        for direction in range(4):
            for back in range(6):
                code = self.codes[window_of(cell, direction, back)]
                gain += self.worths[uint32(code + (digit << 2 * back))] - self.worths[code]
        return gain


@inline
def window_of(cell: int, direction: int, back: int) -> int:
    """The window in which this cell lies so far before the last."""
    return uint32(direction * WINDOWS + cell + back * STEPS[direction])


@compiled
class Patterns(NamedTuple):
    """The evaluation, which `expand` has worked out."""

    unused: int = 0

    def evaluate(self, positions: Array, place: int) -> int:
        return positions[place].worth


@functools.cache
def _keys() -> Array:
    return np.random.default_rng(0).integers(1, 2**63, (2, LARGEST * WIDTH))


@functools.cache
def _worths() -> Array:
    return np.array([window_worth("".join(window)) for window in product(MARKS, repeat=6)], "i4")


@functools.cache
def _blank(size: int) -> Array:
    codes = np.full(4 * WINDOWS, 4**6 - 1, "u2")  # all six cells are off the board
    for row, column, direction, back in product(range(size), range(size), range(4), range(6)):
        codes[window_of(row * WIDTH + column, direction, back)] -= OFF_BOARD << 2 * back
    return codes


@functools.lru_cache(1)  # each pass begins with it
def _encode(board: str) -> tuple[Any, ...]:
    rows = board.split("\n")
    own, other = players(board)
    words = {own: [0] * ROWS, other: [0] * ROWS}
    empty = board.count(EMPTY)
    key = 1
    for row, column in product(range(len(rows)), repeat=2):
        mark = rows[row][column]
        if mark != EMPTY:
            words[mark][row] |= 1 << column
            key ^= int(_keys()[(empty + (mark == other)) % 2, row * WIDTH + column])
    return words[own], words[other], empty, key, patterns(None, board), has_five(board, other)


def _decode(size: int, position: Record) -> str:
    first, second = position["own"].tolist(), position["other"].tolist()
    if (size * size - position["empty"]) % 2:
        first, second = second, first
    rows = zip(first[:size], second[:size], strict=True)
    return "\n".join(
        "".join(MARKS[(x >> column & 1) + 2 * (o >> column & 1)] for column in range(size)) for x, o in rows
    )


def encoding(size: int, most: int) -> Encoding:
    rules = Stones(
        size=size,
        narrowed=False,
        most=most,
        keys=_keys(),
        worths=_worths(),
        blank=_blank(size),
        codes=_blank(size).copy(),
        moves=np.zeros(size * size, MOVE),
    )
    return Encoding(
        rules=rules,
        fields=FIELDS,
        encode=_encode,
        decode=functools.partial(_decode, size),
        widest=size * size,
        whole=False,
        narrowed=rules._replace(narrowed=True),
    )
