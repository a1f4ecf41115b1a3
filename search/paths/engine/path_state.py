"""All that a depth-first search holds, and the bookkeeping behind each line of its loop."""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, between, compiled, jit, record, uint64
from search.compiled.numbers import backward, f_value
from search.compiled.packing import Code, set_state, state_of
from search.paths.engine.ancestors import Ancestors
from search.paths.engine.nodes import Counters
from search.paths.engine.options import Options, stops_at
from search.paths.space import Estimator, Space


@functools.cache
def frame_type(state: Any, cost: str) -> np.dtype[Any]:
    """A node, on the stack or on the path."""
    fields = [("state", state), ("g", cost), ("h", cost), ("depth", "u4"), ("action", "u4")]
    if np.dtype(fields).itemsize == 24:
        fields.append(("", "u8"))  # 32 bytes are quicker to index
    return np.dtype(fields)


@record
class Bound:
    """On f = g + h."""

    low: float  # values from `low` to `high` equal the bound
    high: float
    next: float  # the least f so far that exceeded it


@record
class WholeBound:
    """The same where every g and h is an integer, which is quicker."""

    low: int
    high: int
    next: int


class PathNode(NamedTuple):
    """The node in hand."""

    state: Code
    g: float
    h: float
    depth: int
    action: int  # that led here
    parent_state: Code  # a root's own
    siblings: int  # how many nodes lie under its children on the stack


class PathChild(NamedTuple):
    state: Code
    g: float
    depth: int
    action: int
    goes_back: bool  # to its parent's parent


@compiled
class PathSearch(NamedTuple):
    """The loop can pause after any step and go on later."""

    problem: Space
    heuristic: Estimator
    stack: Array  # OPEN
    path: Array  # the current node's ancestor at each depth
    ancestors: Ancestors
    bound: Bound | WholeBound
    options: Options
    counters: Counters

    # Taking a node.

    def has_open(self) -> bool:
        return self.counters.open != 0

    def must_pause(self) -> bool:
        """For Python to look at the clock, to record the step, or to make room."""
        return self.counters.steps_left == 0

    def pop(self) -> PathNode:
        """Take the top of the stack, and make the path end at it."""
        self.counters.open -= 1
        self.counters.steps_left -= 1
        top = self.stack[uint64(self.counters.open)]
        state = state_of(top)
        depth = top.depth
        self.counters.current = depth
        if self.options.prune_ancestors:
            self.ancestors.cut(self.path, depth)
        set_state(self.path[depth], state)
        self.path[depth].action = top.action
        if self.options.prune_ancestors:
            self.ancestors.extend(self.path, depth)
        return PathNode(
            state=state,
            g=top.g,
            h=top.h,
            depth=depth,
            action=top.action,
            parent_state=state_of(self.path[max(depth - 1, 0)]),
            siblings=self.counters.open,
        )

    def at_depth_limit(self, node: PathNode) -> bool:
        return stops_at(node.depth, node, self.problem, self.options, self.counters)

    def at_node_limit(self) -> bool:
        return self.counters.expanded == self.options.max_expanded

    # Expanding it.

    def expand(self, node: PathNode) -> range:
        """Count the expansion, and return the actions to try, from last to first."""
        self.counters.expanded += 1
        self.counters.below += node.g + node.h < self.bound.low
        return backward(self.problem.actions(node.state, node.action))

    def may_try(self, node: PathNode, action: int) -> bool:
        """Whether the action applies. The test is saved where the heuristic puts any other beyond the bound."""
        return self.heuristic.prices_out() or self.problem.applicable(node.state, uint64(action))

    def child(self, node: PathNode, signed_action: int) -> PathChild:
        """Generate a child. The move that undoes the last one does not count as generated."""
        action = uint64(signed_action)
        state = self.problem.result(node.state, action)
        goes_back = self.options.prune_parent and node.depth > 0 and self.problem.goes_back(state, node.parent_state)
        self.counters.generated += self.problem.applicable(node.state, action) & (not goes_back)
        g = node.g + self.problem.cost(node.state, action)
        return PathChild(state=state, g=g, depth=node.depth + 1, action=action, goes_back=goes_back)

    def is_on_path(self, child: PathChild) -> bool:
        """As far as the convention looks: at no ancestor, at the parent's parent, or at them all."""
        if self.options.prune_ancestors:
            return child.goes_back or self.ancestors.contains(child.state, self.path)
        return child.goes_back

    def estimate(self, node: PathNode, child: PathChild) -> float:
        return self.heuristic.update(self.problem, node.state, node.h, child.action, child.state)

    def push_if_within_bound(self, child: PathChild, h: float) -> None:
        """The child is always written, and then kept by arithmetic: a branch here is mispredicted half the time."""
        top = self.stack[uint64(self.counters.open)]
        set_state(top, child.state)
        top.g = child.g
        top.h = h
        top.depth = child.depth
        top.action = self.problem.noted(child.action)
        f = f_value(child.g, h)
        self.counters.open += f <= self.bound.high
        if between(self.bound.high, f, self.bound.next):
            self.bound.next = f

    def end_expansion(self, node: PathNode) -> None:
        counters = self.counters
        if self.options.test_on_generation:
            self.put_goal_on_top(node)
        stored = counters.open + node.depth + 1
        if counters.open > counters.peak_frontier or stored > counters.peak_stored:
            counters.peak_frontier = max(counters.peak_frontier, counters.open)
            counters.peak_stored = max(counters.peak_stored, stored)
            if self.needs_room():
                counters.steps_left = 0

    def needs_room(self) -> bool:
        return self.counters.peak_stored + 2 > len(self.path)

    def put_goal_on_top(self, node: PathNode) -> None:
        """If one of the node's children is a goal, drop those before it, so that it is taken next."""
        for place in range(self.counters.open - 1, node.siblings - 1, -1):
            if self.problem.is_goal(state_of(self.stack[place])):
                self.counters.open = place + 1
                return


@jit
def later_siblings(problem: Space, path: Array, prune_parent: bool) -> int:
    """How many children follow those on the path. The textbook makes one child at a time, so it never makes these."""
    count = 0
    for depth in range(len(path) - 1):
        state = state_of(path[depth])
        parent = state_of(path[max(depth - 1, 0)])
        passed = False
        for action in problem.actions(state, path[depth].action):
            if problem.applicable(state, action):
                goes_back = prune_parent and depth > 0 and problem.goes_back(problem.result(state, action), parent)
                count += passed and not goes_back
                passed = passed or problem.noted(action) == path[depth + 1].action
    return count
