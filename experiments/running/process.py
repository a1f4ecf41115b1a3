"""A worker process as the command sees it: started, given jobs, watched and killed."""

import math
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil

from experiments.loading.user_code import ROOT, file_of
from experiments.running.jobs import Done
from experiments.specs import Job
from search import Status
from search.budget import MEGABYTE, USUAL_SECONDS

# How far a job may overrun before its process is killed. Searches stop themselves, unless the user's code is stuck.
RUN_GRACE_SECONDS, STUDY_GRACE_SECONDS, GRACE_MB = 2.0, 5.0, 128
TICK_SECONDS = 0.05

Notify = Callable[[str, int, int], None]

# Linux kills a worker when the thread that started it ends, so one thread starts them all, and stays.
_starter = ThreadPoolExecutor(1)


class Lost(Exception):
    """The worker cannot go on. `status` is that of the job at fault, or None if the process ended by itself."""

    def __init__(self, status: Status | None, message: str) -> None:
        self.status, self.message = status, message


class Worker:
    def __init__(self) -> None:
        # -P keeps the user's folder, and any search.py in it, off the path. A fixed hash seed makes sets repeat.
        start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from experiments.running.worker import main; main()"
        self.process = _starter.submit(
            lambda: subprocess.Popen(
                [sys.executable, "-P", "-c", start],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,
            )
        ).result()
        self.ready, self.fresh_mb = False, 0.0
        self.inbox: queue.SimpleQueue[tuple[Any, ...]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as answers, suppress(Exception):  # the end of the pipe, perhaps in mid-message
            while True:
                self.inbox.put(pickle.load(answers))
        self.inbox.put(("dead",))

    def await_start(self) -> None:
        self.ready = self.inbox.get() == ("ready",)
        self.fresh_mb = self.resident_mb()

    def send(self, message: Any) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # its death will be in the inbox
            self.process.stdin.write(pickle.dumps(message))
            self.process.stdin.flush()

    def work(self, batch: list[Job], memory_mb: float | None, notify: Notify) -> Iterator[Done]:
        """Yield the results of the first jobs of the batch, in order. They are watched if `memory_mb` is given."""
        self.send(batch)
        # Silence is counted in ticks, not by the clock, so that a suspended machine times nothing out.
        kind, finished, silence, lowest = "loading" if self.ready else "dead", 0, 0.0, math.inf
        while kind not in ("idle", "dead"):
            try:
                kind, *content = self.inbox.get(timeout=TICK_SECONDS)
            except queue.Empty:
                silence += TICK_SECONDS
                if memory_mb is not None and kind != "busy" and finished < len(batch):
                    lowest = min(lowest, resident := self.resident_mb())
                    _judge(batch[finished], kind == "loading", silence, resident - lowest, memory_mb)
                continue
            silence, lowest = 0.0, lowest if kind == "alive" else math.inf
            if kind == "done":
                finished += 1
                yield content[0]
            elif kind == "busy":
                notify(*content)
                kind = "busy" if content[1] < content[2] else "working"
        if kind == "dead":
            self.kill()
            raise Lost(None, f"The process of this run ended by itself, with exit code {self.process.returncode}.")

    def resident_mb(self) -> float:
        with suppress(psutil.Error):
            return psutil.Process(self.process.pid).memory_info().rss / MEGABYTE
        return 0

    def kill(self) -> None:
        """End the process and any that the user's code started."""
        if self.process.poll() is None:
            with suppress(psutil.Error):
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    child.kill()
            self.process.kill()
        self.process.wait()
        with suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()


def _judge(job: Job, loading: bool, silence: float, grown_mb: float, memory_mb: float) -> None:
    """Raise Lost if a job that may be in the user's code is well past its time or memory."""
    if job.kind == "truth" and not file_of(job.config.dataset.problem):
        return
    limits = {} if loading else {key: value for key, value in job.config.limits.items() if value is not None}
    grace = RUN_GRACE_SECONDS if job.kind == "run" else STUDY_GRACE_SECONDS
    if silence > limits.get("seconds", USUAL_SECONDS) + grace:
        raise Lost(Status.TIMEOUT, "Your code did not return, so its process was stopped.")
    if grown_mb > (limits.get("memory_mb", memory_mb) if job.kind == "run" else memory_mb) + GRACE_MB:
        raise Lost(Status.MEMORY_LIMIT, "Your code took too much memory, so its process was stopped.")
