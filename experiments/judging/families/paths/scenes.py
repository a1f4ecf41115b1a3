"""The maze of a counterexample, or of a route through all goals, for the report to draw."""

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
    """The path of a run."""
    result = _again(job, loader)
    return {"scene": maze(result.problem, result.states or [])}


def route(job: Job, loader: ObjectLoader, go_on: GoOn) -> dict[str, Any]:
    """The way that a run found through all the goals of a grid."""
    result = _again(job, loader)
    cells = [(x, y) for x, y, *_ in result.states or []]
    grid = result.problem.grid
    look = maze(grid, cells)
    if not look or not cells:
        return {}
    places = {cell: look["places"][grid.describe(cell)] for cell in cells}  # in the part of the map that is shown
    path = [places[cell] for cell in cells]
    visits = [place for cell, place in places.items() if cell in grid.goals]
    return {
        "route": {"rows": look["rows"], "fences": look.get("fences", []), "path": path, "visits": visits},
        "instance": loader.instance(job.config.dataset, job.place).name,
        "cost": result.cost,
    }


def _again(job: Job, loader: ObjectLoader) -> Any:
    config = job.config
    problem = loader.instance(config.dataset, job.place).problem
    with protected(config, problem):
        return loader.search(config, problem)(Limits(**config.limits), config.seed(job.extra), False)
