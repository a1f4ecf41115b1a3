"""Traces of games, against cases worked by hand and against a plain minimax."""

import functools
import itertools
import operator
import re
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import search
from search import Connect4, GameTree, Nim, TicTacToe, heuristics
from search.tracing.trace import Trace


class TakeAway(search.Game):
    start = 7

    def successors(self, n):
        return [(take, n - take) for take in (1, 2, 3) if take <= n]

    def utility(self, n):
        return -1


def drawn(trace):
    return [
        (trace.nodes[node].name, look.get("label", ""), *look["marks"]) for node, look in trace.view().nodes.items()
    ]


def test_a_cut_on_equality():
    trace = search.solve(GameTree([[3, 5], [3, 1]]), "alphabeta", trace=True).trace
    assert drawn(trace) == [
        ("MAX", "v=3 α=3 β=∞", "max", "principal"),
        ("MIN", "v=3 α=-∞ β=3", "min", "principal"),
        ("3", "", "max", "principal"),
        ("5", "", "max"),
        ("MIN", "v≤3 α=3 β=3", "min"),
        ("3", "", "max"),
        ("1", "", "cut"),
    ]
    assert [row["cut"] for row in trace.records] == [0, 0, 0, 0, 0, 1]
    assert "α=3 ≥ β=3: cut move 2." in trace.text()


def test_a_table_hit():
    shared = [5, 9]
    trace = search.solve(GameTree([[12, shared], [shared]]), "alphabeta", table=True, trace=True).trace
    assert [(row["depth"], row["value"]) for row in trace.records if row["event"] == "table"] == [(2, 9)]


def test_the_first_moves_of_tic_tac_toe():
    result = search.solve(TicTacToe(), "minimax", "open_lines", depth_limit=2, trace=True)
    values = [label for _, label, *_ in drawn(result.trace) if label.startswith("MIN")]
    assert values == [f"MIN v={value}" for value in (-1, -2, -1, -2, 1, -2, -1, -2, -1)]
    assert "<svg" in result._repr_html_()


HOLDS = {"": operator.eq, "=": operator.eq, "≤": operator.le, "≥": operator.ge}
BOUND = r"v([=≤≥])(-?\d+(?:\.\d+)?)"
SWITCHES = [
    dict(zip(("ordering", "table", "deepening", "expert"), on, strict=True))
    for on in itertools.product((False, True), repeat=4)
]


def check_every_bound(game, strategy="alphabeta", **options):
    """Check labels, rows of PATH and captions against a plain minimax. Returns how many bounds were shown."""
    evaluate = heuristics.find(game, None)

    @functools.cache
    def negamax(state, depth, scale):
        if not (moves := list(game.successors(state))):
            return scale * game.utility(state)
        if depth == 0:
            return evaluate(game, state)
        return max(-negamax(child, depth and depth - 1, scale) for _, child in moves)

    trace = search.solve(game, strategy, trace=True, **options).trace
    parents = {child: (parent, move) for parent, child, move, _ in trace.edges}

    @functools.cache
    def line_to(node):
        """The nodes from the root to this one, and its position."""
        if node not in parents:
            return [node], game.start
        parent, move = parents[node]
        nodes, state = line_to(parent)
        return [*nodes, node], next(child for legal, child in game.successors(state) if str(legal) == move)

    def check(node, relation, bound):
        nodes, state = line_to(node)
        ply = len(nodes) - 1
        value = negamax(state, None, 1) if limit is None else negamax(state, limit - ply, game.win_scale)
        assert HOLDS[relation](game.sign * (-1) ** ply * value, float(bound)), step.caption
        shown.append(bound)

    shown = []
    for step, view in trace.replay():
        caption = step.caption["en"]
        if step.fresh:
            limit = next(map(int, re.findall(r"to depth (\d+)", caption)), None)
        for node, key, label in step.nodes:
            for found in re.findall(BOUND, label) if key == "label" else ():
                check(node, *found)
        for node, cells in view.tables["PATH"]:
            if cells[2]:
                check(node, *re.fullmatch(r"([≤≥]?)(.+)", cells[2]).groups())
        for words, *found in re.findall(rf"(\(depth \d+\): |root has |){BOUND}", caption):
            place = int(words.strip("(depth): ")) if "depth" in words else 0 if words else -1
            check(line_to(step.focus)[0][place], *found)
    return len(shown)


@st.composite
def shared_trees(draw):
    """Each level's nodes take their children from the level below, so positions are reached in several ways."""
    level = draw(st.lists(st.integers(-4, 4), min_size=2, max_size=6))
    for _ in range(draw(st.integers(2, 5))):
        below = st.sampled_from(range(len(level))).map(level.__getitem__)
        level = [draw(st.lists(below, min_size=1, max_size=3)) for _ in range(3)]
    return level


@settings(max_examples=60)
@given(
    shared_trees(), st.sampled_from(SWITCHES), st.sampled_from([None, None, 2, 3, 4]), st.sampled_from(["max", "min"])
)
@example(
    [[[[10, 11], [9, 12]], [[14, 15], [13, 14]]], [[[5, 2], [4, 1]], [[3, 22], [20, 21]]]], SWITCHES[0], None, "max"
)
def test_every_bound_shown_for_a_tree_is_true(tree, switches, depth, root):
    assert check_every_bound(GameTree(tree, root), depth_limit=depth, **switches)


@pytest.mark.parametrize("switches", SWITCHES, ids=lambda switches: "+".join(filter(switches.get, switches)))
@pytest.mark.parametrize(
    ("game", "depth"),
    [
        (TicTacToe("XO..X...O"), None),
        (TicTacToe("X...O...X"), 3),
        (Nim([1, 2, 3]), None),
        (TakeAway(), None),
        (Connect4("23163416124767223154467471272416755633"[:33]), None),
    ],
)
def test_every_bound_shown_for_a_game_is_true(game, depth, switches):
    assert check_every_bound(game, "alphabeta_tuned", depth_limit=depth, **switches)


@pytest.mark.parametrize("strategy", ["minimax", "alphabeta", "alphabeta_tuned"])
@pytest.mark.parametrize("steps", [7, 400])
@pytest.mark.parametrize(
    ("game", "depth"),
    [(TicTacToe("X...O...."), None), (Nim([2, 3]), None), (TakeAway(), None), (Connect4("4453"), 3)],
)
def test_tracing_changes_no_counter(game, depth, steps, strategy):
    plain, traced = (search.solve(game, strategy, depth_limit=depth, trace=trace) for trace in (False, steps))
    assert replace(traced, trace=None, seconds=0) == replace(plain, seconds=0)
    assert traced.variation == plain.variation
    trace = Trace.from_json(traced.trace.to_json())
    assert (len(trace.records), trace.complete) == (min(steps, plain.generated), plain.generated <= steps)
    if trace.complete:
        assert sum(row["event"] == "expanded" for row in trace.records) == plain.expanded
        assert sum(step.fresh for step in trace.steps) == plain.passes


def test_a_named_tree_with_min_at_the_root():
    game = GameTree(["r", ["p", ("a", 4), ("b", 6)], ["q", ("c", 7), ("d", 1)]], root="min")
    result = search.solve(game, "alphabeta", trace=True)
    assert (result.value, result.variation) == (6, ["p", "b"])
    assert [(name, label) for name, label, *_ in drawn(result.trace)] == [
        ("r", "MIN v=6 α=-∞ β=6"),
        ("p", "MAX v=6 α=6 β=∞"),
        ("a", "v=4"),
        ("b", "v=6"),
        ("q", "MAX v≥7 α=7 β=6"),
        ("c", "v=7"),
        ("d", ""),
    ]
