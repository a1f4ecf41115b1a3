"""The two sides of a bidirectional search, and the cheapest place where they have met."""

from typing import NamedTuple

from search.compiled import compiled, inline, record
from search.compiled.packing import state_of
from search.paths.engine.graph_state import GraphSearch
from search.paths.engine.nodes import NO_NODE


@record
class Half:
    """One side's part of the cheapest known path: its cost, and the node where it ends."""

    g: float
    node: int
    seen: int  # how many of this side's nodes have been looked for on the other
    farthest: float  # the most g of a node that it has expanded


@compiled
class TwoSides(NamedTuple):
    forward: GraphSearch
    backward: GraphSearch
    there: Half
    back: Half

    def has_met(self) -> bool:
        return self.there.node != NO_NODE

    def best_cost(self) -> float:
        return self.there.g + self.back.g

    def at_node_limit(self) -> bool:
        return self.forward.counters.expanded + self.backward.counters.expanded == self.forward.options.max_expanded

    def note_meetings(self) -> None:
        look_across(self.forward, self.backward, self.there, self.back)
        look_across(self.backward, self.forward, self.back, self.there)


@inline
def look_across(side: GraphSearch, other: GraphSearch, half: Half, other_half: Half) -> None:
    """Look for this side's new nodes on the other side."""
    for number in range(half.seen + 1, side.counters.made + 1):
        node = side.nodes[number]
        twin = other.reached.node_at(other.reached.slot(state_of(node), other.nodes))
        if twin == NO_NODE:
            continue
        if half.node == NO_NODE or node.g + other.nodes[twin].g < half.g + other_half.g:
            half.g = node.g
            half.node = number
            other_half.g = other.nodes[twin].g
            other_half.node = twin
    half.seen = side.counters.made
