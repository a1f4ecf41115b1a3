"""Huge and tiny costs, against sums of exact fractions."""

import math
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import Graph, solve

OPTIMAL = ["ucs", "astar", "bidirectional", "idastar"]


def detours(first, direct, half, count):
    """One large edge, and then many places where two steps are just cheaper than one."""
    edges = [("S", 0, first)]
    for n in range(count):
        edges += [(n, n + 1, direct), (n, f"m{n}", half), (f"m{n}", n + 1, half)]
    return Graph(edges, "S", count, directed=True)


@pytest.mark.parametrize("strategy", OPTIMAL)
@pytest.mark.parametrize("first", [10**12, 2**52])
def test_whole_costs_are_compared_exactly(strategy, first):
    assert solve(detours(first, 3, 1, 3), strategy).cost == first + 6


@pytest.mark.parametrize("strategy", ["ucs", "astar", "bidirectional"])
@pytest.mark.parametrize("gain", [9e-12, 1e-12, 2e-13])
def test_small_gains_do_not_add_up(strategy, gain):
    result = solve(detours(1.5, 3 * gain, gain, 500), strategy)
    assert result.cost == pytest.approx(1.5 + 1000 * gain, rel=1e-11, abs=0)


@pytest.mark.parametrize("strategy", OPTIMAL)
def test_the_smallest_floats(strategy):
    graph = Graph([("S", "G", 1.5e-323), ("S", "A", 5e-324), ("A", "G", 5e-324)], "S", "G", directed=True)
    assert solve(graph, strategy).states == ["S", "A", "G"]


@pytest.mark.parametrize("strategy", [*OPTIMAL, "bfs", "iddfs", "backtracking"])
def test_a_cost_that_no_float_holds_is_refused_only_if_it_is_the_answer(strategy):
    edges = [("S", "A", 1e308), ("A", "G", 1e308)]
    with pytest.raises(search.InputError, match=r"larger than 1\.8e308"):
        solve(Graph(edges, "S", "G", directed=True), strategy)
    assert solve(Graph([("S", "G", 1), *edges], "S", "G", directed=True), strategy).cost == 1


COSTS = st.sampled_from([0, 1, 2, 3, 10**12, 10**12 + 1, 10**15, 0.1, 0.2, 0.3, 1e-300, 1e300])


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), COSTS), max_size=18), st.sampled_from(OPTIMAL))
def test_any_mix_of_sizes(edges, strategy):
    edges = [*edges, (0, 6, 1e301)]
    exact = nx.MultiDiGraph([(a, b, {"weight": Fraction(cost)}) for a, b, cost in edges])
    least = nx.dijkstra_path_length(exact, 0, 6)
    found = solve(Graph(edges, 0, 6, directed=True), strategy).cost
    assert found == least if least.denominator == 1 and least < 2**53 else math.isclose(found, least, rel_tol=1e-11)


def test_rounding_alone_reopens_nothing():
    class Field(search.Problem):
        start, goal = (0, 0), (150, 60)

        def successors(self, cell):
            for dx, dy in (1, 0), (1, 1), (0, 1):
                x, y = cell[0] + dx, cell[1] + dy
                if x <= 150 and y <= 60 and (x != 140 or y == 0):
                    yield (dx, dy), (x, y), math.hypot(dx, dy)

        def heuristic(self, cell):
            dx, dy = 150 - cell[0], 60 - cell[1]
            return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)

    result = solve(Field(), "astar")
    assert result.expanded > 5000 and result.reopened == 0
