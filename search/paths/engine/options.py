"""What the loops of path search are told, and what they answer."""

from typing import Any, NamedTuple

from search.compiled import inline
from search.compiled.packing import Code
from search.paths.engine.nodes import Counters
from search.paths.space import Space

# Why a loop returned.
PAUSED, FOUND, EXHAUSTED, NODE_LIMIT = range(4)


class Options(NamedTuple):
    """The conventions and limits of one search. A switch that is None is compiled away: test it in an `if`."""

    test_on_removal: bool
    test_on_generation: bool | None
    prune_parent: bool
    prune_ancestors: bool | None
    drop_on_removal: bool | None  # every child enters OPEN, and duplicates are dropped as they are taken
    improve: bool  # a better path to a state in OPEN replaces the old one
    reopen: bool  # and so does one to a state in CLOSED
    by_depth: bool | None  # g counts steps
    has_depth_limit: bool | None
    depth_limit: int
    has_bound: bool | None
    bound: float  # on g + h
    max_expanded: int


@inline
def stops_at(depth: float, node: Any, problem: Space, options: Options, counters: Counters) -> bool:
    """Whether the depth limit stops the search at this node. If that hides a child, the search is cut off."""
    if options.has_depth_limit and depth >= options.depth_limit:
        counters.cutoff = counters.cutoff or leads_on(problem, node.state, node.action, node.parent_state)
        return True
    return False


@inline
def leads_on(problem: Space, state: Code, last: int, parent: Code) -> bool:
    """Whether the state has a child other than its parent."""
    for action in problem.actions(state, last):
        if problem.applicable(state, action) and not problem.goes_back(problem.result(state, action), parent):
            return True
    return False
