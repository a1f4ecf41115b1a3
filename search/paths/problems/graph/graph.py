"""The problem of finding a route through a graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np

from search.errors import InputError, one_of, require_int, require_number
from search.instances import Drawn, Instance, locate
from search.paths.estimators import Compiled
from search.paths.problem import Move
from search.paths.problems.graph.edges import Edges, Estimates
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.reading import GraphFile, read_graph
from search.paths.problems.route import Route
from search.paths.space import Encoding
from search.paths.state_graph import StateGraph

NODE = np.dtype("u4")


def _table(graph: "Graph", encoding: Encoding) -> Estimates:
    return Estimates(graph.table)


TABLE = {"table": Compiled(_table)}


class Graph(Route):
    """A route from `start` to a `goal`, or to any of a list of them. An action is the name of the next node.

    `source` is a CSV, YAML or DIMACS file, the name of an example, a list of edges, a networkx graph or a SciPy
    matrix. `h` maps nodes to estimates, for the heuristic `table`.

    >>> import search
    >>> search.solve(search.Graph("romania"), "astar").states
    ['Arad', 'Sibiu', 'Rimnicu Vilcea', 'Pitesti', 'Bucharest']
    """

    def __init__(
        self,
        source: Any,
        start: Any = None,
        goal: Any = None,
        directed: bool | None = None,
        h: Mapping[Any, float] | None = None,
    ) -> None:
        file = _load(source, directed)
        self.network, self.heuristics, self._table_goals = file.network, {}, None
        if (estimates := file.h if h is None else h) is not None:
            if not hasattr(estimates, "items"):
                raise InputError("h is a mapping from nodes to estimates, such as {'A': 4}.")
            self.heuristics, self.table = TABLE, np.zeros(len(self.network.names))
            for name, value in estimates.items():
                self.table[self.network.number(name)] = require_number(f"h of {name}", value, -1e300)
            self._table_goals = set(file.goals) if h is None else None
        start, goal = file.start if start is None else start, list(file.goals) if goal is None else goal
        if start is None or (isinstance(goal, list | set) and not goal):
            raise InputError("A graph needs a start and a goal.")
        self.start = start
        self.goals = goal
        self._table_goals = self._table_goals or set(self.goals)

    def _as_start(self, given: Any) -> Any:
        return self.network.names[self.network.number(given)]

    def _as_goals(self, given: Any) -> list[Any]:
        if not isinstance(given, list | set):
            return [self._as_start(given)]
        if not given:
            raise InputError("A graph needs a start and a goal.")
        return list(dict.fromkeys(map(self._as_start, given)))

    @property
    def usual_heuristic(self) -> str:  # type: ignore[override]
        """A table of estimates is for one goal. For another it has to be asked for."""
        return "table" if self.heuristics and self._table_goals == set(self.goals) else "zero"

    def _goal_numbers(self) -> list[int]:
        return sorted(map(self.network.number, self.goals))

    def __repr__(self) -> str:
        return f"Graph({len(self.network.names)} nodes, start={self.start!r}, goal={self.goals!r})"

    def successors(self, state: Any) -> Iterable[Move]:
        network, node = self.network, self.network.number(state)
        edges = slice(network.first[node], network.first[node + 1])
        for head, cost in zip(network.heads[edges].tolist(), network.costs[edges].tolist(), strict=True):
            yield network.names[head], network.names[head], cost

    def is_goal(self, state: Any) -> bool:
        return state in self.goals

    def steps(self, actions: list[Any]) -> list[Any]:
        return [self.start, *actions]

    def reversed(self) -> "Graph":
        graph = self._turned_round()
        graph.network = self.network.transposed
        graph.heuristics = {}
        return graph

    def compile(self, order: str, undo: bool) -> Encoding:
        network, names = self.network.alphabetical if order == "alphabetical" else self.network, self.network.names
        numbers = self._goal_numbers()
        lowest = numbers[0]
        goals = np.zeros(numbers[-1] - lowest + 1, bool)
        for goal in numbers:
            goals[goal - lowest] = True
        return Encoding(
            Edges(network.first, network.heads, network.costs, lowest, goals),
            self.network.number,
            names.__getitem__,
            network.widest,
            state_type=NODE,
            unit_costs=network.unit_costs,
            max_step_cost=network.max_step_cost,
            stride=network.stride if len(names) > 20_000 else None,
            size=len(names),
            label=lambda actions: [names[head] for head in network.heads[actions].tolist()],
        )

    def space_key(self) -> Hashable:
        return id(self.network), tuple(self._goal_numbers())

    def state_graph(self, limit: int) -> StateGraph:
        """It is in memory already, so no limit applies."""
        network = self.network
        return StateGraph(
            network.names, network.number, np.array(self._goal_numbers()), network.tails, network.heads, network.costs
        )


def _load(source: Any, directed: bool | None) -> GraphFile:
    if directed is not None:
        one_of("problem.directed", directed, (True, False))
    if isinstance(source, Network):
        return GraphFile(source)
    if isinstance(source, str | PathLike):
        return read_graph(locate(source, "graphs"), directed)
    if hasattr(source, "is_directed"):  # networkx
        edges = source.edges(data="weight", default=1)
        return GraphFile(
            Network.from_edges(edges, source.is_directed() if directed is None else directed, source.nodes)
        )
    if hasattr(source, "shape"):  # as in scipy.sparse.csgraph, a dense 0 is no edge and a stored 0 is a free one
        from scipy.sparse import coo_array

        if len(source.shape) != 2 or source.shape[0] != source.shape[1]:
            raise InputError(f"A graph's matrix must be square, not {source.shape}.")
        matrix = coo_array(source)
        matrix.sum_duplicates()
        edges = (part[matrix.data != np.inf] for part in (matrix.row, matrix.col, matrix.data))
        return GraphFile(Network(range(source.shape[0]), *edges, directed is not False))  # type: ignore[call-arg]
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError("A graph is a file, a list of (from, to, cost), a networkx graph or a SciPy matrix.")
    return GraphFile(Network.from_edges(source, bool(directed)))


def random_network(size: int, directed: bool, rng: np.random.Generator) -> Network:
    """Each node joins an earlier one, which connects them all, and a random one. Costs are 1 to 20."""
    later = np.arange(1, size)
    tails, heads = np.r_[rng.integers(later), later], np.r_[later, (later + rng.integers(1, size, size - 1)) % size]
    return Network(range(1, size + 1), tails, heads, rng.integers(1, 21, len(tails)), directed)


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    start: Any = None,
    goal: Any = None,
    directed: bool | None = None,
    size: int | None = None,
) -> Sequence[Instance]:
    """The file's own query, a typed one, or random pairs. With a size and no file, the graph is random too."""
    if file is None and size is not None:
        source: Any = random_network(
            require_int("problem.size", size, 2, 10**7), bool(directed), np.random.default_rng(seed)
        )
    else:
        source = "romania" if file is None else file
    given = _load(source, directed)
    start, goal = given.start if start is None else start, list(given.goals) or None if goal is None else goal
    names = given.network.names
    graph = Graph(source, names[0] if start is None else start, goal if goal is not None else [names[0]], directed)
    if start is not None and goal is not None:
        return [Instance("1", graph)]

    def draw(rng: np.random.Generator, _: int) -> Graph:
        one, other = (names[n] for n in rng.choice(len(names), 2, replace=len(names) < 2))
        return graph.between(one if start is None else start, [other] if goal is None else goal)

    return Drawn(count, seed, draw)
