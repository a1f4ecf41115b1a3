"""A wrong answer in a file is blamed on the file, and a broken strategy on the strategy."""

import dataclasses

import pytest

from experiments.judging import evidence
from search import STRATEGIES
from search.games.solving import Plan
from search.paths import strategies

# For each kind of file: the command, the claim of its usual strategy, the text around an answer, and the true answer.
FILES = {
    "boards.csv": ("", "astar_optimal", "id,tiles,optimal\na,123405786,{}\n", 2),
    "room.map.scen": ("problem=grid", "astar_optimal", "version 1\n0 room.map 4 4 0 0 0 3 {}.0000\n", 3),
    "games.txt": ("problem=connect4", "alphabeta_equals_minimax", "2252576253462244111563365343671351441 {}", -1),
}


@pytest.fixture(params=FILES)
def judged(request, sweep, write):
    """Runs a file whose answer is off by `error`. Gives the sweep, the strategy's verdict and the true answer."""
    command, claim, text, true = FILES[request.param]

    def judged(error):
        write("room.map", "type octile\nheight 4\nwidth 4\nmap\n" + "....\n" * 4)
        write(request.param, text.format(true + error))
        found = sweep(f"{command} problem.file={request.param}")
        return found, found[claim], true

    return judged


def test_a_right_answer_costs_no_second_search(judged):
    found, verdict, _ = judged(0)
    assert (verdict.verdict, found["published_answers"].verdict, found.evidence.rechecks) == ("held", "held", [])


@pytest.mark.parametrize("error", [-1, 2])
def test_a_wrong_answer_is_the_files_fault(judged, error):
    found, verdict, true = judged(error)
    assert (verdict.verdict, found.column("optimal"), found.column("optimal_cost")) == ("held", [True], [true])
    assert [v.claim for v in found.verdicts if v.verdict == "refuted"] == ["published_answers"]
    assert f"given as {true + error}, but it is {true}" in found["published_answers"].counterexample["en"]


def test_a_disagreement_that_nothing_settles_refutes_nothing(judged, monkeypatch):
    monkeypatch.setattr(evidence, "MAX_RECHECKS", 0)
    found, verdict, _ = judged(-1)
    assert verdict.verdict == found["published_answers"].verdict == "undecided"
    assert verdict.premise["en"] == "not ruled out: the published answer is wrong" and verdict.counterexample


def test_a_cheaper_solution_is_enough_to_refute_an_answer(sweep, write, monkeypatch):
    monkeypatch.setattr(evidence, "MAX_RECHECKS", 0)
    write("boards.csv", "id,tiles,optimal\na,123456078,4\n")
    found = sweep("problem.file=boards.csv strategy=bfs")
    assert (found["published_answers"].verdict, found["bfs_optimal"].verdict) == ("refuted", "not_applicable")


@pytest.mark.parametrize("error", [0, -1])
def test_a_broken_strategy_is_refuted_whatever_the_file_says(judged, monkeypatch, error):
    broken = {"astar": lambda task, **_: strategies.dfs(task), "alphabeta": lambda **_: Plan(1, prune=True)}
    for name, function in broken.items():
        monkeypatch.setitem(STRATEGIES, name, dataclasses.replace(STRATEGIES[name], function=function))
    found, verdict, _ = judged(error)
    assert (verdict.verdict, found["published_answers"].verdict) == ("refuted", "refuted" if error else "held")


def test_an_answer_is_not_confirmed_by_a_run_that_may_be_wrong_too(sweep, write):
    write("boards.csv", "id,tiles,optimal\na,123456078,4\n")
    write("s.py", "import search\nf = search.guarantees('optimal')(lambda problem, heuristic: list('RLRR'))")
    found = sweep("problem.file=boards.csv strategy=s.py:f")
    assert (found["published_answers"].verdict, found["optimal"].verdict) == ("refuted", "refuted")


def test_a_typed_optimum_is_doubted_too(sweep, write):
    write("square.csv", "x,y\n0,0\n3,4\n0,4\n3,0\n")
    found = sweep("problem=tsp problem.file=square.csv problem.optimum=10 strategy=ucs")
    assert (found["ucs_optimal"].verdict, found["published_answers"].verdict) == ("held", "refuted")
    assert found.column("optimal_cost") == [14]


def test_one_confirmed_counterexample_lets_every_miss_count(sweep, write, monkeypatch):
    monkeypatch.setattr(evidence, "MAX_RECHECKS", 1)
    write("boards.csv", "id,tiles,optimal\na,123405786,2\nb,123456078,2\n")
    found = sweep("problem.file=boards.csv strategy=dfs")
    assert (found["dfs_shortest"].verdict, found["dfs_shortest"].violations) == ("refuted", 2)
    assert (found["published_answers"].checked, found["published_answers"].left_out) == (1, 1)
