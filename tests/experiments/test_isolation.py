"""Whatever the user's code does, it costs its own row and no other."""

import os
import signal
import sys
from itertools import islice

import joblib
import psutil
import pytest

MISCHIEF = """
    import ctypes, itertools, os, random, sys, time
    import search

    def loop():
        while True:
            pass

    def eat():
        meals = []
        while len(meals) < 200:
            meals.append(b"x" * 2**23)
            time.sleep(0.005)
        time.sleep(1000)

    def chatter():
        print("chatter")
        os.write(1, b"raw chatter")
        assert sys.stdin.read() == ""

    DEEDS = {
        "loop": loop,
        "loop_in_c": lambda: sum(itertools.repeat(0)),
        "eat": eat,
        "chatter": chatter,
        "ask": input,
        "exit": sys.exit,
        "hard_exit": lambda: os._exit(7),
        "crash": lambda: ctypes.string_at(0),
        "raise": lambda: 1 / 0,
        "nothing": lambda: None,
    }

    class Step(search.Problem):
        start = 0

        def __init__(self, deed, place):
            self.deeds = {place: DEEDS[deed]}

        def act(self, place):
            self.deeds.get(place, int)()

        def successors(self, state):
            self.act("problem")
            yield "on", 1, 1

        def is_goal(self, state):
            return state == 1

    def estimate(problem, state):
        problem.act("heuristic")
        return 0

    def walk(problem, heuristic):
        problem.act("strategy")
        for _ in range(random.randrange(100)):
            problem.successors(0)
        return ["on"]
"""
STATUSES = {
    "loop": "timeout",
    "loop_in_c": "timeout",
    "eat": "memory_limit",
    "chatter": "solved",
    "ask": "error",
    "exit": "error",
    "hard_exit": "error",
    "crash": "error",
    "raise": "error",
    "nothing": "solved",
}
PLACES = {"problem": "strategy=bfs", "heuristic": "heuristic=bad.py:estimate", "strategy": "strategy=bad.py:walk"}


def sweep(lab, place, deeds, *arguments):
    lab.write("bad.py", f"{MISCHIEF}\n    steps = [Step(deed, {place!r}) for deed in {deeds!r}]")
    return "problem=bad.py:steps", PLACES[place], "out=out", "report=false", *arguments


@pytest.mark.parametrize(
    ("place", "deeds", "limit", "code"),
    [
        ("strategy", ["loop", "loop_in_c", "nothing"], "limits.seconds=0.5", 0),
        (
            "strategy",
            ["eat", "chatter", "ask", "exit", "hard_exit", "crash", "raise", "nothing"],
            "limits.memory_mb=50",
            1,
        ),
        ("heuristic", ["chatter", "exit", "crash", "nothing"], "limits.seconds=60", 1),
        ("problem", ["chatter", "ask", "exit", "hard_exit", "nothing"], "limits.seconds=60", 1),
    ],
)
def test_bad_code_costs_one_row(lab, place, deeds, limit, code):
    result = lab.run(*sweep(lab, place, deeds, limit, "jobs=1"), code=code)
    rows = dict(zip(deeds, lab.rows(), strict=True))
    assert {deed: row["status"] for deed, row in rows.items()} == {deed: STATUSES[deed] for deed in deeds}
    for deed, words in {"hard_exit": "exit code 7", "raise": 'bad.py", line', "ask": "EOFError"}.items():
        assert deed not in rows or words in rows[deed]["message"]
    assert "chatter" not in result.stdout and ("chatter" in result.stderr) == ("chatter" in deeds)


def test_random_code_repeats_at_any_jobs(lab):
    arguments = sweep(lab, "strategy", ["nothing"] * 12)[:2]
    one, two = (lab.untimed(lab.sweep(*arguments, f"jobs={jobs}", out=f"out{jobs}")) for jobs in (1, 2))
    assert one == two and len({row["expanded"] for row in one}) > 1


NEIGHBOURS = """
    import os, time

    def patient(problem, heuristic):
        print("patient begins")
        while not os.access("over", os.F_OK):
            time.sleep(0.01)

    def reckless(problem, heuristic):
        print("reckless begins")
        os._exit(7)
"""


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")
def test_a_second_worker_joins_a_long_run_and_its_crash_leaves_that_run_alone(lab):
    lab.write("two.py", NEIGHBOURS)
    arguments = sweep(lab, "problem", ["nothing"])[0], "strategy=two.py:patient,two.py:reckless"
    process = lab.start(*arguments, "out=out", "report=false", env={"LOKY_MAX_CPU_COUNT": "2"})
    begun = list(islice((line.split()[0] for line in process.stderr if "begins" in line), 3))
    lab.write("over", "")
    assert "begins" not in lab.finish(process, 1).stderr
    assert sorted(begun) == ["patient", "reckless", "reckless"]
    assert [row["status"] for row in lab.rows()] == ["stuck", "error"]


WAITING = """
    import itertools, os, pathlib

    def once(problem, heuristic):
        marker = pathlib.Path(os.environ["MARKER"])
        if not marker.exists():
            marker.write_text(str(os.getpid()))
            sum(itertools.repeat(0))
"""


def stuck_in_c(lab):
    lab.write("wait.py", WAITING)
    marker = lab.folder / "marker"
    arguments = "problem=hanoi", "strategy=wait.py:once", "jobs=1", "out=out", "report=false"
    process = lab.start(*arguments, env={"MARKER": str(marker)})
    return process, psutil.Process(int(lab.wait_for(lambda: marker.exists() and marker.read_text())))


def test_a_worker_killed_from_outside_costs_no_row(lab):
    process, worker = stuck_in_c(lab)
    worker.kill()
    lab.finish(process)
    assert [row["status"] for row in lab.rows()] == ["stuck"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can end a process with its parent")
def test_a_worker_inside_c_ends_with_its_command(lab):
    process, worker = stuck_in_c(lab)
    os.kill(process.pid, signal.SIGKILL)
    lab.wait_for(lambda: not lab.alive(worker))
