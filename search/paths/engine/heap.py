"""OPEN with the lowest f first: a binary heap, ordered by (f, h, age)."""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, between, compiled, implements, inline, int64, record, select, uint32, uint64
from search.compiled import cpython as py
from search.compiled.numbers import float32_bits, float_bits, float_from_bits, in_order
from search.costs import TIE
from search.paths.engine.frontier import Frontier
from search.paths.engine.nodes import NO_NODE
from search.words import Words, both

# Integers are quicker to compare than tuples of floats. So `key` stands for f, and `tie` for h and then the age.
ENTRY = np.dtype([("key", "i8"), ("tie", "i8")])
NO_ENTRIES = np.empty(0, ENTRY)
ONE = uint64(1)  # a plain 1 would make a place signed
ROOT = ONE  # the place of the first entry. The children of place p are 2p and 2p + 1
LOWEST_FIRST = both("The node of lowest f is taken first.", "f 最小的节点最先取出。")
ROUNDED_BITS = 52 + int(math.log2(TIE))  # the lowest of the 52 bits that hold a float's digits


@record
class Names:
    comes_first: int  # the address of a Python function, which says if one node's name is before another's


@compiled
class Priority(NamedTuple):
    """f = g_weight * g + h_weight * h, and what decides between equal f."""

    g_weight: float
    h_weight: float
    low_h: bool  # first the lower h
    newest: bool  # and then the newer node, in place of the older
    names: Names | None = None  # or else the node whose name is first

    def f(self, g: float, h: float) -> float:
        return self.g_weight * g + (self.h_weight * h if self.h_weight else 0)


@inline
def key_of(f: float) -> int:
    """An integer in the order of f, rounded to 12 digits so that 0.1 + 0.2 ties with 0.3.

    From 1 / TIE on, rounding would make whole numbers tie, and the smallest floats have no digits to spare.
    """
    bits = float_bits(f)
    rounded = bits + (1 << ROUNDED_BITS - 1) >> ROUNDED_BITS << ROUNDED_BITS
    return in_order(select(between(2.0**-1000, abs(f), 1 / TIE), rounded, bits))


@inline
def f_of(key: int) -> float:
    return float_from_bits(in_order(key))


@inline
def name_is_first(names: Names | None, node: int, other: int) -> bool:
    if names is None:  # Numba leaves out the rest only where the None is an argument
        return False
    return py.ask(names.comes_first, node, other) > 0


@record
class HeapState:
    size: np.uint64
    last_key: int  # of the entry that was popped last


@implements(Frontier)
class Heap(NamedTuple):
    entries: Array
    state: HeapState
    priority: Priority

    def rule(self) -> Words:
        return LOWEST_FIRST

    def push(self, node: int, g: float, h: float) -> None:
        self.insert(key_of(self.priority.f(g, h)), self.tie_of(node, h))

    def pop(self) -> int:
        first = self.entries[ROOT]
        node = self.node_of(first.tie)
        self.state.last_key = first.key
        last = self.entries[self.state.size]
        self.sift_up(self.sink_hole(), last.key, last.tie)
        self.state.size -= ONE
        return node

    def size(self) -> int:
        return int64(self.state.size)

    def lowest_f(self) -> float:
        return f_of(self.entries[ROOT].key)

    def last_f(self) -> float:
        return f_of(self.state.last_key)

    def upcoming(self) -> int:
        return self.node_of(self.entries[ROOT].tie) if self.state.size else uint32(NO_NODE)

    def tie_of(self, node: int, h: float) -> int:
        """h, to 7 digits, in the high half. The node's number, which is its age, in the low half."""
        h_bits = int64(float32_bits(h if self.priority.low_h else 0.0)) << 32
        return in_order(h_bits) >> 32 << 32 | self.node_of(node)

    def node_of(self, tie: int) -> int:
        """The low half, with every bit turned over if the newest comes first."""
        return uint32(tie ^ (-1 if self.priority.newest else 0))

    def before(self, key: int, tie: int, other_key: int, other_tie: int) -> bool:
        if self.priority.names is not None and key == other_key:
            return name_is_first(self.priority.names, self.node_of(tie), self.node_of(other_tie))
        return key < other_key + (tie < other_tie)  # `(key, tie) < (other_key, other_tie)`, without a branch

    def insert(self, key: int, tie: int) -> None:
        self.state.size += ONE
        self.sift_up(self.state.size, key, tie)

    def sink_hole(self) -> int:
        """Fill the root's place from below, level by level. Returns the leaf's place that is left empty."""
        entries = self.entries
        size = self.state.size
        hole = ROOT
        while hole + hole < size:
            left = entries[hole + hole]
            right = entries[hole + hole + ONE]
            child = hole + hole + uint64(self.before(right.key, right.tie, left.key, left.tie))
            entries[hole].key = entries[child].key
            entries[hole].tie = entries[child].tie
            hole = child
        return hole

    def sift_up(self, hole: int, key: int, tie: int) -> None:
        """Put an entry in an empty place, or as far above it as it belongs."""
        entries = self.entries
        while hole > ROOT:
            parent = entries[hole >> ONE]
            if not self.before(key, tie, parent.key, parent.tie):
                break
            entries[hole].key = parent.key
            entries[hole].tie = parent.tie
            hole >>= ONE
        entries[hole].key = key
        entries[hole].tie = tie


def heap(priority: Priority) -> Heap:
    return Heap(entries=NO_ENTRIES, state=HeapState(), priority=priority)
