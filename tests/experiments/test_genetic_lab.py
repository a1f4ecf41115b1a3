import math
from pathlib import Path

import pytest

import experiments
from reports import plots
from search import InputError

LAB = {"problem": "function", "problem.function": "x*sin(10*pi*x)+2", "problem.range": "[-1,2]"}
MINE = """
import numpy as np
import search

def diagonal(problem, rng):
    board = np.arange(problem.size) + 1
    problem.cost(board)
    return board

def peak(x):
    return 5 - (x - 1) ** 2

def guess(problem, rng, *, tries=3):
    return min((problem.random_solution(rng) for _ in range(tries)), key=problem.cost)

def outside(problem, rng):
    return [9]

class Word(search.LocalProblem):
    def random_solution(self, rng): return 1, 2
    def neighbour(self, word, rng): return word
    def cost(self, word): return 0
    def describe(self, word): return "one\\ntwo"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)


def test_the_lab_speaks_in_the_users_sign(capsys):
    keys = LAB | {"problem.maximise": True, "strategy.generations": 40}
    results = experiments.run(keys, strategy=["mine.py:guess", "genetic"], repeats=6, jobs=1, out="out")
    runs = results.runs
    for run, (x,) in results.solutions(bool).items():
        assert runs.set_index("run")["value"][run] == pytest.approx(x * math.sin(10 * math.pi * x) + 2)
    assert set(runs["evaluated"]) == {3, 100 + 40 * 98}
    assert runs[runs["strategy"] != "genetic"]["value"].nunique() == 6
    printed = capsys.readouterr().out
    assert "Best solution (genetic): x = 1.85" in printed and "-3." not in printed
    assert "had the highest f(x) (mean 3.8" in Path("out/report.html").read_text("utf-8")
    for table in "summary", "local_search", "runs":
        assert ",-3." not in Path(f"out/tables/{table}.csv").read_text("utf-8")
    assert Path("out/figures/generations.png").exists()


def test_a_python_function_is_replayed_only_on_trust_and_an_edit_is_seen():
    keys = LAB | {"problem.function": "mine.py:peak", "problem.range": [0, 3], "problem.bits": 2}
    keys |= {"problem.maximise": True, "strategy.generations": 2, "report": False, "jobs": 1, "out": "out"}
    assert list(experiments.run(keys).runs["solution"]) == ["x = 1, f(x) = 5"]
    with pytest.raises(InputError, match="trust=true"):
        experiments.run(replay="out")
    experiments.run(replay="out", trust=True, jobs=1)
    Path("mine.py").write_text(MINE.replace("5 -", "7 -"))
    assert list(experiments.run(keys).runs["value"]) == [7]


def test_a_wrong_answer_is_an_error_and_a_solution_is_described(capsys):
    results = experiments.run(LAB, strategy="mine.py:outside", report=False, jobs=1, out="wrong")
    assert "x = 9 is outside the range" in results.runs["message"][0]
    experiments.run({"limits.evaluated": 5}, problem="mine.py:Word", report=False, jobs=1, out="word")
    assert "  one\n  two" in capsys.readouterr().out


def test_an_array_serves_as_a_board():
    results = experiments.run(problem="queens", strategy="mine.py:diagonal", trace=True, report=False, jobs=1, out="o")
    assert (list(results.runs["status"]), list(results.runs["cost"]), len(results.traces)) == (["stuck"], [28], 1)


def test_both_directions_in_one_sweep():
    keys = {"problem.function": "x", "problem.bits": 2, "problem.maximise": [True, False], "strategy.generations": 1}
    results = experiments.run(LAB | keys, report=False, jobs=1, out="out")
    assert list(results.runs["value"]) == [2, -1]
    assert plots.setting(results, "problem.maximise", next(iter(results.comparisons))) is None
