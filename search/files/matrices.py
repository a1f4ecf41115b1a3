"""A square table of numbers, as graphs and cities are given. Its rows or columns may have names."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from search.files import margins
from search.files.numbers import is_amount, is_count, read_amounts
from search.files.tables import Table
from search.files.text import File

MAX_SIDE = 10_000
BLANK = re.compile(r"(?i)-1(\.0*)?|[-–—.]*|\+?inf(inity)?|∞|x|nan?|n/a|none|null")  # no number is meant


class Matrix(NamedTuple):
    cells: np.ndarray
    lines: np.ndarray
    above: Table  # titles and a count
    row_names: list[str] | None
    column_names: list[str] | None

    @property
    def line(self) -> int:
        return int(self.lines[0])

    @property
    def names(self) -> list[str] | None:
        return self.row_names or self.column_names

    @property
    def width(self) -> int:
        """Of a row in the file."""
        return len(self.cells) + bool(self.row_names)

    def is_named_twice(self) -> bool:
        return bool(self.row_names and self.column_names)

    def is_end_of_table(self) -> bool:
        """Whether these are only the last two rows of a longer table of numbers."""
        return len(self.cells) == 2 and any(len(row) > 1 and all(map(is_amount, row[1:])) for _, row in self.above)

    def has_plain_diagonal(self) -> bool:
        """Whether the diagonal is that of distances: one mark, which is 0, blank or huge unless all is symmetric."""
        corner, *others = set(self.cells.diagonal())
        is_symmetric = len(self.cells) > 2 and bool((self.cells == self.cells.T).all())
        is_no_distance = bool(BLANK.fullmatch(corner) or re.fullmatch(r"0+([.,]0*)?|9{3,}", corner))
        return not others and (is_symmetric or is_no_distance)

    def values(self, file: File) -> np.ndarray:
        """The numbers, with NaN for a blank. This accepts the file as a matrix, so it notes what stands above."""
        side = len(self.cells)
        for line, cells in self.above:
            if set(cells) == {str(side)}:
                margins.note_count(file, line)
            elif margins.is_title(cells):
                margins.note_title(file, line)
            else:
                raise file.error(f"{margins.quoted(cells)} is not the size of the matrix, which is {side}.", line)
        if self.column_names and not self.row_names:
            file.note("the row above the numbers names them", "数字上方的一行是名称")
        if self.names and len({*self.names} - {""}) < side:
            raise file.error("each row of the matrix needs a name of its own.", self.line)
        typed, first, places = np.unique(self.cells.astype(str), return_index=True, return_inverse=True)
        filled = np.array([not BLANK.fullmatch(cell) for cell in typed.tolist()])
        values = np.full(len(typed), np.nan)
        values[filled] = read_amounts(typed[filled].tolist(), self.lines[first[filled] // side], file, "distance")
        for bad in np.flatnonzero(values < 0)[:1]:
            raise file.error(f"the distance {typed[bad]} is negative.", self.lines[first[bad] // side])
        return values[places].reshape(side, side)


def find_matrix(rows: Table) -> Matrix | None:
    """The matrix that the table ends with, if it does."""
    width = int(rows.widths[len(rows) // 2 :].max())
    last_is_blank = rows.widths[-1] < width  # then a row may lack its last cell
    if width > MAX_SIDE or len(rows) > width + margins.MAX_ABOVE:
        return None
    shapes = [(width - 1, 1), (width, 0), *([(width, 1)] if last_is_blank else [])]
    return next(filter(None, (_square(rows, side, indent) for side, indent in shapes)), None)


def refuse_faulty_matrix(file: File, rows: Table) -> None:
    """Say what is wrong with a table that is nearly a matrix, of five columns or more."""
    width = int(np.median(rows.widths))
    if width < 5 or abs(len(rows) - width) > 3:
        return
    body = [(line, cells) for line, cells in rows if sum(map(_is_entry, cells)) > max(2, len(cells) / 2)]
    if len(body) < width - 2:
        return
    for line, cells in body:
        if len(cells) != width:
            raise file.error(f"this row of the matrix has {len(cells)} cells, and others have {width}.", line)
        for cell in itertools.filterfalse(_is_entry, cells[1:]):
            raise file.error(f"'{cell}' is not a number, as an entry of a matrix must be.", line)
    cause = "this looks like a matrix, but it is not square, or its rows and columns have different names."
    raise file.error(f"{cause} If it is not one, name its columns in a header.", body[0][0])


def _is_entry(cell: str) -> bool:
    return is_amount(cell) or bool(BLANK.fullmatch(cell))


def _square(rows: Table, side: int, indent: int) -> Matrix | None:
    """The last `side` rows. With an `indent`, each begins with its name."""
    if not 2 <= side <= len(rows) or rows.widths[-side:].max() > side + indent:
        return None
    above, body = rows[:-side], rows[-side:]
    cells = np.column_stack([body.column(indent + place) for place in range(side)])
    entries = set(cells.ravel().tolist())
    if entries == {""} or not all(map(_is_entry, entries)):
        return None
    beside = body.column(0).tolist() if indent else None
    top = above[-1][1] if above else []
    over = top[-side:] if side <= len(top) <= side + indent and len(set(top)) > 1 else None
    if beside and over and [*map(str.casefold, over)] != [*map(str.casefold, beside)]:
        return None
    if not _are_names(beside or over or [], top if over else None):
        return None
    above = above[:-1] if over else above
    has_rows_above = any(sum(map(is_amount, row)) > 2 for _, row in above)
    if has_rows_above or not _is_full_or_triangle(cells, body.widths - indent):
        return None
    return Matrix(cells, body.lines, above, row_names=beside, column_names=over)


def _are_names(names: list[str], top: list[str] | None) -> bool:
    """Numbers are names, and not entries, only if they count up in the top row and no entry stands in its corner."""
    if not any(_is_entry(name) and name.casefold() not in ("x", "na") for name in names):
        return True
    if top is None:
        return False
    corner = top[0] if len(top) > len(names) else ""
    return _counts_up(names) and not (corner and _is_entry(corner))


def _counts_up(cells: list[str]) -> bool:
    return all(map(is_count, cells)) and [*map(int, cells)] in ([*range(len(cells))], [*range(1, len(cells) + 1)])


def _is_full_or_triangle(cells: np.ndarray, widths: np.ndarray) -> bool:
    """Rows may be short only where blanks are written as empty cells, or above the diagonal of a triangle."""
    side = len(cells)
    has_gaps = any("" in row[:width] for row, width in zip(cells.tolist(), widths, strict=True))
    return bool(has_gaps or (widths == side).all() or (widths == np.arange(1, side + 1)).all())
