"""The colours of a trace in the player, and which of them its legend explains."""

from typing import Any

from search.tracing import drawings
from search.tracing.marks import MARKS
from search.tracing.trace import Trace
from search.words import Text, both, say

# What only a map shows.
ON_MAPS: dict[str, tuple[Text, dict[str, Any]]] = {
    "focus": (both("in hand", "当前节点"), {"fill": "#e66100"}),
    "jump": (both("jump", "跳跃"), {"stroke": "#5d6470", "width": 1, "isLine": True}),
    "route": (both("path", "路径"), {"stroke": "#17924b", "width": 3, "isLine": True}),
    "wall": (both("wall", "障碍"), drawings.WALL),
    "terrain": (both("darker costs more", "颜色越深，代价越高"), {"fill": "#c4b7a4"}),
}
# A cell has no outline and may be small, so its colours are stronger.
CELL_FILLS = {"open": "#ffd95e", "closed": "#9cc7f0", "backward": "#c9aceb", "limit": "#bdbdbd", "goal": "#7fd49a"}


def is_grid(trace: Trace) -> bool:
    return trace.scene is not None and trace.scene["kind"] == "grid"


def styles(trace: Trace, lang: str) -> dict[str, dict[str, Any]]:
    """The words and the look of each mark."""
    found = {mark: {"words": say(words, lang), **style} for mark, (words, style) in (MARKS | ON_MAPS).items()}
    if is_grid(trace):
        for mark, fill in CELL_FILLS.items():
            found[mark]["fill"] = fill
    else:
        found["route"]["width"] = 6  # it lies under the road
    return found


def entries(trace: Trace) -> dict[str, list[str]]:
    """The marks that can be seen in the `tree`, and on the `map`."""
    used = {mark for step in trace.steps for _, key, marks in step.nodes if key == "marks" for mark in marks}
    in_tree = [mark for mark in MARKS if mark in used]
    if not trace.scene:
        return {"tree": in_tree, "map": []}
    on_map = [mark for mark in in_tree if "opacity" not in MARKS[mark][1] and mark != "solution"]
    if is_grid(trace):
        on_map = [mark for mark in on_map if "fill" in MARKS[mark][1]] + _on_grid(trace, trace.scene)
    return {"tree": in_tree, "map": on_map + (["route"] if trace.solution else [])}


def _on_grid(trace: Trace, grid: dict[str, Any]) -> list[str]:
    costs = set("".join(grid["rows"]))
    cells = [grid["places"].get(node.name) for node in trace.nodes]
    moves = ((cells[parent], cells[child]) for parent, child, *_ in trace.edges if cells[parent] and cells[child])
    is_there = {
        "focus": True,
        "wall": "0" in costs,
        "terrain": bool(costs - {"0", "1"}),
        "jump": any(max(abs(x - to_x), abs(y - to_y)) > 1 for (x, y), (to_x, to_y) in moves),
    }
    return [mark for mark in is_there if is_there[mark]]
