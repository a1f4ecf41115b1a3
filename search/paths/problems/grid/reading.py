"""Grid files: Moving AI maps and scenarios, and mazes drawn as text."""

import functools
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np

from search import files
from search.files import FileError
from search.paths.problems.grid.terrain import MAX_CELLS, Cell, Terrain

WALLS, FREE = "#@TOWX*█■", ".SG _"
COSTS = {**dict.fromkeys(WALLS, 0), **dict.fromkeys(FREE, 1), **{str(cost): cost for cost in range(1, 10)}}
LEGEND = "Use . for free, # for a wall, 1-9 for a cost, S for the start and G for a goal."


class Drawing(NamedTuple):
    terrain: Terrain
    neighbours: int
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()


class Scenario(NamedTuple):
    line: int
    map: Path
    drawing: Drawing
    start: Cell
    goal: Cell
    length: float
    precision: float


def read_map(path: Path) -> Drawing:
    """Read a file once, for as long as it stays the same."""
    return _read(path, files.version(path))


@functools.lru_cache(8)
def _read(path: Path, version: object) -> Drawing:
    return parse_map(files.read_text(path), path)


def parse_map(text: str, path: Path | str) -> Drawing:
    rows = [(line, row.rstrip().upper()) for line, row in enumerate(text.split("\n"), 1) if row.strip()]
    words = [row.split() for _, row in rows[:20]]
    if ["MAP"] not in words:
        return _maze(rows, path)
    header, rows = {w[0]: w[-1] for w in words[: words.index(["MAP"])]}, rows[words.index(["MAP"]) + 1 :]
    terrain = _terrain([(line, row.strip()) for line, row in rows], path)
    stated, found = (header.get("WIDTH"), header.get("HEIGHT")), (str(terrain.width), str(terrain.height))
    if stated != found:
        raise FileError(
            f"the header says width {stated[0]}, height {stated[1]}, but the map is {' by '.join(found)}.", path
        )
    return Drawing(terrain, 8)


def _maze(rows: list[tuple[int, str]], path: Path | str) -> Drawing:
    while len(rows) > 1 and sum(c.isalpha() and c not in COSTS for c in rows[0][1]) > 1:
        rows = rows[1:]  # a title
    indent = min((len(row) - len(row.lstrip()) for _, row in rows), default=0)
    rows = [(line, row[indent:]) for line, row in rows]
    if all(re.fullmatch(r"\S([ ,;\t] *\S)+", row.strip()) for _, row in rows):  # cells set apart, as from a spreadsheet
        rows = [(line, re.sub(r"[ ,;\t]", "", row)) for line, row in rows]
    elif any(" " in row.strip() for _, row in rows) and not any("." in row for _, row in rows):
        width = _width(rows, path)
        rows = [(line, row.ljust(width)) for line, row in rows]  # editors trim free cells
    else:
        rows = [(line, row.strip()) for line, row in rows]
    terrain = _terrain(rows, path)
    starts, goals = ([(m.start(), y) for y, (_, row) in enumerate(rows) for m in re.finditer(c, row)] for c in "SG")
    if len(starts) > 1:
        raise FileError("has more than one start, S.", path, rows[starts[1][1]][0])
    return Drawing(terrain, 4, starts[0] if starts else None, tuple(goals))


def _width(rows: list[tuple[int, str]], path: Path | str) -> int:
    """Of the longest row."""
    width = max(len(row) for _, row in rows)
    if width * len(rows) > MAX_CELLS:
        raise FileError(f"has more than {MAX_CELLS:,} cells, which is the limit.", path)
    return width


def _terrain(rows: list[tuple[int, str]], path: Path | str) -> Terrain:
    if not rows:
        raise FileError(f"has no cells. {LEGEND}", path)
    width, table = _width(rows, path), str.maketrans({mark: chr(cost) for mark, cost in COSTS.items()})
    for line, row in rows:
        if strange := set(row) - COSTS.keys():
            raise FileError(f"{min(strange)!r} is not a cell. {LEGEND}", path, line)
        if len(row) != len(rows[0][1]):
            raise FileError(f"this row has {len(row)} cells and the first has {len(rows[0][1])}.", path, line)
    costs = np.frombuffer("".join(row for _, row in rows).translate(table).encode(), "u1").reshape(-1, width)
    if not costs.any():
        raise FileError(f"has no free cell. {LEGEND}", path)
    return Terrain(costs.copy())


def read_scenarios(path: Path) -> list[Scenario]:
    """Each row is: bucket, map, width, height, start x and y, goal x and y, length."""
    fields = re.compile(r'\d+[\s,;]++"?(.+?)"?' + r"[\s,;]++(\d{1,9})" * 6 + r'[\s,;]+"?(\d+(?:[.,](\d+))?)"?[\s,;]*')
    scenarios: list[Scenario] = []
    maps: dict[str, tuple[Path, Drawing]] = {}
    for line, row in enumerate(files.read_text(path).split("\n"), 1):
        if not (match := fields.fullmatch(row.strip()[:1000])):
            if row.strip(" \t,;") and (scenarios or row.strip()[:1].isdecimal()):
                raise FileError("expected: bucket map width height start_x start_y goal_x goal_y length.", path, line)
            continue
        name, (width, height, x, y, goal_x, goal_y) = match[1], map(int, match.groups()[1:7])
        if name not in maps:
            maps[name] = (file := _map_beside(path, name, line)), (drawing := read_map(file))
            terrain = drawing.terrain
            if (terrain.width, terrain.height) != (width, height):
                raise FileError(
                    f"{file.name} is {terrain.width} by {terrain.height}, not {width} by {height}.", path, line
                )
        length = float(match[8].replace(",", "."))
        # Lengths are rounded to their last digit, and those of 6 digits were summed in single precision.
        precision = (10.0 ** -len(match[9]) if match[9] else 0) + 1e-5 * length
        scenarios.append(Scenario(line, *maps[name], (x, y), (goal_x, goal_y), length, precision))
    if not scenarios:
        raise FileError("has no scenarios.", path)
    return scenarios


def _map_beside(path: Path, name: str, line: int) -> Path:
    name = PureWindowsPath(name).name  # which splits at either kind of slash
    for candidate in (path.with_name(name or "_"), path.with_suffix("")):
        with suppress(OSError):  # such as a name too long for a file
            if candidate.is_file():
                return candidate
    raise FileError(f"the map {name} is not beside this file.", path, line)
