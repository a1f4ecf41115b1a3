"""The order of OPEN, as the frontier itself gives it.

Two nodes never change places in OPEN. So the order in which they leave it is their order at every step.
"""

from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array
from search.paths.engine.frontier import replay, with_room
from search.paths.engine.nodes import Counters

EVENT = np.dtype([("node", "u4"), ("pushed", "?"), ("g", "f8"), ("h", "f8")])


class Event(NamedTuple):
    """A node goes into OPEN, or is taken from it."""

    node: int
    pushed: bool = False
    g: float = 0
    h: float = 0


def ranks(unused_frontier: Any, events: list[Event], node_type: np.dtype[Any]) -> Array:
    """By node number: 1 for the node that leaves first, and so on. Those still in OPEN at the end leave last."""
    pushed = [event.node for event in events if event.pushed]
    every_event = [*events, *map(Event, pushed)]
    table = np.empty(len(every_event), EVENT)
    for field in Event._fields:
        table[field] = [getattr(event, field) for event in every_event]
    size = len(pushed) + 4
    found = np.zeros(size, "i8")
    replay(with_room(unused_frontier, size), table, np.zeros(size, node_type), Counters(), found)
    return found
