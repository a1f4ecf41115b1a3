"""The drawing of a question. It must be clear in black and white."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.language import translator
from search.andor.problem import AND
from search.andor.problems.explicit import AndOrGraph
from search.games.problems.tree import GameTree
from search.paths.problems.tiles.puzzle import Puzzle
from search.tracing import drawings, tree
from search.tracing.shapes import INK, Picture, Point, Shape, text
from search.tracing.states import node_of
from search.tracing.trace import Trace

BOLD = 2.2
SMALLEST_TEXT = 10
SHORTEST_EDGE = 36  # which has room for a cost and an arrow
SPREAD = 1.4  # of an AND/OR tree, so that no cost hides an arc


def _in_ink(picture: Picture) -> Picture:
    """Grey lines and small grey costs do not survive a photocopier."""

    def inked(shape: Shape) -> Shape:
        if shape.kind == "text":
            return shape._replace(fill=INK, size=max(shape.size, SMALLEST_TEXT))
        return shape._replace(stroke=INK) if shape.kind == "line" else shape

    return Picture(picture.width, picture.height, list(map(inked, picture.shapes)))


def graph(
    places: Mapping[str, Point], edges: Sequence[Sequence[Any]], directed: bool, h: Mapping[str, int], lang: str
) -> Picture:
    """The first place is the start, and the last is the goal."""
    t, nodes = translator(lang), list(places)
    ends = {nodes[0]: t(" start", " 起点"), nodes[-1]: t(" goal", " 终点")}
    labels = [f"{node}{ends.get(node, '')}\nh={h[node]}" for node in nodes]
    numbered = [(nodes.index(tail), nodes.index(head), cost) for tail, head, cost in edges]
    picture = drawings.network(labels, numbered, directed, list(places.values()), SHORTEST_EDGE)
    bold = labels[0], labels[-1]
    picture.shapes = [shape._replace(width=BOLD) if shape.key in bold else shape for shape in picture.shapes]
    return _in_ink(picture)


def boards(puzzle: Puzzle, lang: str) -> Picture:
    t, picture = translator(lang), Picture(0, 0)
    for caption, state in (t("start", "初始状态"), puzzle.start), (t("goal", "目标状态"), puzzle.goal):
        board = drawings.portrait(node_of(puzzle, state))
        left = 2 * picture.width
        picture.put([*board.shapes, text(board.width / 2, board.height + 7, caption, 7)], left, 0)
        picture.width = left + board.width
        picture.height = board.height + 12
    return picture


def game_tree(game: GameTree) -> Picture:
    trace, queue = Trace(), [game.start]
    trace.step("")
    for state in queue:  # it grows as it goes
        parent = trace.add(game.describe(state))
        for _, child in game.successors(state):
            trace.link(parent, len(queue))
            queue.append(child)
    return trace.tree()


def andor_tree(problem: AndOrGraph) -> Picture:
    trace, queue = Trace(), [problem.start]
    trace.step("")
    for state in queue:
        parent = trace.add(str(state))
        trace.label(parent, h=problem.h.get(state))
        kind, children = problem.nodes.get(state, ("", {}))
        for child, cost in children.items():
            trace.link(parent, len(queue), cost, arc=int(kind == AND))
            queue.append(child)
    return _in_ink(tree.figure(trace, spread=SPREAD))
