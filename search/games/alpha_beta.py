"""Minimax with alpha-beta pruning, in its negamax form: a position is worth the best of minus its children's values.

Every value is for the player to move, so one function is both MAX-VALUE and MIN-VALUE. The textbook writes:

    def negamax(node, alpha, beta):
        if is_leaf(node):
            return evaluate(node)                           # 1
        value = -infinity                                   # 2
        for child in children(node):
            child_value = negamax(child, -beta, -alpha)     # 3
            value = max(value, -child_value)                # 4
            alpha = max(alpha, value)                       # 5
            if value >= beta:                               # 6
                break
        return value                                        # 7

The loop below has the same steps, under the same numbers. Each round of it begins one call. A node holds that call's
variables, and the calls in progress are a stack of nodes. So the loop can pause, and no depth is too great.
"""

from search.compiled import in_registers, inline, jit, write_back
from search.games.engine.state import GameSearch

PAUSED, FINISHED, NODE_LIMIT = range(3)


@inline
def alpha_beta(search: GameSearch) -> int:
    """Without pruning, this is minimax."""
    prune = search.options.prune
    while not search.must_pause():
        node = search.visit()
        if search.is_leaf(node):  # the game is over, or the search is at its depth limit
            if search.at_leaf_limit():
                return NODE_LIMIT
            node.value = search.evaluate(node)  # 1
        elif not search.recall_value(node):  # a transposition table may know it
            if search.at_node_limit():
                return NODE_LIMIT
            search.expand(node)  # 2

        # Return from each call that is done: it has no child left, or the rest are cut off.
        while node.left == 0 or (prune and node.value >= node.beta):  # 6
            search.remember_value(node)
            if search.at_root():
                return FINISHED
            child = node
            node = search.back_up()  # 7: its caller goes on
            search.keep_better(node, child, -child.value)  # 4
            if prune:
                node.alpha = max(node.alpha, node.value)  # 5

        # Call the next child, with the window as its player sees it.
        child = search.next_child(node)  # 3
        child.alpha = -node.beta
        child.beta = -node.alpha
    return PAUSED


@jit
def advance(search: GameSearch) -> int:
    """The way in from Python."""
    local = in_registers(search)
    local.begin_if_new()
    event = alpha_beta(local)
    local.counters.value = local.frames[0].value
    write_back(local, search)
    return event
