"""Limits on a run, and the slices in which a compiled loop spends them."""

import functools
import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from search.compiled.dispatch import clock
from search.errors import one_of, require_int, require_number
from search.result import Status

MEGABYTE = 2**20
UNLIMITED = 2**62
USUAL_SECONDS = 60.0
SLICE_SECONDS = 0.02


@dataclass(frozen=True)
class Limits:
    """Budgets for one run. None means the default: 60 s, 2 GB or half the machine's memory, and no limit on counts."""

    seconds: float | None = None
    expanded: int | None = None
    evaluated: int | None = None
    memory_mb: float | None = None

    def __post_init__(self) -> None:
        for name, check in (
            ("seconds", require_number),
            ("expanded", require_int),
            ("evaluated", require_int),
            ("memory_mb", require_number),
        ):
            if getattr(self, name) is not None:
                check(f"limits.{name}", getattr(self, name))


NO_LIMITS = Limits()


def as_limits(given: Limits | dict[str, Any]) -> Limits:
    if isinstance(given, dict):
        return Limits(**{one_of("limit", name, vars(NO_LIMITS)): value for name, value in given.items()})
    return given


class OutOfBudget(BaseException):
    """Ends a run early, past any `except Exception` of the user's. Each family makes a result of it."""

    def __init__(self, status: Status) -> None:
        self.status = status


@functools.cache
def machine_memory_mb() -> float:
    """The machine's memory, or its container's if that is less."""
    sizes = [psutil.virtual_memory().total]
    for limit in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            sizes.append(int(Path(limit).read_text()))
    return min(sizes) / MEGABYTE


@functools.cache
def default_memory_mb(workers: int = 1) -> float:
    """2 GB, or less where so many runs would take over half the memory."""
    return min(2048, machine_memory_mb() / 2 / workers)


class Budget:
    """The running account of one run. Its clock starts now."""

    def __init__(self, limits: Limits) -> None:
        self.seconds = USUAL_SECONDS if limits.seconds is None else limits.seconds
        self.expanded = UNLIMITED if limits.expanded is None else min(int(limits.expanded), UNLIMITED)
        self.evaluated = UNLIMITED if limits.evaluated is None else min(int(limits.evaluated), UNLIMITED)
        megabytes = default_memory_mb() if limits.memory_mb is None else limits.memory_mb
        self.bytes = int(min(megabytes * MEGABYTE, UNLIMITED))
        self.began = clock()
        self._baseline, self._measured, self._paused = math.inf, 0.0, 0.0

    @property
    def elapsed(self) -> float:
        return clock() - self.began

    def next_slice(self, steps: int, most: int) -> int:
        """Check the budget after so many steps, and say how many to take next.

        Compiled code sees neither clocks nor Ctrl-C, so slices are kept short.
        """
        now = self.elapsed
        self.check(now)
        took, self._paused = now - self._paused, now
        if took > 2 * SLICE_SECONDS:
            return max(1, int(steps * SLICE_SECONDS / took))
        return min(2 * steps if took < SLICE_SECONDS / 2 else steps, most)

    def check(self, elapsed: float) -> None:
        """Stop the run if its time is up, or if the process has grown by more than its memory."""
        if elapsed >= self.seconds:
            raise OutOfBudget(Status.TIMEOUT)
        if elapsed - self._measured > SLICE_SECONDS:  # Python's objects can only be measured, and that takes time
            self._measured, resident = elapsed, psutil.Process().memory_info().rss
            self._baseline = min(self._baseline, resident)
            self.reserve(resident - self._baseline)

    def reserve(self, size: float) -> None:
        """Stop the run unless it may hold this many bytes in all."""
        if size > self.bytes:
            raise OutOfBudget(Status.MEMORY_LIMIT)
