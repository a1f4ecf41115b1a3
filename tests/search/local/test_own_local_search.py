import math
import random
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import TSP, Function, Queens, solve
from search.errors import BadSolution

SQUARE = TSP([(0, 0), (0, 3), (4, 3), (4, 0), (2, 0)])
PROBLEMS = [SQUARE, Queens(6), Function("x^2", range=(0, 31), bits=5, maximise=True), Function("square", 2, 3)]


def my_annealing(problem, rng, *, steps=1500):
    best = current = problem.random_solution(rng)
    least = cost = problem.cost(current)
    for step in range(steps):
        other = problem.neighbour(current, rng)
        other_cost = problem.cost(other)
        if other_cost < cost or rng.random() < math.exp((cost - other_cost) / (1 - step / steps)):
            current, cost = other, other_cost
        if cost < least:
            best, least = current, cost
    return best


@pytest.mark.parametrize(("problem", "least"), [*zip(PROBLEMS, [14, 0, -961, -2 * 28**2], strict=True)])
def test_it_is_counted_seeded_and_has_a_curve(problem, least):
    result = solve(problem, my_annealing, seed=1, trace=True)
    assert (result.status, result.evaluated, result.cost) == ("solved", 1501, pytest.approx(least))
    assert result.curve["best"] == sorted(result.curve["best"], reverse=True)
    assert result.curve["evaluated"][-1] == 1501 and result.trace.steps
    assert result.curve == solve(problem, my_annealing, seed=1).curve != solve(problem, my_annealing, seed=2).curve
    assert solve(problem, my_annealing, steps=10).evaluated == 11


def test_at_the_budget_it_ends_with_the_best_that_it_saw():
    seen = []

    def shuffling(problem, rng):
        tour = problem.random_solution(rng)
        while True:
            rng.shuffle(tour)
            try:
                seen.append(problem.cost(tour))
            except Exception:
                continue

    result = solve(SQUARE, shuffling, limits={"evaluated": 30})
    assert (result.status, result.evaluated, len(seen), result.cost) == ("solved", 30, 30, min(seen))
    assert solve(SQUARE, shuffling, limits={"seconds": 0.01}).clocked


@pytest.mark.parametrize(
    ("problem", "answer", "message"),
    [
        (SQUARE, [1, 2, 3, 4], "each city once"),
        (SQUARE, [1, 2, 3, 4, 4], "each city once"),
        (SQUARE, 14, "nothing else"),
        (SQUARE, None, "returned None"),
        (Queens(4), [1, 3, 0, 2], "from 1 to 4"),
        (PROBLEMS[2], [32], "outside the range"),
        (PROBLEMS[2], ([31], 961), "one number for each variable"),
        (Function("square"), [31.5], "outside the range"),
        (Function("ln(x)", range=(-1, 1)), [-0.5], "no value there"),
    ],
)
def test_a_wrong_answer_is_caught(problem, answer, message):
    with pytest.raises(BadSolution, match=message):
        solve(problem, lambda problem, rng: answer)


def test_a_board_with_attacks_is_not_solved_and_unseen_work_is_unknown():
    result = solve(Queens(4), lambda problem, rng: [1, 2, 3, 4])
    assert (result.status, result.cost, result.evaluated) == ("stuck", 6, None)


def test_it_is_judged_by_what_it_returns_on_the_problem_as_it_was():
    def forgetful(problem, rng):
        problem.cost([31])
        problem.cost([99])
        problem.ranges[0] = (0, 100)
        return 2

    result = solve(PROBLEMS[2], forgetful)
    assert (result.value, result.curve["best"][-1], PROBLEMS[2].ranges) == (4, -961, [(0, 31)])
    assert "evaluated a better solution" in result.message


def test_searches_that_it_calls_share_its_budget():
    def restarting(problem, rng):
        for restarts in range(100):
            search.report_counters(restarts=restarts)
            solve(problem, "annealing", seed=rng.randrange(99), limits={"evaluated": 400})

    result = solve(SQUARE, restarting, limits={"evaluated": 1000})
    assert (result.evaluated, result.cost, result.own_counters) == (1000, 14, {"restarts": 3})


@given(st.sampled_from([*PROBLEMS, Queens(1), TSP([(0, 0)])]), st.integers(0, 999))
def test_the_operators_of_built_in_problems_give_candidates(problem, seed):
    rng = random.Random(seed)
    mother, father = problem.random_solution(rng), problem.random_solution(rng)
    before = list(mother)
    for child in [problem.crossover(mother, father, rng), problem.neighbour(mother, rng)]:
        problem.require_well_formed(child)
        assert isinstance(problem, Function) or sorted(child) == sorted(mother)
    assert problem.crossover(mother, mother, rng) == mother == before


@pytest.mark.parametrize(("problem", "count"), [(Queens(6), 15), (Function("square"), 5)])
def test_all_neighbours_are_listed_unless_the_move_is_changed(problem, count):
    rng = random.Random(0)
    solution = problem.random_solution(rng)
    assert len({tuple(other) for other in problem.neighbours(solution, rng)}) == count
    problem.neighbour = lambda solution, rng: "mine"
    assert set(problem.neighbours(solution, rng)) == {"mine"}


@pytest.mark.parametrize(
    "problem",
    [search.TSP("towns"), search.TSP([(1, 1)] * 3), search.TSP(matrix=[[0, 1, 9], [9, 0, 1], [1, 9, 0]])],
    ids=["towns", "coinciding", "one way"],
)
def test_the_example_of_ants_finds_small_optima(problem):
    ant_colony = runpy.run_path(Path(__file__).parents[3] / "examples" / "ants.py")["ant_colony"]
    assert search.solve(problem, ant_colony, rounds=30).cost == pytest.approx(problem.least_cost()[0])
