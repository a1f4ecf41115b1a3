"""`solve`, the one way in to every strategy."""

from collections.abc import Callable
from typing import Any, overload

from search.andor.problem import AndOrProblem
from search.andor.result import AndOrResult
from search.budget import NO_LIMITS, Limits, as_limits
from search.catalog import METER, Strategy, as_problem, prepare
from search.formulation import Formulation
from search.games.game import Game
from search.games.solving import GameResult
from search.heuristics import Heuristic
from search.local.problem import LocalProblem
from search.local.solving import LocalResult
from search.paths.problem import Problem
from search.paths.solving import PathResult
from search.result import Result
from search.shared_problems import TSP, Queens

Named = str | Strategy | Callable[..., Any]
Estimate = str | Heuristic | None


@overload
def solve(  # type: ignore[overload-overlap]
    problem: Queens | TSP, strategy: Named, heuristic: Estimate = None, **options: Any
) -> PathResult | LocalResult: ...
@overload
def solve(problem: Problem, strategy: Named, heuristic: Estimate = None, **options: Any) -> PathResult: ...
@overload
def solve(problem: AndOrProblem, strategy: Named, heuristic: Estimate = None, **options: Any) -> AndOrResult: ...
@overload
def solve(problem: Game, strategy: Named, heuristic: Estimate = None, **options: Any) -> GameResult: ...
@overload
def solve(problem: LocalProblem, strategy: Named, heuristic: Estimate = None, **options: Any) -> LocalResult: ...
@overload
def solve(problem: Any, strategy: Named, heuristic: Estimate = None, **options: Any) -> Any: ...
def solve(
    problem: Any,
    strategy: Named,
    heuristic: Estimate = None,
    *,
    limits: Limits | dict[str, Any] = NO_LIMITS,
    seed: int = 0,
    trace: bool | int = False,
    **settings: Any,
) -> Result:
    """Run one strategy on one problem, and return the result of its family.

    `strategy` is a name in `STRATEGIES`, or your own function. `heuristic` is a name or a function of
    (problem, state); left out, it is the problem's usual one. `settings` are the strategy's, such as `weight=2`.

    The problem, strategy and heuristic may also be in the style of a course: see docs/courses.md.

    States must be hashable, and costs finite and at least 0. Bad input raises `InputError`, and a strategy that
    cannot work on this problem raises `Unsuitable`. A run that reaches one of its `limits` says so in its `status`.

    >>> import search
    >>> search.solve(search.Puzzle("867254301"), "astar", "manhattan").cost
    31
    >>> search.solve(search.Puzzle("867254301"), "bfs", limits={"expanded": 100}).status
    'node_limit'
    """

    def run(problem: Formulation, limits: Limits) -> Result:
        return prepare(problem, strategy, heuristic, settings)(limits, seed, trace)

    problem = as_problem(problem)
    limits = as_limits(limits)
    meter = METER.get()
    return meter(run, problem, limits) if meter else run(problem, limits)
