"""compare=A,B"""

import json

import pytest

import reports
from reports import merging
from search import InputError


@pytest.fixture
def merged(results_of, tmp_path):
    """Merges folders, each given by its name as (the key of its dataset, what differs in its rows)."""

    def made(out="both", **folders):
        keys = {}
        for name, (key, own) in folders.items():
            rows = [{"configuration": "a", "instance": n, "expanded": 40, "optimal_cost": n} | own for n in range(6)]
            results = results_of(rows, folder=tmp_path / name / "results")
            (results.folder / "solutions.jsonl").write_text(json.dumps({"run": "r0", "steps": [name]}) + "\n")
            keys[results.folder] = {rows[0].get("dataset", "p"): key}
        return merging.merge(keys, tmp_path / out, results.sweep["about"], None)

    return made


def test_before_and_after(merged, told):
    results = merged(old=("k", {}), new=("k", {"expanded": 10, "dataset": "renamed"}))
    assert merging.is_comparison(results.folder)
    runs = reports.load(results.folder).runs
    assert runs.groupby("folder")["expanded"].sum().to_dict() == {"old/results": 240, "new/results": 60}
    assert runs["run"].is_unique
    assert [results.short_solutions()[run] for run in runs["run"][::6]] == ["old", "new"]
    assert "a [new/results] (0.25× against a [old/results], over 6 pairs of runs, significant)" in told(results)
    assert "changes.csv" in {path.name for path in reports.write_report(results, "zh")}


@pytest.mark.parametrize("other", [("another key", {}), ("k", {"optimal_cost": 99})])
def test_other_instances_under_the_same_name_are_not_paired(merged, told, other):
    results = merged(old=("k", {}), new=other)
    assert list(results.comparisons) == ["p", "p [new/results]"]
    assert "share no dataset" in told(results)
    assert "fewest" not in told(results)


def test_cells_are_copied_exactly(merged):
    own = {"cost": 2**80 + 1, "value": -(2**70) - 1, "h_start": -0.5, "message": "=1+1\n武汉", "move": "-5"}
    results = merged(old=("k", own), new=("k", {}))
    text = (results.folder / "runs.csv").read_text("utf-8")
    assert all(f",{own[column]}," in text for column in ("cost", "value", "h_start"))
    assert '"\'=1+1\n武汉"' in text
    assert results.runs["move"][0] == "-5"


def test_only_an_earlier_comparison_is_overwritten(merged):
    folders = {"old": ("k", {}), "new": ("k", {})}
    first = merged(**folders)
    written = reports.write_report(first)
    (mine := first.folder / "figures" / "mine.png").touch()
    assert len(merged(**folders).runs) == 12
    assert [path for path in [*written, mine] if path.exists()] == [mine]
    with pytest.raises(InputError, match="holds other files"):
        merged(out="old", **folders)
    with pytest.raises(InputError, match="one of the folders"):
        merged(out="old/results", **folders)
    with pytest.raises(InputError, match="two or more"):
        merged(old=("k", {}))
