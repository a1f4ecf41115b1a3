"""The Python side of `graph_search`: it makes room for the nodes, and reads off the answer."""

import copy
from typing import Any

from search.budget import OutOfBudget
from search.compiled import enlarged
from search.compiled.memory import Block
from search.costs import TOLERANCE, slack
from search.paths import graph_search
from search.paths.engine.buckets import Buckets
from search.paths.engine.frontier import bytes_per_node, with_room
from search.paths.engine.graph_state import GraphSearch
from search.paths.engine.nodes import EXPANDED, OPEN, Counters, no_nodes, path_to
from search.paths.engine.options import FOUND, Options
from search.paths.engine.plateaus import NO_PLATEAUS, count_outside
from search.paths.engine.reached import Direct, Unrecorded, direct, hashed, recycle, rehash
from search.paths.problem import Problem
from search.paths.running.name_order import NameOrder
from search.paths.running.outcome import Outcome, drive, failure
from search.paths.running.task import Task, begin_round, roots_of
from search.paths.space import Encoding
from search.result import Status

MAX_NODES = 2**31
FIRST_SLOTS = 3 << 14
MANY_NODES = 1 << 18  # past this, room for all is reserved at once: a copy would double the memory
REHASH_SLICE = 1 << 22  # nodes, so that Ctrl-C is heard
NO_TABLE = Unrecorded()


class GraphSearcher:
    """Runs `graph_search` on the task's problem, or on one `side` of a bidirectional search."""

    def __init__(
        self, task: Task, frontier: Any, options: Options, side: tuple[Problem, Encoding] | None = None
    ) -> None:
        problem, encoding = side or (task.problem, task.encoding)
        self.task = task
        self.encoding = encoding
        self.options = options
        self.counters = Counters() if side else task.counters
        self.memory = task.budget.bytes // (2 if side else 1)
        self.roots = roots_of(problem, encoding)
        self.frontier = frontier
        if task.convention.ties == "alphabetical":
            self.name_order = NameOrder(self, problem)
        self.unused_frontier = copy.deepcopy(frontier) if task.watcher else None
        self.nodes = no_nodes(encoding.state_type, _g_type(encoding, frontier), encoding.action_type)
        self.plateaus = NO_PLATEAUS
        self.block = Block.take()
        self.room = -1
        self.reached: Any = None  # a hash table, which grows with the nodes
        if not task.convention.has_closed_list:
            self.reached = NO_TABLE
        elif encoding.size:
            self.reached = direct(encoding.size)
        self.hashing = self.reached is None
        begin_round(self.counters)

    def run(self, orders_by_cost: bool = False) -> Outcome:
        """If it `orders_by_cost`, the expansions below and above the solution's cost are counted."""
        with self:
            return self.solution(orders_by_cost) if drive(self.task, self) == FOUND else failure(self.task)

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        """Leave the memory for the next search, unless a trace has yet to read it or the loop was broken off."""
        if self.unused_frontier is None and error in (None, OutOfBudget):
            if isinstance(self.reached, Direct):
                recycle(self.reached, self.nodes, self.counters.made)
            self.block.give_back()

    def solution(self, orders_by_cost: bool) -> Outcome:
        trail, cost = path_to(self.nodes, self.counters.current)
        if self.options.by_depth:
            return Outcome(Status.SOLVED, trail)
        if not orders_by_cost:
            return Outcome(Status.SOLVED, trail, cost)
        tie = slack(cost, TOLERANCE)
        below, above = count_outside(self.plateaus, self.counters, cost - tie, cost + tie)
        return Outcome(Status.SOLVED, trail, cost, below, above)

    def advance(self, steps: int) -> int:
        self.make_room()
        roots = self.roots
        self.roots = roots[:0]
        self.counters.steps_left = steps
        return graph_search.advance(self.search, roots)

    def make_room(self) -> None:
        made = self.counters.made
        if made <= self.room:
            return
        margin = self.encoding.widest + len(self.roots) + 2  # for one expansion
        slots, wanted = self._next_size(made + 2 * margin)
        if self.encoding.size:
            wanted = max(wanted, min(self.encoding.size + 2 * margin, MANY_NODES))
        table_bytes = 4 * slots if self.hashing else self.reached.slots.nbytes
        node_bytes = self.nodes.itemsize + bytes_per_node(self.frontier)
        affordable = min(MAX_NODES, (self.memory - table_bytes) // node_bytes)
        capacity = min(wanted, affordable)
        if capacity <= made + margin:
            raise OutOfBudget(Status.MEMORY_LIMIT)

        vars(self).pop("search", None)  # or the old arrays would live on beside the new ones
        if capacity > len(self.nodes):
            size = capacity if capacity <= MANY_NODES else min(affordable, 256 * capacity)
            self.nodes = enlarged(self.nodes, size, self.block)
            self.frontier = with_room(self.frontier, size, self.block)
        self.plateaus = enlarged(self.plateaus[: self.counters.plateaus + 1], capacity, self.block)
        if self.hashing:
            self.reached = hashed(slots, self.reached, self.task.budget.bytes // 4, self.block)
            least_place = EXPANDED if self.options.drop_on_removal else OPEN
            for first in range(1, made + 1, REHASH_SLICE):
                rehash(self.reached, self.nodes, first, min(first + REHASH_SLICE, made + 1), least_place)
        self.room = capacity - margin
        self.search = GraphSearch(
            problem=self.encoding.space,
            heuristic=self.task.heuristic,
            frontier=self.frontier,
            reached=self.reached,
            nodes=self.nodes,
            plateaus=self.plateaus,
            options=self.options,
            counters=self.counters,
            room=self.room,
        )

    def _next_size(self, needed: int) -> tuple[int, int]:
        """The slots of a hash table for more nodes than these, and how many nodes it is for.

        Small tables are roomy and grow fast, for speed. Large ones are fuller and only double, for memory.
        """
        slots = len(self.reached.slots) if self.hashing and self.reached else FIRST_SLOTS
        while True:
            nodes = slots // 3 if slots < 3 << 21 else int(0.8 * slots)
            if nodes > needed:
                return slots, nodes
            slots *= 4 if slots < 3 << 20 else 2


def _g_type(encoding: Encoding, frontier: Any) -> str:
    """The narrowest type that holds every g."""
    if encoding.shallow and isinstance(frontier, Buckets) and frontier.priority.g_weight:
        return "i2"
    return "i4" if encoding.unit_costs else "f8"
