"""Runs one AND/OR strategy, and turns what it found into a result."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from search import heuristics
from search.andor.engine.graph import Node, Search
from search.andor.problem import AND, AndOrProblem, Reduction
from search.andor.result import AndOrResult
from search.andor.tracing.recorder import Recorder
from search.budget import Budget, Limits, OutOfBudget
from search.catalog import Family, Strategy
from search.collector import collector_paused
from search.costs import tidy
from search.errors import InputError, one_of
from search.formulation import State
from search.result import Status
from search.tracing.record import steps_to_keep


class Task(NamedTuple):
    """What a strategy is given."""

    problem: AndOrProblem
    budget: Budget
    h: Callable[[State], float]
    seed: int


def prepare(
    problem: Any, strategy: Strategy, heuristic: Any, **settings: Any
) -> Callable[[Limits, int, bool | int], AndOrResult]:
    if not hasattr(problem, "start"):
        raise InputError(f"{type(problem).__name__} needs a start node: set `start`.")
    one_of("problem.cost", problem.cost, ("sum", "max"))
    function = heuristics.find(problem, heuristic) if strategy.informed else heuristics.zero
    return partial(run, problem, partial(strategy.function, **settings), function)


@collector_paused()
def run(
    problem: Any, begin: Callable[[Task], Search], heuristic: Any, limits: Limits, seed: int, trace: bool | int
) -> AndOrResult:
    budget = Budget(limits)
    search = begin(Task(problem, budget, partial(heuristics.checked(heuristic), problem), seed))
    recorder = Recorder(search, steps_to_keep(trace)) if trace else None
    try:
        while True:
            if recorder and recorder.trace.complete:
                before = budget.elapsed
                recorder.record()
                budget.began += budget.elapsed - before  # tracing is not search time
            if status := search.status():
                break
            search.step()
    except OutOfBudget as stop:
        status = stop.status
    except MemoryError:
        status = Status.MEMORY_LIMIT
    result = AndOrResult(
        status=status,
        seconds=budget.elapsed,
        expanded=len(search.order),
        generated=search.generated,
        reopened=search.reopened,
        peak_frontier=search.peak_frontier,
        peak_stored=len(search.nodes),
        revised=search.revised,
        walked=search.walked,
        order=[node.state for node in search.order],
        problem=problem,
    )
    if status == Status.SOLVED:
        heights = _heights(search.root)
        result.cost, result.depth = tidy(search.root.cost), heights[search.root]
        result.solution = {
            node.state: Reduction(node.kind or AND, tuple((child.state, tidy(cost)) for child, cost in node.chosen()))
            for node in heights
        }
    result.trace = recorder.finish(result) if recorder else None
    for node in search.order:
        node.edges = ()  # with no cycles left, the graph is freed at once
    return result


def _heights(root: Node) -> dict[Node, int]:
    """The nodes of the solution tree, children first, each with its longest way down."""
    heights: dict[Node, int] = {}
    stack = [(root, False)]
    while stack:
        node, children_done = stack.pop()
        if children_done:
            heights[node] = max((heights[child] + 1 for child, _ in node.chosen()), default=0)
        elif node not in heights:
            stack.append((node, True))
            stack.extend((child, False) for child, _ in reversed(node.chosen()))
    return heights


ANDOR = Family("andor", AndOrProblem, prepare)
