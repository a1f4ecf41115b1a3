import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import search
from search import Graph, solve
from search.paths.engine import buckets
from search.paths.problems.graph.network import Network


def directed(text, **more):
    """Edges as `SA1 SB3`, from S to G."""
    return Graph([(edge[0], edge[1], int(edge[2:] or 1)) for edge in text.split()], "S", "G", True, **more)


@pytest.mark.parametrize(
    ("example", "strategy", "route", "cost"),
    [
        ("maze", "bfs", "S0 S4 S5 S8 S9 Sg", 5),
        ("maze", "dfs", "S0 S4 S5 S8 S9 Sg", 5),
        ("roads", "ucs", "A C D E", 8),
        ("roads", "bfs", "A B E", 9),
        ("family_tree", "backtracking", "A B2 E1", 2),
        ("reopening", "astar", "S A B G", 5),
        ("romania", "greedy", "Arad Sibiu Fagaras Bucharest", 450),
        ("romania", "astar", "Arad Sibiu Rimnicu Vilcea Pitesti Bucharest", 418),
    ],
)
def test_examples(example, strategy, route, cost):
    result = solve(Graph(example), strategy)
    assert (" ".join(result.states), result.cost) == (route, cost)


def test_an_inconsistent_heuristic_needs_reopening():
    assert solve(Graph("reopening"), "astar").reopened == 1
    assert solve(Graph("reopening"), "astar", convention={"reopen": False}).cost == 6


def test_a_cheaper_way_to_an_open_node_replaces_the_dearer():
    assert solve(directed("SA1 SB5 AB1 BG1"), "ucs").cost == 3


@pytest.mark.parametrize("edges", ["SB SA AC CD BD DG", "SA SB AC CD BD DG"])
def test_a_closed_set_does_not_hide_a_shallower_visit(edges):
    assert solve(directed(edges), "bounded_dfs", depth_limit=3).states == list("SBDG")


def test_the_goal_test_on_generation_spoils_uniform_cost():
    graph = directed("SG5 SA1 AG1")
    assert [solve(graph, "ucs", convention={"goal_test": test}).cost for test in ("remove", "generate")] == [2, 5]


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "ucs", "iddfs", "idastar", "beam", "bidirectional"])
def test_a_start_that_is_the_goal(strategy):
    result = solve(Graph("romania", "Bucharest"), strategy)
    assert (result.status, result.cost, result.expanded, result.actions) == ("solved", 0, 0, [])


def test_rome_agrees_with_scipy(data):
    path, cheapest = data / "graphs/rome99.gr", {}
    for line in path.read_text().splitlines():
        if line.startswith("a"):
            tail, head, cost = map(int, line.split()[1:])
            cheapest[tail, head] = min(cost, cheapest.get((tail, head), cost))
    pairs = np.random.default_rng(0).integers(1, 3354, (200, 2)).tolist()
    matrix = csr_array((list(cheapest.values()), np.array(list(cheapest), "i4").T))
    for (start, goal), row in zip(pairs, dijkstra(matrix, indices=[start for start, _ in pairs]), strict=True):
        graph = Graph(path, start, goal)
        results = solve(graph, "ucs"), solve(graph, "ucs", direction="backward"), solve(graph, "bidirectional")
        assert [result.cost for result in results] == [row[goal]] * 3


def test_networkx_graphs_and_matrices():
    graph = nx.DiGraph([(0, 1, {"weight": 2}), (1, 2), (0, 2, {"weight": 9})])
    for source in (graph, nx.to_scipy_sparse_array(graph), nx.to_numpy_array(graph)):
        assert solve(Graph(source, 0, 2), "ucs").cost == 3
        assert solve(Graph(source, 2, 0), "ucs").status == "unsolvable"


def test_a_number_and_its_text_name_the_same_node():
    assert solve(Graph([(1, 2)], "1", "2"), "bfs").states == [1, 2]
    assert solve(Graph([("1", "2")], 1, 2), "bfs").states == ["1", "2"]


@pytest.mark.parametrize("cost", [-1, float("nan"), float("inf"), "far", None])
def test_bad_costs_are_refused(cost):
    with pytest.raises(search.InputError, match="cost"):
        Graph([("S", "G", cost)], "S", "G")


def test_a_misspelt_node_gets_a_suggestion():
    with pytest.raises(search.InputError, match="Did you mean 'Arad'"):
        Graph("romania", "Arrad")


@pytest.mark.parametrize("ties", ["low_h", "lifo"])
@pytest.mark.parametrize("costs", ["uniform", "heavy", "few", "huge"])
def test_a_crowded_open_keeps_the_order_of_the_heap(costs, ties, monkeypatch):
    """On a large graph, nodes wait in a calendar. These costs overflow its days, and its ring."""
    rng, size = np.random.default_rng(1), 30_000
    tails, heads = rng.integers(size, size=(2, 5 * size))
    weights = {"heavy": rng.pareto(0.5, 5 * size), "few": rng.choice([0, 0.5, 1.5], 5 * size)}.get(costs)
    weights = rng.random(5 * size) * (1e200 if costs == "huge" else 1) if weights is None else weights
    network = Network(range(size), tails, heads, weights, True)
    h = {node: rng.choice([-2, 0.3, np.inf]) for node in range(100, 3000)}
    problem, matrix = Graph(network, 0, 1, h=h), csr_array((network.costs, network.heads, network.first))

    def runs():
        results = (solve(problem, strategy, convention={"ties": ties}) for strategy in ("ucs", "astar"))
        return [(r.cost, r.states, r.expanded, r.generated, r.reopened, r.peak_frontier) for r in results]

    crowded = runs()
    assert crowded[0][0] == pytest.approx(dijkstra(matrix, indices=0)[1]) and crowded[0][-1] > 2 * buckets.CROWDED
    assert solve(problem, "bidirectional").cost == pytest.approx(crowded[0][0])
    monkeypatch.setattr(network, "stride", None)
    assert runs() == crowded


@pytest.mark.parametrize("strategy", ["ucs", "astar", "bidirectional", "idastar"])
@pytest.mark.parametrize(
    ("name", "value", "cost"), [("start", "Sibiu", 278), ("goal", "Sibiu", 140), ("goals", ["Sibiu", "Zerind"], 75)]
)
def test_setting_an_end_takes_effect(strategy, name, value, cost):
    graph = Graph("romania")
    setattr(graph, name, value)
    result = solve(graph, strategy)
    assert result.cost == result.replay() == cost == solve(graph, "ucs", direction="backward").cost
    with pytest.raises(search.InputError, match="Unknown node"):
        setattr(graph, name, "Atlantis")
