"""Audits of heuristics against true distances."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from experiments.judging.families.paths import contours
from experiments.judging.families.paths.scenes import maze
from experiments.judging.families.paths.spaces import Space, Survey, optimal_path
from experiments.judging.own_heuristics import protected
from experiments.judging.promises import backward
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import Limits, solve
from search.compiled import Array
from search.costs import LARGEST_EXACT, TOLERANCE, slack, tidy
from search.paths.judge import GoOn

PROPERTIES = ("admissible", "consistent", "zero_at_goals")
MAX_CONTOURS = 50  # instances whose nodes below the optimum are counted
MAX_POINTS = 2000  # of h against the true cost, for the plot
MAX_SECONDS = 30  # of calls to one Python heuristic; the states that it does not reach count as not checked

Facts = dict[str, Any]


class Finding:
    """How many states were checked for a property, how many lack it, and the one of those nearest to a goal."""

    def __init__(self) -> None:
        self.facts: Facts = {"checked": 0, "violations": 0, "borderline": False}
        self.nearest = math.inf

    def add(self, space: Space, checked: Array, lacking: Array, figures: Callable[[int], Facts]) -> None:
        """`checked` and `lacking` have a flag for each state. `figures` describes a state by its number."""
        graph = space.graph
        violating = np.flatnonzero(lacking & space.fresh)
        self.facts["checked"] += int(np.sum(checked & space.fresh))
        self.facts["violations"] += len(violating)
        true = np.nan_to_num(graph.cost_to_goal[violating], nan=np.finfo(float).max)
        if len(violating) and true.min() < self.nearest:
            self.nearest = true.min()
            number = int(violating[true.argmin()])
            state = graph.states[number]
            example = {"state": space.problem.describe(state), "scene": maze(space.problem, [state])}
            if space.instance:
                example["instance"] = space.instance
            self.facts["example"] = example | _values(number, true=graph.cost_to_goal) | figures(number)


def audit(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Whether a heuristic is admissible, consistent and zero at goals.

    `covered` lists the instances whose every state was checked, if those are not all. `below` has the size of A*'s
    contour on some instances, and `exact` says that no f of any instance is rounded.
    """
    survey = Survey([job.config], loader, go_on, MAX_SECONDS)
    findings = {name: Finding() for name in PROPERTIES}
    covered: list[int] = []
    below: dict[int, int] = {}
    exact = True
    points = []
    for space, (h,) in survey:
        sound = _inspect(space, h, findings)
        if space.whole and not np.isnan(h).any():
            covered += space.starts
            exact &= contours.is_exact(space.graph, h)
            below |= _contours(space, h) if sound else {}
        points.append(_points(space, h))
    facts: Facts = {name: finding.facts for name, finding in findings.items()}
    facts |= {"whole": survey.complete, "covered": [] if survey.complete else covered}
    facts["changed_problem"] = survey.changed_problem
    return facts | {"below": below, "exact": exact, "points": _scatter(points)}


def audit_pair(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Whether each of two heuristics is at least the other everywhere."""
    survey = Survey([job.config, job.extra], loader, go_on, 2 * MAX_SECONDS)
    first = Finding()
    second = Finding()
    for space, (one, other) in survey:
        known = ~np.isnan(one) & ~np.isnan(other)
        whole = space.graph.whole_costs
        first.add(space, known, exceeds(other, one, whole), partial(_values, h=one, other_h=other))
        second.add(space, known, exceeds(one, other, whole), partial(_values, h=other, other_h=one))
    return {"first": first.facts, "second": second.facts, "whole": survey.complete}


def audit_path(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """Audit the heuristic along an optimal path, and at the goal that the run reached: all that A*'s proof needs.

    Any path of the optimal cost will do, whichever search finds it.
    """
    config = job.config
    problem = loader.instance(config.dataset, job.place).problem
    pair = problem.reference_search("", "") or ("ucs", None)
    best = solve(problem, *pair, limits=Limits(seconds=MAX_SECONDS))
    if best.states is None or best.cost > job.extra or not go_on():
        return {}
    if backward(config):
        space = optimal_path(problem.reversed(), best.states[::-1], problem.start)
    else:
        with protected(config, problem):
            run = loader.search(config, problem)(Limits(**config.limits), config.seed(0), False)
        space = optimal_path(problem, best.states, (run.states or best.states)[-1])
    survey = Survey([config], loader, go_on, math.inf)
    findings = {name: Finding() for name in PROPERTIES}
    (h,) = survey.estimates(space)
    _inspect(space, h, findings)
    return {name: finding.facts for name, finding in findings.items()} if survey.complete else {}


def exceeds(a: Array, b: Array, whole_costs: bool = False, share: float = TOLERANCE) -> Array:
    """a > b by more than rounding, and False where either is NaN. Sums of whole costs are never off by 1."""
    allowed = share * np.where(np.isinf(b), 0, abs(b))
    if whole_costs:
        allowed = np.where(abs(b) < LARGEST_EXACT, np.minimum(allowed, slack(LARGEST_EXACT)), allowed)
    with np.errstate(invalid="ignore", over="ignore"):
        return a - b > allowed


def _values(number: int, **arrays: Array) -> Facts:
    """One entry of each array, as plain numbers."""
    values = {name: float(array[number]) for name, array in arrays.items()}
    return {name: None if math.isnan(value) else tidy(value) for name, value in values.items()}


def _inspect(space: Space, h: Array, findings: dict[str, Finding]) -> bool:
    """Add this space to the findings, and say whether h is consistent on it and zero at its goals."""
    graph = space.graph
    true = graph.cost_to_goal
    known = ~np.isnan(h)

    def flags(numbers: Array) -> Array:
        marked = np.zeros(len(h), bool)
        marked[numbers] = True
        return marked

    def broken_move(number: int) -> Facts:
        edge = np.flatnonzero(broken & (graph.tails == number))[0]
        child = graph.heads[edge]
        figures = _values(number, h=h) | _values(child, child_h=h) | _values(edge, cost=graph.costs)
        return figures | {"child": space.problem.describe(graph.states[child])}

    overestimates = exceeds(h, true, graph.whole_costs)
    findings["admissible"].add(space, known & ~np.isnan(true), overestimates, partial(_values, h=h))

    before = h[graph.tails]
    with np.errstate(over="ignore"):
        bound = graph.costs + h[graph.heads]
    broken = exceeds(before, bound, graph.whole_costs)
    with_moves = known if space.whole and known.all() else known & flags(graph.tails[known[graph.heads]])
    findings["consistent"].add(space, with_moves, flags(graph.tails[broken]), broken_move)

    goals = flags(graph.goals) & known
    findings["zero_at_goals"].add(space, goals, goals & (h != 0), partial(_values, h=h))

    # An excess that is too small to refute anything may still mislead a search.
    findings["admissible"].facts["borderline"] |= bool(exceeds(h, true, graph.whole_costs, contours.NOISE).any())
    inconsistent = bool(exceeds(before, bound, graph.whole_costs, contours.NOISE).any())
    findings["consistent"].facts["borderline"] |= inconsistent
    return not inconsistent and not h[goals].any()


def _contours(space: Space, h: Array) -> dict[int, int]:
    wanted = {place: starts[0] for place, starts in space.starts.items() if place < MAX_CONTOURS and len(starts) == 1}
    solvable = {place: start for place, start in wanted.items() if space.graph.optimum(start) is not None}
    numbers = {place: space.graph.number(start) for place, start in solvable.items()}
    return contours.contours(space.graph, h, numbers) if numbers else {}


def _points(space: Space, h: Array) -> tuple[Array, Array]:
    """The distinct pairs of true cost and h, as complex numbers, and how many states have each."""
    true = space.graph.cost_to_goal
    known = np.isfinite(h) & np.isfinite(true) & space.fresh
    return np.unique(true[known] + 1j * h[known], return_counts=True)


def _scatter(points: list[tuple[Array, Array]]) -> Facts:
    """The points of all spaces together, thinned for the plot."""
    pairs, places = np.unique(np.concatenate([[], *(pairs for pairs, _ in points)]), return_inverse=True)
    counts = np.bincount(places, np.concatenate([[], *(counts for _, counts in points)])).astype(int)
    kept = np.linspace(0, len(pairs) - 1, min(len(pairs), MAX_POINTS)).astype(int)
    return {"true": pairs[kept].real.tolist(), "h": pairs[kept].imag.tolist(), "states": counts[kept].tolist()}
