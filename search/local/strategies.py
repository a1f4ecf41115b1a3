"""The local-search strategies: their settings, and how each loop is driven."""

import math
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np

from search.budget import UNLIMITED
from search.catalog import ADAPTERS, SIGNS
from search.errors import InputError, Unsuitable
from search.formulation import has_own
from search.guarantees import guarantees
from search.local import own_strategy
from search.local.agenda import empty_agenda
from search.local.annealing import SCHEDULES, STAGES, Schedule, anneal, temperatures
from search.local.climbing import climb
from search.local.engine.population import SELECTIONS, Population
from search.local.evolution import evolve
from search.local.iterating import Rules, iterate
from search.local.landscape import HOME, UNDEFINED
from search.local.problem import LocalProblem
from search.local.problems.function import Function
from search.local.solving import LOCAL, Run
from search.local.tracing.climbs import Kicks
from search.local.tracing.lineage import MAX_WATCHED, Lineage
from search.settings import Span

ADAPTERS[LocalProblem] = own_strategy.adopt
SIGNS[LocalProblem] = own_strategy.is_local_search

strategy = LOCAL.strategy
Chance = Annotated[float, Span(0, 1)]
Size = Annotated[int, Span(2, 10**6)]
Count = Annotated[int, Span(0, 10**9)]
Generations = Annotated[int | None, Span(0, 10**9)]
Selection = Literal["tournament", "roulette", "rank"]

PROBE = 0.03  # the share of the budget that annealing spends on finding its temperatures
PATIENCE = 100  # of `iterated`, in kicks, unless the problem has more sites
MAX_NOTED = 200  # generations that are points of the curve


@strategy("Hill climbing", "爬山法", stochastic=True)
def hill_climbing(
    run: Run,
    *,
    step: Literal["steepest", "first"] = "steepest",
    sideways: Count = 0,
    restarts: Annotated[int | None, Span(0, 10**9)] = None,
) -> None:
    """Hill climbing. It restarts until the budget is spent, unless `restarts` says how often."""
    run.begin()
    settings = step == "steepest", sideways, UNLIMITED if restarts is None else restarts
    run.spend(run.watch_climb(lambda until: climb(run.land, run.rng, run.counters, until, *settings)))


@strategy("Simulated annealing", "模拟退火", stochastic=True)
def annealing(
    run: Run,
    *,
    cooling: Literal["geometric", "linear", "logarithmic"] = "geometric",
    temperature: Annotated[float | None, Span(0, 1e100)] = None,
    final_temperature: Annotated[float | None, Span(0, 1e100)] = None,
    acceptance: Annotated[float, Span(1e-6, 0.99)] = 0.05,
) -> None:
    """Simulated annealing, cooling over the whole budget.

    Without a `temperature`, it first descends for a while, and then starts at the temperature that would take
    the mean of the uphill moves that it met there with the chance `acceptance`.
    """
    run.begin()
    rises, noted = np.zeros(min(1024, max(8, int(PROBE * run.evaluations / 2)))), [0, 0]

    def figures() -> dict[str, float]:
        (evaluated, accepted), noted[:] = noted, (run.evaluated, run.counters.accepted)
        return {
            "temperature": run.counters.temperature,
            "acceptance": (noted[1] - accepted) / (noted[0] - evaluated),
        }

    def cool(hot: float, cold: float, share: float) -> None:
        first, spent = run.evaluated, run.progress

        def advance(until: int) -> None:
            if run.clocked:  # evaluations stand in for time, at the speed so far
                total = max(run.evaluated, 1) / max(run.progress, 1e-9) * (1 - spent) or 1
                origin = run.evaluated - total * (run.progress - spent) / max(1 - spent, 1e-9)
            else:
                total, origin = max(run.evaluations - first, 1), first
            stage = max(1, int(total / STAGES))
            schedule = Schedule(
                kind=SCHEDULES.index(cooling),
                hot=hot,
                cold=min(cold, hot),
                origin=float(origin),
                pace=1 / total,
                stage=stage,
            )
            anneal(run.land, run.rng, run.counters, until, schedule, rises)

        run.spend(advance, share)

    run.figures = figures
    if temperature is None:
        cool(0.0, 0.0, PROBE)
        hot, cold = temperatures(rises, acceptance)
    else:
        hot, cold = temperature, temperature / 1000
    cool(hot, cold if final_temperature is None else final_temperature, 1)


@strategy("Iterated local search", "迭代局部搜索", stochastic=True)
@guarantees("keeps_best", "local_optimum")
def iterated(
    run: Run,
    *,
    strength: Annotated[int | None, Span(1, 1000)] = None,
    tolerance: Annotated[float | None, Span(0, 1e100)] = None,
    patience: Annotated[int | None, Span(1, 10**9)] = None,
    chains: bool = True,
) -> None:
    """Iterated local search: kick a local optimum, descend again, and go on from there unless it is worse.

    A kick is `strength` random changes. A cost that is within the share `tolerance` of the best is good enough.
    After `patience` kicks in a row that gain nothing, a much stronger one begins a new round.
    """
    run.begin(HOME + 1, chains=chains)
    agenda = empty_agenda(run.sites)
    rules = Rules(
        strength=run.encoding.strength if strength is None else strength,
        tolerance=float(run.encoding.tolerance if tolerance is None else tolerance),
        patience=max(PATIENCE, run.sites) if patience is None else patience,
        budget=run.evaluations,
    )
    run.figures = lambda: {"kicks": run.counters.kicks}
    run.unfinished = lambda: run.counters.best < run.counters.best_optimum
    run.spend(run.watch_climb(lambda until: iterate(run.land, run.rng, run.counters, until, agenda, rules), Kicks))


def breeding(problem: LocalProblem, settings: dict[str, Any]) -> None:
    if settings["elite"] >= settings["population"]:
        raise InputError("strategy.elite must be less than strategy.population.")
    if settings["crossover"] and not (has_own(problem, "landscape") or has_own(problem, "crossover")):
        raise Unsuitable(f"It needs crossover(self, mother, father, rng), which {type(problem).__name__} lacks.")


@strategy("The genetic algorithm", "遗传算法", stochastic=True, needs=breeding)
def genetic(
    run: Run,
    *,
    population: Size = 100,
    generations: Generations = None,
    selection: Selection = "tournament",
    tournament: Annotated[int, Span(1, 1000)] = 3,
    crossover: Chance = 0.8,
    mutation: Chance = 0.3,
    elite: Count = 2,
    improve: bool = False,
    chains: bool = False,
) -> None:
    """The genetic algorithm. `crossover` and `mutation` are chances for each child; the `elite` live on unchanged."""
    run.begin(3 + 2 * population, own_budget=generations is not None, chains=chains)
    people = Population(
        costs=np.zeros(1 + 2 * population),
        parents=np.zeros(population, "u4"),
        wheel=np.zeros(population),
        selection=SELECTIONS.index(selection),
        proportional=isinstance(run.problem, Function) and run.problem.is_fitness,
        tournament=tournament,
        elite=elite,
        crossover=float(crossover),
        mutation=float(mutation),
        improve=improve,
        agenda=empty_agenda(run.sites),
        watched=run.snapshots is not None and population <= MAX_WATCHED,
        birth=np.zeros(4, "i8"),
    )
    if people.watched:
        run.lineage = Lineage(people, run.counters, run.rng, run.encoding)

    def figures() -> dict[str, float]:
        costs = people.costs[people.parents] if run.counters.generation else people.costs[1 : 1 + run.counters.filled]
        if (costs < UNDEFINED).any():
            costs = costs[costs < UNDEFINED]
            mean, spread = float(costs.mean()), float(costs.std())
        else:
            mean, spread = math.nan, 0.0
        return {"generation": run.counters.generation, "mean": mean, "spread": spread}

    def advance(last: int, until: int) -> None:
        if run.lineage and run.lineage.is_open:
            with run.lineage.one_birth(run.point):
                evolve(run.land, run.rng, run.counters, run.evaluated + 1, people, run.evaluations, last)
        else:
            evolve(run.land, run.rng, run.counters, until, people, run.evaluations, last)

    def breed_up_to(last: int) -> None:
        run.spend(partial(advance, last), done=lambda: run.counters.generation > last)
        run.note()

    run.figures = figures
    if generations is None:
        breed_up_to(UNLIMITED)
    else:
        for last in np.linspace(0, generations, min(generations, MAX_NOTED) + 1):
            breed_up_to(round(last))


@strategy("The memetic algorithm", "模因算法（混合遗传算法）", stochastic=True, needs=breeding)
def memetic(
    run: Run,
    *,
    population: Size = 30,
    generations: Generations = None,
    selection: Selection = "tournament",
    tournament: Annotated[int, Span(1, 1000)] = 2,
    crossover: Chance = 0.5,
    mutation: Chance = 1.0,
    elite: Count = 2,
    improve: bool = True,
    chains: bool = False,
) -> None:
    """The genetic algorithm, with each child improved by hill climbing."""
    genetic(**locals())
