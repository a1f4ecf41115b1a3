"""The part of an AND/OR graph that a search has generated."""

import math
from collections.abc import Container, Iterable, Sequence

from search.andor.problem import AND, AndOrProblem, joiner, reduction
from search.budget import Budget, OutOfBudget
from search.formulation import State, checked_state
from search.result import Status


class Node:
    """One subproblem, however many parents share it."""

    __slots__ = ("best", "cost", "edges", "kind", "label", "number", "parents", "state", "undecided")

    def __init__(self, number: int, state: State, primitive: bool) -> None:
        self.number, self.state = number, state
        self.kind: str | None = None  # AND or OR, once it is expanded
        self.edges: Sequence[tuple[Node, float]] = ()  # child, edge cost
        self.parents: list[tuple[Node, int]] = []  # parent, place among its edges
        self.label = Status.SOLVED if primitive else None  # SOLVED, UNSOLVABLE, or undecided
        self.cost = 0.0 if primitive else math.inf
        self.best = -1  # the edge that an OR node has chosen
        self.undecided = 0  # edges to children without a label

    def chosen(self) -> Sequence[tuple["Node", float]]:
        """The edges that its best solution uses."""
        return self.edges if self.kind == AND else self.edges[self.best : self.best + 1]

    def decide(self, label: Status) -> None:
        self.label = label
        for parent, _ in self.parents:
            parent.undecided -= 1


class Search:
    """What every strategy keeps and counts. A strategy says what one `step` does, until the root has a label."""

    needed: Container[Node] = ()  # a tip that is among these and not in OPEN lies at the depth limit

    def __init__(self, problem: AndOrProblem, budget: Budget) -> None:
        self.problem, self.budget, self.join = problem, budget, joiner(problem)
        self.nodes: dict[State, Node] = {}
        self.order: list[Node] = []  # of expansion
        self.generated = self.reopened = self.peak_frontier = self.revised = self.walked = 0
        self.root = self.generate(checked_state(problem.start))

    def generate(self, state: State) -> Node:
        self.generated += 1
        if (node := self.nodes.get(state)) is None:
            node = self.nodes[state] = Node(len(self.nodes), state, self.problem.is_primitive(state))
        return node

    def expand(self, node: Node) -> None:
        if len(self.order) >= self.budget.expanded:
            raise OutOfBudget(Status.NODE_LIMIT)
        self.budget.check(self.budget.elapsed)
        node.kind, edges = reduction(self.problem, node.state)
        node.edges = [(self.generate(state), cost) for state, cost in edges]
        for place, (child, _) in enumerate(node.edges):
            child.parents.append((node, place))
            node.undecided += not child.label
        self.order.append(node)

    def status(self) -> Status | None:
        """How the search has ended, if it has."""
        return self.root.label

    def step(self) -> None:
        raise NotImplementedError

    def open(self) -> Iterable[Node]:
        """OPEN, for the trace."""
        raise NotImplementedError

    def hope_tree(self) -> Iterable[Node]:
        """The most promising partial solution tree, for the trace of a search that has one."""
        return ()
