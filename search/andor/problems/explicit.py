"""An AND/OR graph that is given in full: typed, read from a file or drawn at random."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from search.andor.judge import true_costs
from search.andor.problem import AND, OR, AndOrProblem
from search.andor.problems.reading import read_andor
from search.errors import one_of, require_int, require_number
from search.formulation import State
from search.instances import Drawn, Instance, from_files, locate

MAX_RANDOM_NODES = 10**6


def table(problem: "AndOrGraph", node: State) -> float:
    """The graph's own estimates. A node that is left out has 0."""
    return problem.h.get(node, 0)


class AndOrGraph(AndOrProblem):
    """`nodes` maps a node to what `reduce` returns for it. Any other node is primitive or a dead end.

    >>> import search
    >>> search.solve(AndOrGraph("S", ["t"], {"S": ("or", {"A": 1, "t": 5}), "A": ("and", ["t", "t"])}), "aostar").cost
    3
    """

    def __init__(
        self,
        start: State,
        primitive: Iterable[State],
        nodes: Mapping[State, tuple[str, Any]],
        h: Mapping[State, float] | None = None,
        cost: str = "sum",
    ) -> None:
        self.start, self.primitive, self.nodes, self.h = start, frozenset(primitive), nodes, h or {}
        self.cost = one_of("problem.cost", cost, ("sum", "max"))
        self.heuristics, self.usual_heuristic = {"table": table}, "zero" if h is None else "table"

    @classmethod
    def read(cls, file: Any, cost: str = "sum", encoding: str | None = None) -> "AndOrGraph":
        """A YAML file, or an example by name."""
        arguments, _ = read_andor(locate(file, "andor"), encoding)
        return cls(**arguments, cost=cost)

    def __repr__(self) -> str:
        return f"<AndOrGraph from {self.start!r}, {len(self.nodes):,} reducible nodes, by {self.cost}>"

    def reduce(self, node: State) -> tuple[str, Any] | None:
        return self.nodes.get(node)

    def is_primitive(self, node: State) -> bool:
        return node in self.primitive


def random_graph(
    rng: np.random.Generator, size: int, sharing: float, cycles: float, dead_ends: float, cost: str
) -> AndOrGraph:
    """A tree of the nodes 1 to `size`: OR and AND levels in turn, two or three children each, edges that cost 1 to 9.

    A parent also gets an edge to some later node with the chance `sharing`, and to an ancestor with the chance
    `cycles`. Each estimate is from half to all of the true cost, so the table is admissible but seldom consistent.
    """
    nodes: dict[int, tuple[str, dict[int, int]]] = {}
    parent_of, leaves = {1: 1}, deque([1])
    while (made := len(parent_of)) < size:
        node = leaves.popleft()
        children = list(range(made + 1, min(made + int(rng.integers(2, 4)), size) + 1))
        parent_of.update(dict.fromkeys(children, node))
        leaves.extend(children)
        if rng.random() < sharing:
            children.append(int(rng.integers(node, size)) + 1)
        if rng.random() < cycles:
            ancestor = parent_of[node]
            while rng.random() < 0.5:
                ancestor = parent_of[ancestor]
            children.append(ancestor)
        kind = AND if node > 1 and nodes[parent_of[node]][0] == OR else OR
        nodes[node] = kind, {child: int(rng.integers(1, 10)) for child in children}
    primitive = [leaf for leaf in leaves if rng.random() >= dead_ends]
    costs = true_costs(AndOrGraph(1, primitive, nodes, cost=cost), size) or {}
    h = {node: int(rng.uniform(0.5, 1) * (true if true < math.inf else 10)) for node, true in costs.items()}
    return AndOrGraph(1, primitive, nodes, h, cost)


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    cost: str = "sum",
    size: int = 40,
    sharing: float = 0,
    cycles: float = 0,
    dead_ends: float = 0.25,
    encoding: str | None = None,
) -> Sequence[Instance]:
    """A file or an example, or else random trees, which `sharing` and `cycles` turn into graphs."""

    def read(path: Path) -> list[Instance]:
        arguments, reading = read_andor(path, encoding)
        return [Instance("1", AndOrGraph(**arguments, cost=cost), reading=reading)]

    if file is not None:
        return from_files(file, "andor", read)
    size = require_int("problem.size", size, 1, MAX_RANDOM_NODES)
    one_of("problem.cost", cost, ("sum", "max"))
    for name, chance in ("sharing", sharing), ("cycles", cycles), ("dead_ends", dead_ends):
        require_number(f"problem.{name}", chance, 0, 1)
    return Drawn(count, seed, lambda rng, _: random_graph(rng, size, sharing, cycles, dead_ends, cost))
