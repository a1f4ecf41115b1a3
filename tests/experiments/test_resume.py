"""However a sweep is cut off, the same command finishes it, and ends with the rows of an unbroken sweep."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

SWEEP = ["strategy=bfs,astar", "problem=line.py:Line", "instances=60"]
LINE = """
    import os, time, search

    class Line(search.Problem):
        def __init__(self, seed):
            self.start, self.seed = 0, seed

        def successors(self, state):
            if self.seed % 16 == 0 and "HOLD" in os.environ:  # some way into the sweep, wait for ever
                open(os.environ["HOLD"], "w").close()
                time.sleep(1000)
            if state < 30:  # an end makes the truth about an instance cheap
                yield "on", state + 1, 1

        def is_goal(self, state):
            return state == self.seed % 23 + 1
"""


def stored(folder):
    """The records of runs, by id."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{folder}/results.sqlite?mode=rw", uri=True)) as db:
        return dict(db.execute("SELECT id, record FROM results WHERE id LIKE 'r%'"))
    return {}


@pytest.fixture(scope="module")
def unbroken(shared_lab):
    shared_lab.write("line.py", LINE)
    return shared_lab.untimed(shared_lab.sweep(*SWEEP, "jobs=1"))


def held(lab, *arguments):
    """A sweep that has saved some rows and is stuck in a run."""
    lab.write("line.py", LINE)
    process = lab.start(*SWEEP, "out=out", *arguments, env={"HOLD": str(lab.folder / "held")})
    lab.wait_for(lambda: (lab.folder / "held").exists() and stored(lab.folder / "out"))
    return process, psutil.Process(process.pid).children(recursive=True)


def test_ctrl_c_reports_what_finished_and_any_jobs_give_the_same_rows(lab, unbroken):
    process, workers = held(lab, "jobs=1")
    os.killpg(process.pid, signal.SIGINT)
    result = lab.finish(process, 130)
    assert "Traceback" not in result.stderr and "out=out" in result.stderr
    assert workers and not any(map(lab.alive, workers))
    assert (lab.folder / "out/report.html").is_file()
    before = lab.rows()
    assert 0 < len(before) < len(unbroken)

    replayed = lab.run("replay=out", "trust=true").stdout
    assert f"of {len(before)} runs is the same" in replayed and "unfinished" in replayed

    after = lab.sweep(*SWEEP, "jobs=3")
    assert lab.untimed(after) == unbroken
    assert {(row["run"], row["seconds"]) for row in before} <= {(row["run"], row["seconds"]) for row in after}


def test_a_busy_folder_is_refused_and_kill_9_leaves_no_worker(lab):
    process, workers = held(lab, "jobs=2", "report=false")
    assert "Another sweep is writing to 'out'" in lab.run(*SWEEP, "out=out", code=2).stderr
    process.kill()
    assert workers
    lab.wait_for(lambda: not any(map(lab.alive, workers)))


def test_ctrl_c_while_importing(lab):
    process = lab.start("strategy=bfs", env={"PYTHONPROFILEIMPORTTIME": "1"})
    next(line for line in process.stderr if "numpy" in line)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in lab.finish(process, 130).stderr


def test_a_file_that_never_loads_is_named_and_ctrl_c_ends_it(lab):
    lab.write("endless.py", "import time\nwhile True: time.sleep(0.01)")
    process = lab.start("heuristic=endless.py:h")
    assert process.stderr.readline().startswith("Waiting for endless.py to load.")
    os.killpg(process.pid, signal.SIGINT)
    said = lab.finish(process, 130).stderr
    assert "Stopped while loading endless.py" in said and 'if __name__ == "__main__":' in said


def test_ctrl_c_while_compiling(lab):
    process = lab.start("strategy=bfs", "report=false", env={"SEARCHLAB_CACHE": str(lab.folder / "cache")})
    next(line for line in process.stderr if "Compiling" in line)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in lab.finish(process, 130).stderr


def test_a_full_disk_keeps_what_was_saved(lab, unbroken):
    import resource

    lab.write("line.py", LINE)
    result = lab.run(
        *SWEEP,
        "out=out",
        "report=false",
        code=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, [50_000] * 2),
    )
    assert "run the same command with out=out" in result.stderr and "Traceback" not in result.stderr
    assert len(stored(lab.folder / "out")) < len(unbroken)
    assert lab.untimed(lab.sweep(*SWEEP)) == unbroken


# Starts the command again for each line that it reads. Forking spares the test 50 rounds of imports. If the line says
# so, the worker is a fork too, and the runs begin at once.
FORKER = """
import os, sys
import scipy.sparse.csgraph
from experiments import cli, workflow
from experiments.cli import commands
from experiments.running.process import start_trackers
from experiments.running.sweep import start_workers
from experiments.store import publishing
commands.Command(commands.parse([]))  # Hydra imports its plugins
start_trackers()
for line in sys.stdin:
    if not (pid := os.fork()):
        if line == "fork\\n":
            workflow.start_workers = lambda *options, has_code: start_workers(*options, has_code=False)
        cli.main()
    print(pid, flush=True)
    os.waitpid(pid, 0)
    print("ended", flush=True)
"""
PACED = """
    import os, time

    def paced(problem, heuristic):
        time.sleep(float(os.environ.get("PAUSE", 0)))
        for _ in range(problem.seed % 5):
            list(problem.successors(0))
        return ["on"] * (problem.seed % 23 + 1)
"""


def test_fifty_kills_lose_and_repeat_no_row(lab):
    lab.write("line.py", LINE)
    lab.write("paced.py", PACED)
    sweep = ["problem=line.py:Line", "strategy=paced.py:paced", "instances=1500"]
    rng, seen, growths = random.Random(0), {}, 0
    with subprocess.Popen(
        [sys.executable, "-c", FORKER, *sweep, "out=out", "report=false", "jobs=1"],
        cwd=lab.folder,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PAUSE": "0.02", "TMPDIR": str(lab.folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as forker:
        for kill in range(50):
            print("fork" if kill % 10 in (3, 5, 7, 9) else "spawn", file=forker.stdin, flush=True)
            pid = int(forker.stdout.readline())
            try:
                if kill % 2:  # among the runs and their commits; the others fall on planning and opening the store
                    lab.wait_for(lambda count=len(seen): len(stored(lab.folder / "out")) > count)  # noqa: B008
                time.sleep(rng.uniform(0, 0.3))
            finally:
                os.kill(pid, signal.SIGKILL)
            assert forker.stdout.readline() == "ended\n"
            now = stored(lab.folder / "out")
            assert seen.items() <= now.items()  # a repeated run would have another time
            seen, growths = now, growths + (len(now) > len(seen))
    assert growths >= 25 and len(seen) < 1500
    assert lab.untimed(lab.sweep(*sweep)) == lab.untimed(lab.sweep(*sweep, out="unbroken"))
    assert len(lab.rows()) == 1500 and seen.items() <= stored(lab.folder / "out").items()
