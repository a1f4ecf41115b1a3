"""aima-python's games, with the names of either edition, and its functions of a game and a state."""

import copy
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from search.errors import InputError
from search.formulation import Formulation, State
from search.games.counting import Ask, Estimate, Meter
from search.games.courses.turns import CourseGame, counted_rules, turn_of
from search.games.game import Game, legal_moves

RULES = ("actions", "result", "utility", "terminal_test", "is_terminal")
EVALUATION_NAMES = ("eval_fn", "h", "evaluation", "heuristic")
SECOND_PLAYERS = {"O": "X", "MIN": "MAX"}  # and whom a utility is usually written for


def is_aima_game(thing: Any) -> bool:
    has_rules = all(callable(getattr(thing, name, None)) for name in ("actions", "result", "utility"))
    return has_rules and not isinstance(thing, Formulation | type | ModuleType)


class AimaGame(CourseGame):
    """Its utility is asked for the player who moves first, as the book's searches do."""

    def __init__(self, rules: Any) -> None:
        if hasattr(rules, "chances"):
            raise InputError("A game of chance cannot be searched by minimax.")
        if not hasattr(rules, "initial"):
            raise InputError(f"{type(rules).__name__} needs a start position: set `initial`.")
        self.rules = rules
        self.start = turn_of(rules.initial, 1)
        self.first = self.player(rules.initial)
        self.win_scale = getattr(rules, "win_scale", 1)

    def player(self, state: State) -> Any:
        if hasattr(self.rules, "to_move"):
            return self.rules.to_move(state)
        if not hasattr(state, "to_move"):
            raise InputError("The game must say whose turn it is. Give it a method to_move(self, state).")
        return state.to_move

    def is_over(self, state: State) -> bool:
        test = getattr(self.rules, "terminal_test", None) or getattr(self.rules, "is_terminal", None)
        return bool(test(state) if test else not self.rules.actions(state))

    def worth(self, state: State) -> Any:
        value = self.rules.utility(state, self.first)
        other = SECOND_PLAYERS.get(str(self.first))
        if other and value in (1, -1) and value == self.rules.utility(state, other):
            raise InputError(f"The utility of {state!r} is the same for both players. It must be for `player`.")
        return value


class Position(NamedTuple):
    """A state of one of our games, and its player."""

    state: State
    to_move: str


class View:
    """One of our games, with aima-python's methods. MAX is the player to move at its start."""

    def __init__(self, game: Game, counted: Game, evaluation: Estimate) -> None:
        self.game = game
        self.counted = counted
        self.evaluation = evaluation
        self.initial = Position(game.start, "MAX")

    def to_move(self, position: Position) -> str:
        return position.to_move

    def actions(self, position: Position) -> list[Any]:
        return [move for move, _ in self.counted.successors(position.state)]

    def result(self, position: Position, move: Any) -> Position:
        child = self.game.at(position.state).after([move])
        return Position(child, "MIN" if position.to_move == "MAX" else "MAX")

    def is_terminal(self, position: Position) -> bool:
        return not legal_moves(self.game, position.state)

    terminal_test = is_terminal

    def utility(self, position: Position, player: str = "MAX") -> float:
        """A search that is cut off asks this of an unfinished game too. It gets an estimate, which a win outweighs."""
        if self.is_terminal(position):
            value = self.counted.utility(position.state)
        else:
            value = self.evaluation(position.state) / self.counted.win_scale
        return value if player == position.to_move else -value


def asking(function: Callable[..., Any], names: list[str], game: Game) -> Ask:
    """How to ask a function of (game, state) or (state, game) for its move. `names` are those of its parameters."""

    def call(rules: Any, state: State, estimate: Estimate) -> Any:
        arguments = (state, rules) if names[1] == "game" else (rules, state)
        return function(*arguments, **{name: estimate for name in names[2:] if name in EVALUATION_NAMES})

    def on_ours(meter: Meter, counted: Game, evaluation: Estimate) -> Any:
        view = View(game, counted, evaluation)
        return call(view, view.initial, view.utility)

    def on_its_own(meter: Meter, counted: Game, evaluation: Estimate) -> Any:
        assert isinstance(game, AimaGame)
        rules = copy.copy(game.rules)
        methods = {name: getattr(game.rules, name) for name in RULES if hasattr(rules, name)}
        vars(rules).update(counted_rules(meter, methods))
        state = game.start.state
        mover = game.player(state)

        def estimate(state: State, player: Any = mover) -> float:
            if game.is_over(state):
                return rules.utility(state, player)
            value = evaluation(turn_of(state, 1 if game.player(state) == game.first else -1)) / game.win_scale
            return value if player == game.player(state) else -value

        answer = call(rules, state, estimate)
        meter.estimated = meter.estimated or not all(map(game.is_over, meter.leaves))
        return answer

    return on_its_own if isinstance(game, AimaGame) else on_ours
