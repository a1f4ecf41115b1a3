import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree

import search
from search import TSP, Function, solve
from search.cities import Cities
from search.local.problems.tours import alpha


def length(matrix, tour):
    return sum(matrix[a - 1][b - 1] for a, b in itertools.pairwise([*tour, tour[0]]))


def random_matrix(size, symmetric, seed, highest=50):
    matrix = np.random.default_rng(seed).integers(1, highest, (size, size)) * (1 - np.eye(size, dtype=int))
    return np.minimum(matrix, matrix.T) if symmetric else matrix


@given(st.integers(2, 60), st.booleans(), st.sampled_from([1, 7]), st.integers(1, 3000), st.integers(0, 99))
def test_chains_keep_the_cost_and_the_budget(size, symmetric, unit, budget, seed):
    matrix = random_matrix(size, symmetric, seed) / unit
    result = solve(TSP(matrix=matrix), "iterated", seed=seed, patience=5, limits={"evaluated": budget})
    assert sorted(result.solution) == list(range(1, size + 1))
    assert result.curve["best"][-1] == pytest.approx(length(matrix, result.solution), rel=1e-12)
    assert result.evaluated == budget


@given(st.integers(1, 8), st.booleans(), st.integers(0, 99))
def test_tiny_tours_reach_the_optimum(size, symmetric, seed):
    matrix = random_matrix(size, symmetric, seed)
    least = min(length(matrix, (1, *rest)) for rest in itertools.permutations(range(2, size + 1)))
    assert solve(TSP(matrix=matrix), "iterated", seed=seed, limits={"evaluated": 3000}).cost == least


@pytest.mark.parametrize("symmetric", [True, False])
def test_a_huge_length_for_a_missing_road_does_not_swallow_the_others(symmetric):
    matrix = random_matrix(12, symmetric, 0).astype(float)
    matrix[matrix > 25] = 1e20
    problem = TSP(matrix=matrix)
    result = solve(problem, "iterated", limits={"evaluated": 5000})
    assert result.cost == result.curve["best"][-1] == problem.least_cost()[0] < 1e20


@pytest.mark.parametrize("as_matrix", [False, True])
@pytest.mark.parametrize("copies", [1, 12])
def test_clusters_and_duplicates_on_a_circle(copies, as_matrix):
    angles = np.concatenate([start + np.arange(12 // copies) / 1000 for start in range(6)])
    corners = np.c_[np.cos(angles), np.sin(angles)]
    polygon = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T).sum()
    cities = Cities(np.random.default_rng(0).permutation(np.repeat(corners, copies, axis=0)))
    problem = TSP(matrix=cities.matrix) if as_matrix else TSP(cities)
    assert solve(problem, "iterated", limits={"evaluated": 20_000}).cost == pytest.approx(polygon)


@pytest.mark.parametrize(("strategy", "settings"), [("iterated", {}), ("memetic", {"chains": True})])
def test_chains_find_the_best_tour_of_a_lattice(strategy, settings):
    problem = TSP(list(itertools.product(range(12), repeat=2)))
    result = solve(problem, strategy, limits={"evaluated": 100_000}, **settings)
    assert (result.cost, result.evaluated) == (144, 100_000)
    assert result.curve["best"][-1] == pytest.approx(144)


def test_many_cities_at_each_place_are_no_harder_than_one():
    places = np.random.default_rng(0).random((15, 2))
    problem = TSP(np.tile(places, (20, 1)))
    result = solve(problem, "iterated", limits={"evaluated": 5000})
    assert (result.solution[0], sorted(result.solution)) == (1, list(range(1, 301)))
    assert result.cost == pytest.approx(TSP(places).least_cost()[0])


def test_alpha_is_what_an_edge_adds_to_the_spanning_tree():
    matrix = Cities(np.random.default_rng(0).random((12, 2))).matrix
    sources, targets = np.triu_indices(12, 1)
    edges = alpha.Edges(sources, targets, matrix[sources, targets])
    penalties = np.zeros(12)
    alphas = alpha._alphas(edges, penalties, alpha._spanning_forest(edges, penalties))
    for a, b, found in zip(sources, targets, alphas, strict=True):
        forced = np.triu(matrix)
        forced[a, b] = 1e-6
        longer = minimum_spanning_tree(forced).sum() - 1e-6 + matrix[a, b]
        assert found == pytest.approx(longer - minimum_spanning_tree(matrix).sum(), abs=1e-9)


def test_published_optima_are_nearly_reached(data):
    for row in (data / "tsp" / "optima.csv").read_text().splitlines()[1:]:
        _, file, _, size, _, _, optimum, _ = row.split(",")
        cost = solve(TSP(data / "tsp" / file), "iterated").cost
        assert int(optimum) <= cost <= int(optimum) * (1 if int(size) <= 100 else 1.01), file


class Rugged(search.LocalProblem):
    """Eight bits, with a random cost for each string."""

    def __init__(self, seed):
        self.costs = np.random.default_rng(seed).integers(-50, 50, 256).tolist()
        self.asked = []

    def random_solution(self, rng):
        return rng.randrange(256)

    def cost(self, bits):
        self.asked.append(self.costs[bits])
        return self.costs[bits]

    def neighbour(self, bits, rng):
        return bits ^ 1 << rng.randrange(8)

    def neighbours(self, bits, rng):
        return [bits ^ 1 << bit for bit in range(8)]


@given(st.integers(0, 99), st.integers(1, 400), st.sampled_from([0, 0.3, 100]), st.sampled_from([2, 1000]))
def test_it_returns_the_best_that_it_evaluated_and_that_is_a_local_optimum(seed, budget, tolerance, patience):
    problem = Rugged(seed)
    result = solve(problem, "iterated", tolerance=tolerance, patience=patience, limits={"evaluated": budget})
    assert len(problem.asked) - 1 == result.evaluated == budget  # the last is the check
    assert result.cost == min(problem.asked)
    assert result.unfinished or result.cost <= min(map(problem.cost, problem.neighbours(result.solution, None)))


@pytest.mark.parametrize("tolerance", [0, 0.3])
def test_the_trace_shows_which_local_optima_are_accepted(tolerance):
    result = solve(Rugged(1), "iterated", tolerance=tolerance, patience=6, limits={"evaluated": 1200}, trace=True)
    steps = result.trace.records
    assert {step["event"] for step in steps} >= {"first", "descend", "accept", "reject", "round"}
    least, failures = np.inf, 0
    for step, following in itertools.pairwise(steps):
        if step["event"] == "descend" and following["event"]:
            failures = 0 if step["current"] < least else failures + 1
            least = min(least, step["current"])
            verdict = "accept" if step["current"] <= least + tolerance * abs(least) else "reject"
            assert following["event"] == ("round" if failures == 6 else verdict)
        elif step["event"] == "round":
            least = np.inf


@pytest.mark.parametrize("seed", range(10))
def test_a_descent_ends_only_when_no_bit_helps(seed):
    problem = Function("rosenbrock", size=4, bits=6)
    result = solve(problem, "iterated", seed=seed, limits={"evaluated": 400})
    least = min(map(problem.cost, problem.neighbours(result.solution, None)))
    assert result.unfinished or result.cost <= least
