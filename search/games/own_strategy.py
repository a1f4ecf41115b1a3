"""A user's own minimax, run under the same budgets and counted as ours is."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any

from search.budget import Budget, Limits, OutOfBudget
from search.catalog import Family, Strategy
from search.costs import tidy
from search.errors import BadSolution, InputError
from search.formulation import State, has_own
from search.games.counting import Ask, Meter
from search.games.courses import aima, cs50
from search.games.game import Evaluation, Game, legal_moves
from search.games.result import GameResult, MoveValue
from search.games.solving import checked_evaluation
from search.own_functions import arguments_of, name_of, own_settings
from search.result import Status
from search.words import both

DEPTH_NAMES = ("depth_limit", "max_depth", "depth")  # of the setting that says how many moves ahead it looks
STATE_NAMES = ("state", "s", "position", "board", "node", "game_state")


@dataclass(kw_only=True)
class OwnResult(GameResult):
    """`value` is None if the function returned only a move, and the `variation` is that one move."""

    leaves: list[State] = field(default_factory=list, repr=False)  # the first that it evaluated, in order
    own_counters: dict[str, float] = field(default_factory=dict)


def adopt(function: Callable[..., Any]) -> Strategy:
    """Make a strategy of a function that returns the move, or (value, move)."""
    name = name_of(function)
    family = Family("games", Game, prepare)
    settings = own_settings(function)
    return Strategy(name, both(name, name), family, function, settings, informed=True, own=True)


def depth_limit(settings: Mapping[str, Any]) -> int | None:
    """How far a strategy with these settings looks. None if to the end of the game, or if they do not say."""
    depths = [settings.get(name) for name in DEPTH_NAMES]
    return next((depth for depth in depths if isinstance(depth, int) and depth > 0), None)


def prepare(game: Game, strategy: Strategy, heuristic: Any, **settings: Any) -> Callable[..., OwnResult]:
    evaluation = checked_evaluation(game, heuristic)
    defaults = {name: setting.default for name, setting in strategy.settings.items()}
    ask = _asking(strategy.function, game, has_evaluation=heuristic not in (None, "zero"))
    return partial(run, game, ask, evaluation, depth_limit(defaults | settings))


def _asking(function: Callable[..., Any], game: Game, has_evaluation: bool) -> Ask:
    """How to call the function. The names of its parameters tell its style."""
    names = [parameter.name for parameter in arguments_of(function)]
    match names:
        case []:
            raise InputError(f"{name_of(function)} must be a function of (game, evaluation).")
        case ["game"]:
            return lambda meter, counted, evaluation: function(counted)
        case [_]:
            return cs50.asking(function, game)
        case [_, second, *_] if second == "game" or second in STATE_NAMES:
            return aima.asking(function, game, has_evaluation)
    return lambda meter, counted, evaluation: function(counted, evaluation)


def run(
    game: Game,
    ask: Ask,
    evaluation: Evaluation,
    depth: int | None,
    limits: Limits,
    seed: int,
    trace: bool | int,
) -> OwnResult:
    meter = Meter(Budget(limits))
    result = OwnResult(status=Status.SOLVED, problem=game, leaves=meter.leaves, own_counters=meter.own_counters)
    with meter.running(game):
        try:
            counted = meter.counted(game, depth)
            answer = ask(meter, counted, meter.counted_evaluation(game, evaluation))
            meter.go_to()
        except OutOfBudget as stop:
            result.status = stop.status
        except MemoryError:
            result.status = Status.MEMORY_LIMIT
    result.seconds = meter.budget.elapsed
    result.setup_seconds = meter.setup_seconds

    if meter.evaluated or result.status != Status.SOLVED:  # otherwise it found its values out of sight
        result.expanded = meter.expanded
        result.evaluated = meter.evaluated
        result.generated = meter.expanded + meter.evaluated
    if result.status == Status.SOLVED:
        value, line = _read(answer, game)
        result.value = None if value is None else tidy(game.sign * value)
        narrowed = depth is not None and has_own(game, "candidates")
        result.exact = not (meter.estimated or narrowed)
        result.depth = None if meter.own_estimates else depth  # there is no truth for it at that depth
        result.find_line = lambda length: line
        if line and result.value is not None:
            known = MoveValue(result.value, result.exact, result.depth)
            result.find_values = lambda: {line[0]: known}
    return result


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not math.isnan(value)


def _read(answer: Any, game: Game) -> tuple[float | None, list[Any]]:
    """The value, if the answer has one, and a list of its move. That is empty if the game is over."""
    moves = [move for move, _ in legal_moves(game, game.start)]
    readings = [(None, answer)]
    if isinstance(answer, tuple | list) and len(answer) == 2 and _is_number(answer[0]):
        readings.append((answer[0], answer[1]))
    for value, given in readings:
        spellings = [given, tuple(given)] if isinstance(given, list) else [given]
        line = [move for move in moves if move in spellings]
        if line or (given is None and not moves):
            return value, line[:1]
    raise BadSolution(f"The strategy returned {answer!r}. Return a legal move, or (value, move).")
