"""Tells from a journal when the user's code is well past its time or memory. Other searches stop by themselves."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from experiments.running.journal import Entry, Note, Progress, Start, new_entries
from experiments.specs import Done
from search import Status
from search.budget import MEGABYTE, USUAL_SECONDS

TICK_SECONDS = 0.05
RUN_GRACE_SECONDS, STUDY_GRACE_SECONDS, GRACE_MB = 2.0, 5.0, 128
TOO_LARGE = "Your code took too much memory, so its process was stopped."
TOO_SLOW = "Your code did not return, so its process was stopped."
ENDED = "The process of this run ended by itself, with exit code {}."


class Overrun(Exception):
    """Its arguments are the job's id, its status and a message."""


def limited(job: str, limits: dict[str, Any], memory_mb: float, is_run: bool = True) -> Start:
    """The start of a job in the user's code. Only a run has a memory limit of its own."""
    seconds = USUAL_SECONDS if limits.get("seconds") is None else limits["seconds"]
    if is_run and limits.get("memory_mb") is not None:
        memory_mb = limits["memory_mb"]
    grace = RUN_GRACE_SECONDS if is_run else STUDY_GRACE_SECONDS
    return Start(job, os.getpid(), seconds + grace, memory_mb + GRACE_MB)


class Watchdog:
    """Of one process. Time is counted in ticks, not by the clock, so that a suspended machine times nothing out."""

    def __init__(self) -> None:
        self.current: Start | None = None
        self.unfinished: dict[str, bool] = {}  # slow work may nest, as when building a table compiles its loop
        self._reset(paused=True)

    def _reset(self, paused: bool) -> None:
        self.paused = paused  # for slow work that is done once, which is no part of a job's time
        self.silence = 0.0
        self.lowest_mb = math.inf

    def follow(self, journal: Path, ends_within: Callable[[float], Any]) -> Iterator[list[Entry]]:
        """Yield the new entries at each tick, until the work ends. Raises Overrun."""
        journal.touch()
        with journal.open("rb") as file:
            while True:
                ended = ends_within(TICK_SECONDS)
                entries = list(new_entries(file))
                for entry in entries:
                    self._see(entry)
                yield entries
                if ended:
                    return
                if self.current and not self.paused:
                    self._check(self.current)

    def _see(self, entry: Entry) -> None:
        if isinstance(entry, Done):
            self.current = None
        elif isinstance(entry, Note):
            self.silence = 0
        elif isinstance(entry, Start):
            self.current = entry
            self.unfinished.clear()
            self._reset(paused=False)
        elif isinstance(entry, Progress):
            self.unfinished[entry.what] = entry.done < entry.total
            self._reset(paused=any(self.unfinished.values()))

    def _check(self, start: Start) -> None:
        with suppress(psutil.Error):
            resident_mb = psutil.Process(start.pid).memory_info().rss / MEGABYTE
            self.lowest_mb = min(self.lowest_mb, resident_mb)
            if resident_mb - self.lowest_mb > start.memory_mb:
                raise Overrun(start.job, Status.MEMORY_LIMIT, TOO_LARGE)
        self.silence += TICK_SECONDS
        if self.silence > start.seconds:
            raise Overrun(start.job, Status.TIMEOUT, TOO_SLOW)
