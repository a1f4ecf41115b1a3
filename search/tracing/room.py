"""How much a trace may hold. Its size counts each node as the letters of its name, and `NODE` more."""

from typing import Self

NODE = 20
EARNED = 200  # of size, by each step. Most problems need less, so only their steps are limited
SPARE_A_STEP, LEAST_SPARE = 2_000, 2_000_000


class Room(int):
    """The most steps of a trace, with the `spare` size that it may have beyond what its steps earn.

    Unless the search `goes_on`, it may end once its trace is full.
    """

    spare: int
    goes_on: bool

    def __new__(cls, steps: int, spare: int | None = None, goes_on: bool = True) -> Self:
        room = super().__new__(cls, steps)
        room.goes_on = goes_on
        room.spare = max(LEAST_SPARE, SPARE_A_STEP * steps) if spare is None else spare
        return room

    def is_outgrown(self, steps: int, size: int) -> bool:
        return size > self.spare + EARNED * steps
