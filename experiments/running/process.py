"""A worker process as the command sees it. Each has a loky executor to itself, as losing one process ends them all."""

import copy
import functools
import multiprocessing.resource_tracker
import os
import signal
import sys
import tempfile
import threading
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from joblib.externals import loky
from joblib.externals.loky.backend import resource_tracker

from experiments.running import child, worker
from experiments.running.jobs import failed
from experiments.running.journal import Event
from experiments.running.watchdog import ENDED, Overrun, Watchdog
from experiments.specs import Done
from search import Status

# The safe path keeps the user's folder, and any random.py in it, off the path. A fixed hash seed makes sets repeat.
ENVIRONMENT = {"PYTHONSAFEPATH": "1", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
MAX_FALSE_STARTS = 3
_starting = threading.Lock()

Deliver = Callable[[list[Event]], None]


class WorkerProcess:
    """It starts when it is first needed. Linux ends it with the thread that started it, so that thread must stay."""

    def __init__(self, setup: Path) -> None:
        self.setup = setup
        self.executor: Any = None
        self.watchdog = Watchdog()
        self.closed = False
        self.busy = threading.Lock()

    def start(self, method: str = "loky") -> None:
        usual: Any = multiprocessing.get_context(method)

        def new_process(**options: Any) -> Any:
            self.process = usual.Process(**options)  # kept for its exit code
            return self.process

        context = copy.copy(usual)
        context.Process = new_process
        warnings.filterwarnings("ignore", "A worker stopped while")  # loky replaces a worker that has grown
        self.watchdog = Watchdog()
        if method == "loky":
            start_trackers()
        with _starting, _quietly():
            self.executor = loky.ProcessPoolExecutor(
                1, context=context, initializer=child.start, initargs=(os.getpid(),), env=ENVIRONMENT
            )
            self.executor.submit(int)  # this starts it

    def _stop(self) -> None:
        """End the process, and any that the user's code started."""
        if self.executor:
            self.executor.shutdown(kill_workers=True)
        self.executor = None

    def close(self) -> None:
        self.closed = True
        with self.busy:
            self._stop()

    def call(self, task: Callable[[], Any], deliver: Deliver) -> list[Any]:
        """Run a task of joblib's in the process, and in new ones if need be. Once closed, it gives no result."""
        finished: set[str] = set()
        crashes: Counter[str | None] = Counter()

        def keep(events: list[Event]) -> None:
            finished.update(event.id for event in events if isinstance(event, Done))
            deliver(events)

        with self.busy:
            while not self.closed:
                try:
                    return self._attempt(task, finished, keep)
                except Overrun as overrun:
                    self._stop()
                    keep([failed(*overrun.args)])
                except BrokenExecutor:
                    self._stop()
                    job = self.watchdog.current.job if self.watchdog.current else None
                    crashes[job] += 1
                    if job and crashes[job] > 1:  # the first time, it may have been killed from outside
                        keep([failed(job, Status.ERROR, ENDED.format(self.process.exitcode))])
                    elif crashes[None] >= MAX_FALSE_STARTS:
                        raise ChildProcessError("a worker process could not start") from None
        return []

    def _attempt(self, task: Callable[[], Any], finished: set[str], deliver: Deliver) -> list[Any]:
        if not self.executor:
            self.start()
        with tempfile.TemporaryDirectory(dir=self.setup.parent, ignore_cleanup_errors=True) as folder:
            journal = Path(folder, "journal")
            future = self.executor.submit(worker.call, task, self.setup, journal, finished)
            for entries in self.watchdog.follow(journal, lambda seconds: wait([future], seconds).done):
                deliver([entry for entry in entries if isinstance(entry, Event)])
                if self.closed:
                    return []
        return future.result()


@functools.cache
def start_trackers() -> None:
    """These clean up after a command that is killed. They would warn of it, after the shell's next prompt."""
    wanted = ENVIRONMENT | {"PYTHONWARNINGS": "ignore"}
    with _starting:
        before = {name: os.environ[name] for name in wanted if name in os.environ}
        os.environ.update(wanted)
        try:
            resource_tracker.ensure_running()
            if os.name == "posix":
                multiprocessing.resource_tracker.ensure_running()
        finally:
            for name in wanted:
                del os.environ[name]
            os.environ.update(before)


@contextmanager
def _quietly() -> Iterator[None]:
    """A process started here prints no traceback if Ctrl-C comes, or its command dies, while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    sys.stdout.flush()
    mask, stdout = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]), os.dup(1)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
