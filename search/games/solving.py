"""Runs one game strategy, and turns what it found into a result."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from search import heuristics
from search.budget import Budget, Limits, OutOfBudget
from search.catalog import Family, Strategy
from search.costs import tidy
from search.errors import InputError
from search.formulation import State
from search.games import sampling
from search.games.courses.turns import CourseGame
from search.games.game import Evaluation, Game, moves_to_try
from search.games.result import GameResult, MoveValue
from search.games.searcher import Searcher
from search.games.sides import check_utility
from search.games.tracing.recorder import Recorder
from search.result import Status
from search.tracing.record import steps_to_keep


class Plan(NamedTuple):
    """What a strategy switches on."""

    depth_limit: int | None
    prune: bool = False
    ordering: bool = False
    table: bool = False
    deepening: bool = False
    expert: bool = False


class Answer(NamedTuple):
    value: float
    depth_limit: int | None  # of the pass that gave it
    exact: bool
    best: int | None = None  # which move, if the pass tells
    expert: bool = False


def one_pass(searcher: Searcher, state: State, depth_limit: int | None) -> Answer:
    searcher.counters.hidden = False
    searcher.aim(state, depth_limit)
    value = searcher.value()
    return Answer(value, depth_limit, not searcher.counters.hidden, searcher.best_child())


def narrow_down(searcher: Searcher, state: State) -> Answer:
    """Find a whole value by asking "is it over this?" with windows of no width, which prune the most.

    Extreme guesses come first: they ask about quick wins and losses, and are cheap to settle.
    """
    searcher.aim(state, expert=True)
    low = searcher.value(beta=1 - searcher.infinity)  # the game's own bounds
    high = searcher.value(alpha=searcher.infinity - 1)
    while low < high:
        middle = (low + high) // 2
        guess = min(middle, math.trunc(low / 2)) if middle <= 0 else max(middle, high // 2)
        value = searcher.value(guess, guess + 1)
        low, high = (low, value) if value <= guess else (value, high)
    return Answer(low, None, True, expert=True)


def answers(searcher: Searcher, plan: Plan) -> Iterator[Answer]:
    """Ever better answers. The last is the one that was asked for."""
    budget = searcher.budget
    start = searcher.game.start
    narrowing = plan.expert and searcher.encoding.bounded and searcher.whole
    if plan.depth_limit is None and (narrowing or searcher.blind):  # shallow passes would only delay the answer
        allowed = budget.seconds, budget.expanded, budget.evaluated
        if plan.deepening:  # keep a quarter of the budget for an estimate, in case the game cannot be solved
            budget.seconds *= 0.75
            budget.expanded, budget.evaluated = 3 * budget.expanded // 4, 3 * budget.evaluated // 4
        try:
            yield narrow_down(searcher, start) if narrowing else one_pass(searcher, start, None)
            return
        except OutOfBudget:
            if not plan.deepening:
                raise
            budget.seconds, budget.expanded, budget.evaluated = allowed
    for depth in range(1, plan.depth_limit or 100) if plan.deepening else ():
        searcher.forget_values()
        answer = one_pass(searcher, start, depth)
        yield answer
        if answer.exact:
            return
        budget.check(budget.elapsed)
    searcher.forget_values()
    yield one_pass(searcher, start, plan.depth_limit)


def _go_on(searcher: Searcher, limits: Limits) -> None:
    """Get ready for more passes after the run. They have its time again, and are not traced."""
    searcher.prune = True
    searcher.watcher = None
    searcher.budget = Budget(replace(limits, expanded=None, evaluated=None))


def principal_variation(searcher: Searcher, answer: Answer, limits: Limits, length: int | None) -> list[Any]:
    """Follow the first move that keeps the value, testing each with a window of no width. Time may cut it short."""
    game, state, value, depth = searcher.game, searcher.game.start, answer.value, answer.depth_limit
    line: list[Any] = []
    _go_on(searcher, limits)
    with suppress(OutOfBudget):
        while depth != 0 and len(line) != length and (moves := moves_to_try(game, state, depth)):
            depth, value = depth and depth - 1, -value
            above = value + 1 if searcher.whole else math.nextafter(value, math.inf)
            for move in moves if line or answer.best is None else [moves[answer.best]]:
                if move is moves[-1] or value == math.inf or (not line and answer.best is not None):
                    break  # it needs no test
                searcher.aim(move[1], depth, answer.expert)
                if searcher.value(value, above) <= value:
                    break
            line.append(move[0])
            state = move[1]
    return line


def move_values(searcher: Searcher, answer: Answer, result: GameResult, limits: Limits) -> dict[Any, MoveValue]:
    """Pruning leaves only bounds on the other moves, so each is searched again.

    The depth rises to that of the answer, so that every move has some value when time ends.
    """
    game = searcher.game
    moves = moves_to_try(game, game.start, answer.depth_limit)
    deepest = result.depth or answer.depth_limit
    scale = game.win_scale if deepest and not result.depth else 1  # as the result has plain utilities then
    values = {}
    _go_on(searcher, limits)
    with suppress(OutOfBudget):
        for depth in range(1, deepest + 1) if deepest else [None]:
            for move, state in moves:
                if depth:
                    searcher.empty_table()  # a stored value does not say whether it is exact
                found = _value_of(searcher, state, depth and depth - 1, answer.expert)
                values[move] = MoveValue(tidy(-game.sign * found.value / scale), found.exact, depth)
                searcher.budget.check(searcher.budget.elapsed)
    if result.move is not None and result.value is not None:
        values[result.move] = MoveValue(result.value, answer.exact, result.depth)
    return values


def _value_of(searcher: Searcher, state: State, depth_limit: int | None, expert: bool) -> Answer:
    return narrow_down(searcher, state) if expert else one_pass(searcher, state, depth_limit)


def prepare(
    game: Game, strategy: Strategy, heuristic: Any, **settings: Any
) -> Callable[[Limits, int, bool | int], GameResult]:
    plan = strategy.function(**settings)
    if isinstance(plan, sampling.Uct):
        checked_evaluation(game, "zero")
        return partial(sampling.run, game, plan)
    return partial(run, game, plan, checked_evaluation(game, heuristic))


def checked_evaluation(game: Game, heuristic: Any) -> Evaluation:
    """Refuse a game that cannot be searched, and find its evaluation."""
    if not hasattr(game, "start"):
        raise InputError(f"{type(game).__name__} needs a start position: set `start`.")
    check_utility(game)
    evaluation: Any = heuristics.find(game, heuristic)
    return game.on_states(evaluation) if isinstance(game, CourseGame) and callable(heuristic) else evaluation


def run(game: Game, plan: Plan, evaluation: Evaluation, limits: Limits, seed: int, trace: bool | int) -> GameResult:
    searcher = Searcher(game, evaluation, limits, plan.prune, plan.ordering, plan.table)
    searcher.watcher = recorder = Recorder(searcher, steps_to_keep(trace)) if trace else None
    result, answer = GameResult(status=Status.SOLVED, problem=game), None
    try:
        for answer in answers(searcher, plan):  # noqa: B007
            pass
    except OutOfBudget as stop:
        result.status = stop.status
    result.seconds, result.passes = searcher.budget.elapsed, searcher.passes
    counters = searcher.counters
    result.expanded, result.generated = counters.expanded, counters.generated
    result.evaluated, result.peak_stored = counters.evaluated, counters.peak_stored
    if answer:
        # A search to the end reports plain utilities, even if it got there by deepening.
        ended = answer.exact and plan.depth_limit is None
        value = answer.value / game.win_scale if ended and answer.depth_limit else answer.value
        result.value, result.exact = tidy(game.sign * value), answer.exact
        result.depth = None if ended else plan.depth_limit if result.status == Status.SOLVED else answer.depth_limit
        result.find_line = partial(principal_variation, searcher, answer, limits)
        result.find_values = partial(move_values, searcher, answer, result, limits)
    if recorder:
        result.trace = recorder.finish(result.variation)
    return result


GAMES = Family("games", Game, prepare)
