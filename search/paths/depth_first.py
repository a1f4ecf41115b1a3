"""Depth-first search that keeps only the current path: the loop of backtracking, iterative deepening and IDA*."""

from search.compiled import in_registers, inline, jit, write_back
from search.paths.engine.options import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED
from search.paths.engine.path_state import PathSearch


@inline
def depth_first(search: PathSearch) -> int:
    """OPEN is a stack, and there is no CLOSED. Children whose f exceeds the bound are cut off."""
    while search.has_open():
        if search.must_pause():
            return PAUSED
        node = search.pop()  # the path now ends at this node
        if search.problem.is_goal(node.state):
            return FOUND
        if search.at_depth_limit(node):
            continue
        if search.at_node_limit():
            return NODE_LIMIT

        for action in search.expand(node):  # from last to first, so that the first child ends on top
            if not search.may_try(node, action):
                continue
            child = search.child(node, action)
            if search.is_on_path(child):
                continue
            h = search.estimate(node, child)
            search.push_if_within_bound(child, h)
        search.end_expansion(node)
    return EXHAUSTED


@jit
def advance(search: PathSearch) -> int:
    """The way in from Python."""
    local = in_registers(search)
    event = depth_first(local)
    write_back(local, search)
    return event
