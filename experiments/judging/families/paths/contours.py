"""What A* must expand under a consistent heuristic, and whether rounding could blur that."""

import numpy as np

from search.compiled import Array
from search.costs import LARGEST_EXACT, ROUNDING, TOLERANCE, slack
from search.paths.state_graph import StateGraph, distances

CLEARANCE = 4  # figures that differ must do so by this many times the tolerance
NOISE = ROUNDING / 16  # the share of a cost by which sums of the same steps in another order may differ
SMALLEST = 1e-290  # below it, a float starts to lose digits


def is_exact(graph: StateGraph, h: Array) -> bool:
    """Whether every f that matters is a whole number that a float holds exactly."""
    finite = np.isfinite(h)
    if not graph.exact or not finite[np.isfinite(graph.cost_to_goal)].all():
        return False
    return bool(np.all(h[finite] % 1 == 0) and abs(h[finite]).max(initial=0) + graph.total_cost < LARGEST_EXACT)


def reduced_costs(graph: StateGraph, h: Array) -> Array:
    """With these, the distance to a state is g* + h - h(start), so that Dijkstra's search visits only the contour."""
    with np.errstate(invalid="ignore"):
        costs = graph.costs + h[graph.heads] - h[graph.tails]
    return np.maximum(np.nan_to_num(costs, nan=1e300), 0)


def contours(graph: StateGraph, h: Array, starts: dict[int, int]) -> dict[int, int]:
    """By instance, how many states have g* + h below the optimum. An instance is left out if rounding could blur it.

    `starts` has the number of each instance's start. h is consistent, and 0 at goals.
    """
    exact = is_exact(graph, h)
    matrix = graph.matrix(reduced_costs(graph, h) if exact else graph.costs)
    counts = {}
    for place, start in starts.items():
        least = graph.cost_to_goal[start]
        if not least < np.inf:
            continue
        if exact:
            f = distances(matrix, np.array([start]), limit=max(least - h[start], 0)) + h[start]
        else:
            g = distances(matrix, np.array([start]))
            f = g + h
            if not _is_clear(graph, g, h, least):
                continue
        counts[place] = int(np.sum(f < least - slack(least, TOLERANCE)))
    return counts


def _is_clear(graph: StateGraph, g: Array, h: Array, least: float) -> bool:
    """Whether the figures that A* compares are either equal but for their last bits, or far apart."""
    apart = CLEARANCE * TOLERANCE * max(least, -h.min())
    if slack(least, TOLERANCE) < apart / CLEARANCE / 2 or 0 < least < SMALLEST:
        return False  # the search's own allowance does not cover the rounding of such figures
    gaps = abs(g + h - least)
    inside = g + h <= least + apart
    if np.any(inside & (gaps > TOLERANCE * least / CLEARANCE) & (gaps <= apart)):
        return False
    moves = inside[graph.tails]
    heads = graph.heads[moves]
    detours = g[graph.tails[moves]] + graph.costs[moves] - g[heads]  # how much dearer than the best way to its head
    return not np.any((detours > NOISE * g[heads]) & (detours <= apart))
