"""What runs in a worker process."""

import ctypes
import faulthandler
import functools
import gc
import os
import pickle
import signal
import sys
import threading
import time
import zlib
from contextlib import suppress
from pathlib import Path

import psutil

from experiments.loading.loader import ObjectLoader
from experiments.loading.user_code import seed_globals
from experiments.running import apart, journal
from experiments.running.jobs import perform
from experiments.running.journal import Progress, Step
from experiments.specs import Job
from search import progress
from search.compiled import dispatch

SETUP, JOURNALS = "setup.pickle", "journals"  # in the pool's temporary folder
ALIVE_SECONDS = 0.2
PR_SET_PDEATHSIG = 1


def start(parent: int) -> None:
    """Make a new process fit for the user's code."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when to stop
    _end_with(parent)
    gc.freeze()
    gc.set_threshold(200_000)  # searches make many objects and little garbage
    os.environ.pop("PYTHONSAFEPATH", None)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which is written line by line, so that a killed process loses none


def _end_with(parent: int) -> None:
    def wait() -> None:
        with suppress(psutil.Error):
            psutil.Process(parent).wait()
        os._exit(0)

    if sys.platform == "linux":  # this works even in the middle of a call to C
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(0)
    else:
        threading.Thread(target=wait, daemon=True).start()


def work(folder: Path, batch: list[Job]) -> None:
    """The task that joblib runs. Its results go into the journal."""
    _worker(folder).work(batch)


class Worker:
    def __init__(self, folder: Path) -> None:
        snapshot, self.memory_mb = pickle.loads((folder / SETUP).read_bytes())
        self.journal = journal.Writer(folder / JOURNALS)
        self.loader = ObjectLoader(snapshot, self.journal.write)
        self.loaded: set[tuple[str, bool]] = set()
        self.said_alive = 0.0
        if snapshot.inputs.sources:  # without code to trust, a mirror is no place to be: libraries read config there
            os.chdir(snapshot.directory)
        faulthandler.disable()  # a crash is told in its row
        progress.listeners.append(lambda *amounts: self.journal.write(Progress(*amounts)))
        dispatch.on_compile(self._compiling)

    def _compiling(self, busy: bool) -> None:
        self.journal.write(Progress("Compiling the search loops (once)", int(not busy), 1))

    def _alive(self) -> None:
        if time.monotonic() - self.said_alive > ALIVE_SECONDS:
            self.said_alive = time.monotonic()
            self.journal.write(Step("alive"))

    def work(self, batch: list[Job]) -> None:
        with self.journal.batch():
            for job in batch:
                if job.kind == "mark":  # its own time is watched in `apart`
                    self.journal.write(Step("loading", job.id))
                    self.journal.write(apart.perform(job, self.loader, self.memory_mb, start, self._alive))
                    continue
                if self.loader.inputs.sources:
                    self._load(job)
                    seed_globals(zlib.crc32(job.id.encode()))  # the same in any worker, and new in each repeat
                self.journal.write(Step("working", job.id))
                self.journal.write(perform(job, self.loader, self.memory_mb, self._alive))

    def _load(self, job: Job) -> None:
        """Loading the user's code and reading a large file are no part of the first run's time."""
        config, whole = job.config, job.kind != "truth"
        if (config.key, whole) not in self.loaded:
            self.loaded.add((config.key, whole))
            self.journal.write(Step("loading", job.id))
            with suppress(BaseException):  # the job will meet the same fault, and report it
                self.loader.instances(config.dataset)
                for reference in filter(None, [config.heuristic, config.strategy] if whole else []):
                    self.loader.own(reference)


_worker = functools.cache(Worker)
