"""The claims of AND/OR search and games hold of our strategies, and are refuted by broken ones."""

import dataclasses
import math

import pytest

from experiments.store import publishing
from search import STRATEGIES
from search.games import solving
from search.games.solving import Plan

RANDOM_GRAPHS = "problem=andor problem.sharing=0.2 problem.cycles=0.1 instances=15"
TREES = "problem=game_tree problem.ordering=best instances=3"


@pytest.fixture
def sabotage(monkeypatch):
    return lambda name, function: monkeypatch.setitem(
        STRATEGIES, name, dataclasses.replace(STRATEGIES[name], function=function)
    )


@pytest.mark.parametrize("cost", ["sum", "max"])
def test_andor_claims_hold(sweep, cost):
    found = sweep(f"{RANDOM_GRAPHS} problem.cost={cost} strategy=andor_bfs,andor_dfs,andor_random,aostar repeats=2")
    assert set(found.column("status")) == {"solved", "unsolvable"} and len(found.rows) == 75
    assert {verdict.verdict for verdict in found.verdicts} == {"held", "proved"}
    assert found["admissible"].verdict == "proved"


def test_a_blind_search_under_aostars_name_is_refuted(sweep, sabotage):
    sabotage("aostar", lambda task, levels: STRATEGIES["andor_dfs"].function(task))
    verdict = sweep(f"{RANDOM_GRAPHS} strategy=aostar")["aostar_optimal"]
    assert verdict.verdict == "refuted" and verdict.excess > 0


def test_giving_up_at_once_is_refuted(sweep, sabotage):
    aostar = STRATEGIES["aostar"].function
    sabotage("andor_bfs", lambda task: aostar(task._replace(h=lambda node: math.inf)))
    assert sweep(f"{RANDOM_GRAPHS} strategy=andor_bfs")["solvability_agrees"].verdict == "refuted"


def test_an_overestimate_is_not_aostars_fault(sweep, write):
    write("over.yaml", "start: S\nprimitive: [t]\nnodes: {S: {or: [A, B]}, A: {or: [t]}, B: {or: {t: 5}}}\nh: {A: 9}")
    found = sweep("problem=andor problem.file=over.yaml")
    assert (found["aostar_optimal"].verdict, found["aostar_optimal"].excess) == ("not_applicable", 4)
    assert (found["admissible"].verdict, found["admissible"].violations) == ("refuted", 1)


@pytest.mark.parametrize(
    "where",
    [
        TREES,
        "problem=tictactoe problem.moves=3 instances=4 strategy.depth_limit=2,null",
        "problem=nim instances=4",
        "problem=connect4 problem.moves=32 instances=4 strategy.depth_limit=3,null",
    ],
)
def test_game_claims_hold(sweep, where):
    found = sweep(f"{where} strategy=minimax,alphabeta,alphabeta_tuned")
    assert {v.verdict for v in found.verdicts if v.claim in ("minimax_value", "alphabeta_equals_minimax")} == {"held"}
    assert {v.verdict for v in found.verdicts if "tuned" not in v.subject} == {"held"}
    assert False not in found.column("optimal") and True in found.column("optimal")


def test_a_search_that_stops_short_is_refuted(sweep, sabotage):
    for name in ("minimax", "alphabeta"):
        sabotage(name, lambda **settings: Plan(2, prune=True))
    found = sweep(f"{TREES} strategy=minimax,alphabeta")
    assert found["alphabeta_equals_minimax"].verdict == found["minimax_value"].verdict == "refuted"


def test_not_pruning_misses_the_best_case(sweep, sabotage):
    sabotage("alphabeta", lambda **settings: Plan(None))
    found = sweep(f"{TREES} strategy=alphabeta")
    assert (found["alphabeta_best_case"].verdict, found["alphabeta_fewer_leaves"].verdict) == ("refuted", "held")


def test_searching_twice_in_secret_is_refuted(sweep, monkeypatch):
    honest = solving.one_pass

    def twice(searcher, state, depth):
        honest(searcher, state, depth)
        searcher.passes = 0
        return honest(searcher, state, depth)

    monkeypatch.setattr(solving, "one_pass", twice)
    assert sweep("problem=game_tree problem.file=cutoff")["alphabeta_fewer_leaves"].verdict == "refuted"


def test_a_match_is_played_from_both_sides(sweep):
    found = sweep("problem=tictactoe heuristic=zero strategy.depth_limit=1,9 match=true")
    assert [study["outcomes"] for job, study in found.evidence.studies if job.kind == "match"] == [[-1, -1]]


@pytest.mark.parametrize("size", [2, 3])
def test_where_queens_have_no_solution_no_run_is_optimal(sweep, size):
    (row,) = sweep(f"problem=queens problem.size={size} strategy=annealing limits.evaluated=500").rows
    assert (row["status"], row["cost"], row["optimal_cost"], row.get("optimal")) == ("node_limit", 1, math.inf, None)


def test_an_infinite_value_reaches_the_table(sweep, write):
    write("last.py", """
        import math, search

        class Last(search.Game):
            start = 1
            successors = lambda self, n: [("take", 0)] * n
            utility = lambda self, n: -math.inf
    """)  # fmt: skip
    (row,) = publishing.rows(sweep("problem=last.py:Last").evidence)
    assert (row["value"], row["optimal_cost"], row["optimal"]) == (math.inf, math.inf, True)
