"""Quicker ways to keep OPEN in the order of `Heap`, by dealing the nodes into buckets instead of comparing them."""

from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements, prefetch, record, select, trailing_zeros
from search.paths.engine.nodes import CACHED, NO_NODE, Counters
from search.paths.frontiers import ENTRY, NO_NODES, ONE, Ends, Frontier, Heap, Priority, f_of, heap
from search.paths.space import Encoding

LIST = np.dtype([("head", "u4"), ("tail", "u4")])
SIX, LOW = np.uint64(6), np.uint64(63)
DAYS, PER_DAY, CROWDED = 4096, 64, 1024
LAST_DAY = 2**50  # floats tell whole numbers apart well past this


@implements(Frontier)
class Buckets(NamedTuple):
    """Constant time, where f and h are small whole numbers: a list for each (f, h)."""

    entries: Array  # the node after each node in its list
    ends: Ends  # no bucket below `first` holds a node, and `stop` is the node that is likely to be next
    priority: Priority
    lists: Array  # the head and tail of each. A ring, as the values of f in OPEN lie close together
    used: Array  # a bit for each list that holds a node. The others hold anything
    h_bits: int

    def push(self, node: int, g: float, h: Any) -> None:
        bucket = np.uint64(np.int64(self.priority.f(g, h)) << self.h_bits | h & (1 << self.h_bits) - 1)
        self.ends.first = select(bucket < self.ends.first, bucket, self.ends.first)
        place = bucket & np.uint64(len(self.lists) - 1)
        chain, used, nobody = self.lists[place], self.used[place >> SIX] >> (place & LOW) & ONE, np.uint32(NO_NODE)
        self.used[place >> SIX] |= ONE << (place & LOW)
        if self.priority.newest:
            self.entries[node], chain.head = select(used, chain.head, nobody), node
        else:
            self.entries[select(used, chain.tail, nobody)], self.entries[node] = node, NO_NODE
            chain.head, chain.tail = select(used, chain.head, np.uint32(node)), node

    def lowest(self) -> Any:
        bucket, ring = self.ends.first, np.uint64(len(self.lists) - 1)
        ahead = self.used[(bucket & ring) >> SIX] >> (bucket & LOW)
        while not ahead:
            bucket = (bucket | LOW) + ONE
            ahead = self.used[(bucket & ring) >> SIX]
        self.ends.first = bucket + trailing_zeros(ahead)
        return np.int64(self.ends.first) >> self.h_bits

    def pop(self, nodes: Array, counters: Counters) -> tuple[int, Any]:
        f = self.lowest()
        place = self.ends.first & np.uint64(len(self.lists) - 1)
        chain = self.lists[place]
        node = chain.head
        self.ends.stop = chain.head = self.entries[node]
        self.used[place >> SIX] ^= np.uint64(chain.head == NO_NODE) << (place & LOW)
        if counters.made > CACHED:
            prefetch(nodes, self.entries[chain.head])
            prefetch(self.entries, self.entries[chain.head])
        return node, f

    def upcoming(self) -> int:
        return self.ends.stop


@record
class Cursor:
    today: int
    waiting: int  # how many nodes


@implements(Frontier)
class Calendar(NamedTuple):
    """For any costs. A node's day is its f times `pace`, rounded down.

    Once OPEN is crowded, a node of a later day waits unsorted until that day, so that the heap stays small.
    """

    heap: Heap  # the nodes up to today, and any that found no place to wait
    cursor: Cursor
    days: Array  # a ring, with PER_DAY entries for each
    counts: Array
    pace: float

    @property
    def entries(self) -> Array:
        return self.heap.entries

    @property
    def priority(self) -> Priority:
        return self.heap.priority

    def push(self, node: int, g: float, h: float) -> None:
        (key, tie), cursor = self.heap.entry(node, g, h), self.cursor
        if (
            cursor.waiting + np.int64(self.heap.ends.stop) > CROWDED
            and 1 <= f_of(key) * self.pace - cursor.today < DAYS
        ):
            day = np.int64(f_of(key) * self.pace) % DAYS
            if self.counts[day] < PER_DAY:
                entry = self.days[day * PER_DAY + self.counts[day]]
                entry.key, entry.tie, cursor.waiting = key, tie, cursor.waiting + 1
                self.counts[day] += 1
                return
        self.heap.insert(key, tie)

    def lowest(self) -> float:
        heap, cursor = self.heap, self.cursor
        while cursor.waiting and (not heap.ends.stop or heap.lowest() * self.pace >= cursor.today):
            cursor.today += 1
            day = cursor.today % DAYS
            for entry in self.days[day * PER_DAY : day * PER_DAY + self.counts[day]]:
                heap.insert(entry.key, entry.tie)
            cursor.waiting, self.counts[day] = cursor.waiting - self.counts[day], 0
        if not cursor.waiting:
            cursor.today = np.int64(min(max(heap.lowest() * self.pace, 0), LAST_DAY))
        return heap.lowest()

    def pop(self, nodes: Array, counters: Counters) -> tuple[Any, float]:
        self.lowest()
        for soon in (2, 3):  # the children of the heap's root
            prefetch(nodes, self.heap.node(self.heap.entries[soon].tie))
        return self.heap.pop(nodes, counters)

    def upcoming(self) -> int:
        return self.heap.upcoming()


def lowest_first(priority: Priority, encoding: Encoding, ceiling: int | None) -> Heap | Buckets | Calendar:
    """The quickest that fits. `ceiling` is the most that h is, if it is whole."""
    g_weight, h_weight, low_h, newest = priority
    if encoding.max_step_cost is not None and ceiling is not None and h_weight % 1 == 0 and h_weight <= 100:
        h_bits = ceiling.bit_length() if low_h and g_weight else 0
        ring = 1 << int(2 * h_weight * ceiling + encoding.max_step_cost).bit_length() + h_bits
        if ring <= 1 << 17:
            whole, ring, ends = Priority(int(g_weight), int(h_weight), low_h, newest), max(ring, 64), Ends()
            ends.first = 2**63
            return Buckets(NO_NODES, ends, whole, np.empty(ring, LIST), np.zeros(ring // 64, "u8"), h_bits)
    if encoding.stride and g_weight:
        days, counts = np.empty(DAYS * PER_DAY, ENTRY), np.zeros(DAYS, "u1")
        return Calendar(heap(priority), Cursor(), days, counts, DAYS / encoding.stride)
    return heap(priority)
