"""Rows and columns that would pass for plain edges, and are more likely something else."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from search import files
from search.errors import InputError
from search.files import File
from search.files.margins import plain_name

STRAYS = ",;|:，；：、"
# A comment, a measure, or half of a pair.
NOT_A_NODE = re.compile(r"#[^\W\d].*|[-−]\d[\d.,]*|\d+[.,]\d*[1-9]\d*|[(\[{][^)\]}]*")
DIRECTION_NAMES = ("directed", "direction", "oneway", "twoway", "bidirectional", "单向", "双向", "方向")
SETTLE = "If every row is an edge, give problem.form=edges."
SAMPLE = 1000  # rows at each end that are looked at


def refuse_odd_names(file: File, names: Sequence[str], ends: np.ndarray, lines: np.ndarray) -> None:
    """A stray separator at either end of a name would make another node of it."""
    all_names = "".join(names)
    for name in names if any(mark in all_names for mark in STRAYS) else ():
        if name != name.strip(STRAYS):
            raise file.error(f"'{name}' has a stray separator. {SETTLE}", lines[(ends == name).any(axis=1)][0])


def refuse_node_rows(file: File, ends: np.ndarray, lines: np.ndarray, has_costs: bool) -> None:
    """Rows that give a node's estimate or its coordinates."""
    places = [*range(len(ends))[:SAMPLE], *range(len(ends))[SAMPLE:][-SAMPLE:]]
    tails, heads = ends[places].T.tolist()
    cause = f"these rows may give the nodes' estimates or coordinates. If so, delete them. {SETTLE}"
    if not any(map(files.is_amount, tails)):
        to_numbers = [place for place, head in zip(places, heads, strict=True) if files.is_amount(head)]
        is_all = len(to_numbers) == len(set(tails)) == len(tails)
        if len(to_numbers) > 1 and (is_all or not has_costs):
            raise file.error(cause, lines[to_numbers[0]])
    for place in places:
        for name in filter(NOT_A_NODE.fullmatch, ends[place]):
            raise file.error(f"'{name}' does not look like the name of a node. {SETTLE}", lines[place])
    gaps = np.flatnonzero(np.diff(lines) > 1) + 1  # where a blank line or a comment stands
    if len(gaps) == 1:
        first, second = np.split(ends, gaps)
        for block, rest, line in (first, second, lines[0]), (second, first, lines[gaps[0]]):
            if len(block) > 2 and sorted(block[:, 0]) == sorted(set(rest.ravel())):
                raise file.error(cause, line)


def refuse_directions(columns: Mapping[str, Iterable[Any]]) -> None:
    """Among unused columns, one that says which edges go one way."""
    for name, values in columns.items():
        if plain_name(name) in DIRECTION_NAMES or any(str(value).casefold() == "directed" for value in values):
            raise InputError(
                f"'{name}' is not read, as all edges go one way or all go both. Say which, with problem.directed."
            )
