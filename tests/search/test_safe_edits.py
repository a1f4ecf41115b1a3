"""A student can step through the loops, and can change them without a crash."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import search

PACKAGE = Path(search.__file__).parent
SCRIPT = Path(__file__).with_name("every_loop.py")


def python(*arguments, library=PACKAGE.parent, **variables):
    environment = os.environ | {"PYTHONPATH": str(library), "PYTHONUTF8": "1"} | variables
    command = [sys.executable, "-P", "-W", "error::RuntimeWarning", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def compiled_answers():
    return list(runpy.run_path(str(SCRIPT))["answers"]())


def test_every_loop_gives_the_same_answers_as_python(compiled_answers):
    assert python(SCRIPT, NUMBA_DISABLE_JIT="1") == compiled_answers


def test_a_debugger_stops_in_the_loop_of_astar():
    code = """if True:
        import sys, search
        def tracer(frame, event, _):
            if frame.f_code.co_name == "graph_search":
                if "node" in frame.f_locals:
                    seen.add(frame.f_locals["node"].g)
                return tracer
        seen = set()
        sys.settrace(tracer)
        search.solve(search.Graph("romania"), "astar")
        print(sorted(seen))
    """
    assert python("-c", code, NUMBA_DISABLE_JIT="1") == ["[0.0, 140.0, 220.0, 239.0, 317.0, 418.0]"]


def is_compiled(cls):
    marked = any("compiled" in ast.unparse(mark) or "implements" in ast.unparse(mark) for mark in cls.decorator_list)
    return marked or cls.name in ("Options", "Node", "Child", "PathNode", "PathChild")


def test_nothing_depends_on_the_order_of_a_compiled_objects_fields(compiled_answers, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "search")
    turned = 0
    for file in (tmp_path / "search").rglob("*.py"):
        if file.parent.name == "tracing":
            continue
        tree = ast.parse(file.read_bytes())
        for cls in [node for node in tree.body if isinstance(node, ast.ClassDef) and is_compiled(node)]:
            places = [n for n, line in enumerate(cls.body) if isinstance(line, ast.AnnAssign) and not line.value]
            for place, field in zip(places, [cls.body[place] for place in reversed(places)], strict=True):
                cls.body[place] = field
            turned += len(places) > 1
        file.write_text(ast.unparse(tree), encoding="utf-8")
    assert turned > 30
    assert python(SCRIPT, library=tmp_path, NUMBA_DISABLE_JIT="1") == compiled_answers


def test_the_bounds_checked_mode_names_an_index_out_of_range():
    code = """if True:
        import numpy as np, search
        from search.compiled import jit
        print(search.solve(search.Puzzle("867254301"), "astar").cost)
        try:
            jit(lambda array: array[3])(np.zeros(3))
        except IndexError as error:
            print(error)
    """
    assert python("-c", code, NUMBA_BOUNDSCHECK="1") == ["31", "index is out of bounds"]
