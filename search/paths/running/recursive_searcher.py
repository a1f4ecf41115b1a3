"""The Python side of `recursive_best_first`: it makes room for the calls, and reads off the answer."""

import math

import numpy as np

from search.compiled import enlarged
from search.paths import estimators
from search.paths.engine.ancestors import no_ancestors
from search.paths.engine.options import FOUND
from search.paths.engine.recursion import CALL, Recursion, node_type
from search.paths.recursive_best_first import recursive_best_first
from search.paths.running.outcome import Outcome, drive
from search.paths.running.task import Task, roots_of
from search.result import Status

FIRST_ROOM = 256


class RecursiveSearcher:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.encoding = encoding = task.encoding
        self.counters = counters = task.counters
        self.options = task.options()

        starts = roots_of(task.problem, encoding)
        self.nodes = np.zeros(len(starts), node_type(encoding.state_type, "i4" if task.whole else "f8"))
        self.nodes["state"] = starts["state"]
        self.nodes["action"] = starts["action"]
        self.nodes["f"] = self.nodes["h"] = estimators.estimate_codes(encoding, task.heuristic, starts["state"])
        self.calls = np.array([(0, 0, math.inf)], CALL)
        self.path = starts[:0]
        counters.stored = counters.peak_stored = counters.peak_frontier = len(starts)
        self.make_room()

    def run(self) -> Outcome:
        if drive(self.task, self) != FOUND:
            return Outcome(Status.UNSOLVABLE)
        calls = self.counters.current
        goal = self.nodes[self.calls["node"][calls]]
        return Outcome(Status.SOLVED, self.path[:calls], float(goal["g"]))

    def advance(self, steps: int) -> int:
        self.counters.steps_left = steps
        event = recursive_best_first(self.search)
        self.forget_states()
        if self.counters.stored > self.room:
            self.make_room()
        return event

    def forget_states(self) -> None:
        """Of a Python problem's states, only those that are still stored are worth their memory."""
        if self.encoding.forget:
            live = [self.nodes["state"][: self.counters.stored], self.path["state"][: self.counters.current]]
            if self.encoding.forget(live, 4 * self.room):
                self.make_search()  # the states have new numbers, so the table of ancestors starts afresh

    def make_room(self) -> None:
        """Each call has a stored node, so the room for nodes is enough for the calls."""
        self.room = max(FIRST_ROOM, 2 * self.counters.stored)
        self.task.budget.reserve(self.room * 3 * (self.nodes.itemsize + CALL.itemsize))
        self.nodes = enlarged(self.nodes, self.room + self.encoding.widest)
        self.calls = enlarged(self.calls, self.room + 1)
        self.path = enlarged(self.path, self.room)
        self.make_search()

    def make_search(self) -> None:
        ties = self.task.priority(g=1, h=1)
        self.search = Recursion(
            problem=self.encoding.space,
            heuristic=self.task.heuristic,
            nodes=self.nodes,
            calls=self.calls,
            path=self.path,
            ancestors=no_ancestors(len(self.path)),
            low_h=ties.low_h,
            newest=ties.newest,
            options=self.options,
            counters=self.counters,
            room=self.room,
        )
