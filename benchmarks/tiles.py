"""Sliding tiles, beside a solver in C and the plain Python loops."""

import csv
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import plain
from measuring import BEST, DATA, OTHER, ROOT, SAME, WITH_PEAK, Row, agree, best, command, duration, faster

import search
from search.paths import estimators
from search.paths.problems.tiles.board import can_reach

KORF = DATA / "tiles" / "korf100.csv"
BOARDS = {row["id"]: row for row in csv.DictReader(KORF.read_text().splitlines())}
KORF_FELNER = DATA / "tiles" / "korf_felner50.csv"
EASIEST = "38", "40", "25"  # of those 24-puzzles, by the nodes that Korf and Felner report
PUBLISHED_MEAN = 45.632  # of the 7-8 tables on random boards: Felner, Korf and Hanan
BY_PATTERNS = "problem.goal=blank_first", "strategy=idastar", "heuristic=pdb"
SCRATCH = tempfile.TemporaryDirectory()
ASTAR = """
import sys, search
def solve(board):
    puzzle = search.Puzzle(board, "blank_first")
    return search.solve(puzzle, "astar", convention={"order": "ULRD", "ties": "low_h_lifo"})
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
solve("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15")
before, r = peak(), solve(sys.argv[1])
print(r.cost, r.expanded, r.generated, r.seconds, peak() - before)
"""


@functools.cache
def _program() -> Path:
    source = os.environ.get("SEARCHLAB_FIFTEEN") or DATA.parent / "yardsticks" / "fifteen.c"
    program = Path(SCRATCH.name, "fifteen")
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    return program


def fifteen(strategy: str, board: str) -> tuple[list[int], float, int]:
    """Its cost and counters, its seconds, and its peak memory in kB."""
    line = [*WITH_PEAK, _program(), strategy, *BOARDS[board]["tiles"].split()]
    *counts, seconds, peak = subprocess.check_output(line, text=True).split()
    return [*map(int, counts)], float(seconds), int(peak)


def idastar() -> Iterator[Row]:
    ours, theirs = {}, {}
    for board in ("1", "2", "4", "5", "6", "7", "8"):
        puzzle = search.Puzzle(BOARDS[board]["tiles"], "blank_first")
        ours[board], result = best(lambda: search.solve(puzzle, "idastar", convention={"order": "ULRD"}), 2)
        runs = [fifteen("idastar", board) for _ in range(2)]
        agree([result.cost, result.expanded, result.generated], runs[0][0])
        theirs[board] = min(run[1] for run in runs)
    work = "IDA*, Manhattan, 7 of Korf's boards, same nodes"
    yield faster(SAME, work, "`fifteen.c`", sum(ours.values()), sum(theirs.values()), 1)
    worst = min(ours, key=lambda board: theirs[board] / ours[board])
    yield faster(SAME, f"The same: the worst of them, number {worst}", "`fifteen.c`", ours[worst], theirs[worst], 1)


def astar() -> Iterator[Row]:
    totals = [0.0] * 4
    for board in ("1", "2", "4", "5", "6", "8"):
        line = [sys.executable, "-c", ASTAR, BOARDS[board]["tiles"]]  # a process of its own, for its peak memory
        runs = [subprocess.check_output(line, cwd=ROOT, text=True).split() for _ in range(2)]
        peers = [fifteen("astar", board) for _ in range(2)]
        agree([*map(int, runs[0][:3])], peers[0][0])
        figures = min(float(run[3]) for run in runs), min(peer[1] for peer in peers), int(runs[1][4]), peers[0][2]
        totals = [total + figure for total, figure in zip(totals, figures, strict=True)]
    ours, theirs, our_memory, their_memory = totals
    yield faster(SAME, "A*, Manhattan, 6 of Korf's boards, same nodes", "`fifteen.c`", ours, theirs, 2)
    sizes, ratio = (f"{kb / 1024:.0f} MB" for kb in (our_memory, their_memory)), their_memory / our_memory
    yield Row(
        SAME, "The same: peak memory beyond start-up, summed", "`fifteen.c`", *sizes, f"{ratio:.3g}x", "1x", ratio >= 1
    )


def eight() -> Iterator[Row]:
    for loop, peer in (plain.astar, "`heapq` loop"), (plain.bfs, "`deque` loop"):
        ours, result = best(lambda: search.solve(search.Puzzle("867254301"), loop.__name__), 30)
        theirs, cost = best(lambda: loop(plain.Eight()), 5)
        agree(result.cost, cost)
        yield faster(SAME, f"The hardest 8-puzzle, `{loop.__name__}`", peer, ours, theirs, 30)


def _saved(name: str, lines: list[str]) -> str:
    """The argument for a new file of boards."""
    path = Path(SCRATCH.name, name)
    path.write_text("\n".join(lines))
    return f"problem.file={path}"


def korf100() -> Iterator[Row]:
    arguments = f"problem.file={KORF}", *BY_PATTERNS
    no_answers = _saved("boards.txt", [row["tiles"] for row in BOARDS.values()]), *BY_PATTERNS, "jobs=1", "report=false"
    with tempfile.TemporaryDirectory() as cache:
        command(*arguments, cache=cache)
        shutil.rmtree(Path(cache, "patterns"))
        building, _ = command(*arguments, cache=cache)
        cached, rows = min((command(*arguments, cache=cache) for _ in range(3)), key=lambda run: run[0])
        bare = min(command(*arguments, "report=false", cache=cache)[0] for _ in range(3))
        judged, judged_rows = min((command(*no_answers, cache=cache) for _ in range(4)), key=lambda run: run[0])
    runs = [fifteen("idastar", board) for board in BOARDS]
    costs = [counts[0] for counts, _, _ in runs]
    agree([int(row["cost"]) for row in rows], costs)
    agree([(int(row["cost"]), row["optimal"]) for row in judged_rows], [(cost, "True") for cost in costs])
    theirs = sum(seconds for _, seconds, _ in runs)
    work = "All 100 of Korf's boards, whole command, `idastar` with `pdb`"
    yield faster(BEST, work, "`fifteen.c`", cached, theirs, 50)
    yield faster(BEST, "The same with `report=false`", "`fifteen.c`", bare, theirs, 50)
    yield faster(BEST, "The same with the report, and building the tables", "`fifteen.c`", building, theirs, 8)
    work = "The same on one worker, from a file with no answers, `report=false`"
    yield faster(BEST, work, "`fifteen.c`", judged, theirs, 70)


def seven_eight() -> Iterator[Row]:
    """This group and the next keep their large tables in the usual cache folder."""
    puzzle = search.Puzzle(range(16), "blank_first")
    pdb = puzzle.heuristics["pdb"].where(partition="7-8")
    boards = np.random.default_rng(0).permuted(np.tile(puzzle.goal, (200_000, 1)), axis=1).tolist()
    solvable = [board for board in boards if can_reach(board, puzzle.goal, puzzle.width)]
    mean = estimators.estimates(puzzle, pdb, solvable).mean()
    gap = mean - PUBLISHED_MEAN
    figures = f"{mean:.3f}", f"{PUBLISHED_MEAN}", f"{gap:+.3f}", "within 0.3"
    yield Row(OTHER, "Mean h of `7-8` on random 15-puzzles", "published", *figures, abs(gap) <= 0.3)
    _, rows = command(f"problem.file={KORF}", *BY_PATTERNS, "heuristic.partition=7-8", "report=false")
    agree([row["cost"] for row in rows], [board["optimal"] for board in BOARDS.values()])


def twenty_four() -> Iterator[Row]:
    header, *lines = KORF_FELNER.read_text().splitlines()
    chosen = [line for line in lines if line.partition(",")[0] in EASIEST]
    file = _saved("boards.csv", [header, *chosen])
    _, rows = command(file, *BY_PATTERNS, "heuristic.partition=6-6-6-6", "jobs=1", "report=false")
    for board, row in zip(csv.DictReader([header, *chosen]), rows, strict=True):
        if row["status"] != "timeout":
            agree(row["cost"], board["optimal"])
        work = f"Korf and Felner's 24-puzzle {board['id']}, `6-6-6-6`, {int(row['generated']):,} nodes"
        yield Row(OTHER, work, "", duration(float(row["seconds"])), "", "", "60 s", row["status"] == "solved")
