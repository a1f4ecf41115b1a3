"""The problem of crossing a grid."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from search.costs import tidy
from search.errors import BadSolution, InputError, one_of, require_int
from search.instances import Drawn, Instance, from_files, locate
from search.paths.arrays.cells import coordinates
from search.paths.estimators import Compiled
from search.paths.problem import Move, Problem
from search.paths.problems.grid import jumps
from search.paths.problems.grid.reading.contents import Drawing, Options, cells_in, is_mark
from search.paths.problems.grid.reading.maps import read_map, typed_map
from search.paths.problems.grid.reading.scenarios import is_scenario_file, read_scenarios
from search.paths.problems.grid.steps import COUNTS, Distance, Steps, step_table
from search.paths.problems.grid.terrain import DIAGONAL, DIRECTIONS, NAMES, Cell, Terrain, random_maze
from search.paths.problems.grid.visiting import VisitAll
from search.paths.problems.route import Route
from search.paths.space import Encoding
from search.paths.state_graph import Rows, StateGraph

CODE, LABELS = np.dtype("u4"), np.array(NAMES, object)


def distance(diagonal: float) -> Compiled:
    def build(grid: "Grid", encoding: Encoding) -> Distance:
        terrain = grid.terrain
        return Distance(
            goals=np.array(grid.goals),
            width=terrain.width,
            cheapest=float(terrain.cheapest),
            diagonal=diagonal,
        )

    return Compiled(build)


HEURISTICS = {"manhattan": distance(2.0), "octile": distance(DIAGONAL), "euclidean": distance(0.0)}


class Grid(Route):
    """A route between cells (x, y). A step costs its length times the cost of the cell that it enters.

    `source` is a file, the name of an example, the rows of a drawing, or an array. `goal` may be a list of cells.
    `wall` lists the marks of a maze that are walls, and `start` and `goal` may be marks too.

    >>> import search
    >>> search.solve(search.Grid(["S.#", "#.G"]), "astar").actions
    ['R', 'D', 'R']
    """

    heuristics = HEURISTICS
    usual_order = "LURD"

    def __init__(
        self,
        source: Any,
        start: Any = None,
        goal: Any = None,
        neighbours: int | None = None,
        *,
        wall: Any = None,
        encoding: str | None = None,
    ) -> None:
        self.drawing = drawing = _load(source, Options.of(start, goal, wall, encoding))
        self.backward = False
        self.neighbours = one_of("problem.neighbours", drawing.neighbours if neighbours is None else neighbours, (4, 8))
        if drawing.has_food and goal is None:
            raise InputError('This maze has several dots. Grid(..., goal=".") finds one, and VisitAll of it eats all.')
        start, goal = _ends(drawing, start, goal)
        if start is None or goal is None:
            raise InputError("A grid needs a start and a goal: give them as x,y or as marks, or draw S and G.")
        self.start = start
        self.goals = goal

    @property
    def terrain(self) -> Terrain:
        water = self.drawing.water
        terrain = water.terrain_for(self._starts + self._goals) if water else self.drawing.terrain
        return terrain.reversed if self.backward else terrain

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
        cells = cells_in(given, role)
        terrain = self.drawing.water.both if self.drawing.water else self.drawing.terrain
        for x, y in cells:
            if not terrain.is_free(x, y):
                inside = 0 <= x < terrain.width and 0 <= y < terrain.height
                fault = "a wall" if inside else f"outside the map of {terrain.width} by {terrain.height}"
                raise InputError(f"The {role} {x},{y} is {fault}. x is the column and y the row, from 0.")
        return cells

    def __repr__(self) -> str:
        return f"Grid({self.terrain.width} by {self.terrain.height}, start={self.start}, goal={self.goals})"

    def _move(self, state: Cell, name: str) -> Move | None:
        (x, y), (dx, dy) = state, DIRECTIONS[name]
        terrain = self.terrain
        if (dx and dy and self.neighbours == 4) or not terrain.can_step(x, y, dx, dy):
            return None
        cost = int(terrain.costs[(y, x) if self.backward else (y + dy, x + dx)])
        return name, (x + dx, y + dy), cost * DIAGONAL if dx and dy else cost

    def successors(self, state: Cell) -> Iterable[Move]:
        return [move for name in NAMES[: self.neighbours] if (move := self._move(state, name))]

    def predecessors(self, state: Cell) -> Iterable[Move]:
        x, y = state
        for name in NAMES[: self.neighbours]:
            dx, dy = DIRECTIONS[name]
            previous = x - dx, y - dy
            if self.terrain.is_free(*previous) and (move := self._move(previous, name)):
                yield name, previous, move[2]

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
        return cell[1] * self.drawing.terrain.width + cell[0]

    def _cell(self, code: int) -> Cell:
        return divmod(code, self.drawing.terrain.width)[::-1]

    def compile(self, order: str, undo: bool) -> Encoding:
        terrain = self.terrain
        steps = step_table(terrain.width, self.neighbours, order, undo)
        goals = np.array(sorted(map(self._code, self.goals)), CODE)
        return Encoding(
            Steps(
                exits=terrain.exits,
                costs=terrain.costs_by_code,
                steps=steps,
                counts=COUNTS,
                goals=goals,
                backward=self.backward,
            ),
            self._code,
            self._cell,
            widest=8,
            state_type=CODE,
            action_type="u2",
            size=terrain.costs.size,
            label=lambda actions: LABELS[steps["direction"][actions]].tolist(),
            encode_all=lambda cells: np.asarray(cells) @ (1, terrain.width),
            cells=lambda: coordinates(terrain.width),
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
        numbers = np.cumsum(terrain.costs_by_code > 0, dtype="i4") - 1
        tails = [np.flatnonzero(terrain.exits[codes] >> d & 1) for d in range(self.neighbours)]
        heads = np.concatenate([codes[tail] + terrain.offsets[d] for d, tail in enumerate(tails)])
        lengths = np.repeat([1] * 4 + [DIAGONAL] * (self.neighbours - 4), [len(tail) for tail in tails])
        return StateGraph(
            Rows(np.c_[codes % terrain.width, codes // terrain.width]),
            lambda cell: int(numbers[self._code(cell)]),
            numbers[[self._code(goal) for goal in self.goals]],
            np.concatenate(tails),
            numbers[heads],
            lengths * terrain.costs_by_code[codes[np.concatenate(tails)] if self.backward else heads],
        )


def _load(source: Any, options: Options) -> Drawing:
    if isinstance(source, Drawing):
        return source
    if isinstance(source, PathLike) or (isinstance(source, str) and "\n" not in source):
        return read_map(locate(source, "grids"), options)
    return typed_map(source, options)


def _ends(drawing: Drawing, start: Any, goal: Any) -> tuple[Any, Any]:
    """Cells that are typed, or else those that are drawn. The reader has found the cells of a typed mark."""
    if start is None or is_mark(start):
        start = drawing.start
    if goal is None or is_mark(goal):
        goal = drawing.goals or None
    return start, goal


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    start: Any = None,
    goal: Any = None,
    neighbours: int | None = None,
    size: int = 31,
    wall: Any = None,
    encoding: str | None = None,
    visit: str | None = None,
) -> Sequence[Instance]:
    """A file's scenarios, one query on a map, random pairs on a map, or random mazes from corner to corner."""
    options = Options.of(start, goal, wall, encoding)
    if visit is not None:
        one_of("problem.visit", visit, ("any", "all"))
    if file is None:
        if options.has_marks:
            raise InputError("A random maze has no marks. Give problem.file, or give cells as x,y.")
        size = require_int("problem.size", size, 3, 4095) | 1
        far = size - 2
        corners = ((far, 1), (1, far), (far, far)) if visit == "all" else ((far, far),)

        def draw(rng: np.random.Generator, _: int) -> Problem:
            grid = Grid(Drawing(random_maze(size, rng), 4, (1, 1), corners), start, goal, neighbours)
            return VisitAll(grid) if visit == "all" else grid

        return Drawn(count, seed, draw)

    def read(path: Path) -> Sequence[Instance]:
        if not is_scenario_file(path):
            return _queries(read_map(path, options), count, seed, start, goal, neighbours)
        if start is not None or goal is not None:
            raise InputError("A .scen file has its own starts and goals. To type them, give the .map as problem.file.")
        return _scenarios(path, options, count, neighbours)

    found = from_files(file, "grids", read)
    if isinstance(found, list) and len({instance.problem.neighbours for instance in found}) > 1:
        raise InputError("These files mix mazes with Moving AI maps. Give problem.neighbours=4 or 8 for them all.")
    if visit is None and goal is None and isinstance(found, list):
        visit = "all" if any(instance.problem.drawing.has_food for instance in found) else "any"
    return _visiting_all(found) if visit == "all" else found


def _visiting_all(found: Sequence[Instance]) -> list[Instance]:
    if isinstance(found, Drawn):
        raise InputError("problem.visit=all needs a start and goals. Give them as x,y or as marks, or draw S and G.")
    return [replace(instance, problem=VisitAll(instance.problem)) for instance in found]


def _scenarios(path: Path, options: Options, count: int | None, neighbours: int | None) -> list[Instance]:
    scenarios, reading = read_scenarios(path, options)
    found = []
    for scenario in scenarios[:count]:
        grid = Grid(scenario.drawing, scenario.start, scenario.goal, neighbours)
        length = scenario.length if grid.neighbours == 8 or scenario.length == math.inf else None
        found.append(Instance(str(scenario.number), grid, length, precision=scenario.precision, reading=reading))
    return found


def _queries(
    drawing: Drawing, count: int | None, seed: int, start: Any, goal: Any, neighbours: int | None
) -> Sequence[Instance]:
    start, goal = _ends(drawing, start, goal)
    if start is not None and goal is not None:
        return [Instance("1", Grid(drawing, start, goal, neighbours), reading=drawing.reading)]

    def draw(rng: np.random.Generator, _: int) -> Grid:
        """The end that is not given lies in the same region as the other."""
        cell = divmod(int(rng.choice(drawing.terrain.free_cells)), drawing.terrain.width)[::-1]
        grid = Grid(drawing, start or cell, goal or start or cell, neighbours)
        regions = grid.terrain.regions
        other = grid._cell(int(rng.choice(np.flatnonzero(regions == regions[grid._code(grid.goal)]))))
        return grid.between(other, goal) if goal else grid.between(grid.start, other)

    return Drawn(count, seed, draw, drawing.reading)
