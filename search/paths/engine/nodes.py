"""The nodes of a graph search, and the table of the states that they have reached."""

import functools
from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, implements, prefetch, record
from search.compiled.dispatch import jit
from search.compiled.packing import Code, home_slot, scrambled, state_of

# Nodes are numbered from 1 as they are made. Node 0 is nobody: a root's parent, and the holder of an unreached state.
NO_NODE = 0

# Where a node is. One that a better node of its state replaced, or that fell out of the beam, is SUPERSEDED.
SUPERSEDED, OPEN, CLOSED = range(3)

CACHED = 10_000  # so few nodes stay in the processor's cache, and fetching ahead only costs time


@record
class Counters:
    expanded: int
    generated: int
    reopened: int
    peak_frontier: int
    peak_stored: int
    open: int  # how many nodes are in OPEN
    stored: int  # and in OPEN or CLOSED
    made: int
    current: int  # the node in hand, or in a depth-first search its depth
    plateaus: int
    below: int  # expansions with f under the bound
    next_bound: float  # the least f that exceeded the bound
    cutoff: bool  # the depth limit hid a node
    discarded: bool  # a node fell out of the beam


@functools.cache
def no_nodes(state: Any, g: str, action: str) -> Array:
    return np.empty(0, [("state", state), ("parent", "u4"), ("g", g), ("action", action), ("place", "u1")])


class Reached(Protocol):
    """Finds the node that holds a state, in OPEN or in CLOSED."""

    def slot(self, state: Code, nodes: Array) -> int: ...

    def holder(self, slot: int) -> int: ...

    def hold(self, slot: int, state: Code, node: int) -> None: ...

    def expect(self, space: Any, state: Code, last: int) -> None:
        """A hint that this state's children will be looked up soon."""


@implements(Reached)
class Unrecorded(NamedTuple):
    """No table, as in tree search: every state looks new."""

    slots: Array

    def slot(self, state: Code, nodes: Array) -> int:
        return 0

    def holder(self, slot: int) -> int:
        return NO_NODE

    def hold(self, slot: int, state: Code, node: int) -> None:
        pass


@implements(Reached)
class Direct(NamedTuple):
    """A slot for each state, where states are small numbers."""

    slots: Array

    def slot(self, state: Code, nodes: Array) -> int:
        return state

    def holder(self, slot: int) -> int:
        return self.slots[slot]

    def hold(self, slot: int, state: Code, node: int) -> None:
        self.slots[slot] = node


_spare: dict[int, Direct] = {}  # one empty table, by its size


def direct(size: int) -> Direct:
    return _spare.pop(size, None) or Direct(np.zeros(size, "u4"))


def recycle(table: Direct, nodes: Array, made: int) -> None:
    """Keep a large table that was little used for the next search, as a new one would take longer than that search."""
    if 64 * (made + 1000) < len(table.slots):
        table.slots[nodes["state"][1 : made + 1]] = NO_NODE
        _spare.clear()
        _spare[len(table.slots)] = table


@implements(Reached)
class Hashed(NamedTuple):
    """Open addressing. A slot's spare bits hold part of the hash, which saves most looks at the wrong node."""

    slots: Array
    mask: Any  # the bits that hold the node

    def home(self, state: Code) -> Any:
        return home_slot(state, self.slots)

    def tag(self, state: Code) -> Any:
        return np.uint32(scrambled(state)) & ~self.mask

    def slot(self, state: Code, nodes: Array) -> Any:
        slot, tag = self.home(state), self.tag(state)
        while True:
            entry = self.slots[slot]
            if entry == NO_NODE or (entry ^ tag <= self.mask and state_of(nodes[entry & self.mask]) == state):
                return slot
            slot = self.after(slot)

    def after(self, slot: Any) -> Any:
        return slot + np.uint64(1) if slot + np.uint64(1) < np.uint64(len(self.slots)) else np.uint64(0)

    def holder(self, slot: int) -> int:
        return self.slots[slot] & self.mask

    def hold(self, slot: int, state: Code, node: int) -> None:
        self.slots[slot] = self.tag(state) | node

    def expect(self, space: Any, state: Code, last: int) -> None:
        if len(self.slots) > 1 << 20:  # too large for the processor's cache
            for action in space.actions(state, last):
                prefetch(self.slots, self.home(space.result(state, action)))


def hashed(size: int, old: Hashed | None, most: int) -> Hashed:
    """An empty table. A large one grows in place, within room for `most` slots, as new pages are slow to get."""
    room = old.slots.base if old else None
    if old and room is not None and len(room) >= size:
        old.slots.fill(NO_NODE)
    else:
        room = np.zeros(size if size < 1 << 21 else max(size, min(most, 64 * size)), "u4")
    return Hashed(room[:size], np.uint32(2 ** size.bit_length() - 1))


@jit
def rehash(table: Hashed, nodes: Array, first: int, stop: int) -> None:
    for number in range(first, stop):
        prefetch(table.slots, table.home(state_of(nodes[min(number + 24, stop - 1)])))
        if nodes[number].place != SUPERSEDED:  # so no other node has its state
            slot = table.home(state_of(nodes[number]))
            while table.slots[slot] != NO_NODE:
                slot = table.after(slot)
            table.hold(slot, state_of(nodes[number]), number)


@jit
def lineage(nodes: Array, number: int, numbers: Array) -> int:
    """Fill `numbers` from its end with a node and its ancestors. Returns where they begin: below 0 if they overflow."""
    place = len(numbers)
    while number != NO_NODE:
        place -= 1
        numbers[max(place, 0)], number = number, nodes[number].parent
    return place


def path_to(nodes: Array, number: int) -> Array:
    """The nodes from the root to this one."""
    numbers = np.empty(4096, "i8")
    while (first := lineage(nodes, number, numbers)) < 0:
        numbers = np.empty(len(numbers) - first, "i8")
    return nodes.take(numbers[first:])
