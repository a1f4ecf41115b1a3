"""The instance on which a submission fails, drawn."""

from collections.abc import Sequence
from typing import Any

from experiments.marking.pruning import leaf_names
from search import Game, GameTree, Graph, Problem
from search.games.tracing.pictures import states_html
from search.paths import estimators
from search.paths.tracing.pictures import problem_html, scene_of
from search.tracing import layout
from search.tracing.drawings import draw, name
from search.tracing.marks import style
from search.tracing.shapes import Picture, line
from search.tracing.states import node_of
from search.words import both, filled, say

ENDS = both("Start: {} (yellow). Goal: {} (green).", "初始状态：{}（黄色）。目标：{}（绿色）。")
LISTED = both("Successors are listed in this order: {}.", "后继按以下顺序列出：{}。")
RETURNED = both("Your path: {}.", "你返回的路径：{}。")
NEAREST = both(
    "Of the states where h is wrong, this is the nearest to a goal.", "这是 h 有误的状态中离目标最近的一个。"
)
MOVES = both("Values are for MAX. Moves count from 1, from the left.", "各值均对 MAX 而言。走法从左起由 1 编号。")
MAX_NODES = 12  # of a graph whose edges are spelt out
MAX_PATH = 40


def path_picture(problem: Problem, heuristic: Any, path: Sequence[str]) -> dict[str, Any]:
    """`picture` is HTML, in which the problem's own text is escaped. `notes` go under it."""
    scene = scene_of(problem, problem.starts())
    notes = []
    if isinstance(problem, Graph) and scene and len(scene["names"]) == len(problem.network.names):
        picture = _graph(problem, scene, heuristic)
        notes.append(filled(ENDS, problem.start, ", ".join(map(str, problem.goals))))
        if len(scene["names"]) <= MAX_NODES:
            notes.append(filled(LISTED, _edges(problem)))
    else:
        picture = problem_html(problem)
    if 0 < len(path) <= MAX_PATH:
        notes.append(filled(RETURNED, " → ".join(path)))
    return {"picture": picture, "notes": notes}


def states_picture(example: dict[str, Any]) -> dict[str, Any]:
    """The state, or the step, at which an audit refutes a heuristic."""
    looks = [{"kind": "name", "words": example[key]} for key in ("state", "child") if key in example]
    return {"picture": draw({"kind": "beside", "looks": looks}).svg(), "notes": [], "about": NEAREST}


def position_picture(game: Game) -> dict[str, Any]:
    return {"picture": states_html(game, [game.start]), "notes": []}


def tree_picture(game: GameTree) -> dict[str, Any]:
    names = leaf_names(game)
    states = [game.start]
    edges = []
    for parent, state in enumerate(states):
        for _, child in game.successors(state):
            edges.append((parent, len(states)))
            states.append(child)
    nodes = [name(f"{names[s]}\n{game.describe(s)}" if s in names else game.describe(s)) for s in states]
    centres = layout.in_layers([(node.width, node.height) for node in nodes], edges)
    picture = Picture(0, 0, [line(centres[parent], centres[child]) for parent, child in edges])
    for state, node, (x, y) in zip(states, nodes, centres, strict=True):
        frame, *inside = node.shapes
        marks = [] if state in names else [game.describe(state).lower()]
        picture.put([frame._replace(**style(marks)), *inside], x - node.width / 2, y - node.height / 2)
        picture.width = max(picture.width, x + node.width / 2)
        picture.height = max(picture.height, y + node.height / 2)
    return {"picture": picture.svg(), "notes": [MOVES]}


def _graph(graph: Graph, scene: dict[str, Any], heuristic: Any) -> str:
    labels = {state: node_of(graph, state).name for state in graph.network.names}
    if heuristic:
        h = estimators.bind(graph, heuristic)
        labels = {state: f"{name}\nh={say(float(h(state)))}" for state, name in labels.items()}
    picture = draw(scene | {"names": list(labels.values())})
    marks = {labels[graph.start]: ["open"]} | {labels[goal]: ["goal"] for goal in graph.goals}
    picture.shapes = [shape._replace(**style(marks.get(str(shape.key), ()))) for shape in picture.shapes]
    return picture.svg()


def _edges(graph: Graph) -> str:
    moves = ((state, move) for state in graph.network.names for move in graph.successors(state))
    return ", ".join(f"{state}→{child} ({say(float(cost))})" for state, (_, child, cost) in moves)
