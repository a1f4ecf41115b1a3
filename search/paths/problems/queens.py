"""N queens, placed one row at a time."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements, int64
from search.compiled.packing import Code, Packing, bits_at, flipped
from search.errors import require_int
from search.paths.estimators import Compiled
from search.paths.problem import Move, Problem
from search.paths.space import Encoding, Estimator, Space

MAX_QUEENS = 1_000_000
MAX_COMPILED = 255


@implements(Space)
class Placings(NamedTuple):
    """A byte for the number of queens, then one for the column of each. An action is a column."""

    size: int
    attacked: Array  # the columns of the next row, with `size` more on either side

    def actions(self, state: Code, last: int) -> range:
        rows = bits_at(state, 0) & 255
        self.attacked[self.size : 2 * self.size] = False
        for row in range(rows):
            column = self.size + (bits_at(state, 8 * row + 8) & 255)
            self.attacked[column - (rows - row)] = self.attacked[column] = self.attacked[column + (rows - row)] = True
        return range(self.size)

    def applicable(self, state: Code, action: int) -> bool:
        return not self.attacked[self.size + int64(action)]

    def result(self, state: Code, action: int) -> Code:
        rows = bits_at(state, 0) & 255
        return flipped(flipped(state, 8 * rows + 8, int64(action)), 0, rows ^ rows + 1)

    def is_goal(self, state: Code) -> bool:
        return bits_at(state, 0) & 255 == self.size


@implements(Estimator)
class RowsLeft(NamedTuple):
    size: int

    def estimate(self, space: Placings, state: Code) -> int:
        return self.size - (bits_at(state, 0) & 255)

    def ceiling(self) -> int:
        return self.size


class QueensPath(Problem):
    """A state is the columns, from 1, of the queens in the rows filled so far. None attacks another."""

    start: tuple[int, ...] = ()
    usual_heuristic = "remaining"

    def __init__(self, size: int = 8) -> None:
        self.size = self.usual_depth_limit = require_int("problem.size", size, 1, MAX_QUEENS)
        self.heuristics = {"remaining": Compiled(_rows_left) if self.size <= MAX_COMPILED else _remaining}

    def successors(self, state: tuple[int, ...]) -> Iterable[Move]:
        attacked = {column + side * (len(state) - row) for row, column in enumerate(state) for side in (-1, 0, 1)}
        return [(column, (*state, column), 1) for column in range(1, self.size + 1) if column not in attacked]

    def is_goal(self, state: tuple[int, ...]) -> bool:
        return len(state) == self.size

    def describe(self, state: tuple[int, ...]) -> str:
        return " ".join(map(str, state)) or "()"

    def known_optimum(self) -> tuple[float, str] | None:
        return np.inf if self.size in (2, 3) else self.size, "known value"

    def compile(self, order: str, undo: bool) -> Encoding | None:
        if self.size > MAX_COMPILED:
            return None
        packing = Packing(max(self.size + 1, 16), 256)

        def decode(code: Code) -> tuple[int, ...]:
            rows, *columns = packing.unpack(code)
            return tuple(column + 1 for column in columns[:rows])

        return Encoding(
            Placings(size=self.size, attacked=np.zeros(3 * self.size, bool)),
            lambda state: packing.pack([len(state), *(column - 1 for column in state)]),
            decode,
            widest=self.size,
            state_type=packing.dtype,
            action_type="u1",
            unit_costs=True,
            max_step_cost=1,
            label=lambda actions: (actions + 1).tolist(),
        )

    def state_count(self) -> float | None:
        return np.inf if self.size > 12 else None


def _rows_left(queens: QueensPath, encoding: Encoding) -> RowsLeft:
    return RowsLeft(queens.size)


def _remaining(queens: Any, state: tuple[int, ...]) -> int:
    return int(queens.size - len(state))
