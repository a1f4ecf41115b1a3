"""A gomoku position as it is typed: the moves played, or the board drawn."""

import re
import unicodedata
from string import ascii_uppercase

from search.errors import InputError
from search.files import File, margins
from search.games.problems.gomoku.board import EMPTY, LARGEST, SMALLEST, empty_board, has_five, players, with_stone

USUAL_SIZE = 15
SPELLINGS = {"X": "X1B●黑", "O": "O2W○白", EMPTY: ".0_-+*·十"}
MARKS = {spelling: mark for mark, spellings in SPELLINGS.items() for spelling in spellings}
COLUMN_LABELS = ("ABCDE", "01234", "12345")
FORMS = (
    "List the moves with a letter for the column and the row's number from the bottom, such as H8 I9, "
    "or draw the rows of a square board with X, O and dots."
)


def read_board(typed: object, size: int | None) -> str:
    """Without a size, a drawn board has its own, and moves are played on the usual board."""
    text = unicodedata.normalize("NFKC", _as_text(typed)).upper()
    rows = _drawn_rows(text)
    if rows is None:
        return _played(text, size or USUAL_SIZE)
    if not SMALLEST <= len(rows) <= LARGEST or any(len(row) != len(rows) for row in rows):
        lengths = " or ".join(map(str, sorted({*map(len, rows)})))
        raise InputError(
            f"The board has {len(rows)} rows of {lengths} cells. "
            f"It must be square, with a side of {SMALLEST} to {LARGEST}."
        )
    if size not in (None, len(rows)):
        raise InputError(f"The board that is drawn has a side of {len(rows)}, but problem.size is {size}.")
    board = "\n".join(rows)
    if board.count("X") - board.count("O") not in (0, 1) or has_five(board, players(board)[0]):
        raise InputError("The position cannot arise: X (black) begins, the players take turns, and five ends the game.")
    return board


def without_title(file: File) -> str:
    """A first line is a title if it has a word, and is not a row of the board or its columns' letters."""
    first, _, rest = file.text.strip().partition("\n")
    words = re.findall(r"[^\W\d_]{2,}", first.upper())
    if rest and any(not set(word) <= MARKS.keys() and not word.startswith(COLUMN_LABELS) for word in words):
        margins.note_title(file, file.text.split(first)[0].count("\n") + 1)
        return rest
    return file.text


def _as_text(typed: object) -> str:
    """A list holds moves or rows, and a row may be a list of cells."""
    if isinstance(typed, list | tuple):
        return "\n".join(" ".join(map(str, row)) if isinstance(row, list | tuple) else str(row) for row in typed)
    return str(typed)


def _drawn_rows(text: str) -> list[str] | None:
    """None if it is not a drawing."""
    if re.fullmatch(r"[-\d\s,;/\[\]]*", text):
        text = text.replace("-1", "2")  # a matrix of 1, -1 and 0
    lines = [re.sub(r"""[,|'"\[]""", " ", line).strip() for line in re.split(r"[\n/;\]]", text)]
    lines = [line for line in lines if line]
    if len(lines) == 1:
        lines = lines[0].split()
    rows = ["".join(_without_labels(line).split()) for line in lines]
    rows = [row for row in rows if not row.startswith(COLUMN_LABELS)]
    if not rows or min(map(len, rows)) < SMALLEST or not set("".join(rows)) <= MARKS.keys():
        return None
    return ["".join(MARKS[cell] for cell in row) for row in rows]


def _without_labels(line: str) -> str:
    """A row of marks may have its number at either end."""
    if re.fullmatch(r"[\d\s]*", line):
        return line
    return re.sub(r"^\d+|\d+$", "", line)


def _played(text: str, size: int) -> str:
    board = empty_board(size)
    if text.strip() == "EMPTY":
        return board
    moves = re.sub(r"""\b\d+\.|[\s,;、'"()\[\]→>-]""", " ", text)  # the moves may be numbered: 1. H8 2. I9
    if not re.fullmatch(r" *([A-Z]\d\d? *)*", moves):
        raise InputError(f"The position '{' '.join(text.split())[:60]}' cannot be read. {FORMS}")
    for number, (letter, digits) in enumerate(re.findall(r"([A-Z])(\d+)", moves), 1):
        row = size - int(digits)
        column = ascii_uppercase.index(letter)
        place = row * (size + 1) + column
        own, other = players(board)
        if not (0 <= row < size and column < size):
            corner = f"{ascii_uppercase[size - 1]}{size}"
            raise InputError(f"Move {number}, {letter}{digits}, is off the board, which goes from A1 to {corner}.")
        if board[place] != EMPTY:
            raise InputError(f"Move {number}, {letter}{digits}, is on a cell that is taken.")
        if has_five(board, other):
            raise InputError(f"Move {number}, {letter}{digits}, comes after the end of the game.")
        board = with_stone(board, place, own)
    return board
