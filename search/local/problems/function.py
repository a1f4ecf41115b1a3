"""Standard test functions on the classic binary encoding: each variable is a string of bits, scaled to its range."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, inline, int64
from search.errors import one_of, require_int
from search.instances import Instance
from search.local.landscape import CURRENT, Encoding, Landscape
from search.local.problem import LocalProblem
from search.local.rng import Rng

# Each range is [low, high), so that the minimum is a point that the bits can spell.
RANGES = {
    "sphere": (-5.12, 5.12),
    "rastrigin": (-5.12, 5.12),
    "rosenbrock": (-2, 2),
    "ackley": (-32, 32),
    "square": (0, 32),
}
NAMES = tuple(RANGES)
SPHERE, RASTRIGIN, ROSENBROCK, ACKLEY, SQUARE = range(len(NAMES))


@inline
def wave(function: int, x: float) -> float:
    """The slow part of a function, which is kept for each variable."""
    return math.cos(2 * math.pi * x) if function in (RASTRIGIN, ACKLEY) else 0.0


@inline
def value(function: int, xs: Sequence[float], cosines: Sequence[float]) -> float:
    """One of NAMES at a point. `square` is the lecture's: the largest x * x, as the least of its negative."""
    squares = waves = valley = 0.0
    for i, x in enumerate(xs):
        squares, waves = squares + x * x, waves + cosines[i]
        if function == ROSENBROCK:
            valley += (1 - x) ** 2 if len(xs) == 1 else i and 100 * (x - xs[i - 1] ** 2) ** 2 + (1 - xs[i - 1]) ** 2
    if function == RASTRIGIN:
        return squares + 10 * (len(xs) - waves)
    if function == ACKLEY:
        return 20 * (1 - math.exp(-0.2 * math.sqrt(squares / len(xs)))) + (math.exp(1.0) - math.exp(waves / len(xs)))
    return squares if function == SPHERE else valley if function == ROSENBROCK else -squares


@implements(Landscape)
class Flips(NamedTuple):
    """`genes` are the bits, each variable's highest first. A move flips one."""

    genes: Array
    stored: Array
    point: Array  # the variables of the current solution
    cosines: Array
    known: Array  # and its cost
    function: int
    bits: int
    low: float
    unit: float

    def scatter(self, rng: Rng) -> None:
        for i in range(len(self.genes)):
            self.genes[i] = rng.below(2)

    def read(self, variable: int) -> None:
        number = 0
        for i in range(variable * self.bits, (variable + 1) * self.bits):
            number = 2 * number + self.genes[i]
        self.point[variable] = self.low + number * self.unit
        self.cosines[variable] = wave(self.function, self.point[variable])

    def total(self) -> float:
        for variable in range(len(self.point)):
            self.read(variable)
        self.known[0] = value(self.function, self.point, self.cosines)
        return self.known[0]

    def degree(self, site: int) -> int:
        return 1

    def move(self, site: int, number: int) -> int:
        return int64(site)

    def random_move(self, rng: Rng) -> int:
        return int64(rng.below(len(self.genes)))

    def flip(self, bit: int) -> None:
        self.genes[bit] ^= 1
        self.read(bit // self.bits)

    def change(self, move: int) -> float:
        self.flip(move)
        cost = value(self.function, self.point, self.cosines)
        self.flip(move)
        return cost - self.known[0]

    def make(self, move: int) -> tuple[int]:
        self.flip(move)
        self.known[0] = value(self.function, self.point, self.cosines)
        return (move,)

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        """One-point crossover."""
        cut = rng.below(len(self.genes) + 1)
        for i in range(len(self.genes)):
            self.genes[i] = self.stored[mother if i < cut else father, i]

    def mutate(self, rng: Rng) -> None:
        """Flip a bit, and then perhaps more."""
        self.genes[rng.below(len(self.genes))] ^= 1
        while rng.below(2):
            self.genes[rng.below(len(self.genes))] ^= 1


class Function(LocalProblem):
    """Minimise a function of `size` variables of `bits` bits each. A solution is the list of variables."""

    def __init__(self, function: str = "rastrigin", size: int | None = None, bits: int | None = None) -> None:
        self.function = one_of("problem.function", function, NAMES)
        usual_size, usual_bits = (1, 5) if function == "square" else (5, 12)
        self.size = require_int("problem.size", usual_size if size is None else size, 1, 10_000)
        self.bits = require_int("problem.bits", usual_bits if bits is None else bits, 2, 50)
        self.low, self.high = RANGES[function]
        self.unit = (self.high - self.low) / 2**self.bits

    def cost(self, solution: Sequence[float]) -> float:
        function = NAMES.index(self.function)
        return value(function, solution, [wave(function, x) for x in solution])

    def describe(self, solution: Sequence[float]) -> str:
        return ", ".join(f"{x:.4g}" for x in solution)

    def least_cost(self) -> tuple[float, str]:
        return -self.size * (self.high - self.unit) ** 2 if self.function == "square" else 0, "known value"

    def landscape(self, slots: int) -> Encoding:
        genes, weights = np.zeros((slots + 1, self.size * self.bits), "u1"), 1 << np.arange(self.bits)[::-1]
        flips = Flips(
            genes=genes[CURRENT],
            stored=genes,
            point=np.zeros(self.size),
            cosines=np.zeros(self.size),
            known=np.zeros(1),
            function=NAMES.index(self.function),
            bits=self.bits,
            low=float(self.low),
            unit=self.unit,
        )

        def decode(slot: int) -> list[float]:
            return (self.low + genes[slot].reshape(self.size, -1) @ weights * self.unit).tolist()

        return Encoding(landscape=flips, decode=decode, sites=genes.shape[1])


def instances(
    count: int | None, seed: int, function: str = "rastrigin", size: int | None = None, bits: int | None = None
) -> Sequence[Instance]:
    return [Instance("1", Function(function, size, bits))]
