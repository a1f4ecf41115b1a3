"""joblib's process backend, loky, as a sweep needs it."""

import functools
import multiprocessing.resource_tracker
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from joblib.externals import loky
from joblib.externals.loky.backend import resource_tracker
from joblib.parallel import LokyBackend

from experiments.running import apart, worker

# The safe path keeps the user's folder, and any random.py in it, off the path. A fixed hash seed makes sets repeat.
ENVIRONMENT = {"PYTHONSAFEPATH": "1", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
_starting = threading.Lock()  # the threads of a Dask worker start theirs in turn


def can_fork() -> bool:
    """A fork has the library imported already. It is safe only on Linux, and while there is one thread."""
    return sys.platform == "linux" and threading.active_count() == 1


class Processes(LokyBackend):
    """The processes are the sweep's own, so it may kill them, and a single worker is a process too.

    Linux ends a worker with the thread that started it, so that thread must outlive the backend.
    """

    def __init__(self, count: int, fork: bool) -> None:
        super().__init__(nesting_level=0)
        if not fork:
            start_trackers()
        warnings.filterwarnings("ignore", "A worker stopped while")  # loky replaces a worker that has grown
        self.count = count
        self._workers = loky.ProcessPoolExecutor(
            count,
            context=multiprocessing.get_context("fork") if fork else None,
            initializer=worker.start,
            initargs=(os.getpid(),),
            env=ENVIRONMENT,
        )
        with _starting, _quietly():
            self._workers.submit(int)  # this starts them
        self.processes: dict[int, Any] = dict(self._workers._processes)  # by pid, even when they have ended

    def kill(self) -> None:
        """End the workers, and any process that the user's code started. The tasks in hand fail."""
        for process in list(self._workers._processes.values()):
            apart.kill(process.pid)
        self._workers.shutdown()

    def submit(self, func: Any, callback: Callable[[Any], None] | None = None) -> Any:
        func._reducer_callback = None  # it would share large arrays through files, and no task has any
        return super().submit(func, callback)

    def configure(self, n_jobs: int = 1, parallel: Any = None, **_: Any) -> int:
        return self.effective_n_jobs(n_jobs)

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, n_jobs)  # with 1, joblib would run the tasks in this process

    def terminate(self) -> None:
        """The workers stay for the next call."""

    def abort_everything(self, ensure_ready: bool = True) -> None:
        """The pool kills them, once it has seen what they were doing."""


@functools.cache
def start_trackers() -> None:
    """These clean up after a command that is killed. They would warn of it, after the shell's next prompt."""
    wanted = ENVIRONMENT | {"PYTHONWARNINGS": "ignore"}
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
