"""Runs one local search: spends its budget in slices, and notes its progress."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from search.budget import UNLIMITED, Budget, Limits, OutOfBudget
from search.catalog import Family, Strategy
from search.compiled.dispatch import clock
from search.costs import same_cost, tidy
from search.errors import InputError
from search.local.engine.counters import Counters
from search.local.engine.interpreted import Solutions
from search.local.landscape import BEST, CURRENT, UNDEFINED, Solution
from search.local.problem import LocalProblem
from search.local.problems.function import Function
from search.local.tracing.climbs import Climbs, Moment
from search.local.tracing.generations import trace_of_generations
from search.local.tracing.lineage import Lineage
from search.local.tracing.recorder import trace_of
from search.result import Result, Status
from search.rng import seeded
from search.tracing.record import steps_to_keep

POINTS = 50  # on a curve, beside the doublings at its start


@dataclass(kw_only=True)
class LocalResult(Result):
    """`cost` is recomputed from `solution`. `curve` has a list for each figure that was noted along the way."""

    solution: Solution = None
    clocked: bool = False  # the budget was in seconds, so the run will not repeat exactly
    curve: dict[str, list[float]] = field(default_factory=dict, repr=False)
    own_counters: dict[str, float] = field(default_factory=dict, repr=False)
    # For the judge: what the strategy promised, the least cost that it met, and whether it was still descending.
    promises: tuple[str, ...] = field(default=(), repr=False)
    least_met: float = field(default=math.inf, repr=False)
    unfinished: bool = field(default=False, repr=False)
    problem: LocalProblem = field(repr=False, compare=False)

    @property
    def value(self) -> float | None:
        """Of a function: f(x) at the solution, in the user's own sign."""
        if isinstance(self.problem, Function) and self.cost is not None:
            return tidy(self.problem.in_own_sign(self.cost))
        return None


class Run:
    """What a strategy is given. A typed `limits.seconds` replaces the default budget of evaluations."""

    def __init__(self, problem: LocalProblem, limits: Limits, seed: int, trace: bool | int) -> None:
        self.problem, self.limits, self.seed = problem, limits, seed
        self.rng = seeded(seed)
        self.clocked = limits.evaluated is None and limits.seconds is not None
        self.counters = Counters()
        self.counters.best, self.counters.floor = math.inf, problem.floor
        self.curve: dict[str, list[float]] = {}
        self.snapshots: list[tuple[Solution, Solution]] | None = [] if trace else None  # current and best, by point
        self.figures: Callable[[], dict[str, float]] = dict  # the strategy's own, for the curve
        self.unfinished = lambda: self.answer is None  # whether the budget ended while it was improving its best
        self.budget = Budget(limits)
        self.answer: Solution = None  # what a user's strategy returned
        self.message = ""
        self.own_counters: dict[str, float] = {}
        self.lineage: Lineage | None = None  # of a small population that is traced
        self.climbed: list[Moment] = []  # the moves of a climb that is traced

    def begin(self, slots: int = 1, own_budget: bool = False, chains: bool = False) -> None:
        """Make room for so many solutions, and start the clock. A strategy's `own_budget` replaces the default one."""
        chained = self.problem.chained(slots) if chains else None
        compiled = chained or self.problem.landscape(slots)
        self.solutions = Solutions(self.problem, slots, self.seed)
        self.encoding = compiled or self.solutions.encoding()
        self.land = self.encoding.landscape
        self.decode = self.encoding.decode
        self.sites = self.encoding.sites
        self.in_python = not compiled or bool(compiled.asked)
        self.budget.reserve(compiled.landscape.stored.nbytes if compiled else 0)
        self.start_clock(own_budget)
        self.steps = max(1, 4096 // self.sites) if compiled else 1
        # Each slice ends by copying the best solution, so the slices of a large problem must be able to grow long.
        self.most_steps = max(self.steps << 10, self.sites)
        if chained:  # its many arrays make a pause dear
            self.most_steps *= 16

    def start_clock(self, own_budget: bool = False) -> None:
        """The time so far was set-up."""
        if own_budget:
            self.clocked = False
        if self.limits.evaluated is not None or self.clocked or own_budget:
            self.evaluations = self.budget.evaluated
        else:
            self.evaluations = self.problem.usual_evaluations
        self.setup_seconds = self.budget.elapsed
        self.budget.began = clock()
        self.due = 1  # the count of evaluations at the next point of the curve

    @property
    def evaluated(self) -> int:
        return self.counters.evaluated

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        if self.clocked:
            return self.budget.elapsed / self.budget.seconds if self.budget.seconds else 1
        return self.evaluated / self.evaluations if self.evaluations else 1

    def spend(self, advance: Callable[[int], None], share: float = 1, done: Callable[[], bool] = bool) -> None:
        """Call `advance(until)` with rising counts of evaluations, until this share of the budget is spent."""
        stop = UNLIMITED if self.clocked else math.ceil(share * self.evaluations)
        while self.evaluated < stop and not self.counters.stuck and self.counters.best > self.counters.floor:
            if done() or (self.clocked and self.evaluated and self.progress >= share):
                break
            if self.evaluated:
                self.steps = self.budget.next_slice(self.steps, self.most_steps)
            advance(min(stop, self.due, self.evaluated + self.steps))
            self.note_if_due()

    def watch_climb(self, advance: Callable[[int], None], follower: type[Climbs] = Climbs) -> Callable[[int], None]:
        """In a traced run, `advance` then also notes each move."""
        if self.snapshots is None:
            return advance
        climbs = follower(self.counters, lambda: Moment(self.point(), self.decode(CURRENT), self.decode(BEST)))
        self.climbed = climbs.moments
        return partial(climbs.follow, advance)

    def note_if_due(self) -> None:
        if self.evaluated >= self.due:
            self.note()
            span = self.evaluated / max(self.progress, 1e-9) if self.clocked else self.evaluations
            self.due = min(2 * self.due, self.due + max(1, int(span / POINTS)))
            self.due = max(self.due, self.evaluated + 1)

    def point(self) -> dict[str, float]:
        """How the search stands."""
        return {"evaluated": self.evaluated, "best": self.counters.best, "current": self.counters.cost} | self.figures()

    def note(self) -> None:
        """Add a point to the curve, which begins with the first solution that has a cost."""
        if self.counters.best < UNDEFINED and self.curve.get("evaluated", [0])[-1] != self.evaluated:
            for name, value in self.point().items():
                self.curve.setdefault(name, []).append(value)
            if self.snapshots is not None:
                self.snapshots.append((self.decode(CURRENT), self.decode(BEST)))


def prepare(
    problem: LocalProblem, strategy: Strategy, heuristic: Any, **settings: Any
) -> Callable[[Limits, int, bool | int], LocalResult]:
    if strategy.needs:
        strategy.needs(problem, {name: setting.default for name, setting in strategy.settings.items()} | settings)
    promises = tuple(guarantee.promise for guarantee in strategy.guarantees)
    return partial(_run, problem, partial(strategy.function, **settings), promises)


def _run(
    problem: LocalProblem,
    strategy: Callable[[Run], None],
    promises: tuple[str, ...],
    limits: Limits,
    seed: int,
    trace: bool | int,
) -> LocalResult:
    run = Run(problem, limits, seed, trace)
    try:
        strategy(run)
        status = Status.STUCK if run.counters.stuck else Status.TIMEOUT if run.clocked else Status.NODE_LIMIT
    except OutOfBudget as stop:
        status, run.clocked = stop.status, True
    result = LocalResult(status=status, evaluated=run.evaluated, seconds=run.budget.elapsed, problem=problem)
    result.own_counters = run.own_counters
    if not run.evaluated and run.answer is None:
        return result
    run.note()
    result.solution = _best(run) if run.answer is None else run.answer
    result.cost = tidy(problem.cost(result.solution))
    if run.in_python and run.answer is None and not same_cost(result.cost, best := tidy(run.counters.best)):
        raise InputError(
            f"The best solution cost {best} when it was found, and now costs {result.cost}. "
            "No method may change a solution that it is given, and `cost` may not be random."
        )
    result.evaluated = run.evaluated or None  # a strategy that never asked for a cost did its work out of sight
    result.curve = run.curve
    result.clocked = run.clocked
    result.setup_seconds = run.setup_seconds
    result.message = run.message
    result.promises = promises
    result.least_met = run.counters.best if run.answer is None or run.message else result.cost
    result.unfinished = run.unfinished()
    if run.lineage and run.lineage.generations:
        result.trace = trace_of_generations(problem, run.lineage, result.solution, steps_to_keep(trace))
    elif run.snapshots:
        result.trace = trace_of(problem, run.curve, run.snapshots, steps_to_keep(trace), run.clocked, run.climbed)
    if problem.is_valid(result.solution):
        result.status = Status.SOLVED
    return result


def _best(run: Run) -> Solution:
    if run.counters.best >= UNDEFINED:
        raise InputError(
            f"None of the {run.evaluated:,} solutions that were tried is within the range and has a value."
        )
    return run.decode(BEST)


LOCAL = Family("local", LocalProblem, prepare)
