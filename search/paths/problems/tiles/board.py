"""Boards: row-major tuples with 0 as the blank. Reading them, and telling which can reach which."""

import functools
import math
import re
from collections import Counter
from typing import Any

import numpy as np

from search.errors import InputError, require_int

Board = tuple[int, ...]
MAX_CELLS = 256  # a tile is at most a byte
STEPS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}  # of the blank, as (rows, columns)
SPIRAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
WORD = re.compile(r"[^\s,;，、/|\[\]()'\"]+")
END_OF_ROW = re.compile(r"[/\])\n]")


def parse_board(given: Any) -> Board:
    """Read `283104765`, `"1 2 3 ..."`, `"1,2,3/..."`, a list or a list of rows. The blank is 0, _ or x."""
    if isinstance(given, int | np.integer):
        given = str(given) if "0" in str(given) else f"0{given}"  # a number has lost its leading blank
    if not isinstance(given, str):
        if not hasattr(given, "__iter__"):
            raise InputError(f"{given!r} is not a board. Give its tiles row by row, such as 283104765.")
        given = " ".join(str(tile) for row in given for tile in (np.ravel(row) if hasattr(row, "__len__") else [row]))
    words = WORD.findall(given)
    if len(words) > MAX_CELLS:
        raise InputError(f"A board has at most {MAX_CELLS} cells, not {len(words):,}.")
    if len(words) <= 3 and len("".join(words)) <= 10:  # digits run together, perhaps row by row
        words = list("".join(words))
    shown = given if len(given) < 80 else f"{given[:77]}..."
    if len(words) == 1 and words[0].isdecimal():
        raise InputError(f"The board {shown} is ambiguous. Put spaces or commas between its tiles.")
    if -1 in (board := tuple(map(_tile, words))):
        word = words[board.index(-1)]
        raise InputError(f"The board {shown} has '{word}', which is not a tile. Use numbers, and 0, _ or x once.")
    if len(board) < 4:
        raise InputError(f"The board '{shown}' has {len(board)} cells. The smallest board has 4.")
    if missing := sorted(set(range(len(board))).difference(board)):
        repeated = [tile for tile, count in Counter(board).items() if count > 1]
        fault = f"tile {repeated[0]} is repeated" if repeated else f"tile {max(board)} is too large"
        raise InputError(
            f"In the board {shown}, {fault} and {missing[0]} is missing. Use each of 0 to {len(board) - 1} once."
        )
    return board


@functools.lru_cache(MAX_CELLS)
def _tile(word: str) -> int:
    return int(word) if word.isdecimal() and len(word) < 9 else 0 if word in ("_", "x", "X") else -1


def parse_goal(given: Any, cells: int) -> Board:
    if given is None or (isinstance(given, str) and given == "blank_last"):
        return (*range(1, cells), 0)
    if isinstance(given, str) and given == "blank_first":
        return tuple(range(cells))
    if isinstance(given, str) and re.search(r"[a-wyz]", given, re.IGNORECASE):
        raise InputError(f"Unknown goal '{given}'. Choose from: blank_last, blank_first, or a board such as 123804765.")
    goal = parse_board(given)
    if len(goal) != cells:
        raise InputError(
            f"The board has {cells} cells and the goal {show(goal)} has {len(goal)}. Their sizes must match."
        )
    return goal


def row_length(given: Any) -> int | None:
    """Of a board that is written as rows of one length. None for anything else."""
    if isinstance(given, str):
        lines = [WORD.findall(line) for line in END_OF_ROW.split(given)]
        rows = [words[0] if len(words) == 1 else words for words in lines]  # digits may run together
        lengths = [len(row) for row in rows if row]
    elif isinstance(given, list | tuple | np.ndarray):
        lengths = [np.size(row) for row in given if not isinstance(row, int)]
    else:
        return None
    if len(lengths) > 1 and min(lengths) == max(lengths) > 1:
        return lengths[0]
    return None


def width_of(cells: int, width: int | None) -> int:
    """Boards are square unless a width is given."""
    if width is None and math.isqrt(cells) ** 2 != cells:
        raise InputError(f"A board of {cells} cells is not square. Give 4, 9, 16, 25, ... tiles, or problem.width.")
    width = (
        math.isqrt(cells)
        if width is None
        else require_int("problem.width", width, max(2, -(-cells // 32)), min(32, cells // 2))
    )
    if cells % width:
        raise InputError(f"A board of {cells} cells cannot have problem.width={width}.")
    return width


def show(board: Board) -> str:
    return ("" if len(board) <= 9 else " ").join(map(str, board))


def can_reach(board: Board, goal: Board, width: int) -> bool:
    """A move is one swap and takes the blank one step, so the two parities must agree."""
    home = {tile: cell for cell, tile in enumerate(goal)}
    cells, swaps = [home[tile] for tile in board], 0
    for i in range(len(cells)):
        while (j := cells[i]) != i:
            cells[i], cells[j], swaps = cells[j], j, swaps + 1
    return (swaps + sum(divmod(board.index(0), width)) + sum(divmod(home[0], width))) % 2 == 0


def neighbours(cells: int, width: int, order: str = "LURD") -> list[dict[str, int]]:
    """For each cell of the blank, where each of its moves leads."""
    return [
        {
            move: cell + STEPS[move][0] * width + STEPS[move][1]
            for move in order
            if 0 <= cell // width + STEPS[move][0] < cells // width and 0 <= cell % width + STEPS[move][1] < width
        }
        for cell in range(cells)
    ]
