"""The evaluation `patterns`: the worth of one player's shapes on the board, less that of the other's."""

import functools
from typing import Any

from search.games.problems.gomoku.board import EMPTY, lines, lines_through, players, with_stone

# By the number of stones: what a shape is worth to the player who is to move, and to the one who must wait.
# Five cells in a line, with no stone of the other player's:
ROOM_FOR_FIVE = {1: (3, 3), 2: (12, 9), 3: (40, 30), 4: (10_000, 150)}
# Four such cells between two empty ones. These are the open two, the open three and the open four:
OPEN = {2: (15, 10), 3: (1500, 120), 4: (10_000, 5000)}
SWAP = str.maketrans("XO", "OX")


def window_worth(window: str) -> int:
    """Of the shapes that begin at the first of six cells, for X who is to move. A cell off the board is #."""
    worth = _shape_worth(window[:5], ROOM_FOR_FIVE)
    if window[0] == window[5] == EMPTY:
        worth += _shape_worth(window[1:5], OPEN)
    return worth


def _shape_worth(cells: str, worths: dict[int, tuple[int, int]]) -> int:
    marks = set(cells) - {EMPTY}
    moving, waiting = worths.get(len(cells) - cells.count(EMPTY), (0, 0))
    if marks == {"X"}:
        return moving
    return -waiting if marks == {"O"} else 0


@functools.lru_cache(1 << 16)
def _line_worth(line: str) -> int:
    return sum(window_worth((line + "#")[start : start + 6]) for start in range(len(line) - 4))


def _worth(some_lines: list[str], moving: str) -> int:
    if moving == "O":
        some_lines = [line.translate(SWAP) for line in some_lines]
    return sum(map(_line_worth, some_lines))


def patterns(game: Any, board: str) -> int:
    moving, _ = players(board)
    return _worth(lines(board), moving)


def gain(board: str, place: int) -> int:
    """What a move here adds to the evaluation, for the player who makes it and must then wait."""
    own, other = players(board)
    after = with_stone(board, place, own)
    return _worth(lines_through(board, place), other) - _worth(lines_through(after, place), other)
