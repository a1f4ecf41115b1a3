"""Where to draw cities."""

import numpy as np

from search.cities import METRICS, Cities
from search.compiled import Array

MAX_DRAWN = 20_000  # cities or queens
MAX_LAID_OUT = 2_000  # cities without coordinates
SIDE = 9_999


def places(cities: Cities) -> list[list[int]] | None:
    """Each city's (x, y) from 0 to SIDE, with y upwards, unless there are too many."""
    if len(cities) > (MAX_LAID_OUT if cities.points is None else MAX_DRAWN):
        return None
    points = laid_out(cities.matrix) if cities.points is None else cities.points
    if METRICS[cities.metric] == "GEO":  # latitude comes first
        points = points[:, ::-1]
    points = points - points.min(axis=0)
    return np.rint(points / (points.max() or 1) * SIDE).astype(int).tolist()


def laid_out(distances: Array) -> Array:
    """Points in the plane, about as far apart as the distances say: classical multidimensional scaling."""
    squares = ((distances + distances.T) / (distances.max() or 1)) ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred)
    widest = (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    return np.pad(widest, [(0, 0), (0, 2 - widest.shape[1])])
