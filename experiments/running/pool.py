"""Runs jobs on this machine. A lost worker ends joblib's whole call, so the pool blames one job and calls again."""

import pickle
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import joblib
from joblib.externals.loky.backend import resource_tracker

from experiments.loading.snapshot import Snapshot
from experiments.running import journal, watchdog, worker
from experiments.running.backend import Processes
from experiments.running.jobs import failed
from experiments.running.journal import Event
from experiments.specs import Done, Job
from search import Status

MAX_BATCH = 256
TICK_SECONDS = 0.05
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
    """For `alone_seconds` there is one worker. The first workers may be forks, if no code of the user's is to run."""

    def __init__(self, workers: int, memory_mb: float, alone_seconds: float = 0, fork: bool = False) -> None:
        self.workers, self.memory_mb = workers, memory_mb
        self.alone_seconds = alone_seconds
        self.suspects: set[str] = set()  # a worker may be killed from outside, so a job is blamed the second time
        self.false_starts = 0
        self.loaded = self.closed = False
        self.cleanup = ExitStack()
        self.folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.backend = Processes(self._wanted(), fork)
        if not fork:  # loky's tracker is there, and will remove the folder if this process is killed
            resource_tracker.register(str(self.folder), "folder")
            self.cleanup.callback(resource_tracker.unregister, str(self.folder), "folder")

    def _wanted(self) -> int:
        return 1 if self.alone_seconds > 0 else self.workers

    def load(self, snapshot: Snapshot, away: bool) -> None:
        """Give the workers the sweep's files. Those that are `away` work in a mirror, without the originals."""
        self.snapshot = snapshot.mirrored(Path(tempfile.mkdtemp(dir=self.folder))) if away else snapshot
        if self.loaded:
            self._restart()
        else:
            self._prepare()

    def _prepare(self) -> None:
        """Each set of workers has a folder, with what they need to know and the journals that they write."""
        self.shared = Path(tempfile.mkdtemp(dir=self.folder))
        (self.shared / worker.SETUP).write_bytes(pickle.dumps((self.snapshot, self.memory_mb)))
        (self.shared / worker.JOURNALS).mkdir()
        self.journals = journal.Reader(self.shared / worker.JOURNALS)
        self.loaded = True

    def _restart(self) -> None:
        self.backend.kill()
        if not self.closed:
            self.backend = Processes(self._wanted(), fork=False)
            self._prepare()

    def close(self) -> None:
        self.closed = True
        self.backend.kill()
        self.cleanup.close()

    def run(self, jobs: list[Job]) -> Iterator[list[Event]]:
        """Yield what has happened, many times a second, until every job has its result."""
        pending = {job.id: job for job in jobs}
        while pending and not self.closed:
            alone = [pending[suspect] for suspect in self.suspects if suspect in pending][:1]
            for events in self._call(alone or list(pending.values())):
                yield tick_off(events, pending)

    def _call(self, jobs: list[Job]) -> Iterator[list[Event]]:
        """One call of joblib, to its end or until the workers have to be replaced."""
        outcome = in_background(partial(_dispatch, self.backend, self.shared, jobs))
        inputs = self.snapshot.inputs
        watched = {job.id: job for job in jobs if inputs.sources_of(job)} if inputs.sources else {}
        while not wait([outcome], TICK_SECONDS).done:
            yield self.journals.read()
            self._tick()
            overruns = self._overruns(watched)
            yield [failed(watched[job], status, watchdog.MESSAGES[status]) for job, status in overruns.items()]
            if self._should_restart(overruns, len(jobs)):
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

    def _tick(self) -> None:
        """Time is counted in ticks, not by the clock, so that a suspended machine times nothing out."""
        for activity in self.journals.activities():
            activity.age += TICK_SECONDS
            if not activity.paused:
                activity.silence += TICK_SECONDS
                self.alone_seconds -= TICK_SECONDS

    def _overruns(self, watched: dict[str, Job]) -> dict[str, Status]:
        found = {}
        for activity in self.journals.activities():
            job = watched.get(str(activity.job))
            if job and not activity.paused and (status := watchdog.overrun(activity, job, self.memory_mb)):
                found[job.id] = status
        return found

    def _should_restart(self, overruns: dict[str, Status], jobs: int) -> bool:
        """A worker that is only stuck can wait until little of the others' work would be lost."""
        if Status.MEMORY_LIMIT in overruns.values() or (jobs > 1 and self.backend.count < self._wanted()):
            return True
        others = [activity.age for activity in self.journals.activities() if activity.job not in overruns]
        return bool(overruns) and max(others, default=0) < CHEAP_SECONDS

    def _blame(self, jobs: list[Job]) -> list[Event]:
        """A worker has died. The jobs that may have caused it are tried again, one at a time."""
        ended = self.backend.processes
        codes = {str(one.job): getattr(ended.get(one.pid), "exitcode", None) for one in self.journals.activities()}
        self.false_starts = 0 if codes else self.false_starts + 1
        if self.false_starts >= MAX_FALSE_STARTS:
            raise ChildProcessError("a worker process could not start")
        if codes and len(jobs) == 1 and jobs[0].id in self.suspects:
            return [failed(jobs[0], Status.ERROR, watchdog.ENDED.format(codes[jobs[0].id]))]
        self.suspects.update([job for job, code in codes.items() if code != KILLED] or codes)
        return []


def _dispatch(backend: Processes, shared: Path, jobs: list[Job]) -> None:
    if len(jobs) == 1:  # as on Dask, where each job would wait for `Parallel` to look for its result
        backend.submit(partial(worker.work, shared, jobs)).result()
    else:
        tasks = (joblib.delayed(worker.work)(shared, batch) for batch in _batches(jobs, backend.count))
        joblib.Parallel(backend.count, backend, batch_size=1)(tasks)


def _batches(jobs: list[Job], workers: int) -> Iterator[list[Job]]:
    """Smaller towards the end, so that the workers finish together."""
    start = 0
    while start < len(jobs):
        size = min(MAX_BATCH, 1 + (len(jobs) - start) // (8 * workers))
        yield jobs[start : start + size]
        start += size
