"""The genetic algorithm: each generation is bred from the one before by selection, crossover and mutation."""

from search.compiled import inline, jit
from search.local.engine.counters import Counters, evaluate, going, make_if_better, save_best
from search.local.engine.population import CROSSOVER, MUTATION, Population
from search.local.landscape import Landscape
from search.rng import Rng

NO_PARENT = 0


@jit
def evolve(
    land: Landscape, rng: Rng, counters: Counters, until: int, population: Population, budget: int, last: int
) -> None:
    """Make members one at a time, up to the end of the generation `last`. The first, random one is generation 0.

    A member's improvement may go past `until`, but not past `budget`.
    """
    while going(counters, until) and counters.generation <= last:
        if counters.generation and counters.filled < population.elite:  # the best live on unchanged
            survivor = population.parents[counters.filled]
            land.take(survivor)
            counters.cost = population.costs[survivor]
        else:
            mother = father = NO_PARENT
            if counters.generation:
                mother = population.select(rng)
                father = population.select(rng)
                breed(land, rng, population, mother, father)
            else:
                land.scatter(rng)
            evaluate(land, counters)
            if population.improve:
                descend(land, counters, population, mother, father, budget)
            save_best(land, counters)
        add_member(land, counters, population)


@inline
def breed(land: Landscape, rng: Rng, population: Population, mother: int, father: int) -> None:
    crossed = rng.uniform() < population.crossover
    if crossed:
        land.cross(mother, father, rng)
    else:
        land.take(mother)
    population.witness(land, CROSSOVER, crossed, mother, father)
    mutated = rng.uniform() < population.mutation
    if mutated:
        land.mutate(rng)
    population.witness(land, MUTATION, mutated, mother, father)


@inline
def add_member(land: Landscape, counters: Counters, population: Population) -> None:
    """The current solution joins the new generation. Once that is full, its members are the parents."""
    slot = population.slot(counters.generation, counters.filled)
    land.keep(slot)
    population.costs[slot] = counters.cost
    counters.filled += 1
    if counters.filled == len(population.parents):
        population.rank(counters.generation)
        counters.generation += 1
        counters.filled = 0


@inline
def descend(land: Landscape, counters: Counters, population: Population, mother: int, father: int, budget: int) -> None:
    """Take improving moves, looking only at the sites that are new in this child or that a move has disturbed."""
    agenda = population.agenda
    land.survey()
    agenda.asleep[:] = False
    if mother != NO_PARENT:
        land.settled(mother, agenda.asleep)
        land.settled(father, agenda.asleep)
    agenda.gather()

    while agenda.has_sites():
        site = agenda.take_newest()
        for number in range(land.degree(site)):
            if counters.evaluated >= budget:
                return
            if make_if_better(land, counters, agenda, land.move(site, number), budget):
                break
