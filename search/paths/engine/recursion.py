"""All that recursive best-first search holds, and the bookkeeping behind each line of its loop."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, compiled, inline
from search.compiled.numbers import f_value
from search.compiled.packing import Code, set_state, state_of
from search.paths.engine.ancestors import Ancestors
from search.paths.engine.heap import f_of, key_of
from search.paths.engine.nodes import Counters
from search.paths.engine.options import Options
from search.paths.space import Estimator, Space

# A call has the place of its node in `nodes`, that of its first child, and its limit on f.
CALL = np.dtype([("node", "i8"), ("children", "i8"), ("limit", "f8")])


@functools.cache
def node_type(state: Any, cost: str) -> np.dtype[Any]:
    return np.dtype([("state", state), ("f", "f8"), ("g", cost), ("h", cost), ("action", "u4")], align=True)


@inline
def rounded_f(g: float, h: float) -> float:
    """g + h to 12 digits, as in every OPEN, so that 0.1 + 0.2 ties with 0.3."""
    return f_of(key_of(float(f_value(g, h))))


class Node(NamedTuple):
    """The node in hand."""

    state: Code
    g: float
    h: float
    f: float
    action: int  # that led here
    parent_state: Code  # a root's own
    prunes_parent: bool


class Child(NamedTuple):
    state: Code
    g: float
    action: int
    goes_back: bool  # to its parent's parent


@compiled
class Recursion(NamedTuple):
    """`counters.current` is the latest call. Call 0 has no node: its children are the start nodes."""

    problem: Space
    heuristic: Estimator
    nodes: Array  # a stack: the children of each call in turn
    calls: Array
    path: Array  # the state and action of the node of call 1, 2, ...
    ancestors: Ancestors
    low_h: bool  # of two children with equal f, the one of lower h is better
    newest: bool  # and then the later one, in place of the earlier
    options: Options
    counters: Counters
    room: int  # once more nodes than this are stored, the next expansion may not fit

    def must_pause(self) -> bool:
        """For Python to look at the clock, to record the step, or to make room."""
        return self.counters.steps_left == 0 or self.counters.stored > self.room

    def at_node_limit(self) -> bool:
        return self.counters.expanded == self.options.max_expanded

    # Choosing a child.

    def best_child(self) -> tuple[int, float, float]:
        """Its place, its f, and the lowest f of the others. The f of no child at all is infinite."""
        best = self.calls[self.counters.current].children
        lowest = math.inf
        alternative = math.inf
        for place in range(best, self.counters.stored):
            f = self.nodes[place].f
            alternative = min(alternative, max(lowest, f))
            if f < lowest or (f == lowest and self.wins_tie(place, best)):
                best = place
                lowest = f
        return best, lowest, alternative

    def wins_tie(self, later: int, earlier: int) -> bool:
        if self.low_h and self.nodes[later].h != self.nodes[earlier].h:
            return self.nodes[later].h < self.nodes[earlier].h
        return self.newest

    def f_limit(self) -> float:
        return self.calls[self.counters.current].limit

    def exceeds_limit(self, f: float) -> bool:
        """An infinite f marks a dead end, which is beyond even an infinite limit."""
        return f > self.f_limit() or f == math.inf

    # Calling and returning.

    def call(self, place: int, limit: float) -> Node:
        """Make the path go on to this child."""
        counters = self.counters
        node = self.nodes[place]
        state = state_of(node)
        depth = counters.current
        if self.options.prune_ancestors:
            self.ancestors.cut(self.path, depth)
        set_state(self.path[depth], state)
        self.path[depth].action = node.action
        if self.options.prune_ancestors:
            self.ancestors.extend(self.path, depth)

        counters.steps_left -= 1
        counters.current += 1
        call = self.calls[counters.current]
        call.node = place
        call.children = counters.stored
        call.limit = limit
        return Node(
            state=state,
            g=node.g,
            h=node.h,
            f=node.f,
            action=node.action,
            parent_state=state_of(self.path[max(depth - 1, 0)]),
            prunes_parent=self.options.prune_parent and depth > 0,
        )

    def has_caller(self) -> bool:
        return self.counters.current > 0

    def back_up(self, f: float) -> None:
        call = self.calls[self.counters.current]
        self.nodes[call.node].f = f
        self.counters.stored = call.children
        self.counters.current -= 1
        self.counters.steps_left -= 1

    # Expanding.

    def expand(self, node: Node) -> range:
        """Count the expansion, and return the actions to try."""
        self.counters.expanded += 1
        return self.problem.actions(node.state, node.action)

    def child(self, node: Node, action: int) -> Child:
        """Generate a child. The move that undoes the last one does not count as generated."""
        state = self.problem.result(node.state, action)
        goes_back = node.prunes_parent & self.problem.goes_back(state, node.parent_state)
        self.counters.generated += not goes_back
        g = node.g + self.problem.cost(node.state, action)
        return Child(state=state, g=g, action=action, goes_back=goes_back)

    def is_on_path(self, child: Child) -> bool:
        """As far as the convention looks: at no ancestor, at the parent's parent, or at them all."""
        if self.options.prune_ancestors:
            return child.goes_back or self.ancestors.contains(child.state, self.path)
        return child.goes_back

    def estimate(self, node: Node, child: Child) -> float:
        return self.heuristic.update(self.problem, node.state, node.h, child.action, child.state)

    def store(self, child: Child, h: float, f: float) -> None:
        counters = self.counters
        node = self.nodes[counters.stored]
        set_state(node, child.state)
        node.g = child.g
        node.h = h
        node.f = f
        node.action = self.problem.noted(child.action)
        counters.stored += 1
        counters.peak_stored = max(counters.peak_stored, counters.stored)
        counters.peak_frontier = max(counters.peak_frontier, counters.stored - counters.current)
