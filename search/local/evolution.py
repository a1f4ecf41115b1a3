"""The genetic algorithm: each generation is bred from the one before by selection, crossover and mutation."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, inline, jit
from search.local.engine.counters import Counters, evaluate, going, improves, note_cost, save_best
from search.local.engine.landscape import Landscape, Rng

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
        parents, size = self.parents, len(self.parents)
        for member in range(size):
            parents[member] = self.slot(generation, member)
        gap = size
        while gap > 1:  # Shell sort, as NumPy's sorts allocate
            gap = max(1, gap * 2 // 5)
            for i in range(gap, size):
                slot = parents[i]
                while i >= gap and self.costs[parents[i - gap]] > self.costs[slot]:
                    parents[i], i = parents[i - gap], i - gap
                parents[i] = slot
        best, worst, total = self.costs[parents[0]], self.costs[parents[-1]], 0.0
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


@jit
def evolve(land: Landscape, rng: Rng, counters: Counters, until: int, population: Population, budget: int) -> None:
    """Breed children one at a time. The last one's improvement may go past `until`, but not past `budget`."""
    while going(counters, until):
        if counters.generation and counters.filled < population.elite:
            land.take(population.parents[counters.filled])
            counters.cost = population.costs[population.parents[counters.filled]]
        else:
            mother = father = 0
            if counters.generation:
                mother, father = population.select(rng), population.select(rng)
                if rng.uniform() < population.crossover:
                    land.cross(mother, father, rng)
                else:
                    land.take(mother)
                if rng.uniform() < population.mutation:
                    land.mutate(rng)
            else:
                land.scatter(rng)
            evaluate(land, counters)
            if population.improve:
                descend(land, counters, population, mother, father, budget)
            save_best(land, counters)
        slot = population.slot(counters.generation, counters.filled)
        land.keep(slot)
        population.costs[slot], counters.filled = counters.cost, counters.filled + 1
        if counters.filled == len(population.parents):
            population.rank(counters.generation)
            counters.generation, counters.filled = counters.generation + 1, 0


@inline
def descend(land: Landscape, counters: Counters, population: Population, mother: int, father: int, budget: int) -> None:
    """Take improving moves, looking only at the sites that are new in this child or that a move has disturbed."""
    asleep, awake, count = population.asleep, population.awake, 0
    land.survey()
    asleep[:] = False
    if mother:
        land.settled(mother, asleep)
        land.settled(father, asleep)
    for site in range(land.sites()):
        awake[count], count = site, count + (not asleep[site])
    while count:
        site, count = awake[count - 1], count - 1
        asleep[site] = True
        for number in range(land.degree(site)):
            if counters.evaluated >= budget:
                return
            move = land.move(site, number)
            change, counters.evaluated = land.change(move), counters.evaluated + 1
            if improves(change, counters):
                for disturbed in land.make(move):
                    awake[count], count, asleep[disturbed] = disturbed, count + asleep[disturbed], False
                note_cost(counters, land.cost_after(counters.cost, change))
                break
