"""The maze of a counterexample, for the report to draw."""

from typing import Any

from experiments.judging.own_heuristics import protected
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import Grid, Limits
from search.formulation import State
from search.paths.judge import GoOn
from search.paths.problem import Problem
from search.paths.tracing.pictures import scene_of


def maze(problem: Problem, cells: list[State]) -> dict[str, Any] | None:
    """The map with these cells marked, if the problem is a grid."""
    return scene_of(problem, cells) if isinstance(problem, Grid) else None


def scene(job: Job, loader: ObjectLoader, go_on: GoOn) -> dict[str, Any]:
    """The path of a run, which is made again."""
    config = job.config
    problem = loader.instance(config.dataset, job.place).problem
    with protected(config, problem):
        result = loader.search(config, problem)(Limits(**config.limits), config.seed(job.extra), False)
    return {"scene": maze(problem, result.states or [])}
