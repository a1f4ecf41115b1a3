"""The uninformed AND/OR search: one loop, whatever the order of OPEN."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import reduce

from search.andor.engine.graph import Node, Search
from search.andor.problem import AND, AndOrProblem, add
from search.budget import Budget
from search.result import Status

Entry = tuple[Node]  # a new object each time that a node joins OPEN, so that an old entry can be told apart


class Open:
    """First in, first out. A node that leaves early keeps a stale entry, which is skipped."""

    def __init__(self) -> None:
        self.entries: deque[Entry] | list[Entry] = deque()
        self.members: dict[Node, Entry] = {}

    def extend(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self.members[node] = entry = (node,)
            self.entries.append(entry)

    def pop(self) -> Node:
        while self.members.get((entry := self.take())[0]) is not entry:
            pass
        return self.members.pop(entry[0])[0]

    def take(self) -> Entry:
        entry = self.entries[0]
        del self.entries[0]
        return entry

    def listed(self) -> list[Node]:
        return list(self.members)


class Stack(Open):
    """Last in, first out, with the child that is listed first on top."""

    def extend(self, nodes: Iterable[Node]) -> None:
        super().extend(reversed(list(nodes)))

    def take(self) -> Entry:
        return self.entries.pop()

    def listed(self) -> list[Node]:
        return list(reversed(self.members))


class Bag(Open):
    """Any node, with equal chances. `below(n)` draws a number under n."""

    def __init__(self, below: Callable[[int], int]) -> None:
        super().__init__()
        self.entries, self.below = [], below

    def take(self) -> Entry:
        entries, place = self.entries, self.below(len(self.entries))
        entries[place], entries[-1] = entries[-1], entries[place]
        return entries.pop()


class BlindSearch(Search):
    """A node is *needed* while a path of undecided nodes reaches it from the root. OPEN holds the needed tips.

    `needed` is a tree of such paths. Counting a node's parents would not do, as a cycle would keep itself needed.
    """

    def __init__(self, problem: AndOrProblem, budget: Budget, frontier: Open, depth_limit: int | None = None) -> None:
        super().__init__(problem, budget)
        self.frontier, self.limit = frontier, depth_limit
        self.needed: dict[Node, Node | None] = {}  # each with the parent that needs it
        self.askers: dict[Node, list[Node | None]] = defaultdict(list)  # the parents that may still need a node
        self.depth = {self.root: 0}  # by the shortest path seen
        self.pruned: set[Node] = set()
        self.reach([(None, self.root)])

    def step(self) -> None:
        node = self.frontier.pop()
        self.expand(node)
        self.prune(self.label(node))
        if node in self.needed:
            self.reach((node, child) for child, _ in node.edges)
        if not self.frontier.members and all(other.kind for other in self.needed):
            for other in self.needed:  # these wait only for each other
                other.decide(Status.UNSOLVABLE)

    def status(self) -> Status | None:
        return self.root.label or (None if self.frontier.members else Status.CUTOFF)

    def open(self) -> list[Node]:
        return self.frontier.listed()

    def label(self, expanded: Node) -> list[Node]:
        """Pass solvable and unsolvable labels upwards, and return the nodes that got one."""
        decided = [expanded] if self.settle(expanded, (child.label for child, _ in expanded.edges)) else []
        for node in decided:
            for parent, _ in node.parents:
                if not parent.label and self.settle(parent, [node.label]):
                    decided.append(parent)
        return decided

    def settle(self, node: Node, news: Iterable[Status | None]) -> bool:
        """Label a node if these labels of its children decide it, or if no child is left to wait for."""
        self.revised += 1
        if node.undecided and (Status.UNSOLVABLE if node.kind == AND else Status.SOLVED) not in news:
            return False
        offers = [add(cost, child.cost) for child, cost in node.edges]  # infinite, but for solved children
        if offers:
            node.cost = reduce(self.join if node.kind == AND else min, offers)
            node.best = offers.index(min(offers))
        node.decide(Status.SOLVED if node.cost < math.inf else Status.UNSOLVABLE)
        return True

    def prune(self, decided: list[Node]) -> None:
        """Drop from OPEN what only the decided nodes needed."""
        needed = self.needed
        loose = [node for node in decided if node in needed]
        for node in loose:
            del needed[node]
        for node in loose:
            for child, _ in node.edges:
                if needed.get(child) is node:
                    del needed[child]
                    loose.append(child)
        for node in loose:
            while (askers := self.askers[node]) and askers[-1] not in needed:
                askers.pop()
        self.reach([(self.askers[node].pop(), node) for node in loose if self.askers[node]])
        for node in loose:
            if node not in needed and node in self.frontier.members:
                del self.frontier.members[node]
                self.pruned.add(node)

    def reach(self, edges: Iterable[tuple[Node | None, Node]]) -> None:
        """Follow edges from needed parents down through undecided nodes, and put the tips in OPEN."""
        queue = deque(edges)
        tips: dict[Node, None] = {}
        while queue:
            parent, node = queue.popleft()
            self.walked += 1
            self.askers[node].append(parent)
            depth, before = self.depth[parent] + 1 if parent else 0, self.depth.get(node)
            shallower = before is None or (self.limit is not None and depth < before)
            if node.label or (node in self.needed and not shallower):
                continue
            self.needed.setdefault(node, parent)
            if shallower:
                self.depth[node] = depth
            if node.kind:
                queue.extend((node, child) for child, _ in node.edges)
            elif node not in self.frontier.members and (self.limit is None or self.depth[node] < self.limit):
                tips[node] = None
        self.reopened += len(self.pruned.intersection(tips))
        self.frontier.extend(tips)
        self.peak_frontier = max(self.peak_frontier, len(self.frontier.members))
