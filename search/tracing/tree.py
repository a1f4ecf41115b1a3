"""The search tree as a textbook draws it: each state as itself, with its number, its values and its marks."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby, islice
from typing import Any

from search.tracing import layout
from search.tracing.drawings import PAPER, portrait, tag
from search.tracing.marks import MARKS, style
from search.tracing.record import Node, Recording, Step
from search.tracing.shapes import GREY, INK, Picture, Point, Shape, box, line, text, text_width
from search.words import Text, both, say

MAX_NODES, MAX_BOLD = 250, 60  # the first nodes, and those of a short solution
LABEL, ABOVE, BELOW = 8.5, 11, 13  # the size of labels, and the room for a node's number and for its label
MAX_EDGE_LETTERS = 14
MAX_LETTERS = 5_000  # of the first nodes that are drawn as text


def rounds(trace: Recording) -> list[list[Step]]:
    """The steps of each round. Each has a tree of its own."""
    found: list[list[Step]] = []
    for step in trace.steps:
        if step.fresh or not found:
            found.append([])
        found[-1].append(step)
    return found


def _letters(node: Node) -> int:
    return 0 if node.look else len(node.name)


class Tree:
    """The first nodes of one round and its solution, each in the place that it keeps throughout."""

    def __init__(self, trace: Recording, steps: Sequence[Step], spread: float = 1) -> None:
        self.trace = trace
        widths: dict[int, float] = {}  # of each node's widest label
        for node, key, value in (change for step in steps for change in step.nodes):
            widths[node] = max(widths.get(node, 0), text_width(value, LABEL) if key == "label" else 0)
        bold = {node for node, key, value in steps[-1].nodes if key == "marks" and {"solution", "principal"} & {*value}}
        bold = bold if len(bold) <= MAX_BOLD else set()
        letters = accumulate(_letters(trace.nodes[node]) for node in islice(widths, MAX_NODES))
        first = max(1, sum(total <= MAX_LETTERS for total in letters))
        self.size = len(widths)
        self.nodes = [node for place, node in enumerate(widths) if place < first or node in bold]
        self.pictures = {node: portrait(trace.nodes[node]) for node in self.nodes}
        linked = dict.fromkeys(edge for step in steps for edge, _ in step.edges)
        self.edges = [edge for edge in linked if all(end in self.pictures for end in trace.edges[edge][:2])]
        self.parents = {trace.edges[edge].child: trace.edges[edge].parent for edge in self.edges}
        self.below = BELOW if any(widths.values()) else 0
        sizes = [(max(p.width, widths[node]), p.height + self.below) for node, p in self.pictures.items()]
        place = {node: number for number, node in enumerate(self.nodes)}
        ends = [(place[trace.edges[edge].parent], place[trace.edges[edge].child]) for edge in self.edges]
        centres = layout.in_layers(sizes, ends) if sizes else []
        centres = [(spread * x, spread * y) for x, y in centres]
        self.tops: dict[int, Point] = {}
        self.width = self.height = 0.0
        for node, (x, y), (width, height) in zip(self.nodes, centres, sizes, strict=True):
            self.tops[node] = x + ABOVE, y - height / 2 + ABOVE
            self.width, self.height = max(self.width, x + width / 2 + ABOVE), max(self.height, y + height / 2 + ABOVE)
        if any(map(self._leads_back, self.edges)):
            self.width, self.height = self.width + 60, self.height + 18

    def note(self) -> Text:
        if self.size == len(self.nodes):
            return ""
        shown, size = len(self.nodes), self.size
        return both(f"The tree shows {shown} of {size:,} nodes.", f"树中只画出 {size:,} 个节点中的 {shown} 个。")

    def node(self, node: int, marks: Sequence[str] = (), label: str = "", number: Any = "") -> list[Shape]:
        """The frame comes first, and the label and the number last."""
        picture, (x, y), look = self.pictures[node], self.tops[node], style(marks)
        frame, *inside = (shape.moved(x - picture.width / 2, y) for shape in picture.shapes)
        inside.append(text(x, y + picture.height + BELOW / 2 + 1, label, LABEL, key="label"))
        side = 1 if self.tops[self.parents.get(node, node)][0] < x - 1 else -1  # clear of the parent's edge
        inside.append(text(x + side * (picture.width / 2 - 4), y - 6, str(number), 9.5, "#b3261e", key="number"))
        return [frame._replace(**look), *(s._replace(opacity=s.opacity * look.get("opacity", 1)) for s in inside)]

    def _ends(self, edge: int) -> tuple[Point, Point]:
        parent, child, *_ = self.trace.edges[edge]
        x, y = self.tops[parent]
        y += self.pictures[parent].height + self.below
        return (x, y), (x + 40, y + 12) if self._leads_back(edge) else self.tops[child]

    def _leads_back(self, edge: int) -> bool:
        """Such an edge closes a cycle. It is drawn as a stub that names its end."""
        parent, child, *_ = self.trace.edges[edge]
        return self.tops[child][1] <= self.tops[parent][1]

    def edge(self, edge: int, marks: Sequence[str] = ()) -> list[Shape]:
        """The line comes first."""
        (x, y), (to_x, to_y) = ends = self._ends(edge)
        shapes = [line(*ends, **style(marks))._replace(fill="none")]
        _, child, label, _ = self.trace.edges[edge]
        if self._leads_back(edge):
            shapes += tag(to_x, to_y, f"{label} ↑{self.trace.nodes[child].name}"[:MAX_EDGE_LETTERS])
        elif label:
            label = label if len(label) <= MAX_EDGE_LETTERS else label[: MAX_EDGE_LETTERS - 1] + "…"
            shapes += tag(x + 0.55 * (to_x - x), y + 0.55 * (to_y - y), label)
        return shapes

    def arcs(self) -> dict[int, Shape]:
        """The arc across each group of AND edges, under the number of its last edge."""
        edges, arcs = self.trace.edges, {}
        joined = sorted(((edges[edge].parent, edges[edge].arc), edge) for edge in self.edges if edges[edge].arc)
        for _, group in groupby(joined, key=lambda item: item[0]):
            members = [edge for _, edge in group]
            ends = [self._ends(edge) for edge in members]
            angles = [math.atan2(to_y - y, to_x - x) for (x, y), (to_x, to_y) in ends]
            (x, y), low, high = ends[0][0], min(angles), max(angles)
            turns = [low + (high - low) * i / 16 for i in range(17)]
            arcs[members[-1]] = line(*((x + 13 * math.cos(turn), y + 13 * math.sin(turn)) for turn in turns))
        return arcs


def figure(trace: Recording, lang: str = "en", spread: float = 1) -> Picture:
    """The last round's tree, as it stands at the end. A `spread` over 1 moves the nodes apart."""
    tree = Tree(trace, rounds(trace)[-1], spread)
    view = trace.view()
    picture = Picture(tree.width, tree.height, list(tree.arcs().values()))
    drawn = [tree.edge(edge, view.edges[edge]) for edge in tree.edges]
    picture.shapes += [shapes[0] for shapes in drawn] + [shape for shapes in drawn for shape in shapes[1:]]
    for node in tree.nodes:
        picture.shapes += [shape._replace(key=None) for shape in tree.node(node, **view.nodes[node])]
    used = {mark for node in tree.nodes for mark in view.nodes[node].get("marks", ())}
    _add_legend(picture, [mark for mark in MARKS if mark in used], [*trace.notes, tree.note()], lang)
    return picture


def _add_legend(picture: Picture, marks: Sequence[str], notes: Sequence[Text], lang: str) -> None:
    room, x, y = max(picture.width, 300), 0.0, picture.height + 16
    entries = [(mark, say(MARKS[mark][0], lang)) for mark in marks] + [("", say(n, lang)) for n in notes if n]
    for mark, words in entries:
        width = text_width(words, LABEL) * 0.9
        if x and (not mark or x + width + 18 > room):
            x, y = 0, y + 15
        if mark:
            picture.shapes.append(box(x + 2, y - 4.5, 13, 9, fill=PAPER)._replace(**style([mark])))
            x += 18
        picture.shapes.append(text(x + width / 2, y, words, LABEL, INK if mark else GREY))
        picture.width, picture.height, x = max(picture.width, x + width), y + 8, x + width + 12
