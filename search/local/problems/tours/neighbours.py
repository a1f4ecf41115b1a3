"""Which cities are near each other."""

from collections import defaultdict

import numpy as np

from search.cities import METRICS, Cities
from search.compiled import Array

NEAR = 8
AROUND = 6  # the most cities that `_around` finds
FEW = 50  # below so many cities, the matrix is quicker than geometry


def near_cities(cities: Cities) -> Array:
    """Each city's nearest. With coordinates, its Delaunay neighbours come first, so that clusters stay linked."""
    size = len(cities)
    count = min(NEAR, size - 1)
    if not _has_geometry(cities):
        return np.argsort(_apart(np.minimum(cities.matrix, cities.matrix.T)), kind="stable")[:, :count].astype("u4")
    nearest, first, linked = _geometry(cities)
    rows = [linked[first[city] : first[city + 1]].tolist() + nearest[city].tolist() for city in range(size)]
    near = np.array([[*dict.fromkeys(row)][:count] for row in rows])
    order = np.argsort(cities.distances(np.arange(size)[:, None], near), axis=1, kind="stable")
    return np.take_along_axis(near, order, axis=1).astype("u4")


def near_and_around(cities: Cities) -> tuple[Array, Array]:
    """The edges from each city to its nearest, and those to the next cities in every direction, however far.

    The edge from a to b is the number a * size + b.
    """
    size = len(cities)
    sources = np.arange(size)
    if _has_geometry(cities):
        nearest, first, linked = _geometry(cities)
        around = np.repeat(sources, np.diff(first)) * size + linked
    else:
        count = min(NEAR, size - 1)
        nearest = np.argsort(_apart(cities.matrix), kind="stable")[:, :count]
        around = _around(cities.matrix)
    return (sources[:, None] * size + nearest).ravel(), around


def merged(cities: Cities) -> Cities:
    """Cities at one point would be each other's only candidates. They become one, whose label is a tuple of theirs."""
    metric = METRICS[cities.metric]
    if cities.points is None or not _has_geometry(cities) or metric == "GEO":  # by GEO they are 1 km apart
        return cities
    groups = defaultdict(list)
    for point, label in zip(cities.points.tolist(), cities.labels, strict=True):
        groups[tuple(point)].append(label)
    if len(groups) == len(cities):
        return cities
    return Cities(list(groups), metric=metric, labels=[tuple(group) for group in groups.values()])


def _has_geometry(cities: Cities) -> bool:
    return not cities.explicit and len(cities) >= FEW


def _apart(matrix: Array) -> Array:
    """A copy in which no city is near itself."""
    lengths = matrix.copy()
    np.fill_diagonal(lengths, np.inf)
    return lengths


def _geometry(cities: Cities) -> tuple[Array, Array, Array]:
    """Each city's nearest; and its Delaunay neighbours, which are `linked[first[city] : first[city + 1]]`."""
    from scipy.spatial import Delaunay, KDTree

    points = cities.coordinates - cities.coordinates.mean(axis=0)
    points = points + np.random.default_rng(0).normal(0, 1e-7 * (points.std() or 1), points.shape)  # none coincide
    first, linked = Delaunay(points).vertex_neighbor_vertices
    return KDTree(points).query(points, NEAR + 1)[1][:, 1:], first, linked


def _around(matrix: Array) -> Array:
    """Without a map: each city takes its nearest, forgets the cities that lie behind that one, and does so again."""
    size = len(matrix)
    sources = np.arange(size)
    lengths = np.where(matrix > 0, matrix, np.inf)  # a city at the same point lies in no direction
    edges = []
    for _ in range(AROUND):
        nearest = lengths.argmin(axis=1)
        found = lengths[sources, nearest] < np.inf
        edges.append((sources * size + nearest)[found])
        lengths[matrix[nearest] < matrix] = np.inf
        lengths[sources, nearest] = np.inf
    return np.concatenate(edges)
