"""Runs jobs on Dask. Each Dask worker has a pool, with a process for each of its threads."""

import logging
import multiprocessing
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from experiments import about
from experiments.loading.observing import Read
from experiments.loading.snapshot import Snapshot
from experiments.running.backend import Backend
from experiments.running.journal import Event, Progress
from experiments.running.pool import Pool, call
from experiments.specs import Done, Job
from search import InputError
from search.atomic import replacing
from search.budget import MEGABYTE, default_memory_mb

try:
    from distributed import Client, KilledWorker, LocalCluster, SchedulerPlugin, WorkerPlugin, get_worker
    from distributed.comm import get_address_host_port
except ImportError:
    raise InputError('backend=dask needs the optional extra. In the checkout, run: pip install ".[dask]"') from None

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
MAX_THREADS = 500  # to keep busy, with those that join later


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
        pending = {job.id: job for job in jobs}
        send = partial(self.client.submit, tend, self.sweep, pure=False)
        while pending:  # a Dask worker that shuts down drops its jobs
            try:
                if not self.client.nthreads():
                    yield [Progress("Waiting for Dask workers", 0, 1)]
                for events in Backend(send, MAX_THREADS).run(list(pending.values())):
                    yield events
                    for done in (event for event in events if isinstance(event, Done)):
                        del pending[done.id]
                    if self.client.status != "running":
                        raise ConnectionError("its scheduler is gone")
            except KilledWorker:  # Dask gives up a task that was on several lost workers
                continue
            except Exception as error:
                raise ConnectionError(f"the Dask cluster failed: {type(error).__name__}: {error}") from None


def tend(sweep: str, task: Any) -> tuple[list[Any], list[Event]]:
    """On a Dask worker. The results come after all that was read there, as the tasks before may never arrive."""
    plugin = get_worker().plugins.get(sweep)
    if not plugin:
        return [], []
    results: list[Event] = []

    def keep(events: list[Event]) -> None:
        plugin.reads.extend([event for event in events if isinstance(event, Read)])
        results.extend(event for event in events if isinstance(event, Done))

    left = call(plugin.pool.idle, task, keep)
    return left, plugin.reads + results


class SetupPlugin(WorkerPlugin):
    """Gives each Dask worker, those that join later too, the sweep's files and a pool."""

    def __init__(self, sweep: str, snapshot: Snapshot, away: bool) -> None:
        self.name, self.inputs, self.away = sweep, snapshot.inputs, away
        self.source = about.source_digest()
        copies = {version: snapshot.copy_of(name) for name, version in self.inputs.versions.items()}
        self.contents = {version: copy.read_bytes() for version, copy in copies.items() if copy}
        self.reads: list[Event] = []

    def setup(self, worker: Any) -> None:
        if about.source_digest() != self.source:
            raise InputError(f"the worker at {worker.address} has another version")
        multiprocessing.current_process().daemon = False  # or it could start no process
        threads, allowed = worker.state.nthreads, worker.memory_manager.memory_limit or float("inf")
        self.pool = Pool(threads, min(default_memory_mb(threads), allowed / 2 / threads / MEGABYTE))
        copies = Path(self.pool.folder, "inputs")
        for version, data in self.contents.items():
            with replacing(copies / version, encoding=None) as file:
                file.write(data)
        self.pool.load(Snapshot(self.inputs, copies), self.away)

    def teardown(self, worker: Any) -> None:
        with suppress(AttributeError):  # it was never set up
            self.pool.close()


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
    """Its one Dask worker is a part of this process, as the searches run in the processes of that worker's pool."""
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
