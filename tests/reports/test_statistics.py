import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from reports import significance, statistics


def runs(label, values, column="expanded", **shared):
    """A run for each value; None is a timeout."""
    outcomes = [{column: 10**6, "status": "timeout"} if value is None else {column: value} for value in values]
    return [{"configuration": label, "instance": n} | shared | outcome for n, outcome in enumerate(outcomes, 1)]


def test_the_textbooks_branching_factor():
    # Russell and Norvig: 52 nodes besides the start, for a solution at depth 5, give 1.92.
    assert statistics.branching_factor([53], [5]) == pytest.approx([1.92], abs=0.005)


@given(st.floats(1, 5), st.integers(1, 25))
def test_a_uniform_tree_has_its_own_branching_factor(b, depth):
    nodes = sum(b**level for level in range(depth + 1))
    assert statistics.branching_factor([nodes], [depth]) == pytest.approx([b], rel=1e-6)


def test_penetrance_leaves_out_the_start_and_empty_solutions():
    frame = pd.DataFrame({"family": "paths", "depth": [5, 0], "generated": [21, 1]})
    assert statistics.shapes(frame)["penetrance"].tolist() == [0.25]


def test_holm():
    corrected = significance.holm([0.01, 0.04, np.nan, 0.03, 0.005])
    assert corrected.tolist() == pytest.approx([0.03, 0.06, np.nan, 0.06, 0.02], nan_ok=True)


def p_of(differences):
    return significance.p_value(significance.signed_ranks(np.array(differences, float)))


@pytest.mark.parametrize(("wins", "losses"), [(15, 5), (38, 22), (1050, 950), (10_150, 9_850)])
def test_differences_of_one_size_are_a_sign_test(wins, losses):
    exact = stats.binomtest(wins, wins + losses).pvalue
    assert p_of([-1] * wins + [1] * losses + [0] * 7) == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize("n", [40, 200, 400])
def test_without_ties_the_p_is_scipys_exact_one(n):
    differences = np.random.default_rng(n).normal(0.1, 1, n)
    assert p_of(differences) == pytest.approx(stats.wilcoxon(differences, method="exact").pvalue, rel=0.02)


@pytest.mark.parametrize("tests", [1, 2, 8, 16, 100])
def test_the_wins_needed_are_just_enough(tests):
    needed = significance.wins_needed(tests)
    assert tests * p_of([-1] * needed) < 0.05 <= tests * p_of([-1] * (needed - 1))


def test_a_weak_configuration_does_not_spoil_the_other_pairs(results_of):
    rows = runs("weak", [9] + [None] * 6) + runs("a", [1, 1, 1, 1, 1, 1, 500]) + runs("b", [2, 4, 8, 16, 32, 64, None])
    pairs = statistics.pairs(results_of(rows[::-1] + runs("c", [None] * 7)).comparisons["p"])
    pairs = pairs[pairs["measure"] == "expanded"].set_index(["a", "b"])
    assert pairs["n"].to_dict() == {("a", "b"): 6, ("a", "weak"): 1, ("b", "weak"): 1}
    assert pairs.loc[("a", "b"), ["ratio", "p"]].tolist() == pytest.approx([2**-3.5, 2 / 2**6])


def test_the_interval_is_students():
    logs = np.random.default_rng(1).normal(0.5, 1, 12)
    pair = statistics.Sample(pd.DataFrame({"a": np.exp(logs), "b": 1.0})).pair("a", "b")
    assert np.log([pair.low, pair.high]) == pytest.approx(list(stats.ttest_1samp(logs, 0).confidence_interval()))


def test_zero_and_negative_costs_have_a_test_and_no_ratio():
    pair = statistics.Sample(pd.DataFrame({"a": [0.0, -1, -2, -3, -4, -5], "b": 1.0})).pair("a", "b")
    assert np.isnan(pair.ratio)
    assert pair.p == pytest.approx(2 / 2**6)


def test_repeats_are_averaged_and_do_not_swell_the_sample(results_of):
    rows = runs("a", [1, 2], repeat=1) + runs("a", [3, 4], repeat=2) + runs("b", [5, 6])
    assert results_of(rows).comparisons["p"].values("expanded").to_numpy().tolist() == [[2, 5], [3, 6]]


def test_on_one_instance_repeats_are_compared(results_of):
    rows = [{"configuration": "a", "repeat": n, "cost": n} for n in (1, 2, 3)] + runs("b", [9], "cost")
    assert results_of(rows).comparisons["p"].values("cost").to_numpy().tolist() == [[1, 9], [2, 9], [3, 9]]


def test_time_is_compared_in_pairs(results_of, told):
    results = results_of(runs("a", [0.004] * 6, "seconds") + runs("b", [0.001] * 6, "seconds", setup_seconds=1))
    [pair] = statistics.pairs(results.comparisons["p"]).itertuples()
    assert (pair.measure, pair.a, pair.ratio) == ("seconds", "b", pytest.approx(0.25))
    assert "b spent 6,000 ms on it in all, and 6 ms on searching" in told(results)
