"""Board files: a table of boards, a board on each line, or one board as rows."""

import re
from pathlib import Path
from typing import Any

from search import files
from search.errors import InputError, require_int
from search.files import FileError, Row
from search.instances import Instance
from search.paths.problems.tiles.board import parse_board
from search.paths.problems.tiles.puzzle import Puzzle

COLUMNS = {
    "tiles": ("board", "start", "state", "puzzle", "棋盘", "初始状态"),
    "id": ("name", "instance", "no", "编号"),
    "optimal": ("optimum", "optimalcost", "最优", "最优步数"),
}


def read_boards(path: Path, goal: Any, width: int | None) -> list[Instance]:
    rows = files.read_rows(path)
    first, columns = files.find_header(rows, COLUMNS, ["tiles"])
    if first and len(rows[first - 1][1]) > 1:
        return _table(path, rows[first:], columns, goal, width)

    last = rows[-1][1]
    if len(last) > 1 and _is_board(last[1]):
        columns = {"id": 0, "tiles": 1, "optimal": 2}
    elif len(last) > 1 and _is_board(last[0]):
        columns = {"tiles": 0, "optimal": 1}
    else:
        rows, columns = [(line, [" ".join(cells)]) for line, cells in rows], {"tiles": 0}
    tiles = columns["tiles"]
    rows = files.below_titles(rows, lambda cells: len(cells) <= tiles or _has_words(cells[tiles]))
    if len(columns) == 1 and len(rows) > 1 and not any(_is_board(cells[0]) for _, cells in rows[:20]):
        return [Instance("1", _one_board(path, [(line, cells[0].split()) for line, cells in rows], goal, width))]
    return _table(path, rows, columns, goal, width)


def _has_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}|^#", cell))


def _with_blank(cell: str) -> str:
    """A spreadsheet takes 012345678 for a number and drops its blank."""
    return f"0{cell}" if re.fullmatch(r"[1-8]{8}", cell) else cell


def _is_board(cell: str) -> bool:
    """Four separate tiles do not count: they may be a row of a larger board."""
    try:
        return len(parse_board(_with_blank(cell))) > 4 or len(cell) == 4
    except InputError:
        return False


def _one_board(path: Path, rows: list[Row], goal: Any, width: int | None) -> Puzzle:
    """Rows of tiles, perhaps after a line with the length of a side."""
    top, words = rows[0]
    tiles = [tile for _, row in rows for tile in row]
    if len(words) == 1 and re.fullmatch(r"\d\d?", words[0]) and len(tiles) > 2:
        side = int(tiles.pop(0))
        if len(tiles) != side * side:
            raise FileError(f"a side of {side} needs {side * side} tiles, and {len(tiles)} follow.", path, top)
    elif len(words) > 1:
        width = width or len(words)
        for line, row in rows:
            if len(row) != len(words):
                raise FileError(f"this row has {len(row)} tiles and the first has {len(words)}.", path, line)
    with files.at(path, top):
        return Puzzle(" ".join(tiles), goal, width)


def _table(path: Path, rows: list[Row], columns: dict[str, int], goal: Any, width: int | None) -> list[Instance]:
    found: dict[str, Instance] = {}
    for line, cells in rows:
        cell = {name: cells[column] for name, column in columns.items() if column < len(cells) and cells[column]}
        with files.at(path, line):
            if "tiles" not in cell:
                raise InputError("this row has no board.")
            puzzle, optimal = Puzzle(_with_blank(cell["tiles"]), goal, width), None
            if "optimal" in cell:
                optimal = require_int("optimal", files.read_numbers([cell["optimal"]], [line], path, "optimum")[0])
                if reason := puzzle.unsolvable():
                    raise InputError(f"{reason} Yet the file gives its optimum as {optimal}.")
            if (name := cell.get("id", str(len(found) + 1))) in found:
                raise InputError(f"the id {name} is used twice.")
            found[name] = Instance(name, puzzle, optimal)
    if not found:
        raise FileError("has no board. Give its rows of tiles, or a table with a column 'tiles'.", path)
    return list(found.values())
