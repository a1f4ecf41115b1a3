"""What a user can say about a grid's file, and what a reader finds in it."""

import re
from typing import Any, NamedTuple

import numpy as np

from search.errors import InputError
from search.files import File, Reading
from search.paths.problems.grid.terrain import MAX_CELLS, Cell, Terrain, Water

Line = tuple[int, str]  # its number and its text


def is_mark(given: Any) -> bool:
    return isinstance(given, str | int) and len(str(given)) == 1


def cells_in(given: Any, role: str) -> list[Cell]:
    """Of `3,4`, (3, 4) or a list of them."""
    if isinstance(given, str):
        words = re.findall(r"[^\s,;，\[\]()'\"]+", given)
    else:
        words = np.array(given, object).ravel().tolist()
    if not words or len(words) % 2 or not all(re.fullmatch(r"-?\d{1,9}", str(word)) for word in words):
        raise InputError(f"The {role} '{given}' is not a cell. Give x,y: the column and the row, from 0.")
    return list(dict.fromkeys((int(x), int(y)) for x, y in zip(words[::2], words[1::2], strict=True)))


class Options(NamedTuple):
    """An end is a mark, or cells, or None. Marks are in upper case."""

    start: str | tuple[Cell, ...] | None = None
    goal: str | tuple[Cell, ...] | None = None
    wall: str | None = None
    encoding: str | None = None

    @classmethod
    def of(cls, start: Any, goal: Any, wall: Any, encoding: str | None) -> "Options":
        def end(given: Any, role: str) -> str | tuple[Cell, ...] | None:
            if given is None:
                return None
            return str(given).upper() if is_mark(given) else tuple(cells_in(given, role))

        if wall is not None:
            wall = "".join(map(str, wall)) if isinstance(wall, list | tuple | set) else str(wall)
            wall = "#" if wall == "-1" else wall.upper()
        return cls(end(start, "start"), end(goal, "goal"), wall, encoding)

    @property
    def end_marks(self) -> str:
        return "".join(end for end in (self.start, self.goal) if isinstance(end, str))

    @property
    def has_marks(self) -> bool:
        return self.wall is not None or bool(self.end_marks)


class Drawing(NamedTuple):
    terrain: Terrain  # without any water
    neighbours: int
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    water: Water | None = None
    reading: Reading | None = None
    has_food: bool = False  # the goals are several dots of Pac-Man's


class Sketch:
    """A maze whose marks have no meaning yet. `marks[y, x]` is a character's code."""

    def __init__(self, file: File, marks: np.ndarray, lines: list[int], barred: np.ndarray | None = None) -> None:
        self.file = file
        self.marks = marks
        self.lines = lines  # of each row, unless it is a picture
        self.barred = barred
        counts = np.bincount(marks.ravel())
        self.counts = {chr(code): int(counts[code]) for code in np.flatnonzero(counts)}
        self._terrains: dict[tuple[int, ...], Terrain] = {}

    @classmethod
    def of_rows(cls, file: File, rows: list[Line], barred: np.ndarray | None = None) -> "Sketch":
        if not rows:
            raise file.error("has no cells.")
        width = len(rows[0][1])
        refuse_large(file, width, len(rows))
        for line, row in rows:
            if len(row) != width:
                raise file.error(f"this row has {len(row)} cells and the first has {width}.", line)
        text = "".join(row for _, row in rows)
        codes = np.frombuffer(text.encode(), "u1") if text.isascii() else np.frombuffer(text.encode("utf-32-le"), "<u4")
        return cls(file, codes.reshape(-1, width), [line for line, _ in rows], barred)

    def cells_of(self, mark: str) -> list[Cell]:
        if mark not in self.counts:
            return []
        return [(x, y) for y, x in np.argwhere(self.marks == ord(mark)).tolist()]

    def line_of(self, mark: str, which: int = 0) -> int | None:
        return self.lines[self.cells_of(mark)[which][1]] if self.lines else None

    def terrain(self, costs: dict[str, int]) -> Terrain:
        """With this cost for each mark, where 0 is a wall. Queries that agree on that share it."""
        key = tuple(costs[mark] for mark in self.counts)
        if key not in self._terrains:
            table = np.zeros(ord(max(self.counts)) + 1, "u1")
            table[[*map(ord, self.counts)]] = key
            self._terrains[key] = Terrain(table[self.marks], self.barred)
        return self._terrains[key]


def refuse_large(file: File, width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise file.error(f"has more than {MAX_CELLS:,} cells, which is the limit.")
