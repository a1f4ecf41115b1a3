"""A sketch is an instance as an editor of the page keeps it. It is made from a problem, and written as a file."""

import graphlib
import json
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import yaml

from search import GameTree, Graph, Grid, Puzzle
from search.costs import tidy
from search.errors import InputError, one_of
from search.paths import estimators
from search.paths.problems.graph.network import Network
from search.tracing import layout

# Larger instances are searched, but not edited.
MAX_SIDE = 64  # of a grid
MAX_NODES = 60  # of a graph
MAX_TILES = 25
MAX_TREE_NODES = 130

CANVAS = 100  # a graph's nodes lie in a square with this side
# The textbook's map has no coordinates, and a class knows it by its shape.
ROMANIA = {
    "Arad": (0, 68), "Zerind": (3, 85), "Oradea": (19, 99), "Sibiu": (27, 63), "Timisoara": (1, 50), "Lugoj": (13, 34),
    "Mehadia": (12, 17), "Drobeta": (11, 0), "Craiova": (39, 0), "Rimnicu Vilcea": (33, 44), "Fagaras": (53, 61),
    "Pitesti": (47, 26), "Bucharest": (68, 16), "Giurgiu": (63, 0), "Urziceni": (76, 34), "Hirsova": (100, 29),
    "Eforie": (100, 8), "Vaslui": (95, 61), "Iasi": (86, 81), "Neamt": (65, 92),
}  # fmt: skip

Sketch = dict[str, Any]


def sketch_of(problem: Any) -> Sketch | None:
    """None if no editor can hold the problem as it is."""
    makers: dict[type, Callable[[Any], Sketch | None]] = {Grid: _grid, Graph: _graph, Puzzle: _puzzle, GameTree: _tree}
    make = makers.get(type(problem))
    return make(problem) if make else None


def as_file(problem: str, sketch: Sketch) -> tuple[str, str]:
    """The file's name and its text."""
    files = {
        "grid": ("my_grid.txt", _grid_text),
        "graph": ("my_graph.yaml", _graph_text),
        "puzzle": ("my_puzzle.txt", _puzzle_text),
        "game_tree": ("my_tree.json", _tree_text),
    }
    name, write = files[one_of("problem with an editor", problem, files)]
    return name, write(sketch)


def settings(problem: str, sketch: Sketch) -> dict[str, str]:
    """What the file cannot say."""
    if problem == "grid" and sketch["diagonal"]:
        return {"problem.neighbours": "8"}
    if problem == "puzzle":
        return {"problem.goal": "second", "problem.width": str(int(sketch["width"]))}
    return {}


def _grid(grid: Grid) -> Sketch | None:
    costs = grid.terrain.costs
    if max(costs.shape) > MAX_SIDE or grid.terrain.barred is not None or grid.start in grid.goals:
        return None
    if any(costs[y, x] != 1 for x, y in (grid.start, *grid.goals)):  # a drawn S or G costs 1
        return None
    rows = [["#.23456789"[cost] for cost in row] for row in costs.tolist()]
    return {"rows": rows, "start": grid.start, "goals": list(grid.goals), "diagonal": grid.neighbours == 8}


def _grid_text(sketch: Sketch) -> str:
    rows = [list(row) for row in sketch["rows"]]
    for x, y in sketch["goals"]:
        rows[y][x] = "G"
    x, y = sketch["start"]
    rows[y][x] = "S"
    return "".join("".join(row) + "\n" for row in rows)


def _graph(graph: Graph) -> Sketch | None:
    network = graph.network
    if len(network.names) > MAX_NODES:
        return None
    names = [str(name) for name in network.names]
    estimates = estimators.estimates(graph, None, network.names)
    if not np.isfinite(estimates).all():
        return None
    edges = _edges(network)
    nodes = [
        {"name": name, "x": x, "y": y, "h": tidy(h)}
        for name, (x, y), h in zip(names, _places(graph, edges), estimates.tolist(), strict=True)
    ]
    return {
        "nodes": nodes,
        "edges": [{"from": names[tail], "to": names[head], "cost": tidy(cost)} for tail, head, cost in edges],
        "start": str(graph.start),
        "goals": [str(goal) for goal in graph.goals],
        "directed": network.directed,
    }


def _edges(network: Network) -> list[tuple[int, int, float]]:
    """Each edge once, in an order that keeps every node's successors in theirs."""
    edges = list(zip(network.tails.tolist(), network.heads.tolist(), network.costs.tolist(), strict=True))
    if network.directed:
        return edges
    roads = [(min(tail, head), max(tail, head), cost) for tail, head, cost in edges]
    order = graphlib.TopologicalSorter(dict.fromkeys(roads, ()))
    for first, last in pairwise(network.first.tolist()):
        for earlier, later in pairwise(roads[first:last]):
            order.add(later, earlier)
    return list(order.static_order())


def _places(graph: Graph, edges: list[tuple[int, int, float]]) -> list[list[float]]:
    """Where each node is drawn, with y upwards."""
    count = len(graph.network.names)
    if graph.places:
        points = np.array(graph.places.on_map(list(range(count))))
        if points.min() >= 0 and CANVAS / 2 < points.max() <= CANVAS:  # as in a file that was saved here
            return points.tolist()
    elif set(graph.network.names) == ROMANIA.keys():
        return [list(ROMANIA[name]) for name in graph.network.names]
    else:
        points = np.array(layout.as_map([(60, 40)] * count, [(tail, head, 90) for tail, head, _ in edges]))
    extent = np.ptp(points, axis=0)
    from_middle = points - points.min(axis=0) - extent / 2
    shares = from_middle / np.maximum(extent, extent.max() / 2 or 1)
    return (CANVAS * (shares + 0.5)).round().tolist()


def _graph_text(sketch: Sketch) -> str:
    nodes = sketch["nodes"]
    if len(nodes) > MAX_NODES:
        raise InputError(f"A graph that is drawn has up to {MAX_NODES} nodes.")
    document = {
        "start": sketch["start"],
        "goal": sketch["goals"],
        "directed": sketch["directed"],
        "nodes": [node["name"] for node in nodes],
        "edges": [[edge["from"], edge["to"], edge["cost"]] for edge in sketch["edges"]],
        "h": {node["name"]: node["h"] for node in nodes},
        "coordinates": {node["name"]: [node["x"], node["y"]] for node in nodes},
    }
    return yaml.dump(document, None, yaml.CSafeDumper, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _puzzle(puzzle: Puzzle) -> Sketch | None:
    if len(puzzle.start) > MAX_TILES:
        return None
    return {"start": puzzle.start, "goal": puzzle.goal, "width": puzzle.width}


def _puzzle_text(sketch: Sketch) -> str:
    return "".join(" ".join(map(str, sketch[board])) + "\n" for board in ("start", "goal"))


def _tree(game: GameTree) -> Sketch | None:
    first, children, values = game.tree.first, game.tree.children, game.tree.values
    shares_nodes = len(children) >= len(values)
    if len(values) > MAX_TREE_NODES or shares_nodes or not np.isfinite(values).all():
        return None

    def branch(node: int) -> Sketch:
        named = {"name": game.names[node]} if node in game.names else {}
        below = [branch(child) for child in children[first[node] : first[node + 1]].tolist()]
        return named | ({"children": below} if below else {"value": tidy(float(values[node]))})

    return {"root": "min" if game.min_moves_first else "max", "tree": branch(0)}


def _tree_text(sketch: Sketch) -> str:
    def short(node: Sketch) -> Any:
        """A node that has no name is a list or a number."""
        if "children" not in node:
            return node if "name" in node else node["value"]
        children = [short(child) for child in node["children"]]
        return node | {"children": children} if "name" in node else children

    return json.dumps({"root": sketch["root"], "tree": short(sketch["tree"])}, ensure_ascii=False) + "\n"
