"""The classic binary encoding for the compiled loops: each variable is a string of bits, scaled to its range."""

from typing import NamedTuple

from search.compiled import Array, compiled, implements, int64
from search.compiled.cpython import ask
from search.local.landscape import Landscape
from search.local.problems.standard import Standard
from search.rng import Rng


@compiled
class Asked(NamedTuple):
    """An objective in Python, which reads the point for itself."""

    address: int

    def note(self, variable: int, x: float) -> None:
        """It keeps nothing for a variable."""

    def at(self, point: Array) -> float:
        return ask(self.address)

    def trusted(self, summed: float, exact: float) -> float:
        """The cost after a move. A sum of changes would lose a small cost beside a huge one."""
        return exact


@implements(Landscape)
class Flips(NamedTuple):
    """`genes` are the bits, each variable's highest first. A move flips one."""

    genes: Array
    stored: Array
    point: Array  # the variables of the current solution
    known: Array  # and its cost
    cut: Array  # of the latest crossover, for a trace
    objective: Standard | Asked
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
        self.objective.note(variable, self.point[variable])

    def total(self) -> float:
        for variable in range(len(self.point)):
            self.read(variable)
        self.known[0] = self.objective.at(self.point)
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
        cost = self.objective.at(self.point)
        self.flip(move)
        return cost - self.known[0]

    def make(self, move: int) -> tuple[int]:
        self.flip(move)
        self.known[0] = self.objective.at(self.point)
        return (move,)

    def cost_after(self, cost: float, change: float) -> float:
        return self.objective.trusted(cost + change, self.known[0])

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        """One-point crossover."""
        cut = rng.below(len(self.genes) + 1)
        self.cut[0] = cut
        for i in range(len(self.genes)):
            self.genes[i] = self.stored[mother if i < cut else father, i]

    def mutate(self, rng: Rng) -> None:
        """Flip a bit, and then perhaps more."""
        self.genes[rng.below(len(self.genes))] ^= 1
        while rng.below(2):
            self.genes[rng.below(len(self.genes))] ^= 1
