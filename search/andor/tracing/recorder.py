"""The trace of an AND/OR search: it looks at the graph after each step, and notes what has changed."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import Any

from search.andor.aostar import EAGER_EXPANSIONS, AOStar
from search.andor.engine.graph import Node, Search
from search.andor.problem import AND
from search.costs import tidy
from search.result import Status
from search.tracing.record import MAX_SOLUTION, Table
from search.tracing.states import node_of
from search.tracing.trace import Trace
from search.words import Text, both, listing, say, sentences

MAX_NODES = 2000
COLUMNS = ["step", "node", "kind", "label", "cost", "start_cost", "expanded", "open", "hope"]
NODE = both("node", "节点")
ARCS = both("An arc joins the edges of an AND node.", "与节点的各条边用弧线相连。")
NEWS = {  # what is said of the nodes that gain a mark
    "solved": both("Solvable: {}.", "可解：{}。"),
    "unsolvable": both("Unsolvable: {}.", "不可解：{}。"),
    "unneeded": both("No longer needed: {}.", "不再需要：{}。"),
    "reopened": both("Back in OPEN: {}.", "重新放回 OPEN 表：{}。"),
    "limit": both("At the depth limit: {}.", "达到深度界限：{}。"),
}


class Recorder:
    """A node has the same number in the trace as in the search."""

    def __init__(self, search: Search, steps: int) -> None:
        self.search, self.most, self.informed = search, steps, isinstance(search, AOStar)
        tables = {"OPEN": Table("OPEN", [NODE, "h"] if self.informed else [NODE])}
        tables |= {"HOPE": Table(both("Hope tree", "希望树"), [NODE, "h"])} if self.informed else {}
        self.trace = Trace(tables, COLUMNS, rule=ARCS)
        self.rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in tables}
        self.marks: dict[Node, list[str]] = {}
        self.costs: dict[Node, float] = {}
        self.edges: dict[Node, dict[tuple[Node, float], int]] = {}  # of the expanded nodes
        self.bold: set[int] = set()  # the edges of the hope tree

    def record(self) -> None:
        search, trace = self.search, self.trace
        if len(search.order) > EAGER_EXPANSIONS or len(search.nodes) > MAX_NODES or len(trace.steps) > self.most:
            if not trace.steps:
                trace.step("")
            trace.cut_short()
            return
        expanded, number = search.order[len(self.edges) :], len(trace.steps)
        trace.step("", expanded[0].number if expanded else 0)
        for state in list(search.nodes)[len(trace.nodes) :]:
            trace.add(*node_of(search.problem, state))
        for node in expanded:
            trace.number(node.number, number)
            self.edges[node] = self.link(node)
        waiting, hope = list(search.open()), list(search.hope_tree())
        said = [*map(self.expansion, expanded)] or [
            _about(both("Begin with {}.", "从 {} 开始。"), self.names([search.root]))
        ]
        said += [*self.revise_costs(), *self.revise_marks(set(waiting), set(hope))]
        self.embolden(hope, "hope")
        for table, nodes in zip(self.rows, (waiting, hope), strict=False):
            self.fill(table, nodes)
        trace.steps[-1].caption = sentences(said)
        if expanded:
            node, lists = expanded[0], ("; ".join(self.names(nodes)) for nodes in (expanded, waiting, hope))
            kind = node.kind if node.edges else "dead end"
            cells = number, *self.names([node]), kind, node.label, self.cost(node), self.cost(search.root), *lists
            trace.steps[-1].record = dict(zip(COLUMNS, cells, strict=True))

    def finish(self, result: Any) -> Trace:
        trace, problem = self.trace, self.search.problem
        if result.solution and trace.complete:
            cost = say(result.cost)
            trace.step(
                both(f"The start is solvable. Its solution tree costs {cost}.", f"初始节点可解，解树的代价为 {cost}。"),
                0,
            )
            nodes = [self.search.nodes[state] for state in result.solution]
            for node in nodes:
                trace.mark(node.number, self.marks[node][0], "solution")
            self.embolden(nodes, "solution")
        if result.solution and (result.step_count or 0) <= MAX_SOLUTION:
            trace.solution = [(both("start", "初始节点"), node_of(problem, problem.start))]
            trace.solution += [(both("primitive", "本原问题"), node_of(problem, state)) for state in result.steps or ()]
        return trace

    def link(self, node: Node) -> dict[tuple[Node, float], int]:
        """Each edge is labelled with its cost. One that is repeated is drawn once, as `1 ×2`."""
        edges, arc = {}, int(node.kind == AND)
        for (child, cost), times in Counter(node.edges).items():
            label = say(cost) + f" ×{times}" * (times > 1)
            edges[child, cost] = self.trace.link(node.number, child.number, label, arc=arc)
        return edges

    def names(self, nodes: Sequence[Node]) -> list[str]:
        return [self.trace.nodes[node.number].name for node in nodes]

    def cost(self, node: Node) -> float | None:
        """A blind search knows a cost only once the node is solved."""
        if node.cost < math.inf:
            return tidy(node.cost)
        return math.inf if self.informed else None

    def expansion(self, node: Node) -> Text:
        (name,), (en, zh) = self.names([node]), listing(self.names([child for child, _ in node.edges]))
        if not node.edges:
            return both(f"{name} is a dead end.", f"{name} 无法扩展。")
        if node.kind == AND:
            return both(f"Expand {name}: AND of {en}.", f"扩展与节点 {name}，得到 {zh}。")
        return both(f"Expand {name}: OR of {en}.", f"扩展或节点 {name}，得到 {zh}。")

    def revise_costs(self) -> list[Text]:
        revised = []
        for node in reversed(self.search.nodes.values()):  # the later ones are mostly the lower ones
            if (cost := self.cost(node)) is not None and cost != (before := self.costs.get(node)):
                self.costs[node] = cost
                self.trace.label(node.number, **{"h" if self.informed else "cost": cost})
                if before is not None:
                    revised.append(f"{self.names([node])[0]} {say(before)} → {say(cost)}")
        return [_about(both("Revised costs: {}.", "修正代价：{}。"), revised)] if revised else []

    def revise_marks(self, waiting: Collection[Node], hope: Collection[Node]) -> list[Text]:
        gained: dict[str, list[Node]] = {mark: [] for mark in NEWS}
        for node in reversed(self.search.nodes.values()):
            before, marks = self.marks.get(node, []), [self.standing(node, waiting)]
            marks += ["reopened"] * (node in waiting and ("unneeded" in before or "reopened" in before))
            marks += ["hope"] * (node in hope)
            if marks != before:
                self.marks[node] = marks
                self.trace.mark(node.number, *marks)
                for mark in gained.keys() & set(marks) - set(before):
                    gained[mark].append(node)
        return [_about(NEWS[mark], self.names(nodes)) for mark, nodes in gained.items() if nodes]

    def standing(self, node: Node, waiting: Collection[Node]) -> str:
        if node.label:
            return "primitive" if node.label == Status.SOLVED and not node.kind else node.label.value
        if node.kind:
            return "closed"
        return "open" if node in waiting else "limit" if node in self.search.needed else "unneeded"

    def embolden(self, tree: Sequence[Node], mark: str) -> None:
        """Mark the edges that these nodes have chosen, and no others."""
        chosen = {self.edges[node][child, cost] for node in tree for child, cost in node.chosen()}
        for edge in sorted(self.bold - chosen):
            self.trace.mark_edge(edge)
        for edge in sorted(chosen - self.bold if mark == "hope" else chosen):
            self.trace.mark_edge(edge, mark)
        self.bold = chosen

    def fill(self, table: str, nodes: Sequence[Node]) -> None:
        trace, width = self.trace, len(self.trace.tables[table].columns)
        rows = [(node.number, *(trace.nodes[node.number].name, self.cost(node))[:width]) for node in nodes]
        changes = SequenceMatcher(None, self.rows[table], rows, autojunk=False).get_opcodes()
        for _, old, old_end, new, new_end in (change for change in changes if change[0] != "equal"):
            for _ in range(old, old_end):
                trace.remove(table, new)
            for place in range(new, new_end):
                trace.insert(table, place, nodes[place].number, list(rows[place][1:]))
        self.rows[table] = rows


def _about(sentence: dict[str, str], names: Sequence[str]) -> Text:
    en, zh = listing(names)
    return both(sentence["en"].format(en), sentence["zh"].format(zh))
