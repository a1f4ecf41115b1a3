"""The travelling salesman, as a search through the sets of cities visited."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from search.cities import Cities
from search.compiled import Array, implements, int64
from search.compiled.packing import Code, Packing, bits_at, flipped
from search.errors import Unsuitable
from search.paths.estimators import Compiled
from search.paths.problem import Move, Problem, Reversed
from search.paths.space import Encoding, Estimator, Space

MAX_CITIES = 2000
CITY_BITS = 11

Visit = tuple[Any, frozenset[Any]]


@implements(Space)
class Legs(NamedTuple):
    """The current city in the lowest bits, then a bit for each city entered. An action is the next city."""

    distances: Array
    last: Code  # the cities entered when the only move is to home, city 0: all the others, or none going backward
    goal: Code
    backward: bool  # then an action is the city before

    def city(self, state: Code) -> int:
        return bits_at(state, 0) & (1 << CITY_BITS) - 1

    def entered(self, state: Code, city: int) -> bool:
        return bits_at(state, CITY_BITS + int64(city)) & 1 != 0

    def actions(self, state: Code, last: int) -> range:
        kept = self.undone(state) if self.backward else state
        return range(1) if flipped(kept, 0, self.city(state)) == self.last else range(1, len(self.distances))

    def undone(self, state: Code) -> Code:
        """With the current city no longer entered."""
        return flipped(state, CITY_BITS + self.city(state), 1)

    def applicable(self, state: Code, action: int) -> bool:
        if self.backward:
            return self.entered(state, self.city(state)) and (action == 0 or self.entered(self.undone(state), action))
        return not self.entered(state, action)

    def result(self, state: Code, action: int) -> Code:
        moved = self.undone(state) if self.backward else flipped(state, CITY_BITS + int64(action), 1)
        return flipped(moved, 0, self.city(state) ^ int64(action))

    def cost(self, state: Code, action: int) -> float:
        return self.distances[action, self.city(state)] if self.backward else self.distances[self.city(state), action]

    def is_goal(self, state: Code) -> bool:
        return bool(state == self.goal)


@implements(Estimator)
class SpanningTree(NamedTuple):
    """The cheapest way into the unvisited cities, their minimum spanning tree (Prim), and the cheapest way home."""

    either_way: Array  # the lesser of the two distances between each pair
    left: Array  # working space
    nearest: Array

    def estimate(self, space: Legs, state: Code) -> float:
        here, count, there, back = space.city(state), 0, math.inf, math.inf
        for city in range(1, len(self.left)):
            if not space.entered(state, city):
                self.left[count], self.nearest[count], count = city, math.inf, count + 1
                there, back = min(there, space.distances[here, city]), min(back, space.distances[city, 0])
        if count == 0:
            return space.distances[here, 0]
        h, newest = there + back, self.left[count - 1]
        for outside in range(count - 1, 0, -1):
            best = 0
            for i in range(outside):
                self.nearest[i] = min(self.nearest[i], self.either_way[newest, self.left[i]])
                best = i if self.nearest[i] < self.nearest[best] else best
            h, newest = h + self.nearest[best], self.left[best]
            self.left[best], self.nearest[best] = self.left[outside - 1], self.nearest[outside - 1]
        return h


def mst(tsp: "TourPath", encoding: Encoding) -> SpanningTree:
    distances = tsp.cities.matrix
    return SpanningTree(
        either_way=np.minimum(distances, distances.T),
        left=np.empty(len(distances), "u4"),
        nearest=np.empty(len(distances)),
    )


HEURISTICS = {"mst": Compiled(mst)}


class TourPath(Problem):
    """A state is (current city, cities entered). The tour starts at the first city and enters it last."""

    heuristics = HEURISTICS
    usual_heuristic = "mst"

    def __init__(self, cities: Cities) -> None:
        self.cities, self.usual_depth_limit = cities, len(cities)
        self.home = cities.labels[0]
        self.start, self.goal = (self.home, frozenset[Any]()), (self.home, frozenset(cities.labels))

    def starts(self) -> list[Visit]:
        if len(self.cities) > MAX_CITIES:
            raise Unsuitable(f"A path search takes at most {MAX_CITIES:,} cities. Use annealing or memetic.")
        return [self.start]

    def _leg(self, source: Any, target: Any) -> float:
        return float(self.cities.matrix[self.cities.numbers[source], self.cities.numbers[target]])

    def successors(self, state: Visit) -> Iterable[Move]:
        city, entered = state
        onward = [other for other in self.cities.labels[1:] if other not in entered]
        for other in onward or ([] if self.home in entered else [self.home]):
            yield other, (other, entered | {other}), self._leg(city, other)

    def predecessors(self, state: Visit) -> Iterable[Move]:
        city, before = state[0], state[1] - {state[0]}
        earlier = [other for other in self.cities.labels if other in before]
        for other in earlier or ([self.home] if state[1] else []):
            yield city, (other, before), self._leg(other, city)

    def describe(self, state: Visit) -> str:
        return f"{state[0]} {{{' '.join(str(city) for city in self.cities.labels if city in state[1])}}}"

    def steps(self, actions: list[Any]) -> list[Any]:
        return [self.home, *actions[:-1]]

    def known_optimum(self) -> tuple[float, str] | None:
        return self.cities.optimum

    def reversed(self) -> Problem:
        return TourBack(self)

    def compile(self, order: str, undo: bool, backward: bool = False) -> Encoding | None:
        if order == "alphabetical":
            return None
        labels, numbers = self.cities.labels, self.cities.numbers
        packing = Packing(CITY_BITS + len(labels), 2)

        def encode(state: Visit) -> Code:
            return packing.split(numbers[state[0]] + sum([1 << CITY_BITS + numbers[city] for city in state[1]]))

        def decode(code: Code) -> Visit:
            bits = packing.unpack(code)
            entered = frozenset(label for label, bit in zip(labels, bits[CITY_BITS:], strict=True) if bit)
            return labels[sum(bits[bit] << bit for bit in range(CITY_BITS))], entered

        last = self.start if backward else (self.home, frozenset(labels[1:]))
        goal = self.start if backward else self.goal
        return Encoding(
            Legs(distances=self.cities.matrix, last=encode(last), goal=encode(goal), backward=backward),
            encode,
            decode,
            widest=len(labels),
            effort=1 + len(labels) ** 2 // 64,  # a spanning tree
            state_type=packing.dtype,
            action_type="u2",
            label=lambda actions: [labels[city] for city in actions.tolist()],
        )

    def state_count(self) -> int:
        return int((len(self.cities) - 1) * 2 ** max(len(self.cities) - 2, 0) + 2)


def _mst_behind(back: "TourBack", state: Visit) -> float:
    """The minimum spanning tree (Prim) of home and the cities entered, all of which the way back must pass."""
    cities = back.forward.cities
    numbers = [cities.numbers[city] for city in state[1] | {back.forward.home}]
    legs = cities.matrix[np.ix_(numbers, numbers)]
    legs = np.minimum(legs, legs.T)
    outside = np.arange(len(numbers)) > 0
    nearest = legs[0]
    total = 0.0
    while outside.any():
        city = np.flatnonzero(outside)[nearest[outside].argmin()]
        total += nearest[city]
        outside[city] = False
        nearest = np.minimum(nearest, legs[city])
    return float(total)


BACKWARD_HEURISTICS = {"mst": _mst_behind}


class TourBack(Reversed):
    forward: TourPath
    heuristics = BACKWARD_HEURISTICS

    def compile(self, order: str, undo: bool) -> Encoding | None:
        changed = getattr(self.forward.predecessors, "__func__", None) is not TourPath.predecessors
        return None if changed else self.forward.compile(order, undo, backward=True)
