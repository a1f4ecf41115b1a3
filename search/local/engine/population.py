"""The population of the genetic algorithm, and how parents are chosen from it."""

from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled
from search.local.agenda import Agenda
from search.local.landscape import UNDEFINED, Landscape
from search.rng import Rng

SELECTIONS = ("tournament", "roulette", "rank")
TOURNAMENT, ROULETTE, RANK = range(len(SELECTIONS))
CROSSOVER, MUTATION, MOTHER, FATHER = range(4)  # the places in `birth`


@compiled
class Population(NamedTuple):
    """Two generations take turns in the slots from 1 on. Two more slots hold a watched child as it is made."""

    costs: Array  # by slot
    parents: Array  # their slots, best first
    wheel: Array  # their fitness, summed
    selection: int
    proportional: bool  # on the roulette wheel, fitness is the negated cost itself, unless some of it is negative
    tournament: int
    elite: int
    crossover: float  # chances, for each child
    mutation: float
    improve: bool
    agenda: Agenda  # for that
    watched: bool  # by a trace
    birth: Array  # how the latest child came about, if so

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
        self.make_wheel()

    def make_wheel(self) -> None:
        """On the roulette wheel, fitness is the lead over the worst, who keeps a small chance."""
        parents = self.parents
        size = defined = len(parents)
        while defined > 1 and self.costs[parents[defined - 1]] >= UNDEFINED:
            defined -= 1
        best = self.costs[parents[0]]
        worst = self.costs[parents[defined - 1]]
        least = (worst - best) / size or 1.0
        if self.proportional and best < 0 and worst <= 0:
            worst = least = 0.0
        total = 0.0
        for i in range(size):
            if self.selection == RANK:
                total += size - i
            elif i < defined or best >= UNDEFINED:
                total += worst - self.costs[parents[i]] + least
            self.wheel[i] = total

    def stage_slot(self, stage: int) -> int:
        return len(self.costs) + stage

    def witness(self, land: Landscape, stage: int, happened: bool, mother: int, father: int) -> None:
        """Keep the child as it is after CROSSOVER or MUTATION, for a trace."""
        if self.watched:
            land.keep(self.stage_slot(stage))
            self.birth[stage] = happened
            self.birth[MOTHER] = mother
            self.birth[FATHER] = father

    def select(self, rng: Rng) -> int:
        if self.selection == TOURNAMENT:
            winner = rng.below(len(self.parents))
            for _ in range(self.tournament - 1):
                winner = min(winner, rng.below(len(self.parents)))
            return self.parents[winner]
        return self.parents[np.searchsorted(self.wheel, rng.uniform() * self.wheel[-1])]
