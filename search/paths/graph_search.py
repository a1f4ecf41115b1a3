"""The textbook's graph search. BFS, DFS, uniform cost, greedy search and A* differ only in the order of OPEN."""

from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, inline, select
from search.compiled.dispatch import jit
from search.compiled.packing import Code, set_state, state_of
from search.costs import TOLERANCE
from search.paths.engine.nodes import CACHED, CLOSED, NO_NODE, OPEN, SUPERSEDED, Counters, Reached
from search.paths.frontiers import Frontier
from search.paths.space import Estimator, Space

# Why a loop returned.
PAUSED, FOUND, EXHAUSTED, NODE_LIMIT = range(4)

PLATEAU = np.dtype([("f", "f8"), ("expanded", "i8")])  # a run of expansions at one f, and the count at its end


@compiled
class Rules(NamedTuple):
    """The conventions of one search. A switch that is None is compiled away."""

    test_on_removal: bool
    test_on_generation: bool | None
    prune_parent: bool
    prune_ancestors: bool | None
    improve: bool  # a better path to a state in OPEN replaces the old one
    reopen: bool  # and so does one to a state in CLOSED
    by_depth: bool | None  # g counts steps
    bounded: bool | None  # the next two apply
    depth_limit: int
    bound: float  # on g + h
    max_expanded: int

    def accepts(self, g: float, old: Record) -> bool:
        """Whether a child at `g` is worth a node, when `old` holds its state."""
        better = g < old.g * (1 - TOLERANCE)
        return (old.place == SUPERSEDED) | better & self.improve & (self.reopen | (old.place == OPEN))


class Search(NamedTuple):
    """All that a graph search holds. The loop can stop after any step and go on later."""

    space: Space
    heuristic: Estimator
    frontier: Frontier
    reached: Reached
    nodes: Array
    plateaus: Array
    rules: Rules
    counters: Counters
    room: int  # once more nodes than this are made, the next expansion may not fit


@inline
def graph_search(search: Search, steps: int) -> int:
    """Take up to `steps` nodes from OPEN and expand them."""
    space, heuristic, frontier, reached, nodes, plateaus, rules, counters, room = search
    while counters.open:
        if steps == 0 or counters.made > room:
            return PAUSED
        # Move the first node of OPEN to CLOSED, and test it.
        number, f = frontier.pop(nodes, counters)
        node = nodes[number]
        if node.place == SUPERSEDED:  # a better node of its state came later
            continue
        node.place, counters.open, counters.current, steps = CLOSED, counters.open - 1, number, steps - 1
        state, grandparent = state_of(node), state_of(nodes[node.parent or number])
        if rules.test_on_removal and space.is_goal(state):
            return FOUND
        if rules.bounded and node.g >= rules.depth_limit:
            counters.cutoff = counters.cutoff or leads_on(space, state, node.action, grandparent)
            continue
        if counters.expanded == rules.max_expanded:
            return NODE_LIMIT
        count_expansion(counters, plateaus, f)

        # Expand it. A child goes into OPEN if its state is new, or is now reached by a better path.
        actions, prune_parent = space.actions(state, node.action), rules.prune_parent and node.parent != NO_NODE
        if counters.made > CACHED:
            look_ahead(space, heuristic, reached, node, nodes[frontier.upcoming()])
        for action in actions:
            if not space.applicable(state, action):
                continue
            child = space.result(state, action)
            fresh = not (prune_parent & space.goes_back(child, grandparent))
            counters.generated += fresh
            g = node.g + (1 if rules.by_depth else space.cost(state, action))
            slot = reached.slot(child, nodes)
            old = nodes[reached.holder(slot)]
            if not (fresh & rules.accepts(g, old)) or (rules.prune_ancestors and on_path(child, nodes, number)):
                continue
            h = heuristic.estimate(space, child)
            if rules.bounded and g + h > rules.bound:
                counters.next_bound = min(counters.next_bound, g + h)
                continue
            new = replace(old, nodes, counters, child, number, space.noted(action), g)
            reached.hold(slot, child, new)
            frontier.push(new, g, h)
            if rules.test_on_generation and space.is_goal(child):
                counters.current = new
                return FOUND
    return EXHAUSTED


@inline
def replace(old: Record, nodes: Array, counters: Counters, state: Code, parent: int, action: int, g: float) -> Any:
    """Make a node in OPEN, in the place of `old` if that is anybody, and return its number."""
    counters.reopened += old.place == CLOSED
    counters.open += old.place != OPEN
    counters.stored += old.place == SUPERSEDED
    counters.peak_frontier = select(counters.open > counters.peak_frontier, counters.open, counters.peak_frontier)
    counters.peak_stored = select(counters.stored > counters.peak_stored, counters.stored, counters.peak_stored)
    counters.made += 1
    old.place, number = SUPERSEDED, np.uint32(counters.made)
    node = nodes[number]
    set_state(node, state)
    node.parent, node.action, node.g, node.place = parent, action, g, OPEN
    return number


@inline
def look_ahead(space: Space, heuristic: Estimator, reached: Reached, node: Record, upcoming: Record) -> None:
    """Fetch the table's slots from memory before they are needed. Next comes `upcoming`, or a child with no more h."""
    space.expect(state_of(upcoming))
    if space.padded():
        state = state_of(node)
        reached.expect(space, state_of(upcoming), upcoming.action)
        reached.expect(space, state, node.action)
        for action in space.actions(state, node.action):
            child = space.result(state, action)
            if not heuristic.prices_out() or heuristic.update(space, state, 0, action, child) <= 0:
                reached.expect(space, child, space.noted(action))


@inline
def count_expansion(counters: Counters, plateaus: Array, f: float) -> None:
    latest = plateaus[np.uint64(counters.plateaus)]
    counters.plateaus += f != latest.f
    plateau = plateaus[np.uint64(counters.plateaus)]
    counters.expanded += 1
    plateau.f, plateau.expanded = f, counters.expanded


@inline
def on_path(state: Code, nodes: Array, number: int) -> bool:
    while number != NO_NODE and state_of(nodes[number]) != state:
        number = nodes[number].parent
    return number != NO_NODE


@inline
def leads_on(space: Space, state: Code, last: int, parent: Code) -> bool:
    """Whether stopping at this state hides anything."""
    for action in space.actions(state, last):
        if space.applicable(state, action) and not space.goes_back(space.result(state, action), parent):
            return True
    return False


@jit
def advance(search: Search, roots: Array, steps: int) -> int:
    """Put the start nodes in OPEN, if any are given, and go on with the search."""
    space, heuristic, frontier, reached, nodes, plateaus, rules, counters, _ = search
    for node in roots:
        state, nobody = state_of(node), nodes[NO_NODE]
        set_state(nobody, state)  # any true state will do
        nobody.action, nobody.g, nobody.place, plateaus[0].f, plateaus[0].expanded = node.action, 0, SUPERSEDED, 0, 0
        slot = reached.slot(state, nodes)
        counters.current = new = replace(nobody, nodes, counters, state, NO_NODE, node.action, 0)
        reached.hold(slot, state, new)
        frontier.push(new, nobody.g, heuristic.estimate(space, state))
        if rules.test_on_generation and space.is_goal(state):
            return FOUND
    return graph_search(search, steps)


@jit
def count_around(plateaus: Array, counters: Counters, cost: float) -> tuple[int, int]:
    """How many expansions had f below this cost, and how many above."""
    below = above = before = 0
    for plateau in plateaus[: counters.plateaus + 1]:
        below += (plateau.expanded - before) * (plateau.f < cost * (1 - TOLERANCE))
        above += (plateau.expanded - before) * (plateau.f > cost * (1 + TOLERANCE))
        before = plateau.expanded
    return below, above
