"""The scenario files of the Moving AI benchmarks: queries on a map, with their lengths."""

import math
import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from search import files
from search.files import File, Reading, margins
from search.paths.problems.grid.reading.contents import Drawing, Options
from search.paths.problems.grid.reading.maps import read_map
from search.paths.problems.grid.terrain import Cell
from search.words import listing

ROW = re.compile(r'\d+[\s,;]++"?(.+?)"?' + r"[\s,;]++(\d{1,9})" * 6 + r'[\s,;]+"?(\d+(?:[.,](\d+))?)"?[\s,;]*')
VERSION = re.compile(rb"\W{0,9}version \d")


class Scenario(NamedTuple):
    number: int  # among the rows, from 1
    drawing: Drawing
    start: Cell
    goal: Cell
    length: float  # inf if there is no path
    precision: float


def is_scenario_file(path: Path) -> bool:
    return ".scen" in path.name.lower()[-8:] or bool(VERSION.match(File(path).data))


def read_scenarios(path: Path, options: Options) -> tuple[list[Scenario], Reading]:
    """Each row is: bucket, map, width, height, start x and y, goal x and y, length."""
    file = File(path, options.encoding)
    scenarios = []
    maps: dict[str, Drawing] = {}
    on_walls = []
    for number, (line, match) in enumerate(_rows(file), 1):
        name = match[1]
        width, height, x, y, goal_x, goal_y = map(int, match.groups()[1:7])
        if name not in maps:
            file.companions.append(_map_beside(file, name, line))
            maps[name] = read_map(file.companions[-1], options)
        drawing = maps[name]
        terrain = drawing.water.both if drawing.water else drawing.terrain
        if (terrain.width, terrain.height) != (width, height):
            cause = f"{PureWindowsPath(name).name} is {terrain.width} by {terrain.height}, not {width} by {height}."
            raise file.error(cause, line)
        if not (terrain.is_free(x, y) and terrain.is_free(goal_x, goal_y)):
            on_walls.append(str(line))
            continue
        length = float(match[8].replace(",", "."))
        # Lengths are rounded to their last digit, and those of 6 digits were summed in single precision.
        precision = (10.0 ** -len(match[9]) if match[9] else 0) + 1e-5 * length
        if length == 0 and (x, y) != (goal_x, goal_y):
            length, precision = math.inf, 0
        scenarios.append(Scenario(number, drawing, (x, y), (goal_x, goal_y), length, precision))
    if not scenarios:
        raise file.error("has no scenarios" + (" that start and end on free cells." if on_walls else "."))
    if no_path := sum(scenario.length == math.inf for scenario in scenarios):
        file.note(f"{no_path:,} with no path", f"{no_path:,} 个无路可达")
    if on_walls:
        en, zh = listing(on_walls)
        file.note(
            f"{len(on_walls):,} left out, as an end is not a free cell (line {en})",
            f"{len(on_walls):,} 个因端点不是空格而略去（第 {zh} 行）",
        )
    en, zh = listing([other.name for other in file.companions])
    return scenarios, file.reading(f"{len(scenarios):,} queries on {en}", f"{zh} 上的 {len(scenarios):,} 个查询")


def _rows(file: File) -> list[tuple[int, re.Match[str]]]:
    found: list[tuple[int, re.Match[str]]] = []
    for line, text in enumerate(file.text.split("\n"), 1):
        row = text.strip(" \t,;")
        if match := ROW.fullmatch(row[:1000]):
            found.append((line, match))
        elif row and (found or not margins.is_title(re.split(r"[\s,;]+", row))):
            raise file.error("expected: bucket map width height start_x start_y goal_x goal_y length.", line)
    return found


def _map_beside(file: File, name: str, line: int) -> Path:
    name = PureWindowsPath(name).name  # which splits at either kind of slash
    for candidate in name, f"{name}.gz", file.path.stem:
        if path := files.find_file(f"./{candidate}", [file.path.parent]):
            return path
    raise file.error(f"the map {name} is not beside this file.", line)
