"""Nodes and weighted edges, held as arrays. One network serves any number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from search.compiled import Array
from search.errors import InputError, unknown
from search.paths.problem import alphabetical

MAX_NODES = 50_000_000


class Network:
    """The edges out of node n are `heads[first[n]:first[n + 1]]`, as listed. Of parallel edges the cheapest stays."""

    def __init__(self, names: Sequence[Any], tails: Any, heads: Any, costs: Any, directed: bool) -> None:
        tails, heads, costs = np.asarray(tails, "i8"), np.asarray(heads, "i8"), np.asarray(costs, float)
        for bad in np.flatnonzero(~((costs >= 0) & (costs < np.inf)))[:1]:
            fault = "the negative cost" if costs[bad] < 0 else "the cost"
            raise InputError(f"The edge from {names[tails[bad]]} to {names[heads[bad]]} has {fault} {costs[bad]:g}. "
                             "Costs are finite and at least 0.")  # fmt: skip
        if not directed:
            ends = np.column_stack([tails, heads])
            tails, heads, costs = ends.ravel(), ends[:, ::-1].ravel(), costs.repeat(2)
        pairs = tails * len(names) + heads
        order = np.argsort(pairs)  # parallel edges come together
        groups = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        kept, cheapest = np.minimum.reduceat(order, groups), np.empty(len(costs))
        cheapest[kept] = np.minimum.reduceat(costs[order], groups)
        owners = tails[kept]
        listed = np.sort(owners * len(tails) + kept) - owners * len(tails)  # by tail, and then by place in the list
        self.names, self.directed = names, directed
        self.heads, self.costs = heads[listed].astype("u4"), cheapest[listed]
        degrees = np.bincount(owners, minlength=len(names))
        self.first = np.concatenate([[0], np.cumsum(degrees)]).astype("u4")
        self.widest, self.unit_costs = int(degrees.max(initial=1)), bool(np.all(self.costs == 1))
        self.max_step_cost = None if np.any(self.costs != np.floor(self.costs)) else int(self.costs.max(initial=1))

    @classmethod
    def from_edges(cls, edges: Iterable[Sequence[Any]], directed: bool, nodes: Iterable[Any] = ()) -> "Network":
        """From (tail, head) or (tail, head, cost)."""
        ends: list[Any] = []
        costs = []
        for edge in edges:
            try:
                tail, head, cost = edge if len(edge) == 3 else (*edge, 1)
                hash((tail, head))
                ends += tail, head
                costs.append(float(cost))
            except (TypeError, ValueError):
                raise InputError(f"The edge {edge!r} is not two hashable nodes and perhaps a cost.") from None
        return cls.from_ends(ends, costs, directed, nodes)

    @classmethod
    def from_ends(cls, ends: Iterable[Any], costs: Any, directed: bool, nodes: Iterable[Any] = ()) -> "Network":
        """From each edge's tail and head in turn. Nodes are numbered as they are met, `nodes` first."""
        numbers: dict[Any, int] = defaultdict(count().__next__)
        numbered = np.fromiter(map(numbers.__getitem__, chain(first := list(nodes), ends)), "i8")[len(first) :]
        return cls(list(numbers), numbered[::2], numbered[1::2], costs, directed)

    def rebuilt(self, names: Sequence[Any], costs: Any) -> "Network":
        """The same edges at these costs. `names` may add nodes that lie on none."""
        network = Network(names, self.tails, self.heads, costs, True)
        network.directed = self.directed
        return network

    def with_nodes(self, names: Iterable[Any]) -> "Network":
        more = list(dict.fromkeys([*self.names, *names]))
        return self.rebuilt(more, self.costs) if len(more) > len(self.names) else self

    @cached_property
    def tails(self) -> Array:
        return np.repeat(np.arange(len(self.names), dtype="u4"), np.diff(self.first))

    @cached_property
    def stride(self) -> float:
        """The dearest cost, outliers aside."""
        sample = np.sort(np.append(self.costs[:: 1 + len(self.costs) // 1000], 0))
        return float(min(sample[-1], 8 * sample[len(sample) // 2]))

    @cached_property
    def transposed(self) -> "Network":
        return Network(self.names, self.heads, self.tails, self.costs, True) if self.directed else self

    @cached_property
    def alphabetical(self) -> "Network":
        rank = np.argsort(sorted(range(len(self.names)), key=lambda number: alphabetical(self.names[number])))
        order = np.argsort(rank[self.heads])
        return Network(self.names, self.tails[order], self.heads[order], self.costs[order], True)

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        numbers = {name: number for number, name in enumerate(self.names)}
        return {str(name): number for name, number in numbers.items() if isinstance(name, int)} | numbers

    def _find(self, name: Any) -> int | None:
        """`1` and `"1"` find each other, as command lines and files do not tell them apart."""
        try:
            if isinstance(self.names, range):
                return self.names.index(name if type(name) is int else int(str(name)))
            return self._numbers[name]
        except ValueError:
            return None
        except (KeyError, TypeError):
            return self._numbers.get(str(name))

    def has(self, name: Any) -> bool:
        return self._find(name) is not None

    def number(self, name: Any) -> int:
        if (number := self._find(name)) is not None:
            return number
        if isinstance(self.names, range):
            raise InputError(f"Unknown node '{name}'. Choose from: {self.names[0]} to {self.names[-1]}.")
        raise InputError(unknown("node", name, self.names[:5000]))
