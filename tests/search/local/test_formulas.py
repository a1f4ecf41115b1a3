import math
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from search import Function, InputError, solve
from search.local.problems.formula import Formula, ranges_of
from search.words import say

LAB = "x*sin(10*pi*x)+2"
STRATEGIES = ["hill_climbing", "annealing", "genetic", "memetic"]


@pytest.mark.parametrize(
    ("text", "point", "value"),
    [
        (LAB, [1.85], 3.85),
        ("-x^2 + 1", [3], -8),
        ("2^x^2", [3], 512),
        ("2^-x", [1], 0.5),
        ("f(X) = LN(X) + lg(100) + log(8, 2)", [math.e], 6),
        ("y = x² − 2×π÷pi", [3], 7),
        ("（ｘ＋１）＊２", [3], 8),
        ("math.sqrt(x) + np.cos(0)", [9], 4),
        ("x.^2 + 1e-1 + .5", [2], 4.6),
        ("x_1 - x3", [5, 0, 1], 4),
        ("max(x, y) % 4", [2, 7], 3),
    ],
)
def test_formulas_as_people_type_them(text, point, value):
    assert Formula(text)(point) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x", "between '2' and 'x'"),
        ("x(x+1)", "between 'x' and '('"),
        ("sin x", "between 'sin' and 'x'"),
        ("sin^2", "needs brackets"),
        ("sinn(x)", "Did you mean 'sin'?"),
        ("t^2", "Unknown name in the formula: 't'"),
        ("x0 + x1", "Unknown name"),
        ("x + x2", "mixes"),
        ("sin(x, 2)", "takes one number"),
        ("(x + 1", "brackets"),
        ("|x|", "not arithmetic"),
        ("x # 2", "not arithmetic"),
        ("x.real", "between"),
        ("(x, x)", "not arithmetic"),
        ("open('f')", "not arithmetic"),
        ("exit()", "Unknown function"),
        ("3", "no variable"),
        ("rastrign", "Did you mean 'rastrigin'?"),
        ("-" * 1500 + "x", "levels|cannot be read"),
        ("(" * 500 + "x" + ")" * 500, "cannot be read"),
        ("x+" * 1500 + "x", "2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_all_else_is_refused(text, message):
    with pytest.raises(InputError, match="|".join(map(re.escape, message.split("|")))):
        Function(text, range=(0, 1))


@given(st.lists(st.sampled_from([*"x29.e+-*/^%(), ", "sin", "x2", "pi", "max", "floor", "**"]), max_size=12))
def test_any_text_is_refused_or_has_a_finite_cost(parts):
    try:
        problem = Function("".join(parts), range=(-1, 1))
    except InputError:
        return
    assert math.isfinite(problem.cost([-0.5] * problem.size))


def test_a_tower_of_powers_overflows_at_once():
    with pytest.raises(InputError, match="None of the 50 solutions"):
        solve(Function("x + floor(9)**floor(9)**floor(9)**9", range=(0, 1)), "genetic", limits={"evaluated": 50})


def test_ranges():
    assert ranges_of("[-pi, 2*pi]") == [(-math.pi, 2 * math.pi)]
    assert ranges_of([[-3, 12.1], [4.1, 5.8]]) == ranges_of(np.array([(-3, 12.1), (4.1, 5.8)]))
    for bad in "[2,1]", "[1]", "[]", "[0,x]", "[0,1,2]", "[0,1/0]", "[[0,1],2]":
        with pytest.raises(InputError, match="a low end and a higher one"):
            ranges_of(bad)
    with pytest.raises(InputError, match="Say where"):
        Function("x")
    with pytest.raises(InputError, match="The formula is in x"):
        Function("x", range=[(0, 1), (0, 1)])


def test_the_lab_finds_the_published_maximum():
    problem = Function(LAB, range=[-1, 2], maximise=True)
    result = solve(problem, "genetic", generations=150)
    assert problem.bits == 22  # Michalewicz's, for six decimal places
    assert result.solution == pytest.approx([1.8505], abs=1e-3)
    assert result.value == -result.cost == pytest.approx(3.8503, abs=1e-3)
    assert result.evaluated == 100 + 150 * 98


@pytest.mark.parametrize(
    ("strategy", "settings"), [*((name, {}) for name in STRATEGIES), ("genetic", {"selection": "roulette"})]
)
@pytest.mark.parametrize("function", ["ln(x)/x", lambda x: math.log(x) / x, lambda x: (x**0.5 - x**0.5) + math.e**-1])
def test_undefined_points_lose_to_all_others(function, strategy, settings):
    problem = Function(function, range=(-20, 5), maximise=True, bits=10)
    result = solve(problem, strategy, limits={"evaluated": 4000}, **settings)
    assert result.solution[0] >= 0
    assert result.value == pytest.approx(1 / math.e, abs=0.02)
    assert all(abs(best) < 1e3 for best in result.curve["best"])


def test_both_ends_of_each_range_can_be_reached():
    problem = Function("x1 - x2 - sqrt(0.7 - x1)", range=[(0.1, 0.7), (4.1, 5.8)], maximise=True)
    assert solve(problem, "hill_climbing", limits={"evaluated": 5000}).solution == [0.7, 4.1]


def test_a_python_function_takes_parameters_or_an_array():
    for problem in (
        Function(lambda a, b: (a - 1) ** 2 + (b - 1) ** 2, range=(0, 3), bits=2),
        Function(lambda xs: ((xs - 1) ** 2).sum(), size=2, range=(0, 3), bits=2),
    ):
        assert solve(problem, "genetic", generations=3).solution == [1, 1]
    with pytest.raises(InputError, match="returned None"):
        solve(Function(lambda x: None, range=(0, 1)), "genetic")


def test_a_standard_function_takes_a_range_and_a_direction():
    problem = Function("sphere", 2, 4, range=(-1, 2), maximise=True)
    assert solve(problem, "genetic", generations=10).value == 8
    assert problem.least_cost() is None
    assert solve(Function("square"), "genetic", generations=10).value == 961


@pytest.mark.parametrize("strategy", ["genetic", "memetic"])
def test_generations_replace_the_default_budget_but_not_a_typed_one(strategy):
    problem = Function()
    problem.usual_evaluations = 10
    assert solve(problem, strategy, generations=7).curve["generation"][-1] == 8  # with the random one
    assert solve(problem, strategy, generations=7, limits={"evaluated": 150}).evaluated == 150
    assert not solve(problem, strategy, generations=7, limits={"seconds": 50}).clocked


def tables(trace):
    """For each generation, its members and its children, as rows by heading."""
    for _, view in trace.replay():
        yield [
            [
                {say(column): say(cell) for column, cell in zip(trace.tables[name].columns, cells, strict=True)}
                for _, cells in view.tables[name]
            ]
            for name in ("population", "children")
        ]


@given(st.integers(0, 999), st.sampled_from(["roulette", "rank", "tournament"]), st.integers(0, 2))
def test_a_trace_can_be_worked_by_hand(seed, selection, elite):
    problem = Function("x^2 + 1", range=(0, 31), bits=5, maximise=True)
    settings = {"population": 4, "generations": 3, "selection": selection, "elite": elite, "seed": seed}
    result = solve(problem, "genetic", trace=True, **settings)
    assert result.curve == solve(problem, "genetic", **settings).curve
    generations = list(tables(result.trace))
    assert len(generations) == 4
    for (members, children), (following, _) in pairwise(generations):
        values = [int(member["bits"], 2) ** 2 + 1 for member in members]
        assert [int(member["f(x)"]) for member in members] == values
        if selection == "roulette":
            assert [member["chance"] for member in members] == [f"{value / sum(values):.3f}" for value in values]
        assert sorted(child["bits"] for child in children) == sorted(member["bits"] for member in following)
        for child in children[elite:]:
            mother, father = (chosen(members, child[parent]) for parent in ("mother", "father"))
            cut = 5 if child["crossover"] == "none" else child["crossover"].index("|")
            genes = int(mother[:cut] + father[cut:], 2)
            for bit in re.findall(r"\d", child["mutation"]):
                genes ^= 1 << 5 - int(bit)
            assert genes == int(child["bits"], 2)


def chosen(members, cell):
    """The parent's bits, once its choice is checked against the luck that is shown."""
    parent, *luck = map(float, re.findall(r"[\d.]+", cell))
    totals = [0, *(float(member.get("total", 0)) for member in members)]
    assert totals[int(parent) - 1] <= luck[0] <= totals[int(parent)] if "r=" in cell else parent == min(luck)
    return members[int(parent) - 1]["bits"]


def test_an_undefined_member_has_no_chance_on_the_wheel():
    problem = Function("sqrt(x)", range=(-1, 1), maximise=True)
    trace = solve(problem, "genetic", population=12, generations=1, selection="roulette", trace=True).trace
    members, _ = next(tables(trace))
    assert {member["chance"] for member in members if float(member["x"]) < 0} == {"0.000"}
    assert "undefined" in trace.text() and "无定义" in trace.text("zh")
