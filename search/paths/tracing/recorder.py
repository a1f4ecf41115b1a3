"""Records a path search by following the very loop that is measured, one step at a time."""

import math
from dataclasses import replace
from typing import Any

from search.budget import UNLIMITED, OutOfBudget
from search.compiled.dispatch import clock
from search.costs import tidy
from search.paths import estimators
from search.paths.bidirectional import LowerPriority
from search.paths.problem import Problem
from search.paths.running.lister import Lister
from search.paths.running.path_searcher import PathSearcher
from search.paths.running.recursive_searcher import RecursiveSearcher
from search.paths.running.task import Task
from search.paths.running.two_searchers import TwoSearchers
from search.paths.tracing.followers import Follower, Full, GraphFollower, PathFollower, Watch
from search.paths.tracing.listing import ListFollower
from search.paths.tracing.middle import MiddleSides
from search.paths.tracing.recursion import RecursionFollower
from search.paths.tracing.sides import Sides
from search.paths.tracing.writer import PathTrace, TraceWriter
from search.result import Status
from search.tracing.room import Room
from search.words import Text, both, filled, sentences

# The caption with which a round begins, and the status that stays in view.
DEPTH_LIMIT = (
    both("The depth limit is {}.", "深度界限为 {}。"),
    both("Round {}, depth limit {}", "第 {} 轮，深度界限 {}"),
)
BOUND = both("The bound on f is {}.", "f 的界限为 {}。"), both("Round {}, bound {}", "第 {} 轮，界限 {}")


class Recorder:
    """The task's watcher. `problem` is the one that was posed, which the task may search in reverse."""

    def __init__(self, task: Task, problem: Problem, informed: bool, room: Room) -> None:
        self.task = task
        self.writer = TraceWriter(problem)
        estimate = estimators.bind(task.problem, task.function) if informed else None
        self.watch = Watch(task, self.writer, estimate, room)
        self.searcher: Any = None  # of the current round
        self.followers: list[Follower] = []
        self.sides: Sides | None = None  # of a search from both ends
        self.rounds = 0

    def attach(self) -> None:
        self.task.watcher = self.record_step
        self.task.budget.began = clock()

    def record_step(self, searcher: Any) -> None:
        began = clock()
        try:
            if searcher is not self.searcher:
                self.end_round()
                self.begin_round(searcher)
            for follower in self.followers:
                follower.follow()
            if self.sides:
                self.sides.follow()
        except Full:
            self.end_round()
            self.writer.trace.cut_short(too_large=self.writer.taken < self.watch.room)
            self.task.watcher = None
            if not self.watch.room.goes_on:
                raise OutOfBudget(Status.NODE_LIMIT) from None
        self.watch.expanded = self.task.counters.expanded
        self.task.budget.began += clock() - began  # recording is not part of the search

    def begin_round(self, searcher: Any) -> None:
        self.watch.make_room(0)
        self.searcher = searcher
        self.rounds += 1
        self.followers = followers_of(searcher, self.watch)
        self.sides = sides_of(searcher, self.followers)
        first = self.followers[0]
        rule = self.sides.rule if self.sides else first.rule
        self.writer.trace.rule = sentences([rule, first.ties]) if first.ties else rule

        bound, caption, status = bound_of(first, self.rounds)
        values = "ghf" if self.watch.estimate else "gf" if first.f else "g"
        self.writer.begin(values, [follower.side for follower in self.followers], first.keeps, bound, caption)
        self.writer.trace.status(status)
        for follower in self.followers:
            follower.plant()

    def end_round(self) -> None:
        if self.followers:
            for follower in self.followers:
                follower.rank()
            self.writer.write_open()
        self.searcher = None
        self.followers = []
        self.sides = None

    def finish(self, result: Any) -> PathTrace:
        ends = [follower.goal for follower in self.followers]
        if self.sides and result.status in (Status.SOLVED, Status.UNSOLVABLE):
            self.sides.stop()
            ends = [*self.sides.ends]
        self.end_round()
        return self.writer.finish(result, [entry for end in ends if end for entry in end.lineage()])


def bound_of(follower: Follower, number: int) -> tuple[float | None, Text, Text]:
    """The bound of a round, if it has one, with its caption and its status."""
    bound: float
    if follower.depth_limit < UNLIMITED:
        bound = follower.depth_limit
        caption, status = DEPTH_LIMIT
    elif follower.bound < math.inf:
        bound = tidy(float(f"{follower.bound:.10g}"))
        caption, status = BOUND
    else:
        return None, "", ""
    return bound, filled(caption, bound), filled(status, number, bound)


def sides_of(searcher: Any, followers: list[Any]) -> Sides | None:
    if not isinstance(searcher, TwoSearchers):
        return None
    kind = MiddleSides if isinstance(searcher.rule, LowerPriority) else Sides
    return kind(searcher, *followers)


def followers_of(searcher: Any, watch: Watch) -> list[Follower]:
    problem = watch.task.problem
    if isinstance(searcher, TwoSearchers):
        back = searcher.backward.task
        estimate = estimators.bind(back.problem, back.function) if watch.estimate else None
        return [
            GraphFollower(watch, searcher.forward, problem),
            GraphFollower(replace(watch, estimate=estimate), searcher.backward, back.problem, side="-back"),
        ]
    if isinstance(searcher, RecursiveSearcher):
        return [RecursionFollower(watch, searcher, problem)]
    if isinstance(searcher, Lister):
        return [ListFollower(watch, searcher, problem)]
    if isinstance(searcher, PathSearcher):
        return [PathFollower(watch, searcher, problem)]
    return [GraphFollower(watch, searcher, problem)]
