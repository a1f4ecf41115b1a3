"""Depth-first search that keeps only the current path: the loop of backtracking, iterative deepening and IDA*."""

import functools
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, between, compiled, inline
from search.compiled.dispatch import jit
from search.compiled.packing import Code, home_slot, set_state, state_of
from search.paths.engine.nodes import Counters
from search.paths.graph_search import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED, Rules, leads_on
from search.paths.space import Estimator, Space

ONE = np.uint64(1)


@functools.cache
def frame_type(state: Any, cost: str) -> np.dtype[Any]:
    fields = [("state", state), ("g", cost), ("h", cost), ("depth", "u4"), ("action", "u4")]
    return np.dtype(fields + [("", "u8")] * (np.dtype(fields).itemsize == 24))  # 32 bytes are quicker to index


@compiled
class Ancestors(NamedTuple):
    """A hash table of the states on the path, so that looking for one takes no longer as the path grows."""

    latest: Array  # by hash: 1 + the depth of the deepest such state, or 0
    earlier: Array  # by depth: the same for the next such state above it
    size: Array  # how many states it holds

    def slot(self, state: Code) -> Any:
        return home_slot(state, self.latest)

    def cut(self, path: Array, depth: int) -> None:
        while self.size[0] > depth:
            self.size[0] -= 1
            self.latest[self.slot(state_of(path[self.size[0]]))] = self.earlier[self.size[0]]

    def extend(self, path: Array, depth: int) -> None:
        while self.size[0] <= depth:
            slot = self.slot(state_of(path[self.size[0]]))
            self.earlier[self.size[0]], self.latest[slot] = self.latest[slot], self.size[0] + 1
            self.size[0] += 1

    def hold(self, state: Code, path: Array) -> bool:
        place = self.latest[self.slot(state)]
        while place and state_of(path[place - 1]) != state:
            place = self.earlier[place - 1]
        return place != 0


def no_ancestors(depth: int) -> Ancestors:
    """An empty table for a path this deep. The loop fills it from the path."""
    return Ancestors(np.zeros(4 * depth, "u4"), np.empty(depth, "u4"), np.zeros(1, "u4"))


@jit
def depth_first(
    space: Space,
    heuristic: Estimator,
    stack: Array,
    path: Array,
    ancestors: Ancestors,
    rules: Rules,
    counters: Counters,
    bounds: Any,
    steps: int,
) -> int:
    """Take up to `steps` nodes from the stack and expand them. `path[d]` is the current node's ancestor at depth d.

    `bounds` are in the type of the costs: the least f that ties with the bound on g + h, the most, and the least
    f seen so far that exceeds it.
    """
    (floor, bound, next_bound), top, outcome = bounds, np.uint64(counters.open), PAUSED
    room = len(path) - 2
    while steps and top:
        top, steps = top - ONE, steps - 1
        node = stack[top]
        state, g, h, depth, last = state_of(node), node.g, node.h, node.depth, node.action
        if rules.prune_ancestors:
            ancestors.cut(path, depth)
        set_state(path[depth], state)
        path[depth].action, counters.current = last, depth
        if rules.prune_ancestors:
            ancestors.extend(path, depth)
        grandparent = state_of(path[max(depth - 1, 0)])
        if space.is_goal(state):
            path[depth].g, outcome = g, FOUND
            break
        if rules.bounded and depth >= rules.depth_limit:
            counters.cutoff = counters.cutoff or leads_on(space, state, last, grandparent)
            continue
        if counters.expanded == rules.max_expanded:
            outcome = NODE_LIMIT
            break
        counters.expanded += 1
        counters.below += g + h < floor

        actions, bottom, generated = space.actions(state, last), top, 0
        for i in range(actions.stop - actions.start):
            action = np.uint64(actions.stop - 1 - i)  # the first child ends on top
            legal = space.applicable(state, action)
            if not (legal or heuristic.prices_out()):
                continue
            child = space.result(state, action)
            if rules.prune_parent and depth and space.goes_back(child, grandparent):
                continue
            generated += legal
            if rules.prune_ancestors and ancestors.hold(child, path):
                continue
            child_g, child_h = g + space.cost(state, action), heuristic.update(space, state, h, action, child)
            # Always write the child, and keep it by arithmetic: a branch here is mispredicted half the time.
            new, within = stack[top], child_h <= bound - child_g
            set_state(new, child)
            new.g, new.h, new.depth, new.action = child_g, child_h, depth + 1, space.noted(action)
            top += np.uint64(within)
            if between(bound, child_g + child_h, next_bound):
                next_bound = counters.next_bound = child_g + child_h
        counters.generated += generated
        if rules.test_on_generation:
            top = goal_on_top(space, stack, bottom, top)
        if np.int64(top) > counters.peak_frontier or np.int64(top) + depth >= counters.peak_stored:
            counters.peak_frontier = max(counters.peak_frontier, np.int64(top))
            counters.peak_stored = max(counters.peak_stored, np.int64(top) + depth + 1)
            if counters.peak_stored > room:
                break

    counters.open = top
    return EXHAUSTED if outcome == PAUSED and top == 0 else outcome


@jit
def later_siblings(space: Space, path: Array, rules: Rules) -> int:
    """How many children follow those on the path. The textbook makes one child at a time, so it never makes these."""
    count = 0
    for depth in range(len(path) - 1):
        state, grandparent, passed = state_of(path[depth]), state_of(path[max(depth - 1, 0)]), False
        for action in space.actions(state, path[depth].action):
            if space.applicable(state, action):
                back = rules.prune_parent and depth and space.goes_back(space.result(state, action), grandparent)
                count += passed and not back
                passed = passed or space.noted(action) == path[depth + 1].action
    return count


@inline
def goal_on_top(space: Space, stack: Array, bottom: Any, top: Any) -> Any:
    """If one of the newest children is a goal, drop those before it, so that it is taken next."""
    place = top
    while place > bottom and not space.is_goal(state_of(stack[place - ONE])):
        place -= ONE
    return place if place > bottom else top
