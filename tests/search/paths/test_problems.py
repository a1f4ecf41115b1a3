"""Hanoi, rivers, queens and tours, and what all the built-in problems have in common."""

import csv
import pickle
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import TSP, Graph, Grid, Hanoi, Puzzle, Queens, shared_problems, solve
from search.cities import Cities, held_karp
from search.paths import estimators
from search.paths.judge import list_space
from search.paths.problems import hanoi
from search.paths.problems.graph import graph
from search.paths.problems.grid import grid
from search.paths.problems.tiles import instances as tiles

COUNTERS = ["status", "cost", "actions", "states", "expanded", "generated", "reopened", "peak_frontier", "peak_stored"]
BUILT_IN = [
    (Puzzle, ["724506831", "blank_first"]),
    (Graph, ["romania"]),
    (Grid, ["marsh", None, None, 8]),
    (Hanoi, [3, 4]),
    (Queens, [6]),
    (TSP, [np.random.default_rng(0).random((6, 2))]),
]


def counters(result):
    return {name: getattr(result, name) for name in COUNTERS}


def in_python(kind):
    class Plain(kind):
        def successors(self, state):
            return super().successors(state)

    return Plain


@pytest.mark.parametrize(("kind", "arguments"), BUILT_IN)
@pytest.mark.parametrize("strategy", ["astar", "idastar"])
def test_compiled_rules_count_as_the_python_ones_do(kind, arguments, strategy):
    problem, conventions = kind(*arguments), [{}, {"order": "alphabetical"}]
    conventions += [{"duplicates": "none"}] if strategy == "idastar" and kind in (Puzzle, Grid) else []
    for convention in conventions:
        options = {"convention": convention, "limits": {"expanded": 3000}}
        compiled = solve(problem, strategy, **options)
        assert counters(compiled) == counters(solve(in_python(kind)(*arguments), strategy, **options))
        assert counters(compiled) == counters(solve(problem, strategy, **options))
    assert counters(compiled) == counters(pickle.loads(pickle.dumps(compiled)))


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_a_tour_from_the_goal_counts_as_in_python(size):
    matrix = np.random.default_rng(size).integers(1, 30, (size, size)) * (1 - np.eye(size))  # one way is not the other
    tsp, plain = TSP(matrix=matrix), in_python(TSP)(matrix=matrix)
    best = min(sum(matrix[a, b] for a, b in pairwise((0, *tour, 0))) for tour in permutations(range(1, size)))
    for strategy, direction in ("ucs", "backward"), ("bidirectional", "forward"):
        result = solve(tsp, strategy, direction=direction)
        assert counters(result) == counters(solve(plain, strategy, direction=direction))
        assert result.cost == best


@pytest.mark.parametrize(("kind", "arguments"), BUILT_IN[:5])
def test_a_subclass_with_new_rules_inherits_no_old_answers(kind, arguments):
    problem = in_python(kind)(*arguments)
    assert problem.known_optimum() is None and problem.space_key() != kind(*arguments).space_key()
    with pytest.raises(search.Unsuitable, match="predecessors"):
        solve(problem, "bidirectional")


@pytest.mark.parametrize(
    "problem", [Hanoi(4), Queens(6), TSP(BUILT_IN[-1][1][0]), search.Farmer(), search.Missionaries()]
)
def test_the_usual_heuristic_is_admissible(problem):
    space = list_space(problem)
    assert np.all(estimators.estimates(problem, None, space.states) <= space.cost_to_goal + 1e-9)


@pytest.mark.parametrize(
    "draw",
    [
        tiles.instances,
        lambda count, seed: tiles.instances(count, seed, size=4, depth="any"),
        lambda count, seed: graph.instances(count, seed, size=50),
        lambda count, seed: grid.instances(count, seed, size=11),
        lambda count, seed: grid.instances(count, seed, file="campus"),
        lambda count, seed: hanoi.instances(count, seed, size=5, start="random"),
        lambda count, seed: shared_problems.tours(count, seed, size=6),
    ],
)
def test_a_random_instance_depends_on_seed_and_number_alone(draw):
    def walk(instance):
        state, seen = instance.problem.start, [instance.problem.goal]
        for step in range(40):
            seen.append(moves := list(instance.problem.successors(state)))
            state = moves[step % len(moves)][1] if moves else state
        return seen

    few = [walk(instance) for instance in draw(4, 7)]
    assert few == [walk(draw(9, 7)[place]) for place in (3, 2, 1, 0)][::-1]
    assert few != [walk(instance) for instance in draw(4, 8)]


@pytest.mark.parametrize(
    "problem", [*(kind(*given) for kind, given in BUILT_IN), search.Farmer(), search.Missionaries()]
)
def test_problems_can_be_sent_to_another_process(problem):
    assert counters(solve(pickle.loads(pickle.dumps(problem)), "astar")) == counters(solve(problem, "astar"))


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        (Graph, [5, 1, 2]),
        (Graph, [[1, 2], 1, 2]),
        (Graph, [[([1], 2)], 2, 2]),
        (Graph, [{"AB": {"C": 1}}, "A", "B"]),
        (Graph, [[(1, 2)], 1, 2, True, [1, 2]]),
        (Graph, [[(1, 2)], 1, 2, True, {1: -np.inf}]),
        (Grid, [5]),
        (Grid, [["..."], (0, 0), [(1, 0), (2,)]]),
        (TSP, [[(1, 2), (3,)]]),
        (TSP, [[("a", "b")]]),
        (TSP, [[(0, 0)] * 3, np.zeros((2, 2))]),
        (Hanoi, [3, 3, "ABD"]),
    ],
)
def test_arguments_of_the_wrong_shape_are_refused(kind, arguments):
    with pytest.raises(search.InputError):
        kind(*arguments)


def test_hanoi():
    assert len(list_space(Hanoi(2)).states) == 9
    assert [solve(Hanoi(n), "astar").cost for n in range(1, 9)] == [2**n - 1 for n in range(1, 9)]
    four_pegs = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]
    assert [solve(Hanoi(n, 4), "astar").replay() for n in range(1, 11)] == four_pegs
    assert [Hanoi(n, 4).known_optimum()[0] for n in range(1, 11)] == four_pegs


@pytest.mark.parametrize("strategy", ["bfs", "astar", "bidirectional"])
def test_rivers(strategy):
    assert solve(search.Farmer(), strategy).cost == 7
    assert solve(search.Missionaries(), strategy).cost == 11
    assert solve(search.Missionaries(4), strategy).status == "unsolvable"


def test_queens():
    assert len(list_space(Queens(8)).goals) == 92
    assert solve(Queens(8), "idastar").actions == [1, 5, 8, 6, 3, 7, 2, 4]
    assert solve(Queens(3), "astar").status == "unsolvable"


@given(st.integers(1, 6), st.integers(0, 1000))
def test_tours_agree_with_trying_them_all(size, seed):
    matrix = np.random.default_rng(seed).integers(0, 9, (size, size)) * (1 - np.eye(size))
    best = min(matrix[tour, np.roll(tour, -1)].sum() for tour in permutations(range(size)))
    problem = TSP(matrix=matrix)
    assert held_karp(matrix) == best
    for result in solve(problem, "astar", "mst"), solve(problem, "bidirectional"):
        assert result.cost == best == problem.cities.length(problem.steps(result.actions))


def test_tsplib_distances_round_as_published():
    assert Cities([(0, 0), (1.5, 2)], metric="EUC_2D").matrix[0, 1] == 3
    assert Cities([(0, 0), (0, 0.50)], metric="GEO").matrix[0, 1] == 93


def test_tsplib_optima(data):
    with (data / "tsp/optima.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 17
    for row in rows:
        problem, optimal = TSP(data / "tsp" / row["file"]), int(row["optimal"])
        assert len(problem.cities) == int(row["dimension"])
        if row["tour_file"] or len(problem.cities) <= 17:
            assert problem.known_optimum()[0] == optimal
        else:
            assert problem.known_optimum() is None
        if len(problem.cities) <= 17:
            assert solve(problem, "astar").replay() == optimal
