"""The travelling salesman for local search. A move joins a city to one of its near neighbours."""

import math
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from search.cities import METRICS, Cities, geographic, great_circle, planar
from search.compiled import Array, implements, int64, select, uint32
from search.errors import BadSolution
from search.local.landscape import CURRENT, Encoding, Landscape
from search.local.problem import LocalProblem
from search.local.problems.permutations import order_child, order_crossover, shuffle
from search.local.rng import Rng

MOVES = ("near", "2-opt")  # 2-opt and or-opt towards near cities; or the textbook's 2-opt between any two
NEAR = 8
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
        low, high = self.wrap(first), self.wrap(self.wrap(first) + count - 1)
        for _ in range(count // 2):
            one, other = self.genes[low], self.genes[high]
            self.genes[low], self.genes[high], self.places[other], self.places[one] = other, one, low, high
            low, high = self.wrap(int64(low) + 1), self.wrap(int64(high) - 1)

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

    def settled(self, slot: int, flags: Array) -> None:
        tour, size = self.stored[slot], len(self.genes)
        here, was_joined = int64(self.places[tour[-1]]), False
        for k in range(size + 1):  # a city is settled if both its edges in that tour are in this one
            there = int64(self.places[tour[self.wrap(k)]])
            joined = (abs(there - here) == 1) | (abs(there - here) == size - 1)
            flags[self.genes[here]] |= joined & was_joined
            here, was_joined = there, joined


def near_cities(cities: Cities) -> Array:
    """Each city's nearest. With coordinates, its Delaunay neighbours come first, so that clusters stay linked."""
    size, count = len(cities), min(NEAR, len(cities) - 1)
    if cities.explicit or size < 50:
        lengths = np.minimum(cities.matrix, cities.matrix.T) + np.diag(np.full(size, np.inf))
        return np.argsort(lengths, axis=1, kind="stable")[:, :count].astype("u4")
    from scipy.spatial import Delaunay, KDTree

    points = cities.coordinates - cities.coordinates.mean(axis=0)
    points = points + np.random.default_rng(0).normal(0, 1e-7 * (points.std() or 1), points.shape)  # none coincide
    first, linked = Delaunay(points).vertex_neighbor_vertices
    nearest = KDTree(points).query(points, count + 1)[1][:, 1:].tolist()
    near = np.array(
        [[*dict.fromkeys(linked[first[c] : first[c + 1]].tolist() + nearest[c])][:count] for c in range(size)]
    )
    order = np.argsort(cities.distances(np.arange(size)[:, None], near), axis=1, kind="stable")
    return np.take_along_axis(near, order, axis=1).astype("u4")


class TourLocal(LocalProblem):
    """A solution lists each city once, from the first. Its cost is the length of the round trip in that direction."""

    cities: Cities
    moves: str
    floor = 0
    usual_evaluations = 1_000_000

    @property
    def size(self) -> int:
        return len(self.cities)

    def cost(self, solution: Sequence[Any]) -> float:
        return self.cities.length(solution)

    def random_solution(self, rng: random.Random) -> list[Any]:
        return rng.sample(list(self.cities.labels), self.size)

    def neighbour(self, solution: Sequence[Any], rng: random.Random) -> list[Any]:
        """2-opt: a stretch is reversed."""
        tour = list(solution)
        first, last = sorted(rng.sample(range(self.size + 1), 2))
        tour[first:last] = reversed(tour[first:last])
        return tour

    def crossover(self, mother: Sequence[Any], father: Sequence[Any], rng: random.Random) -> list[Any]:
        return order_child(mother, father, rng)

    def require_well_formed(self, solution: Sequence[Any]) -> None:
        if len(solution) != self.size or set(solution) != set(self.cities.labels):
            raise BadSolution("A tour must visit each city once.")

    def least_cost(self) -> tuple[float, str] | None:
        return self.cities.optimum

    @cached_property
    def _near(self) -> Array:
        return near_cities(self.cities) if self.moves == "near" else np.empty((self.size, 0), "u4")

    def landscape(self, slots: int) -> Encoding:
        cities, size = self.cities, self.size
        genes = np.zeros((slots + 1, size), "u4")
        kinds = ONE_WAY if not cities.symmetric else KINDS if self.moves == "near" else KINDS[:2]
        # A small matrix is quicker than a square root. A large one is slower, and takes memory.
        tabled = cities.explicit or size <= (2000 if cities.metric >= GEO else 400)
        rejoins = Rejoins(
            genes=genes[CURRENT],
            stored=genes,
            places=np.zeros(size, "u4"),
            scratch=np.zeros(size, "u1"),
            near=self._near,
            kinds=kinds,
            metric=BY_MATRIX if tabled else cities.metric,
            matrix=cities.matrix if tabled else np.empty((0, 2)),
            points=np.empty((0, 2)) if tabled else cities.coordinates,
            symmetric=cities.symmetric,
        )

        def decode(slot: int) -> list[Any]:
            return [cities.labels[city] for city in np.roll(genes[slot], -int(genes[slot].argmin())).tolist()]

        return Encoding(rejoins, decode, size)
