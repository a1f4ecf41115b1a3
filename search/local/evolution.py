"""The genetic algorithm: each generation is bred from the one before by selection, crossover and mutation."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, inline
from search.dispatch import jit
from search.local.landscape import Dice, Landscape
from search.local.tally import Tally, evaluate, going, improves, note_cost, save_best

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

    def select(self, dice: Dice) -> int:
        if self.selection == TOURNAMENT:
            winner = dice.below(len(self.parents))
            for _ in range(self.tournament - 1):
                winner = min(winner, dice.below(len(self.parents)))
            return self.parents[winner]
        return self.parents[np.searchsorted(self.wheel, dice.uniform() * self.wheel[-1])]


@jit
def evolve(land: Landscape, dice: Dice, tally: Tally, until: int, population: Population, budget: int) -> None:
    """Breed children one at a time. The last one's improvement may go past `until`, but not past `budget`."""
    while going(tally, until):
        if tally.generation and tally.filled < population.elite:
            land.take(population.parents[tally.filled])
            tally.cost = population.costs[population.parents[tally.filled]]
        else:
            mother = father = 0
            if tally.generation:
                mother, father = population.select(dice), population.select(dice)
                if dice.uniform() < population.crossover:
                    land.cross(mother, father, dice)
                else:
                    land.take(mother)
                if dice.uniform() < population.mutation:
                    land.mutate(dice)
            else:
                land.scatter(dice)
            evaluate(land, tally)
            if population.improve:
                descend(land, tally, population, mother, father, budget)
            save_best(land, tally)
        slot = population.slot(tally.generation, tally.filled)
        land.keep(slot)
        population.costs[slot], tally.filled = tally.cost, tally.filled + 1
        if tally.filled == len(population.parents):
            population.rank(tally.generation)
            tally.generation, tally.filled = tally.generation + 1, 0


@inline
def descend(land: Landscape, tally: Tally, population: Population, mother: int, father: int, budget: int) -> None:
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
            if tally.evaluated >= budget:
                return
            move = land.move(site, number)
            change, tally.evaluated = land.change(move), tally.evaluated + 1
            if improves(change, tally):
                for disturbed in land.make(move):
                    awake[count], count, asleep[disturbed] = disturbed, count + asleep[disturbed], False
                note_cost(tally, land.cost_after(tally.cost, change))
                break
