import threading
from types import SimpleNamespace

import numpy as np
import pytest

from search import progress
from search.errors import Unsuitable
from search.paths.problems.tiles import table_cache
from search.paths.problems.tiles.placings import Pattern
from search.paths.problems.tiles.table_building import build

PATTERN = Pattern(9, 3, (1, 2, 4, 5), 0, False)
OTHER = Pattern(9, 3, (6, 7, 8), 0, False)


def table():
    return np.array(table_cache.tables_of([PATTERN])[PATTERN])


@pytest.fixture
def good(tmp_path, monkeypatch):
    built = build(PATTERN, lambda share: None)
    monkeypatch.setenv("SEARCHLAB_CACHE", str(tmp_path / "cache"))
    return built


@pytest.fixture
def builds(good, monkeypatch):
    """The patterns that are built, in turn."""
    built = []
    monkeypatch.setattr(table_cache, "build", lambda pattern, report: built.append(pattern) or build(pattern, report))
    return built


@pytest.fixture
def large(good, monkeypatch):
    monkeypatch.setattr(table_cache, "LARGE", 0)
    monkeypatch.setattr(progress, "listeners", [])
    monkeypatch.setattr(table_cache, "listeners", progress.listeners)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:999], lambda b: b"\x07" + b[1:]])
def test_a_damaged_table_is_rebuilt(good, damage):
    table()
    path = table_cache.path_of(PATTERN)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert np.array_equal(table(), good)
    assert path.read_bytes() == whole


def test_a_table_is_built_once_for_all_who_want_it(good, builds):
    found = []
    workers = [threading.Thread(target=lambda: found.append(table())) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert np.array_equal([*found, table()], [good] * 4)
    assert builds == [PATTERN]


def test_no_cache_folder_is_needed(good, tmp_path):
    (tmp_path / "cache").write_text("a file in its place")
    assert np.array_equal(table(), good)


def test_after_ctrl_c_the_finished_tables_are_kept_and_nothing_else(builds, monkeypatch):
    def interrupt(what, done, total):
        if builds == [PATTERN, OTHER]:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress, "listeners", [interrupt])
    with pytest.raises(KeyboardInterrupt):
        table_cache.tables_of([PATTERN, OTHER])
    progress.listeners.clear()
    half_written = table_cache.path_of(OTHER).with_name(".0123.part")  # as a killed worker leaves it
    half_written.write_bytes(b"\1")
    table_cache.tables_of([PATTERN, OTHER])
    assert builds == [PATTERN, OTHER, OTHER]
    assert not half_written.exists()


def test_large_tables_state_their_cost_first_and_are_outside_the_limits_to_the_end(large, builds):
    told = []
    progress.listeners.append(lambda what, done, total: told.append((what, done == total, len(builds))))
    table()
    what, _, built = told[0]
    assert built == 0 and all(word in what for word in ("about", "MB memory", "MB disk"))
    assert [finished for _, finished, _ in told] == [False] * (len(told) - 1) + [True]
    table()
    assert told[-1] == ("Reading pattern databases", True, 1)


def test_they_state_it_where_there_is_no_bar(large, capsys):
    table()
    assert "MB memory" in capsys.readouterr().err


def test_they_are_refused_if_other_programs_have_the_memory(large, builds, monkeypatch):
    monkeypatch.setattr(table_cache.psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(Unsuitable, match="of memory, and there is only"):
        table()
    assert not builds
