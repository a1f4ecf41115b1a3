"""Whole commands: start-up, and what the harness adds to each run."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import (
    CORES,
    DATA,
    OTHER,
    ROOT,
    WITH_PEAK,
    Row,
    agree,
    best,
    command,
    duration,
    faster,
    imports,
    use_cores,
    within,
)

HEADLINE = "-m", "strategy=bfs,dfs,astar"
SEVEN = "-m", "strategy=bfs,dfs,iddfs,ucs,greedy,astar,idastar", "heuristic=manhattan,misplaced"
LECTURE = ("experiment=lecture",)
LONG_TRACES = (
    *("problem=pancakes", "problem.size=30", "instances=5"),
    *("strategy=bfs,dfs,ucs,astar", "limits.expanded=20000", "trace=true"),
)
IMPORTS = "importing numba, pandas, seaborn and hydra"
SMALL = "strategy=astar", "problem.depth=6"


def headline() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        first, _ = command(*HEADLINE, cache=cache)
        turns = [(command(*HEADLINE, cache=cache)[0], imports()) for _ in range(7)]
    warm, importing = map(min, zip(*turns, strict=True))
    yield within("The headline command, report included", IMPORTS, warm, importing, 2)
    yield within("Its very first run, which compiles", IMPORTS, first, importing, 8)


def first_runs() -> Iterator[Row]:
    """Commands that compile much or record much, as a user runs them: on two cores."""
    use_cores(2)
    importing = min(imports() for _ in range(5))
    for name, line, target in (("seven strategies and two heuristics", SEVEN, 4), ("the lecture", LECTURE, 8)):
        seconds = min(_with_empty_cache(*line) for _ in range(2))
        yield within(f"First run of {name}", IMPORTS, seconds, importing, target)
    command(*LONG_TRACES)
    with tempfile.TemporaryDirectory() as out:
        seconds, _ = best(
            lambda: subprocess.check_output([sys.executable, ROOT / "run.py", *LONG_TRACES, f"out={out}"]), 1
        )
        size = sum(file.stat().st_size for file in Path(out).rglob("*")) / 1e6
    yield within("Traces of 20 long runs on 30 pancakes", IMPORTS, seconds, importing, 6)
    yield Row(OTHER, "Their folder", "", f"{size:.0f} MB", "", "", "50 MB", size <= 50)
    use_cores(1)


def _with_empty_cache(*line: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return command(*line, cache=cache)[0]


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
