"""What the compiled loops need of a local-search problem, and plain-Python problems in that form."""

import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from search.compiled import Array, implements, inline
from search.compiled.cpython import Addresses, ask
from search.errors import InputError
from search.local.engine.rng import Rng as Rng
from search.local.problem import LocalProblem, Solution

BEST, CURRENT = 0, -1  # the slot of the best solution so far, and a name for the current one when decoding

Move = Any


class Landscape(Protocol):
    """It holds one current solution, and stores others in numbered slots.

    A solution has `sites` (cities, queens, bits), and each site has its moves.
    """

    genes: Array  # the current solution
    stored: Array

    def scatter(self, rng: Rng) -> None:
        """Make the current solution a random one."""

    def total(self) -> float:
        """The cost of the current solution."""

    def survey(self) -> None:
        """Prepare to make moves from the current solution."""

    def sites(self) -> int:
        return len(self.genes)

    def degree(self, site: int) -> int:
        """How many moves of this site could lower the cost."""

    def move(self, site: int, number: int) -> Move: ...

    def random_move(self, rng: Rng) -> Move: ...

    def change(self, move: Move) -> float:
        """What the move would add to the cost."""

    def make(self, move: Move) -> tuple[int, ...]:
        """Make the move, and return the sites that it disturbed."""

    def cost_after(self, cost: float, change: float) -> float:
        """The cost of the current solution, once a move with this change has been made."""
        return cost + change

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        """Make the current solution a child of two stored ones."""

    def mutate(self, rng: Rng) -> None: ...

    def settled(self, slot: int, flags: Array) -> None:
        """After `survey`: flag the sites that are as in a stored local optimum, and so not worth a look."""

    def take(self, slot: int) -> None:
        copy(self.stored[slot], self.genes)

    def keep(self, slot: int) -> None:
        copy(self.genes, self.stored[slot])


@inline
def copy(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


class Encoding(NamedTuple):
    landscape: Any
    decode: Callable[[int], Solution]  # of a slot, or of CURRENT
    sites: int


@implements(Landscape)
class PythonLandscape(NamedTuple):
    """Each field is the address of a method of a `Bench`. A move is a neighbour's number, or -1 for a random one."""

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


class Bench(Addresses):
    """Holds the solutions of a Python problem. Compiled code passes two numbers to each method, and wants one back."""

    def __init__(self, problem: LocalProblem, slots: int, seed: int) -> None:
        self.problem, self.rng = problem, random.Random(seed)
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
        cost = self.problem.cost(solution)
        if not hasattr(cost, "__float__") or not math.isfinite(cost):
            raise InputError(f"The cost of {solution!r} is {'NaN' if cost != cost else repr(cost)}. It must be finite.")
        return float(cost)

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
