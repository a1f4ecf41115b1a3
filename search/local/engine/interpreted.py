"""Plain-Python problems, called from the compiled loops."""

import random
from typing import NamedTuple

from search.compiled import implements
from search.compiled.cpython import Addresses, ask
from search.local.landscape import CURRENT, Encoding, Landscape, Solution
from search.local.problem import LocalProblem, finite_cost
from search.rng import Rng


@implements(Landscape)
class PythonLandscape(NamedTuple):
    """Each field is the address of a method of `Solutions`. A move is a neighbour's number, or -1 for any."""

    scatter_: int
    total_: int
    degree_: int
    change_: int
    make_: int
    cost_after_: int
    cross_: int
    mutate_: int
    take_: int
    keep_: int

    def scatter(self, rng: Rng) -> None:
        ask(self.scatter_)

    def total(self) -> float:
        return ask(self.total_)

    def sites(self) -> int:
        return 1

    def degree(self, site: int) -> int:
        return int(ask(self.degree_))

    def move(self, site: int, number: int) -> int:
        return number

    def random_move(self, rng: Rng) -> int:
        return -1

    def change(self, move: int) -> float:
        return ask(self.change_, move)

    def make(self, move: int) -> tuple[int]:
        ask(self.make_, move)
        return (0,)

    def cost_after(self, cost: float, change: float) -> float:
        return ask(self.cost_after_)  # a sum would lose a small cost beside a huge penalty

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        ask(self.cross_, mother, father)

    def mutate(self, rng: Rng) -> None:
        ask(self.mutate_)

    def take(self, slot: int) -> None:
        ask(self.take_, slot)

    def keep(self, slot: int) -> None:
        ask(self.keep_, slot)


class Solutions(Addresses):
    """Holds the solutions of a Python problem. Compiled code passes two numbers to each method, and wants one back."""

    def __init__(self, problem: LocalProblem, slots: int, seed: int) -> None:
        self.problem = problem
        self.rng = random.Random(seed)
        self.solutions: list[Solution] = [None] * (slots + 1)
        self.cost, self.nearby = 0.0, list[Solution]()
        self.tried: dict[int, tuple[Solution, float]] = {}

    def encoding(self) -> Encoding:
        methods = {field: self.of(getattr(self, field.rstrip("_"))) for field in PythonLandscape._fields}
        return Encoding(landscape=PythonLandscape(**methods), decode=self.solutions.__getitem__, sites=1)

    def _hold(self, solution: Solution) -> int:
        self.solutions[CURRENT], self.nearby, self.tried = solution, [], {}
        return 0

    def _cost(self, solution: Solution) -> float:
        return finite_cost(solution, self.problem.cost(solution))

    def scatter(self, *_: int) -> int:
        return self._hold(self.problem.random_solution(self.rng))

    def total(self, *_: int) -> float:
        self.cost = self._cost(self.solutions[CURRENT])
        return self.cost

    def degree(self, *_: int) -> int:
        self.nearby = self.nearby or list(self.problem.neighbours(self.solutions[CURRENT], self.rng))
        return len(self.nearby)

    def change(self, move: int, _: int) -> float:
        other = self.nearby[move] if move >= 0 else self.problem.neighbour(self.solutions[CURRENT], self.rng)
        self.tried[move] = other, self._cost(other)
        return self.tried[move][1] - self.cost

    def make(self, move: int, _: int) -> int:
        solution, self.cost = self.tried[move]
        return self._hold(solution)

    def cost_after(self, *_: int) -> float:
        return self.cost

    def cross(self, mother: int, father: int) -> int:
        return self._hold(self.problem.crossover(self.solutions[mother], self.solutions[father], self.rng))

    def mutate(self, *_: int) -> int:
        return self._hold(self.problem.neighbour(self.solutions[CURRENT], self.rng))

    def take(self, slot: int, _: int) -> int:
        return self._hold(self.solutions[slot])

    def keep(self, slot: int, _: int) -> int:
        self.solutions[slot] = self.solutions[CURRENT]
        return 0
