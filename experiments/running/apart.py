"""Runs a job in a process of its own, so that nothing that its code does, or prints, reaches another job."""

import json
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import psutil
from joblib.externals import loky

from experiments.loading.loader import ObjectLoader
from experiments.loading.observing import Read
from experiments.running import watchdog
from experiments.running.journal import Activity, Progress, Step
from experiments.specs import Done, Job, to_json
from search import Status, progress
from search.compiled import dispatch

FORKS = sys.platform == "linux"  # elsewhere a fork is unsafe or impossible, and each process imports the library anew
TICK_SECONDS = 0.05
MAX_PRINTED = 20_000  # bytes that are kept

Facts = dict[str, Any]


class Work(Protocol):
    """The `extra` of such a job."""

    def warm_up(self, loader: ObjectLoader) -> None:
        """Do what all the jobs share. A fork inherits it, and it is no part of a job's time."""

    def __call__(self, job: Job, loader: ObjectLoader, note: Callable[[Facts], None]) -> None:
        """`note` adds to the job's record, and starts its time anew. What is noted outlasts a crash."""


def perform(
    job: Job, loader: ObjectLoader, memory_mb: float, start: Callable[[int], None], alive: Callable[[], None]
) -> Done:
    """The record has what was noted and `printed`. If the work was cut off, it has a `status` and a `message` too."""
    context: Any = multiprocessing.get_context("fork") if FORKS else loky.backend.get_context("loky")
    get_loader = (lambda: loader) if FORKS else partial(ObjectLoader, loader.snapshot)
    if FORKS:
        _warm_up(job, loader)
    ours, theirs = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ours:
        printed = Path(folder, "printed")
        printed.touch()
        process = context.Process(target=_work, args=(job, get_loader, theirs, printed, partial(start, os.getpid())))
        process.start()
        theirs.close()

        def tend() -> None:
            alive()
            if printed.stat().st_size > MAX_PRINTED:
                os.truncate(printed, MAX_PRINTED)

        record = _follow(process, ours, job, memory_mb, loader.observer.report, tend)
        kill(process.pid)
        process.join()
        tend()
        return Done(job.id, to_json(record | {"printed": printed.read_text("utf-8", "replace")}))


def kill(pid: int) -> None:
    """End a process, and any that it started."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for member in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                member.kill()


def _follow(
    process: Any, pipe: Any, job: Job, memory_mb: float, report: Callable[[Read], None], tend: Callable[[], None]
) -> Facts:
    record: Facts = {}
    activity = Activity(process.pid, paused=True)  # until the work begins
    while True:
        tend()
        if not pipe.poll(TICK_SECONDS):
            activity.silence += 0 if activity.paused else TICK_SECONDS
            if status := watchdog.overrun(activity, job._replace(kind="run"), memory_mb):
                return record | {"status": status, "message": watchdog.MESSAGES[status]}
            continue
        try:
            entry = pipe.recv()
        except (EOFError, OSError):
            process.join(1)
            return record | {"status": Status.ERROR, "message": watchdog.ENDED.format(process.exitcode)}
        if entry == Step("over"):
            return record
        if isinstance(entry, Read):
            report(entry)
        elif isinstance(entry, Progress | Step):
            activity.follow(entry)
        else:
            record |= json.loads(entry)
            activity.silence = 0


def _work(
    job: Job, get_loader: Callable[[], ObjectLoader], pipe: Any, printed: Path, start: Callable[[], None]
) -> None:
    start()
    output = printed.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.stdout = sys.stderr = output
    progress.listeners[:] = [lambda *amounts: pipe.send(Progress(*amounts))]
    dispatch.on_compile(lambda busy: pipe.send(Progress("compiling", int(not busy), 1)))
    loader = get_loader()
    loader.observer.report = pipe.send
    if not FORKS:
        _warm_up(job, loader)
    pipe.send(Step("working"))
    job.extra(job, loader, lambda facts: pipe.send(to_json(facts)))
    with suppress(ValueError, OSError):  # the code may have closed it
        output.flush()
    pipe.send(Step("over"))


def _warm_up(job: Job, loader: ObjectLoader) -> None:
    with suppress(Exception):  # the work will meet the same fault, and report it
        job.extra.warm_up(loader)
