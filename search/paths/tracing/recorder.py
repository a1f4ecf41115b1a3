"""Records a path search by following the very loop that is measured, one step at a time."""

import math
from typing import Any

from search.budget import UNLIMITED
from search.compiled.dispatch import clock
from search.costs import tidy
from search.paths import estimators
from search.paths.problem import Problem
from search.paths.running.path_searcher import PathSearcher
from search.paths.running.task import Task
from search.paths.running.two_searchers import TwoSearchers
from search.paths.tracing.followers import Follower, Full, GraphFollower, PathFollower, Watch
from search.paths.tracing.writer import PathTrace, TraceWriter
from search.result import Status
from search.words import Text, both, say


class Recorder:
    """The task's watcher. `problem` is the one that was posed, which the task may search in reverse."""

    def __init__(self, task: Task, problem: Problem, informed: bool, steps: int) -> None:
        self.task = task
        self.writer = TraceWriter(problem)
        estimate = estimators.bind(task.problem, task.function) if informed else None
        self.watch = Watch(task, self.writer, estimate, steps)
        self.searcher: Any = None  # of the current round
        self.followers: list[Follower] = []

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
        except Full:
            self.end_round()
            self.writer.trace.cut_short()
            self.task.watcher = None
        self.watch.expanded = self.task.counters.expanded
        self.task.budget.began += clock() - began  # recording is not part of the search

    def begin_round(self, searcher: Any) -> None:
        self.watch.make_room(0)
        self.searcher = searcher
        self.followers = followers_of(searcher, self.watch)
        first = self.followers[0]
        caption: Text = ""
        bound: float | None = None
        if first.depth_limit < UNLIMITED:
            bound = first.depth_limit
            caption = both(f"The depth limit is {bound}.", f"深度界限为 {bound}。")
        elif first.bound < math.inf:
            bound = tidy(float(f"{first.bound:.10g}"))
            caption = both(f"The bound on f is {say(bound)}.", f"f 的界限为 {say(bound)}。")
        values = "ghf" if self.watch.estimate else "gf" if first.f else "g"
        self.writer.trace.rule = first.rule
        self.writer.begin(values, [follower.side for follower in self.followers], first.keeps, bound, caption)
        for follower in self.followers:
            follower.plant()

    def end_round(self) -> None:
        if self.followers:
            for follower in self.followers:
                follower.rank()
            self.writer.write_open()
        self.searcher = None
        self.followers = []

    def finish(self, result: Any) -> PathTrace:
        followers: list[Any] = self.followers
        ends = [follower.goal for follower in followers]
        if isinstance(self.searcher, TwoSearchers) and result.status == Status.SOLVED:
            forward, backward = followers
            ends = [forward.entries[self.searcher.there.node], backward.entries[self.searcher.back.node]]
        self.end_round()
        return self.writer.finish(result, [entry for end in ends if end for entry in end.lineage()])


def followers_of(searcher: Any, watch: Watch) -> list[Follower]:
    problem = watch.task.problem
    if isinstance(searcher, TwoSearchers):
        return [
            GraphFollower(watch, searcher.forward, problem),
            GraphFollower(watch, searcher.backward, problem.reversed(), side="-back"),
        ]
    if isinstance(searcher, PathSearcher):
        return [PathFollower(watch, searcher, problem)]
    return [GraphFollower(watch, searcher, problem)]
