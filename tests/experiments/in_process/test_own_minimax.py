"""A user's minimax in a sweep, and the claim that checks it."""

from pathlib import Path

import pytest

CODE = Path(__file__).parents[2] / "search" / "games"


@pytest.fixture(autouse=True)
def files(write):
    write("mine.py", (CODE / "course_code.py").read_text())
    write("board.py", (CODE / "course_board.py").read_text())


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("problem=game_tree strategy=mine.py:negamax", "held"),
        ("problem=game_tree problem.root=min strategy=mine.py:minimax_search", "held"),
        ("problem=game_tree strategy=mine.py:alpha_beta_cutoff_search", "held"),
        ("problem=game_tree strategy=mine.py:first_move", "refuted"),
        ("problem=game_tree strategy=mine.py:boastful", "refuted"),
        ("problem=tictactoe problem.moves=4 strategy=mine.py:two_ahead", "held"),
        ("problem=tictactoe problem.moves=4 strategy=mine.py:negamax strategy.depth_limit=3", "held"),
        ("problem=tictactoe problem.moves=4 strategy=mine.py:one_short", "refuted"),
        ("problem=tictactoe problem.moves=5 strategy=board.py:minimax", "held"),
        ("problem=tictactoe problem.moves=5 strategy=board.py:always_for_x", "refuted"),
        ("problem=board.py:initial_state problem.start=X...O...X strategy=board.py:minimax", "held"),
        ("problem=board.py:initial_state problem.start=X...O...X strategy=board.py:always_for_x", "refuted"),
        ("problem=mine.py:Matches problem.size=5 strategy=mine.py:minimax_search", "held"),
        ("problem=mine.py:Matches problem.size=5 strategy=mine.py:first_move", "refuted"),
        ("problem=mine.py:Matches problem.size=20 strategy=mine.py:alpha_beta_cutoff_search strategy.d=1", "undecided"),
    ],
)
def test_its_answers_are_checked(sweep, line, verdict):
    done = sweep(f"{line} instances=5")
    assert set(done.column("status")) == {"solved"}
    assert done["best_move"].verdict == verdict


def test_the_counterexample_names_a_better_move(sweep):
    done = sweep("problem=mine.py:Matches problem.size=5 strategy=mine.py:first_move")
    assert done["best_move"].counterexample["en"].endswith("move 1 is worth -1, and move 2 is worth 1")


def test_a_move_alone_can_be_optimal(sweep):
    done = sweep("-m problem=mine.py:Matches problem.size=4,5 strategy=mine.py:first_move")
    assert done.column("optimal") == [True, False]


def test_it_plays_matches(sweep):
    done = sweep(
        "-m problem=board.py:initial_state problem.start=X...O...X strategy=alphabeta,board.py:minimax match=true"
    )
    assert [found["outcomes"] for job, found in done.evidence.studies if job.kind == "match"] == [[0, 0]]
