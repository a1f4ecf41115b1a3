"""The truth about an instance, found without the run that it judges."""

import math
from collections.abc import Iterator
from typing import Any

from experiments.specs import Config
from search import Limits, solve
from search.costs import tidy
from search.instances import Instance
from search.paths.judge import GoOn, around_start
from search.paths.problem import Problem, has_own

COUNT_STEPS = ("bfs", "dfs", "iddfs")  # the strategies whose claims are about steps
STATED = ("published", "given")  # the sources that are only somebody's word: a file, and problem.optimum


def questions(configs: list[Config]) -> Iterator[tuple[str, dict[str, Any]]]:
    """One serves all, except the runs of the usual reference search, which another must judge."""
    steps = any(c.strategy in COUNT_STEPS or c.promises or c.settings.get("f") == "depth+h" for c in configs)
    for config in configs:
        pair = [config.strategy, config.heuristic]
        yield config.key, {"steps": steps, "avoid": pair if pair == ["idastar", "pdb"] else ["", ""]}


def truth(instance: Instance, question: dict[str, Any], go_on: GoOn) -> dict[str, Any]:
    problem = instance.problem
    facts: dict[str, Any] = {"start": problem.describe(problem.start)}
    doubted = STATED if question.get("recheck") else ()
    optima = (found for found in _optima(instance, question["avoid"], go_on) if found[1] not in doubted)
    cost, source = next(optima, (None, None))
    if cost is not None:
        cost = tidy(cost) if cost < math.inf else cost
        facts |= {"optimal_cost": cost, "optimal_source": source, "precision": 0}
    if source in STATED:
        facts |= {"published": cost, "precision": instance.precision, "rounding": instance.precision}
    encoding = has_own(problem, "compile") and problem.compile(problem.usual_order, undo=False)
    if encoding and encoding.unit_costs:
        return facts | {"equal_costs": True, "unit_costs": True, "fewest_steps": cost}
    return facts | (_about_steps(problem, go_on) if question["steps"] else {})


def _optima(instance: Instance, avoid: list[str], go_on: GoOn) -> Iterator[tuple[float, str]]:
    """The least cost and its source, from the cheapest source first."""
    problem = instance.problem
    if instance.published is not None:
        yield instance.published, instance.source
    if has_own(problem, "known_optimum") and (known := problem.known_optimum()):
        yield known
    for graph in around_start(problem, go_on):
        if (cost := graph.optimum(problem.start)) is not None:
            yield cost, "distance table"
    if has_own(problem, "unsolvable") and problem.unsolvable():
        yield math.inf, "solvability test"
    if has_own(problem, "reference_search") and (pair := problem.reference_search(*avoid)):
        result = solve(problem, *pair, limits=Limits(expanded=10**9))
        if result.actions is not None:
            yield result.replay(), " ".join(pair)


def _about_steps(problem: Problem, go_on: GoOn) -> dict[str, Any]:
    """The fewest steps, and whether all moves within that many steps of the start cost the same."""
    for graph in around_start(problem, go_on):
        if (steps := graph.optimum(problem.start, steps=True)) is not None:
            unit = graph.equal_costs and graph.max_step_cost == 1
            steps = tidy(steps) if steps < math.inf else steps
            return {"equal_costs": graph.equal_costs, "unit_costs": unit, "fewest_steps": steps}
    return {}
