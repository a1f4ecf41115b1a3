import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import TSP, Function, InputError, Queens, Unsuitable, solve
from search.cities import Cities

STRATEGIES = ["hill_climbing", "annealing", "iterated", "genetic", "memetic"]
SETTINGS = [
    *((name, {}) for name in STRATEGIES),
    ("hill_climbing", {"step": "first", "sideways": 5}),
    ("iterated", {"chains": False, "strength": 2, "patience": 3}),
    ("annealing", {"cooling": "linear", "temperature": 50}),
    ("annealing", {"cooling": "logarithmic", "temperature": 50}),
    ("genetic", {"selection": "roulette", "population": 20}),
    ("genetic", {"selection": "rank", "population": 20, "elite": 0}),
]


def length(matrix, tour):
    return sum(matrix[a - 1][b - 1] for a, b in itertools.pairwise([*tour, tour[0]]))


@given(
    st.integers(1, 14), st.booleans(), st.sampled_from(["near", "2-opt"]), st.sampled_from(SETTINGS), st.integers(0, 99)
)
def test_the_cost_that_the_loop_tracks_is_the_tours_own(size, symmetric, moves, setting, seed):
    matrix = np.random.default_rng(seed).integers(1, 50, (size, size)) * (1 - np.eye(size, dtype=int))
    matrix = np.minimum(matrix, matrix.T) if symmetric else matrix
    problem = TSP(matrix=matrix, moves=moves)
    result = solve(problem, setting[0], seed=seed, limits={"evaluated": 1500}, trace=True, **setting[1])
    assert result.status == "solved"
    assert sorted(result.solution) == list(range(1, size + 1))
    assert result.cost == length(matrix, result.solution) == result.curve["best"][-1]
    assert result.curve["best"] == sorted(result.curve["best"], reverse=True)
    assert result.evaluated == 1500 or size == 1


@pytest.mark.parametrize(("strategy", "settings"), SETTINGS)
@pytest.mark.parametrize("symmetric", [True, False])
def test_small_tours_reach_the_optimum(strategy, settings, symmetric):
    matrix = np.random.default_rng(1).integers(1, 99, (7, 7))
    matrix = np.minimum(matrix, matrix.T) if symmetric else matrix
    least = min(length(matrix, (1, *rest)) for rest in itertools.permutations(range(2, 8)))
    assert solve(TSP(matrix=matrix), strategy, limits={"evaluated": 50_000}, **settings).cost == least


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "points", [[(0, 0)], [(0, 0), (3, 4)], [(0, 0), (3, 0), (3, 4)], [(1, 1)] * 60, [(i, 0) for i in range(60)]]
)
def test_tiny_coinciding_and_collinear_cities(strategy, points):
    result = solve(TSP(points), strategy, limits={"evaluated": 5000})
    assert (result.status, sorted(result.solution)) == ("solved", list(range(1, len(points) + 1)))
    assert len(points) > 3 or result.cost == {1: 0, 2: 10, 3: 12}[len(points)]


def test_annealing_at_temperature_zero_is_a_descent():
    result = solve(TSP("towns"), "annealing", temperature=0, limits={"evaluated": 3000})
    assert result.curve["current"] == result.curve["best"]
    assert result.curve["best"][-1] < result.curve["best"][0]


@pytest.mark.parametrize("cooling", ["geometric", "linear", "logarithmic"])
def test_cooling_fits_the_budget(cooling):
    settings = {"cooling": cooling, "temperature": 100, "final_temperature": 1, "limits": {"evaluated": 2000}}
    curve = solve(TSP("towns"), "annealing", **settings).curve
    t = (np.array(curve["evaluated"][1:]) - 1) / 2000
    expected = {
        "geometric": 100 * 0.01**t,
        "linear": 100 - 99 * t,
        "logarithmic": 100 / (1 + 99 * np.log1p(2000 * t) / np.log(2001)),
    }
    assert curve["temperature"][1:] == pytest.approx(expected[cooling])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_run_repeats_exactly_however_it_is_sliced(strategy, monkeypatch):
    problem = TSP(np.random.default_rng(0).random((70, 2)))
    first = solve(problem, strategy, seed=3, limits={"evaluated": 30_000})
    monkeypatch.setattr(search.budget.Budget, "next_slice", lambda self, steps, most: 37)
    again = solve(problem, strategy, seed=3, limits={"evaluated": 30_000}, trace=True)
    assert (first.solution, first.curve) == (again.solution, again.curve)
    assert solve(problem, strategy, seed=4, limits={"evaluated": 30_000}).curve != first.curve


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_seconds_replace_the_budget_of_evaluations(strategy):
    result = solve(TSP("towns"), strategy, limits={"seconds": 0.1})
    assert (result.status, result.clocked) == ("solved", True)
    assert result.seconds >= 0.1


def test_attacking_pairs():
    assert Queens(4).cost([2, 2, 2, 2]) == Queens(4).cost([1, 2, 3, 4]) == 6
    assert Queens(4).cost([2, 4, 1, 3]) == 0


@pytest.mark.parametrize(
    ("strategy", "size"), [*((name, 8) for name in STRATEGIES), ("annealing", 1000), ("annealing", 1)]
)
def test_queens_are_solved(strategy, size):
    result = solve(Queens(size), strategy)
    assert (result.status, result.cost) == ("solved", 0)
    assert all(
        len({column + slope * row for row, column in enumerate(result.solution)}) == size for slope in (-1, 0, 1)
    )


def test_a_board_with_attacks_is_no_answer():
    assert solve(Queens(3), "annealing", limits={"evaluated": 1000}).status == "node_limit"
    assert solve(Queens(3), "hill_climbing", restarts=2).status == "stuck"


def test_sideways_moves_help_on_queens():
    def solved(sideways):
        return sum(
            solve(Queens(8), "hill_climbing", restarts=0, sideways=sideways, seed=s).cost == 0 for s in range(100)
        )

    assert solved(0) + 20 < solved(100)


@pytest.mark.parametrize(
    ("name", "point", "value"),
    [
        ("sphere", [1, 2], 5),
        ("rastrigin", [0.5, 1], 21.25),
        ("rosenbrock", [-1, 2], 104),
        ("ackley", [1, 1], 20 - 20 * math.exp(-0.2)),
        ("square", [13], -169),
    ],
)
def test_functions_and_their_optima(name, point, value):
    assert Function(name).cost(point) == pytest.approx(value)
    small = Function(name, size=len(point), bits=5)
    assert solve(small, "hill_climbing").cost == small.least_cost()[0]


def test_the_lectures_genetic_example():
    assert solve(
        Function("square"), "genetic", population=4, selection="roulette", limits={"evaluated": 500}
    ).solution == [31]


class OneMax(search.LocalProblem):
    floor = 0

    def random_solution(self, rng):
        return tuple(rng.randrange(2) for _ in range(24))

    def cost(self, bits):
        return bits.count(0)

    def neighbour(self, bits, rng):
        i = rng.randrange(24)
        return (*bits[:i], 1 - bits[i], *bits[i + 1 :])


class Breeding(OneMax):
    calls = 0

    def cost(self, bits):
        self.calls += 1
        return super().cost(bits)

    def crossover(self, mother, father, rng):
        cut = rng.randrange(24)
        return mother[:cut] + father[cut:]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_users_problem(strategy):
    problem, state = Breeding(), random.getstate()
    result = solve(problem, strategy)
    assert result.solution == (1,) * 24
    assert problem.calls == result.evaluated + 1  # the last is the check
    assert random.getstate() == state


def test_bad_input():
    with pytest.raises(Unsuitable, match="crossover"):
        solve(OneMax(), "genetic")
    with pytest.raises(InputError, match="elite"):
        solve(Queens(8), "genetic", population=4, elite=4)
    with pytest.raises(InputError, match="geometric"):
        solve(Queens(8), "annealing", cooling="geometrik")


def test_ten_thousand_cities_need_no_matrix():
    cities = Cities(np.random.default_rng(0).random((10_000, 2)))
    assert solve(TSP(cities), "annealing").cost < 5215 / 2  # a random tour averages 0.5214 a leg
    assert "matrix" not in vars(cities)


def test_every_published_instance_runs(data):
    for row in (data / "tsp" / "optima.csv").read_text().splitlines()[1:]:
        _, file, _, size, _, _, optimum, _ = row.split(",")
        problem = TSP(data / "tsp" / file)
        for strategy in ("annealing", "memetic"):
            result = solve(problem, strategy, limits={"evaluated": 3_000_000})
            assert int(optimum) <= result.cost <= int(optimum) * (1.03 if int(size) <= 100 else 1.2), (file, strategy)


class Penalised(search.LocalProblem):
    floor = 0

    def random_solution(self, rng):
        return [0]

    def cost(self, x):
        return abs(x[0] - 9) if x[0] else 1e20

    def neighbour(self, x, rng):
        return [x[0] + rng.choice([-1, 1])]

    def crossover(self, mother, father, rng):
        return mother


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_huge_penalty_does_not_swallow_small_costs(strategy):
    assert solve(Penalised(), strategy, limits={"evaluated": 5000}).solution == [9]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_changing_a_solution_in_place_is_an_error(strategy):
    class InPlace(Penalised):
        def neighbour(self, x, rng):
            x[0] += 100
            return x

    with pytest.raises(InputError, match="No method may change a solution"):
        solve(InPlace(), strategy, limits={"evaluated": 500})


@pytest.mark.parametrize("setting", ["size", "bits"])
def test_a_function_of_nothing_is_refused(setting):
    with pytest.raises(InputError, match=setting):
        Function(**{setting: 0})
