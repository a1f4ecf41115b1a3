"""Ant colony optimisation for tours: Dorigo's Ant System, as a local search of your own."""

import random
from typing import Any

import numpy as np

import search


def ant_colony(
    problem: search.TSP,
    rng: random.Random,
    *,
    ants: int = 20,
    rounds: int = 100,
    alpha: float = 1,
    beta: float = 3,
    evaporation: float = 0.3,
) -> list[Any]:
    """Ants build tours, and lay pheromone on them: the shorter the tour, the more. Later ants tend to follow it."""
    distances = problem.cities.matrix
    unit = distances.mean() or 1
    nearness = 1 / (distances / unit + 1e-6)  # finite, even where two cities coincide
    pheromone = np.ones_like(distances)
    best = problem.random_solution(rng)
    least = problem.cost(best)
    for _ in range(rounds):
        appeal = pheromone**alpha * nearness**beta + 1e-300  # no edge is ever ruled out
        pheromone *= 1 - evaporation
        for _ in range(ants):
            route = walk(appeal, rng)
            tour = [problem.cities.labels[city] for city in route]
            length = problem.cost(tour)
            if length < least:
                best = tour
                least = length
            if length == 0:
                return best
            onward = np.roll(route, -1)
            pheromone[route, onward] += unit / length
            if problem.cities.symmetric:
                pheromone[onward, route] = pheromone[route, onward]
    return best


def walk(appeal: np.ndarray, rng: random.Random) -> list[int]:
    """One ant's route. It draws each next city with a chance in proportion to the edge's appeal."""
    unvisited = list(range(len(appeal)))
    route = [unvisited.pop(rng.randrange(len(unvisited)))]
    while unvisited:
        city = rng.choices(unvisited, weights=appeal[route[-1], unvisited].tolist())[0]
        unvisited.remove(city)
        route.append(city)
    return route
