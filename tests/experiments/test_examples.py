"""Worked examples: expected answers beside ours."""

import pytest

import experiments
from reports import examples
from search import InputError

EXPERIMENT = """
sweeps:
  - example: <b>Roads</b>
    problem: graph
    problem.file: roads
    strategy: [bfs, ucs]
    expect: {{cost: {costs}, solution: [null, A C D E]}}
"""


@pytest.fixture
def run(tmp_path):
    def run(costs, **keys):
        (tmp_path / "mine.yaml").write_text(EXPERIMENT.format(costs=costs))
        return experiments.run(experiment=str(tmp_path / "mine.yaml"), out=str(tmp_path / "out"), jobs=1, **keys)

    return run


def test_a_wrong_expectation_is_shown_as_one(run):
    results = run("[8, 8]", report=True)
    shown = examples.table(results, "en")[["Expected", "Ours", "Agrees"]].to_numpy().tolist()
    assert shown == [["8", "9", "NO"], ["8", "8", "yes"], ["A C D E", "A C D E", "yes"]]
    assert "&lt;b&gt;Roads" in (results.folder / "report.html").read_text("utf-8")


def test_a_list_needs_a_value_for_each_run(run):
    with pytest.raises(InputError, match="has 2 runs"):
        run("[9, 8, 7]")


def test_other_runs_are_not_held_to_the_examples_answers(run):
    assert examples.table(run("[9, 8]", strategy="dfs", report=False), "en").empty


def test_every_example_of_the_lectures_agrees(tmp_path):
    results = experiments.run(experiment="lecture", out=str(tmp_path / "out"), jobs=1, report=False)
    english, chinese = (examples.table(results, lang) for lang in ("en", "zh"))
    assert set(english["Agrees"]) == {"yes"}
    assert english["Example"].nunique() == 28
    assert not set(english["Example"]) & set(chinese["例题"])
