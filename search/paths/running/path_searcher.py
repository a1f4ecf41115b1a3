"""The Python side of `depth_first`: it makes room for the path, and reads off the answer."""

import math

import numpy as np

from search.compiled import enlarged
from search.costs import TOLERANCE, slack
from search.paths import depth_first, estimators
from search.paths.engine.ancestors import no_ancestors
from search.paths.engine.options import EXHAUSTED, Options
from search.paths.engine.path_state import Bound, PathSearch, WholeBound, frame_type, later_siblings
from search.paths.running.outcome import Outcome, drive, failure
from search.paths.running.task import Task, begin_round, roots_of
from search.result import Status

FIRST_DEPTH = 256
NO_WHOLE_BOUND, NO_NEXT_WHOLE_BOUND = 2**31, 2**32  # in the place of infinity


class PathSearcher:
    """Runs `depth_first`, keeping the children whose g + h is at most `bound`."""

    def __init__(self, task: Task, options: Options, bound: float = math.inf) -> None:
        self.task = task
        self.options = options
        self.encoding = encoding = task.encoding
        self.counters = counters = task.counters
        self.bound = _whole_bound(bound) if task.whole else _fractional_bound(bound)
        self.no_next_bound = self.bound.next

        starts = roots_of(task.problem, encoding)[::-1]
        self.stack = np.zeros(len(starts), frame_type(encoding.state_type, "i4" if task.whole else "f8"))
        self.stack["state"] = starts["state"]
        self.stack["action"] = starts["action"]
        self.stack["h"] = estimators.estimate_codes(encoding, task.heuristic, starts["state"])
        self.path = self.stack[:0]

        begin_round(counters)
        counters.open = len(starts)
        counters.below = counters.expanded  # every expansion of the earlier rounds was below this bound
        counters.peak_frontier = max(counters.peak_frontier, len(starts))
        counters.peak_stored = max(counters.peak_stored, len(starts))
        self.make_room()

    def run(self) -> Outcome:
        counters = self.counters
        if drive(self.task, self) == EXHAUSTED:
            if self.bound.next != self.no_next_bound:
                counters.next_bound = self.bound.next
            return failure(self.task)
        trail = self.path[: counters.current + 1]
        counters.generated -= later_siblings(self.encoding.space, trail, self.options.prune_parent)
        cost = float(self.stack["g"][counters.open])  # the goal is the node that was popped last
        if self.bound.low <= cost <= self.bound.high:
            return Outcome(Status.SOLVED, trail, cost, below=counters.below, above=0)
        return Outcome(Status.SOLVED, trail, cost)

    def advance(self, steps: int) -> int:
        self.counters.steps_left = steps
        event = depth_first.advance(self.search)
        self.forget_states()
        if self.search.needs_room():
            self.make_room()
        return event

    def forget_states(self) -> None:
        """Of a Python problem's states, only those on the stack and the path are worth their memory."""
        if self.encoding.forget:
            live = [self.stack["state"][: self.counters.open], self.path["state"][: self.counters.current + 1]]
            if self.encoding.forget(live, 4 * len(self.path)):
                self.make_search()  # the states have new numbers, so the table of ancestors starts afresh

    def make_room(self) -> None:
        size = max(FIRST_DEPTH, 2 * self.counters.peak_stored)
        self.task.budget.reserve(3 * size * self.stack.itemsize)
        self.stack = enlarged(self.stack, size + self.encoding.widest + 1)
        self.path = enlarged(self.path, size)
        self.make_search()

    def make_search(self) -> None:
        self.search = PathSearch(
            problem=self.encoding.space,
            heuristic=self.task.heuristic,
            stack=self.stack,
            path=self.path,
            ancestors=no_ancestors(len(self.path)),
            bound=self.bound,
            options=self.options,
            counters=self.counters,
        )


def _whole_bound(f: float) -> WholeBound:
    bound = WholeBound()
    bound.low = bound.high = int(min(f, NO_WHOLE_BOUND))
    bound.next = NO_NEXT_WHOLE_BOUND
    return bound


def _fractional_bound(f: float) -> Bound:
    bound = Bound()
    bound.low = f - slack(f, TOLERANCE)
    bound.high = f + slack(f, TOLERANCE)
    bound.next = math.inf
    return bound
