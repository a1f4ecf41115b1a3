"""A hash table of the states on the current path, so that looking for one takes no longer as the path grows."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled
from search.compiled.packing import Code, scrambled, slot_of, state_of


@compiled
class Ancestors(NamedTuple):
    latest: Array  # by hash: 1 + the depth of the deepest such state, or 0
    earlier: Array  # by depth: the same for the next such state above it
    size: Array  # how many states it holds

    def slot(self, state: Code) -> int:
        return slot_of(scrambled(state), self.latest)

    def cut(self, path: Array, depth: int) -> None:
        """Take out the states from this depth down."""
        while self.size[0] > depth:
            self.size[0] -= 1
            deepest = self.size[0]
            self.latest[self.slot(state_of(path[deepest]))] = self.earlier[deepest]

    def extend(self, path: Array, depth: int) -> None:
        """Put in the states down to this depth."""
        while self.size[0] <= depth:
            deepest = self.size[0]
            slot = self.slot(state_of(path[deepest]))
            self.earlier[deepest] = self.latest[slot]
            self.latest[slot] = deepest + 1
            self.size[0] += 1

    def contains(self, state: Code, path: Array) -> bool:
        place = self.latest[self.slot(state)]
        while place and state_of(path[place - 1]) != state:
            place = self.earlier[place - 1]
        return place != 0


def no_ancestors(depth: int) -> Ancestors:
    """An empty table for a path this deep. The loop fills it from the path."""
    return Ancestors(latest=np.zeros(4 * depth, "u4"), earlier=np.empty(depth, "u4"), size=np.zeros(1, "u4"))
