"""How many solutions an instance has, by the problem's plain rules and none of the strategies' loops."""

import math
from typing import Any

from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search.paths.judge import GoOn

MAX_PATHS = 100_000  # that are followed, solutions or not


def count_solutions(job: Job, loader: ObjectLoader, go_on: GoOn) -> dict[str, Any]:
    """Extend every path that has no goal and no state twice, a level at a time. Too many give no answer."""
    problem = loader.instance(job.config.dataset, job.place).problem
    depth_limit = math.inf if job.extra is None else job.extra
    paths: list[tuple[Any, ...]] = [(problem.start,)]
    count = 0
    for number, path in enumerate(paths):
        if len(paths) > MAX_PATHS or (number % 16 == 0 and not go_on()):
            return {}
        if problem.is_goal(path[-1]):
            count += 1
        elif len(path) <= depth_limit:
            paths += [(*path, child) for _, child, _ in problem.successors(path[-1]) if child not in path]
        paths[number] = ()  # only the last two levels take memory
    return {"count": count}
