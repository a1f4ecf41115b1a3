"""Loading large files, beside a library that only parses them and checks nothing."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from measuring import READING, Row, agree, best, faster

import search
from search.games.problems import connect4
from search.paths.problems.grid import grid
from search.paths.problems.tiles import instances as boards

RNG = np.random.default_rng(2718)


def lines(form: str, rows: Any) -> str:
    return "".join(form.format(*row) + "\n" for row in rows.tolist())


def files() -> Iterator[tuple[str, str, str, Callable[[Path], int], str, Callable[[Path], int]]]:
    """What each is, its name and text, and the two readers. Both return how many items they found."""
    edges = np.c_[np.arange(10**6) // 4 + 1, RNG.permutation(10**6), RNG.integers(1, 999, 10**6)]
    edges[:, 1] = (edges[:, 0] + 4 * (edges[:, 1] // 20) + np.arange(10**6) % 4) % 250_000 + 1

    def arcs(path: Path) -> int:
        return len(search.Graph(path, 1, 2, directed=True).network.heads)

    def table(**options: Any) -> tuple[str, Callable[[Path], int]]:
        return "`pandas.read_csv`", lambda path: len(pd.read_csv(path, **options))

    yield "a million edges, CSV", "g.csv", "from,to,cost\n" + lines("{},{},{}", edges), arcs, *table(dtype=str)
    yield (
        "a million edges, DIMACS",
        "g.gr",
        "p sp 250000 1000000\n" + lines("a {} {} {}", edges),
        arcs,
        *table(sep=" ", names=range(4), skiprows=1),
    )
    yield (
        "100,000 edges, YAML",
        "g.yaml",
        "edges:\n" + lines("- [{}, {}, {}]", edges[:100_000]),
        arcs,
        "PyYAML's C loader",
        lambda path: len(yaml.load(path.read_text(), yaml.CSafeLoader)["edges"]),
    )
    cells = np.where(RNG.random((2048, 2048)) < 0.2, "@", ".")
    cells[0, 0] = "."
    yield (
        "a map of 2,048 by 2,048",
        "m.map",
        "type octile\nheight 2048\nwidth 2048\nmap\n" + lines("{}" * 2048, cells),
        lambda path: search.Grid(path, (0, 0), (0, 0)).terrain.height,
        *table(skiprows=3),
    )
    free = RNG.permutation(np.argwhere(cells.T == ".")[:20_000]).reshape(-1, 4)
    scenarios = "version 1\n" + lines("0\tm.map\t2048\t2048\t{}\t{}\t{}\t{}\t1", free)
    yield (
        "10,000 scenarios on it",
        "m.map.scen",
        scenarios,
        lambda path: len(grid.instances(None, 0, path)),
        *table(sep="\t", names=range(9), skiprows=1),
    )
    tiles = "tiles\n" + lines(" ".join(["{}"] * 16), RNG.permuted(np.tile(np.arange(16), (100_000, 1)), axis=1))
    yield "100,000 boards", "b.csv", tiles, lambda path: len(boards.instances(None, 0, path)), *table()
    cities = lines("{} {} {}", np.c_[np.arange(1, 20_001), RNG.integers(10**6, size=(20_000, 2))])
    head = "DIMENSION: 20000\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
    yield (
        "20,000 cities, TSPLIB",
        "c.tsp",
        head + cities,
        lambda path: len(search.TSP(path).cities),
        *table(sep=" ", skiprows=2),
    )
    games = lines("{}" * 6, RNG.integers(1, 8, (20_000, 6)))
    yield (
        "20,000 Connect Four positions",
        "p.txt",
        games,
        lambda path: len(connect4.instances(None, 0, path)),
        *table(header=None),
    )


def reading() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for work, name, text, read, peer, parse in files():
            path, seconds = Path(folder, name), []
            for _ in range(2):
                path.write_text(text)  # a file that has not changed is not read again
                seconds.append(best(lambda: read(path), 1))
            theirs, count = best(lambda: parse(path), 2)
            agree(seconds[0][1], count)
            yield faster(READING, work, peer, min(seconds)[0], theirs, None)
