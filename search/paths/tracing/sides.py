"""What a trace says of a search from both ends: where the sides meet, and why it stops."""

import heapq
import math
from collections import defaultdict

from search.paths.engine.nodes import NO_NODE
from search.paths.running.two_searchers import TwoSearchers
from search.paths.tracing.followers import GraphFollower
from search.paths.tracing.writer import Entry
from search.words import Text, both, filled

MEETING = both("The sides meet at {}: a path of cost {} + {} = {}.", "两侧在 {} 相遇：路径代价为 {} + {} = {}。")
APART = both("Not met yet. Any path costs at least {}.", "尚未相遇。任何路径的代价至少为 {}。")
MET = both("Best path {}, through {}. Any other costs at least {}.", "最优路径代价 {}，经过 {}。其他路径至少为 {}。")
SETTLED = both("No other path can cost less than {}, so the search stops.", "其他路径的代价不会小于 {}，搜索停止。")
EMPTY = both("One side's OPEN is empty, so the search stops.", "一侧的 OPEN 表已空，搜索停止。")


class Sides:
    """Follows `bidirectional`. Another search from both ends has its own `rule` and `floor`."""

    rule: Text = both(
        "The side with the smaller OPEN, or else the start's, takes its node of lowest g. "
        "The search stops when the two lowest g add up to at least the cost of the best path.",
        "OPEN 表较短的一侧（等长时为起点一侧）取出 g 最小的节点。两侧最小的 g 之和不小于最优路径的代价时，搜索停止。",
    )

    def __init__(self, searcher: TwoSearchers, forward: GraphFollower, backward: GraphFollower) -> None:
        self.searcher = searcher
        self.forward = forward
        self.backward = backward
        self.writer = forward.writer
        self.ends: list[Entry] = []  # each side's node at the cheapest meeting
        self.heaps: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
        self.heaped: dict[tuple[str, str], int] = defaultdict(int)  # how many nodes each heap has been given

    def floor(self) -> float:
        """The least that a path which is not yet found can cost."""
        return self.lowest(self.forward, "g") + self.lowest(self.backward, "g")

    def lowest(self, side: GraphFollower, value: str) -> float:
        """The lowest "g", "h" or "f" in a side's OPEN."""
        key = side.side, value
        heap = self.heaps[key]
        for number in range(self.heaped[key] + 1, len(side.entries) + 1):
            heapq.heappush(heap, (getattr(side.entries[number], value), number))
        self.heaped[key] = len(side.entries)
        while heap and "open" not in side.entries[heap[0][1]].marks:
            heapq.heappop(heap)
        return heap[0][0] if heap else math.inf

    def follow(self) -> None:
        """Say what the last step did to the best path."""
        if self.searcher.there.node != NO_NODE:
            self.meet(self.forward.entries[self.searcher.there.node], self.backward.entries[self.searcher.back.node])
        if self.ends:
            there, back = self.ends
            self.writer.trace.status(filled(MET, there.g + back.g, self.writer.name(there), self.floor()))
        else:
            self.writer.trace.status(filled(APART, self.floor()))

    def meet(self, there: Entry, back: Entry) -> None:
        if self.ends == [there, back]:
            return
        for entry in self.ends:
            self.writer.mark(entry, *(mark for mark in entry.marks if mark != "meeting"))
        self.ends = [there, back]
        for entry in self.ends:
            self.writer.mark(entry, *entry.marks, "meeting")
        self.writer.tell(filled(MEETING, self.writer.name(there), there.g, back.g, there.g + back.g))

    def stop(self) -> None:
        """Say why the search has ended by itself."""
        floor = self.floor()
        self.writer.tell(EMPTY if floor == math.inf else filled(SETTLED, floor))
