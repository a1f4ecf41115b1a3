"""Runs a job in a process of its own, so that nothing that its code does, or prints, reaches another job."""

import json
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import psutil
from joblib.externals import loky

from experiments.loading.loader import ObjectLoader
from experiments.loading.observing import Read
from experiments.loading.snapshot import Snapshot
from experiments.running import watchdog
from experiments.running.journal import Activity, Progress, Step
from experiments.specs import Done, Job, to_json
from search import Status, progress

TICK_SECONDS = 0.05
MAX_PRINTED = 20_000  # bytes that are kept

Facts = dict[str, Any]


class Work(Protocol):
    """The `extra` of such a job."""

    def warm_up(self, loader: ObjectLoader) -> None:
        """Do what all the jobs share. Their processes are forks, where the system allows, and inherit it."""

    def __call__(self, job: Job, loader: ObjectLoader, note: Callable[[Facts], None]) -> None:
        """`note` adds to the job's record, and starts its time anew. What is noted outlasts a crash."""


def perform(
    job: Job, loader: ObjectLoader, memory_mb: float, start: Callable[[int], None], alive: Callable[[], None]
) -> Done:
    """The record has what was noted and `printed`. If the work was cut off, it has a `status` and a `message` too."""
    job.extra.warm_up(loader)
    context: Any = multiprocessing.get_context("fork") if hasattr(os, "fork") else loky.backend.get_context("loky")
    ours, theirs = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ours:
        printed = Path(folder, "printed")
        printed.touch()
        process = context.Process(target=_work, args=(job, loader.snapshot, theirs, printed, start, os.getpid()))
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
    activity = Activity(process.pid, phase="working")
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
        elif isinstance(entry, Progress):
            activity.follow(entry)
        else:
            record |= json.loads(entry)
            activity.silence = 0


def _work(job: Job, snapshot: Snapshot, pipe: Any, printed: Path, start: Callable[[int], None], parent: int) -> None:
    start(parent)
    output = printed.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.stdout = sys.stderr = output
    progress.listeners[:] = [lambda *amounts: pipe.send(Progress(*amounts))]
    job.extra(job, ObjectLoader(snapshot, pipe.send), lambda facts: pipe.send(to_json(facts)))
    with suppress(ValueError, OSError):  # the code may have closed it
        output.flush()
    pipe.send(Step("over"))
