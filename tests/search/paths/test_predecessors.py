"""Every built-in problem with a known goal can be searched from there, by a user's strategy too."""

from collections import Counter

import networkx as nx
import pytest

import search
from search.paths.problems.pancakes import Pancakes

ONE_WAY = [("a", "b", 1), ("b", "c", 2), ("c", "a", 5), ("a", "c", 7), ("c", "d", 1)]
CASES = [
    (search.Graph(ONE_WAY, "a", "d", directed=True), "zero"),
    (search.Graph("romania"), "table"),
    (search.Grid("marsh"), "manhattan"),
    (search.Grid("marsh", neighbours=8), "octile"),
    (search.Puzzle("123405", width=3), "manhattan"),
    (search.Hanoi(3), "misplaced"),
    (Pancakes([3, 1, 4, 2]), "gap"),
    (search.Farmer(), "crossings"),
    (search.Missionaries(), "crossings"),
    (search.TSP([(0, 0), (4, 1), (5, 6), (1, 7), (9, 3)]), "mst"),
]
IDS = [f"{type(problem).__name__}-{name}" for problem, name in CASES]


def all_moves(problem):
    """(state, action, child, cost), by `successors` alone."""
    states = [problem.start]
    moves = []
    for state in states:
        for action, child, cost in problem.successors(state):
            moves.append((state, action, child, cost))
            if child not in states:
                states.append(child)
    return states, moves


@pytest.mark.parametrize(("problem", "name"), CASES, ids=IDS)
def test_predecessors_are_the_moves_that_lead_here(problem, name):
    states, moves = all_moves(problem)
    listed = [(before, action, state, cost) for state in states for action, before, cost in problem.predecessors(state)]
    assert Counter(move for move in listed if move[0] in states) == Counter(moves)


@pytest.mark.parametrize(("problem", "name"), CASES, ids=IDS)
def test_the_backward_heuristic_never_exceeds_the_way_from_the_start(problem, name):
    states, moves = all_moves(problem)
    graph = nx.MultiDiGraph((state, child, {"weight": cost}) for state, _, child, cost in moves)
    true = nx.single_source_dijkstra_path_length(graph, problem.start)
    found = {}

    def look(problem, heuristic):
        back = problem.reversed()
        found.update({state: heuristic(back, state) for state in states})

    search.solve(problem, look, name)
    assert all(found[state] <= true[state] + 1e-9 for state in states)
    assert found[problem.goal] > 0 or name in ("zero", "table")


def test_a_strategy_that_goes_backward_is_counted():
    def from_the_goal(problem, heuristic):
        plans = {problem.goal: []}
        waiting = [problem.goal]
        for state in waiting:
            if state == problem.start:
                return plans[state]
            for action, before, _ in problem.predecessors(state):
                if before not in plans:
                    plans[before] = [action, *plans[state]]
                    waiting.append(before)
        return None

    result = search.solve(search.Hanoi(3), from_the_goal)
    assert (result.cost, result.from_goal) == (7, True)
    assert 7 <= result.expanded < 27


def test_changed_rules_have_no_predecessors():
    class Clockwise(search.Hanoi):
        def successors(self, state):
            return [move for move in super().successors(state) if move[0] in ("A>B", "B>C", "C>A")]

    with pytest.raises(search.Unsuitable, match="needs predecessors"):
        search.solve(Clockwise(), "bidirectional")
    with pytest.raises(NotImplementedError):
        search.solve(Clockwise(), lambda problem, heuristic: problem.predecessors(problem.goal))
