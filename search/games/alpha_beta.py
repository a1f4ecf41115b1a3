"""Minimax with alpha-beta pruning, in its negamax form: a position is worth the best of minus its children's values.

Every value is for the player to move, so MAX and MIN share one loop. The textbook's recursion is a stack of nodes
here, so that the loop can pause at any node and no depth is too great.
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
            node.value = search.evaluate(node)
        elif not search.recall_value(node):
            if search.at_node_limit():
                return NODE_LIMIT
            search.expand(node)  # its value starts at minus infinity

        # A node is done when it has no move left, or when value >= beta cuts off the rest.
        while node.left == 0 or (prune and node.value >= node.beta):
            search.remember_value(node)
            if search.at_root():
                return FINISHED
            child = node
            node = search.back_up()
            search.keep_better(node, child, -child.value)  # value = max(value, -child.value)
            if prune:
                node.alpha = max(node.alpha, node.value)

        child = search.next_child(node)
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
