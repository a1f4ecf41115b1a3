"""AO*: expand a tip of the hope tree, revise the costs above it, and repeat until the root has a label.

A node's cost is that of its cheapest partial solution tree, with estimates at the tips. Backing up edge plus child
would let the nodes of a cycle vouch for each other. So a cost that has lost its support is first *withdrawn* (made
infinite) and then *settled* afresh, cheapest first as in Dijkstra's algorithm. A node thus rests only on nodes that do
not rest on it, and the hope tree has no cycle, even where edges are free.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush

from search.andor.engine.edge_costs import EdgeCosts, Offer
from search.andor.engine.graph import Node, Search
from search.andor.problem import AND, AndOrProblem, add
from search.budget import Budget
from search.formulation import State
from search.result import Status

EAGER_EXPANSIONS = 500  # until then every cost is kept current, so that a trace can show it
WITHDRAW, SETTLE = 0, 1  # at equal cost, in this order


class AOStar(Search):
    """`path` runs down the hope tree to its first tip, and is cut back only as far as the hope tree changes.

    The *trunk* is the top of the path, where no node has a choice or a second parent. Its costs can sway no choice,
    so they are revised only when the search comes back up. That keeps a long chain from taking quadratic time.
    """

    def __init__(self, problem: AndOrProblem, budget: Budget, h: Callable[[State], float], levels: int) -> None:
        self.h, self.levels, self.tips = h, levels, 0
        super().__init__(problem, budget)
        self.offers: dict[Node, EdgeCosts] = {}
        self.finished: dict[Node, int] = {}  # how many of an AND node's first children are known to be solved
        self.path, self.height, self.trunk = [self.root], {self.root: 0}, 0
        self.agenda: list[tuple[float, int, int, Node]] = []
        self.touched: list[Node] = []
        self.peak_frontier = self.tips

    def generate(self, state: State) -> Node:
        known = len(self.nodes)
        node = super().generate(state)
        if node.number == known and not node.label:
            node.cost = max(0.0, float(self.h(state)))
            if node.cost == math.inf:
                node.decide(Status.UNSOLVABLE)
            else:
                self.tips += 1
        return node

    def step(self) -> None:
        tip = self.next_tip()
        self.grow(tip)
        if self.levels == 2:
            for child, _ in tip.edges:
                if not (child.kind or child.label):
                    self.grow(child)
        self.revise()
        while self.trunk == len(self.path) > 0:  # all below the trunk is decided
            self.leave_trunk(self.path[-1])
            self.revise()

    # The hope tree

    def next_tip(self) -> Node:
        path = self.path
        while (node := path[-1]).kind:
            place = node.best
            if node.kind == AND:
                place = self.finished.get(node, 0)
                while node.edges[place][0].label:
                    place += 1
                self.finished[node] = place
            self.height[node.edges[place][0]] = len(path)
            path.append(node.edges[place][0])
            self.walked += 1
        if len(self.order) >= EAGER_EXPANSIONS:
            while (top := path[self.trunk]).kind and self.has_no_say(top):
                self.trunk += 1
        return node

    def has_no_say(self, node: Node) -> bool:
        shared = len(node.parents) > (node is not self.root)
        return not shared and (node.kind == AND or self.offers[node].finite == 1)

    def cut_path(self, length: int) -> None:
        while len(self.path) > length:
            del self.height[self.path.pop()]

    def in_trunk(self, node: Node) -> bool:
        return self.height.get(node, self.trunk) < self.trunk

    def leave_trunk(self, node: Node) -> None:
        while self.in_trunk(node):
            self.trunk -= 1
            self.review(self.path[self.trunk])

    def grow(self, node: Node) -> None:
        self.expand(node)
        self.tips -= 1
        self.peak_frontier = max(self.peak_frontier, self.tips)
        offers = [self.offer(node, place) for place in range(len(node.edges))]
        self.offers[node] = EdgeCosts(offers, self.both if node.kind == AND else min)
        for child, _ in node.edges:
            self.leave_trunk(child)
        self.review(node)

    # Costs and labels

    @staticmethod
    def offer(node: Node, place: int) -> Offer:
        child, cost = node.edges[place]
        return add(cost, child.cost), child.label is not Status.SOLVED, place

    def both(self, one: Offer, other: Offer) -> Offer:
        return self.join(one[0], other[0]), one[1] or other[1], 0

    def revise(self) -> None:
        """Bring the costs up to date, cheapest first, and then the labels."""
        while self.agenda or self.touched:
            if self.agenda:
                key, task, _, node = heappop(self.agenda)
                if self.due(node) == (key, task):
                    self.revise_cost(node, task)
            elif not (node := self.touched.pop()).label:
                self.label(node)

    def revise_cost(self, node: Node, task: int) -> None:
        cost, _, place = self.offers[node].combined
        if task == SETTLE:
            node.cost = cost
            self.choose(node, place)
            self.tell_parents(node)
        elif cost == node.cost and self.cannot_rest_on(node, place):
            self.choose(node, place)
        else:
            node.cost = math.inf
            self.tell_parents(node)
            self.review(node)

    def due(self, node: Node) -> tuple[float, int] | None:
        """What is to be done about a node's cost, if anything, and at which cost its turn comes."""
        offers = self.offers[node]
        cost = offers.combined[0]
        if cost < node.cost:
            return cost, SETTLE
        supported = node.best >= 0 and (cost if node.kind == AND else offers.cost(node.best)) == node.cost
        return None if supported or node.cost == math.inf else (node.cost, WITHDRAW)

    def review(self, node: Node) -> None:
        self.revised += 1
        self.touched.append(node)
        if due := self.due(node):
            heappush(self.agenda, (*due, node.number, node))

    def tell_parents(self, node: Node) -> None:
        for parent, place in node.parents:
            if not parent.label:
                self.offers[parent].replace(self.offer(parent, place))
                if not self.in_trunk(parent):
                    self.review(parent)

    @staticmethod
    def cannot_rest_on(node: Node, place: int) -> bool:
        """Whether the children that a node is about to choose are sure not to rest on it: tips, solved or cheaper."""
        edges = node.edges if node.kind == AND else [node.edges[place]]
        return all(not child.kind or child.label or child.cost < node.cost for child, _ in edges)

    def choose(self, node: Node, place: int) -> None:
        if place != node.best:
            node.best = place
            if node in self.height and node.kind != AND:
                self.cut_path(self.height[node] + 1)

    def label(self, node: Node) -> None:
        cost, unsolved, place = self.offers[node].combined
        if cost == math.inf:
            node.decide(Status.UNSOLVABLE)
            for parent, _ in node.parents:
                self.leave_trunk(parent)
        elif not unsolved:
            node.best = place
            node.decide(Status.SOLVED)
            self.tell_parents(node)
        if node.label and node in self.height:
            self.cut_path(self.height[node])

    # For the trace

    def open(self) -> list[Node]:
        needed = self.below(lambda node: () if node.label else node.edges)
        return [node for node in needed if not (node.kind or node.label)]

    def hope_tree(self) -> Iterable[Node]:
        return () if self.root.label == Status.UNSOLVABLE else self.below(Node.chosen)

    def below(self, edges: Callable[[Node], Sequence[tuple[Node, float]]]) -> list[Node]:
        found, seen = [self.root], {self.root}
        for node in found:
            for child, _ in edges(node):
                if child not in seen:
                    seen.add(child)
                    found.append(child)
        return found
