"""From a packed state to the row of integers that a user's compiled code reads."""

from typing import NamedTuple, Protocol

import numpy as np

from search.compiled import Array, implements, int64
from search.compiled.packing import Code, bits_at


class Cells(Protocol):
    @property
    def row(self) -> Array: ...

    def unpack(self, state: Code) -> None:
        """Into `row`."""


@implements(Cells)
class Fields(NamedTuple):
    """Of a state that a `Packing` has laid out."""

    row: Array
    offsets: Array
    mask: int
    least: int  # the number that is packed as 0

    def unpack(self, state: Code) -> None:
        for i in range(len(self.row)):
            self.row[i] = (bits_at(state, self.offsets[i]) & self.mask) + self.least


def fields(offsets: Array, mask: int, least: int = 0) -> Fields:
    return Fields(row=np.zeros(len(offsets), "i8"), offsets=offsets, mask=mask, least=least)


@implements(Cells)
class Coordinates(NamedTuple):
    """The x and y of a grid's cell."""

    row: Array
    width: int

    def unpack(self, state: int) -> None:
        self.row[1], self.row[0] = divmod(int64(state), self.width)


def coordinates(width: int) -> Coordinates:
    return Coordinates(row=np.zeros(2, "i8"), width=width)
