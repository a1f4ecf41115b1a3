"""What the benchmarks share."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ["SEARCHLAB_DATA"]).resolve()
SAME, BEST, OTHER = "Same algorithm", "Best configuration", "Start-up, scaling and quality"
STRATEGIES, COMMANDS, READING = "Every strategy on every problem", "Whole sweeps", "Reading files"
RATIOS = "work | peer | searchlab | peer's | ratio | target"
SECTIONS = {
    SAME: RATIOS,
    BEST: RATIOS,
    OTHER: RATIOS,
    STRATEGIES: "problem | small: a call | large: a node | ratio to plain Python | the slowest node",
    COMMANDS: "problem | small: no report | report | traces | large: no report | report | traces",
    READING: RATIOS,
}
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []

# Put before a command, this prints its peak memory in kB. A child's peak starts at its parent's, so that must be small.
_PEAK = "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
WITH_PEAK = sys.executable, "-S", "-c", _PEAK


class Row(NamedTuple):
    section: str
    work: str
    peer: str
    ours: str
    theirs: str
    ratio: str
    target: str
    met: bool

    def markdown(self) -> str:
        return f"| {' | '.join(self[1:-1])}{'' if self.met else ', **missed**'} |"


class Cells(NamedTuple):
    """A row of a table with columns of its own."""

    section: str
    cells: list[str]

    def markdown(self) -> str:
        return f"| {' | '.join(self.cells)} |"


def duration(seconds: float) -> str:
    scale, unit = next((pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if seconds * pair[0] >= 1), (1e9, "ns"))
    return f"{seconds * scale:.3g} {unit}"


def faster(section: str, work: str, peer: str, ours: float, theirs: float, target: float | None) -> Row:
    """The ratio is the peer's time over ours."""
    wanted, met = f"{target:g}x" if target else "", theirs / ours >= (target or 0)
    return Row(section, work, peer, duration(ours), duration(theirs), f"{theirs / ours:.3g}x", wanted, met)


def within(work: str, peer: str, ours: float, theirs: float, target: float) -> Row:
    """The ratio is our time over the peer's."""
    ratio = ours / theirs
    return Row(
        OTHER, work, peer, duration(ours), duration(theirs), f"{ratio:.3g}x", f"within {target:g}x", ratio <= target
    )


def best(work: Callable[[], Any], times: int = 3) -> tuple[float, Any]:
    """The least time of several runs, and the answer. The first run also warms whatever is cached."""
    seconds = []
    for _ in range(times):
        began = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - began)
    return min(seconds), answer


def agree(ours: Any, theirs: Any) -> None:
    if ours != theirs:
        sys.exit(f"The answers differ: {str(ours)[:500]} against {str(theirs)[:500]}")


def use_cores(count: int) -> None:
    """For this process and those that it starts, where the system allows it."""
    if CORES:
        os.sched_setaffinity(0, CORES[-count:])


def command(*arguments: str, cache: str | None = None) -> tuple[float, list[dict[str, str]]]:
    """The time of a whole searchlab command, and its rows."""
    environment = os.environ | ({"SEARCHLAB_CACHE": cache} if cache else {})
    with tempfile.TemporaryDirectory() as out:
        line = [sys.executable, ROOT / "run.py", *arguments, f"out={out}"]
        seconds, _ = best(lambda: subprocess.run(line, check=True, capture_output=True, env=environment), 1)
        with Path(out, "runs.csv").open(encoding="utf-8-sig") as file:
            return seconds, list(csv.DictReader(file))


def imports() -> float:
    """How long the libraries take to import: the unit for whole commands."""
    return best(lambda: subprocess.check_call([sys.executable, "-c", "import numba, pandas, seaborn, hydra"]), 1)[0]
