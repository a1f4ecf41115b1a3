"""A user's own local search, run under the same budgets as ours. Each call of `problem.cost` is an evaluation."""

import copy
import inspect
import random
import reprlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from search import catalog
from search.budget import Limits
from search.catalog import Strategy
from search.costs import same_cost
from search.errors import BadSolution, InputError
from search.guarantees import guarantees_of
from search.local.landscape import BEST, CURRENT, UNDEFINED, Solution
from search.local.problem import LocalProblem, finite_cost
from search.local.solving import LOCAL, LocalResult, Run
from search.metering import BaseMeter, plain, with_methods
from search.own_functions import arguments_of, name_of

OwnFunction = Callable[..., Solution]
GENERATORS = {"rng", "random", "rand", "rnd"}


def is_local_search(function: OwnFunction) -> bool:
    """Whether a function for queens or tours, which path search solves too, improves whole solutions."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    parameters = {parameter.name for parameter in arguments_of(function)}
    if code and "random_solution" in code.co_names:
        return True
    return bool(parameters & GENERATORS) and not parameters & {"heuristic", "h"}


def adopt(function: OwnFunction) -> Strategy:
    """Make a strategy of a function of (problem, rng) that returns its best solution."""
    count = len(arguments_of(function))
    if count not in (1, 2):
        raise InputError(f"{name_of(function)} must be a function of (problem, rng).")

    def strategy(run: Run) -> None:
        run.start_clock()
        meter = Meter(run)
        try:
            with meter.running(run.problem):
                answer = function(*[meter.problem, random.Random(run.seed)][:count])
        except Spent:
            return  # like ours, it ends with the best that it has seen
        finally:
            run.setup_seconds += meter.setup_seconds
            run.own_counters = meter.own_counters
        _accept(run, answer)

    strategy.__name__ = name_of(function)
    return replace(LOCAL.adopt(strategy, stochastic=True, own=True), guarantees=guarantees_of(function))


class Spent(BaseException):
    """The budget is used up, as planned. It passes any `except Exception` of the user's."""


class Meter(BaseMeter):
    """Counts evaluations, and keeps a copy of the best solution among them."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.budget)
        self.run = run
        self.budget.evaluated = run.evaluations
        self.kept: dict[int, Solution] = {}
        run.decode = self.kept.__getitem__
        run.in_python = True
        on_instance = vars(run.problem).get("cost")
        of_class = type(run.problem).cost

        def cost(this: LocalProblem, solution: Solution) -> float:
            if not self.counting:
                return on_instance(solution) if on_instance else of_class(this, solution)
            self._require_budget()
            found = self.uncounted(this.cost, solution)
            run.counters.evaluated += 1
            self._note(solution, finite_cost(solution, found))
            return found

        self.problem = with_methods(run.problem, {"cost": cost})

    def _require_budget(self) -> None:
        run = self.run
        if run.evaluated >= run.evaluations or (run.clocked and run.progress >= 1):
            raise Spent
        self.budget.check(self.budget.elapsed)

    def _note(self, solution: Solution, cost: float) -> None:
        counters = self.run.counters
        counters.cost = cost
        if cost < counters.best and self._is_well_formed(solution):
            counters.best = cost
            self.kept[BEST] = copy.deepcopy(solution)  # the strategy may go on to change it
        if self.run.snapshots is not None and self._is_well_formed(solution):
            self.kept[CURRENT] = copy.deepcopy(solution)
        self.run.note_if_due()

    def _is_well_formed(self, solution: Solution) -> bool:
        try:
            self.run.problem.require_well_formed(solution)
        except BadSolution:
            return False
        return True

    def __call__(self, run: catalog.Run, problem: Any, limits: Limits) -> Any:
        if not self.counting:
            return run(plain(problem), limits)
        self._require_budget()
        spent = {} if self.run.clocked else {"evaluated": self.run.evaluated}
        result = self.uncounted(run, plain(problem), self.within_budget(limits, **spent))
        self.run.counters.evaluated += result.evaluated or 0
        if isinstance(result, LocalResult) and result.cost is not None and type(problem) is type(self.problem):
            self._note(result.solution, result.cost)
        return result


def _accept(run: Run, answer: Solution) -> None:
    """Check what the function returned, against the problem as it was given."""
    problem = run.problem
    shown = reprlib.repr(answer)
    if answer is None:
        raise BadSolution("It returned None. Return the best solution.")
    try:
        problem.require_well_formed(answer)
        cost = finite_cost(answer, problem.cost(answer))
    except BadSolution as fault:
        raise BadSolution(f"It returned {shown}. {fault}") from None
    except (TypeError, ValueError, LookupError, AttributeError):
        raise BadSolution(f"It returned {shown}. Return the best solution, and nothing else.") from None
    if cost >= UNDEFINED:
        raise BadSolution(f"It returned {shown}. The function has no value there.")
    run.answer = answer
    run.counters.stuck = True  # it ended by itself
    best = run.counters.best
    if best < cost and not same_cost(best, cost) and problem.is_valid(run.decode(BEST)):
        run.message = "It had evaluated a better solution than the one that it returned."
