"""Tests the answer of a local search against what its strategy promised, by the problem's plain rules."""

import random
from itertools import islice
from typing import Any

from search.costs import margin
from search.formulation import has_own
from search.local.problem import LocalProblem
from search.local.problems.tours import TourLocal
from search.local.solving import LocalResult

MAX_NEIGHBOURS = 1_000
DRIFT = 10_000  # a loop's cost is a long sum of changes, so allow it the rounding of so many steps


def findings(result: LocalResult) -> dict[str, Any]:
    """`met` and `neighbour` are lower costs than the answer's. `unfinished` and `sampled` say why none was sought."""
    found: dict[str, Any] = {}
    if result.status != "solved" or result.cost is None:
        return found
    lower = result.cost - margin(max(abs(result.cost), 1), DRIFT)
    if "keeps_best" in result.promises and result.least_met < lower:
        found["met"] = result.least_met
    if "local_optimum" not in result.promises or result.cost <= result.problem.floor:
        return found
    if result.unfinished:
        return found | {"unfinished": True}
    neighbours = _neighbours(result.problem, result.solution)
    if neighbours is None:
        return found | {"sampled": True}
    least = min(map(result.problem.cost, neighbours), default=result.cost)
    if least < lower:
        found["neighbour"] = float(least)
    return found


def _neighbours(problem: LocalProblem, solution: Any) -> list[Any] | None:
    """Some of those that a descent has to look at. None if it looks only at a sample."""
    rng = random.Random(0)
    if isinstance(problem, TourLocal) and has_own(problem, "landscape"):
        if problem.moves != "2-opt" or not problem.cities.symmetric:
            return None
        return [problem.neighbour(solution, rng) for _ in range(min(MAX_NEIGHBOURS, 4 * problem.size**2))]
    unused = rng.getstate()
    neighbours = list(islice(problem.neighbours(solution, rng), MAX_NEIGHBOURS))
    return neighbours if rng.getstate() == unused else None
