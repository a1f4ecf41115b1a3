"""The textbook's graph search. BFS, DFS, uniform cost, greedy search and A* differ only in the order of OPEN."""

from search.compiled import Array, in_registers, inline, jit, write_back
from search.paths.engine.graph_state import GraphSearch
from search.paths.engine.options import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED


@inline
def graph_search(search: GraphSearch) -> int:
    """Take nodes from OPEN and expand them, until a goal is found or it is time to pause."""
    problem = search.problem
    while search.has_open():
        if search.must_pause():
            return PAUSED
        node = search.close_first()  # move the first node of OPEN to CLOSED
        if search.drops_as_expanded(node):
            continue
        if search.options.test_on_removal and problem.is_goal(node.state):
            return FOUND
        if search.at_depth_limit(node):
            continue
        if search.at_node_limit():
            return NODE_LIMIT

        for action in search.expand(node):
            if not problem.applicable(node.state, action):
                continue
            child = search.child(node, action)
            if not search.is_new_or_cheaper(child):
                continue
            h = search.heuristic.estimate(problem, child.state)
            if search.exceeds_bound(child.g, h):
                continue
            search.add_to_open(child, h)
            if search.options.test_on_generation and problem.is_goal(child.state):
                return search.found_newest()
    return EXHAUSTED


@inline
def start(search: GraphSearch, starts: Array) -> int:
    """Put the start nodes in OPEN."""
    for root in starts:
        node = search.root(root)
        search.add_to_open(node, search.heuristic.estimate(search.problem, node.state))
        if search.options.test_on_generation and search.problem.is_goal(node.state):
            return search.found_newest()
    return PAUSED


@jit
def advance(search: GraphSearch, starts: Array) -> int:
    """The way in from Python. Only the first call has any `starts`."""
    local = in_registers(search)
    event = start(local, starts)
    if event != FOUND:
        event = graph_search(local)
    write_back(local, search)
    return event
