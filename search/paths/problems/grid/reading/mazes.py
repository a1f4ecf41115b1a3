"""Mazes as text: a character for each cell, cells set apart as in a spreadsheet, or walls drawn between cells."""

import csv
import re
from itertools import pairwise

import numpy as np

from search.files import File, margins, sheets
from search.files.tables import without_brackets
from search.paths.problems.grid.reading.contents import Line, Sketch, refuse_large
from search.paths.problems.grid.reading.legend import END_MARKS, WALLS

SIZE = re.compile(r"(\d{1,5})(?:[\sX×,;*]+(\d{1,5}))?[\s,;]*")
EMPTY_CELL = re.compile(r"[^\s,;]([,;\t])(?: *+\1)++ *+[^\s,;]")
BOX_DRAWING = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+") | dict.fromkeys("─━═", "-") | dict.fromkeys("│┃║", "|")
)


def read_maze(file: File, wall: str | None) -> Sketch:
    text = without_brackets(file.text).upper()
    rows = [(line, row.rstrip(" ")) for line, row in enumerate(text.split("\n"), 1) if row.strip()]
    rows = [(line, row) for line, row in rows if not row.startswith(("SEP=", "```"))]
    if len(rows) > 1 and (re.search("[A-Z]", rows[-1][1]) or len(_words(rows[-1][1])) != len(_words(rows[-2][1]))):
        rows = rows[: len(margins.above_footer(file, [(line, _words(row)) for line, row in rows]))]
    first = 0
    while first < len(rows) - 1 and _is_title(file, rows[first], rows[-1][1], wall or ""):
        margins.note_title(file, rows[first][0])
        first += 1
    numbers, rows = _split_off_numbers(_with_empty_rows(rows[first:], text))
    sketch = _sketch(file, rows, wall)
    _check_size(file, numbers, sketch)
    if file.data.startswith(sheets.ZIP) and sketch.counts.keys() <= {".", *END_MARKS}:
        raise file.error("has no walls, and the colours of cells are not read. Type # in each wall.")
    return sketch


def _words(row: str) -> list[str]:
    return re.findall(r'[^\s,;"]+', row)


def _is_title(file: File, row: Line, below: str, wall: str) -> bool:
    """Mostly letters, some of which are no marks. `below` is a row of the maze."""
    line, text = row
    if re.fullmatch("={3,}", text) and "=" not in wall + below:
        return True
    if margins.STATES_AN_END.fullmatch(" ".join(_words(text))):
        cause = "a start or goal is not read from here. Delete the line, and give problem.start or problem.goal."
        raise file.error(cause, line)
    letters = [mark for mark in text if mark.isalpha()]
    strange = set(letters) - set(WALLS + END_MARKS + wall + below)
    has_word = bool(re.search(r"[^\W\d_]{2}", text)) and 3 * len(letters) >= len("".join(_words(text)))
    return has_word and len(strange) >= (2 if len(text) == len(below) else 1)


def _with_empty_rows(rows: list[Line], text: str) -> list[Line]:
    """Where free cells are empty, a row of separators alone is a row of free cells. Elsewhere it is nothing."""
    filled = [(line, row) for line, row in rows if row.strip(' \t,;"')]
    has_separators = any(mark in text for mark in ",;\t")
    if not has_separators or not any(EMPTY_CELL.search(row) for _, row in filled):
        return filled
    lines = list(enumerate(text.split("\n"), 1))[filled[0][0] - 1 : filled[-1][0]]
    return [(line, row) for line, row in lines if row.strip(" ")]


def _split_off_numbers(rows: list[Line]) -> tuple[list[Line], list[Line]]:
    """The first lines of one or two numbers, unless they have the shape of the maze's own rows."""

    def shape(row: str) -> tuple[int, int]:
        return len(_words(row)), len("".join(_words(row)))

    first = 0
    while first < len(rows) - 1 and SIZE.fullmatch(rows[first][1].strip()):
        if shape(rows[first][1]) == shape(rows[-1][1]) or _is_row_of_costs(rows[first][1].strip(), rows[-1][1].strip()):
            break
        first += 1
    return rows[:first], rows[first:]


def _is_row_of_costs(row: str, last: str) -> bool:
    return len(row) == len(last) and row.isdecimal()


def _check_size(file: File, numbers: list[Line], sketch: Sketch) -> None:
    """The numbers above a maze must be its side, or its height and width in either order."""
    height, width = sketch.marks.shape
    stated: list[int] = []
    for line, row in numbers:
        stated += map(int, re.findall(r"\d+", row))
        if len(stated) > 2:
            cause = "these numbers may be a start or a goal, as x y or as row and column. Delete the line, and give "
            raise file.error(f"{cause}problem.start and problem.goal.", line)
        if not set(stated) <= {height, width} or (len(stated) == 2 and sorted(stated) != sorted([height, width])):
            raise file.error(f"'{row.strip()}' is not the size of the maze, which is {width} by {height}.", line)
        margins.note_count(file, line)


def _sketch(file: File, rows: list[Line], wall: str | None) -> Sketch:
    indent = min((len(row) - len(row.lstrip(" ")) for _, row in rows), default=0)
    rows = [(line, row[indent:]) for line, row in rows]
    if wall is None and len(rows) > 2 and re.fullmatch(r"\+[-+ ]*-[-+ ]*", rows[0][1].translate(BOX_DRAWING)):
        return _with_drawn_walls(file, _padded(file, [(line, row.translate(BOX_DRAWING)) for line, row in rows]))
    separator = next((mark for mark in "\t;," if rows and all(mark in row for _, row in rows)), None)
    if separator and any(separator in row.strip().strip(separator) for _, row in rows):
        return Sketch.of_rows(file, _from_cells(file, rows, separator))
    rows = [(line, row.rstrip()) for line, row in rows]
    words = [row.split() for _, row in rows]
    if all(len(cells) == len(words[0]) > 1 and all(map(_mark, cells)) for cells in words) and not _has_frame(rows):
        return Sketch.of_rows(file, [(line, "".join(map(_mark, row.split()))) for line, row in rows])
    if all(cell.isdecimal() for cells in words for cell in cells) and min(map(len, words), default=0) > 1:
        return Sketch.of_rows(file, _from_cells(file, [(line, " ".join(row.split())) for line, row in rows], " "))
    if any(len(cells) > 1 for cells in words) and not any(row[1::2].strip() for _, row in rows):
        rows = [(line, row[::2]) for line, row in rows]  # a space after each cell, of which some are spaces
    text = "".join(row for _, row in rows)
    is_even = len({len(row) for _, row in rows}) == 1
    has_other_free_mark = not wall and any(mark in text for mark in ("-0" if "%" in text else ".-0"))
    if any(" " in row.strip() for _, row in rows) and (is_even or not has_other_free_mark):
        return Sketch.of_rows(file, _padded(file, rows))
    return Sketch.of_rows(file, rows if is_even else [(line, row.strip()) for line, row in rows])


def _has_frame(rows: list[Line]) -> bool:
    """A row of zeros or of ones that is one word would otherwise pass for a number."""
    return any(re.search(r"\b(00|11)", row) for _, row in rows)


def _padded(file: File, rows: list[Line]) -> list[Line]:
    """Editors trim the free cells at the end of a row."""
    width = max(len(row) for _, row in rows)
    refuse_large(file, width, len(rows))
    return [(line, row.ljust(width)) for line, row in rows]


def _mark(cell: str) -> str:
    """One character for a cell, or "" if it is no cell. A number may be written as 1.0, and -1 is a wall."""
    if len(cell) == 1:
        return cell
    number = re.fullmatch(r"(-1|\d)(\.0*)?(E\+00)?", cell)
    return "" if not number else "#" if number[1] == "-1" else number[1]


def _from_cells(file: File, rows: list[Line], separator: str) -> list[Line]:
    """An empty cell is free. Empty outer columns are not cells."""
    try:
        table = [
            [*map(str.strip, next(csv.reader([row], delimiter=separator, skipinitialspace=True)))] for _, row in rows
        ]
    except csv.Error as error:
        raise file.error(f"{error}.") from None
    used = [column for cells in table for column, cell in enumerate(cells) if cell]
    first, stop = min(used, default=0), max(used, default=0) + 1
    joined = []
    for (line, _), cells in zip(rows, table, strict=True):
        marks = [_mark(cell) if cell else "." for cell in cells[first:stop]]
        if "" in marks:
            raise file.error(
                f"'{cells[first + marks.index('')]}' is not a cell. A cell is one mark, and a cost is 1 to 9.", line
            )
        if "" in cells[first:stop] and any(cell in ("0", ".") for cell in cells):
            raise file.error("this row has an empty cell beside free ones. Fill it in.", line)
        joined.append((line, "".join(marks)))
    return joined


def _with_drawn_walls(file: File, rows: list[Line]) -> Sketch:
    """Rows of `+--+` take turns with rows of `|  |`, and the cells lie between the corners."""
    fences, floors = rows[::2], rows[1::2]
    posts = sorted({column for _, row in rows for column, mark in enumerate(row) if mark in "+|"})
    pitch = min((right - left for left, right in pairwise(posts)), default=0)
    as_blocks = "To take each character as a cell, name the walls, as in problem.wall='+-|'."
    if len(rows) % 2 == 0 or pitch < 2 or any(post % pitch for post in posts) or posts[-1] + 1 < len(rows[0][1]):
        raise file.error(f"the walls are not drawn on an even lattice. {as_blocks}", rows[0][0])
    spans = [slice(left + 1, left + pitch) for left in range(0, posts[-1], pitch)]
    for line, row in fences:
        if set(row) - set("+-| ") or any(len(set(row[span])) > 1 and row[span].strip() != "-" for span in spans):
            raise file.error(f"this row is not one of walls between cells. {as_blocks}", line)
    cells = []
    for line, row in floors:
        marks = [row[span].strip() or " " for span in spans]
        if set(row[::pitch]) - set("| ") or any(len(mark) > 1 or mark == "-" for mark in marks):
            raise file.error(f"this row is not one of cells between walls. {as_blocks}", line)
        cells.append((line, "".join(marks)))
    upright = np.array([[mark == "|" for mark in row[::pitch]] for _, row in floors])
    level = np.array([["-" in row[span] for span in spans] for _, row in fences])
    file.note("walls are drawn between the cells", "墙画在格子之间")
    return Sketch.of_rows(file, cells, barred=np.array([upright[:, :-1], level[:-1], upright[:, 1:], level[1:]]))
