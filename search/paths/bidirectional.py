"""Search from both ends. It stops when no path through the two frontiers can beat the best meeting."""

from typing import NamedTuple

from search.compiled import compiled, inline, jit
from search.paths.engine.graph_state import GraphSearch
from search.paths.engine.meeting import Half, TwoSides
from search.paths.engine.options import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED
from search.paths.graph_search import graph_search


@compiled
class SmallerSide(NamedTuple):
    """The rule of bidirectional uniform-cost search. Each OPEN has the lowest g first."""

    unused: int = 0  # a compiled object needs a field

    def lower_bound(self, forward: GraphSearch, backward: GraphSearch) -> float:
        """The least that a path can cost, of those that are not yet found."""
        return forward.lowest_f() + backward.lowest_f()

    def goes_backward(self, forward: GraphSearch, backward: GraphSearch) -> bool:
        return backward.counters.open < forward.counters.open


@compiled
class LowerPriority(NamedTuple):
    """The rule of MM (Holte, Felner, Sharon and Sturtevant 2016). Each OPEN is a `MeetInTheMiddle`."""

    unused: int = 0

    def lower_bound(self, forward: GraphSearch, backward: GraphSearch) -> float:
        ahead = forward.frontier.least(forward.nodes)  # type: ignore[attr-defined]
        behind = backward.frontier.least(backward.nodes)  # type: ignore[attr-defined]
        return max(min(ahead.priority, behind.priority), ahead.f, behind.f, ahead.g + behind.g)

    def goes_backward(self, forward: GraphSearch, backward: GraphSearch) -> bool:
        ahead = forward.frontier.least(forward.nodes)  # type: ignore[attr-defined]
        behind = backward.frontier.least(backward.nodes)  # type: ignore[attr-defined]
        return behind.priority < ahead.priority


@jit
def bidirectional_search(search: TwoSides, rule: SmallerSide | LowerPriority, steps: int) -> int:
    """Take up to `steps` nodes, each from the side that the rule chooses."""
    forward = search.forward
    backward = search.backward
    while True:
        search.note_meetings()
        if not (forward.has_open() and backward.has_open()):
            return FOUND if search.has_met() else EXHAUSTED
        if search.has_met() and search.best_cost() <= rule.lower_bound(forward, backward):
            return FOUND
        if search.at_node_limit():
            return NODE_LIMIT
        if steps == 0 or forward.needs_room() or backward.needs_room():
            return PAUSED

        if rule.goes_backward(forward, backward):
            expand_first(backward, search.back)
        else:
            expand_first(forward, search.there)
        steps -= 1


@inline
def expand_first(side: GraphSearch, half: Half) -> None:
    """One step of graph search."""
    side.counters.steps_left = 1
    graph_search(side)
    half.farthest = max(half.farthest, side.nodes[side.counters.current].g)
