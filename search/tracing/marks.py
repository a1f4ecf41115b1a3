"""The marks that a node or an edge can carry, and how each looks in figures and in the player."""

from collections.abc import Collection
from typing import Any

from search.words import Text, both

FAINT = {"stroke": "#8a8f98", "dashed": True, "opacity": 0.6}

# Of two marks that set the same thing, the later one here wins.
MARKS: dict[str, tuple[Text, dict[str, Any]]] = {
    "open": (both("in OPEN", "在 OPEN 表中"), {"fill": "#fff0bf"}),
    "closed": (both("taken from OPEN", "已从 OPEN 表取出"), {"fill": "#d5e5f5"}),
    "backward": (both("taken on the goal's side", "从目标一侧取出"), {"fill": "#e6d9f2"}),
    "limit": (both("at the depth limit", "达到深度界限"), {"fill": "#e3e3e3"}),
    "reopened": (both("reopened", "重新放回 OPEN 表"), {"stroke": "#c8401e", "width": 1.6}),
    "redirected": (both("given a better parent", "已修改父指针"), {"stroke": "#8347ad", "width": 1.6}),
    "meeting": (both("where the sides meet", "两侧相遇处"), {"fill": "#f7b6d2"}),
    "replaced": (both("reached again by a better path", "已有更优路径"), FAINT | {"stroke": "#6a1f9e"}),
    "dropped": (both("dropped duplicate", "重复节点，已舍弃"), FAINT | {"fill": "#ffffff"}),
    "cut": (both("cut off", "已剪枝"), FAINT | {"fill": "#f9dcd5"}),
    "unneeded": (both("no longer needed", "不再需要"), FAINT | {"fill": "#ffffff"}),
    "forgotten": (both("forgotten", "已遗忘"), FAINT | {"fill": "#e3e3e3"}),
    "max": (both("MAX to move", "MAX 节点"), {"fill": "#d5e5f5"}),
    "min": (both("MIN to move", "MIN 节点"), {"fill": "#fff0bf"}),
    "known": (both("known from the table or bounds", "由置换表或已知的界得出"), {"fill": "#e6d9f2"}),
    "primitive": (both("primitive", "本原问题"), {"fill": "#8fd3a0"}),
    "solved": (both("solvable", "可解节点"), {"fill": "#cdebd3"}),
    "unsolvable": (both("unsolvable", "不可解节点"), {"fill": "#f9dcd5"}),
    "hope": (both("in the hope tree", "希望树"), {"stroke": "#1f66b3", "width": 2.2}),
    "goal": (both("goal", "目标节点"), {"fill": "#bfe6c7"}),
    "principal": (both("principal variation", "主要变例"), {"width": 2.6}),
    "solution": (both("solution", "解"), {"width": 2.6}),
}


def style(marks: Collection[str]) -> dict[str, Any]:
    return {key: value for mark, (_, look) in MARKS.items() if mark in marks for key, value in look.items()}
