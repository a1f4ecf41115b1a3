"""The truth about an instance, found without the run that it judges."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from experiments.judging.promises import is_own, promises
from experiments.judging.stated import Stated, asked, is_hearsay, is_users, optimum_facts
from experiments.specs import Config
from search import Limits, solve
from search.costs import tidy
from search.instances import Instance
from search.paths.judge import GoOn, around_start
from search.paths.problem import Problem
from search.paths.problems.grid.visiting import VisitAll

USUAL_REFERENCE = ["idastar", "pdb"]  # the search that gives the optimum of a large puzzle
QUICK_PARTS = 2  # of a space, which are listed to check a user's `known_optimum` even if no run casts doubt on it

Facts = dict[str, Any]


def questions(configs: list[Config]) -> Iterator[tuple[str, Facts]]:
    """One serves all, except the runs of the usual reference search, which another must judge."""
    steps = any(map(_is_about_steps, configs))
    for config in configs:
        pair = [config.strategy, config.heuristic]
        yield config.key, {"steps": steps, "avoid": pair if pair == USUAL_REFERENCE else ["", ""]}


def _is_about_steps(config: Config) -> bool:
    return is_own(config) or promises(config, "fewest_steps") or config.settings.get("f") == "depth+h"


def truth(instance: Instance, question: Facts, go_on: GoOn) -> Facts:
    problem = instance.problem
    facts: Facts = {"start": problem.describe(problem.start)}
    if is_users(problem, "unsolvable"):
        facts["said_unsolvable"] = str(problem.unsolvable() or "")
    if is_users(problem, "predecessors") or is_users(problem, "reversed"):
        facts["reversible"] = True  # by the user's code, which needs an audit
    if isinstance(problem, VisitAll):
        facts["visits_all"] = True

    stated = None if question.get("recheck") else _stated(instance)
    if stated is None:
        facts |= _independent(problem, question, go_on)
    else:
        facts |= optimum_facts(None, stated)
        if stated.by == "known_optimum":
            facts |= _from_distances(problem, go_on, QUICK_PARTS)

    encoding = problem.compile(problem.usual_order, undo=False)
    if encoding and encoding.unit_costs:
        facts |= {"equal_costs": True, "unit_costs": True, "fewest_steps": facts.get("optimal_cost")}
    elif question["steps"]:
        facts |= _about_steps(problem, go_on)
    return facts


def _stated(instance: Instance) -> Stated | None:
    problem = instance.problem
    if instance.published is not None:
        return Stated(instance.published, instance.source, precision=instance.precision)
    known = asked(problem, "known_optimum")
    if known and is_users(problem, "known_optimum"):
        return Stated(*known, by="known_optimum")
    return Stated(*known) if known and is_hearsay(known[1]) else None


def _independent(problem: Problem, question: Facts, go_on: GoOn) -> Facts:
    """The least cost, from the cheapest method that gives it."""
    known = None if is_users(problem, "known_optimum") else problem.known_optimum()
    if known and not is_hearsay(known[1]):
        return optimum_facts(known)
    if facts := _from_distances(problem, go_on):
        return facts
    if problem.unsolvable() and not is_users(problem, "unsolvable"):
        return optimum_facts((math.inf, "solvability test"))
    if pair := problem.reference_search(*question["avoid"]):
        result = solve(problem, *pair, limits=Limits(expanded=10**9))
        if result.actions is not None:
            return optimum_facts((result.replay(), " ".join(pair)))
    return {}


def _from_distances(problem: Problem, go_on: GoOn, parts: int | None = None) -> Facts:
    for graph in islice(around_start(problem, go_on), parts):
        cost = graph.optimum(problem.start)
        if cost is not None:
            facts = optimum_facts((cost, "distance table")) | {"whole_costs": graph.whole_costs}
            if not graph.exact:  # then rounding adds up along the path
                facts["optimal_steps"] = graph.optimal_steps(problem.start)
            return facts
    return {}


def _about_steps(problem: Problem, go_on: GoOn) -> Facts:
    """The fewest steps, and whether all moves within that many steps of the start cost the same."""
    for graph in around_start(problem, go_on):
        steps = graph.optimum(problem.start, steps=True)
        if steps is not None:
            unit_costs = graph.equal_costs and graph.max_step_cost == 1
            return {"equal_costs": graph.equal_costs, "unit_costs": unit_costs, "fewest_steps": tidy(steps)}
    return {}
