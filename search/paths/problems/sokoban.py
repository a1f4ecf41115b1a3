"""Sokoban, written as a user would write it: as an `ArrayProblem`."""

import math
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from search.errors import InputError
from search.files import File, at
from search.instances import Instance, from_files
from search.paths.arrays.heuristic import jit
from search.paths.arrays.problem import MAX_SIZE, ArrayProblem, Row
from search.paths.problem import Problem

MAX_SIDE = 150
MOVES = "LURD"
BOARD_LINE = re.compile(r"[-_ .]*[#*][-_ #@+$*.]*")


class Sokoban(ArrayProblem):
    """Push every box onto a target. A state is the player's cell, and then the boxes' cells in rising order.

    >>> import search
    >>> level = search.Sokoban(["#####", "#@$.#", "#####"])
    >>> search.solve(level, "astar").actions
    ['R']
    """

    actions = len(MOVES)
    action_names = MOVES
    usual_order = MOVES
    usual_heuristic = "pushes"

    def __init__(self, rows: Sequence[str] | str) -> None:
        rows = rows.strip("\n").splitlines() if isinstance(rows, str) else rows
        self.width = 2 + max(map(len, rows), default=0)
        if max(self.width - 2, len(rows)) > MAX_SIDE:
            raise InputError(f"A level may have {MAX_SIDE} cells on a side.")
        fence = "#" * self.width  # around the level, in case it is not closed
        cells = "".join([fence, *(f"#{row}".ljust(self.width, "#") for row in rows), fence])

        def holding(marks: str) -> list[int]:
            return [cell for cell, mark in enumerate(cells) if mark in marks]

        players, boxes, self.targets = holding("@+"), holding("$*"), holding(".+*")
        if len(players) != 1:
            raise InputError(f"A level needs one player, @ or +, and this one has {len(players)}.")
        if len(boxes) != len(self.targets) or not 1 <= len(boxes) < MAX_SIZE:
            found = f"{len(boxes)} and {len(self.targets)}"
            raise InputError(f"A level needs 1 to {MAX_SIZE - 1} boxes and as many targets, not {found}.")
        self.start = players + boxes
        self.is_wall = [mark == "#" for mark in cells]
        self.offsets = [-1, -self.width, 1, self.width]
        self.fewest_pushes = self._fewest_pushes()
        self.heuristics = {"pushes": Sokoban.pushes}

    def move(self, state: list[int], action: int) -> int | None:
        step = self.offsets[action]
        cell = state[0] + step
        if self.is_wall[cell]:
            return None
        box = self.box_at(state, cell)
        if box:
            if self.is_wall[cell + step] or self.box_at(state, cell + step):
                return None
            state[box] += step
            self.sort_boxes(state)
        state[0] = cell
        return 1

    def box_at(self, state: list[int], cell: int) -> int:
        """Its place in the state, or 0 if there is none."""
        for box in range(1, len(state)):
            if state[box] == cell:
                return box
        return 0

    def sort_boxes(self, state: list[int]) -> None:
        """By insertion. Boxes are alike, so each placing of them must be one state."""
        for last in range(2, len(state)):
            box = last
            while box > 1 and state[box - 1] > state[box]:
                state[box - 1], state[box] = state[box], state[box - 1]
                box -= 1

    def is_goal(self, state: Row) -> bool:
        placed = 0
        for box in range(1, len(state)):
            placed += state[box] == self.targets[box - 1]
        return placed == len(self.targets)

    @jit
    def pushes(self, state: Row) -> float:
        """What each box would need if it were alone. It is infinite once a box can reach no target."""
        total = 0.0
        for box in range(1, len(state)):
            total += self.fewest_pushes[state[box]]
        return total

    def _fewest_pushes(self) -> list[float]:
        """From each cell to a target, by pulling a box away from the targets breadth-first."""
        fewest = [0.0 if cell in self.targets else math.inf for cell in range(len(self.is_wall))]
        queue = list(self.targets)
        for cell in queue:
            for step in self.offsets:
                has_room = not self.is_wall[cell + step] and not self.is_wall[cell + 2 * step]
                if has_room and fewest[cell + step] == math.inf:
                    fewest[cell + step] = fewest[cell] + 1
                    queue.append(cell + step)
        return fewest

    def describe(self, state: Row) -> str:
        cells = ["#" if is_wall else "-" for is_wall in self.is_wall]
        for cell in self.targets:
            cells[cell] = "."
        for cell in state[1:]:
            cells[cell] = "*" if cell in self.targets else "$"
        cells[state[0]] = "+" if state[0] in self.targets else "@"
        rows = ["".join(cells[first + 1 : first + self.width - 1]) for first in range(0, len(cells), self.width)]
        return "\n".join(rows[1:-1])


def read_levels(path: Path, encoding: str | None) -> list[Instance]:
    """Lines of a board make a level. Titles, comments and empty lines lie between the levels."""
    file = File(path, encoding)
    lines = [(number, line.rstrip()) for number, line in enumerate(file.text.split("\n"), 1)]
    for number, line in lines:
        if re.fullmatch(r"[-_ #@+$*.|\d]+", line) and "#" in line and re.search(r"\d\D", line):
            raise file.error("counts of cells, as in 5#, are not read. Draw the level cell by cell.", number)
    levels: list[Problem] = []
    for is_board, group in groupby(lines, lambda line: bool(BOARD_LINE.fullmatch(line[1]))):
        numbers, rows = zip(*group, strict=True)
        if is_board:
            with at(file, numbers[0]):
                levels.append(Sokoban(rows))
    if not levels:
        raise file.error("has no level. Draw one with # for a wall, @ the player, $ a box and . a target.")
    reading = file.reading(f"Sokoban levels: {len(levels):,}", f"{len(levels):,} 个推箱子关卡")
    return [Instance(str(number), level, reading=reading) for number, level in enumerate(levels, 1)]


def instances(count: int | None, seed: int, file: Any = "store", encoding: str | None = None) -> Sequence[Instance]:
    return from_files(file, "sokoban", lambda path: read_levels(path, encoding)[:count])
