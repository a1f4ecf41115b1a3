"""Alpha-beta, under every setting, against a recursive minimax."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import solve
from search.games import judge
from search.games.problems.openings import random_opening
from search.instances import generator

SWITCHES = st.fixed_dictionaries({name: st.booleans() for name in ("ordering", "table", "deepening", "expert")})
DEPTHS = st.none() | st.integers(1, 5)


def brute_force(game, state, depth, evaluate, scale):
    """The value and the number of leaves."""
    children = [child for _, child in game.successors(state)]
    if not children or depth == 0:
        return (evaluate(game, state) if children else scale * game.utility(state)), 1
    below = [brute_force(game, child, depth and depth - 1, evaluate, scale) for child in children]
    return max(-value for value, _ in below), sum(leaves for _, leaves in below)


def hold_to_brute_force(game, depth, evaluate, switches):
    scale = game.win_scale if depth else 1
    value, leaves = brute_force(game, game.start, depth, evaluate, scale)
    assert judge.minimax(game, depth, evaluate) == (value, leaves)
    plain = solve(game, "minimax", evaluate, depth_limit=depth)
    assert (plain.value, plain.evaluated) == (value, leaves)
    result = solve(game, "alphabeta", evaluate, depth_limit=depth, **switches)
    assert result.value == value
    assert result.passes > 1 or result.evaluated <= leaves
    for line in (plain.variation, result.variation):  # every move of it keeps the value
        for played in range(len(line) + 1):
            left = depth and depth - played
            assert brute_force(game, game.after(line[:played]), left, evaluate, scale)[0] == value * (-1) ** played
        assert len(line) == depth or not list(game.successors(game.after(line)))


class Dag(search.Game):
    """Positions are shared, also between depths."""

    start = 0

    def __init__(self, nodes):
        self.nodes = nodes

    def successors(self, n):
        return [(i, n + step) for i, step in enumerate(self.nodes[n][0]) if n + step < len(self.nodes)]

    def utility(self, n):
        return self.nodes[n][1]


VALUES = st.integers(-3, 3) | st.sampled_from([0.5, -math.inf, math.inf])


@given(st.lists(st.tuples(st.lists(st.integers(1, 4), max_size=3), VALUES), min_size=1, max_size=14), DEPTHS, SWITCHES)
def test_python_games(nodes, depth, switches):
    hold_to_brute_force(Dag(nodes), depth, lambda game, n: game.nodes[n][1], switches)


@given(
    st.recursive(st.integers(-5, 5), lambda sub: st.lists(sub, min_size=1, max_size=4), max_leaves=40), DEPTHS, SWITCHES
)
def test_trees(nested, depth, switches):
    hold_to_brute_force(search.GameTree([nested]), depth, search.heuristics.zero, switches)


@pytest.mark.parametrize(
    ("game", "moves"),
    [(search.TicTacToe(), 3), (search.Connect4(), 35), (search.Nim([2, 3, 3]), 1), (search.Nim([5, 7], "grundy"), 1)],
)
@given(seed=st.integers(0, 999), depth=DEPTHS, switches=SWITCHES)
def test_built_in_games(game, moves, seed, depth, switches):
    game = random_opening(game, moves, generator(seed, 1))
    if (game.state_count(None) or 0) > 5000:  # the opening ended early
        depth = min(depth or 3, 3)
    hold_to_brute_force(game, depth, search.heuristics.find(game, None), switches)


def test_a_python_evaluation_on_a_compiled_game():
    def corners(game, state):
        return sum(state[cell] == "X" for cell in (0, 2, 6, 8)) / 4

    hold_to_brute_force(search.TicTacToe(), 3, corners, {"table": True, "ordering": True})


@pytest.mark.parametrize("game", [search.TicTacToe("X...O.X.."), search.GameTree([[3, 5], [1, [7, 2]]], "min")])
@given(depth=DEPTHS, switches=SWITCHES)
def test_the_value_of_each_move(game, depth, switches):
    truth = dict(judge.solution(game, depth, search.heuristics.find(game, None)).moves)
    found = solve(game, "alphabeta", depth_limit=depth, **switches).move_values
    assert {move: one.value for move, one in found.items()} == truth
    assert depth or all(one.exact for one in found.values())
