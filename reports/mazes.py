"""The maze of a counterexample, with the cells that it is about."""

from typing import Any

from search.tracing import drawings
from search.tracing.shapes import Picture

MAX_SHAPES = 4_000  # about 400 kB of SVG
MAX_TEXT_SIDE = 60, 30  # columns and rows in the terminal
SHADE = "#f6c177"

Scene = dict[str, Any]  # the arguments of `drawings.grid`


def picture(scene: Scene) -> Picture | None:
    drawn = drawings.grid(scene["rows"], scene["places"], scene["letters"])
    drawn.shapes = [shape._replace(fill=SHADE, key=None) if shape.key else shape for shape in drawn.shapes]
    return drawn if len(drawn.shapes) <= MAX_SHAPES else None


def text(scene: Scene) -> str | None:
    """As a maze is typed, with * on the cells that matter."""
    rows = [list(row.replace("0", "#").replace("1", ".")) for row in scene["rows"]]
    if len(rows[0]) > MAX_TEXT_SIDE[0] or len(rows) > MAX_TEXT_SIDE[1]:
        return None
    for name, (x, y) in scene["places"].items():
        rows[y][x] = scene["letters"].get(name, "*")
    return "\n".join(map("".join, rows))
