"""Questions on AND/OR trees."""

import math
from itertools import count
from typing import Any

import numpy as np

from experiments.exercises.kind import LETTERS, Draft, Kind, as_yaml
from experiments.specs import Config
from reports.exercises import pictures
from search.andor.judge import true_costs
from search.andor.problem import OR
from search.andor.problems.explicit import AndOrGraph, random_graph
from search.errors import require_int
from search.words import Text, Words, both, say

FEWEST_NODES, MOST_NODES = 7, 22
ORDERS = {
    "andor_bfs": both(
        "Expand the first node of OPEN. Children go to the back, from left to right.",
        "扩展 OPEN 表的第一个节点。子节点从左到右放入 OPEN 表的末端。",
    ),
    "andor_dfs": both(
        "Expand the first node of OPEN. Children go to the front, with the leftmost first.",
        "扩展 OPEN 表的第一个节点。子节点放入 OPEN 表的前端，最左边的在最前。",
    ),
    "aostar": both(
        "Go down from S, by the chosen child of each OR node and the leftmost unsolved child of each AND node, to a "
        "node that is not yet expanded. Expand it, and revise the costs above it. Until then, its cost is its h.",
        "从 S 向下，在或节点走选中的子节点，在与节点走最左边尚未解出的子节点，直到一个尚未扩展的节点。"
        "扩展它，并修正其上各节点的代价。未扩展节点的代价取其 h。",
    ),
}
LEAVES = both(
    "A primitive is solved as soon as it is generated, costs 0, and is never expanded. Any other leaf is found to be "
    "unsolvable only when it is expanded, and then costs ∞. The search ends when S is solved.",
    "本原问题一经生成即为可解，代价为 0，不被扩展。"
    "其他叶节点要到被扩展时才知道不可解，此后代价为 ∞。S 可解时搜索结束。",
)
COSTS = {
    "sum": both(
        "An AND node needs all its children, and costs the sum of edge plus child over them.",
        "与节点要求所有子节点都可解，其代价是各“边加子节点”代价之和。",
    ),
    "max": both(
        "An AND node needs all its children, and costs the greatest edge plus child among them.",
        "与节点要求所有子节点都可解，其代价是各“边加子节点”代价的最大值。",
    ),
}
BLIND = both(
    "An OR node is solved as soon as a child is, by the solved child of least edge plus cost. Once a node is "
    "solved or unsolvable, all the nodes below it leave OPEN.",
    "或节点只要有子节点可解即为可解，取“边加子节点”代价最小的可解子节点。"
    "一个节点被判定为可解或不可解后，其所有后代都从 OPEN 表中删去。",
)
INFORMED = both(
    "An OR node chooses the child of least edge plus cost, and is solved when that child is. On a tie it takes a "
    "solved child, or else the leftmost.",
    "或节点选中“边加子节点”代价最小的子节点，该子节点可解时它才可解。"
    "代价相同时，优先取可解的子节点，没有则取最左边的。",
)


def is_clear(graph: AndOrGraph) -> bool:
    """An arc across one edge could not be seen, and two solutions of one cost would need one more rule for ties."""
    true: dict[Any, float] = true_costs(graph) or {}
    for kind, children in graph.nodes.values():
        offers = [cost + true[child] for child, cost in children.items() if true[child] < math.inf]
        if len(children) < 2 or (kind == OR and len(set(offers)) < len(offers)):
            return False
    return True


def lettered(graph: Any) -> dict[str, Any]:
    """The fields of a file for a graph of numbered nodes. The start is S, and the primitives are t1, t2, ..."""
    letters = iter(["S", *LETTERS])
    numbers = count(1)
    names = {node: f"t{next(numbers)}" if graph.is_primitive(node) else next(letters) for node in sorted(graph.h)}
    nodes = {
        names[node]: {kind: {names[child]: cost for child, cost in children.items()}}
        for node, (kind, children) in graph.nodes.items()
    }
    primitive = [names[node] for node in sorted(graph.primitive)]
    h = {name: graph.h[node] for node, name in names.items() if name not in primitive}
    return {"start": "S", "primitive": primitive, "nodes": nodes, "h": h}


class AndOrTrees(Kind):
    strategies = ORDERS
    advice = "Try a larger problem.size, or fewer strategies."
    task = both(
        "Solve S. An arc joins the edges of an AND node, and the other inner nodes are OR nodes. t1, t2, … are "
        "primitive. An edge shows its cost, and h is an estimate. For each strategy, write the nodes in the order in "
        "which they are expanded. Then write the primitives of the solution tree that it finds, and the tree's cost.",
        "求解 S。与节点的各条边用弧线相连，其他内部节点是或节点，t1、t2、… 是本原问题。边上的数是代价，h 是估计值。"
        "对每种策略，按扩展的顺序写出各节点，再写出所得解树中的本原问题，以及解树的代价。",
    )
    blanks = both("Order", "顺序"), both("Primitives", "本原问题"), both("Cost", "代价")

    def __init__(self, size: int = 16, cost: str = "sum", dead_ends: float = 0.25) -> None:
        self.size = require_int("problem.size of an exercise", size, FEWEST_NODES, MOST_NODES)
        self.cost = cost
        self.dead_ends = dead_ends

    def draw(self, rng: np.random.Generator) -> Draft:
        while True:
            numbered = random_graph(rng, self.size, sharing=0, cycles=0, dead_ends=self.dead_ends, cost=self.cost)
            if is_clear(numbered):
                break
        fields = lettered(numbered)
        nodes = {name: next(iter(reduction.items())) for name, reduction in fields["nodes"].items()}
        graph = AndOrGraph("S", fields["primitive"], nodes, fields["h"], self.cost)
        return Draft(graph, as_yaml(fields), lambda _: pictures.andor_tree(graph))

    def fault(self, config: Config, result: Any) -> str | None:
        if result.expanded < 3:
            return f"{config.label} ended within two steps"
        return super().fault(config, result)

    def rules(self, config: Config, result: Any) -> list[Words]:
        return [ORDERS[config.strategy], LEAVES, COSTS[self.cost], INFORMED if config.heuristic else BLIND]

    def order(self, result: Any) -> list[str]:
        return list(result.order)

    def answers(self, result: Any) -> list[Text]:
        return [" ".join(result.order), " ".join(result.steps), say(result.cost)]
