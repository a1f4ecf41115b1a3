"""The worker processes of one machine. A job that hangs, eats memory or crashes costs its own result and no more."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from experiments.loading.inputs import Files
from experiments.running.jobs import Done, failed
from experiments.running.process import TICK_SECONDS, Lost, Notify, Worker
from experiments.specs import Job
from search import Status


class Crew:
    """Lends a worker to each thread that asks. For the first `alone_seconds`, all threads share one."""

    def __init__(self, files: Files, memory_mb: float, first: Worker | None = None, alone_seconds: float = 0) -> None:
        self.files, self.memory_mb = files, memory_mb
        self.notify: Notify = lambda *_: None
        self.deliver: Callable[[Done], None] | None = None  # if set, results go here at once instead of being returned
        self.grow_at = time.monotonic() + alone_seconds
        self.workers: list[Worker] = []
        self.idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self.borrowers: set[int] = set()
        self.suspects: set[str] = set()  # a worker may be killed from outside, so a job is blamed the second time
        self.closed, self.lock = False, threading.Lock()
        if first:
            self._hire(first)

    def work(self, batch: list[Job]) -> tuple[list[Done], list[Job]]:
        """Do some of the batch. Returns the results not yet delivered, and the jobs that are left."""
        if not (worker := self._borrow()):
            return [], batch  # a Dask worker that is shutting down leaves them to the others
        results: list[Done] = []
        deliver, finished = self.deliver or results.append, 0
        try:
            for done in worker.work(batch, self.memory_mb if self.files.has_code else None, self.notify):
                deliver(done)
                finished += 1
        except Lost as lost:
            self._dismiss(worker)
            for job in batch[finished : finished + 1]:
                if not self.closed and (lost.status or job.id in self.suspects):
                    if not worker.ready:
                        raise ChildProcessError("a worker process could not start") from None
                    deliver(failed(job, lost.status or Status.ERROR, lost.message))
                    finished += 1
                self.suspects.add(job.id)
        else:
            if self.files.has_code and worker.resident_mb() - worker.fresh_mb > self.memory_mb:
                self._dismiss(worker)  # the user's code keeps memory from run to run
            else:
                self.idle.put(worker)
        finally:
            self.borrowers.remove(threading.get_ident())
        return results, batch[finished:]

    def _borrow(self) -> Worker | None:
        """The first worker to be free, so that no job waits for a new one to start. None once the crew is closed."""
        self.borrowers.add(threading.get_ident())
        while True:
            with self.lock:
                if self.closed:
                    return None
                if len(self.workers) < (len(self.borrowers) if time.monotonic() >= self.grow_at else 1):
                    self._hire(Worker())
            with suppress(queue.Empty):
                return self.idle.get(timeout=TICK_SECONDS)

    def _hire(self, worker: Worker) -> None:
        def brief() -> None:
            worker.await_start()
            worker.send((self.files.places(), self.files.directory(), self.memory_mb))
            self.idle.put(worker)

        self.workers.append(worker)
        threading.Thread(target=brief, daemon=True).start()

    def _dismiss(self, worker: Worker) -> None:
        with self.lock:
            worker.kill()
            self.workers.remove(worker)

    def close(self) -> None:
        with self.lock:
            self.closed = True
            for worker in self.workers:
                worker.kill()


CREWS: dict[str, Crew] = {}  # of this process, by sweep


def work(sweep: str, batch: list[Job]) -> tuple[list[Done], list[Job], int]:
    """The task that joblib runs, in a thread here or on a Dask worker. It also returns how many jobs it did."""
    results, left = CREWS[sweep].work(batch)
    return results, left, len(batch) - len(left)
