"""A run is reused only while all that it read is unchanged, and is replayed from the copies of what it read."""

import shutil

import pytest

PROBLEM = """
import glob, io, os, subprocess, sys
from pathlib import Path
import numpy as np
import search

HERE = Path(__file__).parent
{top}

class P(search.Problem):
    start, goal, data = 0, 1, None

    def successors(self, state):
        {late}
        return [("on", 1, C)]
"""
AT_THE_TOP = {
    "on_path": "sys.path.append(str(HERE / 'lib'))\nfrom helper import C",
    "joined": "C = int((HERE / 'data' / 'c.txt').read_text())",
    "package": "from pkg import C",
    "above": "C = int(open('../above.txt').read())",
}
IN_A_RUN = {
    "late_import": "from lazy import C",
    "numpy": "C = int(np.loadtxt('numbers' + '.txt'))",
    "unbuffered": "C = int(io.FileIO('raw.txt').read())",
    "listing": "C = len(glob.glob('many/*'))",
    "looked_for": "C = 7 if os.path.exists('override') else 1",
    "optional": "C = __import__('importlib.util').util.find_spec('optional_helper') and 7 or 1",
}
UNCHANGED = {
    "logs": "open('notes.txt', 'a').write('x'); Path('tmp.txt').write_text('1'); C = int(open('tmp.txt').read())",
    "hidden": "C = len(open('.password').read()) // 6",
}
UNKNOWABLE = {"shell": "C = int(subprocess.check_output([sys.executable, '-S', '-c', 'print(1)']))"}


def write_problems(lab, at_the_top, in_a_run):
    for name, code in at_the_top.items():
        lab.write(f"work/{name}.py", PROBLEM.format(top=code, late="pass"))
    for name, code in in_a_run.items():
        lab.write(f"work/{name}.py", PROBLEM.format(top="", late=code))
    return "problem=" + ",".join(f"{name}.py:P" for name in [*at_the_top, *in_a_run])


def write_data(lab, cost):
    for module in "lib/helper", "lazy":
        lab.write(f"work/{module}.py", f"C = {cost}")
    for name in "data/c", "pkg/own", "../above", "numbers", "raw":
        lab.write(f"work/{name}.txt", str(cost))
    for name in [f"many/{n}" for n in range(cost)] + ["override", "optional_helper.py"] * (cost == 7):
        lab.write(f"work/{name}", "")
    lab.write("work/pkg/__init__.py", "C = int(open(__file__.replace('__init__.py', 'own.txt')).read())")
    lab.write("work/.password", "secret")


def sweep(lab, *arguments, **options):
    lab.run(*arguments, "strategy=ucs", "out=../out", "report=false", cwd=lab.folder / "work", **options)
    return {row["problem"].removesuffix(".py:P"): row for row in lab.rows()}


def test_a_run_is_new_when_anything_that_it_read_is(lab):
    arguments = (write_problems(lab, AT_THE_TOP, IN_A_RUN | UNCHANGED | UNKNOWABLE),)
    write_data(lab, 1)
    first, again = sweep(lab, *arguments), sweep(lab, *arguments)
    assert {row["cost"] for row in first.values()} == {"1"}
    assert [name for name in first if first[name] != again[name]] == [*UNKNOWABLE]
    write_data(lab, 7)
    edited = sweep(lab, *arguments)
    assert [name for name, row in edited.items() if row["cost"] == row["optimal_cost"] == "7"] == [
        *AT_THE_TOP,
        *IN_A_RUN,
    ]
    assert all(edited[name] == first[name] for name in UNCHANGED)
    assert not any(b"secret" in path.read_bytes() for path in (lab.folder / "out").rglob("*") if path.is_file())

    shutil.rmtree(lab.folder / "work")
    (lab.folder / "above.txt").unlink()
    said = lab.run("replay=out", "trust=true", code=1).stdout
    assert f"differs in 1 of {len(edited)} runs" in said and edited["hidden"]["run"] in said
    assert "has no copy of .password" in said


def test_a_file_that_a_setting_names_by_its_full_path_is_replayed_from_its_copy(lab):
    data = lab.write("elsewhere/c.txt", "3")
    problem = write_problems(lab, {}, {"full": "C = int(open(self.data).read())"})
    assert sweep(lab, problem, f"problem.data={data}")["full"]["cost"] == "3"
    data.write_text("4")
    assert sweep(lab, problem, f"problem.data={data}")["full"]["cost"] == "4"
    data.unlink()
    assert "Replay matches" in lab.run("replay=out", "trust=true").stdout


EDITING = """
import io, os, pathlib, time
import search

class P(search.Problem):
    start, goal = 0, 1

    def __init__(self, seed):
        self.cost = int({opener}("c.txt").read())

    def successors(self, state):
        pathlib.Path("going").touch()
        while not os.access(os.environ["EDITED"], os.F_OK):
            time.sleep(0.01)
        import late
        return [("on", 1, self.cost + late.MORE)]
"""


@pytest.mark.parametrize("opener", ["open", "io.FileIO"])
def test_an_edit_during_a_sweep_reaches_no_row(lab, opener):
    for name, text in {"p.py": EDITING.format(opener=opener), "c.txt": "1", "late.py": "MORE = 0"}.items():
        lab.write(name, text)
    arguments = "problem=p.py:P", "strategy=ucs", "instances=8", "jobs=1", "out=out", "report=false"
    process = lab.start(*arguments, env={"EDITED": str(lab.folder / "edited")})
    lab.wait_for((lab.folder / "going").exists)
    lab.write("c.txt", "7"), lab.write("p.py", "1 / 0"), lab.write("edited", "")
    lab.finish(process)
    assert [(row["cost"], row["optimal_cost"]) for row in lab.rows()] == [("1", "1")] * 8
    assert [path.read_text() for path in lab.folder.glob("out/inputs/*/c.txt")] == ["1"]


def test_a_run_that_was_killed_is_new_when_its_late_helper_is_mended(lab):
    lab.write("mine.py", "def walk(problem, heuristic):\n    import helper\n    return helper.walk()")
    lab.write("helper.py", "import os\ndef walk(): os._exit(3)")
    arguments = "problem=hanoi", "strategy=mine.py:walk"
    assert [row["status"] for row in lab.sweep(*arguments, code=1)] == ["error"]
    lab.write("helper.py", "def walk(): pass")
    assert [row["status"] for row in lab.sweep(*arguments)] == ["stuck"]


def test_each_repeat_of_an_own_strategy_has_its_own_seed(lab):
    lab.write(
        "mine.py", "import random\ndef walk(p, h):\n    [p.successors(p.start) for _ in range(random.randrange(9999))]"
    )
    rows = lab.sweep("problem=hanoi", "strategy=mine.py:walk", "repeats=3")
    assert [len({row[key] for row in rows}) for key in ("run", "seed", "expanded")] == [3, 3, 3]
