"""What the graph search needs of an order of OPEN, and what is done alike for every order."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, enlarged, jit
from search.compiled.memory import Block
from search.paths.engine.nodes import NO_NODE, Counters
from search.words import Words


class FrontierHints(Protocol):
    """Optional methods. Without them, an order gives the same answers."""

    def last_f(self) -> float:
        """The f of the node that `pop` returned, for counting `expanded_below`."""
        return 0

    def upcoming(self) -> int:
        """A node that is likely to be taken soon, so that it can be fetched from memory."""
        return NO_NODE

    def fetch_ahead(self, nodes: Array) -> None:
        """Fetch from memory what the next calls of `pop` will need."""


class Frontier(FrontierHints, Protocol):
    """OPEN. Build one from `Deque`s and `Heap`s, which the search enlarges as it goes.

    Two nodes in OPEN must never change places, as a trace shows OPEN in the order in which its nodes leave.
    """

    def rule(self) -> Words:
        """The order in a sentence, for a trace."""

    def push(self, node: int, g: float, h: float) -> None:
        """Nodes are numbered from 1 in the order of their generation."""

    def pop(self) -> int:
        """Take out the first node. There is one. The search skips it if a better node of its state has come since."""

    def prune(self, nodes: Array, counters: Counters) -> None:
        """Called before each `pop`, for an order that may `discard` nodes."""


@jit
def replay(frontier: Frontier, events: Array, nodes: Array, counters: Counters, ranks: Array) -> None:
    """Do a search's pushes and pops again, and number the nodes from 1 as they come out."""
    rank = 0
    for event in events:
        if event.pushed:
            frontier.push(event.node, event.g, event.h)
            continue
        while not ranks[event.node]:
            frontier.prune(nodes, counters)
            rank += 1
            ranks[frontier.pop()] = rank


def parts_of(frontier: Any) -> Iterator[Any]:
    """The frontier and the compiled objects inside it, at any depth."""
    yield frontier
    for part in frontier:
        if isinstance(part, tuple):
            yield from parts_of(part)


def with_room(frontier: Any, size: int, block: Block | None = None) -> Any:
    """The same frontier, with a place for `size` nodes in each array that is called `entries`."""
    parts = list(frontier)
    for place in _layout(frontier).growing:
        grow = enlarged if isinstance(parts[place], np.ndarray) else with_room
        parts[place] = grow(parts[place], size, block)
    return frontier._make(parts)


def bytes_per_node(frontier: Any) -> int:
    return _layout(frontier).bytes_per_node


class Layout(NamedTuple):
    growing: list[int]  # the places of the fields that are `entries`, or hold some
    bytes_per_node: int  # a node waits in only one part of a frontier, and for long only in the smallest


_layouts: dict[type, Layout] = {}


def _layout(frontier: Any) -> Layout:
    if type(frontier) not in _layouts:
        sizes = {}
        for place, (name, part) in enumerate(frontier._asdict().items()):
            if name == "entries":
                sizes[place] = part.itemsize
            elif hasattr(part, "_fields") and _layout(part).growing:
                sizes[place] = _layout(part).bytes_per_node
        _layouts[type(frontier)] = Layout(growing=list(sizes), bytes_per_node=min(sizes.values(), default=0))
    return _layouts[type(frontier)]
