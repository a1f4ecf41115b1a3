"""A gomoku board in plain Python. It is a string of X, O and dots, with a line for each row, the top one first."""

import math
from string import ascii_uppercase

SMALLEST, LARGEST = 5, 19
EMPTY = "."
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # rows down, and columns to the right
REACH = 2  # a cell is near a stone if it is at most this far from it, along a line


def empty_board(size: int) -> str:
    return "\n".join([EMPTY * size] * size)


def size_of(board: str) -> int:
    return math.isqrt(len(board))


def players(board: str) -> tuple[str, str]:
    """The one to move, then the other. X begins."""
    return ("X", "O") if board.count("X") == board.count("O") else ("O", "X")


def move_name(size: int, row: int, column: int) -> str:
    """As players write it: the columns are A, B, ... from the left, and the rows 1, 2, ... from the bottom."""
    return f"{ascii_uppercase[column]}{size - row}"


def _steps(board: str) -> list[int]:
    """Steps of one of these lengths through the string follow a row, a column or a diagonal, up to a line break."""
    size = size_of(board)
    return [down * (size + 1) + right for down, right in DIRECTIONS]


def lines(board: str) -> list[str]:
    """Every row, column and diagonal."""
    return [line for step in _steps(board) for start in range(step) for line in board[start::step].split("\n")]


def lines_through(board: str, place: int) -> list[str]:
    found = []
    for step in _steps(board):
        joined = board[place % step :: step]
        breaks_before = joined.count("\n", 0, place // step)
        found.append(joined.split("\n")[breaks_before])
    return found


def has_five(board: str, mark: str) -> bool:
    return any(5 * mark in line for line in lines(board))


def with_stone(board: str, place: int, mark: str) -> str:
    return board[:place] + mark + board[place + 1 :]


def near_places(board: str) -> list[int]:
    """The empty cells near a stone, by their places in the string."""
    size = size_of(board)
    stones = [divmod(place, size + 1) for place, mark in enumerate(board) if mark in "XO"]
    offsets = [(far * down, far * right) for down, right in DIRECTIONS for far in range(-REACH, REACH + 1)]
    cells = {(row + down, column + right) for row, column in stones for down, right in offsets}
    places = [row * (size + 1) + column for row, column in cells if 0 <= row < size and 0 <= column < size]
    return sorted(place for place in places if board[place] == EMPTY)


def makes_five(board: str, place: int, mark: str) -> bool:
    return any(5 * mark in line for line in lines_through(with_stone(board, place, mark), place))
