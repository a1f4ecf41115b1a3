"""A worker process. It reads batches of jobs on its standard input, and answers on its standard output.

It says `ready` once, and for each batch `done` after every job and then `idle`. In between it may say that it is
`loading` a problem, `working` on a job, `busy` with something that is done once, or still `alive`.
"""

import ctypes
import gc
import os
import pickle
import queue
import random
import signal
import sys
import threading
import time
import zlib
from contextlib import suppress
from typing import Any

BATCH_SECONDS = 0.25  # then the rest of a batch goes back, for any worker to take
ALIVE_SECONDS = 0.2
PR_SET_PDEATHSIG = 1


class Line:
    """The pipes to the command, out of reach of the user's print() and input(). The process ends when they close."""

    def __init__(self) -> None:
        self.orders, self.answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr  # which is written line by line, so that a killed process loses none
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.said = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self.inbox.put(pickle.load(self.orders))
        finally:
            os._exit(0)

    def say(self, *message: Any) -> None:
        try:
            self.answers.write(pickle.dumps(message))
            self.answers.flush()
        except OSError:
            os._exit(0)
        self.said = time.monotonic()

    def alive(self) -> None:
        if time.monotonic() - self.said > ALIVE_SECONDS:
            self.say("alive")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when to stop
    gc.set_threshold(200_000)  # searches make many objects and little garbage
    if sys.platform == "linux":  # end with the command, even in the middle of a call to C
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    serve(Line())


def serve(line: Line) -> None:
    import numpy as np

    from experiments.loading.loader import ObjectLoader
    from experiments.running.jobs import perform
    from search import progress
    from search.compiled import dispatch

    dispatch.on_compile(lambda busy: line.say("busy", "Compiling the search loops (once)", not busy, 1))
    progress.listeners.append(lambda *amounts: line.say("busy", *amounts))
    line.say("ready")
    places, directory, memory_mb = line.inbox.get()
    os.chdir(directory)
    loader, loaded = ObjectLoader(places), set()
    code = [typed for typed, path in places.items() if path.suffix == ".py"]
    for typed in code:  # all of it now, as the user may edit it while the sweep runs
        with suppress(BaseException):  # each run will meet the same fault, and report it
            loader.own(f"{typed}:__name__")
    while True:
        batch, began = line.inbox.get(), time.monotonic()
        line.say("working")
        for job in batch:
            if code:
                if job.config.key not in loaded:  # reading a large file is no part of the first run's time
                    loaded.add(job.config.key)
                    line.say("loading")
                    with suppress(BaseException):
                        loader.instances(job.config.dataset)
                    line.say("working")
                seed = zlib.crc32(job.id.encode())  # the user's code draws the same numbers in any worker
                random.seed(seed)
                np.random.seed(seed)
            line.say("done", perform(job, loader, memory_mb, line.alive))
            if time.monotonic() - began > BATCH_SECONDS:
                break
        line.say("idle")
