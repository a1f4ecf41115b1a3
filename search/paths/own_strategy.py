"""A user's own search function, run under the same budgets and counted as ours are."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from search.budget import OutOfBudget
from search.catalog import Strategy
from search.errors import BadSolution, one_of
from search.formulation import State
from search.paths import estimators
from search.paths.problem import Move, Problem, checked_moves, play
from search.paths.running.searchers import Outcome
from search.paths.running.task import Task, ordered_successors
from search.paths.solving import PATHS
from search.result import Status

F = TypeVar("F", bound=Callable[..., Any])
GUARANTEES = ("complete", "fewest_steps", "optimal", "optimal_if_admissible", "optimal_if_consistent")


def guarantees(*promises: str, weight: float = 1) -> Callable[[F], F]:
    """Declare what your strategy promises, to have it checked. With `weight`, optimal means within that factor.

    @search.guarantees("complete", "fewest_steps")
    def my_bfs(problem, heuristic): ...
    """
    for promise in promises:
        one_of("guarantee", promise, GUARANTEES)

    def declare(function: F) -> F:
        function.guarantees, function.weight = promises, weight  # type: ignore[attr-defined]
        return function

    return declare


def adopt(function: Callable[[Problem, Any], Iterable[Any] | None]) -> Strategy:
    """Make a strategy of a function of (problem, heuristic) that returns the actions, or None."""

    def strategy(task: Task) -> Outcome:
        estimate = estimators.bind(task.problem, task.function)
        # The heuristic answers to heuristic(problem, state) and to heuristic(state).
        actions = function(_counting(task), lambda *arguments: estimate(arguments[-1]))
        task.budget.check(task.budget.elapsed)
        if actions is None:
            return Outcome(Status.STUCK)
        if not isinstance(actions, Iterable):
            raise BadSolution(f"{strategy.__name__} returned {actions!r}. Return a list of actions, or None.")
        return Outcome(Status.SOLVED, moves=play(task.problem, list(actions)))

    strategy.__name__ = getattr(function, "__name__", "own")
    adopted = PATHS.adopt(strategy, informed=True, own=True)
    del adopted.settings["direction"]  # it chooses its own
    return adopted


def _counting(task: Task) -> Problem:
    """A copy of the problem in which each call of `successors` is an expansion."""
    problem, budget, counters = copy.copy(task.problem), task.budget, task.counters
    successors = ordered_successors(task.problem, str(task.convention.order))

    def counted(state: State) -> list[Move]:
        if counters.expanded >= budget.expanded:
            raise OutOfBudget(Status.NODE_LIMIT)
        budget.check(budget.elapsed)
        moves = list(checked_moves(state, successors(state)))
        counters.expanded += 1
        counters.generated += len(moves)
        return moves

    problem.successors = counted  # type: ignore[method-assign]
    return problem
