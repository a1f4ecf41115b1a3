"""AND/OR search in the harness: checking solution trees, and the bottom-up evaluation that judges them."""

from collections.abc import Callable, Iterator
from typing import Any

from experiments.judging.own_heuristics import Observed, protected
from experiments.judging.rows import Runs
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config, Job, fingerprint
from search import Limits, heuristics
from search.andor import judge
from search.andor.problem import AndOrProblem
from search.andor.result import AndOrResult
from search.andor.tracing.pictures import solution_tree
from search.costs import same_cost
from search.errors import BadSolution
from search.instances import Instance

USUAL_STRATEGY = "aostar"
MAX_TREES = 4  # runs whose solution is drawn
MAX_SECONDS = 5  # that each may have taken

heuristic_names = heuristics.names


def usual_heuristic(problem: Any, settings: dict[str, Any]) -> str:
    return heuristics.usual_name(problem)


def record(result: AndOrResult) -> tuple[dict[str, Any], list[Any] | None]:
    if result.cost is not None:
        cost = result.replay()
        if not same_cost(cost, result.cost):
            raise BadSolution(f"The search reported a cost of {result.cost}, but its solution costs {cost}.")
    describe = result.problem.describe
    steps = result.steps and [step if isinstance(step, int | str) else describe(step) for step in result.steps]
    return {"revised": result.revised}, steps


def truth(instance: Instance, question: dict[str, Any], go_on: Callable[[], bool]) -> dict[str, Any]:
    if instance.published is not None:
        return {"optimal_cost": instance.published, "optimal_source": instance.source}
    costs = judge.true_costs(instance.problem)
    return {"optimal_cost": costs[instance.problem.start], "optimal_source": "bottom-up evaluation"} if costs else {}


def studies(configs: list[Config]) -> Iterator[Job]:
    for config in {config.heuristic_key: config for config in configs if config.heuristic}.values():
        key = fingerprint("estimates", config.dataset.key, config.heuristic_key, config.dataset.size)
        yield Job(key, "estimates", config)


def follow_ups(runs: Runs) -> Iterator[Job]:
    """The first solved runs are made again, as a run keeps only the primitives of its solution."""
    solved = [job for job, row in runs if row["status"] == "solved" and row["seconds"] <= MAX_SECONDS and not job.extra]
    for job in sorted(solved, key=lambda job: job.place)[:MAX_TREES]:
        yield job._replace(id=fingerprint("solution", job.id), kind="solution")


def solution(job: Job, loader: ObjectLoader, go_on: Callable[[], bool]) -> dict[str, Any]:
    config = job.config
    problem = loader.instance(config.dataset, job.place).problem
    with protected(config, problem):
        result = loader.search(config, problem)(Limits(**config.limits), config.seed(job.extra), False)
    tree = {"tree": solution_tree(problem, result.solution).to_json()} if result.solution else {}
    return {"instance": config.dataset.name(job.place), "cost": result.cost} | tree


def estimates(job: Job, loader: ObjectLoader, go_on: Callable[[], bool]) -> dict[str, Any]:
    """Audit a heuristic at every node of every instance. `admissible_on` has the answer for each that was listed."""
    found: dict[str, Any] = {"checked": 0, "violations": 0, "admissible_on": {}}
    wrong: list[dict[str, Any]] = []
    for place, instance in enumerate(loader.instances(job.config.dataset)):
        problem: AndOrProblem = instance.problem
        if not go_on():
            break
        if costs := judge.true_costs(problem):
            heuristic = Observed(heuristics.find(problem, loader.heuristic(job.config, problem)))
            with protected(job.config, problem):
                over = judge.overestimates(problem, heuristic, costs)
                heuristic.require_steady(problem)
            wrong += [{"state": problem.describe(node), "h": h, "true": true} for node, h, true in over]
            found["checked"] += len(costs)
            found["admissible_on"][place] = not over
    example = {"example": min(wrong, key=lambda node: node["true"])} if wrong else {}
    return found | example | {"violations": len(wrong), "whole": len(found["admissible_on"]) == job.config.dataset.size}
