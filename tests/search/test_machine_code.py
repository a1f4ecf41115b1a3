"""The cache of compiled loops never gives stale or damaged code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import search

PACKAGE = Path(search.__file__).parent
THREATS = "import search; game = search.Connect4('4455'); print(game.compile().encode(game.start))"
OWN_HEURISTIC = """
from typing import NamedTuple
import search
from search.compiled import implements
from search.paths.estimators import Compiled, estimates
from search.paths.space import Estimator

@implements(Estimator)
class Constant(NamedTuple):
    unused: int
    def estimate(self, space, state):
        return {value}

print(estimates(search.Hanoi(), Compiled(lambda problem, encoding: Constant(0)), ["AAA"])[0])
"""


@pytest.fixture
def python(tmp_path):
    def python(*arguments, library=PACKAGE.parent):
        environment = os.environ | {"SEARCHLAB_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(library)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True).strip()

    return python


def test_a_users_compiled_code_follows_their_edit(python, tmp_path):
    for value in 1, 2:
        (tmp_path / "mine.py").write_text(OWN_HEURISTIC.format(value=value))
        assert python("mine.py") == f"{value}.0"


def test_an_edit_after_the_import_does_not_file_the_old_code_as_the_new(python, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "copy" / "search")
    edit = "import search, pathlib; p = pathlib.Path(search.games.problems.connect4.__file__); "
    edit += "p.write_text(p.read_text('utf-8').replace('return cells & BOARD', 'return cells | 1'), 'utf-8'); "
    before = python("-c", edit + THREATS, library=tmp_path / "copy")
    assert python("-c", THREATS, library=tmp_path / "copy") != before


def test_damaged_code_is_compiled_again(python, tmp_path):
    right = python("-c", THREATS)
    files = {file: file.read_bytes() for file in (tmp_path / "cache").rglob("*") if file.is_file()}
    assert files
    for file, code in files.items():
        middle = len(code) // 4
        file.write_bytes(code[:middle] + bytes(64) + code[middle + 64 :])
    damaged = {file: file.read_bytes() for file in files}
    assert python("-c", THREATS) == right
    assert all(file.read_bytes() != code for file, code in damaged.items() if code != files[file])
