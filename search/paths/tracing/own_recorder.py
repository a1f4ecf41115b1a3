"""The trace of a user's own strategy."""

import copy
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from search.formulation import State
from search.paths.problem import Move, Problem
from search.paths.running.task import Task, ordered_successors
from search.paths.tracing.recorder import LEAST_NODES, NODES_A_STEP
from search.paths.tracing.writer import Entry, PathTrace, TraceWriter
from search.words import both

OWN = both("Each call of successors is a step.", "每调用一次 successors 记为一步。")


class OwnRecorder:
    """A user's strategy keeps its OPEN out of sight. Its tree hangs each state under the first that generated it."""

    def __init__(self, task: Task, problem: Problem, informed: bool, steps: int) -> None:
        self.task, self.problem, self.steps = task, problem, steps
        self.calls: dict[int, State] = {}

    def attach(self) -> None:
        def noted(state: State) -> Iterable[Move]:
            if (count := self.task.counters.expanded) < self.steps:
                self.calls[count] = state  # of the calls since the last expansion, the latest is the next one
            return self.problem.successors(state)

        self.task.problem = copy.copy(self.problem)
        self.task.problem.successors = noted  # type: ignore[method-assign]

    def finish(self, result: Any) -> PathTrace:
        writer, entries = TraceWriter(self.problem), dict[State, Entry]()
        successors: Callable[..., Any] = ordered_successors(self.problem, str(self.task.convention.order))

        def entry(state: State, parent: Entry | None = None, move: Any = None) -> Entry:
            if state not in entries:
                entries[state] = Entry(state, parent, parent.g + float(move[2]) if parent else 0.0)
                writer.keep(entries[state], move)
            return entries[state]

        writer.begin("", [""], "CLOSED", None)
        writer.trace.rule = OWN
        entry(self.problem.start)
        for count in range(result.expanded):
            if count not in self.calls or len(entries) > max(LEAST_NODES, NODES_A_STEP * self.steps):
                writer.trace.cut_short()
                return writer.finish(result, [])
            writer.take(parent := entry(self.calls[count]), "expanded")
            for move in successors(parent.state):
                entry(move[1], parent, move)
        path = [entries[state] for state in result.states or () if state in entries]
        if path and path[-1].state == result.states[-1]:
            writer.take(path[-1], "goal")
        for parent, child in pairwise(path):
            if child.parent is not parent:
                child.edge = writer.trace.link(parent.node, child.node)
        return writer.finish(result, path)
