"""Cities and the distances between them, for both kinds of search on the travelling salesman."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from search.compiled import Array, inline
from search.errors import InputError, one_of
from search.files.globe import RADIUS, is_on_globe

MAX_CITIES = 200_000
MAX_HELD_KARP = 20
METRICS = ("EUCLIDEAN", "EUC_2D", "CEIL_2D", "ATT", "GEO", "SPHERE")  # the first and last are ours, and not rounded


@inline
def planar(metric: int, dx: Any, dy: Any) -> Any:
    """The distance by one of the first four METRICS, for numbers or arrays."""
    if metric == 3:
        return np.ceil(np.sqrt((dx * dx + dy * dy) / 10))
    length = np.sqrt(dx * dx + dy * dy)
    return length if metric == 0 else np.floor(length + 0.5) if metric == 1 else np.ceil(length)


@inline
def geographic(latitude: Any, longitude: Any, other_latitude: Any, other_longitude: Any) -> Any:
    """TSPLIB's distance in kilometres, between points in radians."""
    q1, q2, q3 = (
        np.cos(longitude - other_longitude),
        np.cos(latitude - other_latitude),
        np.cos(latitude + other_latitude),
    )
    return np.floor(6378.388 * np.arccos(np.minimum(0.5 * ((1 + q1) * q2 - (1 - q1) * q3), 1.0)) + 1)


@inline
def great_circle(longitude: Any, latitude: Any, other_longitude: Any, other_latitude: Any) -> Any:
    """Kilometres on the globe by the haversine formula, between points in radians."""
    north = np.sin((latitude - other_latitude) / 2) ** 2
    east = np.cos(latitude) * np.cos(other_latitude) * np.sin((longitude - other_longitude) / 2) ** 2
    return 2 * RADIUS * np.arcsin(np.sqrt(np.minimum(north + east, 1.0)))


def _table(rows: Any) -> Array:
    try:
        return np.array(rows, float)
    except (TypeError, ValueError):
        raise InputError("Points and distances are rows of numbers, all of one length.") from None


class Cities:
    """Given by `points` and a `metric`, or by a `matrix` (and then any points are only for drawing).

    On the `SPHERE`, a point is (longitude, latitude) in degrees.
    """

    def __init__(
        self,
        points: Any = None,
        matrix: Any = None,
        metric: str = "EUCLIDEAN",
        labels: Sequence[Any] | None = None,
    ) -> None:
        self.points = None if points is None else _table(points)
        self.explicit, self.metric = matrix is not None, METRICS.index(one_of("metric", metric, METRICS))
        if self.explicit:
            self.matrix = _table(matrix)
            if self.matrix.ndim != 2 or self.matrix.shape[0] != self.matrix.shape[1]:
                raise InputError(f"A matrix of distances must be square, not {self.matrix.shape}.")
            np.fill_diagonal(self.matrix, 0)
            if not np.all((self.matrix >= 0) & (self.matrix < np.inf)):
                raise InputError("Distances must be finite and at least 0.")
            if self.points is not None and self.points.shape != (len(self.matrix), 2):
                raise InputError(f"A matrix of {len(self.matrix)} cities needs as many points, or none.")
        elif self.points is None or self.points.shape[1:] != (2,) or not np.all(abs(self.points) < 1e100):
            raise InputError("Cities are pairs of finite numbers, (x, y).")
        elif metric == "SPHERE" and not is_on_globe(self.points).all():
            raise InputError("A latitude lies from -90 to 90, and a longitude from -360 to 360. See problem.distance.")
        count = len(self.matrix if self.points is None else self.points)
        self.labels = list(range(1, count + 1) if labels is None else labels)
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        if not 1 <= count <= MAX_CITIES or len(self.numbers) != count:
            raise InputError(f"There must be 1 to {MAX_CITIES:,} cities, each with a name of its own.")
        self.symmetric = not self.explicit or bool(np.all(self.matrix == self.matrix.T))

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def coordinates(self) -> Array:
        """The points as the metric takes them. GEO reads DDD.MM, with the degrees truncated."""
        assert self.points is not None
        if METRICS[self.metric] == "SPHERE":
            return np.radians(self.points)
        degrees = np.trunc(self.points)
        return (
            3.141592 * (degrees + 5 * (self.points - degrees) / 3) / 180
            if METRICS[self.metric] == "GEO"
            else self.points
        )

    def distances(self, sources: Array, targets: Array) -> Array:
        """Between cities by number, element by element."""
        if self.explicit:
            return self.matrix[sources, targets]
        (x, y), metric = self.coordinates.T, self.metric
        if METRICS[metric] == "GEO":
            return geographic(x[sources], y[sources], x[targets], y[targets]) * (sources != targets)
        if METRICS[metric] == "SPHERE":
            return great_circle(x[sources], y[sources], x[targets], y[targets])
        return planar(metric, x[sources] - x[targets], y[sources] - y[targets])

    @cached_property
    def matrix(self) -> Array:
        return self.distances(*np.ogrid[: len(self), : len(self)])

    def length(self, tour: Sequence[Any]) -> float:
        """Of the round trip through these labels, in this direction."""
        order = np.array([self.numbers.get(label, -1) for label in tour], int)
        if not np.array_equal(np.sort(order), np.arange(len(self))):
            raise InputError("A tour must visit each city once.")
        return float(self.distances(order, np.roll(order, -1)).sum())

    @cached_property
    def optimum(self) -> tuple[float, str] | None:
        """The least length and its source, for the judge alone. Set it where it is known some other way."""
        return (held_karp(self.matrix), "Held-Karp") if len(self) <= MAX_HELD_KARP else None


def held_karp(distances: Array) -> float:
    """The least tour length, by dynamic programming over sets of cities. Home is the last city."""
    others = len(distances) - 1
    if others == 0:
        return 0.0
    best = np.full((1 << others, others), np.inf)  # from home through a set, ending at one of its cities
    best[1 << np.arange(others), np.arange(others)] = distances[-1, :-1]
    sets = np.arange(1 << others)
    sizes = np.bitwise_count(sets)
    for size in range(1, others):
        smaller = sets[sizes == size]
        for city in range(others):
            without = smaller[smaller >> city & 1 == 0]
            best[without | 1 << city, city] = (best[without] + distances[:-1, city]).min(axis=1)
    return float((best[-1] + distances[:-1, -1]).min())
