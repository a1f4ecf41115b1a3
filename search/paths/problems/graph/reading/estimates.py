"""Estimates in a file of their own: a node and a number in each row, or a mapping in YAML or JSON."""

import functools
from pathlib import Path
from typing import Any

import numpy as np

from search import files
from search.files import File, margins
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.reading.contents import GraphFile
from search.paths.problems.graph.reading.documents import read_estimates

INFINITY = ("inf", "infinity", "∞")


def read_table_of_estimates(path: Path, network: Network, encoding: str | None) -> np.ndarray:
    """An estimate for each node, or NaN. A file is read once, for as long as it stays the same."""
    return _read(path, network, encoding, files.version(path))


@functools.lru_cache(4)
def _read(path: Path, network: Network, encoding: str | None, version: object) -> np.ndarray:
    file = File(path, encoding)
    if files.is_nested(file):
        top = files.read_nested(file)
        is_wrapped = isinstance(top, dict) and len(top) == 1 and isinstance(next(iter(top.values())), dict)
        h = read_estimates(file, next(iter(top.values())) if is_wrapped else top, GraphFile(network))
    else:
        h = _from_rows(file, network)
    table = np.full(len(network.names), np.nan)
    table[[network.number(name) for name in h]] = list(h.values())
    return table


def _from_rows(file: File, network: Network) -> dict[Any, float]:
    rows = margins.above_footer(file, files.read_table(file))
    typed: dict[Any, tuple[int, str]] = {}
    for line, cells in rows:
        *words, value = " ".join(cells).replace(":", " ").replace("=", " ").split() or [""]
        name = cells[0] if len(cells) == 2 and network.has(cells[0]) else " ".join(words)
        is_count = cells == [str(len(network.names))]
        if (
            not typed
            and not network.has(name)
            and (is_count or (margins.is_title(cells) and not files.is_number(value)))
        ):
            continue
        if not words:
            raise file.error(f"{margins.quoted(cells)} is not a node and its estimate.", line)
        with files.at(file, line):
            node = network.names[network.number(name)]
        if node in typed and typed[node][1] != value:
            raise file.error(f"{name} has another estimate on line {typed[node][0]}.", line)
        typed[node] = line, value
    finite = {node: row for node, row in typed.items() if row[1].casefold() not in INFINITY}
    lines, values = [line for line, _ in finite.values()], [value for _, value in finite.values()]
    return dict.fromkeys(typed, np.inf) | dict(zip(finite, files.read_amounts(values, lines, file, "h"), strict=True))
