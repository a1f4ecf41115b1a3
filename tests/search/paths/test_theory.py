"""Every strategy on random graphs, against theory and against a naive search written here."""

import math
from itertools import count, pairwise
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search

BUDGET = {"expanded": 3000}  # tree searches can go round a cycle for ever
DUPLICATES = ["closed", "ancestors", "parent", "none"]


class Case(NamedTuple):
    edges: list
    goals: list
    directed: bool
    shares: list  # of the true cost, which makes an h that is admissible and seldom consistent

    def digraph(self):
        graph = nx.DiGraph()
        graph.add_nodes_from([0, *self.goals])
        for a, b, cost in self.edges:
            for tail, head in [(a, b)] if self.directed else [(a, b), (b, a)]:
                graph.add_edge(tail, head, weight=min(cost, graph.get_edge_data(tail, head, {}).get("weight", cost)))
        return graph

    def to_goal(self, weight="weight"):
        graph = self.digraph()
        found = nx.multi_source_dijkstra_path_length(graph.reverse(), set(self.goals), weight=weight)
        return {node: found.get(node, math.inf) for node in graph}

    def h(self):
        return {n: cost * self.shares[n] if self.shares[n] else 0 for n, cost in self.to_goal().items()}

    def problem(self):
        loops = [(node, node, 1) for node in (0, *self.goals) if not any(node in edge[:2] for edge in self.edges)]
        return search.Graph(self.edges + loops, 0, self.goals, self.directed, self.h())


class Plain(search.Problem):
    """The same graph as a user would write it."""

    def __init__(self, graph):
        self.start, self.goals, self.successors = graph.start, graph.goals, graph.successors
        self.predecessors = graph.reversed().successors
        self.heuristic_values = dict(zip(graph.network.names, graph.table, strict=True))

    def is_goal(self, state):
        return state in self.goals

    def heuristic(self, state):
        return self.heuristic_values[state]


def cases(costs):
    node = st.integers(0, 7)
    return st.builds(
        Case,
        st.lists(st.tuples(node, node, st.sampled_from(costs)), min_size=5, max_size=20),
        st.lists(st.sampled_from([7, 6, 7, 5, 7, 6, 5, 0]), min_size=1, max_size=2),
        st.booleans(),
        st.lists(st.sampled_from([0, 0.5, 1]), min_size=8, max_size=8),
    )


EXACT = cases([0, 1, 2, 3, 7]) | cases([0, 0.25, 1, 1.5, 6])  # sums have no rounding, so ties are ties
ANY = EXACT | cases([0.1, 0.2, 0.3, 0.7, 2.1])
TIES = st.sampled_from(["low_h", "low_h_lifo", "fifo", "lifo"])


def conventions(goal_tests, duplicates):
    return st.builds(
        search.Convention,
        goal_test=st.sampled_from(goal_tests),
        duplicates=st.sampled_from(duplicates),
        reopen=st.booleans(),
        ties=TIES,
        order=st.sampled_from(["listed", "alphabetical"]),
    )


def hold_to_theory(case, problem, strategy, convention, direction="forward"):
    result = search.solve(problem, strategy, convention=convention, direction=direction, limits=BUDGET)
    best, fewest = case.to_goal()[0], case.to_goal(weight=lambda *_: 1)[0]
    convention = result.convention
    if result.status == "node_limit":
        assert convention.duplicates in ("none", "parent")
        return
    if result.status != "solved":
        assert result.actions is None
        assert result.status == "unsolvable" or strategy in ("beam", "irrevocable", "bounded_dfs")
        assert best == math.inf or (strategy, result.status) == ("irrevocable", "stuck")
        return
    graph = case.digraph()
    assert result.states[0] == 0 and result.states[-1] in case.goals and result.depth == len(result.actions)
    assert result.cost == pytest.approx(sum(graph[a][b]["weight"] for a, b in pairwise(result.states)))
    assert result.replay() == pytest.approx(result.cost)
    if strategy == "bfs" or (strategy == "iddfs" and (convention.reopen or convention.duplicates != "closed")):
        assert result.depth == fewest
    exact = convention.goal_test == "remove" and (convention.reopen or convention.duplicates != "closed")
    if strategy in ("bidirectional", "all_solutions") or (strategy == "ucs" and convention.goal_test == "remove"):
        assert result.cost == pytest.approx(best)
    if strategy in ("astar", "idastar", "rbfs", "mm") and exact:
        assert result.cost == pytest.approx(best)
    if strategy == "weighted_astar" and exact:
        assert result.cost <= 2 * best + 1e-9


STRATEGIES = [name for name, s in search.STRATEGIES.items() if s.family.name == "paths" and name != "jps"]


@pytest.mark.parametrize("strategy", STRATEGIES)
@given(ANY, conventions(["remove"], [None]), st.sampled_from(["forward", "backward"]))
def test_each_strategy_keeps_its_promises(strategy, case, convention, direction):
    if strategy == "all_solutions" and len(case.goals) > 1:
        direction = "forward"
    hold_to_theory(case, case.problem(), strategy, convention, direction)


@pytest.mark.parametrize("strategy", ["bfs", "astar", "iddfs", "idastar"])
@settings(max_examples=150)
@given(ANY, conventions(["remove"], DUPLICATES) | conventions(["generate"], [None]))
def test_promises_hold_under_every_convention(strategy, case, convention):
    hold_to_theory(case, case.problem(), strategy, convention)


@pytest.mark.parametrize("strategy", ["bfs", "astar", "idastar", "bidirectional"])
@given(ANY, conventions(["remove"], [None]))
def test_a_python_problem_gets_the_same_promises(strategy, case, convention):
    hold_to_theory(case, Plain(case.problem()), strategy, convention)


@given(ANY, st.integers(0, 4))
def test_a_depth_bound_finds_all_that_lies_within_it(case, limit):
    fewest = case.to_goal(weight=lambda *_: 1)[0]
    for strategy in ("bounded_dfs", "backtracking", "iddfs"):
        result = search.solve(case.problem(), strategy, depth_limit=limit)
        if fewest <= limit:
            assert result.status == "solved" and result.depth <= limit
        else:
            assert result.status in (["cutoff"] if fewest < math.inf else ["cutoff", "unsolvable"])


class Node(NamedTuple):
    path: tuple
    g: float
    number: int


def naive_graph_search(problem, h, strategy, convention):
    """The textbook's loop, on lists."""
    state = lambda node: node.path[-1]  # noqa: E731
    f = {"ucs": lambda n: n.g, "astar": lambda n: n.g + h[state(n)], "greedy": lambda n: h[state(n)]}.get(strategy)
    local = {"dfs": lambda n: 0, "local_best": lambda n: h[state(n)], "nearest": lambda n: n.g}.get(strategy)
    low_h = convention.ties.startswith("low_h") and strategy == "astar"
    age = -1 if convention.ties.endswith("lifo") and strategy != "dfs" else 1
    numbers, fs = count(1), []
    frontier, closed = [Node((0,), 0, 0)], []
    counters = {"expanded": 0, "generated": 1, "reopened": 0, "peak_frontier": 1, "peak_stored": 1}

    def found(node):
        below = {"expanded_below": sum(value < node.g for value in fs)} if strategy in ("ucs", "astar") else {}
        return counters | below | {"states": list(node.path)}

    if convention.goal_test == "generate" and problem.is_goal(0):
        return found(frontier[0])
    while frontier:
        if f:
            frontier.sort(key=lambda n: (f(n), h[state(n)] if low_h else 0, age * n.number))
        closed.append(node := frontier.pop(0))
        if convention.goal_test == "remove" and problem.is_goal(state(node)):
            return found(node)
        if counters["expanded"] == 100:
            break
        counters["expanded"] += 1
        fs.append(f and f(node))
        children = []
        for _, child, cost in problem.successors(state(node)):
            if convention.duplicates != "none" and node.path[-2:-1] == (child,):
                continue
            counters["generated"] += 1
            if convention.duplicates == "ancestors" and child in node.path:
                continue
            if convention.duplicates == "closed" and (old := [n for n in frontier + closed if state(n) == child]):
                cheaper = strategy in ("ucs", "astar") and node.g + cost < old[0].g
                if not cheaper or (old[0] in closed and not convention.reopen):
                    continue
                counters["reopened"] += old[0] in closed
                (closed if old[0] in closed else frontier).remove(old[0])
            children.append(Node((*node.path, child), node.g + cost, next(numbers)))
            counters["peak_frontier"] = max(counters["peak_frontier"], len(frontier + children))
            counters["peak_stored"] = max(counters["peak_stored"], len(frontier + children + closed))
            if convention.goal_test == "generate" and problem.is_goal(child):
                return found(children[-1])
        if local:
            frontier = sorted(children, key=lambda n: (local(n), age * n.number)) + frontier
        else:
            frontier += children
    return counters | {"states": None}


def same_counters(result, expected):
    assert {name: getattr(result, name) for name in expected} == expected


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "ucs", "greedy", "astar", "local_best", "nearest"])
@settings(max_examples=150)
@given(st.data(), EXACT, st.booleans(), TIES)
def test_graph_search_counts_as_the_naive_loop_does(strategy, choose, case, reopen, ties):
    rules = [("remove", "closed")]
    if strategy in ("bfs", "astar"):
        rules += [("generate", "closed"), *(("remove", duplicates) for duplicates in DUPLICATES)]
    convention = search.Convention("default", *choose.draw(st.sampled_from(rules)), reopen, ties)
    result = search.solve(case.problem(), strategy, convention=convention, limits={"expanded": 100})
    same_counters(result, naive_graph_search(case.problem(), case.h(), strategy, convention))


def naive_deepening(problem, h):
    """IDA* by recursion, a child at a time. With no h it deepens by steps."""
    counters, bound = {"expanded": 0, "generated": 1}, h[0] if h else 0

    def visit(path, g):
        if problem.is_goal(path[-1]):
            return path
        moves = [move for move in problem.successors(path[-1]) if path[-2:-1] != [move[1]]]
        if not h and len(path) > bound:
            beyond.extend(bound + 1 for move in moves if len(path) > 1 or move[1] != 0)
            return None
        counters["expanded"] += 1
        for _, child, cost in moves:
            counters["generated"] += 1
            if child in path:
                continue
            if h and g + cost + h[child] > bound:
                beyond.append(g + cost + h[child])
            elif found := visit([*path, child], g + cost):
                return found
        return None

    while True:
        beyond = [math.inf]
        if (path := visit([0], 0)) or (bound := min(beyond)) == math.inf:
            return counters | {"states": path}


@settings(max_examples=150)
@given(EXACT)
def test_deepening_counts_as_recursion_does(case):
    same_counters(search.solve(case.problem(), "idastar"), naive_deepening(case.problem(), case.h()))
    same_counters(search.solve(case.problem(), "iddfs"), naive_deepening(case.problem(), None))
