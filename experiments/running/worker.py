"""What runs in a worker process."""

import faulthandler
import os
import pickle
import time
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from experiments.loading.loader import ObjectLoader
from experiments.loading.user_code import seed_globals
from experiments.running import apart
from experiments.running.jobs import perform
from experiments.running.journal import Start, writer
from experiments.running.watchdog import limited
from experiments.specs import Done, Job

BATCH_SECONDS = 0.25  # then the rest of a batch goes back, for any worker to take


def call(task: Callable[[], Any], setup: Path, journal: Path, finished: set[str]) -> Any:
    """Run a task of joblib's. If it is begun again, some of its jobs are `finished`."""
    global _worker
    with writer.open(journal):
        _worker = _worker or Worker(setup)
        _worker.finished = finished
        return task()


def work(batch: list[Job]) -> list[str]:
    """The task. Its results go into the journal, and it returns the ids of the jobs that it had no time for."""
    assert _worker
    deadline = time.monotonic() + BATCH_SECONDS
    left = deque(job for job in batch if job.id not in _worker.finished)
    while left and time.monotonic() < deadline:
        writer.write(_worker.perform(left.popleft()))
    return [job.id for job in left]


class Worker:
    def __init__(self, setup: Path) -> None:
        snapshot, self.memory_mb = pickle.loads(setup.read_bytes())
        self.loader = ObjectLoader(snapshot, writer.write)
        self.finished: set[str] = set()
        self.loaded: set[tuple[str, bool]] = set()
        if snapshot.inputs.sources:  # without code to trust, a mirror is no place to be: libraries read config there
            os.chdir(snapshot.directory)
        faulthandler.disable()  # a crash is told in its row

    def perform(self, job: Job) -> Done:
        if job.kind == "mark":  # its own time is watched in `apart`
            writer.write(limited(job.id, {}, self.memory_mb))
            return apart.perform(job, self.loader, self.memory_mb, writer.alive)
        if self.loader.inputs.sources and self.loader.inputs.sources_of(job):
            self._load(job)
            seed_globals(zlib.crc32(job.id.encode()))  # the same in any worker, and new in each repeat
            writer.write(limited(job.id, job.config.limits, self.memory_mb, is_run=job.kind == "run"))
        else:
            writer.write(Start(job.id, os.getpid()))
        return perform(job, self.loader, self.memory_mb, writer.alive)

    def _load(self, job: Job) -> None:
        """Loading the user's code and reading a large file are no part of the first run's time."""
        config, whole = job.config, job.kind != "truth"
        if (config.key, whole) not in self.loaded:
            self.loaded.add((config.key, whole))
            writer.write(limited(job.id, {}, self.memory_mb))
            with suppress(BaseException):  # the job will meet the same fault, and report it
                self.loader.instances(config.dataset)
                for reference in filter(None, [config.heuristic, config.strategy] if whole else []):
                    self.loader.own(reference)


_worker: Worker | None = None
