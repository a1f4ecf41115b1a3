"""A tour for the compiled loops, with its simple moves. Each joins a city to one of its near neighbours."""

import math
from typing import NamedTuple

import numpy as np

from search.cities import METRICS, geographic, great_circle, planar
from search.compiled import Array, implements, int64, select, uint32
from search.local.agenda import Agenda
from search.local.landscape import HOME, Landscape, copy
from search.local.problems.permutations import order_crossover, shuffle
from search.rng import Rng

SHORT = 50  # the most cities in a stretch that a kick moves,
SELDOM = 4  # except in one kick of so many, which can move whole clusters
CANCELLED = 2.0**-10  # a sum that falls to this share of what it was has lost digits
GEO, SPHERE = METRICS.index("GEO"), METRICS.index("SPHERE")
BY_MATRIX = -1

# The ways to join city a to city b, as (length, way, side). Length 0 is 2-opt, which cuts the edges that leave a and b
# in that direction. Or-opt lifts out so many cities from a on, that way round, and puts them on that side of b.
KINDS = np.array(
    [
        (0, 1, 1),
        (0, -1, -1),
        *((n, way, side) for n in (1, 2, 3) for way in (1, -1) for side in (1, -1) if n > 1 or way == side),
    ]
)
ONE_WAY = np.array([(n, way, way) for n in (1, 2, 3, 4, 6, 9) for way in (1, -1)])  # nothing is reversed

Move = tuple[int, int, int, int, int]  # the places of a and b in the tour, and a kind


@implements(Landscape)
class Rejoins(NamedTuple):
    """`genes` is the tour, and `places` its inverse."""

    genes: Array
    stored: Array
    places: Array
    home_places: Array  # those of the tour that a kick can be undone to
    scratch: Array
    near: Array  # each city's neighbours, nearest first; or none, for any city
    kinds: Array
    metric: int
    matrix: Array
    points: Array
    symmetric: bool

    def distance(self, a: int, b: int) -> float:
        if self.metric == BY_MATRIX:
            return self.matrix[a, b]
        points = self.points
        if self.metric < GEO:
            return planar(self.metric, points[a, 0] - points[b, 0], points[a, 1] - points[b, 1])
        if self.metric == SPHERE:
            return great_circle(points[a, 0], points[a, 1], points[b, 0], points[b, 1])
        return geographic(points[a, 0], points[a, 1], points[b, 0], points[b, 1])

    def wrap(self, place: int) -> int:
        size = len(self.genes)
        return uint32(place + select(place < 0, size, 0) - select(place >= size, size, 0))

    def at(self, place: int) -> int:
        return self.genes[self.wrap(place)]

    def scatter(self, rng: Rng) -> None:
        shuffle(self.genes, rng)

    def total(self) -> float:
        length, previous = 0.0, self.genes[-1]
        for city in self.genes:
            length, previous = length + self.distance(previous, city), city
        return length

    def survey(self) -> None:
        for place, city in enumerate(self.genes):
            self.places[city] = place

    def degree(self, site: int) -> int:
        if not self.near.shape[1]:
            return (len(self.genes) - 1) * len(self.kinds)
        place, count = int64(self.places[site]), 0  # a new edge has to beat one of the city's two
        longer = max(self.distance(site, self.at(place + 1)), self.distance(self.at(place - 1), site))
        while count < self.near.shape[1] and (
            not self.symmetric or self.distance(site, self.near[site, count]) < longer
        ):
            count += 1
        return count * len(self.kinds)

    def join(self, a: int, rank: int, kind: int) -> Move:
        b = self.near[a, rank] if self.near.shape[1] else self.wrap(int64(a) + 1 + int64(rank))
        kinds = self.kinds
        return int64(self.places[a]), int64(self.places[b]), kinds[kind, 0], kinds[kind, 1], kinds[kind, 2]

    def move(self, site: int, number: int) -> Move:
        rank, kind = divmod(uint32(number), uint32(len(self.kinds)))
        return self.join(site, rank, kind)

    def random_move(self, rng: Rng) -> Move:
        kind = rng.below(2 * len(self.kinds))  # half are of the first two kinds
        kind = select(kind < len(self.kinds), kind, uint32(kind & 1))
        return self.join(rng.below(len(self.genes)), rng.below(self.near.shape[1] or len(self.genes) - 1), kind)

    def change(self, move: Move) -> float:
        i, j, length, way, side = move
        a, b, beyond, d = self.at(i), self.at(j), self.at(j + side), self
        if length == 0:
            after = self.at(i + way)
            if after == b or beyond == a:
                return math.inf
            return d.distance(a, b) + d.distance(after, beyond) - d.distance(a, after) - d.distance(b, beyond)
        if (
            length + 2 > len(self.genes)
            or min(self.wrap((j - i) * way), self.wrap((self.wrap(j + side) - i) * way)) < length
        ):
            return math.inf  # the gap is inside the stretch
        before, end, after = self.at(i - way), self.at(i + (length - 1) * way), self.at(i + length * way)
        if not self.symmetric and way < 0:
            before, a, end, after, b, beyond = after, end, a, before, beyond, b
        added = d.distance(before, after) + d.distance(b, a) + d.distance(end, beyond)
        return added - d.distance(before, a) - d.distance(end, after) - d.distance(b, beyond)

    def reverse(self, first: int, count: int) -> None:
        size = len(self.genes)
        low = int64(self.wrap(first))
        high = int64(self.wrap(low + count - 1))
        left = count // 2
        while left > 0:
            run = min(left, size - low, high + 1)  # the swaps before either end has to wrap
            for step in range(run):
                self.exchange(uint32(low + step), uint32(high - step))
            low = int64(self.wrap(low + run))
            high = int64(self.wrap(high - run))
            left -= run

    def exchange(self, here: int, there: int) -> None:
        one, other = self.genes[here], self.genes[there]
        self.genes[here], self.genes[there] = other, one
        self.places[other], self.places[one] = here, there

    def swap(self, first: int, count: int, next_count: int) -> None:
        """Two stretches that follow each other change places."""
        self.reverse(first, count + next_count)
        self.reverse(first, next_count)
        self.reverse(first + next_count, count)

    def make(self, move: Move) -> tuple[int, ...]:
        i, j, length, way, side = move
        size, last = len(self.genes), i + (length - 1) * way
        disturbed = (
            self.at(i),
            self.at(j),
            self.at(j + side),
            self.at(i - way),
            self.at(last),
            self.at(i + max(length, 1) * way),
        )
        gap = j + (side > 0)  # the place after the edge that is cut at b
        if length == 0:
            first = i + (way > 0)
            count = int64(self.wrap(gap - first))
            self.reverse(first if 2 * count < size else gap, min(count, size - count))  # either half will do
        else:
            first = int64(self.wrap(min(i, last)))
            self.reverse(first, length * (way != side))
            between = int64(self.wrap(gap - self.wrap(first + length)))
            if 2 * between < size:
                self.swap(first, length, between)
            else:
                self.swap(int64(self.wrap(gap)), size - length - between, length)
        return disturbed

    def cost_after(self, cost: float, change: float) -> float:
        if cost + change < CANCELLED * cost:  # a huge edge has gone
            return self.total()
        return cost + change

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        order_crossover(self.stored[mother], self.stored[father], self.genes, self.scratch, rng)

    def mutate(self, rng: Rng) -> None:
        """Reverse a stretch or, as often, swap two short ones: a change that no single move undoes."""
        size, first = len(self.genes), int64(rng.below(len(self.genes)))
        if self.symmetric and (not self.near.shape[1] or rng.below(2)):
            self.reverse(first, int64(rng.below(size // 2 + 2)) % (size + 1))
        else:
            most = min(size // 2, 50)
            self.swap(first, int64(rng.below(most + 1)), int64(rng.below(most + 1)))

    def double_bridge(self, rng: Rng) -> tuple[float, tuple[int, ...]]:
        """Three stretches that follow each other, A B C, become C B A. Each keeps its direction.

        It needs four cities. Returns the change in length, and the cities at the cuts.
        """
        size = len(self.genes)
        longest = SHORT if rng.below(SELDOM) else size // 3 + 1
        a = 1 + int64(rng.below(min(longest, size - 3)))
        b = 1 + int64(rng.below(min(longest, size - 2 - a)))
        c = 1 + int64(rng.below(min(longest, size - 1 - a - b)))
        start = int64(rng.below(size))
        before, a_first = self.at(start - 1), self.at(start)
        a_last, b_first = self.at(start + a - 1), self.at(start + a)
        b_last, c_first = self.at(start + a + b - 1), self.at(start + a + b)
        c_last, after = self.at(start + a + b + c - 1), self.at(start + a + b + c)
        change = self.distance(before, c_first) - self.distance(before, a_first)
        change += self.distance(c_last, b_first) - self.distance(c_last, after)
        change += self.distance(b_last, a_first) - self.distance(b_last, c_first)
        change += self.distance(a_last, after) - self.distance(a_last, b_first)
        self.reverse(start, a + b + c)
        self.reverse(start, c)
        self.reverse(start + c, b)
        self.reverse(start + c + b, a)
        return change, (before, a_first, a_last, b_first, b_last, c_first, c_last, after)

    def kick(self, rng: Rng, strength: int, cost: float, agenda: Agenda) -> float:
        if len(self.genes) >= 4:
            for _ in range(strength):
                change, disturbed = self.double_bridge(rng)
                cost = self.cost_after(cost, change)
                for city in disturbed:
                    agenda.wake(city)
        return cost

    def make_home(self) -> None:
        copy(self.genes, self.stored[HOME])
        copy(self.places, self.home_places)

    def go_home(self) -> None:
        copy(self.stored[HOME], self.genes)
        copy(self.home_places, self.places)

    def settled(self, slot: int, flags: Array) -> None:
        tour, size = self.stored[slot], len(self.genes)
        here, was_joined = int64(self.places[tour[-1]]), False
        for k in range(size + 1):  # a city is settled if both its edges in that tour are in this one
            there = int64(self.places[tour[self.wrap(k)]])
            joined = (abs(there - here) == 1) | (abs(there - here) == size - 1)
            flags[self.genes[here]] |= joined & was_joined
            here, was_joined = there, joined
