"""backend=dask, on its own local cluster and on a real scheduler whose workers have folders of their own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

SWEEP = ["problem=graph", "problem.file=roads.csv", "problem.start=S", "problem.goal=G", "strategy=astar,mine.py:gated"]
SWEEP += ["heuristic=mine.py:h", "seed=1,2,3,4,5,6,7,8"]
MINE = """
    import os, pathlib, time
    import guess

    def h(problem, state):
        return guess.A * (state == "A")

    def gated(problem, heuristic):
        if gate := os.environ.get("GATE"):  # say which process has come, and wait to be let through
            pathlib.Path(gate, str(os.getpid())).touch()
            while not pathlib.Path(gate, "open").exists():
                time.sleep(0.01)
"""


def write_files(lab):
    (lab.folder / "gate").mkdir()
    files = {"roads.csv": "from,to,cost\nS,A,1\nA,G,1\nS,G,5\n", "mine.py": MINE, "guess.py": "A = 9"}
    return [lab.write(name, text) for name, text in files.items()]


def at_gate(lab, count):
    lab.wait_for(lambda: len(list((lab.folder / "gate").iterdir())) >= count)
    return [psutil.Process(int(path.name)) for path in (lab.folder / "gate").iterdir()]


@pytest.fixture(scope="module")
def local_rows(shared_lab):
    write_files(shared_lab)
    return shared_lab.untimed(shared_lab.sweep(*SWEEP))


class Cluster:
    def __init__(self, lab):
        self.lab, file = lab, lab.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        lab.wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, role, *arguments):
        home = self.lab.folder / f"node{len(self.lab.started)}"
        home.mkdir()
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *loopback, *arguments]
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "GATE": str(self.lab.folder / "gate")}
        self.lab.started.append(subprocess.Popen(command, cwd=home, env=env | {"TMPDIR": str(home)}))
        return self.lab.started[-1]

    def add_worker(self):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny")

    def sweep(self):
        return self.lab.start(*SWEEP, "backend=dask", f"scheduler={self.address}", "out=out", "report=false")


def test_the_local_cluster_is_quiet_on_loopback_and_resumes_after_ctrl_c(lab, local_rows):
    write_files(lab)
    arguments = *SWEEP, "backend=dask", "jobs=2", "out=out", "report=false"
    process = lab.start(*arguments, env={"GATE": str(lab.folder / "gate")})
    at_gate(lab, 2)
    command = psutil.Process(process.pid)
    workers = command.children(recursive=True)
    sockets = [socket for one in (command, *workers) for socket in one.net_connections()]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
    os.killpg(process.pid, signal.SIGINT)
    said = lab.finish(process, 130).stderr + lab.run(*arguments).stderr
    assert not any(map(lab.alive, workers))
    assert all(any(word in line for word in ("Stop", "already", "Compiling")) for line in said.split("\n") if line), (
        said
    )
    assert lab.untimed(lab.rows()) == local_rows


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_files_reach_late_workers_and_losing_one_loses_no_run(lab, local_rows, ending):
    originals, cluster = write_files(lab), Cluster(lab)
    process = cluster.sweep()
    assert "Waiting for Dask workers" in process.stderr.readline()
    for path in originals:
        path.unlink()
    doomed, _ = cluster.add_worker(), cluster.add_worker()
    searchers = at_gate(lab, 2)
    getattr(doomed, ending)()
    (lab.folder / "gate/open").touch()
    assert lab.finish(process).stderr == ""
    assert lab.untimed(lab.rows()) == local_rows
    lab.wait_for(lambda: not any(map(lab.alive, searchers)))


def test_searches_end_with_their_command_and_the_command_with_its_scheduler(lab):
    write_files(lab)
    cluster = Cluster(lab)
    cluster.add_worker()
    for ending, code in (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL):
        process = cluster.sweep()
        (searcher,) = at_gate(lab, 1)
        os.killpg(process.pid, ending)
        assert "Traceback" not in lab.finish(process, code).stderr
        lab.wait_for(lambda searcher=searcher: not lab.alive(searcher))
        (lab.folder / "gate" / str(searcher.pid)).unlink()
    process = cluster.sweep()
    at_gate(lab, 1)
    cluster.scheduler.kill()
    said = lab.finish(process, 1).stderr
    assert "Dask cluster failed" in said and "out=out" in said and "Traceback" not in said


def test_what_a_run_reads_late_is_fetched_for_a_worker_under_a_nanny(lab):
    lab.write("mine.py", "def h(problem, state):\n    from kit.late import A\n    return A")
    lab.write("kit/late.py", "A = int(open('a.txt').read())")
    lab.write("a.txt", "2")
    cluster = Cluster(lab)
    nanny = psutil.Process(cluster.start("worker", cluster.address, "--nthreads", "1").pid)
    try:
        rows = lab.sweep("problem=hanoi", "heuristic=mine.py:h", "backend=dask", f"scheduler={cluster.address}")
    finally:
        for process in [nanny, *nanny.children(recursive=True)]:
            process.kill()
    assert [(row["status"], row["h_start"]) for row in rows] == [("solved", "2")]
    assert [path.read_text() for path in lab.folder.glob("out/inputs/*/a.txt")] == ["2"]


def test_a_bad_address_is_bad_input(lab):
    said = lab.run("backend=dask", "scheduler=tpc://127.0.0.1:1", code=2).stderr
    assert "No Dask scheduler answers" in said and "Traceback" not in said
