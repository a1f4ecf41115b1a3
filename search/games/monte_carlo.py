"""Monte Carlo tree search with UCT. It needs no evaluation: it judges a position by random games from there."""

from search.compiled import in_registers, inline, jit, write_back
from search.games.engine.playouts import NO_NODE, ROOT, TreeSearch


@inline
def monte_carlo(search: TreeSearch) -> None:
    while not search.must_pause():
        # Select: go down by the highest upper confidence bound, to a node that has an untried move.
        node = ROOT
        while search.is_fully_expanded(node):
            node = search.highest_ucb_child(node)

        # Expand: add the child of one untried move to the tree.
        if not search.is_terminal(node):
            node = search.add_child(node)

        # Simulate: play at random to the end of the game.
        reward = search.playout(node)

        # Back up: what one player wins, the other loses.
        while node != NO_NODE:
            reward = -reward  # a node keeps the rewards of the player who moved into it
            search.add_reward(node, reward)
            node = search.parent(node)


@jit
def advance(search: TreeSearch) -> None:
    """The way in from Python."""
    local = in_registers(search)
    monte_carlo(local)
    write_back(local, search)
