"""A teacher checks a student's folder, with none of the student's other files."""

import csv
import shutil

import pytest

MINE = """
    import os
    import guess

    open(os.environ.get("WITNESS", os.devnull), "w").close()

    def h(problem, state):
        return guess.A * (state == "A") + int(open("extra.txt").read())

    def slow(problem, heuristic):
        while True:
            problem.successors("S")
"""


@pytest.fixture(scope="module")
def handed_in(shared_lab):
    files = {"roads.csv": "from,to,cost\nS,A,1\nA,G,1\nS,G,5\n", "mine.py": MINE, "guess.py": "A = 0", "extra.txt": "0"}
    paths = [shared_lab.write(name, text) for name, text in files.items()]
    graph = "problem=graph", "problem.file=roads.csv", "problem.start=S", "problem.goal=G"
    rows = shared_lab.sweep(
        *graph, "strategy=bfs,ucs,dfs,astar,mine.py:slow", "heuristic=mine.py:h", "limits.seconds=1"
    )
    assert [row["status"] for row in rows] == ["solved"] * 4 + ["timeout"]
    for path in paths:
        path.unlink()
    return shared_lab.folder / "out"


@pytest.fixture
def folder(lab, handed_in):
    return shutil.copytree(handed_in, lab.folder / "out")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_its_code_runs_only_with_trust(lab, folder):
    witness, before = lab.folder / "witness", contents(folder)
    env = {"WITNESS": str(witness)}
    refusal = lab.run("replay=out", code=2, env=env).stderr
    assert all(words in refusal for words in ("mine.py", "guess.py", "trust=true")) and not witness.exists()
    said = lab.run("replay=out", "trust=true", env=env).stdout
    assert "Replay matches" in said and "of 4 runs" in said and "1 runs ended on the clock" in said
    assert witness.exists() and contents(folder) == before


def test_a_report_runs_no_search_and_none_of_its_code(lab, folder):
    before = lab.rows()
    lab.run("report=out", "lang=zh", env={"WITNESS": str(lab.folder / "witness")})
    assert 'lang="zh' in (folder / "report.html").read_text(encoding="utf-8")
    assert lab.rows() == before and not (lab.folder / "witness").exists()


def test_every_edit_of_the_table_is_found(lab, folder):
    bfs, ucs, dfs, astar, slow = lab.rows()
    edited = [
        bfs | {"expanded": "77"},
        ucs | {"status": "timeout"},
        astar,
        astar,
        astar | {"run": "r0"},
        slow | {"cost": "2"},
    ]
    with (folder / "runs.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(bfs))
        writer.writeheader()
        writer.writerows(edited)
    said = lab.run("replay=out", "trust=true", code=1).stdout
    for run, words in [
        (bfs["run"], "expanded was 77 and is 2"),
        (ucs["run"], "status was timeout and is solved"),
        (dfs["run"], "is missing from runs.csv"),
        (astar["run"], "twice"),
        ("r0 ", "is not a run of this sweep"),
        (slow["run"], "cost was 2 and is empty"),
        ("runs.csv:", "not the table that the sweep wrote"),
    ]:
        assert any(run in line and words in line for line in said.splitlines()), (words, said)


def test_the_inputs_are_the_users_files_alone(folder):
    assert sorted(path.name for path in folder.glob("inputs/*/*")) == ["extra.txt", "guess.py", "mine.py", "roads.csv"]


def test_a_changed_copy_is_named(lab, folder):
    next(folder.rglob("roads.csv")).write_text("from,to,cost\nS,A,1\nA,G,2\nS,G,5\n")
    next(folder.rglob("guess.py")).write_text("A = 9")
    said = lab.run("replay=out", "trust=true", code=1).stdout
    assert "cost was 2 and is 3" in said and "cost was 2 and is 5" in said
    assert "input: roads.csv" in said and "guess.py" in said and "runs.csv:" not in said


def test_a_corrected_answer_replays(lab):
    lab.write("boards.csv", "id,tiles,optimal\na,123456078,1\n")
    (row,) = lab.sweep("problem.file=boards.csv", "strategy=bfs", out="corrected")
    assert (row["published"], row["optimal_cost"], row["optimal"]) == ("1", "2", "True")
    assert "Replay matches" in lab.run("replay=corrected").stdout


def test_folders_are_compared_on_the_same_file_wherever_it_lay(lab):
    for name, strategy in ("ann", "bfs"), ("bob", "ucs"):
        lab.write(f"{name}/roads.csv", "S,A,1\nA,G,1\nS,G,5\n")
        graph = "problem=graph", f"problem.file={name}/roads.csv", "problem.start=S", "problem.goal=G"
        lab.sweep(*graph, f"strategy={strategy}", out=f"class/{name}")
    rows = lab.sweep("compare=class/*", out="both")
    assert [(row["folder"], row["cost"]) for row in rows] == [("ann", "5"), ("bob", "2")]
    assert len({row["dataset"] for row in rows}) == 1
    assert "is a comparison" in lab.run("replay=both", code=2).stderr
