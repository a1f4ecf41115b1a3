"""Follows recursive best-first search: each call with its limit on f, and each value that is backed up."""

import math
from dataclasses import replace

from search.costs import tidy
from search.paths.problem import Move, Problem
from search.paths.running.recursive_searcher import RecursiveSearcher
from search.paths.tracing.followers import TIES, Follower, Watch
from search.paths.tracing.writer import Entry
from search.words import both, filled

LIMIT = both("limit {}", "界限 {}")
CALLED = both("Its limit on f is {}.", "其 f 的界限为 {}。")
OVER_LIMIT = both(
    "The best child, {}, has f = {}, over the limit {}. So the f of {} rises from {} to {}.",
    "最好的子节点 {} 的 f = {}，超过界限 {}。因此 {} 的 f 由 {} 升为 {}。",
)
DEAD_END = both("No child can lead to a goal, so its f is ∞.", "没有子节点能通向目标，因此它的 f 为 ∞。")


class RecursionFollower(Follower):
    """A step makes a call or returns from one. OPEN lists the stored children, those of the latest call first."""

    keeps = "PATH"
    bound = math.inf
    rule = both(
        "The search goes on to the child of lowest f. Its limit is the lowest f of the alternatives along the path. "
        "A child's f is g + h, or its parent's f if that is more.",
        "搜索进入 f 最小的子节点，其界限是路径上各备选节点中最小的 f。子节点的 f 取 g + h 与父节点的 f 中的较大者。",
    )

    def __init__(self, watch: Watch, searcher: RecursiveSearcher, problem: Problem) -> None:
        super().__init__(watch, searcher, problem)
        ties = str(self.task.convention.ties)
        self.ties = TIES["fifo" if ties == "alphabetical" else ties]  # names count only through the order of children
        self.stored: list[Entry] = []  # a copy of the loop's nodes
        self.calls = 0

    def plant(self) -> None:
        for state in self.problem.starts():
            root = self.entry(state, None, 0.0)
            self.store(root, root.h)

    def follow(self) -> None:
        if self.searcher.counters.current > self.calls:
            self.call()
        elif self.searcher.counters.current < self.calls:
            self.back_up()

    def store(self, entry: Entry, f: float | None, move: Move | None = None) -> None:
        entry.f = f
        entry.rank = self.rank_of(entry, len(self.stored))
        self.stored.append(entry)
        self.writer.keep(entry, move)

    def rank_of(self, entry: Entry, place: int) -> tuple[int, float | None, float | None, int]:
        search = self.searcher.search
        return -self.calls, entry.f, entry.h if search.low_h else 0, -place if search.newest else place

    def call(self) -> None:
        self.calls += 1
        place, first_child, limit = self.searcher.calls[self.calls].tolist()
        parent = self.stored[place]
        nodes = self.searcher.nodes[first_child : self.searcher.counters.stored]
        expanded = self.searcher.counters.expanded > self.watch.expanded
        self.writer.bound = tidy(limit)
        parent.remark = filled(LIMIT, limit)
        self.take(parent, expanded, len(nodes))
        if not expanded:
            return
        self.writer.tell(filled(CALLED, limit))
        self.writer.trace.label(parent.node, g=parent.g, h=parent.h, f=parent.f, limit=limit)
        for move, kept in self.children(parent, nodes, False):
            _, state, cost = move
            child = self.entry(state, parent, parent.g + cost)
            if kept is None:
                self.writer.refuse(child, move, "dropped")
            else:
                self.store(child, nodes["f"].item(kept), move)

    def back_up(self) -> None:
        self.watch.make_room(0)
        place, first_child, limit = self.searcher.calls[self.calls].tolist()
        self.calls -= 1
        children = self.stored[first_child:]
        del self.stored[first_child:]
        old = self.stored[place]
        entry = replace(old, f=self.searcher.nodes["f"].item(place))
        entry.rank = self.rank_of(entry, place)
        self.stored[place] = entry

        self.writer.bound = tidy(limit)
        self.writer.back_up(entry, children)
        if entry.f == math.inf:
            self.writer.tell(DEAD_END)
        else:
            best = self.writer.name(min(children, key=lambda child: child.rank))
            self.writer.tell(filled(OVER_LIMIT, best, entry.f, limit, self.writer.name(entry), old.f, entry.f))
