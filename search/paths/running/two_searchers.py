"""The Python side of `bidirectional_search`: a graph searcher for each end."""

import numpy as np

from search.paths import frontiers
from search.paths.bidirectional import bidirectional_search
from search.paths.engine.meeting import Half, TwoSides
from search.paths.engine.nodes import path_to
from search.paths.engine.options import FOUND
from search.paths.problem import Problem
from search.paths.running.graph_searcher import GraphSearcher
from search.paths.running.outcome import Outcome, drive
from search.paths.running.task import Task
from search.paths.space import Encoding
from search.result import Status

SUMMED = ("expanded", "generated", "reopened", "peak_frontier", "peak_stored")


class TwoSearchers:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.there = Half()
        self.back = Half()
        reverse = task.problem.reversed()
        encoding = task.encode(reverse)
        if encoding.forget or task.encoding.forget:  # one side is plain Python, and both must name states alike
            task.encoding = task.interpret(task.problem)
            encoding = task.interpret(reverse)
        self.forward = self._side(task.problem, task.encoding)
        self.backward = self._side(reverse, encoding)

    def _side(self, problem: Problem, encoding: Encoding) -> GraphSearcher:
        task = self.task
        frontier = frontiers.lowest_first(task.priority(g=1, h=0), task.encoding, ceiling=0)
        options = task.options(improve=True)._replace(test_on_removal=False, test_on_generation=None)
        side = GraphSearcher(task, frontier, options, side=(problem, encoding))
        side.counters.generated = len(side.roots)
        side.advance(0)  # which puts the roots in OPEN
        return side

    def run(self) -> Outcome:
        with self.forward, self.backward:
            return self.solution() if drive(self.task, self) == FOUND else Outcome(Status.UNSOLVABLE)

    def solution(self) -> Outcome:
        there = path_to(self.forward.nodes, self.there.node)
        back = path_to(self.backward.nodes, self.back.node)
        return Outcome(Status.SOLVED, np.concatenate([there, back[-2::-1]]))

    def advance(self, steps: int) -> int:
        forward = self.forward
        backward = self.backward
        forward.make_room()
        backward.make_room()
        search = TwoSides(forward=forward.search, backward=backward.search, there=self.there, back=self.back)
        event = bidirectional_search(search, steps)
        for name in SUMMED:
            setattr(self.task.counters, name, getattr(forward.counters, name) + getattr(backward.counters, name))
        return event
