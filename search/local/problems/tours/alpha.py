"""The edges that a good tour is likely to use, by Helsgaun's alpha-nearness.

A tour is nearly a spanning tree in which each city has two edges. Held and Karp put a penalty on each city, which is
added to its edges, until the minimum spanning tree is much like a tour. An edge's alpha is how much longer that tree
gets if it must hold the edge. Penalties add the same to every tour, so they do not change which is the shortest.
"""

import math
from typing import NamedTuple

import numpy as np

from search.cities import Cities
from search.compiled import Array, inline, jit
from search.local.problems.tours.neighbours import near_and_around

LIKELY = 5  # candidates of a city that have the least alpha
MOST = 8  # with those in other directions, which keep clusters linked
ROUNDS = 30  # of changing the penalties
FIRST_STEP = 0.4  # of a penalty, in median edges of the tree
MOMENTUM = 0.3


class Candidates(NamedTuple):
    """A row for each city, cheapest first. A short row is filled up with the city itself, at an infinite price."""

    cities: Array
    lengths: Array
    prices: Array  # the length, and the penalty of the candidate
    penalties: Array  # one for each city


class Edges(NamedTuple):
    sources: Array
    targets: Array
    lengths: Array

    def weights(self, penalties: Array) -> Array:
        return self.lengths + penalties[self.sources] + penalties[self.targets]


class Forest(NamedTuple):
    """Kruskal's sets of cities. A set hangs below a larger one, by a link as heavy as the edge that joined them."""

    parents: Array
    links: Array
    sizes: Array
    degrees: Array  # in the spanning tree


def candidates(cities: Cities) -> Candidates:
    """Where distances differ by direction there are no penalties, and the nearest cities are the likeliest."""
    size = len(cities)
    near, around = near_and_around(cities)
    sources, targets = np.divmod(np.concatenate([near, around]), size)
    if cities.symmetric:
        sources, targets = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    numbers = np.unique(sources * size + targets)
    sources, targets = np.divmod(numbers, size)
    edges = Edges(sources, targets, cities.distances(sources, targets))

    if cities.symmetric and size > 1:
        penalties, forest = _ascent(Edges(*(column[sources < targets] for column in edges)), size)
        prices = edges.lengths + penalties[targets]
        likely = _ranks(sources, prices, _alphas(edges, penalties, forest)) < LIKELY
        is_around = np.isin(numbers, around)
        farthest = _ranks(sources, -prices, ~is_around, ~likely) < MOST  # these lead to other clusters
        chosen = likely | (is_around & farthest)
    else:
        penalties = np.zeros(size)
        prices = edges.lengths
        chosen = _ranks(sources, prices) < MOST

    table = Candidates(
        cities=np.repeat(np.arange(size, dtype="u4")[:, None], MOST, axis=1),
        lengths=np.full((size, MOST), math.inf),
        prices=np.full((size, MOST), math.inf),
        penalties=penalties,
    )
    cells = sources[chosen], _ranks(sources[chosen], prices[chosen])
    table.cities[cells] = targets[chosen]
    table.lengths[cells] = edges.lengths[chosen]
    table.prices[cells] = prices[chosen]
    return table


def _ranks(sources: Array, *keys: Array) -> Array:
    """Each edge's place among those of its source. The sources are sorted, and the last key counts most."""
    ranks = np.empty(len(sources), int)
    ranks[np.lexsort((*keys, sources))] = np.arange(len(sources)) - np.searchsorted(sources, sources)
    return ranks


def _ascent(edges: Edges, size: int) -> tuple[Array, Forest]:
    """Raise the penalty of a city with over two edges in the tree, and lower that of a leaf, by shrinking steps."""
    penalties = np.zeros(size)
    direction = np.zeros(size)
    forest = _spanning_forest(edges, penalties)
    links = forest.links[forest.links < math.inf]
    step = FIRST_STEP * np.median(links)
    for left in np.linspace(1, 0, ROUNDS, endpoint=False):
        direction = MOMENTUM * direction + (1 - MOMENTUM) * (forest.degrees - 2)
        penalties += step * left**2 * direction
        forest = _spanning_forest(edges, penalties)
    return penalties, forest


def _spanning_forest(edges: Edges, penalties: Array) -> Forest:
    size = len(penalties)
    forest = Forest(
        parents=np.arange(size), links=np.full(size, math.inf), sizes=np.ones(size, int), degrees=np.zeros(size, int)
    )
    weights = edges.weights(penalties)
    _kruskal(edges, weights, np.argsort(weights, kind="stable"), forest)
    return forest


@jit
def _kruskal(edges: Edges, weights: Array, order: Array, forest: Forest) -> None:
    for edge in order:
        source, target = edges.sources[edge], edges.targets[edge]
        small, large = _root(forest, source), _root(forest, target)
        if small != large:
            if forest.sizes[small] > forest.sizes[large]:
                small, large = large, small
            forest.parents[small] = large
            forest.links[small] = weights[edge]
            forest.sizes[large] += forest.sizes[small]
            forest.degrees[source] += 1
            forest.degrees[target] += 1


@inline
def _root(forest: Forest, city: int) -> int:
    while forest.parents[city] != city:
        city = forest.parents[city]
    return city


def _alphas(edges: Edges, penalties: Array, forest: Forest) -> Array:
    alphas = edges.weights(penalties)
    _subtract_heaviest(edges, forest, alphas)
    return alphas


@jit
def _subtract_heaviest(edges: Edges, forest: Forest, alphas: Array) -> None:
    """An edge would replace the heaviest on the tree's path between its ends: the one that joined their sets."""
    for edge in range(len(alphas)):
        one, other = edges.sources[edge], edges.targets[edge]
        heaviest = -math.inf
        while one != other:
            if forest.sizes[one] > forest.sizes[other]:
                one, other = other, one
            heaviest = max(heaviest, forest.links[one])
            one = forest.parents[one]
        alphas[edge] -= heaviest
