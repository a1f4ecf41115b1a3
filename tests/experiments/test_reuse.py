"""A results folder runs only new work, never reuses a stale row, and is never confused with another folder."""

import sqlite3
from contextlib import closing

import pytest

from experiments.specs import Done, Inputs, Plan
from experiments.store.database import Store, new_folder
from search import InputError


def times(rows):
    return {(row["run"], row["seconds"]) for row in rows}


def test_more_strategies_and_instances_run_only_new_work(lab):
    before = lab.sweep("strategy=bfs", "instances=3")
    result = lab.run("strategy=bfs,ucs", "instances=5", "out=out", "report=false")
    assert "3 runs are in out already; 7 to go" in result.stderr
    assert len(lab.rows()) == 10 and times(before) < times(lab.rows())


def test_a_changed_file_module_or_setting_reuses_no_row(lab):
    lab.write("roads.csv", "from,to,cost\nS,A,1\nA,G,1\nS,G,5\n")
    lab.write("mine.py", "import guess\ndef h(problem, state): return guess.A * (state == 'A')")
    lab.write("guess.py", "A = 0")
    sweep = ["problem=graph", "problem.file=roads.csv", "problem.start=S", "problem.goal=G", "heuristic=mine.py:h"]
    rows = lab.sweep(*sweep)
    lab.write("guess.py", "A = 9")
    rows += lab.sweep(*sweep)
    lab.write("roads.csv", "from,to,cost\nS,A,1\nA,G,1\nS,G,4\n")
    rows += lab.sweep(*sweep)
    rows += lab.sweep(*sweep, "limits.expanded=0")
    assert [row["cost"] for row in rows] == ["2", "5", "4", ""]
    assert len({row["run"] for row in rows}) == 4


@pytest.mark.parametrize("out", ["thesis", "thesis/chapter.txt"])
def test_a_folder_of_other_files_is_refused_and_untouched(lab, out):
    chapter = lab.write("thesis/chapter.txt", "mine")
    with pytest.raises(InputError, match="holds other files"):
        Store(lab.folder / out, create=True)
    assert list(chapter.parent.iterdir()) == [chapter] and chapter.read_text() == "mine"


def test_a_damaged_or_later_store_is_refused(lab):
    path = lab.write("out/results.sqlite", "not a database, " * 20)
    with pytest.raises(InputError, match="cannot be used"):
        Store(path.parent, create=True)
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="has format 99"):
        Store(path.parent, create=True)


def test_sweeps_begun_together_get_folders_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len({new_folder() for _ in range(5)}) == 5


def test_rows_made_by_other_search_code_are_not_reused(tmp_path):
    with Store(tmp_path, create=True) as store:
        for source, found in ("old", set()), ("new", set()), ("old", {"r1"}):
            store.save_plan(Plan([], Inputs(), [], [], {"source": source}))
            assert store.ids() == found
            store.add([Done("r1", "{}")])
