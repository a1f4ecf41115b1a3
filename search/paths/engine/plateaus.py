"""How many expansions had f below the solution's cost. That cost is known only at the end, so each f is noted."""

import numpy as np

from search.compiled import Array, inline, jit, uint64
from search.paths.engine.nodes import Counters

PLATEAU = np.dtype([("f", "f8"), ("expanded", "i8")])  # a run of expansions at one f, and the count at its end
NO_PLATEAUS = np.empty(0, PLATEAU)


@inline
def note_expansion(plateaus: Array, counters: Counters, f: float) -> None:
    counters.plateaus += f != plateaus[uint64(counters.plateaus)].f
    plateau = plateaus[uint64(counters.plateaus)]
    plateau.f = f
    plateau.expanded = counters.expanded


@jit
def count_outside(plateaus: Array, counters: Counters, low: float, high: float) -> tuple[int, int]:
    """How many expansions had f below `low`, and how many above `high`."""
    below = above = before = 0
    for plateau in plateaus[: counters.plateaus + 1]:
        count = plateau.expanded - before
        below += count * (plateau.f < low)
        above += count * (plateau.f > high)
        before = plateau.expanded
    return below, above
