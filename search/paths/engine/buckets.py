"""Quicker ways to keep OPEN in the order of `Heap`, by dealing the nodes into buckets instead of comparing them."""

import functools
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, int64, prefetch, record, select, trailing_zeros, uint32, uint64
from search.paths.engine.deque import NO_ENTRIES
from search.paths.engine.frontier import Frontier
from search.paths.engine.heap import ENTRY, LOWEST_FIRST, ONE, Heap, Priority, f_of, heap, key_of
from search.paths.engine.nodes import NO_NODE
from search.paths.space import Encoding
from search.words import Words

LIST = np.dtype([("head", "u4"), ("tail", "u4")])
WORD = uint64(64)  # bits
MAX_LISTS = 2**17


@record
class BucketState:
    first: np.uint64  # no lower bucket holds a node
    upcoming: np.uint32  # the node that is likely to be next


@implements(Frontier)
class Buckets(NamedTuple):
    """Constant time, where f and h are small whole numbers: a linked list for each (f, h)."""

    entries: Array  # the node after each node in its list
    state: BucketState
    priority: Priority
    lists: Array  # the head and tail of each. A ring, as the values of f in OPEN lie close together
    used: Array  # a bit for each list that holds a node. The others hold anything
    h_bits: int  # a bucket's number is f, and then this many bits of h

    def rule(self) -> Words:
        return LOWEST_FIRST

    def push(self, node: int, g: float, h: float) -> None:
        f = int64(self.priority.f(g, h))
        bucket = uint64(f << self.h_bits | int64(h) & (1 << self.h_bits) - 1)
        self.state.first = select(bucket < self.state.first, bucket, self.state.first)
        place = self.place_of(bucket)
        chain = self.lists[place]
        was_used = self.used[place // WORD] >> place % WORD & ONE
        self.used[place // WORD] |= ONE << place % WORD
        if self.priority.newest:
            self.entries[node] = select(was_used, chain.head, uint32(NO_NODE))
            chain.head = node
        else:
            self.entries[select(was_used, chain.tail, uint32(NO_NODE))] = node
            self.entries[node] = NO_NODE
            chain.head = select(was_used, chain.head, uint32(node))
            chain.tail = node

    def pop(self) -> int:
        place = self.place_of(self.first_bucket())
        chain = self.lists[place]
        node = chain.head
        following = self.entries[node]
        chain.head = self.state.upcoming = following
        self.used[place // WORD] ^= uint64(following == NO_NODE) << place % WORD
        return node

    def place_of(self, bucket: int) -> int:
        return bucket & uint64(len(self.lists) - 1)

    def first_bucket(self) -> int:
        """Look through `used`, a word at a time."""
        bucket = self.state.first
        ahead = self.used[self.place_of(bucket) // WORD] >> bucket % WORD
        while not ahead:
            bucket += WORD - bucket % WORD
            ahead = self.used[self.place_of(bucket) // WORD]
        bucket += trailing_zeros(ahead)
        self.state.first = bucket
        return bucket

    def lowest_f(self) -> int:
        return int64(self.first_bucket()) >> self.h_bits

    def last_f(self) -> int:
        return int64(self.state.first) >> self.h_bits

    def upcoming(self) -> int:
        return self.state.upcoming

    def fetch_ahead(self, nodes: Array) -> None:
        after_next = self.entries[self.state.upcoming]
        prefetch(nodes, after_next)
        prefetch(self.entries, after_next)


def buckets(priority: Priority, encoding: Encoding, ceiling: int | None) -> Buckets | None:
    """None unless every f is a whole number, and those in OPEN lie close together."""
    if encoding.max_step_cost is None or ceiling is None:
        return None
    plan = _plan(priority, encoding.max_step_cost, ceiling)
    if plan is None:
        return None
    whole_priority, h_bits, count = plan
    state = BucketState()
    state.first = 2**63
    return Buckets(
        entries=NO_ENTRIES,
        state=state,
        priority=whole_priority,
        lists=np.empty(count, LIST),
        used=np.zeros(count // 64, "u8"),
        h_bits=h_bits,
    )


@functools.lru_cache(64)
def _plan(priority: Priority, max_step_cost: int, ceiling: int) -> tuple[Priority, int, int] | None:
    """The same priority in integers, the bits of h in a bucket's number, and how many lists the ring needs."""
    if priority.g_weight not in (0, 1) or priority.h_weight % 1 or not 0 <= priority.h_weight <= 100:
        return None
    whole = priority._replace(g_weight=int(priority.g_weight), h_weight=int(priority.h_weight))
    h_bits = ceiling.bit_length() if whole.low_h and whole.g_weight else 0
    f_bits = int(2 * whole.h_weight * ceiling + max_step_cost).bit_length()
    count = max(64, 1 << f_bits + h_bits)
    return (whole, h_bits, count) if count <= MAX_LISTS else None


DAYS, PER_DAY = 4096, 64
CROWDED = 1024  # nodes in OPEN
LAST_DAY = 2**50  # floats tell whole numbers apart well past this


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

    def rule(self) -> Words:
        return LOWEST_FIRST

    def push(self, node: int, g: float, h: float) -> None:
        key = key_of(self.heap.priority.f(g, h))
        tie = self.heap.tie_of(node, h)
        time = f_of(key) * self.pace
        if self.cursor.waiting + self.heap.size() > CROWDED and 1 <= time - self.cursor.today < DAYS:
            day = int64(time) % DAYS
            if self.counts[day] < PER_DAY:
                entry = self.days[day * PER_DAY + self.counts[day]]
                entry.key = key
                entry.tie = tie
                self.counts[day] += 1
                self.cursor.waiting += 1
                return
        self.heap.insert(key, tie)

    def pop(self) -> int:
        self.lowest_f()
        return self.heap.pop()

    def lowest_f(self) -> float:
        """Move on to the day of the first node."""
        heap = self.heap
        cursor = self.cursor
        while cursor.waiting and (not heap.size() or heap.lowest_f() * self.pace >= cursor.today):
            cursor.today += 1
            day = cursor.today % DAYS
            for entry in self.days[day * PER_DAY : day * PER_DAY + self.counts[day]]:
                heap.insert(entry.key, entry.tie)
            cursor.waiting -= self.counts[day]
            self.counts[day] = 0
        if not cursor.waiting:
            cursor.today = int64(min(max(heap.lowest_f() * self.pace, 0), LAST_DAY))
        return heap.lowest_f()

    def last_f(self) -> float:
        return self.heap.last_f()

    def upcoming(self) -> int:
        return self.heap.upcoming()

    def fetch_ahead(self, nodes: Array) -> None:
        for place in (1, 2, 3):  # the heap's root and its children
            prefetch(nodes, self.heap.node_of(self.heap.entries[place].tie))


def calendar(priority: Priority, encoding: Encoding) -> Calendar | None:
    """None unless OPEN may grow large, and f grows with the path."""
    if not encoding.stride or priority.g_weight <= 0:
        return None
    return Calendar(
        heap=heap(priority),
        cursor=Cursor(),
        days=np.empty(DAYS * PER_DAY, ENTRY),
        counts=np.zeros(DAYS, "u1"),
        pace=DAYS / encoding.stride,
    )
