"""Connect Four on bitboards. A column is 7 bits, from the bottom up, of which the top one is always empty."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from search import files
from search.compiled import Array, Record, compiled, count_bits, implements, inline, select, uint32
from search.compiled.dispatch import jit
from search.errors import InputError, require_int
from search.files import margins
from search.games.game import Game
from search.games.problems.openings import random_opening
from search.games.rules import Builtin, Encoding, Rules
from search.instances import Drawn, Instance, from_files

BOTTOM = sum(1 << 7 * column for column in range(7))
BOARD = BOTTOM * 63
CENTRAL = (0, 2, 4, 6, 5, 3, 1)  # how much each column is liked, all else being equal
WON = -1  # in place of `theirs`, once the last move has made four

Stones = tuple[int, int]  # of the player to move, and of the other


@inline
def threats(stones: int) -> int:
    """The cells that would make four with these stones."""
    cells = stones << 1 & stones << 2 & stones << 3
    for step in (6, 7, 8):
        before, after = stones << step & stones << 2 * step, stones >> step & stones >> 2 * step
        cells |= before & (stones << 3 * step | stones >> step) | after & (stones >> 3 * step | stones << step)
    return cells & BOARD


@inline
def safe_moves(position: Record) -> int:
    """The moves after which the other player cannot win at once."""
    playable = position.filled + BOTTOM & BOARD
    forced = playable & position.theirs
    return select(forced & forced - 1 != 0, 0, select(forced != 0, forced, playable) & ~(position.theirs >> 1))


@implements(Rules)
class Drops(NamedTuple):
    """A position has the mover's `own` stones, all `filled` cells, and the empty cells where each side would win."""

    cells: int = 42

    def ended(self, position: Record) -> bool:
        return (position.theirs == WON) | (position.filled == BOARD)

    def utility(self, position: Record) -> int:
        return (count_bits(position.filled) + 1 >> 1) - 22 if position.theirs == WON else 0

    def bounds(self, position: Record, infinity: float) -> tuple[int, int]:
        left = 42 - count_bits(position.filled)
        if position.filled + BOTTOM & position.mine:
            return left + 1 >> 1, left + 1 >> 1
        if not safe_moves(position):
            return -(left >> 1), -(left >> 1)
        return -(max(left - 2, 0) >> 1), left - 1 >> 1  # neither side wins with its next stone

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        own, filled, mine, theirs = position.own, position.filled, position.mine, position.theirs
        moves, count = safe_moves(position) if expert else filled + BOTTOM & BOARD, 0
        while moves:
            move, child = moves & -moves, positions[uint32(first + count)]
            made = threats(own | move) & ~(filled | move)
            child.own, child.filled, child.mine = own ^ filled, filled | move, theirs & ~move
            child.theirs = select(move & mine != 0, WON, made)
            child.promise = 8 * count_bits(child.theirs) + LIKING[uint32(count_bits(move - 1))]
            moves, count = moves ^ move, count + 1
        return count

    def key(self, position: Record) -> int:
        return position.own + position.filled + BOTTOM

    def rates_moves(self) -> bool:
        return True


LIKING = np.repeat(CENTRAL, 7)
CENTRE, INNER = 63 << 21, 63 << 14 | 63 << 21 | 63 << 28


@inline
def _outlook(own: int, other: int) -> int:
    return 4 * count_bits(threats(own) & ~(own | other)) + count_bits(own & CENTRE) + count_bits(own & INNER)


@compiled
class Outlook(NamedTuple):
    cells: int = 42

    def evaluate(self, positions: Array, place: int) -> int:
        own, other = positions[place].own, positions[place].own ^ positions[place].filled
        return _outlook(own, other) - _outlook(other, own)


def has_four(stones: int) -> bool:
    return any(stones & stones >> step & stones >> 2 * step & stones >> 3 * step for step in (1, 6, 7, 8))


FIELDS = (("own", "i8"), ("filled", "i8"), ("mine", "i8"), ("theirs", "i8"))
HEURISTICS = {"threats": Builtin(lambda game, state: _outlook(*state) - _outlook(*state[::-1]), Outlook())}


class Connect4(Game):
    """The position after `moves`, the columns played from 1 to 7. A win is worth 22 less the winner's stones.

    >>> import search
    >>> search.solve(search.Connect4("4455"), "alphabeta_tuned").value
    18
    """

    heuristics = HEURISTICS
    usual_heuristic = "threats"
    win_scale = 1000
    wins_only = True

    def __init__(self, moves: Any = "") -> None:
        self.start: Stones = (0, 0)
        if not re.fullmatch(r"[1-7]*", columns := re.sub(r"[\s,'\[\]]", "", str(moves))):
            raise InputError(f"The position '{str(moves)[:60]}' must list the columns played, each from 1 to 7.")
        self.start = self.after(map(int, columns))

    def successors(self, state: Stones) -> Iterable[tuple[int, Stones]]:
        own, other = state
        playable = 0 if has_four(other) else (own | other) + BOTTOM
        return [(c + 1, (other, own | cell)) for c in range(7) if (cell := playable & 63 << 7 * c)]

    def utility(self, state: Stones) -> int:
        return state[1].bit_count() - 22 if has_four(state[1]) else 0

    def describe(self, state: Stones) -> str:
        first, second = state if state[0].bit_count() == state[1].bit_count() else state[::-1]
        rows = ([1 << 7 * column + row for column in range(7)] for row in range(5, -1, -1))
        return "\n".join(
            " ".join("X" if first & cell else "O" if second & cell else "." for cell in row) for row in rows
        )

    def state_count(self, depth: int | None) -> float:
        return min(2.3 ** (42 - (self.start[0] | self.start[1]).bit_count()), 5.0 ** min(depth or 42, 42))

    def compile(self) -> Encoding:
        return ENCODING


@jit
def _encode(state: Stones) -> tuple[int, int, int, int]:
    (own, other), filled = state, state[0] | state[1]
    return own, filled, threats(own) & ~filled, WON if threats(other) & other else threats(other) & ~filled


ENCODING = Encoding(
    rules=Drops(),
    fields=FIELDS,
    encode=_encode,
    decode=lambda p: (int(p["own"]), int(p["own"] ^ p["filled"])),
    widest=7,
    bounded=True,
)


def instances(
    count: int | None, seed: int, file: Any = None, start: Any = None, moves: int = 26, encoding: str | None = None
) -> Sequence[Instance]:
    """A file's positions, one that is typed, or random ones after so many `moves`."""
    if file is not None:
        return from_files(file, None, lambda path: read_positions(path, encoding)[:count])
    if start is not None:
        return [Instance("1", Connect4("" if start == "empty" else start))]
    moves = require_int("problem.moves", moves, 0, 36)
    return Drawn(count, seed, lambda rng, _: random_opening(Connect4(), moves, rng))


# A score after an empty cell, a word or a spreadsheet's error such as #N/A. It is neither a header nor a comment.
DAMAGED = r"(#?[A-Za-z][^,;\t]*[,;\t]|[,;]) ?[-+]?\d\d?\s*"


def read_positions(path: Any, encoding: str | None = None) -> list[Instance]:
    """A line for each: the columns played and, if it is known, the score."""
    file = files.File(path, encoding)
    found: list[tuple[Connect4, int | None]] = []
    for line, text in enumerate(file.text.split("\n"), 1):
        cells = re.findall(r'[^\s,;|"]+', text.replace("−", "-"))
        damaged = re.fullmatch(DAMAGED, text)
        if not damaged and (not cells or cells[0].startswith("#")):
            continue
        if not damaged and not found and not cells[0][0].isdecimal():
            margins.note_title(file, line)
            continue
        with files.at(file, line):
            score = re.fullmatch(r"([-+]?\d\d?)(\.0+)?", cells[1] if len(cells) > 1 else "0")
            if damaged or len(cells) > 2 or not score:
                raise InputError("expected the columns played and then, if it is known, the score: 4455 18")
            found.append((Connect4(cells[0]), int(score[1]) if len(cells) > 1 else None))
    if not found:
        raise file.error("has no positions.")
    scores = sum(score is not None for _, score in found)
    reading = file.reading(
        f"{len(found):,} positions, {scores:,} with a score", f"{len(found):,} 个局面，{scores:,} 个有分值"
    )
    return [Instance(str(number), game, score, reading=reading) for number, (game, score) in enumerate(found, 1)]
