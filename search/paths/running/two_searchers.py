"""The Python side of `bidirectional_search`: a graph searcher for each end."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from search.costs import tidy
from search.heuristics import Heuristic, zero
from search.paths.arrays.heuristic import is_jitted
from search.paths.bidirectional import LowerPriority, SmallerSide, bidirectional_search
from search.paths.engine.heap import Priority
from search.paths.engine.meeting import Half, TwoSides
from search.paths.engine.nodes import path_to
from search.paths.engine.options import FOUND
from search.paths.running.graph_searcher import GraphSearcher
from search.paths.running.outcome import Outcome, drive
from search.paths.running.task import Task
from search.result import Status

SUMMED = ("expanded", "generated", "reopened", "peak_frontier", "peak_stored")

MakeFrontier = Callable[[Priority], Any]  # one side's OPEN, from an order by g that breaks ties by the convention


class TwoSearchers:
    """`backward_h` estimates the cost to the start."""

    def __init__(
        self, task: Task, rule: SmallerSide | LowerPriority, frontier: MakeFrontier, backward_h: Heuristic = zero
    ) -> None:
        self.task = task
        self.rule = rule
        self.there = Half()
        self.back = Half()
        reverse = _reversed(task, backward_h)
        self.forward = _side(task, frontier)
        self.backward = _side(reverse, frontier)

    def run(self) -> Outcome:
        first_slice = min(self.task.first_slice(), self.backward.task.first_slice())
        with self.forward, self.backward:
            return self.solution() if drive(self.task, self, first_slice) == FOUND else Outcome(Status.UNSOLVABLE)

    def solution(self) -> Outcome:
        there, _ = path_to(self.forward.nodes, self.there.node)
        back, _ = path_to(self.backward.nodes, self.back.node)
        farthest = max(self.there.farthest, self.back.farthest)
        return Outcome(Status.SOLVED, np.concatenate([there, back[-2::-1]]), overrides={"farthest_g": tidy(farthest)})

    def advance(self, steps: int) -> int:
        forward = self.forward
        backward = self.backward
        forward.make_room()
        backward.make_room()
        search = TwoSides(forward=forward.search, backward=backward.search, there=self.there, back=self.back)
        event = bidirectional_search(search, self.rule, steps)
        for name in SUMMED:
            setattr(self.task.counters, name, getattr(forward.counters, name) + getattr(backward.counters, name))
        return event


def _reversed(task: Task, heuristic: Heuristic) -> Task:
    """The task of the goal's side, on the same budget. Building its heuristic's tables is not part of the search."""
    problem = task.problem.reversed()
    encoding = task.encode(problem)
    if encoding.forget or task.encoding.forget:  # one side is plain Python, and both must name states alike
        task.encoding = task.interpret(task.problem)
        task.function = _in_python(task.function)
        task.heuristic = task.estimator(task.problem, task.encoding)
        encoding = task.interpret(problem)
        heuristic = _in_python(heuristic)
    reverse = copy.copy(task)
    reverse.problem = problem
    reverse.encoding = encoding
    reverse.function = heuristic
    reverse.heuristic = reverse.estimator(problem, encoding)
    task.end_setup()
    return reverse


def _in_python(heuristic: Heuristic) -> Heuristic:
    """A user's heuristic can be compiled only beside compiled rules."""
    if is_jitted(heuristic):
        return lambda problem, state: heuristic(problem, state)
    return heuristic


def _side(task: Task, frontier: MakeFrontier) -> GraphSearcher:
    options = task.options(improve=True)._replace(test_on_removal=False, test_on_generation=None)
    side = GraphSearcher(task, frontier(task.priority(g=1, h=0)), options, side=(task.problem, task.encoding))
    side.counters.generated = len(side.roots)
    side.advance(0)  # which puts the roots in OPEN
    return side
