"""The table of reached states, which finds a state's node in OPEN or in CLOSED."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, implements, jit, prefetch, uint32, uint64
from search.compiled.memory import Block
from search.compiled.packing import Code, scrambled, slot_of, state_of
from search.paths.engine.nodes import NO_NODE

SLOT = np.dtype("u4")
LARGE = 1 << 21  # slots


class Reached(Protocol):
    def slot(self, state: Code, nodes: Array) -> int:
        """Where this state is in the table, or where it would go."""

    def node_at(self, slot: int) -> int: ...

    def put(self, slot: int, state: Code, node: int) -> None: ...

    def expect(self, space: Any, state: Code, last: int) -> None:
        """This state's children will be looked up soon, so their slots can be fetched from memory."""


@implements(Reached)
class Unrecorded(NamedTuple):
    """No table, as in tree search: every state looks new."""

    slots: Array = np.empty(0, "u4")

    def slot(self, state: Code, nodes: Array) -> int:
        return 0

    def node_at(self, slot: int) -> int:
        return NO_NODE

    def put(self, slot: int, state: Code, node: int) -> None:
        pass


@implements(Reached)
class Direct(NamedTuple):
    """A slot for each state, where states are small numbers."""

    slots: Array

    def slot(self, state: Code, nodes: Array) -> int:
        return state

    def node_at(self, slot: int) -> int:
        return self.slots[slot]

    def put(self, slot: int, state: Code, node: int) -> None:
        self.slots[slot] = node


_spare: dict[int, Direct] = {}  # one empty table, by its size


def direct(size: int) -> Direct:
    return _spare.pop(size, None) or Direct(slots=np.zeros(size, "u4"))


def recycle(table: Direct, nodes: Array, made: int) -> None:
    """Keep a large table that was little used for the next search, as a new one would take longer than that search."""
    if 64 * (made + 1000) < len(table.slots):
        table.slots[nodes["state"][1 : made + 1]] = NO_NODE
        _spare.clear()
        _spare[len(table.slots)] = table


@implements(Reached)
class Hashed(NamedTuple):
    """Open addressing. A slot's spare bits hold a tag from the hash, which saves most looks at the wrong node."""

    slots: Array
    mask: int  # the bits that hold the node

    def slot(self, state: Code, nodes: Array) -> int:
        slot = self.home(state)
        tag = self.tag(state)
        while True:
            entry = self.slots[slot]
            if entry == NO_NODE:
                return slot
            if entry ^ tag <= self.mask and state_of(nodes[entry & self.mask]) == state:
                return slot
            slot = self.after(slot)

    def node_at(self, slot: int) -> int:
        return self.slots[slot] & self.mask

    def put(self, slot: int, state: Code, node: int) -> None:
        self.slots[slot] = self.tag(state) | node

    def home(self, state: Code) -> int:
        return slot_of(scrambled(state), self.slots)

    def tag(self, state: Code) -> int:
        return uint32(scrambled(state)) & ~self.mask

    def after(self, slot: int) -> int:
        following = slot + uint64(1)
        return following if following < uint64(len(self.slots)) else uint64(0)

    def expect(self, space: Any, state: Code, last: int) -> None:
        if len(self.slots) > 1 << 20:  # too large for the processor's cache
            for action in space.actions(state, last):
                prefetch(self.slots, self.home(space.result(state, action)))


def hashed(size: int, old: Hashed | None, most: int, block: Block) -> Hashed:
    """An empty table. A large one grows in place, within room for `most` slots, as new pages are slow to get."""
    if size < LARGE:
        room = block.empty(size, SLOT)
        room.fill(NO_NODE)
    elif old and len(old.slots) >= LARGE and len(old.slots.base) >= size:
        room = old.slots.base
        old.slots.fill(NO_NODE)
    else:
        room = np.zeros(max(size, min(most, 64 * size)), SLOT)
    return Hashed(slots=room[:size], mask=uint32(2 ** size.bit_length() - 1))


@jit
def rehash(table: Hashed, nodes: Array, first: int, stop: int, least_place: int) -> None:
    """Put these nodes in a new table, if they have got as far as `least_place`."""
    for number in range(first, stop):
        later = nodes[min(number + 24, stop - 1)]
        prefetch(table.slots, table.home(state_of(later)))
        if nodes[number].place >= least_place:  # so no other node has its state
            state = state_of(nodes[number])
            slot = table.home(state)
            while table.slots[slot] != NO_NODE:
                slot = table.after(slot)
            table.put(slot, state, number)
