"""The worker processes of one machine."""

import pickle
import queue
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from joblib.externals.loky.backend import resource_tracker

from experiments.loading.snapshot import Snapshot
from experiments.running.backend import Backend
from experiments.running.journal import COMPILING, Event
from experiments.running.process import Deliver, WorkerProcess, start_trackers
from experiments.running.watchdog import TICK_SECONDS
from experiments.specs import Job


def can_fork() -> bool:
    """A fork has the library imported already. It is safe only on Linux, and while there is one thread."""
    return sys.platform == "linux" and threading.active_count() == 1


class Pool(ExitStack):
    """One worker searches alone for `alone_seconds`, or until it has to compile.

    The first workers may be forks, if no code of the user's is to run.
    """

    def __init__(self, count: int, memory_mb: float, alone_seconds: float = 0, fork: bool = False) -> None:
        super().__init__()
        self.count = count
        self.memory_mb = memory_mb
        self.alone_seconds = alone_seconds
        self.folder = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.setup = Path(self.folder, "setup.pickle")
        self.threads = self.enter_context(ThreadPoolExecutor(count))
        self.callback(self._dismiss)
        self._hire()
        if fork:
            for worker in self.workers[: 2 if self.reserve else count]:  # the second is then ready to help
                worker.start("fork")
        else:  # loky's tracker will remove the folder if this process is killed
            start_trackers()
            resource_tracker.register(self.folder, "folder")
            self.callback(resource_tracker.unregister, self.folder, "folder")

    def _hire(self) -> None:
        self.workers = [WorkerProcess(self.setup) for _ in range(self.count)]
        self.reserve = self.workers[1:]
        self.idle: queue.LifoQueue[WorkerProcess] = queue.LifoQueue()  # so that a warm one is used again
        self.idle.put(self.workers[0])
        self._grow()

    def _grow(self) -> None:
        while self.reserve and self.alone_seconds <= 0:
            self.idle.put(self.reserve.pop(0))

    def _dismiss(self) -> None:
        for worker in self.workers:
            worker.closed = True  # so that they all stop in the same tick
        for worker in self.workers:
            worker.close()

    def load(self, snapshot: Snapshot, away: bool) -> None:
        """Give the workers the sweep's files. Those that are `away` work in a mirror, without the originals."""
        if self.setup.exists():
            self._dismiss()
            self._hire()
        if away:
            snapshot = snapshot.mirrored(Path(tempfile.mkdtemp(dir=self.folder)))
        self.setup.write_bytes(pickle.dumps((snapshot, self.memory_mb)))

    def run(self, jobs: list[Job]) -> Iterator[list[Event]]:
        idle = self.idle  # a task that is late must not get the workers of the next `load`

        def tend(task: Any) -> tuple[list[Any], list[Event]]:
            return call(idle, task, backend.arrivals.put), []

        backend = Backend(lambda task: self.threads.submit(tend, task), self.count)
        for events in backend.run(jobs):
            yield events
            if COMPILING in events:
                self.alone_seconds = 0
            elif not self.workers[0].watchdog.paused:
                self.alone_seconds -= TICK_SECONDS
            self._grow()


def call(idle: queue.Queue[WorkerProcess], task: Any, deliver: Deliver) -> list[Any]:
    """Run a task in the first worker that is free."""
    worker = idle.get()
    try:
        return worker.call(task, deliver)
    finally:
        idle.put(worker)
