import dataclasses
import math

import numpy as np
import pytest

from experiments.judging.families.paths import audits, spaces
from search import STRATEGIES, Puzzle
from search.paths import judge, strategies

BY_DISTANCE = """1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 23952 20224
24047 15578 14560 6274 3910 760 221 2"""

# An infinite space. The best way from 0 to 60 is by steps of 1, and passes 50.
LINE = """
    import search

    class Line(search.Problem):
        start, goal = 0, 60

        def successors(self, n):
            return [("leap", n + 20, 30), ("step", n + 1, 1)] if n <= 60 else [("step", n + 1, 1)]

        def known_optimum(self):
            return 60, "counting"

    def fair(problem, n):
        return max(0, 60 - n)

    def shuns_50(problem, n):
        return 1000 if n == 50 else fair(problem, n)
"""


@pytest.fixture
def line(write, monkeypatch):
    """Samples are made so small that they know no state's distance."""
    write("line.py", LINE)
    monkeypatch.setattr(judge, "PARTS", (2, 3, 4))
    return "problem=line.py:Line heuristic=line.py:"


def test_the_census_has_the_published_number_of_boards_at_each_distance():
    graph = judge.list_space(Puzzle("123456780"))
    assert np.bincount(graph.cost_to_goal.astype(int)).tolist() == [int(count) for count in BY_DISTANCE.split()]


def test_built_in_tile_heuristics_are_proved_and_ordered(sweep):
    found = sweep("heuristic=misplaced,linear_conflict,manhattan instances=2")
    states = [v for v in found.verdicts if v.claim in ("admissible", "consistent", "dominates")]
    assert len(states) == 9 and {(v.verdict, v.checked) for v in states} == {("proved", 181440)}
    assert {v.subject for v in states if v.claim == "dominates"} == {
        "manhattan >= misplaced",
        "linear_conflict >= misplaced",
        "linear_conflict >= manhattan",
    }


@pytest.mark.parametrize(
    ("name", "count", "h", "true"), [("misplaced_with_blank", 78, 2, 1), ("reversed_pairs", 7, None, None)]
)
def test_faulty_tile_heuristics_are_caught_with_their_exact_counts(sweep, name, count, h, true):
    found = sweep(f"heuristic=EXAMPLES/heuristics.py:{name} problem.start=123456078")
    verdict = found["admissible"]
    assert (verdict.verdict, verdict.violations, verdict.checked) == ("refuted", count, 181440)
    assert verdict.counterexample["en"].startswith(f"{count} states violate it")
    assert len(verdict.drawings[0].split("\n")) == 3
    assert h is None or f"h = {h} and true cost {true}" in verdict.counterexample["en"]
    assert found["consistent"].verdict == "refuted"
    assert found["astar_optimal"].verdict == "not_applicable"


def test_each_property_is_refuted_by_a_heuristic_that_lacks_it(sweep, write):
    write("h.py", "one = lambda p, s: 1\nat_a = lambda p, s: 8 * (s == 'A')")
    found = sweep("problem=graph problem.file=roads heuristic=h.py:one,h.py:at_a")
    assert found["zero_at_goals", "h.py:one"].counterexample["en"] == "1 state violates it: E has h = 1 and true cost 0"
    assert found["consistent", "h.py:one"].verdict == found["admissible", "h.py:at_a"].verdict == "proved"
    assert "a move of cost 4 leads to B with h = 0" in found["consistent", "h.py:at_a"].counterexample["en"]
    assert (found["dominates"].verdict, found["dominates"].violations) == ("refuted", 1)
    assert found["dominant_expands_less"].verdict == "not_applicable"


def test_infinite_h_is_admissible_only_at_dead_ends(sweep, write):
    write(
        "h.py",
        "right = lambda p, s: 0 if s in ('A', 'B2', 'E1') else 1e999\nwrong = lambda p, s: 1e999 if s == 'B2' else 0",
    )
    found = sweep("problem=graph problem.file=family_tree heuristic=h.py:right,h.py:wrong")
    assert found["admissible", "h.py:right"].verdict == "proved"
    assert found["astar_contour", "astar h.py:right"].verdict == "held"
    assert "B2 has h = ∞ and true cost 1" in found["admissible", "h.py:wrong"].counterexample["en"]


def test_rounding_on_grids_refutes_nothing(sweep, write):
    write("h.py", """
        def octile(problem, cell):
            near, far = sorted(abs(a - b) for a, b in zip(cell, problem.goal))
            return far + (2**0.5 - 1) * near
    """)  # fmt: skip
    found = sweep("problem=grid problem.file=campus heuristic=octile,euclidean,h.py:octile strategy=astar,jps")
    assert {verdict.verdict for verdict in found.verdicts} == {"proved", "held"}


@pytest.mark.parametrize("where", ["problem=grid problem.file=marsh", "problem=hanoi problem.start=random instances=4"])
def test_a_backward_search_is_audited_towards_the_start(sweep, where):
    found = sweep(f"{where} strategy.direction=backward")
    assert found["admissible"].subject.endswith(" backward")
    assert {verdict.verdict for verdict in found.verdicts} == {"proved", "held"}


def test_a_heuristic_that_raises_decides_nothing(sweep, write):
    write("h.py", "def h(problem, state):\n    return 0 // (state != 'E')")
    found = sweep("problem=graph problem.file=roads heuristic=zero,h.py:h")
    assert found.column("status") == ["solved", "error"]
    for verdict in found["admissible", "h.py:h"], found["dominates"]:
        assert verdict.verdict == "undecided" and "ZeroDivisionError" in verdict.premise["en"]


def test_an_audit_that_runs_out_of_time_proves_nothing(sweep, write, monkeypatch):
    write("h.py", "h = lambda problem, state: 0")
    monkeypatch.setattr(audits, "MAX_SECONDS", -1)
    found = sweep("problem=graph problem.file=roads heuristic=h.py:h")
    assert {(v.verdict, v.checked) for v in found.verdicts if v.unit == "states"} == {("undecided", 0)}


def test_a_space_too_large_to_list_is_sampled_and_each_state_counts_once(sweep, write, monkeypatch):
    monkeypatch.setattr(judge, "PARTS", (10, 1000, 1000))
    write("h.py", "h = lambda problem, state: int(state == problem.goal)")
    found = sweep("problem=hanoi problem.start=BCCCCCCCCCCCCC heuristic=misplaced,h.py:h")
    assert (found["admissible", "misplaced"].verdict, found["dominates"].checked < 1500) == ("held", True)
    assert found["admissible", "h.py:h"].counterexample["en"].startswith("at least 1 state violates it")


def test_the_optimal_path_is_audited_before_the_strategy_is_blamed(sweep, line):
    found = sweep(line + "shuns_50")
    assert found["admissible"].counterexample["en"] == "at least 1 state violates it: 50 has h = 1000 and true cost 10"
    assert (found["astar_optimal"].verdict, found["astar_optimal"].excess) == ("not_applicable", 10)


def test_a_sound_optimal_path_leaves_the_blame_with_the_strategy(sweep, line, monkeypatch):
    broken = dataclasses.replace(STRATEGIES["astar"], function=lambda task, f: strategies.greedy(task))
    monkeypatch.setitem(STRATEGIES, "astar", broken)
    assert sweep(line + "fair strategy=astar,ucs")["astar_optimal"].verdict == "refuted"
    monkeypatch.setattr(
        "experiments.judging.families.paths.audit_path", lambda *_: {}
    )  # no optimal path could be found
    verdict = sweep(line + "fair strategy=astar,ucs")["astar_optimal"]
    assert verdict.verdict == "undecided" and verdict.premise["en"].startswith("not ruled out")


def test_the_goal_that_a_run_reached_is_audited_too(sweep, line, write):
    write("two.py", """
        import search

        class TwoGoals(search.Problem):
            start = 0
            successors = lambda self, n: [("step", n + 1, 1), *[("leap", -1, 99)] * (n == 10)]
            is_goal = lambda self, n: n in (-1, 20)
            known_optimum = lambda self: (20, "counting")
            heuristic = lambda self, n: -200 * (n == -1)
    """)  # fmt: skip
    verdict = sweep("problem=two.py:TwoGoals")["astar_optimal"]
    assert verdict.verdict == "not_applicable" and "not 0 at a goal" in verdict.premise["en"]


def test_exceeds_allows_for_rounding_and_infinity():
    a = np.array([0.1 + 0.2, 1.000001, math.inf, math.inf, math.nan])
    assert audits.exceeds(a, np.array([0.3, 1, math.inf, 5, 0])).tolist() == [False, True, False, True, False]


@pytest.mark.parametrize(("name", "spaces"), [("starts", 1), ("goals", 3)])
def test_a_space_that_instances_share_is_counted_once(sweep, write, name, spaces):
    write("ring.py", """
        import search

        class Ring(search.Problem):
            def __init__(self, start, goal):
                self.start, self.goal = start, goal

            successors = lambda self, n: [("on", (n + 1) % 10, 1)]
            heuristic = lambda self, n: 1

        starts, goals = [Ring(n, 0) for n in (1, 2, 3)], [Ring(0, n) for n in (1, 2, 3)]
    """)  # fmt: skip
    found = sweep(f"problem=ring.py:{name} heuristic=heuristic,zero")
    verdict = found["admissible", "heuristic"]
    assert (verdict.checked, verdict.violations, found["dominates"].checked) == (10 * spaces, spaces, 10 * spaces)
    assert found["astar_contour", "astar zero"].checked == 3


@pytest.mark.parametrize(
    "line",
    [
        "problem=puzzle",
        "problem=graph problem.size=9 problem.goal=1",
        "problem=grid problem.file=campus problem.goal=1,1",
        "problem=hanoi problem.start=random",
        "problem=pancakes problem.size=4",
    ],
)
def test_a_built_in_heuristic_is_proved_for_any_number_of_starts(sweep, monkeypatch, line):
    monkeypatch.setattr(spaces, "MAX_SPACES", 1)
    assert sweep(f"{line} instances=3")["admissible"].verdict == "proved"
