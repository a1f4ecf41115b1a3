"""Where the nodes of a tree or a map go. Graphviz decides, from the copy that pygraphviz carries."""

import cmath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from search.tracing.shapes import Point

INCH, GAP = 72, 8
MAP_SIDES = 240, 1000  # the least and the most, for a map that is drawn to scale


def in_layers(sizes: Sequence[Point], edges: Sequence[tuple[int, int]]) -> list[Point]:
    """The centre of each box. Parents lie above their children, which keep their order."""
    first = {child: parent for parent, child in reversed(edges)}  # a shared node stays near its first parent
    weighted = ((parent, child, {"weight": 8 if first[child] == parent else 1}) for parent, child in edges)
    centres = _centres("dot", sizes, weighted, ordering="out", nodesep=GAP / INCH, ranksep=0.42)
    xs, children, layers = [x for x, _ in centres], defaultdict(list), defaultdict(list)
    for child, parent in first.items():
        children[parent].append(child)
    for node in sorted(range(len(xs)), key=xs.__getitem__):
        layers[round(centres[node][1])].append(node)
    # Graphviz is content with a parent above any of its children. Centre it, as far as its neighbours allow.
    for _, layer in sorted(layers.items(), reverse=True):
        for place in (*range(len(layer)), *reversed(range(len(layer)))):
            node = layer[place]
            if below := [xs[child] for child in children[node]]:
                x, room = (min(below) + max(below)) / 2, sizes[node][0] / 2 + GAP
                x = max([x, *(xs[left] + sizes[left][0] / 2 + room for left in layer[:place][-1:])])
                xs[node] = min([x, *(xs[right] - sizes[right][0] / 2 - room for right in layer[place + 1 : place + 2])])
    left = min(x - width / 2 for x, (width, _) in zip(xs, sizes, strict=True))
    return [(x - left, y) for x, (_, y) in zip(xs, centres, strict=True)]


def as_map(sizes: Sequence[Point], edges: Iterable[tuple[int, int, float]]) -> list[Point]:
    """The centre of each box, with each edge near its length. The map is turned to lie flat, as a screen does."""
    lengths = [(tail, head, {"len": length / INCH}) for tail, head, length in edges]
    points = [complex(*centre) for centre in _centres("neato", sizes, lengths)]
    middle = sum(points) / len(points)
    slope = cmath.phase(sum((point - middle) ** 2 for point in points)) / 2  # of the axis of widest spread
    turned = [point * cmath.rect(1 / INCH, -slope) for point in points]
    starts = [f"{point.real:f},{point.imag:f}" for point in turned]
    return _centres("neato", sizes, lengths, starts, overlap="vpsc", sep="+11")


def to_scale(sizes: Sequence[Point], points: Sequence[Point], gap: float) -> list[Point]:
    """The centre of each box at its point, with y upwards. The map is as large as it takes to keep this gap."""
    xs, ys = zip(*points, strict=True)
    extent = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    places = [((x - min(xs)) / extent, (max(ys) - y) / extent) for x, y in points]
    side: float = MAP_SIDES[0]
    for (one, one_size), (other, other_size) in combinations(zip(places, sizes, strict=True), 2):
        room = [(one_size[axis] + other_size[axis]) / 2 + gap for axis in (0, 1)]
        needed = [room[axis] / abs(one[axis] - other[axis]) for axis in (0, 1) if one[axis] != other[axis]]
        side = max(side, min(needed, default=0))
    side = min(side, MAP_SIDES[1])
    return _from_corner(sizes, [(x * side, y * side) for x, y in places])


def _from_corner(sizes: Sequence[Point], centres: Sequence[Point]) -> list[Point]:
    """Moved so that the boxes touch the left and the top."""
    left = min(x - width / 2 for (x, _), (width, _) in zip(centres, sizes, strict=True))
    top = min(y - height / 2 for (_, y), (_, height) in zip(centres, sizes, strict=True))
    return [(x - left, y - top) for x, y in centres]


def _centres(
    program: str, sizes: Sequence[Point], edges: Iterable[Any], starts: Sequence[str] = (), **settings: Any
) -> list[Point]:
    """`starts` are the places, in inches, from which the layout sets out."""
    import pygraphviz

    graph = pygraphviz.AGraph(directed=True, splines="none", **settings)
    graph.node_attr.update(shape="box", fixedsize=True)
    for number, (width, height) in enumerate(sizes):
        graph.add_node(number, width=width / INCH, height=height / INCH, label="")
    for number, start in enumerate(starts):
        graph.get_node(number).attr["pos"] = start
    for tail, head, attributes in edges:
        graph.add_edge(tail, head, **attributes)
    graph.layout(program)
    places = [[*map(float, graph.get_node(number).attr["pos"].split(","))] for number in range(len(sizes))]
    return _from_corner(sizes, [(x, -y) for x, y in places])
