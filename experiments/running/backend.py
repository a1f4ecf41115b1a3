"""joblib shares out the jobs in batches, to the workers of this machine or of a Dask cluster."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import joblib

from experiments.running import worker
from experiments.running.journal import Event
from experiments.running.watchdog import TICK_SECONDS
from experiments.specs import Job

MAX_BATCH = 256


class Backend(joblib.ParallelBackendBase):
    """`send` takes a task to a `WorkerProcess`. Its future gives the task's result, and any events not yet delivered.

    joblib's own backends cannot end one task alone, and with one worker they run the tasks in this process.
    """

    supports_retrieve_callback = True

    def __init__(self, send: Callable[[Any], Any], workers: int) -> None:
        super().__init__(nesting_level=0)
        self.send = send
        self.workers = workers
        self.arrivals: queue.SimpleQueue[list[Event]] = queue.SimpleQueue()
        self.leaders: dict[str, Job] = {}
        self.over = threading.Event()
        self.error: Exception | None = None

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, self.workers)

    def submit(self, func: Any, callback: Callable[[Any], None]) -> Any:
        future = self.send(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        result, events = future.result()
        self.arrivals.put(events)
        return result

    def run(self, jobs: list[Job]) -> Iterator[list[Event]]:
        """Yield what has happened, many times a second, until no job is left or nobody is listening."""
        threading.Thread(target=self._share_out, args=[jobs], daemon=True).start()
        try:
            while not self.over.wait(TICK_SECONDS) or self.arrivals.qsize():
                yield [event for _ in range(self.arrivals.qsize()) for event in self.arrivals.get()]
        finally:
            self.over.set()
        if self.error:
            raise self.error

    def _share_out(self, jobs: list[Job]) -> None:
        self.leaders = _leaders(jobs) if self.workers > 1 else {}
        by_id = self.leaders | {job.id: job for job in jobs}
        waiting = deque(by_id.values())
        try:
            while waiting and not self.over.is_set():
                for left in joblib.Parallel(backend=self, return_as="generator_unordered")(self._tasks(waiting)):
                    waiting.extendleft(by_id[job] for job in reversed(left))
        except Exception as error:
            self.error = error
        finally:
            self.over.set()

    def _tasks(self, waiting: deque[Job]) -> Iterator[Any]:
        """The batches are smaller towards the end, so that the workers finish together."""
        while waiting and not self.over.is_set():
            size = min(MAX_BATCH, 1 + len(waiting) // (4 * self.workers))
            if waiting[0].id in self.leaders:
                size = 1
            yield joblib.delayed(worker.work)([waiting.popleft() for _ in range(size)])


def _leaders(jobs: list[Job]) -> dict[str, Job]:
    """The first run of each strategy on each problem. Workers share these out first, and so compile different loops."""
    firsts: dict[tuple[str, str], Job] = {}
    for job in jobs:
        if job.kind == "run":
            firsts.setdefault((job.config.dataset.problem, job.config.strategy), job)
    return {job.id: job for job in firsts.values()}
