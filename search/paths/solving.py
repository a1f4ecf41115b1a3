"""Runs one path strategy, and turns what it found into a result."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from search import heuristics
from search.budget import Limits, OutOfBudget
from search.catalog import Family, Strategy
from search.compiled import Array
from search.costs import tidy
from search.errors import InputError
from search.formulation import State, has_own
from search.paths.convention import Convention, as_convention, settle
from search.paths.courses.triples import refuse_swapped
from search.paths.engine.interpreted import BadValue, TooWide
from search.paths.problem import Move, Problem, moves_along, play, total
from search.paths.running.lister import actions_of_each
from search.paths.running.outcome import Listing, Outcome
from search.paths.running.task import Task, ordered_successors
from search.paths.space import Encoding
from search.paths.tracing.own_recorder import OwnRecorder
from search.paths.tracing.pictures import result_html
from search.paths.tracing.recorder import Recorder
from search.paths.tracing.writer import TraceWriter
from search.result import Result, Status
from search.tracing.record import steps_to_keep

MAX_SUCCESSORS = 2**20
DEFAULT = Convention()


@dataclass(kw_only=True)
class PathResult(Result):
    """`actions` and `states` are None without a solution. A long path is unpacked only when it is asked for."""

    expanded_below: int | None = None  # expansions with f under the cost: the count that ties cannot change
    expanded_above: int | None = None
    farthest_g: float | None = field(default=None, repr=False)  # the most g of a node that either of two sides expanded
    count: int | None = field(default=None, repr=False)  # of all the solutions, once `all_solutions` has met them all
    solutions: list[list[Any]] | None = field(default=None, repr=False)  # the actions of those that it kept
    own_counters: dict[str, float] = field(default_factory=dict, repr=False)  # what a user's strategy reported
    from_goal: bool = field(default=False, repr=False)  # a user's strategy searched backward too
    convention: Convention = field(repr=False)  # with every choice made
    settings: dict[str, Any] = field(default_factory=dict, repr=False)  # those that the strategy chose itself
    problem: Problem = field(repr=False, compare=False)
    unpack: dict[str, Callable[[], list[Any]]] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def actions(self) -> list[Any] | None:
        return self.unpack["actions"]() if self.unpack else None

    @cached_property
    def states(self) -> list[State] | None:
        return self.unpack["states"]() if self.unpack else None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "actions": self.actions, "states": self.states, "unpack": {}}

    def replay(self) -> float:
        """Check the solution against the problem's own rules, and return its cost by them."""
        if has_own(self.problem, "replay"):
            return self.problem.replay(self.actions or [])
        return total(play(self.problem, self.actions or [], self.states))

    def _repr_html_(self) -> str:
        return result_html(self)


class Request(NamedTuple):
    """A run that has been checked and can begin. `searched` is the problem itself, or its reverse."""

    problem: Problem
    searched: Problem
    strategy: Strategy
    heuristic: heuristics.Heuristic
    convention: Convention
    settings: dict[str, Any]


def prepare(
    problem: Problem,
    strategy: Strategy,
    heuristic: Any,
    *,
    convention: Any = DEFAULT,
    direction: Literal["forward", "backward"] = "forward",
    **settings: Any,
) -> Callable[[Limits, int, bool | int], PathResult]:
    convention = settle(
        as_convention(convention),
        strategy.keeps,
        strategy.early_goal_test,
        problem.usual_order,
        "ancestors" if strategy.avoids_cycles else problem.path_duplicates,
    )
    problem.starts(), ordered_successors(problem, convention.order)  # both refuse what they cannot do
    searched = problem.reversed() if direction == "backward" else problem
    if strategy.needs:
        strategy.needs(searched, convention)
    function = heuristics.find(searched, heuristic) if strategy.informed else heuristics.zero
    request = Request(problem, searched, strategy, function, convention, settings)
    return partial(_run_checked, request)


def _run_checked(request: Request, limits: Limits, seed: int, trace: bool | int) -> PathResult:
    """A user's problem may seem to have no solution because its triples are in the wrong order."""
    try:
        result = run(request, limits, seed, trace)
    except Exception:
        refuse_swapped(request.problem)
        raise
    if result.status in (Status.UNSOLVABLE, Status.STUCK):
        refuse_swapped(request.problem)
    return result


def run(request: Request, limits: Limits, seed: int, trace: bool | int) -> PathResult:
    problem, searched, strategy, function, convention, settings = request
    if reason := problem.unsolvable():
        result = PathResult(
            status=Status.UNSOLVABLE, expanded=0, generated=0, message=reason, convention=convention, problem=problem
        )
        if any(guarantee.promise == "every_solution" for guarantee in strategy.guarantees):
            result.count = 0
        result.trace = TraceWriter(problem).finish(result, []) if trace else None
        return result

    widest, careful = 256, False
    while True:
        task = Task(searched, function, convention, limits, widest, careful)
        if trace:
            recorder = (OwnRecorder if strategy.own else Recorder)(
                task, problem, strategy.informed, steps_to_keep(trace)
            )
            recorder.attach()
        try:
            if task.agreement and not strategy.own:
                outcome = task.agreement.checking(partial(strategy.function, task, **settings))
            else:
                outcome = strategy.function(task, **settings)
        except OutOfBudget as stop:
            outcome = Outcome(stop.status)
        except MemoryError:
            outcome = Outcome(Status.MEMORY_LIMIT)
        except TooWide:
            if (widest := 16 * widest) > MAX_SUCCESSORS:
                raise InputError(f"A state has more than {MAX_SUCCESSORS:,} successors, which is the limit.") from None
            continue
        except (BadValue, TypeError):
            if careful or strategy.own:
                raise
            careful = True
            continue
        result = _result(problem, task, outcome, backward=searched is not problem)
        vars(result).update(outcome.overrides or {})
        if trace:
            result.trace = recorder.finish(result)
        return result


def _result(problem: Problem, task: Task, outcome: Outcome, backward: bool) -> PathResult:
    counters = task.counters
    result = PathResult(
        status=outcome.status,
        expanded=counters.expanded,
        generated=counters.generated,
        reopened=counters.reopened,
        peak_frontier=counters.peak_frontier,
        peak_stored=counters.peak_stored,
        expanded_below=outcome.below,
        expanded_above=outcome.above,
        seconds=task.budget.elapsed,
        setup_seconds=task.setup_seconds,
        convention=task.convention,
        settings=task.settings,
        problem=problem,
    )
    if outcome.trail is not None:
        _read_trail(result, task.encoding, outcome.trail, outcome.cost, backward)
    elif outcome.moves is not None:
        _read_moves(result, outcome.moves)
    elif outcome.listing is not None:
        _read_listing(result, outcome.listing, backward)
    return result


def _read_trail(result: PathResult, encoding: Encoding, trail: Array, cost: float | None, backward: bool) -> None:
    """Where the actions' numbers tell their names, the solution stays packed until it is asked for."""
    if encoding.fill:
        trail = encoding.fill(trail)
    label = encoding.label

    def states() -> list[State]:
        return list(map(encoding.decode, trail["state"].tolist()))

    if label and cost is not None and cost < math.inf and not backward:
        result.cost = tidy(cost)
        result.depth = len(trail) - 1
        result.unpack = {"actions": lambda: label(trail["action"][1:]), "states": states}
    else:
        _read_moves(result, moves_along(result.problem, states()[::-1] if backward else states()))


def _read_listing(result: PathResult, listing: Listing, backward: bool) -> None:
    way = -1 if backward else 1
    result.count = listing.total
    result.solutions = actions_of_each(result.problem, [states[::way] for states in listing.kept])
    if listing.cheapest:
        _read_moves(result, moves_along(result.problem, listing.cheapest[::way]))


def _read_moves(result: PathResult, moves: list[Move]) -> None:
    result.cost = total(moves)
    result.depth = len(moves)
    result.actions = [action for action, _, _ in moves]
    result.states = [result.problem.start, *(state for _, state, _ in moves)]


PATHS = Family("paths", Problem, prepare)
