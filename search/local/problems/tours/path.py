"""A tour that is cut open. Its stretches are reversed only on paper, so a chain that fails has nothing to undo."""

from typing import NamedTuple

from search.compiled import Array, compiled, int64, record, select, uint32, uint64
from search.local.problems.tours.rejoins import Rejoins


@record
class Cut:
    origin: int  # the place in the tour where the path begins
    way: int  # 1 if the path runs as the tour does, and -1 if against it
    reversals: int


@compiled
class Path(NamedTuple):
    """A city's index counts from the loose end of the path, which has index 0.

    The city at index i has two sides, numbered 2i and 2i + 1. To mirror the number of a side gives both the city's
    new index and the way that it now faces.
    """

    tour: Rejoins
    cut: Cut
    firsts: Array  # the first side of each reversed stretch
    widths: Array  # and how far it is to its last

    def open(self, fixed: int, way: int) -> int:
        """Cut the edge that leaves this city that way. Returns the loose end."""
        self.cut.origin = self.tour.wrap(int64(self.tour.places[fixed]) + way)
        self.cut.way = way
        self.cut.reversals = 0
        return self.tour.genes[self.cut.origin]

    def locate(self, city: int) -> tuple[int, int]:
        """A city's index, and the way in the tour from there towards higher indices."""
        way = self.cut.way
        index = (int64(self.tour.places[city]) - self.cut.origin) * way
        index += select(index < 0, len(self.tour.genes), 0)
        side = 2 * index
        for reversal in range(uint32(self.cut.reversals)):
            first, width = self.firsts[reversal], self.widths[reversal]
            offset = side - first
            side = select(uint64(offset) <= uint64(width), first + width - offset, side)
        return side >> 1, select(side & 1 == 1, -way, way)

    def beside(self, city: int, way: int) -> int:
        """Its neighbour in the tour. It is one in the path too, unless the edge between them was cut."""
        return self.tour.at(int64(self.tour.places[city]) + way)

    def reverse(self, first: int, last: int) -> None:
        """From one index to another, with both."""
        self.firsts[self.cut.reversals] = 2 * first
        self.widths[self.cut.reversals] = 2 * (last - first) + 1
        self.cut.reversals += 1

    def close(self) -> None:
        """Make the tour this path, with its ends joined."""
        size = len(self.tour.genes)
        origin, way = self.cut.origin, self.cut.way
        for reversal in range(self.cut.reversals):
            first = self.firsts[reversal] // 2
            last = first + self.widths[reversal] // 2
            count = last - first + 1
            start = int64(self.tour.wrap(origin + way * select(way > 0, first, last)))
            if 2 * count <= size or not self.tour.symmetric:
                self.tour.reverse(start, count)
            else:  # reversing the rest is less work, and gives the mirror image
                self.tour.reverse(start + count, size - count)
                origin = (origin + way * (first + last)) % size
                way = -way
