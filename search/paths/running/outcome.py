"""Driving a loop to its end, and how it ended."""

import math
from typing import Any, NamedTuple

from search.budget import OutOfBudget
from search.compiled import Array
from search.formulation import State
from search.paths.engine.options import NODE_LIMIT, PAUSED
from search.paths.problem import Move
from search.paths.running.task import Task
from search.result import Status


class Listing(NamedTuple):
    """Solutions, each as its states. Only a search that met them all knows how many there are, and the cheapest."""

    kept: list[list[State]]
    total: int | None = None
    cheapest: list[State] | None = None


class Outcome(NamedTuple):
    """`trail` has the `state` and `action` of each node from the start to the goal."""

    status: Status
    trail: Array | None = None
    cost: float | None = None  # if the trail's actions and this cost can be taken as they are
    below: int | None = None  # expansions with f under that cost
    above: int | None = None
    moves: list[Move] | None = None  # in place of a trail, from a search that ran in Python
    overrides: dict[str, Any] | None = None  # fields of the result that the strategy fills in itself
    listing: Listing | None = None  # in place of a trail, from a search for all the solutions


def drive(task: Task, searcher: Any, first_slice: int | None = None) -> int:
    """Advance a searcher in slices until it ends. While it is watched, a slice is one step."""
    steps = first = first_slice or task.first_slice()
    while True:
        event = searcher.advance(1 if task.watcher else steps)
        if task.agreement:
            task.agreement.check_latest()
        if task.watcher:
            task.watcher(searcher)
        if event == NODE_LIMIT:
            raise OutOfBudget(Status.NODE_LIMIT)
        if event != PAUSED:
            return event
        steps = task.budget.next_slice(steps, first if task.watcher else first << 10)


def failure(task: Task) -> Outcome:
    """OPEN is empty. That proves that there is no solution only if the search left nothing out."""
    counters = task.counters
    if counters.cutoff or counters.next_bound < math.inf:
        return Outcome(Status.CUTOFF)
    return Outcome(Status.STUCK if counters.discarded else Status.UNSOLVABLE)
