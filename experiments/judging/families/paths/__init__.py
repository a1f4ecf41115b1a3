"""Path search in the harness."""

from contextlib import suppress
from typing import Any

from experiments.judging.families.paths.audits import audit, audit_pair, audit_path
from experiments.judging.families.paths.optima import questions, truth
from experiments.judging.families.paths.predecessors import audit_predecessors
from experiments.judging.families.paths.scenes import route, scene
from experiments.judging.families.paths.scheduling import follow_ups, studies
from experiments.judging.families.paths.solutions import count_solutions
from search import Unsuitable
from search.costs import same_cost
from search.errors import BadSolution
from search.heuristics import names as heuristic_names
from search.heuristics import usual_name
from search.paths.problem import Problem
from search.paths.solving import PathResult

__all__ = [
    "audit",
    "audit_pair",
    "audit_path",
    "audit_predecessors",
    "count_solutions",
    "follow_ups",
    "heuristic_names",
    "questions",
    "route",
    "scene",
    "studies",
    "truth",
]

USUAL_STRATEGY = "astar"


def usual_heuristic(problem: Problem, settings: dict[str, Any]) -> str:
    if settings.get("direction") == "backward":
        with suppress(Unsuitable):  # the run will be skipped, with this reason
            problem = problem.reversed()
    return usual_name(problem)


def record(result: PathResult) -> tuple[dict[str, Any], list[Any] | None]:
    columns = {f"convention.{key}": value for key, value in vars(result.convention).items() if key != "preset"}
    columns |= {f"strategy.{key}": value for key, value in result.settings.items()}
    columns |= {"expanded_below": result.expanded_below, "expanded_above": result.expanded_above}
    columns |= {f"own_{name}": value for name, value in result.own_counters.items()}
    columns["from_goal"] = result.from_goal or None
    columns |= {"farthest_g": result.farthest_g, "solutions": result.count}
    columns["listed"] = [result.problem.steps(actions) for actions in result.solutions] if result.solutions else None
    if result.actions is None:
        return columns, None
    cost = result.replay()
    if not same_cost(cost, result.cost or 0, len(result.actions)):
        raise BadSolution(f"The search reported a cost of {result.cost}, but its solution costs {cost}.")
    return columns, result.problem.steps(result.actions)
