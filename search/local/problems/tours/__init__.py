"""The travelling salesman for local search."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from search.cities import Cities
from search.compiled import Array
from search.errors import BadSolution
from search.local.landscape import CURRENT, Encoding
from search.local.problem import LocalProblem
from search.local.problems.permutations import order_child
from search.local.problems.tours.alpha import Candidates, candidates
from search.local.problems.tours.chains import chains_on
from search.local.problems.tours.neighbours import merged, near_cities
from search.local.problems.tours.rejoins import BY_MATRIX, GEO, KINDS, ONE_WAY, Rejoins

MOVES = ("near", "2-opt")  # 2-opt and or-opt towards near cities; or the textbook's 2-opt between any two
TOLERANCE = 0.2  # of `iterated`, in mean edges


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

    @cached_property
    def _stops(self) -> tuple[Cities, Candidates]:
        stops = merged(self.cities)
        return stops, candidates(stops)

    def landscape(self, slots: int) -> Encoding:
        return self._encoding(self.cities, slots, self._near)

    def chained(self, slots: int) -> Encoding | None:
        if self.moves != "near":
            return None
        stops, near = self._stops
        simple = self._encoding(stops, slots, near.cities)

        def decode(slot: int) -> list[Any]:
            return [label for stop in simple.decode(slot) for label in stop]

        chains = chains_on(simple.landscape, near)
        return simple._replace(landscape=chains, decode=simple.decode if stops is self.cities else decode)

    def _encoding(self, cities: Cities, slots: int, near: Array) -> Encoding:
        size = len(cities)
        genes = np.zeros((slots + 1, size), "u4")
        kinds = ONE_WAY if not cities.symmetric else KINDS if self.moves == "near" else KINDS[:2]
        # A small matrix is quicker than a square root. A large one is slower, and takes memory.
        tabled = cities.explicit or size <= (2000 if cities.metric >= GEO else 400)
        rejoins = Rejoins(
            genes=genes[CURRENT],
            stored=genes,
            places=np.zeros(size, "u4"),
            home_places=np.zeros(size, "u4"),
            scratch=np.zeros(size, "u1"),
            near=near,
            kinds=kinds,
            metric=BY_MATRIX if tabled else cities.metric,
            matrix=cities.matrix if tabled else np.empty((0, 2)),
            points=np.empty((0, 2)) if tabled else cities.coordinates,
            symmetric=cities.symmetric,
        )

        def decode(slot: int) -> list[Any]:
            return [cities.labels[city] for city in np.roll(genes[slot], -int(genes[slot].argmin())).tolist()]

        return Encoding(rejoins, decode, size, strength=1, tolerance=TOLERANCE / size)
