"""The nodes of a graph search, and what a path search counts."""

import functools
from typing import Any

import numpy as np

from search.compiled import Array, Record, inline, jit, record

# Nodes are numbered from 1 as they are made. Number 0 is a root's parent, and the node of a state that is not reached.
NO_NODE = 0

# Where a node is. It is SUPERSEDED once a better node of its state has come, or once it is discarded.
# Where duplicates are dropped on removal, a CLOSED node goes on to be EXPANDED, and only those are among the reached.
SUPERSEDED, OPEN, CLOSED, EXPANDED = range(4)

USUAL_PATH = 100  # nodes


@record
class Counters:
    expanded: int
    generated: int
    reopened: int
    peak_frontier: int
    peak_stored: int
    open: int  # how many nodes are in OPEN
    stored: int  # and in OPEN or CLOSED
    made: int  # the number of the newest node
    current: int  # the node in hand, or in a depth-first search its depth
    steps_left: int  # before the loop must pause
    plateaus: int
    below: int  # expansions with f under the bound
    next_bound: float  # the least f that exceeded the bound
    cutoff: bool  # the depth limit hid a node
    discarded: int  # nodes that were dropped from OPEN unseen, as from a beam


@functools.cache
def no_nodes(state: Any, g: str, action: str) -> Array:
    """An empty array of nodes whose fields have these types."""
    return np.empty(0, [("state", state), ("parent", "u4"), ("g", g), ("action", action), ("place", "u1")])


@inline
def discard(node: Record, counters: Counters) -> None:
    """Drop a node from OPEN and forget its state. The frontier may keep its number, which the search will skip."""
    if node.place == OPEN:
        node.place = SUPERSEDED
        counters.open -= 1
        counters.stored -= 1
        counters.discarded += 1


def path_to(nodes: Array, number: int) -> tuple[Array, float]:
    """The nodes from the root to this one, and its g."""
    size = USUAL_PATH
    while True:
        path = np.empty(size, nodes.dtype)
        first, g = _copy_path(nodes, number, path)
        if first >= 0:
            return path[first:], g
        size -= first


@jit
def _copy_path(nodes: Array, number: int, path: Array) -> tuple[int, float]:
    """Fill `path` from its end with a node and its ancestors. Returns where they begin, below 0 if they overflow."""
    g = float(nodes[number].g)
    place = len(path)
    while number != NO_NODE:
        place -= 1
        path[max(place, 0)] = nodes[number]
        number = nodes[number].parent
    return place, g
