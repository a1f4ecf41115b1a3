"""Recursive best-first search (Korf 1993). The recursion is a loop over a stack of calls, so that it can pause."""

from search.compiled import jit
from search.paths.engine.options import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED
from search.paths.engine.recursion import Recursion, rounded_f


@jit
def recursive_best_first(search: Recursion) -> int:
    """Follow the best child while its f is within the limit, which is the f of the best alternative on the way."""
    while not search.must_pause():
        best, lowest_f, alternative = search.best_child()
        if search.exceeds_limit(lowest_f):
            if not search.has_caller():
                return EXHAUSTED
            search.back_up(lowest_f)  # return: the children are forgotten, and their parent takes their lowest f
            continue

        node = search.call(best, min(search.f_limit(), alternative))
        if search.problem.is_goal(node.state):
            return FOUND
        if search.at_node_limit():
            return NODE_LIMIT
        for action in search.expand(node):
            if not search.problem.applicable(node.state, action):
                continue
            child = search.child(node, action)
            if search.is_on_path(child):
                continue
            h = search.estimate(node, child)
            search.store(child, h, max(rounded_f(child.g, h), node.f))  # a backed-up f passes down again
    return PAUSED
