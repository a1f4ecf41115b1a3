"""What a worker does with a job."""

import base64
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from experiments.judging import families, runs
from experiments.loading import user_code
from experiments.loading.loader import ObjectLoader
from experiments.specs import Done, Job, to_json
from search import InputError, Limits, Status
from search.answers import check_answer
from search.collector import collector_paused
from search.tracing.room import Room
from search.tracing.trace import Trace

STUDY_SECONDS = 120  # for the truth about one instance, or for an audit. Past it, less is known


def failed(job: str, status: Status, message: str) -> Done:
    return Done(job, to_json({"status": status, "message": message}))


def perform(job: Job, loader: ObjectLoader, memory_mb: float, alive: Callable[[], None]) -> Done:
    """Never raises: a fault is this job's result. Long work calls `alive` now and then."""
    deadline = time.monotonic() + STUDY_SECONDS

    def go_on() -> bool:
        alive()
        return time.monotonic() < deadline

    try:
        with loader.working_on(job):
            return _perform(job, loader, memory_mb, go_on)
    except MemoryError:
        return failed(job.id, Status.MEMORY_LIMIT, "")
    except BaseException as error:  # the user's code may call sys.exit
        return failed(job.id, Status.ERROR, user_code.explain(error))


def _perform(job: Job, loader: ObjectLoader, memory_mb: float, go_on: Callable[[], bool]) -> Done:
    family = families.find(job.config.family)
    if job.kind == "run":
        row, steps = runs.checked_run(job, loader, lambda: solve(job, loader, memory_mb))
        return Done(job.id, to_json(row), None if steps is None else to_json(steps))
    if job.kind in ("trace", "answer"):
        with runs.protected(job.config, loader.instance(job.config.dataset, job.place).problem):
            return (_trace if job.kind == "trace" else _answer)(job, loader, memory_mb)
    if job.kind == "truth":
        instance = loader.instance(job.config.dataset, job.place)
        return Done(job.id, to_json(family.truth(instance, job.extra, go_on)))
    return Done(job.id, to_json(getattr(family, job.kind)(job, loader, go_on)))


def _limits(job: Job, memory_mb: float) -> Limits:
    limits = Limits(**job.config.limits)
    return limits if limits.memory_mb is not None else replace(limits, memory_mb=memory_mb)


def solve(job: Job, loader: ObjectLoader, memory_mb: float, trace: int = 0, **limits: int) -> Any:
    """`trace` is how many steps to record."""
    config = job.config
    search = loader.search(config, loader.instance(config.dataset, job.place).problem)
    return search(replace(_limits(job, memory_mb), **limits), config.seed(job.extra), trace)


@collector_paused()
def _trace(job: Job, loader: ObjectLoader, memory_mb: float) -> Done:
    run = job._replace(extra=job.extra["repeat"])
    room = Room(job.extra["steps"], job.extra["spare"], job.extra["goes_on"])
    trace = solve(run, loader, memory_mb, room, **job.extra["limits"]).trace
    if not isinstance(trace, Trace):
        raise InputError(f"{job.config.strategy} records no steps.")
    record = {"steps": len(trace.steps), "complete": trace.complete}
    return Done(job.id, to_json(record), _packed(trace, job.extra["played"]))


def _packed(trace: Trace, played: bool) -> str:
    """As the store keeps it: a line for its table, and then all of it if the player will show it."""
    text = json.dumps([trace.columns, trace.records]) + "\n" + (trace.to_json() if played else "")
    return base64.b64encode(zlib.compress(text.encode(), 1)).decode()


def _answer(job: Job, loader: ObjectLoader, memory_mb: float) -> Done:
    config, problem = job.config, loader.instance(job.config.dataset, job.place).problem
    solver = loader.strategy(config.strategy, problem), loader.heuristic(config, problem)
    lines = job.extra + "\n"  # text, even if a file has this name
    check = check_answer(problem, *solver, answer=lines, limits=_limits(job, memory_mb), **config.settings)
    return Done(job.id, to_json(asdict(check)))
