"""aima-python's games, with the names of either edition, and its functions of a game and a state."""

import copy
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from search.errors import InputError
from search.formulation import Formulation, State
from search.games.counting import Ask, Estimate, Meter
from search.games.courses.turns import CourseGame, counted_rules, turn_of
from search.games.game import Game, legal_moves
from search.own_functions import arguments_of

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


class OwnView:
    """A game in aima-python's style for a search in that style. `rules` is a copy of it whose methods count."""

    def __init__(self, game: AimaGame, meter: Meter, evaluation: Estimate, scale: float) -> None:
        self.game = game
        self.evaluation = evaluation
        self.scale = scale  # of utilities. What is left of `win_scale` divides the estimates
        methods = {name: getattr(game.rules, name) for name in RULES if hasattr(game.rules, name)}
        methods["utility"] = lambda state, player: scale * game.rules.utility(state, player)
        self.rules = copy.copy(game.rules)
        vars(self.rules).update(counted_rules(meter, methods))

    def estimate(self, state: State, player: Any = None) -> float:
        """The value for this player, or else for the one to move at the start."""
        game = self.game
        player = game.player(game.start.state) if player is None else player
        if game.is_over(state):
            return self.rules.utility(state, player)
        mover = game.player(state)
        value = self.evaluation(turn_of(state, 1 if mover == game.first else -1)) * self.scale / game.win_scale
        return value if player == mover else -value


def asking(function: Callable[..., Any], game: Game, has_evaluation: bool) -> Ask:
    """How to ask a function of (game, state) or (state, game) for its move."""
    _, second, *others = arguments_of(function)
    takers = [parameter for parameter in others if parameter.name in EVALUATION_NAMES]

    def call(rules: Any, state: State, estimates: dict[str, Estimate]) -> Any:
        arguments = (state, rules) if second.name == "game" else (rules, state)
        return function(*arguments, **estimates)

    def on_ours(meter: Meter, counted: Game, evaluation: Estimate) -> Any:
        view = View(game, counted, evaluation)
        return call(view, view.initial, {taker.name: view.utility for taker in takers})

    def on_its_own(meter: Meter, counted: Game, evaluation: Estimate) -> Any:
        assert isinstance(game, AimaGame)
        view = OwnView(game, meter, evaluation, scale=game.win_scale / counted.win_scale)
        estimates: dict[str, Estimate] = {taker.name: view.estimate for taker in takers}
        for taker in takers:
            if isinstance(taker.default, FunctionType) and not has_evaluation:
                estimates[taker.name] = meter.counted_own_evaluation(taker.default)
        answer = call(view.rules, game.start.state, estimates)
        meter.estimated = meter.estimated or not all(map(game.is_over, meter.leaves))
        return answer

    return on_its_own if isinstance(game, AimaGame) else on_ours
