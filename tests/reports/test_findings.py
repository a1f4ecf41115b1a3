"""Findings are true of any sweep. The sentences are read back, and checked by plain arithmetic."""

import re
from itertools import product
from statistics import geometric_mean

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

from reports import findings, terminal
from reports.sections import claims
from reports.sections import findings as section
from search.words import both

NAME = r"c\d+"


def runs(label, values, column="expanded", **shared):
    """A run for each value; None ran out of nodes."""
    outcomes = [{column: 10**6, "status": "node_limit"} if value is None else {column: value} for value in values]
    return [{"configuration": label, "instance": n} | shared | outcome for n, outcome in enumerate(outcomes, 1)]


@st.composite
def sweeps(draw):
    """Each configuration's effort on each instance: its own factor, times noise that leaves many ties."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, size = draw(st.sampled_from([2, 3, 5, 14, 17])), draw(st.sampled_from([2, 4, 6, 9, 11, 12]))
    noise, failing = draw(st.sampled_from([1, 2, 4])), draw(st.sampled_from([0, 0, 0.2, 0.8]))
    hardness = rng.integers(1, 50, size)
    sweep = {}
    for place in range(count):
        efforts = hardness * rng.choice([1, 2, 3, 5, 8, 13, 21]) * rng.integers(1, noise + 1, size)
        fails = rng.random(size) < failing * rng.random()
        sweep[f"c{place}"] = [None if fail else int(effort) for effort, fail in zip(efforts, fails, strict=True)]
    return sweep


def ratios(sweep, a, b):
    """Of b to a, where both solved."""
    return [y / x for x, y in zip(sweep[a], sweep[b], strict=True) if x and y]


def permutation_p(quotients):
    """By trying every choice of signs."""
    logs = np.log([q for q in quotients if q != 1])
    ranks = rankdata(np.abs(logs).round(9))
    sums = np.array(list(product([-1, 1], repeat=len(logs)))) @ ranks
    return np.mean(np.abs(sums) >= abs(np.sign(logs) @ ranks))


def significantly_beaten(sweep, leader):
    """Holm's procedure, step by step."""
    quotients = {rival: ratios(sweep, leader, rival) for rival in sweep}
    p = {rival: permutation_p(q) for rival, q in quotients.items() if len(q) >= 5 and set(q) != {1}}
    beaten = set()
    for step, rival in enumerate(sorted(p, key=p.get)):
        if p[rival] >= 0.05 / (len(p) - step):
            break
        beaten |= {rival} if geometric_mean(quotients[rival]) > 1 else set()
    return beaten


def named(pattern, text):
    found = re.search(pattern, text)
    return re.findall(NAME, found[1]) if found else []


@settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(sweeps())
def test_every_finding_is_true(results_of, told, sweep):
    results = results_of([run for label, efforts in sweep.items() for run in runs(label, efforts)])
    text = told(results)
    solved = {label: sum(effort is not None for effort in efforts) for label, efforts in sweep.items()}
    for label, failed in re.findall(rf"({NAME}) \((\d+) of \d+ runs\)", text):
        assert int(failed) == sweep[label].count(None)
    assert all(solved[label] == max(solved.values()) for label in named(r"^(.*?) solved the largest", text))
    assert all(solved[label] == min(solved.values()) for label in named(r"runs \(.*?\), and (.*?) the smallest", text))
    if sum(map(bool, solved.values())) < 2:
        assert "fewe" not in text
        return

    told_of_effort = r"(?:Over \d+ instances?, |both solved\. )"
    (effort,) = [s for s in findings.grouped(results, "en")["Which is best"] if re.search(told_of_effort, s)][:1]
    table = section.best.table(results, "en")
    leader = re.match(NAME, table["Leader"][0])[0]
    rivals = [label for label in sweep if solved[label] and sweep[label] != sweep[leader]]
    assert solved[leader] >= max(solved.values()) / 2
    for label in named(told_of_effort + "([^.]*?) expanded the fewest", effort):
        assert sweep[label] == sweep[leader]
        assert all(geometric_mean(ratios(sweep, label, rival)) > 1 - 1e-9 for rival in rivals)
    for label in named(r"(?:^|\. )([^.]*) were level", effort):
        assert not rivals and sweep[label] == sweep[leader]
    for label, ratio, n in re.findall(rf"({NAME}) \(([\d.]+)×(?:, on (\d+) instances?)?\)", effort):
        assert float(ratio) == pytest.approx(geometric_mean(ratios(sweep, leader, label)), rel=0.006)
        assert not n or int(n) == len(ratios(sweep, leader, label))
    for label in named(rf"{leader}[^.]* fewer nodes than (.*?(?:\)|more))\.", effort):
        assert geometric_mean(ratios(sweep, leader, label)) > 1

    beaten = significantly_beaten(sweep, leader)
    assert ("The lead is significant" in effort) == (bool(rivals) and beaten == set(rivals))
    if beaten and beaten != set(rivals):
        who = re.search(r" over ([^.]*) is significant", effort)[1]
        assert who == f"{len(beaten)} of its {len(rivals)} rivals" or set(re.findall(NAME, who)) == beaten
    assert beaten or "is significant" not in effort
    assert not beaten & set(named(r"do not establish the lead over (.*?)\.", effort))
    for label in named(r"too small to test the lead over (.*?):", effort):
        needed = int(re.search(r"winning (\d+)", effort)[1])
        assert label not in beaten
        assert sum(q != 1 for q in ratios(sweep, leader, label)) < needed
        assert len(rivals) * 2 / 2**needed < 0.05


def test_the_leader_is_tested_against_every_one_of_many_rivals(results_of, told):
    rows = [run for k in range(17) for run in runs(f"c{k}", [(30 - k) * n for n in range(1, 201)])]
    assert re.search(r"c16 expanded the fewest .* The lead is significant", told(results_of(rows)))


def test_ten_wins_in_ten_repeats_are_significant_among_nine(results_of, told):
    local = {"family": "local", "evaluated": 100}
    rows = [local | {"configuration": f"c{k}", "repeat": n, "cost": k + n} for k in range(9) for n in range(1, 11)]
    assert re.search(r"c0 had the lowest cost .* The lead is significant", told(results_of(rows)))


@pytest.mark.parametrize(("instances", "significant"), [(3, False), (5, False), (6, True)])
def test_a_small_sample_says_how_many_would_do(results_of, told, instances, significant):
    text = told(results_of(runs("a", [10] * instances) + runs("b", [40] * instances)))
    assert "a expanded the fewest nodes (geometric mean 10), against 40 for b (4×)" in text
    assert ("is significant" in text, "winning 6 instances" in text) == (significant, not significant)


def test_a_lead_from_one_outlier_is_not_significant(results_of, told):
    text = told(results_of(runs("a", [101] * 19 + [1]) + runs("b", [100] * 20)))
    assert "a expanded the fewest" in text
    assert "do not establish the lead over b. It lost more often than it won against b." in text


def test_nothing_is_called_optimal_without_a_known_optimum(results_of, told):
    text = told(results_of(runs("a", [5, 6], "cost") + runs("b", [7, 8], "cost")))
    assert "optimal" not in text
    assert "a had the lowest cost" in text


def test_runs_of_unknown_effort_are_left_out(results_of, told):
    text = told(results_of(runs("mine", [5] * 6, "cost") + runs("a", [10] * 6) + runs("b", [20] * 6)))
    assert "a expanded the fewest nodes (geometric mean 10), against 20 for b (2×)." in text
    assert "The work of 6 runs of mine could not be counted" in text


@pytest.mark.parametrize("datasets", [4, 9])
def test_a_suite_has_a_best_configuration_and_so_has_each_dataset(results_of, datasets):
    rows = runs("a", [20] * 6, dataset="d0") + runs("b", [10] * 6, dataset="d0")
    for number in range(1, datasets):
        rows += runs("a", [10] * 6, dataset=f"d{number}") + runs("b", [20] * 6, dataset=f"d{number}")
    suite, *each = findings.grouped(results_of(rows), "en")["Which is best"]
    assert f"over {6 * datasets} instances, a expanded the fewest" in suite
    assert f"a led on {datasets - 1} of the datasets" in suite
    assert len(each) <= 4
    assert [sentence for sentence in each if "d0" in sentence] == [s for s in each if "b expanded the fewest" in s]


def test_the_terminal_says_when_a_row_mixes_instances(results_of, capsys):
    rows = [{"configuration": "a", "instance": n, "expanded": 9, "cost": 5} for n in (1, 2)]
    terminal.show(results_of(rows), "en")
    assert "means over only" not in capsys.readouterr().out
    terminal.show(results_of([*rows, {"configuration": "a", "instance": 3, "expanded": 9, "status": "timeout"}]), "en")
    assert "Cost: means over only the runs that have one" in capsys.readouterr().out


def match(one, other, outcomes, times):
    return [{"kind": "match", "dataset": "p", "configuration": one, "rival": other, "outcomes": outcomes}] * times


@pytest.mark.parametrize(
    ("against_b", "said"),
    [([1, 0], "a won the matches on p."), ([-1, 0], "no clear winner.*a scored most.*a lost to b .0 wins to 10.")],
)
def test_a_winner_lost_to_nobody(results_of, told, against_b, said):
    studies = match("a", "b", against_b, 10) + match("c", "d", [0, 0], 10)
    for weak in "cd":
        studies += match("a", weak, [1, 1], 10) + match("b", weak, [0, 0], 10)
    rows = [{"configuration": name, "family": "games", "evaluated": 1} for name in "abcd"]
    assert re.search(said, told(results_of(rows, studies=studies)))


def verdict(**fields):
    texts = {"statement": both("A* is optimal.", "最优。"), "premise": both("h is not admissible", "不可采纳")}
    usual = {"claim": "astar_optimal", "subject": "a", "verdict": "not_applicable", "dataset": "p", "unit": "runs"}
    usual |= {"checked": 50, "violations": 0, "left_out": 0, "counterexample": None, "drawings": [], "excess": None}
    return usual | texts | {"promised": True} | fields


@pytest.mark.parametrize("optimal", [True, False])
def test_optimal_anyway_is_no_longer_guaranteed(results_of, told, optimal):
    rows = runs("a", [9] * 50, problem="puzzle", optimal=optimal)
    sentence = "a was optimal on these 50 boards, and no longer guaranteed to be: h is not admissible."
    assert (sentence in told(results_of(rows, claims=[verdict()]))) == optimal


def test_a_counterexample_draws_its_maze_and_runs_are_left_out_for_their_own_reasons(results_of, capsys):
    places, letters = {"0,0": [0, 0], "0,1": [0, 1], "2,0": [2, 0]}, {"0,0": "S", "2,0": "G"}
    scene = {"kind": "grid", "rows": ["101", "115"], "places": places, "letters": letters}
    stored = verdict(scene=scene, left_out=2, left_out_for=[[2, both("with no solution", "无解")]])
    results = results_of(runs("a", [9]), claims=[stored])
    built = claims.build(results, "en")
    assert built.html.count("<svg") == 1
    assert built.tables[0].cells()[0][-2:] == ["2", "2 with no solution"]
    terminal.show(results, "en")
    assert "    S#G\n    *.5\n" in capsys.readouterr().out
