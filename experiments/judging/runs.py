"""One run as a checked record. Nothing that a user's heuristic does to the problem outlasts the run."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from experiments.judging import families
from experiments.judging.own_heuristics import protected
from experiments.judging.promises import backward
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import heuristics
from search.costs import tidy

__all__ = ["checked_run", "protected"]

COUNTERS = "cost depth expanded generated reopened peak_frontier peak_stored evaluated seconds setup_seconds".split()


def checked_run(job: Job, loader: ObjectLoader, solve: Callable[[], Any]) -> tuple[dict[str, Any], list[Any] | None]:
    """Make the run with `solve`, and check its solution. Returns its record and the solution's steps."""
    config = job.config
    problem = loader.instance(config.dataset, job.place).problem
    with protected(config, problem) as snapshot:
        result = solve()
        h_start = _h_start(job, loader, problem) if config.heuristic else None
    columns, steps = families.find(config.family).record(result)

    record = {"status": result.status, "message": result.message or None}
    record |= {name: getattr(result, name) for name in COUNTERS}
    record |= columns
    record["h_start"] = h_start
    if snapshot and snapshot.changed:
        record["changed_problem"] = True
    return {key: value for key, value in record.items() if value is not None}, steps


def _h_start(job: Job, loader: ObjectLoader, problem: Any) -> float | None:
    """The heuristic's value where the search began. Of several such states, the least."""
    with suppress(Exception):  # the run did well without it, and the audit will name the fault
        if backward(job.config):
            problem = problem.reversed()
        starts = problem.starts() if job.config.family == "paths" else [problem.start]
        heuristic = heuristics.checked(heuristics.find(problem, loader.heuristic(job.config, problem)))
        return tidy(min(float(heuristic(problem, start)) for start in starts))
    return None
