"""Audits of heuristics against true distances."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from experiments.judging.families.paths.scheduling import backward
from experiments.judging.families.paths.spaces import Space, optimal_path, searched, spaces_of
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import Limits, solve
from search.compiled import Array
from search.costs import TOLERANCE, tidy
from search.paths.judge import GoOn
from search.paths.problem import has_own
from search.paths.state_graph import distances

PROPERTIES = ("admissible", "consistent", "zero_at_goals")
MAX_CONTOURS = 50  # instances whose nodes below the optimum are counted
MAX_POINTS = 2000  # of h against the true cost, for the plot
MAX_SECONDS = 30  # of calls to one Python heuristic; the states that it does not reach count as not checked

Facts = dict[str, Any]


def audit(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Whether a heuristic is admissible, consistent and zero at goals."""
    spaces, whole = spaces_of(job.config, loader, go_on)
    findings = {name: Finding() for name in PROPERTIES}
    below: dict[int, int] = {}
    seen: set[object] = set()
    points, deadline = [np.empty(0, complex)], time.monotonic() + MAX_SECONDS
    for space in spaces:
        h, true = space.estimates(job.config, loader, go_on, deadline), space.graph.cost_to_goal
        space.count_once(seen, h)
        sound, complete = _inspect(space, h, findings), space.whole and not np.isnan(h).any()
        whole &= complete
        if sound and complete:
            below |= _contours(space, h)
        known = np.isfinite(h) & np.isfinite(true) & space.fresh
        points.append(true[known] + 1j * h[known])
    facts: Facts = {name: finding.facts for name, finding in findings.items()}
    return facts | {"whole": whole, "below": below, "points": _scatter(np.concatenate(points))}


def audit_pair(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Whether each of two heuristics is at least the other everywhere."""
    spaces, whole = spaces_of(job.config, loader, go_on)
    seen: set[object] = set()
    first, second, deadline = Finding(), Finding(), time.monotonic() + 2 * MAX_SECONDS
    for space in spaces:
        one, other = (space.estimates(config, loader, go_on, deadline) for config in (job.config, job.extra))
        space.count_once(seen, one, other)
        known = ~np.isnan(one) & ~np.isnan(other)
        whole &= bool(known.all())
        first.add(space, known, exceeds(other, one), partial(_values, h=one, other_h=other))
        second.add(space, known, exceeds(one, other), partial(_values, h=other, other_h=one))
    return {"first": first.facts, "second": second.facts, "whole": whole}


def audit_path(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Audit the heuristic along an optimal path, and at the goal that the run reached: all that A*'s proof needs.

    Any path of the optimal cost will do, whichever search finds it.
    """
    config, limits = job.config, Limits(seconds=MAX_SECONDS)
    problem = loader.instance(config.dataset, job.place).problem
    pair = (has_own(problem, "reference_search") and problem.reference_search("", "")) or ("ucs", None)
    best = solve(problem, *pair, limits=limits)
    if best.states is None or best.cost > job.extra or not go_on():
        return {}
    if backward(config):
        space = optimal_path(searched(config, problem), best.states[::-1], problem.start)
    else:
        run = loader.search(config, problem)(Limits(**config.limits), config.seed(0), False)
        space = optimal_path(problem, best.states, (run.states or best.states)[-1])
    findings = {name: Finding() for name in PROPERTIES}
    h = space.estimates(config, loader, go_on, math.inf)
    _inspect(space, h, findings)
    return {} if np.isnan(h).any() else {name: finding.facts for name, finding in findings.items()}


def exceeds(a: Array, b: Array) -> Array:
    """a > b by more than rounding. False where either is NaN."""
    return a > b + TOLERANCE * np.where(np.isinf(b), 0, abs(b))


class Finding:
    """How many states were checked for a property, how many lack it, and the one of those nearest to a goal."""

    def __init__(self) -> None:
        self.facts: Facts = {"checked": 0, "violations": 0}
        self.nearest = math.inf

    def add(self, space: Space, checked: Array, lacking: Array, figures: Callable[[int], Facts]) -> None:
        """`checked` and `lacking` have a flag for each state."""
        violating = np.flatnonzero(lacking & space.fresh)
        self.facts["checked"] += int(np.sum(checked & space.fresh))
        self.facts["violations"] += len(violating)
        true = np.nan_to_num(space.graph.cost_to_goal[violating], nan=1e300, posinf=1e300)
        if len(violating) and true.min() < self.nearest:
            self.nearest, number = true.min(), int(violating[true.argmin()])
            state = space.problem.describe(space.graph.states[number])
            self.facts["example"] = {"state": state} | _values(number, true=space.graph.cost_to_goal) | figures(number)


def _values(number: int, **arrays: Array) -> Facts:
    """One entry of each array, as plain numbers."""
    values = {name: float(array[number]) for name, array in arrays.items()}
    return {name: None if math.isnan(v) else v if math.isinf(v) else tidy(v) for name, v in values.items()}


def _inspect(space: Space, h: Array, findings: dict[str, Finding]) -> bool:
    """Add this space to the findings, and say whether h is consistent on it and zero at its goals."""
    graph, true, known = space.graph, space.graph.cost_to_goal, ~np.isnan(h)

    def flags(numbers: Array) -> Array:
        marked = np.zeros(len(h), bool)
        marked[numbers] = True
        return marked

    def move(number: int) -> Facts:
        edge = broken[graph.tails[broken] == number][0]
        child = {"child": space.problem.describe(graph.states[graph.heads[edge]])}
        return _values(number, h=h) | child | _values(graph.heads[edge], child_h=h) | _values(edge, cost=graph.costs)

    goals = flags(graph.goals) & known
    broken = np.flatnonzero(exceeds(h[graph.tails], graph.costs + h[graph.heads]))
    with_moves = known if space.whole and known.all() else known & flags(graph.tails[known[graph.heads]])
    findings["admissible"].add(space, known & ~np.isnan(true), exceeds(h, true), partial(_values, h=h))
    findings["consistent"].add(space, with_moves, flags(graph.tails[broken]), move)
    findings["zero_at_goals"].add(space, goals, goals & (h != 0), partial(_values, h=h))
    return not len(broken) and not h[goals].any()


def _contours(space: Space, h: Array) -> dict[int, int]:
    """For each instance, how many states have g* + h below the optimum. h is consistent."""
    graph, counts = space.graph, {}
    starts = {place: starts[0] for place, starts in space.starts.items() if place < MAX_CONTOURS and len(starts) == 1}
    if not starts:
        return {}
    with np.errstate(invalid="ignore"):  # with these costs, the distance to a state is g* + h - h(start)
        reduced = graph.matrix(np.maximum(np.nan_to_num(graph.costs + h[graph.heads] - h[graph.tails], nan=1e300), 0))
    for place, start in starts.items():
        if (least := graph.optimum(start)) is not None and least < math.inf:
            number = graph.number(start)
            f = distances(reduced, np.array([number]), limit=max(least - h[number], 0)) + h[number]
            counts[place] = int(np.sum(f < least * (1 - TOLERANCE)))
    return counts


def _scatter(points: Array) -> Facts:
    """The distinct pairs of true cost and h, given as complex numbers, and how many states have each."""
    pairs, counts = np.unique(points, return_counts=True)
    kept = np.linspace(0, len(pairs) - 1, min(len(pairs), MAX_POINTS)).astype(int)
    return {"true": pairs[kept].real.tolist(), "h": pairs[kept].imag.tolist(), "states": counts[kept].tolist()}
