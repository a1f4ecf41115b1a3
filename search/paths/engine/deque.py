"""A list of node numbers that grows at its back and shrinks at either end."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, record, uint64

NO_ENTRIES = np.empty(0, "u4")


@record
class Ends:
    first: int
    stop: int


@compiled
class Deque(NamedTuple):
    entries: Array  # those in use lie from `first` to `stop`
    ends: Ends

    def size(self) -> int:
        return self.ends.stop - self.ends.first

    def append(self, node: int) -> None:
        self.entries[uint64(self.ends.stop)] = node
        self.ends.stop += 1

    def pop(self) -> int:
        self.ends.stop -= 1
        return self.entries[uint64(self.ends.stop)]

    def popleft(self) -> int:
        self.ends.first += 1
        return self.entries[uint64(self.ends.first - 1)]

    def near_front(self) -> int:
        """The fifth node, or else the last that was appended."""
        return self.entries[uint64(min(self.ends.first + 4, self.ends.stop - 1))]


def deque() -> Deque:
    return Deque(entries=NO_ENTRIES, ends=Ends())
