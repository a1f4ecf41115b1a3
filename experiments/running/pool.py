"""One joblib pool runs all the jobs of a sweep, in batches that are sized to take a moment each."""

import queue
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack
from typing import Any

import joblib

from experiments import interrupts
from experiments.config import Options
from experiments.loading.inputs import Files
from experiments.running.crew import CREWS, Crew, work
from experiments.running.jobs import Done
from experiments.running.process import Notify, Worker
from experiments.specs import Job
from search.budget import default_memory_mb, machine_memory_mb

MAX_BATCH = 512
SAVE_SECONDS = 0.1
ALONE_SECONDS = 1.5  # unless `jobs` is given: a small sweep is over before a second worker would have started


class Pool(ExitStack):
    """A context that no worker outlives. `first` was started early, to import the library while the plan was made."""

    def __init__(self, files: Files, options: Options, first: Worker, notify: Notify) -> None:
        super().__init__()
        self.sweep = uuid.uuid4().hex
        self.arrivals: queue.SimpleQueue[Done] = queue.SimpleQueue()
        self.closing = threading.Event()
        workers = options.jobs or max(1, min(joblib.cpu_count(), int(machine_memory_mb() // 1024)))
        self.backend: Any = "threading"
        self.count_workers = lambda: workers
        if options.backend == "dask":
            from experiments.running.cluster import cluster

            first.kill()
            self.backend = self.enter_context(cluster(self.sweep, files, options.scheduler, workers, notify))
            self.count_workers = self.backend.effective_n_jobs
        else:
            crew = Crew(files, default_memory_mb(workers), first, 0 if options.jobs else ALONE_SECONDS)
            crew.notify, crew.deliver, CREWS[self.sweep] = notify, self.arrivals.put, crew
            self.callback(crew.close)
        self.callback(self.closing.set)

    def run(self, jobs: list[Job]) -> Iterator[list[Done]]:
        """Yield the results that have arrived, several times a second, until all have or Ctrl-C is pressed."""
        outcome: Future[None] = Future()

        def dispatch() -> None:
            try:
                pending = deque(jobs)
                while pending and not self.closing.is_set():
                    self._dispatch(pending)
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)

        interrupts.deferred.set()
        threading.Thread(target=dispatch, daemon=True).start()
        over = False
        while not over:
            over = bool(wait([outcome], SAVE_SECONDS).done) or interrupts.asked.is_set()
            yield [self.arrivals.get() for _ in range(self.arrivals.qsize())]
        if not interrupts.asked.is_set():
            outcome.result()

    def _dispatch(self, pending: deque[Job]) -> None:
        """Hand out jobs until none is pending, or a cluster has outgrown this pool. Jobs not begun come back."""
        size, workers = 1, self.count_workers()

        def batches() -> Iterator[Any]:
            while pending and not self.closing.is_set() and self.count_workers() < 2 * workers:
                count = max(1, min(size, len(pending) // (4 * workers)))  # smaller at the end, so all finish together
                yield joblib.delayed(work)(self.sweep, [pending.popleft() for _ in range(count)])

        parallel = joblib.Parallel(workers, self.backend, batch_size=1, return_as="generator_unordered")
        for results, left, finished in parallel(batches()):
            pending.extendleft(reversed(left))
            size = max(1, finished) if left else min(2 * size, MAX_BATCH)
            for done in results:
                self.arrivals.put(done)
