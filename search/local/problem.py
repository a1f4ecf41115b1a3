"""A local-search problem as users write it."""

import math
import random
from collections.abc import Iterable
from typing import Any

from search.errors import InputError
from search.formulation import Formulation, Names
from search.local.landscape import Encoding, Solution


class LocalProblem(Formulation):
    """Subclass this with `random_solution`, `cost` and `neighbour`. No method may change a solution that it is given.

    >>> import search
    >>> class Parabola(search.LocalProblem):
    ...     def random_solution(self, rng):
    ...         return rng.randrange(100)
    ...     def cost(self, x):
    ...         return (x - 42) ** 2
    ...     def neighbour(self, x, rng):
    ...         return x + rng.choice([-1, 1])
    >>> search.solve(Parabola(), "annealing").solution
    42
    """

    _rules: Names = ("cost", "neighbour")
    _shortcuts: Names = ("landscape", "chained", "least_cost", "floor", "usual_evaluations")

    floor = -float("inf")  # no cost is lower, so a search that gets there stops
    usual_evaluations = 100_000
    usual_strategy: str | None = None  # of a sweep that names none, in place of annealing

    def random_solution(self, rng: random.Random) -> Solution:
        raise InputError(f"{type(self).__name__} needs a method random_solution(self, rng).")

    def cost(self, solution: Solution) -> float:
        raise InputError(f"{type(self).__name__} needs a method cost(self, solution).")

    def neighbour(self, solution: Solution, rng: random.Random) -> Solution:
        """A small random change. It is also the mutation of `genetic`."""
        raise InputError(f"{type(self).__name__} needs a method neighbour(self, solution, rng).")

    # The rest is optional.

    def neighbours(self, solution: Solution, rng: random.Random) -> Iterable[Solution]:
        """Those that a climb looks at: all of them if you list them, or else 50 at random."""
        return [self.neighbour(solution, rng) for _ in range(50)]

    def crossover(self, mother: Solution, father: Solution, rng: random.Random) -> Solution:
        """A child of two solutions. `genetic` and `memetic` need it."""
        raise NotImplementedError

    def is_valid(self, solution: Solution) -> bool:
        """Whether this counts as an answer. A board with attacks does not."""
        return True

    def require_well_formed(self, solution: Solution) -> None:
        """Raise BadSolution for what is no candidate at all, such as a tour that leaves out a city."""

    def least_cost(self) -> tuple[float, str] | None:
        """The optimum and its source, if known: by default the attribute `optimum`. Only the judge asks."""
        return (self.optimum, "given") if hasattr(self, "optimum") else None

    def landscape(self, slots: int) -> Encoding | None:
        """The same problem for the compiled loops, with room for so many solutions."""
        return None

    def chained(self, slots: int) -> Encoding | None:
        """Like `landscape`, but a move is a whole chain of changes."""
        return None


def finite_cost(solution: Solution, cost: Any) -> float:
    if not hasattr(cost, "__float__") or not math.isfinite(cost):
        raise InputError(f"The cost of {solution!r} is {'NaN' if cost != cost else repr(cost)}. It must be finite.")
    return float(cost)
