"""How the states of the built-in path problems are named and drawn. Any other state is drawn as its `describe`."""

from collections.abc import Collection
from functools import singledispatch
from html import escape
from typing import Any

import numpy as np

from search.formulation import State
from search.paths.problem import Problem
from search.paths.problems.graph.graph import Graph
from search.paths.problems.grid.grid import Grid
from search.paths.problems.grid.visiting import VisitAll
from search.paths.problems.hanoi import Hanoi
from search.paths.problems.queens import QueensPath
from search.paths.problems.tiles.board import show
from search.paths.problems.tiles.puzzle import Puzzle
from search.tracing import notebook
from search.tracing.drawings import draw
from search.tracing.record import Look, Node
from search.tracing.states import node_of, states_html

MAX_TILES, MAX_QUEENS = 100, 16  # larger boards are drawn as text
MAX_TOWNS, MAX_ROADS = 80, 400
WHOLE_MAP, MAX_CELLS, MARGIN = 128 * 128, 600 * 600, 8  # of a larger grid, only the part that was searched is shown


@node_of.register
def _tiles(problem: Puzzle, state: State) -> Node:
    cells = [str(tile or "") for tile in state]
    rows = [cells[first : first + problem.width] for first in range(0, len(cells), problem.width)]
    return Node(show(state), {"kind": "board", "rows": rows} if len(cells) <= MAX_TILES else None)


@node_of.register
def _hanoi(problem: Hanoi, state: State) -> Node:
    towers = [[disk for disk in range(len(state), 0, -1) if state[disk - 1] == peg] for peg in problem.pegs]
    return Node(state, {"kind": "pegs", "towers": towers})


@node_of.register
def _queens(problem: QueensPath, state: State) -> Node:
    look = {"kind": "queens", "size": problem.size, "columns": list(state)}
    return Node(problem.describe(state), look if problem.size <= MAX_QUEENS else None)


@singledispatch
def scene_of(problem: Problem, states: Collection[State]) -> Look | None:
    """The map on which these states lie, if the problem has one."""
    return None


@scene_of.register
def _grid(problem: Grid, states: Collection[State]) -> Look | None:
    costs, cells = problem.terrain.costs, [problem.start, *problem.goals, *states]
    left = top = 0
    if costs.size > WHOLE_MAP:
        xs, ys = zip(*cells, strict=True)
        left, top = max(0, min(xs) - MARGIN), max(0, min(ys) - MARGIN)
        costs = costs[top : max(ys) + MARGIN + 1, left : max(xs) + MARGIN + 1]
    if costs.size > MAX_CELLS:
        return None
    look: Look = {
        "kind": "grid",
        "rows": [(row + ord("0")).tobytes().decode() for row in costs],
        "places": {problem.describe(cell): (cell[0] - left, cell[1] - top) for cell in cells},
        "letters": dict.fromkeys(map(problem.describe, problem.goals), "G") | {problem.describe(problem.start): "S"},
    }
    if (barred := problem.terrain.barred) is not None:
        window = barred[:2, top : top + costs.shape[0], left : left + costs.shape[1]]
        look["fences"] = np.argwhere(window).tolist()
    return look


@scene_of.register
def _visiting(problem: VisitAll, states: Collection[State]) -> Look | None:
    """Several states lie on one cell."""
    look = _grid(problem.grid, [state[:2] for state in states])
    if look:
        cells = look["places"]
        look["places"] = cells | {problem.describe(state): cells[problem.grid.describe(state)] for state in states}
    return look


@scene_of.register
def _graph(problem: Graph, states: Collection[State]) -> Look | None:
    """All of a small graph. Of a large one, the nodes that were reached first."""
    network = problem.network
    towns = list(network.names if len(network.names) <= MAX_TOWNS else states)[:MAX_TOWNS]
    place = {town: number for number, town in enumerate(towns)}
    edges = [
        (place[town], place[other], cost)
        for town in towns
        for _, other, cost in problem.successors(town)
        if other in place and (network.directed or place[town] < place[other])
    ]
    names = [node_of(problem, town).name for town in towns]
    look = {"kind": "network", "names": names, "edges": edges, "directed": network.directed}
    if problem.places:
        look["points"] = problem.places.on_map([network.number(town) for town in towns])
    return look if len(edges) <= MAX_ROADS else None


def problem_html(problem: Problem) -> str:
    """For Jupyter: the map, or the start and the goal."""
    if scene := scene_of(problem, problem.starts()):
        return draw(scene).svg()
    return states_html(problem, [problem.start, *([problem.goal] if hasattr(problem, "goal") else [])])


def result_html(result: Any) -> str:
    """For Jupyter: the counters, the solution, and the tree if there is a trace."""
    parts = [f"<p>{escape(result.message)}</p>"] if result.message else []
    parts += [states_html(result.problem, result.states)] if result.states else []
    parts += [result.trace.tree().svg()] if result.trace else []
    return notebook.result_html(result, ("status", "cost", "depth", "expanded", "generated"), *parts)


Problem._repr_html_ = problem_html  # type: ignore[attr-defined]
