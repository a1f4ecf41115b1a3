"""An AND/OR problem as users write it."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from search.costs import TOO_LARGE
from search.errors import InputError
from search.formulation import Formulation, State, checked_state

AND, OR = "and", "or"
MAX_CHILDREN = 2**20


class Reduction(NamedTuple):
    """All of these subproblems, or any one of them. With no edges it is a dead end."""

    kind: str
    edges: tuple[tuple[State, float], ...]  # child, edge cost


class AndOrProblem(Formulation):
    """Subclass this with a `start`, `reduce` and `is_primitive`.

    >>> import search
    >>> class Halving(AndOrProblem):
    ...     start = 4
    ...     def reduce(self, n):
    ...         return "and", [n // 2, n - n // 2]
    ...     def is_primitive(self, n):
    ...         return n == 1
    >>> search.solve(Halving(), "aostar").cost
    6
    """

    start: State
    cost = "sum"  # of an AND node's edges and children, or "max"

    def reduce(self, node: State) -> tuple[str, Iterable[State]] | None:
        """("and" or "or", children), or None for a dead end. Children are {child: edge cost}, or a list at 1 each."""
        raise InputError(f"{type(self).__name__} needs a method reduce(self, node).")

    def is_primitive(self, node: State) -> bool:
        raise InputError(f"{type(self).__name__} needs a method is_primitive(self, node).")


def reduction(problem: AndOrProblem, node: State) -> Reduction:
    """What `reduce` gives for a node, naming the first thing that is wrong with it."""
    given: Any = problem.reduce(node)
    if given is None:
        return Reduction(OR, ())
    if not (isinstance(given, (tuple, list)) and len(given) == 2 and given[0] in (AND, OR)):
        raise InputError(f"reduce({node!r}) gave {given!r}. Return ('and', children), ('or', children) or None.")
    kind, children = given
    if isinstance(children, str) or not isinstance(children, Iterable):
        raise InputError(f"reduce({node!r}) gave the children {children!r}. Use a list, or {{child: edge cost}}.")
    pairs = children.items() if isinstance(children, Mapping) else ((checked_state(child), 1) for child in children)
    edges = []
    for child, cost in islice(pairs, MAX_CHILDREN + 1):
        if not (isinstance(cost, (int, float, Real)) and 0 <= float(cost) < math.inf):
            raise InputError(f"The edge from {node!r} to {child!r} has the cost {cost!r}. Costs are finite, >= 0.")
        edges.append((child, float(cost)))
    if len(edges) > MAX_CHILDREN:
        raise InputError(f"The node {node!r} has more than {MAX_CHILDREN:,} children, which is the limit.")
    return Reduction(kind, tuple(edges))


def add(a: float, b: float) -> float:
    """A sum that never overflows into infinity, which means unsolvable. Sharing can double a cost at each level."""
    if (total := a + b) == math.inf and max(a, b) < math.inf:
        raise InputError(TOO_LARGE)
    return total


def joiner(problem: AndOrProblem) -> Callable[[float, float], float]:
    """How an AND node joins the costs of two of its parts."""
    return add if problem.cost == "sum" else max
