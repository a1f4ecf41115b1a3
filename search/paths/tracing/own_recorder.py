"""The trace of a user's own strategy."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from search.formulation import State
from search.paths.problem import Problem
from search.paths.running.task import Task, ordered_successors
from search.paths.tracing.writer import Entry, PathTrace, TraceWriter
from search.tracing.room import Room
from search.words import both

OWN = both("Each call of successors is a step.", "每调用一次 successors 记为一步。")


class OwnRecorder:
    """A user's strategy keeps its OPEN out of sight. Its tree hangs each state under the first that generated it."""

    def __init__(self, task: Task, problem: Problem, informed: bool, room: Room) -> None:
        self.task = task
        self.problem = problem
        self.room = room
        self.expanded: list[State] = []

    def attach(self) -> None:
        self.task.watcher = self._note

    def _note(self, expansion: tuple[State, bool]) -> None:
        """The trace ends at the first expansion that it cannot show: a backward one, or one in another search."""
        state, backward = expansion
        if not backward and len(self.expanded) == self.task.counters.expanded < self.room:
            self.expanded.append(state)

    def finish(self, result: Any) -> PathTrace:
        writer = TraceWriter(self.problem)
        entries: dict[State, Entry] = {}
        successors: Callable[..., Any] = ordered_successors(self.problem, str(self.task.convention.order))

        def entry(state: State, parent: Entry | None = None, move: Any = None) -> Entry:
            if state not in entries:
                entries[state] = Entry(state, parent, parent.g + float(move[2]) if parent else 0.0)
                writer.keep(entries[state], move)
            return entries[state]

        writer.begin("", [""], "CLOSED", None)
        writer.trace.rule = OWN
        entry(self.problem.start)
        for count in range(self.task.counters.expanded):
            too_large = self.room.is_outgrown(count, writer.trace.size)
            if too_large or count >= len(self.expanded):
                writer.trace.cut_short(too_large)
                return writer.finish(result, [])
            parent = entry(self.expanded[count])
            writer.take(parent, "expanded")
            for move in successors(parent.state):
                entry(move[1], parent, move)
        path = [entries[state] for state in result.states or () if state in entries]
        if path and path[-1].state == result.states[-1]:
            writer.take(path[-1], "goal")
        for parent, child in pairwise(path):
            if child.parent is not parent:
                child.edge = writer.trace.link(parent.node, child.node)
        return writer.finish(result, path)
