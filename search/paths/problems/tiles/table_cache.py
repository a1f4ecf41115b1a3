"""Keeps pattern databases in the cache folder. One process builds a table, and all map its file, so they share it."""

import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from search.atomic import remove_leftovers, replacing
from search.budget import MEGABYTE, machine_memory_mb
from search.compiled import Array, cache
from search.errors import Unsuitable
from search.paths.problems.tiles.placings import Pattern
from search.paths.problems.tiles.table_building import SECONDS_FOR_A_PLACING, build, bytes_to_build
from search.progress import listeners, progress

FORMAT = 2
CHECKSUM_BYTES = 4  # at the end of a file
LARGE = 100 * MEGABYTE


def path_of(pattern: Pattern) -> Path:
    board = f"{pattern.cells // pattern.width}x{pattern.width}"
    homes = "-".join(map(str, pattern.homes))
    kind = "compact" if pattern.compact else "plain"
    return cache.folder() / "patterns" / f"{board}_{homes}_blank{pattern.blank}.{kind}{FORMAT}"


def refuse_too_large(patterns: list[Pattern]) -> None:
    """Before any work, if this machine can never hold the tables."""
    absent = [pattern for pattern in patterns if not _is_stored(pattern)]
    needed = max(_size(patterns), _bytes_to_build(absent))
    _require_memory(needed, machine_memory_mb() * MEGABYTE)


def tables_of(patterns: list[Pattern]) -> dict[Pattern, Array]:
    """From the cache. Those that are absent or damaged are built. Without a cache, they live in this process alone."""
    tables: dict[Pattern, Array] = {}

    def load_more() -> list[Pattern]:
        """Returns those that are still missing."""
        for pattern in patterns:
            if pattern not in tables and (table := _load(pattern)) is not None:
                tables[pattern] = table
        return [pattern for pattern in patterns if pattern not in tables]

    with _telling("Reading pattern databases", _size(filter(_is_stored, patterns)) > LARGE):
        missing = load_more()
    if missing:
        with _building(missing) as report, _alone():
            missing = load_more()  # another process may have built them meanwhile
            tables |= _build_all(missing, report)
    return tables


def _build_all(patterns: list[Pattern], report: Callable[[float], None]) -> dict[Pattern, Array]:
    if _size(patterns) > LARGE:
        _require_memory(_bytes_to_build(patterns), psutil.virtual_memory().available)
    total = sum(pattern.placings for pattern in patterns)
    tables: dict[Pattern, Array] = {}

    def report_whole(share: float) -> None:
        done = sum(built.placings for built in tables)
        report((done + share * pattern.placings) / total)

    for pattern in patterns:
        tables[pattern] = _store(pattern, build(pattern, report_whole))
    return tables


def _size(patterns: Iterable[Pattern]) -> int:
    return sum(pattern.size for pattern in patterns)


def _bytes_to_build(patterns: list[Pattern]) -> float:
    """They are built one at a time."""
    return max(map(bytes_to_build, patterns), default=0)


def _require_memory(needed: float, available: float) -> None:
    if needed > available:
        raise Unsuitable(
            f"These pattern databases need {_shown(needed)} of memory, and there is only {_shown(available)}."
            " Choose a heuristic.partition with smaller groups."
        )


def _shown(size: float) -> str:
    return f"{size / 1e6:.0f} MB" if size < 1e9 else f"{size / 1e9:,.1f} GB"


@contextmanager
def _building(patterns: list[Pattern]) -> Iterator[Callable[[float], None]]:
    """Say what the work will cost. Yields a function to call with the share that is done."""
    cost = ""
    if _size(patterns) > LARGE:
        seconds = SECONDS_FOR_A_PLACING * sum(pattern.placings for pattern in patterns)
        time = f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:.0f} minutes"
        cost = f": about {time}, {_shown(_bytes_to_build(patterns))} memory, {_shown(_size(patterns))} disk"
    what = f"Building pattern databases (once{cost})"
    if cost and not listeners:  # a notebook or a log gets no bar
        print(f"{what}...", file=sys.stderr)
    with progress(what, 100) as report:
        yield lambda share: report(int(99 * share))


@contextmanager
def _telling(what: str, slow: bool) -> Iterator[None]:
    """Work that is told of is outside a run's time and memory."""
    with ExitStack() as stack:
        if slow:
            stack.enter_context(progress(what, 1))
        yield


@contextmanager
def _alone() -> Iterator[None]:
    """Wait until no other process is building."""
    from filelock import FileLock

    folder = cache.folder() / "patterns"
    with ExitStack() as stack:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "building.lock"))
            remove_leftovers(folder)
        yield


def _is_stored(pattern: Pattern) -> bool:
    with suppress(OSError):
        return path_of(pattern).is_file()
    return False


def _checksum(table: Array) -> bytes:
    return zlib.crc32(table.data).to_bytes(CHECKSUM_BYTES)


def _load(pattern: Pattern) -> Array | None:
    """Checking a table also brings all of it into memory, so a search is not charged for that."""
    with suppress(OSError, ValueError):
        stored = np.asarray(np.memmap(path_of(pattern), "u1", "r", shape=pattern.size + CHECKSUM_BYTES))
        table, checksum = np.split(stored, [pattern.size])
        if _checksum(table) == checksum.tobytes():
            return table
    return None


def _store(pattern: Pattern, table: Array) -> Array:
    """Returns the stored copy if the disk takes it."""
    with suppress(OSError), replacing(path_of(pattern), encoding=None) as file:
        file.write(table.data)
        file.write(_checksum(table))
    table.flags.writeable = False
    stored = _load(pattern)
    return table if stored is None else stored
