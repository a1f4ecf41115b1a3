"""A user's own search function, run under the same budgets and counted as ours are."""

from collections.abc import Callable
from typing import Any

from search.budget import OutOfBudget
from search.catalog import Strategy
from search.metering import plain
from search.paths import estimators
from search.paths.counting import Meter
from search.paths.courses.heuristics import state_among
from search.paths.courses.strategies import Caller
from search.paths.problem import Problem, play
from search.paths.running.outcome import Outcome
from search.paths.running.task import Task
from search.paths.solving import PATHS
from search.paths.turned import turned
from search.result import Status


def adopt(function: Callable[..., Any]) -> Strategy:
    """Make a strategy of a function of (problem, heuristic) that returns the actions, or of a course's function."""
    caller = Caller(function)

    def strategy(task: Task) -> Outcome:
        return _run(caller, task)

    strategy.__name__ = caller.name
    adopted = PATHS.adopt(strategy, informed=caller.informed, own=True)
    del adopted.settings["direction"]  # it chooses its own
    return adopted


def _run(caller: Caller, task: Task) -> Outcome:
    actions = moves = path = None
    meter = Meter(task)
    with meter.running(task.problem):
        try:
            actions = _ask(caller, meter)
            status = Status.STUCK if actions is None else Status.SOLVED
        except OutOfBudget as stop:
            status = stop.status
        except MemoryError:
            status = Status.MEMORY_LIMIT
    task.setup_seconds += meter.setup_seconds
    if actions is not None:
        moves = play(task.problem, actions)
        path = [task.problem.start, *(state for _, state, _ in moves)]

    unknown = ["reopened", "peak_frontier", "peak_stored"]  # its OPEN and CLOSED are out of sight
    if not meter.saw_all_work(path):
        unknown += ["expanded", "generated"]
    known = {"own_counters": meter.own_counters, "from_goal": meter.from_goal}
    return Outcome(status, moves=moves, overrides=dict.fromkeys(unknown) | known)


def _ask(caller: Caller, meter: Meter) -> list[Any] | None:
    task = meter.task
    problem = meter.counted(task.problem)
    actions = caller.ask(problem, _heuristic(meter, problem), meter.uncounted)
    task.budget.check(task.budget.elapsed)
    return actions


def _heuristic(meter: Meter, given: Problem) -> Callable[..., float]:
    """It answers to heuristic(state), to the courses' calls, and to heuristic(problem, state), reversed or not."""
    task = meter.task
    bound = {id(given): (given, estimators.bind(task.problem, task.function))}  # each problem keeps its id alive

    quick = bound[id(given)][1] if isinstance(task.function, estimators.Compiled) else None  # it expands nothing
    state_type = type(given.start)

    def heuristic(*arguments: Any) -> float:
        if quick and len(arguments) == 1 and type(arguments[0]) is state_type:
            return quick(arguments[0])
        state = state_among(arguments, given.start)
        problem = arguments[0] if len(arguments) > 1 and isinstance(arguments[0], Problem) else given
        if id(problem) not in bound:
            other = plain(problem)
            bound[id(problem)] = problem, estimators.bind(other, turned(task.function, task.problem, other))
        return meter.uncounted(bound[id(problem)][1], state)

    return heuristic
