"""The standard test functions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from search.compiled import Array, compiled, inline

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


@compiled
class Standard(NamedTuple):
    """One of NAMES as the objective of `Flips`."""

    function: int
    cosines: Array

    def note(self, variable: int, x: float) -> None:
        self.cosines[variable] = wave(self.function, x)

    def at(self, point: Array) -> float:
        return value(self.function, point, self.cosines)

    def trusted(self, summed: float, exact: float) -> float:
        return summed


def cost_of(name: str, point: Sequence[float]) -> float:
    function = NAMES.index(name)
    return value(function, point, [wave(function, x) for x in point])
