"""Minimax with alpha-beta pruning, in its negamax form: a position is worth the best of minus its children's values.

The recursion is a stack of frames, so that the loop can pause at any node and no depth is too great.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, inline, prefetch, record, select
from search.compiled.dispatch import jit
from search.games.engine.rules import Rules

PAUSED, FINISHED, NODE_LIMIT = range(3)


@record
class Counters:
    expanded: int
    generated: int
    evaluated: int
    peak_stored: int
    ply: int  # of the node to visit next, or -1 to begin a pass from position 0
    alpha: float  # the window of that pass
    beta: float
    value: float  # and its result
    stores: int  # in the table, since it last grew
    hidden: bool  # the depth limit hid the end of some line of play


@functools.cache
def frame_type(value: str) -> np.dtype[Any]:
    """A node on the current path. Its children lie from `first` to `stop`, and `left` of them are still to be tried."""
    places = [(name, "u4") for name in ("place", "first", "stop", "left", "best", "hint")]
    values = [(name, value) for name in ("value", "alpha", "beta", "first_alpha", "low", "high")]
    return np.dtype([("key", "i8"), *values, *places], align=True)


@functools.cache
def entry_type(value: str) -> np.dtype[Any]:
    """In the transposition table: bounds on a position's value when searched to `depth`, and its best move."""
    return np.dtype([("key", "i8"), ("low", value), ("high", value), ("depth", "i2"), ("best", "u2")], align=True)


class Options(NamedTuple):
    prune: bool
    ordering: bool
    expert: bool  # use the game's bounds, and skip the moves that it knows to be bad
    depth_limit: int  # or -1
    scale: int  # of utilities
    infinity: Any
    max_expanded: int
    max_evaluated: int


class Search(NamedTuple):
    rules: Rules
    evaluation: Any
    frames: Array
    positions: Array
    table: Array  # empty if it is off
    options: Options
    counters: Counters
    room: int  # for positions


@jit
def alpha_beta(search: Search, steps: int) -> int:
    """Visit up to `steps` nodes."""
    _, _, frames, positions, table, options, counters, room = search
    if counters.ply < 0:
        root, counters.ply = frames[0], 0
        root.place, root.first, root.best = 0, 1, 0
        root.alpha, root.beta = max(counters.alpha, -options.infinity), min(counters.beta, options.infinity)
    for _ in range(steps):
        ply = np.uint32(counters.ply)
        node = frames[ply]
        if node.first > room or ply + 1 == len(frames) or counters.stores > len(table):
            break
        if not visit(search, node, ply):
            return NODE_LIMIT
        while node.left == 0 or (options.prune and node.value >= node.beta):  # back the value up
            if len(table) and node.stop > node.first:
                remember(table, node, remaining(options, ply))
                counters.stores += 1
            if ply == 0:
                counters.value = node.value
                return FINISHED
            child, ply = node, np.uint32(ply - 1)
            node = frames[ply]
            better = -child.value > node.value
            node.best, node.value = select(better, child.place, node.best), select(better, -child.value, node.value)
            if options.prune:
                node.alpha = select(node.value > node.alpha, node.value, node.alpha)
        child, counters.ply = frames[ply + 1], ply + 1
        child.place, child.first = next_child(node, positions, options), node.stop
        child.alpha, child.beta = -node.beta, -node.alpha
    return PAUSED


@inline
def visit(search: Search, node: Record, ply: int) -> bool:
    """Give a leaf its value, or list the children of an inner node. False if the budget allows neither."""
    rules, evaluation, _, positions, table, options, counters, _ = search
    position, ended = positions[node.place], rules.ended(positions[node.place])
    node.stop, node.left = node.first, 0
    if ended or ply == options.depth_limit:
        if counters.evaluated == options.max_evaluated:
            return False
        counters.generated, counters.evaluated = counters.generated + 1, counters.evaluated + 1
        counters.hidden |= not ended
        node.value = options.scale * rules.utility(position) if ended else evaluation.evaluate(positions, node.place)
        return True

    low, high = rules.bounds(position, options.infinity) if options.expert else (-options.infinity, options.infinity)
    if counters.evaluated + (low == high) > options.max_evaluated:
        return False
    counters.evaluated += low == high  # the game knows the value, so this is a leaf too
    node.hint = 0
    if len(table) and low < node.beta and high > node.alpha:
        node.key = rules.key(position)
        entry = table[slot(table, node.key)]
        if entry.key == node.key:
            node.hint = entry.best
            if entry.depth == remaining(options, ply) and ply > 0:
                low, high = max(low, entry.low), min(high, entry.high)
    if (low >= node.beta) | (high <= node.alpha) | (low == high):  # enough is known
        counters.generated += 1
        node.value = select(low >= node.beta, low, high)
        return True
    if counters.expanded == options.max_expanded:
        return False

    counters.generated, counters.expanded = counters.generated + 1, counters.expanded + 1
    node.low, node.high, node.value = low, high, low
    node.alpha, node.beta = max(node.alpha, low), min(node.beta, high)
    node.first_alpha, node.left = node.alpha, rules.expand(position, positions, node.first, options.expert)
    node.stop, node.best = node.first + node.left, node.first
    counters.peak_stored = max(counters.peak_stored, node.stop)
    if options.ordering:
        for place in range(node.first, node.stop):
            if not rules.rates_moves():
                guess = evaluation.evaluate(positions, place)
                positions[place].promise = min(max(-guess, -1e300), 1e300) if isinstance(guess, float) else -guess
            elif len(table):
                prefetch(table, slot(table, rules.key(positions[place])))
        if node.hint:
            positions[node.first + node.hint - 1].promise = options.infinity
    return True


@inline
def next_child(node: Record, positions: Array, options: Options) -> Any:
    """The next in the game's order or, with `ordering`, the most promising one that is left."""
    node.left -= 1
    if not options.ordering:
        return node.stop - node.left - 1
    best, most = np.int64(node.first), positions[node.first].promise
    for place in range(node.first + 1, node.stop):
        promise = positions[np.uint32(place)].promise
        best, most = select(promise > most, place, best), select(promise > most, promise, most)
    positions[np.uint32(best)].promise = -options.infinity
    return best


@inline
def remaining(options: Options, ply: int) -> int:
    """A stored value serves only a search of the same depth, so that the table never changes the answer."""
    return options.depth_limit - ply if options.depth_limit >= 0 else 0


@inline
def slot(table: Array, key: int) -> Any:
    return (np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)) * np.uint64(len(table)) >> np.uint64(32)


@inline
def remember(table: Array, node: Record, depth: int) -> None:
    """A value at or beyond an end of the window is only a bound."""
    entry, raised = table[slot(table, node.key)], node.value > node.first_alpha
    entry.key, entry.depth = node.key, depth
    entry.best = select(raised, node.best - node.first + 1, np.int64(node.hint))
    entry.low, entry.high = select(raised, node.value, node.low), select(node.value < node.beta, node.value, node.high)


@jit
def move_entries(old: Array, new: Array) -> None:
    for entry in old:
        if entry.key:
            moved = new[slot(new, entry.key)]
            moved.key, moved.low, moved.high = entry.key, entry.low, entry.high
            moved.depth, moved.best = entry.depth, entry.best
