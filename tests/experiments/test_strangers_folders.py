"""A results folder from anyone runs nothing, changes nothing outside itself, and draws no traceback."""

import json
import shutil
import sqlite3
import struct
import sys
from contextlib import closing
from pathlib import Path

import pytest

from experiments.cli.commands import run
from experiments.store.links import JOURNAL_MAGIC

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="makes links")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("reports.write_report", lambda *_: [])  # drawing is slow, and has tests of its own
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/grades.csv").write_text("precious")
    yield shutil.copytree(Path(__file__).with_name("stored") / "format_1", tmp_path / "theirs")
    assert [(path.name, path.read_text()) for path in (tmp_path / "mine").iterdir()] == [("grades.csv", "precious")]


def execute(folder, *statement):
    with closing(sqlite3.connect(folder / "results.sqlite")) as db, db:
        return db.execute(*statement).fetchall()


def change_plan(folder, change):
    plan = json.loads(execute(folder, "SELECT value FROM notes WHERE key = 'plan'")[0][0])
    change(plan)
    execute(folder, "UPDATE notes SET value = ? WHERE key = 'plan'", [json.dumps(plan)])


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("name", [".lock", "results.sqlite-journal", "results.sqlite-wal", "runs.csv", "sweep.json"])
def test_a_linked_file_is_refused_or_replaced(folder, name, hard):
    (folder / name).unlink(missing_ok=True)
    (Path.hardlink_to if hard else Path.symlink_to)(folder / name, folder.parent / "mine/grades.csv")
    assert run(["report=theirs"]) == (0 if name in ("runs.csv", "sweep.json") else 2)


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_a_linked_database_is_not_written(folder, link):
    outside = (folder / "results.sqlite").rename(folder.parent / "other.sqlite")
    before = outside.read_bytes()
    link(folder / "results.sqlite", outside)
    assert run(["report=theirs"]) == 2 and outside.read_bytes() == before


@pytest.mark.parametrize("name", ["tables", "figures", "traces", "inputs", "inputs/92fa34ccbf206415"])
def test_a_linked_subfolder_is_refused(folder, name, capsys):
    shutil.rmtree(folder / name, ignore_errors=True)
    (folder / name).symlink_to(folder.parent / "mine")
    assert run(["report=theirs"]) == run(["replay=theirs", "trust=true"]) == 2
    assert "is a link" in capsys.readouterr().err


def test_a_journal_that_names_a_file_for_sqlite_to_delete(folder):
    name = bytes(folder.parent / "mine/grades.csv")
    header = (JOURNAL_MAGIC + struct.pack(">5I", 0, 0, 9, 512, 4096)).ljust(512, b"\0")
    ending = struct.pack(">I", 0x40001) + name + struct.pack(">2I", len(name), sum(name)) + JOURNAL_MAGIC
    (folder / "results.sqlite-journal").write_bytes(header + ending)
    assert run(["report=theirs"]) == run(["replay=theirs", "trust=true"]) == 2


def test_the_list_of_written_files_removes_only_ours(folder):
    names = [
        "../mine/grades.csv",
        str(folder.parent / "mine/grades.csv"),
        "traces/../../mine/grades.csv",
        "results.sqlite",
    ]
    execute(folder, "UPDATE notes SET value = ? WHERE key = 'written'", [json.dumps(names)])
    assert run(["report=theirs"]) == 0 and (folder / "results.sqlite").exists()


def drop_code(plan):
    plan["configs"].pop()
    del plan["inputs"]["mine.py"]


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: plan["inputs"].update({"x.py": {"digest": "abc", "names": ["x.py"]}}),
        lambda plan: plan["inputs"].update(objects={"bfs": "gASVAAAA"}),
        lambda plan: plan["configs"][0].update(strategy="roads.py:f"),
        lambda plan: plan["configs"][0]["dataset"].update(problem="roads.py:f"),
    ],
)
def test_a_plan_that_names_code_needs_trust(folder, change, capsys):
    change_plan(folder, drop_code)
    change_plan(folder, change)
    assert run(["replay=theirs"]) == 2 and "trust=true" in capsys.readouterr().err


@pytest.mark.parametrize(
    "inputs",
    [
        {"versions": {"x": "0123456789abcdef/../../../mine/grades.csv"}},
        {"versions": {"x/": '["../../../../../../../../../../../../tmp/x"]'}},
        {"versions": {"x": "folder"}, "home": "/.."},
    ],
)
def test_stored_names_do_not_become_paths_outside(folder, inputs, capsys):
    change_plan(folder, lambda plan: plan["inputs"].update(inputs))
    assert run(["replay=theirs", "trust=true", "jobs=1"]) == 2 and "points outside" in capsys.readouterr().err


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE notes SET value = '[1]'",
        "UPDATE notes SET value = x'ff00'",
        "UPDATE notes SET value = replace(value, '\"size\": 1', '\"size\": 1000000000000')",
        "UPDATE notes SET value = replace(value, '\"paths\"', '\"os\"')",
        "UPDATE results SET record = '{'",
        "UPDATE results SET record = '{}'",
        "UPDATE results SET record = CAST(x'ff' AS TEXT)",
        "UPDATE results SET record = NULL",
        "DROP TABLE results",
        "CREATE TRIGGER t AFTER INSERT ON notes BEGIN DELETE FROM results; END",
    ],
)
def test_damaged_data_gets_a_message(folder, statement, capsys):
    execute(folder, statement)
    assert run(["report=theirs"]) == run(["replay=theirs", "trust=true"]) == 2
    assert capsys.readouterr().err.count("Error: ") >= 2


def test_a_damaged_trace_or_solution_gets_a_message(folder, capsys):
    execute(folder, "UPDATE results SET bulk = 'junk' WHERE bulk NOT NULL")
    assert run(["report=theirs"]) == 2 and "damaged" in capsys.readouterr().err
