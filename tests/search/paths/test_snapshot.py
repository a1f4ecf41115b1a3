"""Nothing that a user's strategy does to the problem outlasts its run."""

from collections import Counter, deque
from dataclasses import dataclass, field

import numpy as np
import pytest

import search
from search import snapshot, solve
from search.errors import BadSolution

EXITS = {"S": ["A", "G"], "A": ["G"], "G": []}


@dataclass(slots=True)
class Toll:
    cost: int = 1


class Maze(search.Problem):
    start, goal = "S", "G"
    closed = set()  # noqa: RUF012

    def __init__(self):
        self.extra = {"S": deque()}
        self.weights = np.ones(2)
        self.toll = Toll()
        self.jams = Counter(G=1)

    def successors(self, room):
        cost = self.weights[0] * self.toll.cost * self.jams["G"]
        return [(to, to, cost) for to in [*EXITS[room], *self.extra.get(room, ())] if to not in self.closed]


@pytest.mark.parametrize(
    "damage",
    [
        lambda p: EXITS["S"].pop(),
        lambda p: p.closed.add("G"),
        lambda p: p.extra["S"].append("nowhere"),
        lambda p: p.weights.fill(0),
        lambda p: p.jams.update("G"),
        lambda p: setattr(p.toll, "cost", 5),
        lambda p: setattr(Maze, "goal", "A"),
        lambda p: setattr(Maze, "is_goal", lambda self, room: True),
    ],
)
def test_damage_to_a_users_problem_is_undone_even_after_an_error(damage):
    def vandal(problem, heuristic):
        damage(problem)
        raise KeyError

    maze = Maze()
    with pytest.raises(KeyError):
        solve(maze, vandal)
    assert (maze.successors("S"), maze.is_goal("A")) == ([("A", "A", 1), ("G", "G", 1)], False)


@pytest.mark.parametrize(
    "damage",
    [
        lambda p: p.goals.append(p.start),
        lambda p: p.network.costs.fill(0),
        lambda p: p.network.names.reverse(),
        lambda p: p.network.tails.fill(0),
        lambda p: p.reversed().network.costs.fill(0),
        lambda p: p.heuristics.clear(),
    ],
)
def test_damage_to_a_graph_is_undone(damage):
    graph = search.Graph([("a", "b", 1), ("b", "c", 2)], "a", "c", directed=True, h={"a": 3})

    def vandal(problem, heuristic):
        damage(problem)
        return []

    with pytest.raises(BadSolution, match="not a goal"):
        solve(graph, vandal)
    assert solve(graph, "astar", "table").states == ["a", "b", "c"]
    assert list(graph.reversed().successors("c")) == [("b", "b", 2)]
    assert graph.state_graph(10).optimum("a") == 3


def test_a_large_network_is_locked_and_not_copied(monkeypatch):
    monkeypatch.setattr(snapshot, "MAX_COPIED", 0)
    graph = search.Graph([(n, n + 1, 2) for n in range(1000)], 0, 1000)
    with pytest.raises(ValueError, match="read-only"):
        solve(graph, lambda problem, heuristic: problem.network.costs.fill(0))
    assert graph.network.costs.flags.writeable and solve(graph, "ucs").cost == 2000
    assert len(snapshot.Snapshot(graph)._seen) < 100


def test_states_that_compare_by_identity_stay_themselves_and_lose_their_marks():
    @dataclass(eq=False)
    class Town:
        roads: list = field(default_factory=list)

    class Trip(search.Problem):
        goal = Town()
        start = Town([goal])
        successors = lambda self, town: [(to, to, 1) for to in town.roads]  # noqa: E731

    def marking(problem, heuristic):
        problem.start.visited = True
        return [action for action, _, _ in problem.successors(problem.start)]

    assert solve(Trip(), marking).states == [Trip.start, Trip.goal]
    assert not hasattr(Trip.start, "visited")
