"""The sliding-tile puzzle."""

import functools
import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from search.errors import BadSolution
from search.paths.arrays.cells import fields
from search.paths.estimators import Compiled
from search.paths.problem import Move, Reversible
from search.paths.problems.tiles import census, estimates, partitions, patterns
from search.paths.problems.tiles.board import (
    SPIRAL,
    Board,
    can_reach,
    neighbours,
    parse_board,
    parse_goal,
    row_length,
    show,
    width_of,
)
from search.paths.problems.tiles.slides import Slides, layout
from search.paths.space import Encoding
from search.paths.state_graph import StateGraph

_neighbours = functools.cache(neighbours)
HEURISTICS = {
    h.__name__: Compiled(h)
    for h in (estimates.misplaced, estimates.manhattan, estimates.linear_conflict, estimates.misplaced_with_blank)
}
WITH_PATTERNS = HEURISTICS | {"pdb": Compiled(patterns.pdb, patterns.check)}
QUICK_WITH_PATTERNS = ((9, 3), (16, 4))  # by (cells, width): the usual tables are small, and soon solve any board
OPPOSITE = {"L": "R", "R": "L", "U": "D", "D": "U"}


class Puzzle(Reversible):
    """Slide the blank (L, U, R, D) until the board is the goal: `1 2 ... 0`, `blank_first` or any board.

    >>> import search
    >>> search.solve(search.Puzzle("283104765", goal="123804765"), "bfs").actions
    ['U', 'L', 'D', 'R']
    """

    heuristics = HEURISTICS
    usual_heuristic = "manhattan"
    usual_depth_limit = 5
    usual_order = "LURD"
    path_duplicates = "parent"

    def __init__(self, start: Any, goal: Any = None, width: int | None = None) -> None:
        self.start: Board = parse_board(start)
        if width is None:
            width = row_length(start) or row_length(goal)
        self.width = width_of(len(self.start), width)
        self.goal: Board = parse_goal(goal, len(self.start))
        if partitions.takes_patterns(len(self.start), self.width):
            self.heuristics = WITH_PATTERNS

    def __repr__(self) -> str:
        width = "" if self.width**2 == len(self.start) else f", width={self.width}"
        return f"Puzzle('{show(self.start)}', goal='{show(self.goal)}'{width})"

    def successors(self, state: Board) -> Iterable[Move]:
        blank = state.index(0)
        for move, cell in _neighbours(len(state), self.width)[blank].items():
            board = list(state)
            board[blank], board[cell] = board[cell], 0
            yield move, tuple(board), 1

    def predecessors(self, state: Board) -> Iterable[Move]:
        return [(OPPOSITE[move], previous, 1) for move, previous, _ in Puzzle.successors(self, state)]

    def reversed(self) -> "Puzzle":
        return Puzzle(self.goal, self.start, self.width)

    def describe(self, state: Board) -> str:
        cells = [str(tile or "_").rjust(len(str(len(state) - 1))) for tile in state]
        return "\n".join(" ".join(cells[row : row + self.width]) for row in range(0, len(state), self.width))

    def unsolvable(self) -> str | None:
        if can_reach(self.start, self.goal, self.width):
            return None
        cells = len(self.start)
        usual = {name: parse_goal(name, cells) for name in ("blank_last", "blank_first")}
        usual |= {show(SPIRAL): SPIRAL} if cells == 9 else {}
        others = [name for name, goal in usual.items() if can_reach(self.start, goal, self.width)]
        hint = f" It can reach problem.goal={' or '.join(others)}." if others else ""
        return f"The board {show(self.start)} cannot reach the goal {show(self.goal)}: their parities differ.{hint}"

    def replay(self, actions: Sequence[Any]) -> float:
        """As `Problem.replay`, on one board in place: depth-first paths run to 100,000 moves."""
        board, blank, moves = list(self.start), self.start.index(0), _neighbours(len(self.start), self.width)
        try:
            for action in actions:
                cell = moves[blank][action]
                board[blank], blank = board[cell], cell
        except (KeyError, TypeError):
            raise BadSolution(f"{action!r} is not a move of the blank from cell {blank}.") from None
        board[blank] = 0
        if tuple(board) != self.goal:
            raise BadSolution(f"The solution ends at {show(tuple(board))}, which is not the goal.")
        return len(actions)

    def compile(self, order: str, undo: bool) -> Encoding:
        order = {"listed": "LURD", "alphabetical": "DLRU"}.get(order, order)
        moves = layout(len(self.start), self.width, order, undo)
        packing = moves.packing
        return Encoding(
            Slides(slides=moves.slides, mask=packing.mask, four_ways=moves.four_ways, goal=packing.pack(self.goal)),
            packing.pack,
            packing.unpack,
            widest=4,
            state_type=packing.dtype,
            action_type="u1" if len(moves.names) <= 256 else "u2",
            unit_costs=True,
            max_step_cost=1,
            shallow=len(self.goal) > 9,  # on a small board memory is no concern, and A* can share greedy's loop
            origin=lambda state: state.index(0),
            label=lambda actions: moves.names[actions].tolist(),
            encode_all=packing.pack_all,
            cells=lambda: fields(packing.offsets, packing.mask),
            variant=(order, undo),
        )

    def space_key(self) -> Hashable:
        return self.goal, self.width

    def state_graph(self, limit: int) -> StateGraph | None:
        return census.state_graph(self.goal, self.width) if math.factorial(len(self.goal)) // 2 <= limit else None

    def reference_search(self, strategy: str, heuristic: str) -> tuple[str, str] | None:
        if (len(self.goal), self.width) not in QUICK_WITH_PATTERNS:
            return None
        return "astar" if (strategy, heuristic) == ("idastar", "pdb") else "idastar", "pdb"
