"""The orders of OPEN. They are all that sets one graph search apart from another."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import (
    Array,
    compiled,
    enlarged,
    implements,
    inline,
    record,
)
from search.paths.engine.nodes import NO_NODE, OPEN, SUPERSEDED, Counters

ENTRY = np.dtype([("key", "i8"), ("tie", "i8")])
ONE = np.uint64(1)


@record
class Ends:
    first: np.uint64
    stop: np.uint64


class Frontier(Protocol):
    """OPEN, as node numbers. `entries` has a place for every node; the search enlarges it as it goes."""

    entries: Array

    def push(self, node: int, g: float, h: float) -> None: ...

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, float]:
        """The next node, which may be SUPERSEDED by now, and its f."""

    def upcoming(self) -> int:
        """A node that is likely to be taken soon, or NO_NODE."""
        return NO_NODE


@compiled
class Priority(NamedTuple):
    """f = g_weight * g + h_weight * h, and what decides between equal f."""

    g_weight: float
    h_weight: float
    low_h: bool
    newest: bool

    def f(self, g: float, h: float) -> float:
        return self.g_weight * g + (self.h_weight * h if self.h_weight else 0)


@implements(Frontier)
class Queue(NamedTuple):
    """First in, first out."""

    entries: Array
    ends: Ends

    def push(self, node: int, g: float, h: float) -> None:
        self.entries[self.ends.stop] = node
        self.ends.stop += ONE

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, float]:
        self.ends.first += ONE
        return self.entries[self.ends.first - ONE], 0

    def upcoming(self) -> int:
        return self.entries[min(self.ends.first + np.uint64(4), self.ends.stop - ONE)]


@implements(Frontier)
class Stack(NamedTuple):
    """A node's children go to the front of OPEN, in their own order."""

    entries: Array
    ends: Ends  # the newest children lie from `first` to `stop`

    def push(self, node: int, g: float, h: float) -> None:
        self.entries[self.ends.stop] = node
        self.ends.stop += ONE

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, float]:
        entries, low, high = self.entries, self.ends.first, self.ends.stop
        while low + ONE < high:  # turn the newest children over, so that the first is on top
            high -= ONE
            entries[low], entries[high] = entries[high], entries[low]
            low += ONE
        self.ends.first = self.ends.stop = self.ends.stop - ONE
        return entries[self.ends.stop], 0


@inline
def before(key: int, tie: int, other_key: int, other_tie: int) -> bool:
    return key < other_key + (tie < other_tie)


@inline
def f_of(key: int) -> float:
    return np.int64((key ^ (key >> 63 & (1 << 51) - 1)) << 12).view(np.float64)


@implements(Frontier)
class Heap(NamedTuple):
    """Lowest f first: a binary heap. Floats are compared by their bits, which is quicker."""

    entries: Array  # from 1. `tie` holds h, to 7 digits, and then the node
    ends: Ends
    priority: Priority

    def push(self, node: int, g: float, h: float) -> None:
        key, tie = self.entry(node, g, h)
        self.insert(key, tie)

    def entry(self, node: int, g: float, h: float) -> tuple[Any, Any]:
        f = np.float64(self.priority.f(g, h)).view(np.int64)
        key = (f + 2048 >> 12) ^ (f >> 63 & (1 << 51) - 1)  # rounded, so that 0.1 + 0.2 ties with 0.3
        low = np.int64(np.float32(h if self.priority.low_h else 0).view(np.int32))
        return key, (low ^ (low >> 31 & 0x7FFFFFFF)) << 32 | node ^ (0xFFFFFFFF if self.priority.newest else 0)

    def node(self, tie: Any) -> Any:
        return np.uint32(tie ^ (-1 if self.priority.newest else 0))

    def insert(self, key: Any, tie: Any) -> None:
        self.ends.stop += ONE
        self.sift_up(self.ends.stop, key, tie)

    def sift_up(self, hole: Any, key: Any, tie: Any) -> None:
        entries = self.entries
        while hole > ONE and before(key, tie, entries[hole >> ONE].key, entries[hole >> ONE].tie):
            entries[hole].key, entries[hole].tie = entries[hole >> ONE].key, entries[hole >> ONE].tie
            hole >>= ONE
        entries[hole].key, entries[hole].tie = key, tie

    def lowest(self) -> float:
        return f_of(self.entries[1].key)

    def upcoming(self) -> int:
        return self.node(self.entries[1].tie) if self.ends.stop else np.uint32(NO_NODE)

    def pop(self, nodes: Array, counters: Counters) -> tuple[Any, float]:
        entries, last, hole = self.entries, self.ends.stop, ONE
        node, f = self.node(entries[1].tie), self.lowest()
        while hole << ONE < last:  # the hole sinks to a leaf, and the last entry rises from there
            child = hole << ONE
            left, right = entries[child], entries[child + ONE]
            child += np.uint64(before(right.key, right.tie, left.key, left.tie))
            entries[hole].key, entries[hole].tie = entries[child].key, entries[child].tie
            hole = child
        self.sift_up(hole, entries[last].key, entries[last].tie)
        self.ends.stop = last - ONE
        return node, f


@implements(Frontier)
class SortedStack(NamedTuple):
    """A node's children go to the front of OPEN, sorted by f."""

    entries: Array
    ends: Ends
    heap: Heap  # the newest children

    def push(self, node: int, g: float, h: float) -> None:
        self.heap.push(node, g, h)

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, float]:
        bottom = self.ends.stop
        self.ends.stop = bottom + self.heap.ends.stop - ONE
        while self.heap.ends.stop:
            place = bottom + self.heap.ends.stop - ONE
            self.entries[place] = self.heap.pop(nodes, counters)[0]
        return self.entries[self.ends.stop], 0


@implements(Frontier)
class Beam(NamedTuple):
    """Level by level, keeping of each level only the `width` nodes of lowest f."""

    entries: Array
    ends: Ends
    heap: Heap  # the next level
    width: int

    def push(self, node: int, g: float, h: float) -> None:
        self.heap.push(node, g, h)

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, float]:
        if self.ends.first == self.ends.stop:
            self.ends.first = self.ends.stop = 0
            while self.heap.ends.stop:
                node = self.heap.pop(nodes, counters)[0]
                if self.ends.stop < np.uint64(self.width):
                    self.entries[self.ends.stop] = node
                    self.ends.stop += ONE
                elif nodes[node].place == OPEN:
                    nodes[node].place = SUPERSEDED
                    counters.open, counters.stored, counters.discarded = counters.open - 1, counters.stored - 1, True
        self.ends.first += ONE
        return self.entries[self.ends.first - ONE], 0


NO_NODES, NO_ENTRIES = np.empty(0, "u4"), np.empty(0, ENTRY)


def queue() -> Queue:
    return Queue(NO_NODES, Ends())


def stack() -> Stack:
    return Stack(NO_NODES, Ends())


def heap(priority: Priority) -> Heap:
    return Heap(NO_ENTRIES, Ends(), priority)


def sorted_stack(priority: Priority) -> SortedStack:
    return SortedStack(NO_NODES, Ends(), heap(priority))


def beam(priority: Priority, width: int) -> Beam:
    return Beam(NO_NODES, Ends(), heap(priority), width)


def with_room(frontier: Any, size: int) -> Any:
    """The same frontier, able to hold `size` nodes."""
    if hasattr(frontier, "heap"):
        frontier = frontier._replace(heap=with_room(frontier.heap, size))
    if frontier._fields[0] == "entries":
        frontier = type(frontier)(enlarged(frontier.entries, size), *frontier[1:])
    return frontier
