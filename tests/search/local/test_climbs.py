from itertools import combinations, pairwise

import pytest

from search import Queens, solve


def attacks(columns):
    return sum(a == b or abs(a - b) == j - i for (i, a), (j, b) in combinations(enumerate(columns), 2))


def neighbours(columns):
    """The board itself, and each swap of two queens' columns."""
    return [[{a: b, b: a}.get(column, column) for column in columns] for a in columns for b in columns]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, "restart"), ({"sideways": 3}, "sideways"), ({"step": "first"}, "move"), ({"restarts": 0}, "optimum")],
)
def test_each_move_restart_and_local_optimum_is_a_step(settings, expected):
    plain, result = (solve(Queens(8), "hill_climbing", seed=2, trace=trace, **settings) for trace in (False, True))
    assert (result.solution, result.curve) == (plain.solution, plain.curve)
    trace = result.trace
    boards = [node.look["looks"][0]["columns"] for node in trace.nodes]
    events = [record["event"] for record in trace.records]
    assert [record["current"] for record in trace.records] == [*map(attacks, boards)]
    assert events[0] == "start" and trace.records[-1]["best"] == result.cost
    assert expected in events
    for (before, after), (earlier, event) in zip(pairwise(boards), pairwise(events), strict=True):
        if event in ("move", "sideways"):
            assert after in neighbours(before)
            assert attacks(after) < attacks(before) if event == "move" else attacks(after) == attacks(before)
        elif event == "optimum":
            assert after == before and min(map(attacks, neighbours(after))) == attacks(after)
        else:
            assert (earlier, event) == ("optimum", "restart")
    statuses = [step.status["en"] for step in trace.steps if step.status]
    assert statuses == ["First climb", *(f"Restart {n + 1}" for n in range(events.count("restart")))]


def test_a_long_climb_goes_on_by_the_curve_and_says_so():
    result = solve(Queens(8), "hill_climbing", seed=2, trace=4)
    assert [record["event"] for record in result.trace.records] == ["start", "move", "", ""]
    assert result.trace.records[-1]["best"] == result.cost
    assert "Each move or kick is shown up to step 1." in result.trace.text()


def test_a_budget_that_ends_during_a_scan_adds_only_the_end():
    trace = solve(Queens(8), "hill_climbing", seed=2, limits={"evaluated": 20}, trace=True).trace
    assert [record["event"] for record in trace.records][-2:] in (["start", ""], ["move", ""])
    assert (trace.records[-1]["evaluated"], trace.notes) == (20, [])
