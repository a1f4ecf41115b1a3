"""The claims on Monte Carlo tree search, and on a game with candidate moves."""

from pathlib import Path

import pytest

from search.games import sampling
from search.games.engine import interpreted

CODE = Path(__file__).parents[2] / "search" / "games"
TICTACTOE = "problem=tictactoe problem.moves=4 instances=8 strategy=mcts"


def test_its_claims_hold_and_its_value_is_not_judged(sweep):
    done = sweep(TICTACTOE)
    assert {verdict.claim: verdict.verdict for verdict in done.verdicts} == {
        "mcts_best_move": "held",
        "mcts_explores": "held",
    }
    assert set(done.column("exact")) == {False}
    assert set(done.column("optimal")) == {None}


@pytest.mark.parametrize("settings", ["strategy.exploration=0", "strategy.exploration=9", "limits.evaluated=12"])
def test_it_explores_whatever_the_settings(sweep, settings):
    assert sweep(f"{TICTACTOE} {settings}")["mcts_explores"].verdict == "held"


def test_min_at_the_root_wants_the_least(sweep, write):
    write("tree.txt", "[[1, 2], [3, 9]]")
    done = sweep("problem=game_tree problem.file=tree.txt problem.root=min strategy=mcts")
    assert (done.column("move"), done["mcts_best_move"].verdict) == ([1], "held")


def test_a_search_that_does_not_explore_is_refuted(sweep, monkeypatch):
    searcher = sampling.TreeSearcher
    monkeypatch.setattr(sampling, "TreeSearcher", lambda game, exploration, *rest: searcher(game, 0, *rest))
    assert sweep(TICTACTOE)["mcts_explores"].verdict == "refuted"


def test_a_search_that_backs_up_for_the_wrong_player_is_refuted(sweep, write, monkeypatch):
    write("mine.py", (CODE / "course_code.py").read_text())
    line = "problem=mine.py:Matches problem.size=5 strategy=mcts limits.evaluated=300"
    assert sweep(line)["mcts_best_move"].verdict == "held"
    monkeypatch.setattr(interpreted, "checked_value", lambda value, *_: -value)
    assert sweep(line)["mcts_best_move"].verdict == "refuted"


def test_it_draws_with_perfect_play(sweep):
    done = sweep("-m problem=tictactoe problem.start=X...O.... strategy=alphabeta,mcts match=true")
    assert [found["outcomes"] for job, found in done.evidence.studies if job.kind == "match"] == [[0, 0]]


def test_a_users_minimax_and_ours_are_judged_on_the_same_candidates(sweep, write):
    write("mine.py", (CODE / "course_code.py").read_text())
    done = sweep(
        "-m problem=gomoku problem.size=9 problem.moves=2 instances=2 strategy=alphabeta,mine.py:negamax "
        "strategy.depth_limit=2"
    )
    assert {verdict.verdict for verdict in done.verdicts} == {"held"}
    assert {"best_move", "alphabeta_equals_minimax"} <= {verdict.claim for verdict in done.verdicts}
