"""The transposition table: bounds on the values of positions that were searched before, and their best moves."""

import functools
from typing import Any

import numpy as np

from search.compiled import Array, Record, inline, int64, jit, select, uint64
from search.compiled.packing import slot_of


@functools.cache
def entry_type(value: str) -> np.dtype[Any]:
    """The value lies from `low` to `high` when searched to `depth`. `best` counts the moves from 1."""
    return np.dtype([("key", "i8"), ("low", value), ("high", value), ("depth", "i2"), ("best", "u2")], align=True)


@inline
def slot(table: Array, key: int) -> int:
    return slot_of(uint64(uint64(key) * uint64(0x9E3779B97F4A7C15)), table)


@inline
def store(table: Array, node: Record, depth: int) -> None:
    """A value at or beyond an end of the node's window is only a bound."""
    above_alpha = node.value > node.first_alpha
    below_beta = node.value < node.beta
    entry = table[slot(table, node.key)]
    entry.key = node.key
    entry.depth = depth
    entry.best = select(above_alpha, node.best - node.first + 1, int64(node.hint))
    entry.low = select(above_alpha, node.value, node.low)
    entry.high = select(below_beta, node.value, node.high)


@jit
def move_entries(old: Array, new: Array) -> None:
    for entry in old:
        if entry.key:
            moved = new[slot(new, entry.key)]
            moved.key = entry.key
            moved.low = entry.low
            moved.high = entry.high
            moved.depth = entry.depth
            moved.best = entry.best
