"""`experiments.run`, with objects that exist only in the caller's process."""

import re
from pathlib import Path

import pytest

import experiments
import search
from experiments.loading.objects import packed

LAB = Path(__file__).parents[2] / "examples" / "lab.ipynb"
CELL = """
import dataclasses, enum
import search

STEP = {step}
Move = enum.Enum("Move", "ON")

@dataclasses.dataclass
class Line(search.Problem):
    goal: int = 6
    start = 0

    def successors(self, state):
        return [(Move.ON.name, state + STEP, 1)] * (state < 20)

def astar(problem, heuristic):
    return ["ON"] * (problem.goal // STEP)
"""


def cell(step, name="<cell>"):
    names = {"__name__": "__main__"}
    exec(compile(CELL.format(step=step), name, "exec"), names)
    return names


def test_the_example_notebook_does_the_lab(tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # a second worker would import and compile for six commands
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    book = nbformat.read(LAB, as_version=4)
    nbclient.execute(book, cwd=tmp_path, timeout=600)
    watch, counts, check, _, wrong, mended, replay = (str(one.outputs) for one in book.cells if one.cell_type == "code")
    assert "Searching 2/2" in watch and "<iframe" in watch
    assert re.search(r"bfs +4 +25", counts) and "step 3" in check
    assert re.search(r"wrong_cells +refuted +78", wrong)
    assert "250 runs are in results/lab already; 100 to go" in mended
    assert "admissible,wrong_cells,proved" in (tmp_path / "results/lab/claims.csv").read_text("utf-8")
    assert "Replay matches" in replay


def test_objects_are_swept_in_parallel_and_an_edit_makes_their_runs_new(tmp_path):
    def costs(names):
        problems = [names["Line"](), names["Line"](12)]
        keys = {"out": tmp_path, "report": False, "jobs": 2}
        runs = experiments.run(keys, problem=problems, strategy=["bfs", names["astar"]], heuristic=lambda p, s: 0).runs
        assert list(runs["strategy"]) == ["bfs", "my_astar"] * 2 and set(runs["problem"]) == {"Line"}
        return list(runs["cost"])

    assert (costs(cell(2)), costs(cell(3))) == ([3, 3, 6, 6], [2, 2, 4, 4])
    with pytest.raises(search.InputError, match="from a notebook"):
        experiments.run(replay=tmp_path)


@pytest.mark.parametrize("name", ["Line", "astar"])
def test_a_cell_that_is_run_again_unchanged_keeps_its_key(name):
    first, again, edited = (packed(name, names[name])[1] for names in (cell(2), cell(2, "<later>"), cell(3)))
    assert first == again != edited


def test_bad_input_is_an_exception(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(search.InputError, match="Did you mean 'astar'"):
        experiments.run(strategy=["bfs", "astr"])
    with pytest.raises(search.InputError, match="cannot be sent to the workers"):
        experiments.run(problem=(n for n in range(3)))
    assert not list(tmp_path.iterdir())
