"""Tic-tac-toe. The cells are 1 to 9, row by row."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, implements
from search.errors import InputError, require_int
from search.games.game import Game
from search.games.problems.openings import random_opening
from search.games.rules import Builtin, Encoding, Rules
from search.instances import Drawn, Instance

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

# By a player's cells, as bits: whether they hold a line, and how many lines they leave open to the other.
_MASKS = [sum(1 << cell for cell in line) for line in LINES]
WINS = np.array([any(cells & mask == mask for mask in _MASKS) for cells in range(512)])
LEFT_OPEN = np.array([sum(not cells & mask for mask in _MASKS) for cells in range(512)])


@implements(Rules)
class Marks(NamedTuple):
    full: int = 511

    def ended(self, position: Record) -> bool:
        return WINS[position.other] | (position.own | position.other == self.full)

    def utility(self, position: Record) -> int:
        return -1 if WINS[position.other] else 0

    def bounds(self, position: Record, infinity: float) -> tuple[int, int]:
        return -1, 1

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        own, other, count = position.own, position.other, 0
        empty = self.full ^ own ^ other
        while empty:
            child = positions[first + count]
            child.own, child.other = other, own | empty & -empty
            empty, count = empty & empty - 1, count + 1
        return count

    def key(self, position: Record) -> int:
        return 1 << 18 | position.own << 9 | position.other


@compiled
class OpenLines(NamedTuple):
    full: int = 511

    def evaluate(self, positions: Array, place: int) -> int:
        return LEFT_OPEN[positions[place].other] - LEFT_OPEN[positions[place].own]


def players(state: str) -> str:
    """The one to move, then the other. X begins."""
    return "XO" if state.count("X") == state.count("O") else "OX"


def has_line(state: str, mark: str) -> bool:
    return any(state[a] == state[b] == state[c] == mark for a, b, c in LINES)


def open_lines(game: Game, state: str) -> int:
    """The lines that the player to move could still complete, less those of the other."""
    own, other = (
        sum(all(state[cell] != blocker for cell in line) for line in LINES) for blocker in players(state)[::-1]
    )
    return own - other


def _encode(state: str) -> tuple[int, ...]:
    return tuple(sum(1 << cell for cell in range(9) if state[cell] == mark) for mark in players(state))


def _decode(position: Record) -> str:
    own, other = int(position["own"]), int(position["other"])
    x, o = (own, other) if own.bit_count() == other.bit_count() else (other, own)
    return "".join("X" if x >> cell & 1 else "O" if o >> cell & 1 else "." for cell in range(9))


ENCODING = Encoding(Marks(), (("own", "i8"), ("other", "i8")), _encode, _decode, widest=9, bounded=True)
HEURISTICS = {"open_lines": Builtin(open_lines, OpenLines())}


class TicTacToe(Game):
    """A state is nine marks, such as "X...O....". A win is worth 1, or 100 under a depth limit."""

    heuristics = HEURISTICS
    usual_heuristic = "open_lines"
    win_scale = 100

    def __init__(self, start: Any = "." * 9) -> None:
        self.start = state = re.sub(r"[-_]", ".", re.sub(r"[\s,/|'\[\]]", "", str(start).upper()))
        if not re.fullmatch(r"[XO.]{9}", state):
            raise InputError(f"The position '{start}' must be nine cells, each X, O or a dot, such as X...O....")
        if state.count("X") - state.count("O") not in (0, 1) or has_line(state, players(state)[0]):
            raise InputError(f"The position {state} cannot arise: X begins, and play stops at the first line.")

    def successors(self, state: str) -> Iterable[tuple[int, str]]:
        mark, other = tuple(players(state))
        cells = [] if has_line(state, other) else [cell for cell in range(9) if state[cell] == "."]
        return [(cell + 1, state[:cell] + mark + state[cell + 1 :]) for cell in cells]

    def utility(self, state: str) -> int:
        return -1 if has_line(state, players(state)[1]) else 0

    def describe(self, state: str) -> str:
        return "\n".join(" ".join(state[row : row + 3]) for row in (0, 3, 6))

    def compile(self) -> Encoding:
        return ENCODING


def instances(count: int | None, seed: int, start: Any = None, moves: int = 0) -> Sequence[Instance]:
    """The empty board, a typed position, or random ones after so many `moves`."""
    if start is not None or not require_int("problem.moves", moves, 0, 8):
        return [Instance("1", TicTacToe(start or "." * 9))]
    return Drawn(count, seed, lambda rng, _: random_opening(TicTacToe(), moves, rng))
