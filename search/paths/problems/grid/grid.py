"""The problem of crossing a grid."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from search import files
from search.costs import tidy
from search.errors import BadSolution, InputError, one_of, require_int
from search.instances import Drawn, Instance, locate
from search.paths.estimators import Compiled
from search.paths.problem import Move
from search.paths.problems.grid import jumps
from search.paths.problems.grid.reading import Drawing, parse_map, read_map, read_scenarios
from search.paths.problems.grid.steps import COUNTS, Distance, Steps, step_table
from search.paths.problems.grid.terrain import DIAGONAL, DIRECTIONS, NAMES, Cell, random_maze
from search.paths.problems.route import Route
from search.paths.space import Encoding
from search.paths.state_graph import Rows, StateGraph

CODE, LABELS = np.dtype("u4"), np.array(NAMES, object)


def distance(diagonal: float) -> Compiled:
    def build(grid: "Grid", encoding: Encoding) -> Distance:
        return Distance(np.array(grid.goals), np.uint32(grid.terrain.width), float(grid.terrain.cheapest), diagonal)

    return Compiled(build)


HEURISTICS = {"manhattan": distance(2.0), "octile": distance(DIAGONAL), "euclidean": distance(0.0)}


class Grid(Route):
    """A route between cells (x, y). A step costs its length times the cost of the cell that it enters.

    `source` is a file, the name of an example, or the rows of a drawing. `goal` may be a list of cells.

    >>> import search
    >>> search.solve(search.Grid(["S.#", "#.G"]), "astar").actions
    ['R', 'D', 'R']
    """

    heuristics = HEURISTICS
    usual_order = "LURD"

    def __init__(self, source: Any, start: Any = None, goal: Any = None, neighbours: int | None = None) -> None:
        drawing = _load(source)
        self.terrain, self.backward = drawing.terrain, False
        self.neighbours = one_of("problem.neighbours", drawing.neighbours if neighbours is None else neighbours, (4, 8))
        if (start is None and not drawing.start) or (goal is None and not drawing.goals):
            raise InputError("A grid needs a start and a goal: give them as x,y, or draw S and G.")
        self.start = drawing.start if start is None else start
        self.goals = drawing.goals if goal is None else goal

    @property
    def usual_heuristic(self) -> str:  # type: ignore[override]
        return "octile" if self.neighbours == 8 else "manhattan"

    def _as_start(self, given: Any) -> Cell:
        cells = self._cells(given, "start")
        if len(cells) > 1:
            raise InputError(f"The start {given} is more than one cell.")
        return cells[0]

    def _as_goals(self, given: Any) -> list[Cell]:
        return self._cells(given, "goal")

    def _cells(self, given: Any, role: str) -> list[Cell]:
        words = (
            re.findall(r"[^\s,;，\[\]()'\"]+", given)
            if isinstance(given, str)
            else np.array(given, object).ravel().tolist()
        )
        if not words or len(words) % 2 or not all(re.fullmatch(r"-?\d{1,9}", str(word)) for word in words):
            raise InputError(f"The {role} '{given}' is not a cell. Give x,y: the column and the row, from 0.")
        cells, terrain = [(int(x), int(y)) for x, y in zip(words[::2], words[1::2], strict=True)], self.terrain
        for x, y in cells:
            if not terrain.is_free(x, y):
                inside = 0 <= x < terrain.width and 0 <= y < terrain.height
                fault = "a wall" if inside else f"outside the map of {terrain.width} by {terrain.height}"
                raise InputError(f"The {role} {x},{y} is {fault}. x is the column and y the row, from 0.")
        return list(dict.fromkeys(cells))

    def __repr__(self) -> str:
        return f"Grid({self.terrain.width} by {self.terrain.height}, start={self.start}, goal={self.goals})"

    def _move(self, state: Cell, name: str) -> Move | None:
        (x, y), (dx, dy), free = state, DIRECTIONS[name], self.terrain.is_free
        if not free(x + dx, y + dy) or (
            dx and dy and not (self.neighbours == 8 and free(x + dx, y) and free(x, y + dy))
        ):
            return None
        cost = int(self.terrain.costs[(y, x) if self.backward else (y + dy, x + dx)])
        return name, (x + dx, y + dy), cost * DIAGONAL if dx and dy else cost

    def successors(self, state: Cell) -> Iterable[Move]:
        return [move for name in NAMES[: self.neighbours] if (move := self._move(state, name))]

    def is_goal(self, state: Cell) -> bool:
        return state in self.goals

    def replay(self, actions: Sequence[Any]) -> float:
        state, total = self.start, 0.0
        for action in actions:
            if action not in NAMES or not (move := self._move(state, action)):
                raise BadSolution(f"{action!r} is not a move from {state}.")
            state, total = move[1], total + move[2]
        if not self.is_goal(state):
            raise BadSolution(f"The solution ends at {state}, which is not a goal.")
        return tidy(total)

    def reversed(self) -> "Grid":
        grid = self._turned_round()
        grid.backward = not self.backward
        return grid

    def describe(self, state: Cell) -> str:
        return f"{state[0]},{state[1]}"

    def _code(self, cell: Cell) -> int:
        return cell[1] * self.terrain.width + cell[0]

    def _cell(self, code: int) -> Cell:
        return divmod(code, self.terrain.width)[::-1]

    def compile(self, order: str, undo: bool) -> Encoding:
        terrain, steps = self.terrain, step_table(self.terrain.width, self.neighbours, order, undo)
        goals = np.array(sorted(map(self._code, self.goals)), CODE)
        return Encoding(
            Steps(terrain.exits, terrain.costs.ravel(), steps, COUNTS, goals, self.backward),
            self._code,
            self._cell,
            widest=8,
            state_type=CODE,
            action_type="u2",
            size=terrain.costs.size,
            label=lambda actions: LABELS[steps["direction"][actions]].tolist(),
            encode_all=lambda cells: np.asarray(cells) @ (1, terrain.width),
        )

    def jumping(self, encoding: Encoding) -> Encoding:
        """The same grid for jump point search."""
        return replace(
            encoding,
            space=jumps.jumps(self.terrain, encoding.space.goals),
            origin=lambda cell: jumps.START,
            label=lambda actions: LABELS[actions].tolist(),
            fill=lambda trail: jumps.every_cell(self.terrain, trail),
        )

    def space_key(self) -> Hashable:
        return id(self.terrain), self.neighbours, self.backward, tuple(self.goals)

    def state_graph(self, limit: int) -> StateGraph | None:
        terrain, codes = self.terrain, self.terrain.free_cells
        if len(codes) > limit:
            return None
        numbers = np.cumsum(terrain.costs.ravel() > 0, dtype="i4") - 1
        tails = [np.flatnonzero(terrain.exits[codes] >> d & 1) for d in range(self.neighbours)]
        heads = np.concatenate([codes[tail] + terrain.offsets[d] for d, tail in enumerate(tails)])
        lengths = np.repeat([1] * 4 + [DIAGONAL] * (self.neighbours - 4), [len(tail) for tail in tails])
        return StateGraph(
            Rows(np.c_[codes % terrain.width, codes // terrain.width]),
            lambda cell: int(numbers[self._code(cell)]),
            numbers[[self._code(goal) for goal in self.goals]],
            np.concatenate(tails),
            numbers[heads],
            lengths * terrain.costs.ravel()[codes[np.concatenate(tails)] if self.backward else heads],
        )


def _load(source: Any) -> Drawing:
    if isinstance(source, Drawing):
        return source
    if isinstance(source, PathLike) or (isinstance(source, str) and "\n" not in source):
        return read_map(locate(source, "grids"))
    rows = [source] if isinstance(source, str) or not isinstance(source, Iterable) else list(source)
    if not all(isinstance(row, str) for row in rows):
        raise InputError("A grid is a file, or its rows as text, such as ['S.#', '#.G'].")
    return parse_map("\n".join(rows), "The drawing")


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    start: Any = None,
    goal: Any = None,
    neighbours: int | None = None,
    size: int = 31,
) -> Sequence[Instance]:
    """A file's scenarios, one query on a map, random pairs on a map, or random mazes from corner to corner."""
    if file is None:
        size = require_int("problem.size", size, 3, 4095) | 1
        corners = (1, 1), ((size - 2, size - 2),)
        return Drawn(
            count, seed, lambda rng, _: Grid(Drawing(random_maze(size, rng), 4, *corners), start, goal, neighbours)
        )
    if (path := locate(file, "grids")).suffix.lower() == ".scen":
        if start is not None or goal is not None:
            raise InputError("A .scen file has its own starts and goals. To type them, give the .map as problem.file.")
        found: list[Instance] = []
        for scenario in read_scenarios(path)[:count]:
            with files.at(path, scenario.line):
                grid = Grid(scenario.drawing, scenario.start, scenario.goal, neighbours)
            length = scenario.length if grid.neighbours == 8 else None
            found.append(Instance(str(len(found) + 1), grid, length, precision=scenario.precision))
        return found
    drawing = read_map(path)
    start, goal, terrain = drawing.start if start is None else start, goal or drawing.goals or None, drawing.terrain
    if start is not None and goal is not None:
        return [Instance("1", Grid(drawing, start, goal, neighbours))]

    def draw(rng: np.random.Generator, _: int) -> Grid:
        cell = divmod(int(rng.choice(terrain.free_cells)), terrain.width)[::-1]
        grid = Grid(drawing, start or cell, goal or start or cell, neighbours)
        other = grid._cell(int(rng.choice(np.flatnonzero(terrain.regions == terrain.regions[grid._code(grid.goal)]))))
        return grid.between(other, goal) if goal else grid.between(grid.start, other)

    return Drawn(count, seed, draw)
