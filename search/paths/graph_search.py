"""The textbook's graph search. BFS, DFS, uniform cost, greedy search and A* differ only in the order of OPEN."""

from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, compiled, inline, select
from search.dispatch import jit
from search.paths.frontiers import Frontier
from search.paths.nodes import CACHED, CLOSED, GONE, NOBODY, OPEN, Reached, Tally
from search.paths.packing import Code, set_state, state_of
from search.paths.space import Estimator, Space
from search.result import TOLERANCE

# Why a loop returned.
PAUSED, FOUND, EXHAUSTED, SPENT = range(4)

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
        return (old.place == GONE) | better & self.improve & (self.reopen | (old.place == OPEN))


class Search(NamedTuple):
    """All that a graph search holds. The loop can stop after any step and go on later."""

    space: Space
    heuristic: Estimator
    frontier: Frontier
    reached: Reached
    nodes: Array
    plateaus: Array
    rules: Rules
    tally: Tally
    room: int  # once more nodes than this are made, the next expansion may not fit


@inline
def graph_search(search: Search, steps: int) -> int:
    """Take up to `steps` nodes from OPEN and expand them."""
    space, heuristic, frontier, reached, nodes, plateaus, rules, tally, room = search
    while tally.open:
        if steps == 0 or tally.made > room:
            return PAUSED
        # Move the first node of OPEN to CLOSED, and test it.
        number, f = frontier.pop(nodes, tally)
        node = nodes[number]
        if node.place == GONE:  # a better node of its state came later
            continue
        node.place, tally.open, tally.current, steps = CLOSED, tally.open - 1, number, steps - 1
        state, grandparent = state_of(node), state_of(nodes[node.parent or number])
        if rules.test_on_removal and space.is_goal(state):
            return FOUND
        if rules.bounded and node.g >= rules.depth_limit:
            tally.cutoff = tally.cutoff or leads_on(space, state, node.action, grandparent)
            continue
        if tally.expanded == rules.max_expanded:
            return SPENT
        count_expansion(tally, plateaus, f)

        # Expand it. A child goes into OPEN if its state is new, or is now reached by a better path.
        actions, prune_parent = space.actions(state, node.action), rules.prune_parent and node.parent != NOBODY
        if tally.made > CACHED:
            look_ahead(space, heuristic, reached, node, nodes[frontier.upcoming()])
        for action in actions:
            if not space.applicable(state, action):
                continue
            child = space.result(state, action)
            fresh = not (prune_parent & space.goes_back(child, grandparent))
            tally.generated += fresh
            g = node.g + (1 if rules.by_depth else space.cost(state, action))
            slot = reached.slot(child, nodes)
            old = nodes[reached.holder(slot)]
            if not (fresh & rules.accepts(g, old)) or (rules.prune_ancestors and on_path(child, nodes, number)):
                continue
            h = heuristic.estimate(space, child)
            if rules.bounded and g + h > rules.bound:
                tally.next_bound = min(tally.next_bound, g + h)
                continue
            new = replace(old, nodes, tally, child, number, space.noted(action), g)
            reached.hold(slot, child, new)
            frontier.push(new, g, h)
            if rules.test_on_generation and space.is_goal(child):
                tally.current = new
                return FOUND
    return EXHAUSTED


@inline
def replace(old: Record, nodes: Array, tally: Tally, state: Code, parent: int, action: int, g: float) -> Any:
    """Make a node in OPEN, in the place of `old` if that is anybody, and return its number."""
    tally.reopened += old.place == CLOSED
    tally.open += old.place != OPEN
    tally.stored += old.place == GONE
    tally.peak_frontier = select(tally.open > tally.peak_frontier, tally.open, tally.peak_frontier)
    tally.peak_stored = select(tally.stored > tally.peak_stored, tally.stored, tally.peak_stored)
    tally.made += 1
    old.place, number = GONE, np.uint32(tally.made)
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
def count_expansion(tally: Tally, plateaus: Array, f: float) -> None:
    latest = plateaus[np.uint64(tally.plateaus)]
    tally.plateaus += f != latest.f
    plateau = plateaus[np.uint64(tally.plateaus)]
    tally.expanded += 1
    plateau.f, plateau.expanded = f, tally.expanded


@inline
def on_path(state: Code, nodes: Array, number: int) -> bool:
    while number != NOBODY and state_of(nodes[number]) != state:
        number = nodes[number].parent
    return number != NOBODY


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
    space, heuristic, frontier, reached, nodes, plateaus, rules, tally, _ = search
    for node in roots:
        state, nobody = state_of(node), nodes[NOBODY]
        set_state(nobody, state)  # any true state will do
        nobody.action, nobody.g, nobody.place, plateaus[0].f, plateaus[0].expanded = node.action, 0, GONE, 0, 0
        slot = reached.slot(state, nodes)
        tally.current = new = replace(nobody, nodes, tally, state, NOBODY, node.action, 0)
        reached.hold(slot, state, new)
        frontier.push(new, nobody.g, heuristic.estimate(space, state))
        if rules.test_on_generation and space.is_goal(state):
            return FOUND
    return graph_search(search, steps)


@jit
def count_around(plateaus: Array, tally: Tally, cost: float) -> tuple[int, int]:
    """How many expansions had f below this cost, and how many above."""
    below = above = before = 0
    for plateau in plateaus[: tally.plateaus + 1]:
        below += (plateau.expanded - before) * (plateau.f < cost * (1 - TOLERANCE))
        above += (plateau.expanded - before) * (plateau.f > cost * (1 + TOLERANCE))
        before = plateau.expanded
    return below, above
