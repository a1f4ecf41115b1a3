"""Follows the very loop that is measured, one step at a time, and tells the writer what each step did."""

import math
from typing import Any

import numpy as np

from search.budget import UNLIMITED
from search.compiled.dispatch import clock
from search.costs import tidy
from search.formulation import State
from search.paths import estimators, frontiers
from search.paths.bidirectional import Bidirectional
from search.paths.engine.nodes import CLOSED, NO_NODE, SUPERSEDED
from search.paths.problem import Move, Problem
from search.paths.running.searchers import PathSearcher
from search.paths.running.task import Task, ordered_successors
from search.paths.tracing.writer import Entry, PathTrace, TraceWriter
from search.result import Status
from search.words import Text, both, say, sentences

NODES_A_STEP, LEAST_NODES = 20, 20_000  # a trace also ends when it has this many nodes
QUEUE = both("OPEN is a queue: the oldest node is taken first.", "OPEN 表是队列：最早生成的节点最先取出。")
STACK = both("Children go to the front of OPEN, in their order.", "子节点按生成顺序放入 OPEN 表的前端。")
SORTED = both("Children go to the front of OPEN, lowest f first.", "子节点按 f 从小到大放入 OPEN 表的前端。")
LEVELS = both("Each level is taken in turn, lowest f first.", "逐层取出节点，同层中 f 最小者优先。")
LOWEST = both("The node of lowest f is taken first.", "f 最小的节点最先取出。")
TIES = {
    "low_h": both("Ties go to the lower h, then the older node.", "f 相同时先取 h 较小者，再取较早生成者。"),
    "low_h_lifo": both("Ties go to the lower h, then the newer node.", "f 相同时先取 h 较小者，再取较晚生成者。"),
    "fifo": both("Ties go to the older node.", "f 相同时先取较早生成者。"),
    "lifo": both("Ties go to the newer node.", "f 相同时先取较晚生成者。"),
}


class Full(Exception):
    """The trace has no room for another step."""


class Recorder:
    """The task's watcher. `problem` is the one that was posed, which the task may search in reverse."""

    def __init__(self, task: Task, problem: Problem, informed: bool, steps: int) -> None:
        self.task, self.writer, self.steps = task, TraceWriter(problem), steps
        self.estimate = estimators.bind(task.problem, task.function) if informed else None
        self.searcher: Any = None
        self.followers: list[Follower] = []
        self.expanded = 0  # before this round

    def attach(self) -> None:
        self.task.watcher, self.task.budget.began = self.watch, clock()

    def watch(self, searcher: Any) -> None:
        began = clock()
        try:
            if searcher is not self.searcher:
                self._begin(searcher)
            for follower in self.followers:
                follower.follow()
        except Full:
            self.writer.trace.cut_short()
            self.task.watcher = self.searcher = None
            self.followers = []
        self.expanded = self.task.counters.expanded
        self.task.budget.began += clock() - began  # watching is not part of the search

    def make_room(self, nodes: int) -> None:
        if self.writer.taken >= self.steps:
            raise Full
        if len(self.writer.trace.nodes) + nodes > max(LEAST_NODES, NODES_A_STEP * self.steps):
            raise Full

    def _begin(self, searcher: Any) -> None:
        self.make_room(0)
        self.searcher, problem = searcher, self.task.problem
        if isinstance(searcher, Bidirectional):
            ends = zip(searcher.sides, (problem, problem.reversed()), ("", "-back"), strict=True)
            self.followers = [GraphFollower(self, *end) for end in ends]
        else:
            self.followers = [
                (PathFollower if isinstance(searcher, PathSearcher) else GraphFollower)(self, searcher, problem, "")
            ]
        first = self.followers[0]
        caption: Text = ""
        bound: float | None = None
        if first.depth_limit < UNLIMITED:
            bound = first.depth_limit
            caption = both(f"The depth limit is {bound}.", f"深度界限为 {bound}。")
        elif first.bound < math.inf:
            bound = tidy(float(f"{first.bound:.10g}"))
            caption = both(f"The bound on f is {say(bound)}.", f"f 的界限为 {say(bound)}。")
        self.writer.trace.rule = first.rule
        values = "g" + "h" * bool(self.estimate) + "f" * bool(self.estimate or first.priority)
        self.writer.begin(values, [follower.side for follower in self.followers], first.keeps, bound, caption)
        for follower in self.followers:
            follower.plant()

    def finish(self, result: Any) -> PathTrace:
        ends = [follower.goal for follower in self.followers]
        if isinstance(self.searcher, Bidirectional) and result.status == Status.SOLVED:
            ends = [side.entries[half.node] for side, half in zip(self.followers, self.searcher.halves, strict=True)]
        return self.writer.finish(result, [entry for end in ends if end for entry in end.lineage()])


class Follower:
    """Keeps up with one searcher, or one side of a bidirectional search."""

    keeps: str
    rule: Text = STACK
    priority: frontiers.Priority | None = None
    depth_limit: int
    bound: float

    def __init__(self, recorder: Recorder, searcher: Any, problem: Problem, side: str) -> None:
        self.recorder, self.writer, self.task = recorder, recorder.writer, recorder.task
        self.searcher, self.problem, self.side = searcher, problem, side
        self.successors = ordered_successors(problem, str(self.task.convention.order))
        self.entries: dict[int, Entry] = {}  # by the loop's own numbers
        self.goal: Entry | None = None

    def plant(self) -> None:
        """Put the start nodes in OPEN."""
        raise NotImplementedError

    def follow(self) -> None:
        """Record the step that was just taken."""
        raise NotImplementedError

    def entry(self, state: State, parent: Entry | None, g: float) -> Entry:
        h = float(self.recorder.estimate(state)) if self.recorder.estimate else None
        f = self.priority.f(g, h or 0) if self.priority else None if h is None else g + h
        return Entry(state, parent, g, h, f, side=self.side)

    def decode(self, node: Any) -> State:
        code = node["state"].tolist()
        return self.searcher.encoding.decode(tuple(code) if isinstance(code, list) else code)

    def children(self, parent: Entry, nodes: Any, counts_steps: bool) -> list[tuple[Move, int | None]]:
        """Each move that was generated, with the place among `nodes` of the child if it was kept."""
        kept = [(self.decode(node), float(node["g"])) for node in nodes]
        if self.searcher.encoding.fill:  # a jump is not a move of the problem's
            return [(("", state, g - parent.g), place) for place, (state, g) in enumerate(kept)]
        waiting: dict[State, list[int]] = {}
        for place, (state, _) in enumerate(kept):
            waiting.setdefault(state, []).append(place)
        back = parent.parent if self.task.convention.duplicates != "none" else None
        children: list[tuple[Move, int | None]] = []
        for action, state, cost in self.successors(parent.state):
            places = waiting.get(state)
            if places and (counts_steps or math.isclose(parent.g + float(cost), kept[places[0]][1], rel_tol=1e-9)):
                children.append(((action, state, float(cost)), places.pop(0)))
            elif not (back and state == back.state):
                children.append(((action, state, float(cost)), None))
        return children

    def refuse(self, parent: Entry, move: Move, g: float, duplicate: bool) -> None:
        child = self.entry(move[1], parent, g)
        if duplicate or self.bound == math.inf or g + (child.h or 0) <= self.bound:
            self.writer.refuse(child, move, "dropped")
        else:
            self.writer.refuse(child, move, "cut")

    def on_path(self, state: State, parent: Entry) -> bool:
        return self.task.convention.duplicates == "ancestors" and any(e.state == state for e in parent.lineage())

    def take(self, entry: Entry, expanded: bool, children: int) -> None:
        """Unless it was taken only for the budget to run out."""
        goal = not expanded and self.problem.is_goal(entry.state)
        if expanded or goal or entry.depth >= self.depth_limit:
            self.recorder.make_room(children)
            self.writer.take(entry, "expanded" if expanded else "goal" if goal else "limit")
            self.goal = entry if goal else None


class GraphFollower(Follower):
    """Nodes are only ever added, so the new ones are the children that were kept."""

    keeps = "CLOSED"

    def __init__(self, recorder: Recorder, searcher: Any, problem: Problem, side: str) -> None:
        super().__init__(recorder, searcher, problem, side)
        frontier, self.rules = searcher.search.frontier, searcher.search.rules
        self.kind, self.depth_limit, self.bound = type(frontier), self.rules.depth_limit, self.rules.bound
        self.priority = getattr(getattr(frontier, "heap", frontier), "priority", None)
        rules = {frontiers.Queue: QUEUE, frontiers.Stack: STACK, frontiers.SortedStack: SORTED, frontiers.Beam: LEVELS}
        self.rule = rules.get(self.kind, LOWEST)
        if self.priority:
            ties = str(self.task.convention.ties)
            if not recorder.estimate:  # with no h, age alone breaks a tie
                ties = "lifo" if ties.endswith("lifo") else "fifo"
            self.rule = sentences([self.rule, TIES[ties]])
        self.holders: dict[State, Entry] = {}
        self.expanded, self.level = recorder.expanded, -1

    def rank(self, entry: Entry, number: int) -> tuple[Any, ...]:
        """Two nodes never change places in OPEN, so one key for each gives the order at every step."""
        rank: tuple[Any, ...] = (number,)
        if self.priority:
            h = np.float32(entry.h or 0).item() if self.priority.low_h else 0
            rank = float(f"{entry.f:.12g}"), h, -number if self.priority.newest else number
        if self.kind in (frontiers.Stack, frontiers.SortedStack):
            return -self.writer.taken, *rank
        return (entry.parent.depth if entry.parent else -1, *rank) if self.kind is frontiers.Beam else rank

    def keep(self, number: int, entry: Entry, move: Move | None = None) -> None:
        entry.rank, self.entries[number] = self.rank(entry, number), entry
        self.writer.keep(entry, move, self.holders.get(entry.state))
        if self.task.convention.duplicates == "closed":
            self.holders[entry.state] = entry

    def plant(self) -> None:
        search = self.searcher.search
        for number in range(1, search.counters.made + 1):
            if search.nodes[number]["parent"] != NO_NODE:
                break
            self.keep(number, self.entry(self.decode(search.nodes[number]), None, 0.0))

    def follow(self) -> None:
        nodes, counters = self.searcher.search.nodes, self.searcher.search.counters
        first, stop, current = len(self.entries) + 1, counters.made + 1, counters.current
        expanded, self.expanded = counters.expanded > self.expanded, counters.expanded
        found = bool(self.rules.test_on_generation) and nodes[current]["place"] != CLOSED
        number = int(nodes[current]["parent"]) if found else current
        if number != NO_NODE and nodes[number]["place"] == CLOSED and self.entries[number].number is None:
            entry = self.entries[number]
            self.take(entry, expanded, stop - first)
            if self.kind is frontiers.Beam and entry.depth > self.level:
                self.level = entry.depth
                self.narrow(nodes)
            if expanded:
                self.expand(entry, first, nodes[first:stop], found)
        if found:
            self.take(self.entries[current], False, 0)

    def narrow(self, nodes: Any) -> None:
        """A new level of the beam begins."""
        for entry in list(self.writer.open[self.side]):
            if nodes[abs(entry.rank[-1])]["place"] == SUPERSEDED:
                self.writer.discard(entry)
                self.holders.pop(entry.state, None)

    def expand(self, parent: Entry, first: int, nodes: Any, found: bool) -> None:
        by_depth = bool(self.rules.by_depth)
        for move, place in self.children(parent, nodes, by_depth):
            g = parent.g + (1 if by_depth and self.priority else move[2])
            if place is None:
                old = self.holders.get(move[1])
                self.refuse(parent, move, g, (old is not None and old.g <= g) or self.on_path(move[1], parent))
            else:
                self.keep(first + place, self.entry(move[1], parent, g), move)
            if found and len(self.entries) == first + len(nodes) - 1:  # the goal's later siblings are never made
                break


class PathFollower(Follower):
    """The node in hand was on top of the stack, and its children have taken its place."""

    keeps = "PATH"

    def __init__(self, recorder: Recorder, searcher: Any, problem: Problem, side: str) -> None:
        super().__init__(recorder, searcher, problem, side)
        self.depth_limit, self.bound = searcher.rules.depth_limit, searcher.bounds[1]
        if self.task.whole and self.bound == 2**31:
            self.bound = math.inf

    def keep(self, entry: Entry, place: int, move: Move | None = None) -> None:
        entry.rank = -self.writer.taken, place
        self.writer.keep(entry, move)

    def plant(self) -> None:
        for place, state in enumerate(self.problem.starts()):
            self.keep(self.entry(state, None, 0.0), place)

    def follow(self) -> None:
        counters, waiting = self.task.counters, self.writer.open[""]
        parent, nodes = waiting[0], self.searcher.stack[len(waiting) - 1 : counters.open][::-1]
        expanded = counters.expanded > self.recorder.expanded
        self.take(parent, expanded, len(nodes))
        for move, place in self.children(parent, nodes, False) if expanded else ():
            g = parent.g + move[2]
            if place is not None:
                self.keep(self.entry(move[1], parent, g), place, move)
            elif (duplicate := self.on_path(move[1], parent)) or g + (
                self.entry(move[1], parent, g).h or 0
            ) > self.bound:
                self.refuse(parent, move, g, duplicate)
