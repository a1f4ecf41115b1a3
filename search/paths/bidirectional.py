"""Uniform-cost search from both ends. It stops when no path through the two frontiers can beat the best meeting."""

import math

import numpy as np

from search.compiled import inline, record
from search.compiled.dispatch import jit
from search.compiled.packing import state_of
from search.paths import frontiers
from search.paths.engine.buckets import lowest_first
from search.paths.engine.nodes import NO_NODE, path_to
from search.paths.graph_search import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED, Search, graph_search
from search.paths.running.searchers import GraphSearcher, Outcome, drive
from search.paths.running.task import Task
from search.result import Status


@record
class Half:
    """One side's part of the cheapest known path: its cost, and the node where it ends."""

    g: float
    node: int
    seen: int  # how many of this side's nodes have been looked for on the other


@jit
def meet(sides: tuple[Search, Search], halves: tuple[Half, Half], steps: int) -> int:
    (forward, backward), (there, back) = sides, halves
    while True:
        note_meetings(forward, backward, there, back)
        note_meetings(backward, forward, back, there)
        if not (forward.counters.open and backward.counters.open):
            return FOUND if there.g < math.inf else EXHAUSTED
        if forward.frontier.lowest() + backward.frontier.lowest() >= there.g + back.g:  # type: ignore[attr-defined]
            return FOUND
        if forward.counters.expanded + backward.counters.expanded == forward.rules.max_expanded:
            return NODE_LIMIT
        if steps == 0 or forward.counters.made > forward.room or backward.counters.made > backward.room:
            return PAUSED
        graph_search(sides[int(backward.counters.open < forward.counters.open)], 1)  # the smaller frontier
        steps -= 1


@inline
def note_meetings(side: Search, other: Search, half: Half, other_half: Half) -> None:
    """Look for this side's new nodes on the other side."""
    for number in range(half.seen + 1, side.counters.made + 1):
        node = side.nodes[number]
        twin = other.reached.holder(other.reached.slot(state_of(node), other.nodes))
        if twin != NO_NODE and node.g + other.nodes[twin].g < half.g + other_half.g:
            half.g, half.node, other_half.g, other_half.node = node.g, number, other.nodes[twin].g, twin
    half.seen = side.counters.made


class Bidirectional:
    def __init__(self, task: Task) -> None:
        self.task, self.halves, backward = task, (Half(), Half()), task.problem.reversed()
        self.halves[0].g = math.inf
        rules = task.rules(improve=True)._replace(test_on_removal=False, test_on_generation=None)
        priority = frontiers.Priority(1.0, 0.0, False, str(task.convention.ties).endswith("lifo"))
        encoding = task.encode(backward)
        if encoding.forget or task.encoding.forget:  # both sides must name states alike
            task.encoding, encoding = task.interpret(task.problem), task.interpret(backward)
        ends = (task.problem, task.encoding), (backward, encoding)
        self.sides = [GraphSearcher(task, lowest_first(priority, task.encoding, 0), rules, end) for end in ends]
        for side in self.sides:
            side.search.counters.generated = len(side.roots)
            side.advance(0)

    def advance(self, steps: int) -> int:
        for side in self.sides:
            side.make_room()
        forward, backward = (side.search for side in self.sides)
        event = meet((forward, backward), self.halves, steps)
        for name in ("expanded", "generated", "reopened", "peak_frontier", "peak_stored"):
            setattr(self.task.counters, name, getattr(forward.counters, name) + getattr(backward.counters, name))
        return event

    def run(self) -> Outcome:
        if drive(self.task, self) != FOUND:
            return Outcome(Status.UNSOLVABLE)
        there, back = (path_to(s.search.nodes, h.node) for s, h in zip(self.sides, self.halves, strict=True))
        return Outcome(Status.SOLVED, np.concatenate([there, back[-2::-1]]))
