"""joblib returns a batch when all of it is done, and nothing if a worker dies. So a worker keeps a journal as it goes.

A journal is a temporary file of pickles, one file for each batch. The command reads it while it grows.
"""

import itertools
import math
import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from experiments.loading.observing import Read
from experiments.specs import Done


class Step(NamedTuple):
    """What a worker is doing. `alive` says that a long job goes on, and `over` that the batch has ended."""

    phase: Literal["loading", "working", "alive", "over"]
    job: str | None = None


class Progress(NamedTuple):
    """Of slow work that is done once, such as compiling."""

    what: str
    done: int
    total: int


Event = Done | Read | Progress


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.numbers = itertools.count()

    @contextmanager
    def batch(self) -> Iterator[None]:
        self.file = (self.folder / f"{next(self.numbers):012}.{os.getpid()}").open("wb")
        with self.file:
            yield
            self.write(Step("over"))

    def write(self, entry: Event | Step) -> None:
        self.file.write(pickle.dumps(entry))
        if not isinstance(entry, Done):  # a result goes out with the step that follows it at once
            self.file.flush()


@dataclass
class Activity:
    """What a journal says that its worker is doing. The times are counted by whoever watches."""

    pid: int
    offset: int = 0  # how much of the journal has been read
    job: str | None = None
    phase: str = "loading"
    paused: bool = False  # for slow work that is done once, which is no part of the job's time
    age: float = 0  # of the job
    silence: float = 0
    lowest_mb: float = math.inf

    def follow(self, entry: Event | Step) -> None:
        if isinstance(entry, Done):
            self.job = None
        elif isinstance(entry, Progress):
            self.paused = entry.done < entry.total
            self.silence, self.lowest_mb = 0, math.inf
        elif isinstance(entry, Step):
            self.silence = 0
            if entry.phase != "alive":
                self.phase, self.job = entry
                self.paused, self.age, self.lowest_mb = False, 0, math.inf


class Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._journals: dict[Path, Activity] = {}

    def activities(self) -> list[Activity]:
        """Of the workers that are in a job."""
        return [activity for activity in self._journals.values() if activity.job]

    def read(self) -> list[Event]:
        """What is new, in the order in which each worker wrote it."""
        events: list[Event] = []
        for path in sorted(self.folder.iterdir()):
            activity = self._journals.setdefault(path, Activity(int(path.suffix[1:])))
            with path.open("rb") as file:
                for entry in _new_entries(file, activity):
                    activity.follow(entry)
                    if not isinstance(entry, Step):
                        events.append(entry)
            if activity.phase == "over":
                with suppress(PermissionError):  # on Windows, until the worker has closed it
                    path.unlink()
                    del self._journals[path]
        return events


def _new_entries(file: BinaryIO, activity: Activity) -> Iterator[Any]:
    file.seek(activity.offset)
    with suppress(EOFError, pickle.UnpicklingError):  # the rest is still being written
        while True:
            yield pickle.load(file)
            activity.offset = file.tell()
