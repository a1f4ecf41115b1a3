"""Runs jobs on this machine. A lost worker ends joblib's whole call, so the pool blames one job and calls again."""

import pickle
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import joblib
import psutil
from joblib.externals.loky.backend import resource_tracker

from experiments.loading.snapshot import Snapshot
from experiments.running import journal, worker
from experiments.running.backend import Processes
from experiments.running.jobs import failed
from experiments.running.journal import Activity, Event
from experiments.specs import Done, Job
from search import Status
from search.budget import MEGABYTE, USUAL_SECONDS

MAX_BATCH = 256
TICK_SECONDS = 0.05
# How far a job may overrun before its process is killed. Searches stop themselves, unless the user's code is stuck.
RUN_GRACE_SECONDS, STUDY_GRACE_SECONDS, GRACE_MB = 2.0, 5.0, 128
CHEAP_SECONDS = 1.0  # a job as young as this may be begun again, to be rid of a worker that is stuck
MAX_FALSE_STARTS = 3
KILLED = -getattr(signal, "SIGKILL", 9)  # the exit code of the workers that loky ends when it has lost one


def in_background(function: Callable[[], Any]) -> Future[Any]:
    outcome: Future[Any] = Future()

    def call() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return outcome


def tick_off(events: list[Event], pending: dict[str, Job]) -> list[Event]:
    """Take finished jobs from `pending`. One that was given up may finish after all, and its first result stands."""
    kept = []
    for event in events:
        if not isinstance(event, Done) or pending.pop(event.id, None) is not None:
            kept.append(event)
    return kept


class Pool:
    """The workers start at once, to import the library while the plan is made. For `alone_seconds` there is one."""

    def __init__(self, workers: int, memory_mb: float, alone_seconds: float = 0) -> None:
        self.workers, self.memory_mb = workers, memory_mb
        self.alone_seconds = alone_seconds
        self.suspects: set[str] = set()  # a worker may be killed from outside, so a job is blamed the second time
        self.false_starts = 0
        self.closed = False
        self.backend = self._new_backend()
        self.folder = Path(tempfile.mkdtemp(prefix="searchlab-"))
        resource_tracker.register(str(self.folder), "folder")  # it is removed even if this process is killed
        self.snapshot: Snapshot | None = None

    def _new_backend(self) -> Processes:
        backend = Processes(self.workers)
        backend.grow_to(1 if self.alone_seconds > 0 else self.workers)
        return backend

    def load(self, snapshot: Snapshot, away: bool) -> None:
        """Give the workers the sweep's files. Those that are `away` work in a mirror, without the originals."""
        used = self.snapshot is not None
        self.snapshot = snapshot.mirrored(Path(tempfile.mkdtemp(dir=self.folder))) if away else snapshot
        if used:
            self._restart()
        else:
            self._prepare()

    def _prepare(self) -> None:
        self.desk = Path(tempfile.mkdtemp(dir=self.folder))
        (self.desk / worker.SETUP).write_bytes(pickle.dumps((self.snapshot, self.memory_mb)))
        (self.desk / worker.JOURNALS).mkdir()
        self.journals = journal.Reader(self.desk / worker.JOURNALS)

    def _restart(self) -> None:
        self.backend.kill()
        if not self.closed:
            self.backend = self._new_backend()
            self._prepare()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.backend.kill()
            shutil.rmtree(self.folder, ignore_errors=True)
            resource_tracker.unregister(str(self.folder), "folder")

    def run(self, jobs: list[Job]) -> Iterator[list[Event]]:
        """Yield what has happened, many times a second, until every job has its result."""
        pending = {job.id: job for job in jobs}
        while pending and not self.closed:
            alone = [pending[suspect] for suspect in self.suspects if suspect in pending][:1]
            for events in self._call(alone or list(pending.values()), pending):
                yield tick_off(events, pending)

    def _call(self, jobs: list[Job], pending: dict[str, Job]) -> Iterator[list[Event]]:
        """One call of joblib, to its end or until the workers have to be replaced."""
        outcome = in_background(partial(self._dispatch, self.backend, self.desk, jobs))
        by_id = dict(pending) if self.snapshot and self.snapshot.inputs.sources else {}
        while not wait([outcome], TICK_SECONDS).done:
            self._grow()
            yield self.journals.read()
            activities = self.journals.activities()
            faults = [self._fault(activity, by_id.get(str(activity.job))) for activity in activities]
            if any(faults):
                yield [fault[1] for fault in faults if fault]
                urgent = any(fault and fault[0] == Status.MEMORY_LIMIT for fault in faults)
                ages = [activity.age for activity, fault in zip(activities, faults, strict=True) if not fault]
                if urgent or max(ages, default=0) < CHEAP_SECONDS:
                    self._restart()
                    return
        yield self.journals.read()
        if isinstance(outcome.exception(), BrokenExecutor):
            self.backend.kill()
            yield self._blame(jobs)
            self._restart()
        else:
            outcome.result()
            self.false_starts = 0

    def _dispatch(self, backend: Processes, desk: Path, jobs: list[Job]) -> None:
        if len(jobs) == 1:
            backend.submit(partial(worker.work, desk, jobs)).result()
        else:
            tasks = (joblib.delayed(worker.work)(desk, batch) for batch in _batches(jobs, self.workers))
            joblib.Parallel(self.workers, backend, batch_size=1)(tasks)

    def _grow(self) -> None:
        if self.alone_seconds > 0:
            self.alone_seconds -= TICK_SECONDS
            if self.alone_seconds <= 0:
                with suppress(BrokenExecutor):  # the call will end with it too
                    self.backend.grow_to(self.workers)

    def _fault(self, activity: Activity, job: Job | None) -> tuple[Status, Done] | None:
        """The result of a job that may be in the user's code, if it is well past its time or memory."""
        # Time is counted in ticks, not by the clock, so that a suspended machine times nothing out.
        activity.age += TICK_SECONDS
        if not (job and self.snapshot and self.snapshot.inputs.sources_of(job)) or activity.paused:
            return None
        activity.silence += TICK_SECONDS
        resident = _resident_mb(activity.pid)
        activity.lowest_mb = min(activity.lowest_mb, resident)
        seconds, megabytes = self._allowance(job, activity.phase == "loading")
        if resident - activity.lowest_mb > megabytes:
            status, message = Status.MEMORY_LIMIT, "Your code took too much memory, so its process was stopped."
        elif activity.silence > seconds:
            status, message = Status.TIMEOUT, "Your code did not return, so its process was stopped."
        else:
            return None
        return status, failed(job, status, message)

    def _allowance(self, job: Job, loading: bool) -> tuple[float, float]:
        """In seconds and megabytes."""
        limits = {} if loading else {key: value for key, value in job.config.limits.items() if value is not None}
        seconds = limits.get("seconds", USUAL_SECONDS)
        if job.kind == "run":
            return seconds + RUN_GRACE_SECONDS, limits.get("memory_mb", self.memory_mb) + GRACE_MB
        return seconds + STUDY_GRACE_SECONDS, self.memory_mb + GRACE_MB

    def _blame(self, jobs: list[Job]) -> list[Event]:
        """A worker has died. The jobs that may have caused it are tried again, one at a time."""
        ended = self.backend.processes
        codes = {str(one.job): getattr(ended.get(one.pid), "exitcode", None) for one in self.journals.activities()}
        self.false_starts = 0 if codes else self.false_starts + 1
        if self.false_starts >= MAX_FALSE_STARTS:
            raise ChildProcessError("a worker process could not start")
        if codes and len(jobs) == 1 and jobs[0].id in self.suspects:
            message = f"The process of this run ended by itself, with exit code {codes[jobs[0].id]}."
            return [failed(jobs[0], Status.ERROR, message)]
        self.suspects.update([job for job, code in codes.items() if code != KILLED] or codes)
        return []


def _batches(jobs: list[Job], workers: int) -> Iterator[list[Job]]:
    """Smaller towards the end, so that the workers finish together."""
    start = 0
    while start < len(jobs):
        size = min(MAX_BATCH, 1 + (len(jobs) - start) // (8 * workers))
        yield jobs[start : start + size]
        start += size


def _resident_mb(pid: int) -> float:
    """The worker gives its own pid: in a virtual environment on Windows, the process that is started is a launcher."""
    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss / MEGABYTE
    return 0
