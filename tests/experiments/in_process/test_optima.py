"""Where optimal_cost comes from, and the steps of solutions, on each problem."""

import math

import pytest

from experiments.running.sweep import all_jobs
from search.paths import judge

DOUBLING = """
    import search

    class Doubling(search.Problem):
        start, goal = 1, 100

        def successors(self, n):
            return [("+1", n + 1, 1), ("x2", 2 * n, 2)]
"""


@pytest.mark.parametrize(
    ("line", "cost", "source", "steps"),
    [
        ("problem.start=283104765 problem.goal=123804765", 4, "distance table", list("ULDR")),
        ("problem=graph problem.file=roads", 8, "distance table", list("ACDE")),
        ("problem=grid problem.file=room.txt", 3, "distance table", list("RDR")),
        ("problem=hanoi problem.size=2", 3, "Frame-Stewart formula", ["A>B", "A>C", "B>C"]),
        ("problem=queens problem.size=4", 4, "known value", [2, 4, 1, 3]),
        ("problem=river problem.variant=missionaries", 11, "distance table", None),
        ("problem=tsp problem.file=square.csv", 14, "Held-Karp", None),
        ("problem.file=boards.csv", 2, "published", list("RR")),
        ("problem=doubling.py:Doubling", 13, "distance table", None),  # 1 2 3 6 12 24 25 50 100
    ],
)
def test_the_optimum_and_its_source(sweep, write, line, cost, source, steps):
    write("room.txt", "S.#\n#.G\n")
    write("square.csv", "x,y\n0,0\n3,4\n0,4\n3,0\n")
    write("boards.csv", "id,tiles,optimal\nfirst,123456078,2\n")
    write("doubling.py", DOUBLING)
    (row,) = sweep(f"{line} strategy=ucs").rows
    assert (row["status"], row["cost"], row["optimal_cost"], row["optimal"]) == ("solved", cost, cost, True)
    assert source in row["optimal_source"] and steps in (None, row["steps"])
    assert row["instance"] == ("first" if "boards" in line else "1")


@pytest.mark.parametrize(
    "line",
    [
        "problem.start=134802765",
        "'problem.start=2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0'",
        "problem=queens problem.size=3",
        "problem=graph problem.file=family_tree problem.start=B1",
    ],
)
def test_no_solution(sweep, line):
    (row,) = sweep(f"{line} strategy=bfs").rows
    assert (row["status"], row["optimal_cost"], row["steps"]) == ("unsolvable", math.inf, None)
    assert "cost" not in row and "optimal" not in row


def test_an_infinite_space_whose_goal_is_out_of_sight_has_no_optimum(sweep, write, monkeypatch):
    monkeypatch.setattr(judge, "PARTS", (4, 8, 16))
    write("doubling.py", DOUBLING)
    found = sweep("problem=doubling.py:Doubling strategy=ucs")
    assert (found.column("cost"), found.column("optimal_cost"), found.column("optimal")) == ([13], [None], [None])
    assert found["ucs_optimal"].verdict == "undecided"


def test_a_reference_search_is_never_the_run_that_it_judges(sweep, monkeypatch):
    monkeypatch.setattr(judge, "MAX_STATES", 1000)  # so that an 8-puzzle is too large to list
    monkeypatch.setattr(judge, "PARTS", (10, 100, 1000))
    monkeypatch.setattr(judge, "_latest", {})
    found = sweep("problem.start=867254301 strategy=astar,idastar heuristic=pdb")
    assert found.column("optimal_source") == ["idastar pdb", "astar pdb"]
    assert found.column("optimal_cost") == [31, 31]


def test_published_lengths_are_met_within_their_rounding(sweep, data):
    found = sweep(f"problem=grid 'problem.file={data / 'grids' / 'arena.map.scen'}' strategy=ucs")
    assert set(found.column("optimal")) == {True} and set(found.column("optimal_source")) == {"published"}
    assert found["ucs_optimal"].verdict == "held"


def test_the_truth_about_an_instance_is_found_once(plan):
    jobs = all_jobs(plan("strategy=bfs,dfs,astar heuristic=manhattan,pdb instances=3"))
    assert [job.place for job in jobs if job.kind == "truth"] == [0, 1, 2]
