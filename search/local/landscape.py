"""What the compiled loops need of a local-search problem."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from search.compiled import Array, inline
from search.local.agenda import Agenda
from search.rng import Rng

BEST, CURRENT = 0, -1  # the slot of the best solution so far, and a name for the current one when decoding
HOME = 1  # in iterated local search, the slot of the local optimum that it kicks
UNDEFINED = 1e300  # the cost where a function has no value: worse than any other, yet fit for arithmetic

Move = Any
Solution = Any


class Landscape(Protocol):
    """It holds one current solution, and stores others in numbered slots.

    A solution has `sites` (cities, queens, bits), and each site has its moves.
    """

    genes: Array  # the current solution
    stored: Array

    def scatter(self, rng: Rng) -> None:
        """Make the current solution a random one."""

    def construct(self, rng: Rng) -> None:
        """Make the current solution one to start from: a good one, if there is a quick way."""
        self.scatter(rng)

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

    def probe(self, move: Move, most: int) -> tuple[float, int]:
        """The move's change, and how many evaluations it took to find: at `most` so many."""
        return self.change(move), 1

    def make(self, move: Move) -> tuple[int, ...]:
        """Make the move, and return the sites that it disturbed."""

    def make_and_wake(self, move: Move, agenda: Agenda) -> None:
        for site in self.make(move):
            agenda.wake(site)

    def cost_after(self, cost: float, change: float) -> float:
        """The cost of the current solution, once a move with this change has been made."""
        return cost + change

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        """Make the current solution a child of two stored ones."""

    def mutate(self, rng: Rng) -> None: ...

    def kick(self, rng: Rng, strength: int, cost: float, agenda: Agenda) -> float:
        """Make so many random changes to a solution of this cost, and wake the sites. Returns the new cost."""
        for _ in range(strength):
            self.mutate(rng)
        cost = self.total()
        self.survey()
        agenda.wake_all()
        return cost

    def is_thorough(self) -> bool:
        """Whether a descent ends with a look at every site, and not only at those that were disturbed."""
        return True

    def make_home(self) -> None:
        """Remember the current solution, to undo the next kick."""
        self.keep(HOME)

    def go_home(self) -> None:
        """Return to that solution. A kick follows."""
        self.take(HOME)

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


class Bits(NamedTuple):
    """What a trace can show of a binary encoding."""

    spell: Callable[[int], str]  # a slot's chromosome
    cut: Array  # how many bits the latest crossover took from the mother


class Encoding(NamedTuple):
    landscape: Any
    decode: Callable[[int], Solution]  # of a slot, or of CURRENT
    sites: int
    bits: Bits | None = None
    asked: object = None  # kept alive here, as the landscape has only its address
    strength: int = 3  # the usual number of changes in a kick
    tolerance: float = 0  # the usual one of iterated local search, as a share of the cost
