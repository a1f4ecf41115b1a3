"""Runs a job in a process of its own, so that nothing that its code does, or prints, reaches another job."""

import json
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import psutil
from joblib.externals import loky

from experiments.loading.loader import ObjectLoader
from experiments.loading.observing import Read
from experiments.running import child
from experiments.running.journal import Note, writer
from experiments.running.watchdog import ENDED, Overrun, Watchdog, limited
from experiments.specs import Done, Job, to_json
from search import Status

FORKS = sys.platform == "linux"  # elsewhere a fork is unsafe or impossible, and each process imports the library anew
MAX_PRINTED = 20_000  # bytes that are kept

Facts = dict[str, Any]


def perform(job: Job, loader: ObjectLoader, memory_mb: float, alive: Callable[[], None]) -> Done:
    """Call `job.extra(job, loader, note)`. `note` adds facts to the record, and starts the job's time anew.

    The record also has what was `printed`. If the work was cut off, it has a `status` and a `message` too.
    """
    context: Any = multiprocessing.get_context("fork") if FORKS else loky.backend.get_context("loky")
    get_loader = (lambda: loader) if FORKS else partial(ObjectLoader, loader.snapshot)
    if FORKS:
        _warm_up(job, loader)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        journal = Path(folder, "journal")
        printed = Path(folder, "printed")
        printed.touch()
        process = context.Process(target=_work, args=(job, get_loader, memory_mb, journal, printed, os.getpid()))
        process.start()

        def ends_within(seconds: float) -> bool:
            process.join(seconds)
            alive()
            if printed.stat().st_size > MAX_PRINTED:
                os.truncate(printed, MAX_PRINTED)
            return not process.is_alive()

        record = _follow(process, journal, ends_within, loader.observer.report)
        _kill(process)
        ends_within(0)  # cuts off its last words too
        return Done(job.id, to_json(record | {"printed": printed.read_text("utf-8", "replace")}))


def _follow(process: Any, journal: Path, ends_within: Callable[[float], bool], report: Callable[[Read], None]) -> Facts:
    record: Facts = {}
    try:
        for entry in chain.from_iterable(Watchdog().follow(journal, ends_within)):
            if isinstance(entry, Done):
                return record
            if isinstance(entry, Read):
                report(entry)
            elif isinstance(entry, Note):
                record |= json.loads(entry.facts)
    except Overrun as overrun:
        _, status, message = overrun.args
        return record | {"status": status, "message": message}
    return record | {"status": Status.ERROR, "message": ENDED.format(process.exitcode)}


def _kill(process: Any) -> None:
    """End a process, and any that it started."""
    if not process.is_alive():
        return
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        for member in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                member.kill()
    process.join()


def _work(job: Job, get_loader: Callable[[], Any], memory_mb: float, journal: Path, printed: Path, parent: int) -> None:
    child.start(parent)
    output = printed.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.stdout = sys.stderr = output
    with writer.open(journal):
        loader = get_loader()
        loader.observer.report = writer.write
        if not FORKS:
            _warm_up(job, loader)
        writer.write(limited(job.id, job.config.limits, memory_mb))
        job.extra(job, loader, lambda facts: writer.write(Note(to_json(facts))))
        with suppress(ValueError, OSError):  # the code may have closed it
            output.flush()
        writer.write(Done(job.id, ""))


def _warm_up(job: Job, loader: ObjectLoader) -> None:
    """Do what all the jobs share. A fork inherits it, and it is no part of a job's time."""
    with suppress(Exception):  # the work will meet the same fault, and report it
        job.extra.warm_up(loader)
