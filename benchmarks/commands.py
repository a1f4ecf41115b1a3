"""Whole commands: start-up, and what the harness adds to each run."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from measuring import (
    CORES,
    DATA,
    OTHER,
    ROOT,
    WITH_PEAK,
    Row,
    agree,
    command,
    duration,
    faster,
    imports,
    use_cores,
    within,
)

HEADLINE = "-m", "strategy=bfs,dfs,astar"
SMALL = "strategy=astar", "problem.depth=6"


def headline() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        first, _ = command(*HEADLINE, cache=cache)
        turns = [(command(*HEADLINE, cache=cache)[0], imports()) for _ in range(7)]
    warm, importing = map(min, zip(*turns, strict=True))
    peer = "importing numba, pandas, seaborn and hydra"
    yield within("The headline command, report included", peer, warm, importing, 2)
    yield within("Its very first run, which compiles", peer, first, importing, 8)


def harness() -> Iterator[Row]:
    def sweep(runs: int) -> float:
        """The command's time, less that of its searches."""
        seconds, rows = command(*SMALL, f"instances={runs}", "report=false")
        agree(len(rows), runs)
        return seconds - sum(float(row["seconds"]) for row in rows)

    start_up, some, many = min(sweep(1), sweep(1)), sweep(10_000), sweep(100_000)
    each = (many - start_up) / 100_000
    with tempfile.TemporaryDirectory() as out:
        line = *WITH_PEAK, sys.executable, ROOT / "run.py", *SMALL, "instances=100000", f"out={out}"
        peak = int(subprocess.check_output(line).split()[-1]) / 1024
    yield Row(OTHER, "What the harness adds to a run", "", duration(each), "", "", "400 µs", each <= 4e-4)
    yield within("100,000 small runs, beyond start-up", "10,000", many - start_up, some - start_up, 12)
    yield Row(OTHER, "Their largest process, report included", "", f"{peak:.0f} MB", "", "", "1,024 MB", peak <= 1024)
    if len(CORES) > 1:
        use_cores(2)
        korf = f"problem.file={DATA / 'tiles' / 'korf100.csv'}", "problem.goal=blank_first", "strategy=idastar"
        one, two = (command(*korf, "limits.expanded=100000000", "report=false", f"jobs={n}")[0] for n in (1, 2))
        yield faster(OTHER, "100 uneven runs, two workers", "one worker", two, one, 1.8)
        alone, usual = (min(command(*HEADLINE, *jobs)[0] for _ in range(5)) for jobs in (["jobs=1"], []))
        yield within("The headline command on two cores, default `jobs`", "`jobs=1`", usual, alone, 1.05)
        use_cores(1)
