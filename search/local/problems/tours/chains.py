"""Lin and Kernighan's move: a chain of exchanges, which goes on while it has cut more length than it has added.

Cut the edge from t1 to t2, so that the tour is a path with the loose end t2. A step joins t2 to t3, cuts t3 from t4,
joins t4 to t5, and cuts t5 from t6, which is the new loose end. If joining t4 or t6 to t1 gives a shorter tour, the
chain is done. Otherwise it takes the most promising step, and looks again.
"""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, int64, record, select, uint32
from search.costs import ROUNDING
from search.local.agenda import Agenda
from search.local.landscape import Landscape
from search.local.problems.tours.alpha import MOST, Candidates
from search.local.problems.tours.path import Cut, Path
from search.local.problems.tours.rejoins import Rejoins
from search.rng import Rng

DEPTH = 15  # the most steps in a chain
HOMING = 0.2  # how much a step's promise falls with its distance from t1
SAMPLE = 1000  # the most cities that the first tour compares, where it has used up a city's candidates

# What a step does to the path. A flip reverses its beginning, up to t4 or t6. The others change its first two
# stretches, which end at the two cuts: each is reversed where it is, or they change places.
NO_STEP, ONE_FLIP, TWO_FLIPS, BOTH_REVERSED, SWAPPED = range(5)

Move = tuple[int, int]  # t1, and the way to t2


@record
class Chain:
    """How far it has come, and the best next step so far."""

    number: int  # each chain has its own
    t1: int
    length: int  # in cities
    evaluated: int
    most: int  # evaluations
    kind: int
    t3: int
    t4: int
    t5: int
    t6: int
    i: int  # the index of t3 in the path
    j: int  # and of t5
    gain: float  # the length cut less the length added, after the step
    promise: float  # infinite if the step gives a shorter tour


@implements(Landscape)
class Chains(NamedTuple):
    genes: Array
    stored: Array
    tour: Rejoins
    path: Path
    near: Candidates
    chain: Chain
    cities: Array  # of the chain
    marks: Array  # for each city, the number of the latest chain that it was in

    def degree(self, site: int) -> int:
        return 2 if self.tour.symmetric else 1

    def move(self, site: int, number: int) -> Move:
        return int64(site), 2 * number - 1

    def probe(self, move: Move, most: int) -> tuple[float, int]:
        """Follow a chain. Each tour whose length is worked out on the way is an evaluation."""
        t1, way = move
        chain = self.chain
        loose = self.path.open(t1, way)
        if self.is_at_home(t1, loose):  # a chain from there seldom helps
            return math.inf, 0
        chain.number += 1
        chain.t1 = t1
        chain.length = 0
        chain.evaluated = 0
        chain.most = most
        self.add(t1, loose)
        chain.gain = self.tour.distance(loose, t1)
        for _ in range(DEPTH):
            self.choose_step(loose, chain.gain)
            if chain.kind == NO_STEP:
                break
            self.take_step()
            loose = uint32(chain.t6)
            if chain.promise == math.inf:
                return self.tour.distance(loose, t1) - chain.gain, chain.evaluated
            if chain.evaluated >= most:
                break
        return math.inf, chain.evaluated

    def choose_step(self, t2: int, gain: float) -> None:
        """t4 is on the near side of t3 (-1) or the far side (1). On one-way roads, only SWAPPED reverses nothing."""
        chain, near, path = self.chain, self.near, self.path
        chain.kind = NO_STEP
        chain.promise = -math.inf
        affordable = gain + near.penalties[chain.t1]
        for rank in range(MOST):
            if near.prices[t2, rank] >= affordable:
                break
            t3 = near.cities[t2, rank]
            i, way = path.locate(t3)
            if t3 == chain.t1 or (i == 1 and self.tour.symmetric):
                continue
            for side in range(-1 if self.tour.symmetric else 1, 2, 2):
                t4 = path.beside(t3, side * way)
                if self.is_taken(t3, t4):
                    continue
                gained = gain - near.lengths[t2, rank] + self.tour.distance(t4, t3)
                if side < 0:
                    self.consider(ONE_FLIP, t3, t4, t3, t4, i, i, gained)
                self.finish_step(t3, t4, i, side, gained)
                if self.is_over():
                    return

    def finish_step(self, t3: int, t4: int, i: int, side: int, gain: float) -> None:
        """If t4 is on the far side of t3, the path up to t3 has become a ring, and t5 must be in it."""
        chain, near, path = self.chain, self.near, self.path
        affordable = gain + near.penalties[chain.t1]
        for rank in range(MOST):
            if near.prices[t4, rank] >= affordable or self.is_over():
                break
            t5 = near.cities[t4, rank]
            if t5 == t3 or t5 == chain.t1:
                continue
            j, way = path.locate(t5)
            if select(side > 0, j > i, j == i - 2):  # outside the ring, or joined to t4 already
                continue
            gained = gain - near.lengths[t4, rank]
            t6 = path.beside(t5, select(j < i, way, -way))
            if not self.is_taken(t5, t6):
                kind = select(side < 0, TWO_FLIPS, SWAPPED)
                self.consider(kind, t3, t4, t5, t6, i, j, gained + self.tour.distance(t6, t5))
            if side > 0 and self.tour.symmetric and not self.is_over():
                t6 = path.beside(t5, -way)
                if not self.is_taken(t5, t6):
                    self.consider(BOTH_REVERSED, t3, t4, t5, t6, i, j, gained + self.tour.distance(t6, t5))

    def consider(self, kind: int, t3: int, t4: int, t5: int, t6: int, i: int, j: int, gain: float) -> None:
        """Evaluate the tour that joins t6 to t1. Keep the step if that is shorter, or if it has the most promise."""
        chain, near = self.chain, self.near
        chain.evaluated += 1
        closing = self.tour.distance(t6, chain.t1)
        penalty = near.penalties[t6]
        promise = gain + penalty - HOMING * (closing + penalty)
        is_dead_end = kind == ONE_FLIP or near.prices[t6, 0] >= gain + near.penalties[chain.t1]
        if gain - closing > ROUNDING * gain:
            promise = math.inf
        elif promise <= chain.promise or is_dead_end:
            return
        chain.kind = kind
        chain.t3, chain.t4 = t3, t4
        chain.t5, chain.t6 = t5, t6
        chain.i, chain.j = i, j
        chain.gain = gain
        chain.promise = promise

    def take_step(self) -> None:
        chain, path = self.chain, self.path
        i, j = chain.i, chain.j
        if chain.kind == ONE_FLIP:
            path.reverse(0, i - 1)
        elif chain.kind == TWO_FLIPS:
            path.reverse(0, i - 1)
            path.reverse(0, select(j < i, i - 2 - j, j - 1))
        elif chain.kind == BOTH_REVERSED:
            path.reverse(0, j - 1)
            path.reverse(j, i)
        else:
            path.reverse(0, i)
            path.reverse(0, i - j - 1)
            path.reverse(i - j, i)
        self.add(chain.t3, chain.t4)
        self.add(chain.t5, chain.t6)

    def add(self, one: int, other: int) -> None:
        """The chain has cut the edge between these cities."""
        for city in (int64(one), int64(other)):
            self.cities[self.chain.length] = city
            self.marks[city] = self.chain.number
            self.chain.length += 1

    def is_taken(self, one: int, other: int) -> bool:
        """An edge between two cities of the chain may be gone, and so it is never cut."""
        return (self.marks[one] == self.chain.number) & (self.marks[other] == self.chain.number)

    def is_over(self) -> bool:
        return self.chain.promise == math.inf or self.chain.evaluated >= self.chain.most

    def is_at_home(self, one: int, other: int) -> bool:
        """Whether the tour had this edge before the kick."""
        apart = abs(int64(self.tour.home_places[one]) - int64(self.tour.home_places[other]))
        return apart == 1 or apart == len(self.genes) - 1

    def make_and_wake(self, move: Move, agenda: Agenda) -> None:
        """Make the chain that was just probed."""
        self.path.close()
        for city in self.cities[: self.chain.length]:
            agenda.wake(city)

    def is_thorough(self) -> bool:
        return False

    def construct(self, rng: Rng) -> None:
        """From a random city, always go on to a near one that is not yet visited."""
        tour = self.tour
        tour.scatter(rng)
        tour.survey()
        for place in range(1, len(self.genes)):
            city = self.next_unvisited(self.genes[place - 1], place)
            other = self.genes[place]
            self.genes[tour.places[city]] = other
            tour.places[other] = tour.places[city]
            self.genes[place] = city
            tour.places[city] = place

    def next_unvisited(self, city: int, visited: int) -> int:
        for other in self.near.cities[city]:
            if self.tour.places[other] >= visited:
                return other
        nearest = self.genes[visited]
        least = math.inf
        for other in self.genes[visited : visited + SAMPLE]:
            distance = self.tour.distance(city, other)
            if distance < least:
                nearest = other
                least = distance
        return nearest

    def mutate(self, rng: Rng) -> None:
        if len(self.genes) >= 4:
            self.tour.double_bridge(rng)

    # The rest is as with simple moves.

    def scatter(self, rng: Rng) -> None:
        self.tour.scatter(rng)

    def total(self) -> float:
        return self.tour.total()

    def survey(self) -> None:
        self.tour.survey()

    def cost_after(self, cost: float, change: float) -> float:
        return self.tour.cost_after(cost, change)

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        self.tour.cross(mother, father, rng)

    def kick(self, rng: Rng, strength: int, cost: float, agenda: Agenda) -> float:
        return self.tour.kick(rng, strength, cost, agenda)

    def make_home(self) -> None:
        self.tour.make_home()

    def go_home(self) -> None:
        self.tour.go_home()

    def settled(self, slot: int, flags: Array) -> None:
        self.tour.settled(slot, flags)


def chains_on(tour: Rejoins, near: Candidates) -> Chains:
    return Chains(
        genes=tour.genes,
        stored=tour.stored,
        tour=tour,
        path=Path(tour=tour, cut=Cut(), firsts=np.zeros(3 * DEPTH, "i8"), widths=np.zeros(3 * DEPTH, "i8")),
        near=near,
        chain=Chain(),
        cities=np.zeros(2 + 4 * DEPTH, "u4"),
        marks=np.zeros(len(tour.genes), "i8"),
    )
