"""RBFS, MM, weighted IDA* and the search for all solutions, against networkx and against recursion written here."""

import math
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search
from search import Graph, Puzzle, Queens, Unsuitable, solve
from search.paths.running import lister
from tests.search.paths.test_theory import ANY, EXACT, TIES, Plain, conventions
from tests.search.paths.test_watching import Listed, traced

SHARES = st.lists(st.sampled_from([0, 0.5, 1]), min_size=8, max_size=8)


def least_cost(case):
    return case.to_goal()[0]


def cost_of(result):
    assert result.status in ("solved", "unsolvable")
    return result.replay() if result.status == "solved" else math.inf


# Weighted IDA*.


@given(ANY, st.sampled_from([0, 1.5, 4]), st.sampled_from(["ancestors", "closed"]))
def test_weighted_idastar_is_within_its_weight(case, weight, duplicates):
    problem = case.problem() if duplicates == "closed" else Plain(case.problem())
    result = solve(problem, "idastar", weight=weight, convention={"duplicates": duplicates})
    assert least_cost(case) - 1e-9 <= cost_of(result) <= max(weight, 1) * least_cost(case) + 1e-9


def test_a_weight_trades_cost_for_effort_and_shows_in_f():
    result = traced(Plain(Graph("romania")), "idastar", weight=2)
    rows = [(row["node"], row["h"], row["f"], row["bound"]) for row in result.trace.records]
    assert rows == [
        ("Arad", 366, 732, 732),
        ("Sibiu", 253, 646, 732),
        ("Fagaras", 176, 591, 732),
        ("Bucharest", 0, 450, 732),
    ]
    assert "Over the bound: Timisoara, Zerind." in result.trace.steps[1].caption["en"]


# RBFS.


class TooLong(Exception):
    pass


def naive_rbfs(problem, h, convention, most):
    """By recursion. Returns the status, the path, and the nodes expanded and generated."""
    counts = Counter(generated=1)
    age = -1 if convention.ties.endswith("lifo") else 1

    def call(path, g, f, limit):
        if problem.is_goal(path[-1]):
            return path, f
        if counts["expanded"] == most:
            raise TooLong
        counts["expanded"] += 1
        children = []
        for _, child, cost in problem.successors(path[-1]):
            if convention.duplicates != "none" and path[-2:-1] == [child]:
                continue
            counts["generated"] += 1
            if convention.duplicates != "ancestors" or child not in path:
                tie = h[child] if convention.ties.startswith("low_h") else 0, age * len(children)
                children.append([max(g + cost + h[child], f), tie, child, g + cost])
        while children:
            children.sort()
            best = children[0]
            if best[0] > limit or best[0] == math.inf:
                return None, best[0]
            alternative = children[1][0] if len(children) > 1 else math.inf
            found, best[0] = call([*path, best[2]], best[3], best[0], min(limit, alternative))
            if found:
                return found, best[0]
        return None, math.inf

    try:
        path = call([0], 0, h[0], math.inf)[0] if h[0] < math.inf else None
    except TooLong:
        return "node_limit", None, most, counts["generated"]
    return "solved" if path else "unsolvable", path, counts["expanded"], counts["generated"]


@settings(max_examples=150)
@given(EXACT, st.sampled_from(["ancestors", "parent", "none"]), TIES)
def test_rbfs_is_optimal_and_counts_as_recursion_does(case, duplicates, ties):
    problem = Plain(case.problem())
    result = solve(problem, "rbfs", convention={"duplicates": duplicates, "ties": ties}, limits={"expanded": 200})
    expected = naive_rbfs(problem, case.h(), result.convention, 200)
    assert (result.status, result.states, result.expanded, result.generated) == expected
    assert result.status == "node_limit" or cost_of(result) == least_cost(case)


def test_rbfs_gives_the_textbooks_figure():
    trace = traced(Graph("romania"), "rbfs").trace
    assert [(row["event"], row["node"], row["f"], row["bound"]) for row in trace.records] == [
        ("expanded", "Arad", 366, math.inf),
        ("expanded", "Sibiu", 393, 447),
        ("expanded", "Rimnicu Vilcea", 413, 415),
        ("backed_up", "Rimnicu Vilcea", 417, 415),
        ("expanded", "Fagaras", 415, 417),
        ("backed_up", "Fagaras", 450, 417),
        ("expanded", "Rimnicu Vilcea", 417, 447),
        ("expanded", "Pitesti", 417, 447),
        ("goal", "Bucharest", 418, 447),
    ]
    assert "So the f of Rimnicu Vilcea rises from 413 to 417." in trace.steps[4].caption["en"]


class Corridor(search.Problem):
    """Each cell has a door to a dead end. A state is (cell, whether it is behind the door)."""

    start = 0, False
    goal = 1500, False

    def successors(self, state):
        cell, is_behind = state
        return [] if is_behind else [("door", (cell, True), 1), ("on", (cell + 1, False), 1)]

    def heuristic(self, state):
        return 1500 - state[0] - state[1]


def test_rbfs_stores_only_the_children_along_a_deep_path():
    result = solve(Corridor(), "rbfs")
    assert (result.cost, result.expanded, result.peak_stored) == (1500, 3000, 3001)


def test_rbfs_forgets_a_python_problems_states():
    class Words(search.Problem):
        start, goal = "", "b" * 11

        def successors(self, word):
            return [(letter, word + letter, 1) for letter in "ab"]

    result = solve(Words(), "rbfs", lambda problem, word: 0)
    assert (result.states[-2:], result.peak_stored) == (["b" * 10, "b" * 11], 25)


# MM.


class BothWays(Plain):
    """Its heuristic reads the goal, so it serves the reversed problem too."""

    def __init__(self, case, shares):
        super().__init__(case.problem())
        from_start = nx.single_source_dijkstra_path_length(case.digraph(), 0)
        self.back = [share and share * from_start.get(node, math.inf) for node, share in enumerate(shares)]
        self.goal = None

    def heuristic(self, state):
        return self.heuristic_values[state] if self.goal is None else self.back[state]


@settings(max_examples=200)
@given(ANY, SHARES, conventions(["remove"], ["closed", "reached"]), st.sampled_from(["same", "zero"]))
def test_mm_is_optimal_and_meets_in_the_middle(case, shares, convention, backward_h):
    if not convention.reopen:  # then h must be consistent
        case = case._replace(shares=[case.shares[0]] * 8)
        shares = [shares[0]] * 8
    result = solve(BothWays(case, shares), "mm", backward_h=backward_h, convention=convention, trace=True)
    assert cost_of(result) == pytest.approx(least_cost(case))
    farthest = max((row["g"] for row in result.trace.records), default=0)
    assert farthest <= least_cost(case) / 2 + 1e-9
    assert result.status != "solved" or result.farthest_g == pytest.approx(farthest)


def test_mm_does_not_turn_round_a_heuristic_that_may_know_only_the_goal():
    problem = Listed([(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 5, 1), (0, 5, 5)], h=[4, 3, 2, 1, 0, 0])
    assert solve(problem, "mm").settings == {"backward_h": "zero"}
    assert solve(problem, "mm", backward_h="same").settings == {"backward_h": "same"}
    assert solve(Graph("romania"), "mm", backward_h="same").settings == {"backward_h": "zero"}  # a table cannot be


def test_mm_turns_round_a_built_in_heuristic():
    board = Puzzle("867254301")
    result = solve(board, "mm", trace=40)
    assert (result.cost, result.farthest_g) == (31, 15)
    first_steps = result.trace.records
    assert {row["side"]: row["h"] for row in first_steps if not row["depth"]} == {"forward": 21, "backward": 21}


def test_each_side_breaks_ties_by_the_names_of_its_own_nodes():
    edges = [(0, 2, 1), (0, 1, 1), (3, 5, 1), (4, 5, 1), (1, 3, 9), (2, 4, 9)]
    result = solve(Listed(edges, [0] * 6), "mm", convention={"ties": "alphabetical", "order": "listed"}, trace=True)
    assert [row["node"] for row in result.trace.records][:4] == ["0", "5", "1", "2"]


class Swaps(search.ArrayProblem):
    """Sort by swapping neighbours. The least cost is the number of pairs that are out of order."""

    start, goal, actions = (3, 1, 2, 0), (0, 1, 2, 3), 3

    def move(self, state, action):
        state[action], state[action + 1] = state[action + 1], state[action]
        return 1

    def predecessors(self, state):
        return self.successors(state)

    def is_goal(self, state):
        return state[0] == 0 and state[1] == 1 and state[2] == 2

    def heuristic(self, state):
        return int(state[0] != self.goal[0])


@pytest.mark.parametrize("backward_h", ["zero", "same"])
def test_mm_runs_an_array_problem_and_its_heuristic_as_python(backward_h):
    result = solve(Swaps(), "mm", backward_h=backward_h)
    assert (result.replay(), result.farthest_g) == (5, 2)


# All the solutions.


def simple_paths(edges, goal, cutoff):
    """By networkx, as the names of their edges."""
    graph = nx.MultiDiGraph()
    graph.add_nodes_from([0, goal])
    graph.add_edges_from((tail, head, f"e{number}") for number, (tail, head, _) in enumerate(edges))
    return [[name for _, _, name in path] for path in nx.all_simple_edge_paths(graph, 0, goal, cutoff)]


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([0, 1, 2.5])), min_size=10, max_size=22),
    st.sampled_from([None, None, 1, 3]),
    st.sampled_from(["forward", "backward"]),
)
def test_all_solutions_are_the_simple_paths(edges, limit, direction):
    expected = simple_paths(edges, 5, limit)
    result = solve(Listed(edges, None), "all_solutions", depth_limit=limit, direction=direction)
    assert (result.count, sorted(result.solutions)) == (len(expected), sorted(expected))
    assert result.cost == min((sum(edges[int(name[1:])][2] for name in path) for path in expected), default=None)
    assert (result.status == "solved") == bool(expected)


@given(EXACT)
def test_a_solution_ends_at_the_first_goal_that_it_meets(case):
    graph = case.digraph()
    paths = [[0]] if 0 in case.goals else nx.all_simple_paths(graph, 0, set(case.goals))
    expected = {tuple(path[1:]) for path in paths if not set(path[:-1]) & set(case.goals)}
    assert set(map(tuple, solve(case.problem(), "all_solutions").solutions)) == expected


@pytest.mark.parametrize(("size", "count"), [(1, 1), (3, 0), (6, 4), (8, 92)])
def test_the_published_counts_of_queens(size, count):
    result = solve(Queens(size), "all_solutions")
    assert result.count == len(set(map(tuple, result.solutions))) == count
    assert result.status == ("solved" if count else "unsolvable")


def test_only_so_many_are_kept_and_all_are_counted(monkeypatch):
    result = solve(Queens(8), "all_solutions", keep=2)
    assert (result.count, result.solutions) == (92, [[1, 5, 8, 6, 3, 7, 2, 4], [1, 6, 8, 3, 7, 4, 2, 5]])
    monkeypatch.setattr(lister, "MAX_KEPT_STATES", 30)
    assert len(solve(Queens(8), "all_solutions").solutions) == 3


def test_a_search_that_is_stopped_has_its_solutions_so_far_and_no_count():
    result = solve(Queens(8), "all_solutions", limits={"expanded": 200})
    assert (result.status, result.count, result.solutions[0]) == ("node_limit", None, [1, 5, 8, 6, 3, 7, 2, 4])


def test_a_board_is_not_visited_twice():
    """The 12 boards of a 2 by 2 puzzle form a ring, so there is one way round in each direction."""
    result = solve(Puzzle("1 2 0 3"), "all_solutions")
    assert sorted(map(len, result.solutions)) == [1, 11]


def test_the_trace_numbers_the_solutions_and_ends_on_the_cheapest():
    edges = [(0, 5, 9), (0, 1, 1), (1, 5, 1), (0, 5, 4)]
    result = traced(Listed(edges, None), "all_solutions")
    assert [f"This is solution {number}." in result.trace.text() for number in (1, 2, 3, 4)] == [True] * 3 + [False]
    assert list(pairwise(result.states)) == [(0, 1), (1, 5)]


@pytest.mark.parametrize(
    ("strategy", "settings"),
    [
        ("rbfs", {"convention": {"duplicates": "closed"}}),
        ("rbfs", {"convention": {"goal_test": "generate"}}),
        ("mm", {"convention": "princeton"}),
        ("all_solutions", {"convention": {"duplicates": "none"}}),
        ("all_solutions", {"direction": "backward"}),
    ],
)
def test_what_would_change_the_algorithm_is_refused(strategy, settings):
    with pytest.raises(Unsuitable, match=strategy):
        solve(Graph("romania", goal=["Bucharest", "Iasi"]), strategy, **settings)
