"""Runs jobs on Dask, through joblib's backend for it. Each thread of a Dask worker has a pool of one process."""

import logging
import multiprocessing
import queue
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import joblib
from joblib._dask import DaskDistributedBackend

from experiments import about
from experiments.loading.observing import Read
from experiments.loading.snapshot import Snapshot
from experiments.running.backend import start_trackers
from experiments.running.journal import Event, Progress
from experiments.running.pool import TICK_SECONDS, Pool, in_background, tick_off
from experiments.specs import Done, Job
from search import InputError
from search.atomic import replacing
from search.budget import MEGABYTE, default_memory_mb

try:
    from distributed import Client, LocalCluster, SchedulerPlugin, WorkerPlugin, get_worker
    from distributed.comm import get_address_host_port
except ImportError:
    raise InputError('backend=dask needs the optional extra. In the checkout, run: pip install ".[dask]"') from None

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
QUEUED_TASKS = 1000  # enough for the workers that join later


class Cluster:
    """Like a `Pool`. Without a scheduler, it starts a cluster on this machine's loopback."""

    def __init__(self, scheduler: str | None, workers: int) -> None:
        self.sweep = ""  # the name of its plugins
        with ExitStack() as stack:
            stack.callback(logging.disable, logging.root.manager.disable)
            logging.disable()  # Dask logs its every step. What matters comes as an exception
            address = scheduler or stack.enter_context(_local_cluster(workers))
            try:
                if scheduler:
                    get_address_host_port(scheduler)  # a Client with a bad address hangs as it is dropped
                self.client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
            except (OSError, ValueError, TypeError) as error:
                raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
            stack.callback(self._unload)
            self.stack = stack.pop_all()

    def close(self) -> None:
        self.stack.close()

    def load(self, snapshot: Snapshot, away: bool) -> None:
        self._unload()
        self.sweep = uuid.uuid4().hex
        try:
            self.client.register_plugin(CleanupPlugin(self.sweep, self.client.id))
            self.client.register_plugin(SetupPlugin(self.sweep, snapshot, away))
        except Exception as error:
            raise InputError(f"The Dask scheduler and its workers need this version of searchlab: {error}") from None

    def _unload(self) -> None:
        sweep, self.sweep = self.sweep, ""
        with suppress(Exception):  # there may be none, or the scheduler may be gone
            self.client.unregister_worker_plugin(sweep)

    def run(self, jobs: list[Job]) -> Iterator[list[Event]]:
        pending, sweep = {job.id: job for job in jobs}, self.sweep
        arrivals: queue.SimpleQueue[Event] = queue.SimpleQueue()

        def dispatch() -> None:
            if not self.client.nthreads():
                arrivals.put(Progress("Waiting for Dask workers", 0, 1))
            while pending and self.sweep == sweep:  # a worker that shuts down gives its jobs back
                backend = _Backend(client=self.client)
                parallel = joblib.Parallel(-1, backend, pre_dispatch=QUEUED_TASKS, return_as="generator_unordered")
                wanted = (job for job in list(pending.values()) if self.sweep == sweep)
                for events in parallel(joblib.delayed(work)(sweep, job) for job in wanted):
                    for event in tick_off(events, pending):
                        arrivals.put(event)

        outcome, over = in_background(dispatch), False
        while not over:
            over = bool(wait([outcome], TICK_SECONDS).done)
            yield [arrivals.get() for _ in range(arrivals.qsize())]
            if self.client.status != "running":
                raise ConnectionError("the Dask cluster failed: its scheduler is gone")
        if error := outcome.exception():
            raise ConnectionError(f"the Dask cluster failed: {type(error).__name__}: {error}")


class _Backend(DaskDistributedBackend):
    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, sum(self.client.nthreads().values()))  # with 1, joblib would run the tasks in this process

    def submit(self, func: Any, callback: Callable[[Any], None]) -> Any:
        """joblib would wait for ever for a task that Dask has given up. Its jobs stay pending instead."""
        future = super().submit(func, callback)
        future.add_done_callback(lambda _: callback([]) if future.exception() else None)
        return future


def work(sweep: str, job: Job) -> list[Event]:
    """The task that joblib runs on a Dask worker."""
    plugin = get_worker().plugins.get(sweep)
    return plugin.work(job) if plugin else []


class SetupPlugin(WorkerPlugin):
    """Brings the sweep's files to each Dask worker, those that join later too, and keeps the worker's pools."""

    def __init__(self, sweep: str, snapshot: Snapshot, away: bool) -> None:
        self.name, self.inputs, self.away = sweep, snapshot.inputs, away
        self.source = about.source_digest()
        copies = {version: snapshot.copy_of(name) for name, version in self.inputs.versions.items()}
        self.contents = {version: copy.read_bytes() for version, copy in copies.items() if copy}
        self.pools: dict[int, Pool] = {}  # by thread
        self.reads: list[Event] = []
        self.closed = False

    def setup(self, worker: Any) -> None:
        if about.source_digest() != self.source:
            raise InputError(f"the worker at {worker.address} has another version")
        multiprocessing.current_process().daemon = False  # or it could start no process
        start_trackers()
        self.folder = tempfile.TemporaryDirectory(dir=worker.local_directory, ignore_cleanup_errors=True)
        for version, data in self.contents.items():
            with replacing(Path(self.folder.name, version), encoding=None) as file:
                file.write(data)
        threads, allowed = worker.state.nthreads, worker.memory_manager.memory_limit or float("inf")
        self.memory_mb = min(default_memory_mb(threads), allowed / 2 / threads / MEGABYTE)

    def work(self, job: Job) -> list[Event]:
        """The result comes after all that was read here, as the tasks before this one may never arrive."""
        results: list[Event] = []
        try:
            for events in self._pool().run([job]):
                self.reads += [event for event in events if isinstance(event, Read)]
                results += [event for event in events if isinstance(event, Done)]
        except Exception:
            if not self.closed:
                raise
        if self.closed:
            self._close_pools()
            return []
        return self.reads + results

    def _pool(self) -> Pool:
        thread = threading.get_ident()
        if thread not in self.pools:
            self.pools[thread] = Pool(1, self.memory_mb)
            self.pools[thread].load(Snapshot(self.inputs, Path(self.folder.name)), self.away)
        return self.pools[thread]

    def _close_pools(self) -> None:
        with suppress(KeyError):
            while True:
                self.pools.popitem()[1].close()

    def teardown(self, worker: Any) -> None:
        self.closed = True
        self._close_pools()
        with suppress(AttributeError):  # it was never set up
            self.folder.cleanup()


class CleanupPlugin(SchedulerPlugin):
    """Ends the pools when their command is gone, however it went."""

    def __init__(self, sweep: str, client: str) -> None:
        self.name, self.client = sweep, client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self.client:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


def _local_cluster(workers: int) -> Any:
    """Its one Dask worker is a part of this process, as the searches run in the processes of that worker's pools."""
    return LocalCluster(
        n_workers=1,
        threads_per_worker=workers,
        processes=False,
        memory_limit=None,
        protocol="tcp://",
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=False,
    )
