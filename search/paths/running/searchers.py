"""The Python side of each compiled loop: it makes room, minds the budget, and reads off the answer."""

import math
from typing import Any, NamedTuple

import numpy as np

from search.budget import OutOfBudget
from search.compiled import Array, enlarged
from search.costs import TOLERANCE
from search.paths import estimators, frontiers
from search.paths.depth_first import depth_first, frame_type, later_siblings, no_ancestors
from search.paths.engine.buckets import Buckets
from search.paths.engine.nodes import Counters, Direct, Unrecorded, direct, hashed, no_nodes, path_to, recycle, rehash
from search.paths.frontiers import with_room
from search.paths.graph_search import (
    EXHAUSTED,
    FOUND,
    NODE_LIMIT,
    PAUSED,
    PLATEAU,
    Rules,
    Search,
    advance,
    count_around,
)
from search.paths.problem import Move, Problem
from search.paths.running.task import Task, roots_of
from search.paths.space import Encoding
from search.result import Status

MAX_NODES = 2**31
NO_SLOTS, NO_PLATEAUS = np.empty(0, "u4"), np.empty(0, PLATEAU)


class Outcome(NamedTuple):
    """How a search ended. `trail` has the `state` and `action` of each node from the start to the goal."""

    status: Status
    trail: Array | None = None
    cost: float | None = None  # if the trail's actions and this cost can be taken as they are
    below: int | None = None  # expansions with f under that cost
    above: int | None = None
    moves: list[Move] | None = None  # in place of a trail, from a search that ran in Python
    overrides: dict[str, Any] | None = None  # fields of the result that a user's strategy fills in itself


def drive(task: Task, searcher: Any) -> int:
    """Advance a searcher in slices until it ends."""
    steps = first = task.first_slice()
    while True:
        event = searcher.advance(1 if task.watcher else steps)
        if task.watcher:
            task.watcher(searcher)
        if event == NODE_LIMIT:
            raise OutOfBudget(Status.NODE_LIMIT)
        if event != PAUSED:
            return event
        steps = task.budget.next_slice(steps, first if task.watcher else first << 10)


def failure(task: Task) -> Outcome:
    counters = task.counters
    hidden = counters.cutoff or counters.next_bound < math.inf
    return Outcome(Status.CUTOFF if hidden else Status.STUCK if counters.discarded else Status.UNSOLVABLE)


def reset(counters: Counters) -> None:
    """Clear all but the counters that add up over iterations."""
    counters.open = counters.stored = counters.made = counters.current = counters.plateaus = 0
    counters.next_bound, counters.cutoff = math.inf, False


class GraphSearcher:
    """Runs `graph_search` on the task's problem, or on one `side` of a bidirectional search."""

    def __init__(self, task: Task, frontier: Any, rules: Rules, side: tuple[Problem, Encoding] | None = None) -> None:
        problem, encoding = side or (task.problem, task.encoding)
        counters = Counters() if side else task.counters
        reset(counters)
        short = encoding.shallow and isinstance(frontier, Buckets) and frontier.priority.g_weight
        g_type = "i2" if short else "i4" if encoding.unit_costs else "f8"
        nodes = no_nodes(encoding.state_type, g_type, encoding.action_type)
        reached: Any = None  # a hash table, which grows with the nodes
        if task.convention.duplicates != "closed":
            reached = Unrecorded(NO_SLOTS)
        elif encoding.size:
            reached = direct(encoding.size)
        self.task, self.encoding, self.roots = task, encoding, roots_of(problem, encoding)
        self.hashing, self.share = reached is None, 2 if side else 1
        self.search = Search(encoding.space, task.heuristic, frontier, reached, nodes, NO_PLATEAUS, rules, counters, -1)

    def advance(self, steps: int) -> int:
        self.make_room()
        roots, self.roots = self.roots, self.roots[:0]
        return advance(self.search, roots, steps)

    def make_room(self) -> None:
        reached: Any
        space, heuristic, frontier, reached, nodes, plateaus, rules, counters, room = self.search
        made = counters.made
        if made <= room:
            return
        margin = self.encoding.widest + len(self.roots) + 2
        # Small tables are roomy and grow fast, for speed. Large ones are fuller and only double, for memory.
        slots = 3 << 14 if reached is None or not self.hashing else len(reached.slots)
        while (wanted := slots // 3 if slots < 3 << 21 else int(0.8 * slots)) <= made + 2 * margin:
            slots *= 4 if slots < 3 << 20 else 2
        if self.encoding.size:
            wanted = max(wanted, min(self.encoding.size + 2 * margin, 1 << 18))
        table_bytes = 4 * slots if self.hashing else reached.slots.nbytes
        node_bytes = nodes.itemsize + frontier.entries.itemsize
        affordable = min(MAX_NODES, (self.task.budget.bytes // self.share - table_bytes) // node_bytes)
        capacity = min(wanted, affordable)
        if capacity <= made + margin:
            raise OutOfBudget(Status.MEMORY_LIMIT)
        if capacity > len(nodes):  # past 2^18 nodes, reserve all at once: a copy would double the memory
            size = capacity if capacity <= 1 << 18 else min(affordable, 256 * capacity)
            nodes, frontier = enlarged(nodes, size), with_room(frontier, size)
        plateaus = enlarged(plateaus[: counters.plateaus + 1], capacity)
        if self.hashing:
            del self.search  # or a table that has outgrown its room would live on beside the new one
            reached = hashed(slots, reached, self.task.budget.bytes // 4)
            for first in range(1, made + 1, 1 << 22):  # in slices, for Ctrl-C
                rehash(reached, nodes, first, min(first + (1 << 22), made + 1))
        self.search = Search(space, heuristic, frontier, reached, nodes, plateaus, rules, counters, capacity - margin)

    def run(self) -> Outcome:
        found = drive(self.task, self) == FOUND
        _, _, frontier, reached, nodes, plateaus, rules, counters, _ = self.search
        if isinstance(reached, Direct):
            recycle(reached, nodes, counters.made)
        if not found:
            return failure(self.task)
        trail = path_to(nodes, counters.current)
        if rules.by_depth:
            return Outcome(Status.SOLVED, trail)
        cost = nodes["g"].item(counters.current)
        if hasattr(frontier, "priority") and frontier.priority.g_weight:
            return Outcome(Status.SOLVED, trail, cost, *count_around(plateaus, counters, float(cost)))
        return Outcome(Status.SOLVED, trail, cost)


class PathSearcher:
    """Runs `depth_first`, keeping children whose g + h is at most `bound`."""

    def __init__(self, task: Task, rules: Rules, bound: float = math.inf) -> None:
        self.task, self.rules, self.encoding = task, rules, task.encoding
        if self.encoding.forget:
            self.encoding.forget([])
        starts = roots_of(task.problem, self.encoding)
        roots = np.zeros(len(starts), frame_type(self.encoding.state_type, "i4" if task.whole else "f8"))
        roots["state"], roots["action"] = starts["state"], starts["action"]
        roots["h"] = estimators.estimate_codes(self.encoding, task.heuristic, roots["state"])
        if task.whole:
            self.bounds: Any = (int(min(bound, 2**31)),) * 2
        else:
            self.bounds = (bound - abs(bound) * TOLERANCE, bound + abs(bound) * TOLERANCE)
        self.stack, self.path = roots[::-1].copy(), roots[:0]
        counters = task.counters
        reset(counters)
        counters.open, counters.below = len(roots), counters.expanded
        counters.peak_frontier = max(counters.peak_frontier, len(roots))
        counters.peak_stored = max(counters.peak_stored, len(roots))

    def advance(self, steps: int) -> int:
        task, counters = self.task, self.task.counters
        top, depth = counters.open, counters.current
        if self.encoding.forget and len(self.path):  # only the path and the stack are worth their memory
            self.encoding.forget([self.stack["state"][:top], self.path["state"][: depth + 1]])
            self.ancestors = no_ancestors(len(self.path))  # the states have new numbers
        if counters.peak_stored + 2 > len(self.path):
            size = max(256, 2 * counters.peak_stored)
            task.budget.reserve(3 * size * self.stack.itemsize)
            self.stack, self.path = enlarged(self.stack, size + self.encoding.widest + 1), enlarged(self.path, size)
            self.ancestors = no_ancestors(size)
        bounds = *self.bounds, int(min(counters.next_bound, 2**32)) if task.whole else counters.next_bound
        arrays = self.stack, self.path, self.ancestors
        return depth_first(self.encoding.space, task.heuristic, *arrays, self.rules, counters, bounds, steps)

    def run(self) -> Outcome:
        counters = self.task.counters
        if drive(self.task, self) == EXHAUSTED:
            return failure(self.task)
        trail = self.path[: counters.current + 1]
        counters.generated -= later_siblings(self.encoding.space, trail, self.rules)
        cost, (floor, bound) = float(trail["g"][-1]), self.bounds
        if floor <= cost <= bound:
            return Outcome(Status.SOLVED, trail, cost, counters.below, 0)
        return Outcome(Status.SOLVED, trail, cost)


def bounded(task: Task, depth_limit: int | None = None, bound: float = math.inf) -> Outcome:
    """Depth-first search within a depth limit, or a bound on g + h. It keeps only its path unless told `closed`."""
    if task.convention.duplicates != "closed":
        return PathSearcher(task, task.rules(depth_limit=depth_limit), bound).run()
    limited = depth_limit is not None
    rules = task.rules(limited or bound < math.inf, limited, depth_limit, bound)
    return GraphSearcher(task, frontiers.stack(), rules).run()
