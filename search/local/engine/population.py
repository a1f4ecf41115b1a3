"""The population of the genetic algorithm, and how parents are chosen from it."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled
from search.local.rng import Rng

SELECTIONS = ("tournament", "roulette", "rank")
TOURNAMENT, ROULETTE, RANK = range(len(SELECTIONS))


@compiled
class Population(NamedTuple):
    """Two generations take turns in the slots from 1 on."""

    costs: Array  # by slot
    parents: Array  # their slots, best first
    wheel: Array  # their fitness, summed
    selection: int
    tournament: int
    elite: int
    crossover: float  # chances, for each child
    mutation: float
    improve: bool
    asleep: Array  # working space for `descend`
    awake: Array

    def slot(self, generation: int, member: int) -> int:
        return 1 + (generation & 1) * len(self.parents) + member

    def rank(self, generation: int) -> None:
        """Make this generation the parents."""
        parents = self.parents
        size = len(parents)
        for member in range(size):
            parents[member] = self.slot(generation, member)
        gap = size
        while gap > 1:  # Shell sort, as NumPy's sorts allocate
            gap = max(1, gap * 2 // 5)
            for i in range(gap, size):
                slot = parents[i]
                while i >= gap and self.costs[parents[i - gap]] > self.costs[slot]:
                    parents[i] = parents[i - gap]
                    i -= gap
                parents[i] = slot
        best = self.costs[parents[0]]
        worst = self.costs[parents[-1]]
        total = 0.0
        least = (worst - best) / size or 1  # on the roulette wheel, the worst keeps a small chance
        for i in range(size):
            total += size - i if self.selection == RANK else worst - self.costs[parents[i]] + least
            self.wheel[i] = total

    def select(self, rng: Rng) -> int:
        if self.selection == TOURNAMENT:
            winner = rng.below(len(self.parents))
            for _ in range(self.tournament - 1):
                winner = min(winner, rng.below(len(self.parents)))
            return self.parents[winner]
        return self.parents[np.searchsorted(self.wheel, rng.uniform() * self.wheel[-1])]
