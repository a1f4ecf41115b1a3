import itertools

import pytest

import search
from search.games.problems import tree
from search.instances import readings
from search.paths.problems.graph import graph
from search.paths.problems.grid import grid
from search.paths.problems.tiles import instances as tiles
from search.shared_problems import tours

KINDS = {
    "graphs": (graph.instances, lambda problem: search.solve(problem, "ucs").cost),
    "mazes": (grid.instances, lambda problem: search.solve(problem, "astar").cost),
    "boards": (tiles.instances, lambda problem: search.solve(problem, "astar").cost),
    "cities": (tours, lambda problem: round(problem.cities.optimum[0])),
    "trees": (tree.instances, lambda problem: search.solve(problem, "alphabeta").value),
}


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    root, folders = tmp_path_factory.mktemp("files"), itertools.count()

    def save(name, text, encoding="utf-8", newline="\n"):
        path = root / f"我的 文件 {next(folders)}" / name
        path.parent.mkdir()
        path.write_bytes(text if isinstance(text, bytes) else text.replace("\n", newline).encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def answer():
    """The answers to a file's questions, and the lines that say what was read. Keys are as in `start=A goal=B`."""

    def solve(kind, file, keys=""):
        instances, solve = KINDS[kind]
        settings = dict(key.split("=") for key in keys.split())
        settings = {name: {"true": True, "false": False}.get(value, value) for name, value in settings.items()}
        found = instances(None, 0, file=file, **settings)
        return [solve(one.problem) for one in found], "\n".join(reading.line["en"] for reading in readings(found))

    return solve
