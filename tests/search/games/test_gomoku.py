"""Gomoku, against rules that are written out cell by cell."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search
from search import Gomoku, InputError, solve
from search.games import judge
from search.games.match import play
from search.games.problems.gomoku.game import instances
from search.games.problems.gomoku.patterns import patterns
from search.heuristics import zero


def winning_moves(game, mark):
    """The empty cell of each five in a line that holds four of these stones."""
    rows = game.start.split("\n")
    found = set()
    for y, x, (down, right) in product(range(game.size), range(game.size), [(0, 1), (1, 0), (1, 1), (-1, 1)]):
        cells = [(y + i * down, x + i * right) for i in range(5)]
        if all(0 <= y < game.size and x < game.size for y, x in cells):
            marks = [rows[y][x] for y, x in cells]
            if marks.count(mark) == 4 and "." in marks:
                y, x = cells[marks.index(".")]
                found.add(f"{chr(65 + x)}{game.size - y}")
    return found


def marks(game):
    return "OX" if game.start.count("X") > game.start.count("O") else "XO"


def random_game(size, seed):
    """Each position of a game between random players, but for the last."""
    rng = random.Random(seed)
    game = Gomoku(size=size)
    while moves := game.successors(game.start):
        yield game
        game = game.at(rng.choice(moves)[1])


SIZES = st.sampled_from([5, 6, 9, 15, 19])


@settings(max_examples=12)
@given(SIZES, st.integers(0, 999))
def test_it_takes_a_win_in_one_and_blocks_a_loss_in_one(size, seed):
    for game in list(random_game(size, seed))[-6:]:
        wins, threats = (winning_moves(game, mark) for mark in marks(game))
        assert {move for move, child in game.successors(game.start) if game.utility(child)} == wins
        tuned = solve(game, game.usual_strategy, limits={"evaluated": 400})
        sampled = solve(game, "mcts", limits={"evaluated": 20})
        if wins or threats:
            assert {tuned.move, sampled.move} <= (wins or threats)
        if wins:
            assert (tuned.value, tuned.exact) == (game.start.count("."), True)


@settings(max_examples=12)
@given(SIZES, st.integers(0, 999), st.integers(0, 24))
def test_the_compiled_search_agrees_with_plain_minimax(size, seed, played):
    game = list(random_game(size, seed))[: played + 1][-1]
    depth = 3 if size == 5 else 2 if size < 15 else 1
    truth = judge.solution(game, depth, patterns)
    plain = solve(game, "minimax", depth_limit=depth)
    assert (plain.value, plain.evaluated) == (truth.value, truth.leaves)
    tuned = solve(game, "alphabeta_tuned", depth_limit=depth)
    assert tuned.value == dict(truth.moves)[tuned.move] == truth.value
    assert {move: found.value for move, found in tuned.move_values.items()} == dict(truth.moves)


@settings(max_examples=15)
@given(st.sampled_from([5, 6]), st.integers(0, 999))
def test_an_exact_value_is_that_of_the_whole_game(size, seed):
    game = list(random_game(size, seed))[: size * size - 5][-1]
    if game.start.count(".") <= 7:
        result = solve(game, "alphabeta_tuned")
        assert (result.value, result.exact) == (judge.solution(game, None, zero).value, True)


@pytest.mark.parametrize("candidates", [1, 361])
def test_the_number_of_candidates(candidates):
    game = Gomoku("A1 S19 J10", 19, candidates)
    near = 6 + 6 + 16  # of two corners and the centre
    assert solve(game, "minimax", depth_limit=1).evaluated == len(game.candidates(game.start)) == min(candidates, near)


class Interpreted(Gomoku):
    def utility(self, state):
        return super().utility(state)


@pytest.mark.parametrize("kind", [Gomoku, Interpreted])
def test_a_win_found_among_candidates_is_not_exact(kind):
    result = solve(kind("D4 A1 E4 A2 C4 G7", 7), "alphabeta", depth_limit=3)
    assert result.move in ("B4", "F4")
    assert (result.value, result.exact) == (41 * Gomoku.win_scale, False)


class Blinkered(search.Game):
    """Its candidates leave out the only winning move."""

    start = "start"

    def successors(self, state):
        return [("draw", 0), ("win", -1)] if state == "start" else []

    def utility(self, state):
        return state

    def candidates(self, state):
        return {"draw"}


def test_candidates_of_a_users_game_serve_only_estimates():
    whole = solve(Blinkered(), "alphabeta_tuned")
    assert (whole.move, whole.value, whole.exact) == ("win", 1, True)
    narrowed = solve(Blinkered(), "alphabeta", depth_limit=5, trace=True)
    assert (narrowed.move, narrowed.value, narrowed.exact) == ("draw", 0, False)


def test_the_shapes_rank_as_players_rank_them():
    open_two = "H8 A1 I8 O1"
    closed_three = "H8 G8 I8 A1 J8 O1"
    open_three = "H8 A15 I8 A1 J8 O1"
    four = "H8 G8 I8 A1 J8 O1 K8 A15"
    worths = [patterns(None, Gomoku(moves).start) for moves in (open_two, open_three, four)]
    assert 0 < worths[0] < worths[1] < worths[2]
    assert patterns(None, Gomoku(closed_three).start) < worths[1] / 10


def test_deepening_beats_depth_two():
    def deep(game):
        return solve(game, "alphabeta_tuned", limits={"evaluated": 10_000}).move

    def shallow(game):
        return solve(game, "alphabeta", depth_limit=2).move

    games = [instance.problem for instance in instances(2, 0, moves=2)]
    assert [play(game, deep, shallow) for game in games] == [1, 1]


BOARD = ".....\n...O.\n..X..\n.X...\n....."


@pytest.mark.parametrize(
    "typed",
    [
        "C3 D4 B2",
        "c3d4b2",
        "1. c3, 2. d4, 3. b2",
        "Ｃ３，Ｄ４、Ｂ２",
        ["C3", "D4", "B2"],
        "...../...O./..X../.X.../.....",
        "+++++ +++o+ ++x++ +x+++ +++++",
        "  A B C D E\r\n5 . . . . .\r\n4 . . . O .\r\n3 . . X . .\r\n2 . X . . .\r\n1 . . . . .\r\n",
        "  0 1 2 3 4\n0 . . . . .\n1 . . . ○ .\n2 . . ● . .\n3 . ● . . .\n4 . . . . .",
        "0,0,0,0,0\n0,0,0,2,0\n0,0,1,0,0\n0,1,0,0,0\n0,0,0,0,0\n\n",
        [[0] * 5, [0, 0, 0, 2, 0], [0, 0, 1, 0, 0], [0, 1, 0, 0, 0], [0] * 5],
        "[[0,0,0,0,0], [0,0,0,-1,0], [0,0,1,0,0], [0,1,0,0,0], [0,0,0,0,0]]",
    ],
)
def test_positions_as_they_are_typed(typed):
    assert Gomoku(typed, 5).start == BOARD


@pytest.mark.parametrize("title", ["", "棋局\n", "\nGomoku, game 1\n\n"])
def test_a_position_in_a_file(tmp_path, title):
    game = Gomoku("A1 S19 J10", 19)
    (tmp_path / "board.txt").write_text(title + game.describe(game.start), encoding="utf-16")
    assert instances(None, 0, file=tmp_path / "board.txt")[0].problem.start == game.start


@pytest.mark.parametrize(
    ("typed", "size", "message"),
    [
        ("H8 H8", 15, "taken"),
        ("H8 P1", 15, "A1 to O15"),
        ("A0", 15, "off the board"),
        ("(7,7) (7,8)", 15, "such as H8"),
        ("A1 B1 A2 B2 A3 B3 A4 B4 A5 B5", 15, "after the end"),
        ("", 20, "problem.size"),
        (BOARD, 9, "side of 5"),
        (BOARD[:-6], None, "square"),
        (BOARD.replace("O", "X"), None, "cannot arise"),
    ],
)
def test_bad_positions(typed, size, message):
    with pytest.raises(InputError, match=message):
        Gomoku(typed, size)
