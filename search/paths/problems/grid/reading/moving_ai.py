"""The maps of the Moving AI benchmarks."""

import re

from search.files import File
from search.paths.problems.grid.reading.contents import Drawing, Sketch
from search.paths.problems.grid.reading.legend import LEGEND, WALLS
from search.paths.problems.grid.terrain import Water

HEADER = re.compile(r"(?im)\A((?:.*\n){0,40}?)[ \t]*map[ \t]*$")
COSTS = dict.fromkeys(WALLS, 0) | dict.fromkeys(".SG _", 1) | {str(cost): cost for cost in range(1, 10)}


def is_map(file: File) -> bool:
    header = HEADER.match(file.text)
    return bool(header and re.search(r"(?i)\b(type|height|width)\b", header[1]))


def read_moving_ai(file: File) -> Drawing:
    rows = [(line, row.strip()) for line, row in enumerate(file.text.upper().split("\n"), 1) if row.strip()]
    first = [row for _, row in rows].index("MAP") + 1
    header = {row.split()[0]: row.split()[-1] for _, row in rows[:first]}
    if header.get("TYPE", "OCTILE") != "OCTILE":
        line = next(line for line, row in rows if row.startswith("TYPE"))
        raise file.error(f"maps of type {header['TYPE'].lower()} are not read, only those of type octile.", line)
    sketch = Sketch.of_rows(file, rows[first:])
    height, width = sketch.marks.shape
    stated = header.get("WIDTH"), header.get("HEIGHT")
    if stated != (str(width), str(height)):
        raise file.error(f"the header says width {stated[0]}, height {stated[1]}, but the map is {width} by {height}.")
    for mark in sketch.counts.keys() - COSTS.keys():
        raise file.error(f"{mark!r} is not a cell. {LEGEND.partition(';')[0]}.", sketch.line_of(mark))
    land = sketch.terrain(COSTS)
    if not land.costs.any():
        raise file.error("has no free cell on land.")
    water = Water(land, sketch.marks == ord("W")) if "W" in sketch.counts else None
    reading = file.reading(f"a Moving AI map of {width} by {height} cells", f"Moving AI 地图，{width}×{height} 格")
    return Drawing(land, 8, water=water, reading=reading)
