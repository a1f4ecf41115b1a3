"""One run of a path search: the problem and heuristic as the loops take them, the conventions, and the budget."""

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from search import heuristics
from search.budget import UNLIMITED, Budget, Limits
from search.compiled import Array
from search.compiled.dispatch import clock
from search.compiled.packing import root_type
from search.costs import TOLERANCE, slack
from search.errors import Unsuitable
from search.formulation import State, checked_state
from search.paths import estimators
from search.paths.arrays.agreement import Agreement
from search.paths.arrays.heuristic import OwnEstimate, is_jitted, own_estimate
from search.paths.arrays.rules import OwnRules
from search.paths.convention import Convention
from search.paths.engine.heap import Names, Priority
from search.paths.engine.interpreted import Interner, OfCode, OfState
from search.paths.engine.nodes import Counters
from search.paths.engine.options import Options
from search.paths.problem import Move, Problem, action_rank, checked_moves
from search.paths.space import Encoding, Zero


def ordered_successors(problem: Problem, order: str) -> Callable[[State], Iterable[Move]]:
    """`problem.successors` in the convention's order."""
    successors = problem.successors
    if order in ("listed", problem.usual_order):
        return successors
    if order != "alphabetical" and problem.usual_order == "listed":
        raise Unsuitable(f"convention.order={order} is for tiles and grids. Choose from: listed, alphabetical.")
    rank = action_rank(order)
    return lambda state: sorted(successors(state), key=lambda move: rank(move[0]))


class Task:
    """What a strategy is given. With `careful`, all that the user's code returns is checked in Python."""

    def __init__(
        self,
        problem: Problem,
        heuristic: heuristics.Heuristic,
        convention: Convention,
        limits: Limits,
        widest: int,
        careful: bool = False,
    ) -> None:
        began = clock()
        self.problem = problem
        self.convention = convention
        self.widest = widest
        self.careful = careful
        self.function = heuristic
        self.encoding = self.encode(problem)
        self.heuristic = self.estimator(problem, self.encoding)
        self.agreement: Agreement | None = None  # if some of the user's code is compiled
        if isinstance(self.encoding.space, OwnRules) or isinstance(self.heuristic, OwnEstimate):
            self.agreement = Agreement(problem, heuristic, self.encoding, self.heuristic, ready=self.end_setup)
        self.counters = Counters()
        self.counters.generated = len(problem.starts())
        self.settings: dict[str, Any] = {}  # those that the strategy had to choose itself
        self.watcher: Callable[[Any], None] | None = None  # while set, it is shown the search after every step
        self.setup_seconds = clock() - began
        self.budget = Budget(limits)

    @functools.cached_property
    def interner(self) -> Interner:
        return Interner(self.widest)

    @property
    def whole(self) -> bool:
        """Whether every g and h is an integer."""
        return self.encoding.unit_costs and self.heuristic.ceiling() is not None

    def encode(self, problem: Problem) -> Encoding:
        return problem.compile(str(self.convention.order), self.convention.generates_undo) or self.interpret(problem)

    def interpret(self, problem: Problem) -> Encoding:
        successors = ordered_successors(problem, str(self.convention.order))
        if self.careful:
            return self.interner.encoding(lambda state: checked_moves(state, successors(state)), problem.is_goal)
        return self.interner.encoding(successors, problem.is_goal)

    def estimator(self, problem: Problem, encoding: Encoding) -> Any:
        function, interpreted = self.function, encoding.forget is not None
        if function is heuristics.zero:
            return Zero()
        if is_jitted(function):
            return own_estimate(function, problem, encoding)
        if isinstance(function, estimators.Compiled):
            if not interpreted:
                return function.estimator(problem, encoding)
        elif self.careful:
            function = heuristics.checked(function)
        of_state, decode = estimators.bind(problem, function), encoding.decode
        if interpreted:
            return OfState(function=self.interner.address(of_state))
        return OfCode(function=self.interner.address(lambda code: of_state(decode(code))), hand=self.interner.hand)

    def jump(self) -> None:
        """Go over to the problem's jumps. Measuring them is not part of the search."""
        self.encoding = self.problem.jumping(self.encoding)
        self.end_setup()

    def end_setup(self) -> None:
        """The time so far was not part of the search."""
        self.setup_seconds += self.budget.elapsed
        self.budget.began = clock()

    def priority(self, g: float, h: float) -> Priority:
        """Order by a sum of g and h with these weights, and break ties as the convention says."""
        priority = _priority(g, h, self.convention.ties)
        return priority._replace(names=Names()) if self.convention.ties == "alphabetical" else priority

    def options(
        self, improve: bool = False, by_depth: bool = False, depth_limit: int | None = None, bound: float = math.inf
    ) -> Options:
        convention = self.convention
        # The rarer conventions share one compiled version, as `answer=` tries them all.
        is_rare = convention.goal_test == "generate" or convention.duplicates in ("ancestors", "expanded")
        off = False if is_rare else None
        return Options(
            test_on_removal=convention.goal_test == "remove",
            test_on_generation=convention.goal_test == "generate" or off,
            prune_parent=not convention.generates_undo,
            prune_ancestors=convention.duplicates == "ancestors" or off,
            drop_on_removal=convention.duplicates == "expanded" or off,
            improve=improve,
            reopen=bool(convention.reopen),
            by_depth=(by_depth and not self.encoding.unit_costs) or None,
            has_depth_limit=depth_limit is not None or None,
            depth_limit=UNLIMITED if depth_limit is None else min(depth_limit, UNLIMITED),
            has_bound=bound < math.inf or None,
            bound=bound + slack(bound, TOLERANCE),
            max_expanded=self.budget.expanded,
        )

    def first_slice(self) -> int:
        """How many steps to take before the first look at the clock. Python code may take any time."""
        if self.encoding.forget or isinstance(getattr(self.heuristic, "heuristic", self.heuristic), OfCode):
            return 1
        return (1 << 17) // (self.encoding.widest * self.encoding.effort) or 1


@functools.lru_cache(64)
def _priority(g: float, h: float, ties: str) -> Priority:
    low_h = ties in ("low_h", "low_h_lifo")
    newest = ties in ("lifo", "low_h_lifo")
    return Priority(g_weight=float(g), h_weight=float(h), low_h=low_h, newest=newest)


def begin_round(counters: Counters) -> None:
    """Clear all but the counters that add up over the rounds of an iterative search."""
    counters.open = counters.stored = counters.made = counters.current = counters.plateaus = 0
    counters.next_bound = math.inf
    counters.cutoff = False


def roots_of(problem: Problem, encoding: Encoding) -> Array:
    """The `state` and `action` of the start nodes."""
    roots = [(encoding.encode(checked_state(state)), encoding.origin(state)) for state in problem.starts()]
    return np.array(roots, root_type(encoding.state_type))
