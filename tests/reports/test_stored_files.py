"""Other people's folders: damaged files get a message, and names stay inside."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import reports
from reports import terminal
from reports.figures import plot
from reports.tables import Table
from search import InputError

RELEASED = Path(__file__).parents[1] / "experiments" / "stored" / "format_1"
TRACE = "traces/rad8aa23ffe9b07d4.json"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "theirs")


@pytest.mark.parametrize("name", ["sweep.json", "runs.csv", TRACE])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-90], lambda data: b"\xff\0" + data, lambda data: b"[" * 10**5]
)
def test_a_broken_file_is_named(folder, name, damage):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(InputError, match=f"{Path(name).name}' is damaged"):
        reports.load(folder)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("sweep.json", '"format": 1', '"format": "1"'),
        ("sweep.json", '"planned"', '"planet"'),
        ("sweep.json", '"zh"', '"fr"'),
        ("sweep.json", '"checked": 1,', '"checked": null,'),
        ("sweep.json", '"run": "', '"run": "../../'),
        ("runs.csv", "expanded,", "expand,"),
        ("runs.csv", "solved,9,", "solved,nine,"),
        ("runs.csv", ",bfs,graph", ",other,graph"),
        (TRACE, '"OPEN":[', '"SHUT":['),
        (TRACE, '"kind"', '"kin"'),
    ],
)
def test_wrong_contents_are_refused(folder, name, old, new):
    text = (folder / name).read_text("utf-8")
    (folder / name).write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match="is damaged"):
        reports.load(folder)


def test_a_later_format_is_not_called_damaged(folder):
    (folder / "sweep.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="later version"):
        reports.load(folder)


@pytest.mark.parametrize("name", ["../../up", "/root", "C:\\x", "a\0b", "长" * 300])
def test_a_table_is_written_inside_its_folder(tmp_path, name):
    written = Table(name, "", pd.DataFrame({"a": [1]})).export(tmp_path)
    assert sorted(written) == sorted(tmp_path.iterdir())


def test_a_figure_replaces_a_link_and_stays_inside(tmp_path):
    (mine := tmp_path / "mine").write_text("precious")
    (tmp_path / "figures").mkdir()
    for kind in "png", "pdf":
        (tmp_path / "figures" / f".._x.{kind}").symlink_to(mine)
    with plot("../x", "") as figure:
        pass
    assert sorted(figure.export(tmp_path / "figures")) == sorted((tmp_path / "figures").iterdir())
    assert mine.read_text() == "precious"


def test_the_terminal_says_whose_work_is_unknown(results_of, capsys):
    terminal.show(results_of([{"configuration": "mine"}, {"configuration": "bfs", "expanded": 9}]), "en")
    assert "The work of 1 run of mine could not be counted" in capsys.readouterr().out
