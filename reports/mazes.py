"""Mazes: that of a counterexample, with the cells that it is about, and one with a route."""

from itertools import pairwise
from typing import Any

from search.tracing import drawings, shapes
from search.tracing.drawings import CELL
from search.tracing.shapes import Picture, Point

MAX_SHAPES = 4_000  # about 400 kB of SVG
MAX_TEXT_SIDE = 60, 30  # columns and rows in the terminal
SHADE = "#f6c177"
ROUTE = "#0072b2"
LANE = 0.18  # how far to the right of the cells' centres a route is drawn, in cells

Scene = dict[str, Any]  # the arguments of `drawings.grid`


def picture(scene: Scene) -> Picture | None:
    drawn = drawings.grid(scene["rows"], scene["places"], scene["letters"])
    drawn.shapes = [shape._replace(fill=SHADE, key=None) if shape.key else shape for shape in drawn.shapes]
    return drawn if len(drawn.shapes) <= MAX_SHAPES else None


def route(rows: list[str], fences: list[list[int]], path: list[Point], visits: list[Point]) -> Picture | None:
    """A line through the cells of the `path`, and a number on each of the `visits`."""
    drawn = drawings.grid(rows, {}, {}, fences)
    points = []
    for (x, y), (to_x, to_y) in pairwise(path):
        dx = to_x - x
        dy = to_y - y
        for along in (LANE, 1 - LANE):  # a little short of each end, so that turns are clean
            points.append(((x + 0.5 + along * dx - LANE * dy) * CELL, (y + 0.5 + along * dy + LANE * dx) * CELL))
    if points:
        drawn.shapes.append(shapes.line(*points, stroke=ROUTE, width=1))
    labels = [(cell, str(place), SHADE) for place, cell in enumerate(visits, 1)]
    for (x, y), label, fill in [*labels, (path[0], "S", drawings.PAPER)]:
        disc = shapes.box((x + 0.15) * CELL, (y + 0.15) * CELL, 0.7 * CELL, 0.7 * CELL, size=3.5, fill=fill)
        drawn.shapes += [disc, shapes.text((x + 0.5) * CELL, (y + 0.5) * CELL, label, 3.5 if len(label) > 2 else 5)]
    return drawn if len(drawn.shapes) <= MAX_SHAPES else None


def text(scene: Scene) -> str | None:
    """As a maze is typed, with * on the cells that matter."""
    rows = [list(row.replace("0", "#").replace("1", ".")) for row in scene["rows"]]
    if len(rows[0]) > MAX_TEXT_SIDE[0] or len(rows) > MAX_TEXT_SIDE[1]:
        return None
    for name, (x, y) in scene["places"].items():
        rows[y][x] = scene["letters"].get(name, "*")
    return "\n".join(map("".join, rows))
