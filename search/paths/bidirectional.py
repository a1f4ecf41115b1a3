"""Uniform-cost search from both ends. It stops when no path through the two frontiers can beat the best meeting."""

from search.compiled import jit
from search.paths.engine.meeting import TwoSides
from search.paths.engine.options import EXHAUSTED, FOUND, NODE_LIMIT, PAUSED
from search.paths.graph_search import graph_search


@jit
def bidirectional_search(search: TwoSides, steps: int) -> int:
    """Take up to `steps` nodes, each from the side with the smaller OPEN."""
    forward = search.forward
    backward = search.backward
    while True:
        search.note_meetings()
        if not (forward.has_open() and backward.has_open()):
            return FOUND if search.has_met() else EXHAUSTED
        if forward.lowest_f() + backward.lowest_f() >= search.best_cost():
            return FOUND
        if search.at_node_limit():
            return NODE_LIMIT
        if steps == 0 or forward.needs_room() or backward.needs_room():
            return PAUSED

        side = backward if backward.counters.open < forward.counters.open else forward
        side.counters.steps_left = 1
        graph_search(side)
        steps -= 1
