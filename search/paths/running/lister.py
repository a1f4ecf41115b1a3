"""Backtracking that goes on past each goal, to meet all the solutions."""

import functools
import math
from collections.abc import Iterator
from itertools import cycle, pairwise, product, starmap
from typing import Any

from search.budget import OutOfBudget
from search.formulation import State
from search.paths.engine.options import EXHAUSTED, FOUND, PAUSED
from search.paths.problem import Problem, moves_along
from search.paths.running.outcome import Listing, Outcome, drive, failure
from search.paths.running.path_searcher import PathSearcher
from search.paths.running.task import Task
from search.result import Status

MAX_KEPT_STATES = 1_000_000  # along all the solutions that are kept


class Lister(PathSearcher):
    """It counts every solution, and keeps the first `keep` and the cheapest."""

    def __init__(self, task: Task, depth_limit: int | None, keep: int) -> None:
        super().__init__(task, task.options(depth_limit=depth_limit))
        self.keep = keep
        self.count = 0
        self.kept: list[list[State]] = []
        self.states_met = 0
        self.cheapest: list[State] | None = None
        self.least_cost = math.inf

    def run(self) -> Outcome:
        try:
            drive(self.task, self)
        except OutOfBudget as stop:
            return Outcome(stop.status, listing=Listing(self.kept))
        status = Status.SOLVED if self.count else failure(self.task).status
        return Outcome(status, listing=Listing(self.kept, self.count, self.cheapest))

    def advance(self, steps: int) -> int:
        while (event := super().advance(steps)) == FOUND:
            self.note_solution()
            steps = self.counters.steps_left
            if not self.counters.open:
                return EXHAUSTED
            if not steps:
                return PAUSED
        return event

    def note_solution(self) -> None:
        self.count += 1
        self.states_met += self.counters.current + 1
        if self.count <= self.keep and self.states_met <= MAX_KEPT_STATES:
            self.kept.append(self.states())
        cost = self.stack["g"].item(self.counters.open)  # the goal is the node that was popped last
        if self.cheapest is None or cost < self.least_cost:
            self.cheapest = self.states()
            self.least_cost = cost
            self.task.budget.check(self.task.budget.elapsed)  # a long path takes time to unpack

    def states(self) -> list[State]:
        codes = self.path["state"][: self.counters.current + 1]
        return list(map(self.encoding.decode, codes.tolist()))


def actions_of_each(problem: Problem, paths: list[list[State]]) -> list[list[Any]]:
    """By the problem's plain rules. Where two moves join the same states, a path comes once for each of them."""

    @functools.cache
    def actions_between(state: State, child: State) -> list[Any]:
        moves_along(problem, [state, child])  # which refuses a step that no move makes
        return [action for action, other, _ in problem.successors(state) if other == child]

    @functools.cache
    def ways_along(path: tuple[State, ...]) -> Iterator[tuple[Any, ...]]:
        return cycle(product(*starmap(actions_between, pairwise(path))))

    return [list(next(ways_along(tuple(path)))) for path in paths]
