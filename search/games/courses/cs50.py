"""CS50's games: a module of functions of a board, whose utility is for X. Its `minimax(board)` calls those."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from typing import Any

from search.errors import InputError, Unsuitable
from search.formulation import State
from search.games.counting import Ask, Meter
from search.games.courses.turns import CourseGame, Turn, counted_rules, turn_of
from search.games.game import Game
from search.games.problems.tictactoe import TicTacToe

RULES = ("player", "actions", "result", "terminal", "utility")


def functions_of(thing: Any) -> dict[str, Any] | None:
    """The names in such a module, given the module or its function `initial_state`."""
    if isinstance(thing, ModuleType):
        return vars(thing) if hasattr(thing, "initial_state") else None
    return getattr(thing, "__globals__", None) if getattr(thing, "__name__", None) == "initial_state" else None


class CS50Game(CourseGame):
    """The game of a module, from its `initial_state()` or from the board `start`."""

    def __init__(self, module: Any, start: Any = None) -> None:
        names = functions_of(module) or {}
        if missing := [name for name in ("initial_state", *RULES) if name not in names]:
            raise InputError(f"A game in CS50's style also needs these functions: {', '.join(missing)}.")
        self.rules = SimpleNamespace(**{name: names[name] for name in (*RULES, "winner") if name in names})
        empty = names["initial_state"]()
        self.named = names.get("X", self.player(empty))
        board = empty if start is None else _like(empty, start)
        self.start = turn_of(board, 1 if self.player(board) == self.named else -1)
        self.win_scale = names.get("win_scale", 1)

    def player(self, board: State) -> Any:
        return self.rules.player(board)

    def is_over(self, board: State) -> bool:
        return bool(self.rules.terminal(board))

    def worth(self, board: State) -> Any:
        value = self.rules.utility(board)
        winner = self.rules.winner(board) if hasattr(self.rules, "winner") else None
        if winner and value and (value > 0) != (winner == self.named):
            raise InputError(f"{winner} has won at {board!r}, but its utility is {value}. It must be for {self.named}.")
        return value

    def describe(self, turn: Turn) -> str:
        if not _is_grid(turn.state):
            return super().describe(turn)
        return "\n".join(" ".join("." if cell is None else str(cell) for cell in row) for row in turn.state)


def _is_grid(board: State) -> bool:
    return isinstance(board, list) and all(isinstance(row, list) for row in board)


def _like(empty: State, start: Any) -> State:
    """A typed board, in the form of the empty one. It is rows of cells, or marks such as X...O...."""
    if not _is_grid(empty):
        return start
    cells = [cell for row in start for cell in row] if isinstance(start, str | list | tuple) else []
    if len(cells) != sum(map(len, empty)):
        raise InputError(f"The position {start!r} must have a mark or a dot for each cell of {empty!r}.")
    marks = iter(cells)
    return [[blank if (mark := next(marks)) == "." else mark for blank in row] for row in empty]


def asking(function: Callable[[State], Any], game: Game) -> Ask:
    """How to ask a function of a board for its move. Our tic-tac-toe can stand in for the game of its module."""
    names = getattr(inspect.unwrap(function), "__globals__", {})

    def on_its_own(meter: Meter, *_: Any) -> Any:
        with _counted(meter, names):
            return function(copy.deepcopy(game.start.state))

    def on_ours(meter: Meter, *_: Any) -> Any:
        marks = {"X": names.get("X", "X"), "O": names.get("O", "O"), ".": names.get("EMPTY")}
        board = [[marks[mark] for mark in game.start[row : row + 3]] for row in (0, 3, 6)]
        with _counted(meter, names):
            answer = function(board)
        cells = {(row, column): 3 * row + column + 1 for row in range(3) for column in range(3)}
        return next((cell for place, cell in cells.items() if answer in (place, list(place))), answer)

    if isinstance(game, CS50Game):
        return on_its_own
    if isinstance(game, TicTacToe):
        return on_ours
    raise Unsuitable("A function of a board alone plays only tic-tac-toe, or the game of its own module.")


@contextmanager
def _counted(meter: Meter, names: dict[str, Any]) -> Iterator[None]:
    """In this block, the functions of the module count."""
    rules = {name: names[name] for name in RULES if callable(names.get(name))}
    names.update(counted_rules(meter, rules))
    try:
        yield
    finally:
        names.update(rules)
