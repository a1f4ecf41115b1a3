"""loky returns a batch when all of it is done, and nothing if its worker dies. So a worker keeps a journal as it goes.

A journal is a temporary file of pickles, one file for each batch. It is read while it grows.
"""

import functools
import math
import pickle
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from experiments.loading.observing import Read
from experiments.specs import Done
from search import progress
from search.compiled import dispatch

ALIVE_SECONDS = 0.2


class Start(NamedTuple):
    """A job begins, and may take this much.

    The worker gives its own pid: in a virtual environment on Windows, the process that is started is a launcher.
    """

    job: str
    pid: int
    seconds: float = math.inf
    memory_mb: float = math.inf


class Note(NamedTuple):
    """The work goes on. `facts` is JSON."""

    facts: str = "{}"


class Progress(NamedTuple):
    """Of slow work that is done once, such as compiling."""

    what: str
    done: int
    total: int


COMPILING = Progress("Compiling the search loops (once)", 0, 1)

Event = Done | Read | Progress
Entry = Event | Start | Note


class Writer:
    said_alive = 0.0

    def open(self, path: Path) -> BinaryIO:
        _report_progress()
        self.file = path.open("ab")
        return self.file

    def write(self, entry: Entry) -> None:
        self.file.write(pickle.dumps(entry))
        if not isinstance(entry, Done):  # a result goes out with the next start, or as the file is closed
            self.file.flush()

    def alive(self) -> None:
        if time.monotonic() - self.said_alive > ALIVE_SECONDS:
            self.said_alive = time.monotonic()
            self.write(Note())


writer = Writer()  # of this process


@functools.cache
def _report_progress() -> None:
    progress.listeners.append(lambda *amounts: writer.write(Progress(*amounts)))
    dispatch.on_compile(lambda busy: writer.write(COMPILING if busy else COMPILING._replace(done=1)))


def new_entries(file: BinaryIO) -> Iterator[Entry]:
    with suppress(EOFError, pickle.UnpicklingError):  # the rest is still being written
        while True:
            end = file.tell()
            yield pickle.load(file)
    file.seek(end)
