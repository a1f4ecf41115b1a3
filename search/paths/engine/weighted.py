"""A heuristic times a weight, so that a loop on g + h needs no weight of its own."""

import math
from typing import Any, NamedTuple

from search.compiled import implements
from search.compiled.numbers import LARGEST_FLOAT
from search.compiled.packing import Code
from search.paths.space import Estimator


@implements(Estimator)
class Weighted(NamedTuple):
    heuristic: Estimator
    weight: float

    def estimate(self, space: Any, state: Code) -> float:
        h = float(self.heuristic.estimate(space, state))
        if h == math.inf:  # a dead end, whatever the weight
            return h
        return min(self.weight * h, LARGEST_FLOAT)


def weight_in(heuristic: Estimator) -> float:
    return heuristic.weight if isinstance(heuristic, Weighted) else 1
