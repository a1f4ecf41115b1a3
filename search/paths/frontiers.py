"""The orders of OPEN. They are all that sets one graph search apart from another.

An order holds node numbers. `push` puts one in, `pop` takes the first out, and `rule` says the order in a trace.
"""

from typing import Any, NamedTuple

from search.compiled import Array, implements, inline
from search.paths.engine import buckets
from search.paths.engine.deque import Deque, deque
from search.paths.engine.frontier import Frontier
from search.paths.engine.heap import Heap, Priority, heap
from search.paths.engine.nodes import OPEN, Counters, discard
from search.paths.space import Encoding
from search.words import Words, both

MIDDLE_F = both("f is the greater of g + h and 2g.", "f 取 g + h 与 2g 中的较大者。")


@implements(Frontier)
class Queue(NamedTuple):
    nodes: Deque

    def rule(self) -> Words:
        return both("OPEN is a queue: the oldest node is taken first.", "OPEN 表是队列：最早生成的节点最先取出。")

    def push(self, node: int, g: float, h: float) -> None:
        self.nodes.append(node)

    def pop(self) -> int:
        return self.nodes.popleft()

    def upcoming(self) -> int:
        return self.nodes.near_front()


def queue() -> Queue:
    return Queue(nodes=deque())


@implements(Frontier)
class Stack(NamedTuple):
    nodes: Deque
    children: Deque  # of the node that was expanded last

    def rule(self) -> Words:
        return both("Children go to the front of OPEN, in their order.", "子节点按生成顺序放入 OPEN 表的前端。")

    def push(self, node: int, g: float, h: float) -> None:
        self.children.append(node)

    def pop(self) -> int:
        while self.children.size():  # the last child goes on first, so that the first ends on top
            self.nodes.append(self.children.pop())
        return self.nodes.pop()


def stack() -> Stack:
    return Stack(nodes=deque(), children=deque())


@implements(Frontier)
class PlainStack(NamedTuple):
    nodes: Deque

    def rule(self) -> Words:
        return both("OPEN is a stack: the newest node is taken first.", "OPEN 表是栈：最晚生成的节点最先取出。")

    def push(self, node: int, g: float, h: float) -> None:
        self.nodes.append(node)

    def pop(self) -> int:
        return self.nodes.pop()


def depth_first(child: str | None) -> Stack | PlainStack:
    """The stack that has the `first` or the `last` child on top."""
    return PlainStack(nodes=deque()) if child == "last" else stack()


@implements(Frontier)
class SortedStack(NamedTuple):
    stack: Stack
    children: Heap  # of the node that was expanded last

    def rule(self) -> Words:
        return both("Children go to the front of OPEN, lowest f first.", "子节点按 f 从小到大放入 OPEN 表的前端。")

    def push(self, node: int, g: float, h: float) -> None:
        self.children.push(node, g, h)

    def pop(self) -> int:
        while self.children.size():
            self.stack.push(self.children.pop(), 0, 0)
        return self.stack.pop()


def sorted_stack(priority: Priority) -> SortedStack:
    return SortedStack(stack=stack(), children=heap(priority))


@implements(Frontier)
class Beam(NamedTuple):
    """Of each level, only the `width` nodes of lowest f are kept."""

    level: Deque
    next_level: Heap
    width: int

    def rule(self) -> Words:
        return both("Each level is taken in turn, lowest f first.", "逐层取出节点，同层中 f 最小者优先。")

    def push(self, node: int, g: float, h: float) -> None:
        self.next_level.push(node, g, h)

    def prune(self, nodes: Array, counters: Counters) -> None:
        if self.level.size():
            return
        while self.next_level.size():
            node = self.next_level.pop()
            self.level.append(node)
            if self.level.size() > self.width:
                discard(nodes[node], counters)

    def pop(self) -> int:
        return self.level.popleft()


def beam(priority: Priority, width: int) -> Beam:
    return Beam(level=deque(), next_level=heap(priority), width=width)


class Least(NamedTuple):
    """The least of each value among the nodes of an OPEN."""

    priority: float
    f: float
    g: float


@implements(Frontier)
class MeetInTheMiddle(NamedTuple):
    """One side's OPEN in MM. With 2g in its priority, a node beyond half the optimal cost never comes first."""

    by_priority: Heap
    by_f: Heap  # these two only tell when to stop
    by_g: Heap

    def rule(self) -> Words:
        return MIDDLE_F

    def f(self, g: float, h: float) -> float:
        return max(g + h, 2 * g)

    def push(self, node: int, g: float, h: float) -> None:
        self.by_priority.push(node, self.f(g, h), h)
        self.by_f.push(node, g + h, 0)
        self.by_g.push(node, g, 0)

    def pop(self) -> int:
        return self.by_priority.pop()

    def least(self, nodes: Array) -> Least:
        return Least(
            priority=lowest_open(self.by_priority, nodes),
            f=lowest_open(self.by_f, nodes),
            g=lowest_open(self.by_g, nodes),
        )


@inline
def lowest_open(order: Heap, nodes: Array) -> float:
    """The lowest value in a heap, once the nodes that have left OPEN are off its top. Some node has not left."""
    while nodes[order.upcoming()].place != OPEN:
        order.pop()
    return order.lowest_f()


def meet_in_the_middle(by_g: Priority) -> MeetInTheMiddle:
    """Each heap is given its own value in the place of g."""
    no_names = by_g._replace(names=None)
    return MeetInTheMiddle(by_priority=heap(by_g), by_f=heap(no_names), by_g=heap(no_names))


def lowest_first(priority: Priority, encoding: Encoding, ceiling: int | None) -> Any:
    """Lowest f first: a heap, or a quicker form of the same order. `ceiling` is the most that h is, if it is whole."""
    if priority.names is not None:
        return heap(priority)
    return buckets.buckets(priority, encoding, ceiling) or buckets.calendar(priority, encoding) or heap(priority)
