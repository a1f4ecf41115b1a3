"""Monte Carlo tree search, against true values and against the textbook's UCT."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import solve
from search.games import judge
from search.heuristics import zero


class Plain(search.Game):
    """The same game, with no compiled form."""

    def __init__(self, game):
        self.start = game.start
        self.successors = game.successors
        self.utility = game.utility
        self.wins_only = game.wins_only


def playouts(game, count, **options):
    return solve(game, "mcts", limits={"evaluated": count}, **options)


def test_it_never_loses_at_tic_tac_toe():
    """From either side, against every way of playing."""
    game = search.TicTacToe()
    waiting = {game.start, *(child for _, child in game.successors(game.start))}
    while waiting:
        position = game.at(waiting.pop())
        after = position.after([playouts(position, 10_000).move])
        for _, reply in game.successors(after):
            if game.successors(reply):
                waiting.add(reply)
            else:
                assert game.utility(reply) == 0, f"lost from {position.start}"


TREES = st.recursive(st.integers(-1, 1), lambda sub: st.lists(sub, min_size=1, max_size=3), max_leaves=12)


@given(st.lists(TREES, min_size=1, max_size=3), st.sampled_from(["max", "min"]), st.integers(0, 99))
def test_it_finds_a_best_move_and_nears_the_value(nested, root, seed):
    game = search.GameTree(nested, root)
    truth = judge.solution(game, None, zero)
    result = playouts(game, 20_000, seed=seed)
    assert dict(truth.moves)[result.move] == truth.value
    assert result.value == pytest.approx(truth.value, abs=0.1)
    assert result.exact is False
    assert sum(found.visits for found in result.move_values.values()) == result.evaluated == 20_000


@given(st.lists(st.integers(-50, 50), min_size=2, max_size=6, unique=True), st.sampled_from([0, 0.5, 2**0.5, 3]))
def test_on_one_ply_it_is_ucb1(leaves, c):
    rewards = [leaf / (max(leaves) - min(leaves)) for leaf in leaves]
    visits = [1] * len(leaves)
    while sum(visits) < 200:
        bounds = [mean + c * math.sqrt(math.log(sum(visits)) / n) for mean, n in zip(rewards, visits, strict=True)]
        visits[bounds.index(max(bounds))] += 1
    assert playouts(search.GameTree(leaves), 200, exploration=c).visits == visits


@pytest.mark.parametrize("game", [search.TicTacToe("X...O...."), search.GameTree([[3, [5, 1]], [4, 2], 1])])
def test_python_rules_give_the_same_search(game):
    quick, plain = playouts(game, 1500, seed=3), playouts(Plain(game), 1500, seed=3)
    assert (quick.move_values, quick.generated) == (plain.move_values, plain.generated)
    assert playouts(game, 1500, seed=4).move_values != quick.move_values


class Endless(search.Game):
    start = 0

    def successors(self, n):
        return [] if n < 0 else [("on", n + 1)] + [("resign", -1)] * (n == 0)

    def utility(self, n):
        return math.inf


def test_endless_lines_are_draws_and_infinite_utilities_have_a_mean():
    result = playouts(Endless(), 10)
    assert (result.move, result.value) == ("on", 0)
    assert -math.inf < result.move_values["resign"].value < 0


def test_budgets():
    game = search.TicTacToe()
    usual = solve(game, "mcts")
    assert (usual.status, usual.evaluated) == ("solved", 10_000)
    clocked = solve(game, "mcts", limits={"seconds": 0})
    assert (clocked.status, clocked.evaluated) == ("solved", 1)
    for limits, status in [
        ({"expanded": 5}, "node_limit"),
        ({"seconds": 0, "evaluated": 100}, "timeout"),
        ({"memory_mb": 0.01}, "memory_limit"),
    ]:
        result = solve(game, "mcts", limits=limits)
        assert result.status == status
        assert result.move in range(1, 10)
    assert solve(game, "mcts", limits={"expanded": 5}).expanded == 5
    assert playouts(game, 0).value is None


def test_a_finished_game_has_no_move():
    result = playouts(search.TicTacToe("XXXOO...."), 5)
    assert (result.move, result.value) == (None, -1)


@pytest.mark.parametrize("root", ["max", "min"])
def test_the_trace_is_of_the_same_search(root):
    game = search.GameTree([[3, [5, 1]], [4, 2], 1], root)
    result = playouts(game, 30, trace=True)
    assert result.move_values == playouts(game, 30).move_values
    records = result.trace.records
    assert [record["step"] for record in records] == list(range(1, 31))
    table = {cells[0]: cells[1:] for _, cells in result.trace.view().tables["MOVES"]}
    for move, found in result.move_values.items():
        rewards = [row["reward"] for row in records if (row["selected"] or row["expanded"]).startswith(str(move))]
        assert (len(rewards), sum(rewards) / len(rewards)) == (found.visits, pytest.approx(found.value))
        assert table[str(move)] == [found.visits, round(found.value, 2)]
    assert "回传" in result.trace.text("zh")
    assert len(playouts(game, 30, trace=7).trace.records) == 7
