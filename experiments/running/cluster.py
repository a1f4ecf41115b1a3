"""Running on Dask. Its workers share no disk with this process, so the user's files travel to them."""

import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from joblib.parallel import ParallelBackendBase

from experiments import about
from experiments.loading.inputs import Files
from experiments.running.crew import CREWS, Crew
from experiments.running.process import Notify
from search import InputError
from search.budget import MEGABYTE, default_memory_mb

try:
    from distributed import Client, LocalCluster, SchedulerPlugin, WorkerPlugin
    from distributed.comm import get_address_host_port
except ImportError:
    raise InputError('backend=dask needs the optional extra. In the checkout, run: pip install ".[dask]"') from None

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10


class Backend(ParallelBackendBase):
    """joblib's tasks on Dask. Its own Dask backend runs them here if there is one worker, and hangs if one is lost."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self.client = client

    def effective_n_jobs(self, n_jobs: int = -1) -> int:
        with _connection():
            return max(2, sum(self.client.nthreads().values()))

    def submit(self, func: Any, callback: Callable[[Any], None] | None = None) -> Any:
        with _connection():
            future = self.client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        with _connection():
            return out.result()


@contextmanager
def _connection() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ConnectionError(f"the Dask cluster failed: {type(error).__name__}: {error}") from None


class Outfit(WorkerPlugin):
    """Gives each Dask worker, those that join later too, the sweep's files and a crew."""

    def __init__(self, sweep: str, files: Files) -> None:
        self.name, self.inputs, self.source = sweep, files.inputs, about.source_digest()
        self.contents = {typed: file.contents(file.copy_in(files.folder)) for typed, file in files.inputs.items()}

    def setup(self, worker: Any) -> None:
        if about.source_digest() != self.source:
            raise InputError(f"the worker at {worker.address} has another version")
        self.folder = tempfile.TemporaryDirectory(dir=worker.local_directory, ignore_cleanup_errors=True)
        files = Files(self.inputs, Path(self.folder.name))
        for typed, file in self.inputs.items():
            file.write(self.contents[typed], files.folder)
        threads, allowed = worker.state.nthreads, worker.memory_manager.memory_limit or float("inf")
        CREWS[self.name] = Crew(files, min(default_memory_mb(threads), allowed / 2 / threads / MEGABYTE))

    def teardown(self, worker: Any) -> None:
        if crew := CREWS.get(self.name):
            crew.close()
            self.folder.cleanup()


class Farewell(SchedulerPlugin):
    """Ends the crews when their command is gone, however it went."""

    def __init__(self, sweep: str, client: str) -> None:
        self.name, self.client = sweep, client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self.client:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


@contextmanager
def cluster(sweep: str, files: Files, scheduler: str | None, workers: int, notify: Notify) -> Iterator[Backend]:
    """Connect to the scheduler, or start a cluster on this machine's loopback."""
    logging.disable()  # Dask logs its every step. What matters comes as an exception
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers))
        try:
            if scheduler:
                get_address_host_port(scheduler)  # a Client with a bad address hangs as it is dropped
            client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
        try:
            client.register_plugin(Farewell(sweep, client.id))
            client.register_plugin(Outfit(sweep, files))
        except Exception as error:
            raise InputError(f"The Dask scheduler and its workers need this version of searchlab: {error}") from None
        if not client.nthreads():
            notify("Waiting for Dask workers", 0, 1)
        try:
            yield Backend(client)
        finally:
            with suppress(Exception):  # the scheduler may be gone
                client.unregister_worker_plugin(sweep)


def _local_cluster(workers: int) -> Any:
    """Its one Dask worker is a part of this process, as the searches run in the processes of that worker's crew."""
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
