"""Draws a state or a map from its look: plain data such as `{"kind": "board", "rows": [["1", ""], ["3", "2"]]}`.

`kind` names a function here, and the other keys are its arguments. The first shape of a state is its frame, which
takes the colours of the node's marks.
"""

import math
import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import median
from typing import Any

from search.tracing import layout
from search.tracing.record import Look, Node
from search.tracing.shapes import GREY, INK, Picture, Point, Shape, box, line, text, text_width

PAPER = "#ffffff"
MAX_LINES, MAX_LETTERS = 12, 40
CELL = 10  # of a grid
WALL = {"fill": "#3a3f47", "stroke": "#3a3f47"}


def name(words: str, rounded: bool = True) -> Picture:
    """Text on one line or several. One long line is folded, as states often differ only at their ends."""
    lines = words.split("\n")
    if len(lines) == 1 and len(words) > MAX_LETTERS:
        lines = textwrap.wrap(words, MAX_LETTERS) or [""]
    if len(lines) > MAX_LINES:
        lines = [*lines[: MAX_LINES // 2], "…", *lines[1 - MAX_LINES // 2 :]]
    lines = [row if len(row) <= MAX_LETTERS else row[: MAX_LETTERS - 1] + "…" for row in lines]
    width, height = max(24, 10 + max(text_width(row, 11) for row in lines)), 11 + 13 * len(lines)
    frame = box(0, 0, width, height, fill=PAPER, size=(12 if len(lines) == 1 else 4) * rounded)
    return Picture(width, height, [frame, *(text(width / 2, 12 + 13 * i, row, 11) for i, row in enumerate(lines))])


def board(rows: Sequence[Sequence[str]]) -> Picture:
    side = max(13, 3 + max(text_width(cell, 10) for row in rows for cell in row))
    width, height = side * len(rows[0]), side * len(rows)
    shapes = [box(0, 0, width, height, fill=PAPER)]
    shapes += [line((x * side, 0), (x * side, height), width=0.3) for x in range(1, len(rows[0]))]
    shapes += [line((0, y * side), (width, y * side), width=0.3) for y in range(1, len(rows))]
    for y, row in enumerate(rows):
        shapes += [text((x + 0.5) * side, (y + 0.5) * side, cell, 10) for x, cell in enumerate(row) if cell.strip()]
    return Picture(width, height, shapes)


def queens(size: int, columns: Sequence[int]) -> Picture:
    """A queen in each of the first rows. Columns count from 1."""
    side = 11 if size <= 6 else 8
    shapes = [box(0, 0, size * side, size * side, fill=PAPER)]
    dark = ((x, y) for x in range(size) for y in range(size) if (x + y) % 2)
    shapes += [box(x * side, y * side, side, side, fill=INK, stroke="none", opacity=0.13) for x, y in dark]
    crown = [(0.2, 0.85), (0.08, 0.25), (0.34, 0.52), (0.5, 0.12), (0.66, 0.52), (0.92, 0.25), (0.8, 0.85)]
    for row, column in enumerate(columns):
        points = [((column - 1 + x) * side, (row + y) * side) for x, y in crown]
        shapes.append(Shape("polygon", points, fill=INK, stroke="none"))
    return Picture(size * side, size * side, shapes)


def dots(points: Sequence[Point], joined: bool = False) -> Picture:
    """Points scaled into a square: the queens of a large board or, joined in a ring, a tour."""
    xs, ys = zip(*points, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    zoom, size = 184 / (max(width, height) or 1), min(3, 25 / len(points) ** 0.5)
    points = [(100 + (x - left - width / 2) * zoom, 100 + (y - top - height / 2) * zoom) for x, y in points]
    shapes = [box(0, 0, 200, 200, fill=PAPER)]
    if joined:
        shapes.append(line(*points, points[0], stroke="#0072b2", width=round(max(size / 3, 0.25), 2)))
    if not joined or len(points) <= 100:
        shapes += [box(x - size / 2, y - size / 2, size, size, fill=INK, stroke="none", size=2) for x, y in points]
    return Picture(200, 200, shapes)


def beside(looks: Sequence[Look]) -> Picture:
    """Several pictures in a row."""
    row = Picture(0, 0)
    for picture in map(draw, looks):
        left = row.width and row.width + 8
        row.put(picture.shapes, left, 0)
        row.width, row.height = left + picture.width, max(row.height, picture.height)
    return row


def pegs(towers: Sequence[Sequence[int]]) -> Picture:
    """The disks on each peg, from the bottom. The smallest is 1."""
    disks = sum(map(len, towers))
    room, floor = 9 + 4 * disks, 9 + 4 * disks
    shapes = [box(0, 0, room * len(towers) + 4, floor + 4, fill=PAPER, size=3)]
    shapes.append(line((3, floor), (room * len(towers) + 1, floor)))
    for place, tower in enumerate(towers):
        x = 2 + room * (place + 0.5)
        shapes.append(line((x, 4), (x, floor)))
        for level, disk in enumerate(tower, 1):
            shapes.append(box(x - 2 - 2 * disk, floor - 4 * level, 4 + 4 * disk, 3.4, fill=INK, stroke="none", size=1))
    return Picture(room * len(towers) + 4, floor + 4, shapes)


def grid(
    rows: Sequence[str], places: dict[str, Point], letters: dict[str, str], fences: Sequence[Sequence[int]] = ()
) -> Picture:
    """Rows of entry costs, 0 for a wall. `places` are the cells that can be marked, and some carry `letters`.

    A fence is a thin wall, as (side, y, x): side 0 is on the left of that cell, and side 1 above it.
    """
    picture = Picture(CELL * len(rows[0]), CELL * len(rows))
    picture.shapes.append(box(0, 0, picture.width, picture.height, fill=PAPER))
    for key, (x, y) in places.items():
        picture.shapes.append(box(x * CELL, y * CELL, CELL, CELL, stroke="none", key=key))
    for y, row in enumerate(rows):
        x = 0
        for cost, run in groupby(row):
            length = len(list(run))
            shade = (
                WALL if cost == "0" else {"fill": "#6b4a1b", "stroke": "none", "opacity": round(0.06 * int(cost), 2)}
            )
            if cost != "1":
                picture.shapes.append(box(x * CELL, y * CELL, length * CELL, CELL, **shade))
            x += length
    for is_above, y, x in fences:
        end = (x + 1, y) if is_above else (x, y + 1)
        picture.shapes.append(line((x * CELL, y * CELL), (end[0] * CELL, end[1] * CELL), stroke=WALL["fill"]))
    for key, letter in letters.items():
        picture.shapes.append(text((places[key][0] + 0.5) * CELL, (places[key][1] + 0.5) * CELL, letter, CELL))
    return picture


def network(
    names: Sequence[str],
    edges: Sequence[tuple[int, int, float]],
    directed: bool,
    points: Sequence[Point] = (),
    gap: float = 3 * layout.GAP,
) -> Picture:
    """A graph, with its nodes at their `points` and at least `gap` apart, or else with dearer edges drawn longer."""
    towns = [name(words) for words in names]
    sizes = [(town.width, town.height) for town in towns]
    edges = [edge for edge in edges if edge[0] != edge[1]]
    if points:
        centres = layout.to_scale(sizes, points, gap)
    else:
        usual = median([cost for *_, cost in edges if cost] or [1])
        lengths = [(tail, head, 64 * min(max(cost / usual, 0.8), 1.6)) for tail, head, cost in edges]
        centres = layout.as_map(sizes, lengths)
    corners = [(x + town.width / 2, y + town.height / 2) for (x, y), town in zip(centres, towns, strict=True)]
    picture = Picture(*map(max, zip(*corners, strict=True)))
    for tail, head, cost in edges:
        picture.shapes.append(line(centres[tail], centres[head], stroke="#9aa1ab"))
        x, y = _rim(centres[tail], towns[tail], centres[head])
        to_x, to_y = _rim(centres[head], towns[head], centres[tail])
        if directed:
            back = math.atan2(y - to_y, x - to_x)
            barbs = [(to_x + 8 * math.cos(back + turn), to_y + 8 * math.sin(back + turn)) for turn in (-0.35, 0.35)]
            picture.shapes.append(Shape("polygon", [(to_x, to_y), *barbs], fill=GREY, stroke="none"))
        along = 0.35 if directed else 0.5  # the two ways of a road may differ in cost
        picture.shapes += tag(x + along * (to_x - x), y + along * (to_y - y), f"{cost:g}", 11)
    for words, town, (x, y) in zip(names, towns, centres, strict=True):
        picture.put([town.shapes[0]._replace(key=words), *town.shapes[1:]], x - town.width / 2, y - town.height / 2)
    return picture


def _rim(centre: Point, town: Picture, towards: Point) -> Point:
    """Where an edge leaves a node."""
    angle = math.atan2(towards[1] - centre[1], towards[0] - centre[0])
    dx, dy = math.cos(angle), math.sin(angle)
    reach = 1 / max(2 * abs(dx) / town.width, 2 * abs(dy) / town.height)
    return centre[0] + reach * dx, centre[1] + reach * dy


def tag(x: float, y: float, words: str, size: float = 8.5) -> list[Shape]:
    """A label that hides the line under it."""
    width = text_width(words, size) + 2
    height = size + 1
    return [box(x - width / 2, y - height / 2, width, height, fill=PAPER, stroke="none"), text(x, y, words, size, GREY)]


KINDS: dict[str, Callable[..., Picture]] = {
    f.__name__: f for f in (name, board, queens, dots, beside, pegs, grid, network)
}


def draw(look: Look) -> Picture:
    arguments: dict[str, Any] = {key: value for key, value in look.items() if key != "kind"}
    return KINDS[look["kind"]](**arguments)


def portrait(node: Node) -> Picture:
    return draw(node.look) if node.look else name(node.name)
