"""Local search beside simanneal, DEAP and fast-tsp, and how near it comes to published optima."""

import csv
import random
import statistics
from collections.abc import Iterator
from typing import Any

import fast_tsp
import numpy as np
import simanneal
from deap import algorithms, base, creator, tools
from measuring import DATA, OTHER, SAME, Row, agree, best, duration, faster

import search
from search.cities import Cities

TOURS = DATA / "tsp"
KRO = search.TSP(TOURS / "kroA100.tsp", moves="2-opt")
DISTANCE = KRO.cities.matrix.tolist()


def length(tour: list[int]) -> float:
    return sum(DISTANCE[tour[i - 1]][tour[i]] for i in range(len(tour)))


class TwoOpt(simanneal.Annealer):
    copy_strategy, updates, steps, Tmax, Tmin = "slice", 0, 300_000, 1000, 10

    def move(self) -> float:
        tour, d = self.state, DISTANCE
        i, j = sorted((random.randrange(1, 100), random.randrange(1, 100)))
        before, first, last, after = tour[i - 1], tour[i], tour[j], tour[(j + 1) % 100]
        tour[i : j + 1] = tour[i : j + 1][::-1]
        return d[before][last] + d[first][after] - d[before][first] - d[last][after]

    def energy(self) -> float:
        return length(self.state)


def annealing() -> Iterator[Row]:
    theirs, (tour, energy) = best(lambda: TwoOpt(list(range(100))).anneal())
    agree(KRO.cost([city + 1 for city in tour]), energy)
    settings = {"temperature": TwoOpt.Tmax, "final_temperature": TwoOpt.Tmin, "limits": {"evaluated": TwoOpt.steps}}
    ours, result = best(lambda: search.solve(KRO, "annealing", **settings), 5)
    agree(result.cost, length([city - 1 for city in result.solution]))
    yield faster(SAME, "Annealing, 300,000 2-opt moves on `kroA100`", "simanneal", ours, theirs, 50)


def genetic() -> Iterator[Row]:
    """Order crossover, inversion and tournaments of 3, for 500 generations of 100."""
    creator.create("Short", base.Fitness, weights=(-1.0,))
    creator.create("Tour", list, fitness=creator.Short)
    box = base.Toolbox()
    box.register("evaluate", lambda tour: (length(tour),))
    box.register("mate", tools.cxOrdered)
    box.register("mutate", tools.mutInversion)
    box.register("select", tools.selTournament, tournsize=3)

    def evolve() -> Any:
        population = [creator.Tour(random.sample(range(100), 100)) for _ in range(100)]
        return tools.selBest(algorithms.eaSimple(population, box, 0.8, 0.3, 500, verbose=False)[0], 1)[0]

    theirs, tour = best(evolve, 2)
    agree(KRO.cost([city + 1 for city in tour]), tour.fitness.values[0])
    ours, result = best(lambda: search.solve(KRO, "genetic", elite=0, limits={"evaluated": 50_100}), 5)
    agree(result.cost, length([city - 1 for city in result.solution]))
    yield faster(SAME, "Genetic algorithm, 100 by 500 on `kroA100`", "DEAP", ours, theirs, 50)


def tours() -> Iterator[Row]:
    """Default settings, and the median of 5 seeds. Nothing was tuned on these instances."""
    published = list(csv.DictReader((TOURS / "optima.csv").read_text().splitlines()))
    for low, high, seconds, target in (50, 200, 1, 1), (201, 1002, 5, 3):
        for strategy in ("annealing", "memetic"):
            gaps = {}
            for row in (row for row in published if low <= int(row["dimension"]) <= high):
                problem = search.TSP(TOURS / row["file"])
                costs = [search.solve(problem, strategy, seed=s, limits={"seconds": seconds}).cost for s in range(5)]
                gaps[row["name"]] = 100 * (statistics.median(costs) / int(row["optimal"]) - 1)
            worst = max(gaps, key=gaps.__getitem__)
            work = f"`{strategy}` for {seconds} s, worst of {len(gaps)} tours of {low} to {high:,} cities (`{worst}`)"
            yield Row(OTHER, work, "the optimum", f"+{gaps[worst]:.2f}%", "", "", f"+{target}%", gaps[worst] <= target)
    runs = [best(lambda: search.solve(search.Queens(1000), "annealing", seed=seed), 1) for seed in range(5)]
    agree([result.cost for _, result in runs], [0] * 5)
    median = statistics.median(seconds for seconds, _ in runs)
    yield Row(OTHER, "`annealing` solves 1,000 queens", "", duration(median), "", "", "1 s", median <= 1)


def scattered(size: int, clusters: int) -> np.ndarray:
    """Cities in a square of side 10,000: evenly if there are no clusters, and else as in the DIMACS challenge."""
    rng = np.random.default_rng([size, clusters])
    if not clusters:
        return 10_000 * rng.random((size, 2))
    centres = 10_000 * rng.random((clusters, 2))
    return rng.choice(centres, size) + rng.normal(0, 10_000 / size**0.5, (size, 2))


def iterated_within(points: np.ndarray, seconds: float, seed: int) -> tuple[float, float]:
    """The length that it finds, and the time of the whole call. Set-up is taken out of the search's budget."""

    def solve(limits: dict[str, float]) -> Any:
        return search.solve(search.TSP(Cities(points, metric="EUC_2D")), "iterated", seed=seed, limits=limits)

    setup, _ = best(lambda: solve({"evaluated": 1}), 2)
    took, result = best(lambda: solve({"seconds": max(seconds - setup - 0.001, 0)}), 1)  # it may stop a moment late
    return result.cost, took


def iterated() -> Iterator[Row]:
    """The mean gap of 5 seeds. Nothing was tuned on these instances. fast-tsp is given its matrix for free.

    Where no optimum is published, the gap is to the shortest tour of all these runs and a longer one of each solver.
    """
    sizes = 500, 600, 700, 800
    suites = {
        "4 even tours of 500 to 800 cities": [(scattered(size, 0), None) for size in sizes],
        "4 clustered tours of 500 to 800 cities": [(scattered(size, size // 25), None) for size in sizes],
        "`pcb442` and `pr1002`": [
            (search.TSP(TOURS / f"{name}.tsp").cities.points, optimum)
            for name, optimum in (("pcb442", 50_778), ("pr1002", 259_045))
        ],
    }
    for suite, instances in suites.items():
        runs = [tour_gaps(points, optimum) for points, optimum in instances]
        theirs = statistics.mean(run["peer"][0] for run in runs)
        for seconds, allowance in (0.2, 0.1), (0.1, 0):
            ours, took = np.mean([run[seconds] for run in runs], axis=0)
            work = f"`iterated` in {seconds} s (took {duration(took)}), gap on {suite}"
            target = theirs + allowance
            gaps = f"+{ours:.3f}%", f"+{theirs:.3f}%"
            yield Row(OTHER, work, "fast-tsp in 0.2 s", *gaps, "", f"+{target:.3f}%", ours <= target)


def tour_gaps(points: np.ndarray, optimum: float | None) -> dict[str | float, tuple[float, float]]:
    """The mean gap in per cent and the mean time: the peer's, and ours by its seconds."""
    cities = Cities(points, metric="EUC_2D")
    matrix = cities.matrix.astype(int)

    def peer(seconds: float) -> tuple[float, float]:
        took, tour = best(lambda: fast_tsp.find_tour(matrix, seconds), 1)
        return cities.length([city + 1 for city in tour]), took

    runs: dict[str | float, list[tuple[float, float]]] = {"peer": [peer(0.2) for _ in range(5)]}
    runs |= {seconds: [iterated_within(points, seconds, seed) for seed in range(5)] for seconds in (0.2, 0.1)}
    if optimum is None:
        longer = [peer(1), iterated_within(points, 1, 5)]
        optimum = min(cost for found in (longer, *runs.values()) for cost, _ in found)
    means = {solver: np.mean(found, axis=0) for solver, found in runs.items()}
    return {solver: (100 * (cost / optimum - 1), took) for solver, (cost, took) in means.items()}
