"""Gomoku for the compiled loops. A player's stones are a word of bits for each row.

A move changes only the windows of six cells that it lies in, so a child's evaluation is its parent's plus that change.
"""

import functools
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, implements, inline, int64, trailing_zeros, uint32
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
def makes_five(stones: Array, row: int, column: int) -> bool:
    found = False
    for down, right in DIRECTIONS:
        found |= run_length(stones, row, column, down, right) + run_length(stones, row, column, -down, -right) >= 4
    return found


@implements(Rules)
class Stones(NamedTuple):
    size: int
    narrowed: bool
    keys: Array  # a random number for each player and cell. A position's key is the XOR of its stones'
    worths: Array  # by a window's code
    blank: Array  # the code of each window of the empty board
    codes: Array  # the same, for the position that is being expanded
    moves: Array  # its moves, as a word for each row

    def ended(self, position: Record) -> bool:
        return position.lost or position.empty == 0

    def utility(self, position: Record) -> int:
        return -(position.empty + 1) * position.lost

    def key(self, position: Record) -> int:
        return position.key

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        if self.narrowed:
            self.choose_candidates(position)
        else:
            self.choose_empty_cells(position)
        worth = self.lay_out(position)
        count = 0
        for row in range(self.size):
            columns = int64(self.moves[row])
            while columns:
                column = trailing_zeros(columns)
                child = positions[uint32(first + count)]
                self.play(position, child, row, column)
                child.worth = worth + self.gain(row * WIDTH + column, WAITING)
                count += 1
                columns &= columns - 1
        return count

    def hides_moves(self, position: Record, count: int) -> bool:
        """If a player can make five, no move that is left out can be the best."""
        if count == position.empty:
            return False
        row = 0
        while not self.moves[row]:
            row += 1
        column = trailing_zeros(int64(self.moves[row]))
        return not (makes_five(position.own, row, column) or makes_five(position.other, row, column))

    def random_child(self, position: Record, positions: Array, first: int, rng: Rng) -> int:
        """It has no `worth`, which a playout does not need."""
        while True:
            row = int64(rng.below(self.size))
            column = int64(rng.below(self.size))
            if self.empty_cells(position, row) >> column & 1:
                self.play(position, positions[uint32(first)], row, column)
                return first

    def play(self, position: Record, child: Record, row: int, column: int) -> None:
        for each in range(ROWS):
            child.own[each] = position.other[each]
            child.other[each] = position.own[each]
        child.other[row] |= 1 << column
        child.empty = position.empty - 1
        child.key = position.key ^ self.keys[position.empty % 2, row * WIDTH + column]
        child.lost = makes_five(position.own, row, column)

    # Choosing the moves.

    def empty_cells(self, position: Record, row: int) -> int:
        return (1 << self.size) - 1 & ~int64(position.own[row] | position.other[row])

    def choose_empty_cells(self, position: Record) -> None:
        for row in range(self.size):
            self.moves[row] = self.empty_cells(position, row)

    def choose_candidates(self, position: Record) -> None:
        """As `Gomoku.candidates` does."""
        for row in range(self.size):
            near = 0
            for down in range(-REACH, REACH + 1):
                stones = int64(position.own[row + down] | position.other[row + down])
                near |= stones | stones << abs(down) | stones >> abs(down)  # in the column, and on the diagonals
            for far in range(1, REACH + 1):
                stones = int64(position.own[row] | position.other[row])
                near |= stones << far | stones >> far
            self.moves[row] = near & self.empty_cells(position, row)
        if position.empty == self.size * self.size:
            self.moves[self.size // 2] = 1 << self.size // 2
        if not self.keep_fives(position.own):
            self.keep_fives(position.other)

    def keep_fives(self, stones: Array) -> bool:
        """If some of the moves would make five with these stones, drop the others."""
        for row in range(self.size):
            if self.fives(stones, row):
                for each in range(self.size):
                    self.moves[each] = self.fives(stones, each)
                return True
        return False

    def fives(self, stones: Array, row: int) -> int:
        found = 0
        columns = int64(self.moves[row])
        while columns:
            column = trailing_zeros(columns)
            found |= int64(makes_five(stones, row, column)) << column
            columns &= columns - 1
        return found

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

    unused: int = 0  # Numba needs a field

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


def encoding(size: int) -> Encoding:
    rules = Stones(
        size=size,
        narrowed=False,
        keys=_keys(),
        worths=_worths(),
        blank=_blank(size),
        codes=_blank(size).copy(),
        moves=np.zeros(size, "u4"),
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
