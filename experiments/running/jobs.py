"""What a worker does with a job."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from experiments import traces
from experiments.judging import families, runs
from experiments.loading import user_code
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import InputError, Limits, Status
from search.budget import collector_paused
from search.errors import BadSolution
from search.paths.tracing.answers import check_answer
from search.tracing.trace import Trace

STUDY_SECONDS = 120  # for the truth about one instance, or for an audit. Past it, less is known


class Done(NamedTuple):
    """A finished job, as JSON. `bulk` is a run's solution or a trace, which are only read when they are written out."""

    id: str
    record: str
    bulk: str | None = None


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda v: v.item() if hasattr(v, "item") else str(v))


def failed(job: Job, status: Status, message: str) -> Done:
    return Done(job.id, to_json({"status": status, "message": message}))


def perform(job: Job, loader: ObjectLoader, memory_mb: float, alive: Callable[[], None]) -> Done:
    """Never raises: a fault is this job's result. Long work calls `alive` now and then."""
    deadline = time.monotonic() + STUDY_SECONDS

    def go_on() -> bool:
        alive()
        return time.monotonic() < deadline

    try:
        family = families.find(job.config.family)
        if job.kind == "run":
            return _run(job, loader, memory_mb)
        if job.kind == "trace":
            return _trace(job, loader, memory_mb)
        if job.kind == "answer":
            return _answer(job, loader, memory_mb)
        if job.kind == "truth":
            instance = loader.instance(job.config.dataset, job.place)
            return Done(job.id, to_json(family.truth(instance, job.extra, go_on)))
        return Done(job.id, to_json(getattr(family, job.kind)(job, loader, go_on)))
    except MemoryError:
        return failed(job, Status.MEMORY_LIMIT, "")
    except (InputError, BadSolution) as error:
        return failed(job, Status.ERROR, str(error))
    except BaseException as error:  # the user's code may call sys.exit
        return failed(job, Status.ERROR, user_code.explain(error))


def _limits(job: Job, memory_mb: float) -> Limits:
    limits = Limits(**job.config.limits)
    return limits if limits.memory_mb is not None else replace(limits, memory_mb=memory_mb)


def solve(job: Job, loader: ObjectLoader, memory_mb: float, trace: int = 0, **limits: int) -> Any:
    """`trace` is how many steps to record."""
    config = job.config
    search = loader.search(config, loader.instance(config.dataset, job.place).problem)
    return search(replace(_limits(job, memory_mb), **limits), config.seed(job.extra), trace)


def _run(job: Job, loader: ObjectLoader, memory_mb: float) -> Done:
    row, steps = runs.checked_run(job, loader, lambda: solve(job, loader, memory_mb))
    return Done(job.id, to_json(row), None if steps is None else to_json(steps))


@collector_paused()
def _trace(job: Job, loader: ObjectLoader, memory_mb: float) -> Done:
    run = job._replace(extra=job.extra["repeat"])
    trace = solve(run, loader, memory_mb, job.extra["steps"], **job.extra["limits"]).trace
    if not isinstance(trace, Trace):
        raise InputError(f"{job.config.strategy} records no steps.")
    record = {"steps": len(trace.steps), "complete": trace.complete}
    return Done(job.id, to_json(record), traces.packed(trace, job.extra["played"]))


def _answer(job: Job, loader: ObjectLoader, memory_mb: float) -> Done:
    config, problem = job.config, loader.instance(job.config.dataset, job.place).problem
    solver = loader.strategy(config.strategy), loader.heuristic(config, problem)
    lines = job.extra + "\n"  # text, even if a file has this name
    check = check_answer(problem, *solver, answer=lines, limits=_limits(job, memory_mb), **config.settings)
    return Done(job.id, to_json(asdict(check)))
