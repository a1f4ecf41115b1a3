import pytest

from search.local import iterating, strategies

CODE = """
    import search

    class Valley(search.LocalProblem):
        def random_solution(self, rng):
            return rng.randrange(100, 200)

        def cost(self, x):
            return abs(x) + 5 * (x % 2)

        def neighbour(self, x, rng):
            return x + rng.choice([-2, -1, 1, 2])

    class Listed(Valley):
        def neighbours(self, x, rng):
            return [x - 2, x - 1, x + 1, x + 2]

    @search.guarantees("keeps_best", "local_optimum")
    def walk(problem, rng):
        x = problem.random_solution(rng)
        problem.cost(x - 50)
        return x
"""


@pytest.fixture(autouse=True)
def code(write):
    write("mine.py", CODE)


def verdicts(found, prefix="iterated_"):
    return [found[prefix + claim].verdict for claim in ("keeps_best", "local_optimum")]


@pytest.mark.parametrize(
    ("problem", "second"),
    [
        ("mine.py:Listed", "held"),
        ("mine.py:Valley", "not_applicable"),
        ("function problem.size=2", "held"),
        ("tsp problem.size=9", "not_applicable"),
        ("tsp problem.size=9 problem.moves=2-opt", "held"),
    ],
)
def test_the_claims_hold(sweep, problem, second):
    found = sweep(f"problem={problem} strategy=iterated repeats=2 limits.evaluated=3000")
    assert verdicts(found) == ["held", second]
    assert bool(found["iterated_local_optimum"].checked) == (second == "held")


def test_a_descent_that_the_budget_cuts_short_is_left_out(sweep):
    verdict = sweep("problem=mine.py:Listed strategy=iterated limits.evaluated=10")["iterated_local_optimum"]
    assert (verdict.verdict, verdict.left_out) == ("undecided", 1)


def test_a_search_that_forgets_its_best_is_refuted(sweep, monkeypatch):
    def forgetful(land, rng, counters, *rest):
        iterating.iterate(land, rng, counters, *rest)
        if counters.evaluated == 2000:
            land.stored[0] = 1

    monkeypatch.setattr(strategies, "iterate", forgetful)
    found = sweep("problem=function problem.size=2 strategy=iterated limits.evaluated=2000")
    assert found["iterated_keeps_best"].verdict == "refuted"


def test_a_descent_that_stops_early_is_refuted(sweep, monkeypatch):
    def hasty(land, rng, counters, until, agenda, rules):
        iterating.iterate(land, rng, counters, until, agenda, rules)
        counters.best_optimum = counters.best

    monkeypatch.setattr(strategies, "iterate", hasty)
    assert verdicts(sweep("problem=mine.py:Listed strategy=iterated limits.evaluated=10")) == ["held", "refuted"]


def test_a_users_strategy_is_held_to_its_promises(sweep):
    found = sweep("problem=mine.py:Listed strategy=mine.py:walk")
    assert verdicts(found, "") == ["refuted", "refuted"]
    assert "though it had met" in found["keeps_best"].counterexample["en"]
