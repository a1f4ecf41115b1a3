"""Watches a small population, one birth at a time, and notes where each member came from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from search.compiled import jit
from search.local.engine.counters import Counters
from search.local.engine.population import CROSSOVER, FATHER, MOTHER, MUTATION, TOURNAMENT, Population
from search.local.landscape import BEST, Encoding, Solution
from search.rng import Rng

MAX_WATCHED = 20  # members
MAX_GENERATIONS = 50  # after the first


class Genome(NamedTuple):
    solution: Solution
    bits: str | None


class Member(NamedTuple):
    genome: Genome
    cost: float
    fitness: float | None  # its part of the wheel. A tournament has none
    chance: float  # of being chosen, each time that a parent is


class Choice(NamedTuple):
    """A parent, by its number from 1, and the luck that chose it."""

    parent: int
    rivals: list[int]  # in a tournament
    spin: float | None  # of the wheel, from 0 to 1


class Birth(NamedTuple):
    mother: Choice
    father: Choice
    crossed: Genome | None  # the child after each stage, if that took place
    mutated: Genome | None
    cut: int | None


@dataclass
class Generation:
    """Its members are in the order of the wheel, best first."""

    members: list[Member]
    point: dict[str, float]  # as on the curve
    best: Solution
    births: list[Birth] = field(default_factory=list)  # of the next generation, after the elite
    children: list[tuple[Genome, float]] = field(default_factory=list)  # and what came of each, with its cost


@jit
def draw(rng: Rng, size: int) -> float:
    """A member's place, or without a `size` a spin of the wheel."""
    return rng.below(size) if size else rng.uniform()


class Lineage:
    def __init__(self, people: Population, counters: Counters, rng: Rng, encoding: Encoding) -> None:
        self.people = people
        self.counters = counters
        self.rng = rng
        self.encoding = encoding
        self.generations: list[Generation] = []

    @property
    def is_open(self) -> bool:
        return len(self.generations) <= MAX_GENERATIONS

    @contextmanager
    def one_birth(self, point: Callable[[], dict[str, float]]) -> Iterator[None]:
        """Around the making of one member."""
        generation = self.counters.generation
        slot = self.people.slot(generation, max(self.counters.filled, self.people.elite))
        numbers = {int(slot): number for number, slot in enumerate(self.people.parents, 1)}
        luck = Rng(self.rng.state.copy())  # selection comes first, so this gives its draws again
        yield
        if generation:
            self.generations[-1].births.append(self._birth(numbers, luck))
            self.generations[-1].children.append((self._genome(slot), float(self.people.costs[slot])))
        if self.counters.generation > generation:
            self.generations.append(Generation(self._members(), point(), self.encoding.decode(BEST)))

    def _genome(self, slot: int) -> Genome:
        bits = self.encoding.bits
        return Genome(self.encoding.decode(slot), bits.spell(slot) if bits else None)

    def _birth(self, numbers: dict[int, int], luck: Rng) -> Birth:
        birth = self.people.birth
        mother, father = (self._choice(numbers[birth[parent]], luck) for parent in (MOTHER, FATHER))
        crossed, mutated = (
            self._genome(self.people.stage_slot(stage)) if birth[stage] else None for stage in (CROSSOVER, MUTATION)
        )
        bits = self.encoding.bits
        return Birth(mother, father, crossed, mutated, int(bits.cut[0]) if bits else None)

    def _choice(self, parent: int, luck: Rng) -> Choice:
        if self.people.selection != TOURNAMENT:
            return Choice(parent, [], draw(luck, 0))
        size = len(self.people.parents)
        return Choice(parent, [1 + int(draw(luck, size)) for _ in range(self.people.tournament)], None)

    def _members(self) -> list[Member]:
        people = self.people
        size = len(people.parents)
        if people.selection == TOURNAMENT:
            none_better = (np.arange(size, -1, -1) / size) ** people.tournament  # the chance of that, for each place
            chances = -np.diff(none_better)
            fitnesses = [None] * size
        else:
            parts = np.diff(people.wheel, prepend=0)
            chances = parts / people.wheel[-1]
            fitnesses = parts.tolist()
        return [
            Member(self._genome(slot), float(people.costs[slot]), fitness, float(chance))
            for slot, fitness, chance in zip(people.parents, fitnesses, chances, strict=True)
        ]
