"""All that a game search holds, and the bookkeeping behind each line of its loop."""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, int64, prefetch, record, select, uint32
from search.games.engine.table import slot, store
from search.games.rules import Rules

NEW_PASS = -1  # in the place of a ply
NO_DEPTH_LIMIT = -1


@record
class Counters:
    expanded: int
    generated: int
    evaluated: int
    peak_stored: int
    ply: int  # of the node in hand, or NEW_PASS to begin from position 0
    steps_left: int  # before the loop must pause
    alpha: float  # the window of a new pass
    beta: float
    value: float  # of the root, once the pass is finished
    stores: int  # in the table, since it last grew
    hidden: bool  # the depth limit hid the end of some line of play, or a move was not a candidate


@functools.cache
def frame_type(value: str) -> np.dtype[Any]:
    """A node on the current path."""
    fields = [
        ("key", "i8"),  # of its position, in the table
        ("value", value),  # of its best move so far
        ("alpha", value),
        ("beta", value),
        ("first_alpha", value),  # before any move was tried
        ("low", value),  # what was known of its value before any move was tried
        ("high", value),
        ("place", "u4"),  # of its position, among the positions
        ("first", "u4"),  # its children's positions lie from `first` to `stop`
        ("stop", "u4"),
        ("left", "u4"),  # how many of them are still to be tried
        ("best", "u4"),  # the place of the best one
        ("hint", "u2"),  # the table's best move, from 1
        ("ended", "?"),  # the game is over
    ]
    return np.dtype(fields, align=True)


class Options(NamedTuple):
    prune: bool
    ordering: bool
    expert: bool  # use the game's bounds, and skip the moves that it knows to be bad
    depth_limit: int
    scale: int  # of utilities
    infinity: Any
    max_expanded: int
    max_evaluated: int


@compiled
class GameSearch(NamedTuple):
    """The loop can pause before any node and go on later."""

    rules: Rules
    evaluation: Any
    frames: Array  # the node at each ply
    positions: Array  # of the children of those nodes
    table: Array  # empty if it is off
    options: Options
    counters: Counters
    room: int  # for positions

    def begin_if_new(self) -> None:
        if self.counters.ply == NEW_PASS:
            self.counters.ply = 0
            root = self.frames[0]
            root.place = 0
            root.first = 1
            root.best = 0
            root.alpha = max(self.counters.alpha, -self.options.infinity)
            root.beta = min(self.counters.beta, self.options.infinity)

    def must_pause(self) -> bool:
        """For Python to look at the clock, to record the step, or to make room."""
        counters = self.counters
        return (
            counters.steps_left == 0
            or self.frames[uint32(counters.ply)].first > self.room
            or counters.ply + 1 == len(self.frames)
            or counters.stores > len(self.table)
        )

    # Visiting a node.

    def visit(self) -> Record:
        """The node in hand, which has no children yet."""
        self.counters.steps_left -= 1
        node = self.frames[uint32(self.counters.ply)]
        node.stop = node.first
        node.left = 0
        return node

    def is_leaf(self, node: Record) -> bool:
        """With `expert`, so is a position whose value the game knows."""
        position = self.positions[node.place]
        node.ended = self.rules.ended(position)
        if node.ended or self.counters.ply == self.options.depth_limit:
            return True
        infinity = self.options.infinity
        node.low, node.high = self.rules.bounds(position, infinity) if self.options.expert else (-infinity, infinity)
        return node.low == node.high

    def at_leaf_limit(self) -> bool:
        return self.counters.evaluated == self.options.max_evaluated

    def evaluate(self, leaf: Record) -> float:
        self.counters.generated += 1
        self.counters.evaluated += 1
        if leaf.ended:
            return self.options.scale * self.rules.utility(self.positions[leaf.place])
        if self.counters.ply == self.options.depth_limit:
            self.counters.hidden = True
            return self.evaluation.evaluate(self.positions, leaf.place)
        return leaf.low

    def recall_value(self, node: Record) -> bool:
        """Whether the table and the game's bounds tell enough, so that the node has its value without a search."""
        node.hint = 0
        if len(self.table) and node.low < node.beta and node.high > node.alpha:
            node.key = self.rules.key(self.positions[node.place])
            entry = self.table[slot(self.table, node.key)]
            if entry.key == node.key:
                node.hint = entry.best
                if entry.depth == self.depth_left() and not self.at_root():
                    node.low = max(node.low, entry.low)
                    node.high = min(node.high, entry.high)
        if (node.low >= node.beta) | (node.high <= node.alpha) | (node.low == node.high):
            self.counters.generated += 1
            node.value = select(node.low >= node.beta, node.low, node.high)
            return True
        return False

    def depth_left(self) -> int:
        """A stored value serves only a search of the same depth, so that the table never changes the answer."""
        return 0 if self.options.depth_limit == NO_DEPTH_LIMIT else self.options.depth_limit - self.counters.ply

    def at_node_limit(self) -> bool:
        return self.counters.expanded == self.options.max_expanded

    def expand(self, node: Record) -> None:
        """List the node's children. What is known of its value narrows its window."""
        self.counters.generated += 1
        self.counters.expanded += 1
        node.value = node.low
        node.alpha = node.first_alpha = max(node.alpha, node.low)
        node.beta = min(node.beta, node.high)
        node.left = self.rules.expand(self.positions[node.place], self.positions, node.first, self.options.expert)
        self.counters.hidden |= self.rules.hides_moves(self.positions[node.place], node.left)
        node.stop = node.first + node.left
        node.best = node.first
        self.counters.peak_stored = max(self.counters.peak_stored, node.stop)
        if self.options.ordering:
            self.rate_children(node)

    def rate_children(self, node: Record) -> None:
        """The table's best move is the most promising. The game rates the others, or else the evaluation does."""
        positions = self.positions
        for place in range(node.first, node.stop):
            if not self.rules.rates_moves():
                guess = -self.evaluation.evaluate(positions, place)
                # An infinite promise is kept for the table's move, and for those that were tried.
                positions[place].promise = min(max(guess, -1e300), 1e300) if isinstance(guess, float) else guess
            elif len(self.table):
                prefetch(self.table, slot(self.table, self.rules.key(positions[place])))
        if node.hint:
            positions[node.first + node.hint - 1].promise = self.options.infinity

    # Going up and down the tree.

    def remember_value(self, node: Record) -> None:
        if len(self.table) and node.stop > node.first:
            store(self.table, node, self.depth_left())
            self.counters.stores += 1

    def at_root(self) -> bool:
        return self.counters.ply == 0

    def back_up(self) -> Record:
        """Go to the parent of the node in hand."""
        self.counters.ply -= 1
        return self.frames[uint32(self.counters.ply)]

    def keep_better(self, node: Record, child: Record, value: float) -> None:
        """The node takes this child's move and value if they are its best so far."""
        better = value > node.value
        node.best = select(better, child.place, node.best)
        node.value = select(better, value, node.value)

    def next_child(self, node: Record) -> Record:
        """Go to the next child in the game's order or, with `ordering`, to the most promising one that is left."""
        self.counters.ply += 1
        child = self.frames[uint32(self.counters.ply)]
        child.place = self.most_promising(node) if self.options.ordering else int64(node.stop) - int64(node.left)
        child.first = node.stop
        node.left -= 1
        return child

    def most_promising(self, node: Record) -> int:
        positions = self.positions
        best = int64(node.first)
        most = positions[node.first].promise
        for place in range(node.first + 1, node.stop):
            promise = positions[uint32(place)].promise
            best = select(promise > most, place, best)
            most = select(promise > most, promise, most)
        positions[uint32(best)].promise = -self.options.infinity  # it is now tried
        return best
