from collections import Counter

import pytest

from experiments.judging.families import local


def test_the_curves_that_are_kept_are_the_first_of_each_configuration(sweep, monkeypatch):
    monkeypatch.setattr(local, "MAX_CURVES", 4)
    found = sweep("problem=queens problem.size=40 strategy=annealing,genetic repeats=5 limits.evaluated=20")
    kept = dict(found.evidence.ask("details"))
    assert [job.id in kept for job, _ in found.evidence.runs] == [True, True, False, False, False] * 2
    ((_, drawing),) = found.evidence.studies
    lines = Counter((way, column + way * row) for row, column in enumerate(drawing["board"]) for way in (-1, 0, 1))
    assert sum(n * (n - 1) // 2 for n in lines.values()) == min(found.column("cost")) > 0


def test_the_curves_that_are_kept_cover_the_instances(sweep, monkeypatch):
    monkeypatch.setattr(local, "MAX_CURVES", 14)
    found = sweep("problem=tsp problem.size=5 instances=3 strategy=annealing repeats=14 limits.evaluated=20")
    kept = dict(found.evidence.ask("details"))
    assert Counter(row["instance"] for job, row in found.evidence.runs if job.id in kept) == {"1": 10, "2": 2, "3": 2}


@pytest.mark.parametrize("name", ["hill_climbing", "annealing", "genetic", "memetic"])
def test_each_ready_experiment_sweeps_two_settings_of_its_strategy(sweep, name):
    found = sweep(f"experiment={name} repeats=2 limits.evaluated=2000")
    assert {config.strategy for config in found.plan.configs} == {name} and len(found.plan.varied) == 2
    assert set(found.column("status")) <= {"solved", "stuck"} and len(set(found.column("cost"))) > 1


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("problem.function='x*sin(10*pi*x)+2' problem.range=[-1,2]", [("x*sin(10*pi*x)+2", [(-1, 2)])]),
        ("problem.function='max(x,1),-x^2' problem.range=-1,2", [("max(x,1)", [(-1, 2)]), ("-x^2", [(-1, 2)])]),
        ("problem.function=x problem.range=[0,1],[0,2^3]", [("x", [(0, 1)]), ("x", [(0, 8)])]),
        ("problem.function='f(x,y) = x*y' problem.range=[[0,1],[2,3]]", [("f(x,y) = x*y", [(0, 1), (2, 3)])]),
    ],
)
def test_formulas_and_ranges_on_the_command_line(problems, keys, expected):
    assert [(problem.function, problem.ranges) for problem in problems(f"problem=function {keys}")] == expected
