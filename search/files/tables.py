"""The one way from text to rows of cells."""

import csv
import io
import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from search.files.text import File

SEPARATORS = "\t;|,，；"  # commas come late, as they may be decimal
OTHER_WIDTH = {",": "，", "，": ",", ";": "；", "；": ";"}
COMMENT_MARKS = ("#", "//", "%", "sep=", "```")
COMMENT = re.compile(r'(?m)^ *+(?:"?# |#+$|##|//|% |"?sep=|```).*')
BRACKETED = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
ASSIGNMENT = re.compile(r"\s*+(?:\w+ *= *)?(?:(?:np\.|numpy\.)?array\()?(?=[\[(])")

Row = tuple[int, list[str]]  # a line number and its cells


@dataclass(frozen=True)
class Table(Sequence[Row]):
    """Rows that share one array of cells, as a million lists would keep the garbage collector busy."""

    cells: np.ndarray  # the last is empty, and in no row
    lines: np.ndarray  # this and the next two have an item for each row
    starts: np.ndarray
    widths: np.ndarray

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, place: Any) -> Any:
        line, start, width = self.lines[place], self.starts[place], self.widths[place]
        if isinstance(place, slice):
            return Table(self.cells, line, start, width)
        return int(line), self.cells[start : start + width].tolist()

    def column(self, place: int) -> np.ndarray:
        """A cell from each row, empty where the row is too short."""
        return self.cells[np.where(place < self.widths, self.starts + place, -1)]


def read_table(file: File) -> Table:
    """The rows that are not empty, without stray spaces, comment lines or empty outer columns."""
    typed, lines, bounds = _split(file)
    cells = np.fromiter(map(str.strip, chain(typed, [""])), object, len(typed) + 1)
    filled = np.flatnonzero(cells)
    before = np.searchsorted(filled, bounds)  # how many filled cells come before each row
    rows = np.flatnonzero(np.diff(before))
    if not len(rows):
        raise file.error("is empty.")
    first, last = filled[before[rows]], filled[before[rows + 1] - 1]
    starts = bounds[rows] + (first - bounds[rows]).min()
    return Table(cells, lines[rows], starts, last + 1 - starts)


def without_comments(text: str) -> str:
    """Their lines stay, empty."""
    return COMMENT.sub("", text) if any(mark in text for mark in COMMENT_MARKS) else text


def without_brackets(text: str) -> str:
    """A list of lists, as JSON, Python or NumPy writes it, with a line for each row. Other text stays as it is."""
    opening = ASSIGNMENT.match(text)
    if not opening:
        return text
    gaps_and_rows = BRACKETED.split(text[opening.end() :])
    gaps, rows = gaps_and_rows[::2], gaps_and_rows[1::2]
    is_list = bool(gaps[0].strip()) or all("\n" in gap for gap in gaps[1:-1])
    if not rows or not is_list or "".join(gaps).strip("[](),; \t\n") or "{" in text:
        return text
    lines = ["\n" * (opening[0] + gaps[0]).count("\n")]
    for row, gap in zip(rows, gaps[1:], strict=True):
        quoted = row if '"' in row else row.replace("'", '"')
        lines.append(" ".join(quoted.split()) + "\n" * max(1, (row + gap).count("\n")))
    return "".join(lines)


def _split(file: File) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Every cell as typed, and the line and the cell at which each row starts, with the end of the file as one more."""
    text = without_brackets(without_comments(file.text)).removesuffix("\n") + "\n"
    sample = [line for line in re.sub(r'"[^"]*"', "_", text[:50_000]).split("\n") if line.strip() and line[0] != "#"]
    separator = _separator(sample)
    reader = csv.reader(io.StringIO(_mended(text, separator, sample)), delimiter=separator, skipinitialspace=True)
    cells: list[str] = []
    ends, bounds = array("q", [0]), array("q", [0])
    try:
        for row in reader:
            cells += row
            ends.append(reader.line_num)
            bounds.append(len(cells))
    except csv.Error as error:
        raise file.error(f"{error}. Is a quote left open?", ends[-1] + 1) from None
    if row and row[-1].endswith("\n"):  # it took in the end of the file
        raise file.error("a quote is left open.", ends[-2] + 1)
    return cells, np.array(ends) + 1, np.array(bounds)


def _separator(lines: list[str]) -> str:
    """The first that half of the lines have, or half of the last few: titles, counts and footers may lack it."""
    last = lines[len(lines) // 2 : -1] if len(lines) > 100 else lines[-3:]
    for mark in SEPARATORS:
        for some in last, [line for line in lines if not line.strip().isdecimal()]:
            is_common = 2 * sum(mark in line for line in some) >= len(some)
            if is_common and any(mark in line.strip().rstrip(mark) for line in some):
                return mark
    return " "


def _mended(text: str, separator: str, sample: list[str]) -> str:
    """Tabs among spaces, and a Chinese comma in a row that is short of commas, are separators too."""
    if separator == " ":
        return (
            re.sub(r"(?m)(?<![,;])[,;]++$", "", text.replace("\t", " "))
            if re.search("[,;\t]", "".join(sample))
            else text
        )
    other = OTHER_WIDTH.get(separator)
    if not other or other not in text:
        return text
    usual = max(line.count(separator) for line in sample) if len(sample) > 1 else 0
    lines = text.split("\n")
    return "\n".join(line.replace(other, separator) if line.count(separator) < usual else line for line in lines)
