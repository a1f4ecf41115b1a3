"""Reads from a loop's arrays what its last step did, and tells the writer."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from search.formulation import State
from search.paths.engine.frontier import parts_of
from search.paths.engine.nodes import NO_NODE, OPEN, SUPERSEDED
from search.paths.engine.weighted import weight_in
from search.paths.frontiers import stack
from search.paths.problem import Move, Problem
from search.paths.running.graph_searcher import GraphSearcher
from search.paths.running.path_searcher import NO_WHOLE_BOUND, PathSearcher
from search.paths.running.task import Task, ordered_successors
from search.paths.tracing.ranking import Event, ranks
from search.paths.tracing.writer import Entry, TraceWriter
from search.tracing.room import NODE, Room
from search.words import Text, both

TIES = {
    "low_h": both("Ties go to the lower h, then the older node.", "f 相同时先取 h 较小者，再取较早生成者。"),
    "low_h_lifo": both("Ties go to the lower h, then the newer node.", "f 相同时先取 h 较小者，再取较晚生成者。"),
    "fifo": both("Ties go to the older node.", "f 相同时先取较早生成者。"),
    "lifo": both("Ties go to the newer node.", "f 相同时先取较晚生成者。"),
    "alphabetical": both("Ties go to the name that is first in the alphabet.", "f 相同时按名称的字母顺序取。"),
}
WITHOUT_H = {"low_h": "fifo", "low_h_lifo": "lifo"}


class Full(Exception):
    """The trace has no room for another step."""


@dataclass
class Watch:
    """What the followers of one run share."""

    task: Task
    writer: TraceWriter
    estimate: Callable[[State], float] | None
    room: Room
    expanded: int = 0  # before the step that is being recorded

    def make_room(self, nodes: int) -> None:
        """For a step with so many children, which are taken to be as large as the nodes so far."""
        taken = self.writer.taken
        trace = self.writer.trace
        each = trace.size // len(trace.nodes) if trace.nodes else NODE
        if taken >= self.room or self.room.is_outgrown(taken, trace.size + nodes * each):
            raise Full


class Follower:
    """Keeps up with one searcher, or one side of a bidirectional search."""

    keeps: str
    rule: Text
    ties: Text = ""
    bound: float
    f: Callable[[float, float], float] | None = None  # of g and h, if OPEN is ordered by it

    def __init__(self, watch: Watch, searcher: Any, problem: Problem, side: str = "") -> None:
        self.watch = watch
        self.writer = watch.writer
        self.task = watch.task
        self.searcher = searcher
        self.problem = problem
        self.side = side
        self.depth_limit: int = searcher.options.depth_limit
        self.successors = ordered_successors(problem, str(self.task.convention.order))
        self.goal: Entry | None = None

    def plant(self) -> None:
        """Put the start nodes in OPEN."""
        raise NotImplementedError

    def follow(self) -> None:
        """Record the step that was just taken."""
        raise NotImplementedError

    def rank(self) -> None:
        """The round is over: give each node its rank in OPEN, if it has none yet."""

    def entry(self, state: State, parent: Entry | None, g: float) -> Entry:
        h = float(self.watch.estimate(state)) if self.watch.estimate else None
        f = self.f(g, h or 0) if self.f else None if h is None else g + weight_in(self.task.heuristic) * h
        return Entry(state, parent, g, h, f, side=self.side)

    def decode(self, node: Any) -> State:
        return self.searcher.encoding.state_of(node)

    def children(self, parent: Entry, nodes: Any, counts_steps: bool) -> list[tuple[Move, int | None]]:
        """Each move that was generated, with the place among `nodes` of the child if it was kept."""
        kept = [(self.decode(node), float(node["g"])) for node in nodes]
        if self.searcher.encoding.fill:  # a jump is not a move of the problem's
            return [(("", state, g - parent.g), place) for place, (state, g) in enumerate(kept)]
        waiting: dict[State, list[int]] = {}
        for place, (state, _) in enumerate(kept):
            waiting.setdefault(state, []).append(place)
        back = None if self.task.convention.generates_undo else parent.parent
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
        if duplicate or self.bound == math.inf or (child.f or 0) <= self.bound:
            self.writer.refuse(child, move, "dropped")
        else:
            self.writer.refuse(child, move, "cut")

    def on_path(self, state: State, parent: Entry) -> bool:
        return self.task.convention.duplicates == "ancestors" and any(e.state == state for e in parent.lineage())

    def take(self, entry: Entry, expanded: bool, children: int) -> None:
        """Unless it was taken only for the budget to run out."""
        goal = not expanded and self.problem.is_goal(entry.state)
        if expanded or goal or entry.depth >= self.depth_limit:
            self.watch.make_room(children)
            self.writer.take(entry, "expanded" if expanded else "goal" if goal else "limit")
            self.goal = entry if goal else None


class GraphFollower(Follower):
    """Nodes are only ever added, so the new ones are the children that were kept."""

    keeps = "CLOSED"

    def __init__(self, watch: Watch, searcher: GraphSearcher, problem: Problem, side: str = "") -> None:
        super().__init__(watch, searcher, problem, side)
        self.options = searcher.options
        self.bound = searcher.options.bound
        self.rule = searcher.frontier.rule()
        self.f = next((part.f for part in parts_of(searcher.frontier) if hasattr(part, "f")), None)
        if self.f:
            ties = str(self.task.convention.ties)
            self.ties = TIES[ties if watch.estimate else WITHOUT_H.get(ties, ties)]
        self.entries: dict[int, Entry] = {}  # by the loop's own numbers
        self.reached: dict[State, Entry] = {}
        self.events: list[Event] = []
        self.expanded = watch.expanded
        self.discarded = 0
        self.waiting: dict[int, Entry] = {}  # the entries that may still be in OPEN

    def keep(self, number: int, entry: Entry, move: Move | None = None) -> None:
        self.entries[number] = self.waiting[number] = entry
        self.events.append(Event(number, pushed=True, g=self.searcher.nodes[number]["g"], h=entry.h or 0))
        self.writer.keep(entry, move, self.reached.get(entry.state))
        if self.task.convention.drops_on_generation:
            self.reached[entry.state] = entry

    def plant(self) -> None:
        nodes = self.searcher.nodes
        for number in range(1, self.searcher.counters.made + 1):
            if nodes[number]["parent"] != NO_NODE:
                break
            self.keep(number, self.entry(self.decode(nodes[number]), None, 0.0))

    def follow(self) -> None:
        nodes = self.searcher.nodes
        counters = self.searcher.counters
        first_child = len(self.entries) + 1
        children = nodes[first_child : counters.made + 1]
        expanded = counters.expanded > self.expanded
        self.expanded = counters.expanded

        found = counters.current != NO_NODE and nodes[counters.current]["place"] == OPEN  # on its generation
        number = int(nodes[counters.current]["parent"]) if found else counters.current
        if number != NO_NODE and not self.entries[number].taken:
            self.events.append(Event(number))
            if self.options.drop_on_removal and nodes[number]["place"] == SUPERSEDED:
                self.watch.make_room(0)
                self.writer.drop_taken(self.entries[number])
            else:
                self.take(self.entries[number], expanded, len(children))
            if counters.discarded > self.discarded:
                self.discard()
            if expanded:
                self.expand(self.entries[number], first_child, children, found)
        if found:
            self.take(self.entries[counters.current], False, 0)

    def discard(self) -> None:
        """Find the nodes that have left OPEN without being taken or replaced."""
        self.discarded = self.searcher.counters.discarded
        for number, entry in list(self.waiting.items()):
            if self.searcher.nodes[number]["place"] != OPEN:
                del self.waiting[number]
                if not entry.taken and "replaced" not in entry.marks:
                    self.writer.discard(entry)
                    self.reached.pop(entry.state, None)

    def expand(self, parent: Entry, first: int, nodes: Any, found: bool) -> None:
        by_depth = bool(self.options.by_depth)
        for move, place in self.children(parent, nodes, by_depth):
            _, state, cost = move
            g = parent.g + (1 if by_depth and self.f else cost)
            if place is None:
                old = self.reached.get(state)
                self.refuse(parent, move, g, (old is not None and old.g <= g) or self.on_path(state, parent))
            else:
                self.keep(first + place, self.entry(state, parent, g), move)
            if found and len(self.entries) == first + len(nodes) - 1:  # the goal's later siblings are never made
                break

    def rank(self) -> None:
        found = ranks(self.searcher.unused_frontier, self.events, self.searcher.nodes.dtype).tolist()
        for number, entry in self.entries.items():
            entry.rank = found[number]


class PathFollower(Follower):
    """The node in hand was on top of the stack, and its children have taken its place."""

    keeps = "PATH"
    rule = stack().rule()

    def __init__(self, watch: Watch, searcher: PathSearcher, problem: Problem) -> None:
        super().__init__(watch, searcher, problem)
        self.bound = searcher.bound.high
        if self.task.whole and self.bound == NO_WHOLE_BOUND:
            self.bound = math.inf
        self.stack: list[Entry] = []  # a copy of the loop's

    def keep(self, entry: Entry, place: int, move: Move | None = None) -> None:
        """`place` is its place on the loop's stack, whose top is first in OPEN."""
        entry.rank = -place
        self.stack[place] = entry
        self.writer.keep(entry, move)

    def plant(self) -> None:
        self.stack = [self.entry(state, None, 0.0) for state in reversed(self.problem.starts())]
        for place in reversed(range(len(self.stack))):
            self.keep(self.stack[place], place)

    def follow(self) -> None:
        counters = self.task.counters
        parent = self.stack.pop()
        children = self.searcher.stack[len(self.stack) : counters.open][::-1]
        expanded = counters.expanded > self.watch.expanded
        self.take(parent, expanded, len(children))
        if not expanded:
            return
        self.stack += [parent] * len(children)  # each is then replaced by a child
        for move, place in self.children(parent, children, False):
            _, state, cost = move
            child = self.entry(state, parent, parent.g + cost)
            if place is not None:
                self.keep(child, counters.open - 1 - place, move)
            elif self.on_path(state, parent):
                self.writer.refuse(child, move, "dropped")
            elif (child.f or 0) > self.bound:
                self.writer.refuse(child, move, "cut")
