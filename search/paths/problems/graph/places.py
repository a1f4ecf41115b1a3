"""Where a graph's nodes lie, and the straight line to the goal as a heuristic."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements
from search.files import globe
from search.paths.problems.graph.network import Network
from search.paths.space import Estimator


class Places:
    """`points` has (x, y) for each node of the network, or on the globe (longitude, latitude)."""

    def __init__(self, network: Network, points: Array, on_globe: bool) -> None:
        self.network = network
        self.points = points
        self.on_globe = on_globe
        self.in_space = globe.in_space(points) if on_globe else np.c_[points, np.zeros(len(points))]

    @cached_property
    def price(self) -> float:
        """What a unit of straight line is taken to cost. No edge is cheaper, so the heuristic never overestimates.

        On a plane it is 1 if it can be. On the globe the costs' unit is unknown, so it is as high as it can be.
        """
        network = self.network
        lengths = np.linalg.norm(self.in_space[network.tails] - self.in_space[network.heads], axis=1)
        prices = network.costs[lengths > 0] / lengths[lengths > 0]
        cheapest = float(prices.min()) if len(prices) else 1.0
        return 1.0 if cheapest >= 1 and not self.on_globe else cheapest * (1 - 1e-9)  # with room for rounding

    def on_map(self, nodes: list[int]) -> list[list[float]]:
        """(x, y) with north up. Away from the equator, a degree of longitude is shorter."""
        points = self.points[nodes]
        squeeze = math.cos(math.radians(points[:, 1].mean())) if self.on_globe else 1
        return (points * (squeeze, 1)).tolist()


@implements(Estimator)
class StraightLine(NamedTuple):
    """To the nearest goal."""

    points: Array  # (x, y, z) rows
    goals: Array
    price: float

    def estimate(self, space: Any, state: int) -> float:
        nearest = math.inf
        for goal in self.goals:
            square = 0.0
            for axis in range(3):
                square += (self.points[state, axis] - self.points[goal, axis]) ** 2
            nearest = min(nearest, square)
        return self.price * math.sqrt(nearest)
