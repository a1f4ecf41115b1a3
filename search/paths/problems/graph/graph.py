"""The problem of finding a route through a graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from search.compiled import Array
from search.errors import InputError, Unsuitable, one_of, require_int, require_number
from search.files import FileError
from search.instances import Drawn, Instance, from_files, locate
from search.paths.estimators import Compiled
from search.paths.problem import Move
from search.paths.problems.graph.edges import Edges, Estimates
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.places import StraightLine
from search.paths.problems.graph.reading import read_graph, with_weight
from search.paths.problems.graph.reading.attributes import from_networkx
from search.paths.problems.graph.reading.contents import FORMS, GraphFile, Options
from search.paths.problems.graph.reading.estimates import read_table_of_estimates
from search.paths.problems.route import Route
from search.paths.space import Encoding
from search.paths.state_graph import StateGraph

NODE = np.dtype("u4")


def _edges_from(network: Network, name: Any) -> Iterable[tuple[Any, float]]:
    node = network.number(name)
    edges = slice(network.first[node], network.first[node + 1])
    for head, cost in zip(network.heads[edges].tolist(), network.costs[edges].tolist(), strict=True):
        yield network.names[head], cost


def _estimates(graph: "Graph", *, file: Any = None) -> Array:
    """The graph's own table, or that of a file, which may leave out only the goals."""
    if graph.is_reversed:
        raise Unsuitable("A table of estimates is for the way to the goal, not for a search from it.")
    if file is None:
        if graph.table is None:
            raise Unsuitable("This graph has no estimates. Give them in a file, as in heuristic.file=h.txt.")
        return graph.table
    table = read_table_of_estimates(locate(file), graph.network, graph.encoding)
    for node in np.flatnonzero(np.isnan(table)):
        if (name := graph.network.names[node]) not in graph.goals:
            raise FileError(f"has no estimate for {name}. Only a goal may be left out.", file)
    return np.where(np.isnan(table), 0, table)


def _table(graph: "Graph", encoding: Encoding, file: Any = None) -> Estimates:
    return Estimates(values=_estimates(graph, file=file))


def _straight_line(graph: "Graph", encoding: Encoding) -> StraightLine:
    assert graph.places, "only a graph with coordinates offers this heuristic"
    return StraightLine(points=graph.places.in_space, goals=np.array(graph._goal_numbers()), price=graph.places.price)


HEURISTICS = {"table": Compiled(_table, _estimates)}
WITH_PLACES = HEURISTICS | {"euclidean": Compiled(_straight_line)}


class Graph(Route):
    """A route from `start` to a `goal`, or to any of a list of them. An action is the name of the next node.

    `source` is a file, the name of an example, a list of edges, a networkx graph or a SciPy matrix. `h` maps nodes
    to estimates, for the heuristic `table`. `weight` names the column or attribute that holds the costs.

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
        *,
        weight: str | None = None,
        form: str | None = None,
        encoding: str | None = None,
    ) -> None:
        given = _load(source, _options(directed, weight, form, encoding))
        self.network = given.network
        self.places = given.places
        self.encoding = encoding
        self.is_reversed = False
        self.heuristics = WITH_PLACES if self.places else HEURISTICS
        query = given.queries[0]
        if start is None and query.start is None:
            raise InputError("A graph needs a start and a goal.")
        self.start = query.start if start is None else start
        self.goals = list(query.goals) if goal is None else goal
        self.table = self._as_table(given.h if h is None else h)
        self._table_goals = set(self.goals)  # a table of estimates is for one goal; for another it has to be asked for
        if h is None and (query.goals or any(map((given.h or {}).get, self.goals))):
            self._table_goals = set(query.goals)

    def _as_table(self, estimates: Any) -> Array | None:
        if estimates is None:
            return None
        if not hasattr(estimates, "items"):
            raise InputError("h is a mapping from nodes to estimates, such as {'A': 4}.")
        table = np.zeros(len(self.network.names))
        for name, value in estimates.items():
            table[self.network.number(name)] = require_number(f"h of {name}", value, -1e300)
        return table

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
        if self.table is not None and not self.is_reversed and self._table_goals == set(self.goals):
            return "table"
        return "euclidean" if self.places else "zero"

    def _goal_numbers(self) -> list[int]:
        return sorted(map(self.network.number, self.goals))

    def __repr__(self) -> str:
        return f"Graph({len(self.network.names)} nodes, start={self.start!r}, goal={self.goals!r})"

    def successors(self, state: Any) -> Iterable[Move]:
        for child, cost in _edges_from(self.network, state):
            yield child, child, cost

    def predecessors(self, state: Any) -> Iterable[Move]:
        return [(state, previous, cost) for previous, cost in _edges_from(self.network.transposed, state)]

    def is_goal(self, state: Any) -> bool:
        return state in self.goals

    def steps(self, actions: list[Any]) -> list[Any]:
        return [self.start, *actions]

    def reversed(self) -> "Graph":
        graph = self._turned_round()
        graph.network = self.network.transposed
        graph.is_reversed = not self.is_reversed
        return graph

    def compile(self, order: str, undo: bool) -> Encoding:
        network, names = self.network.alphabetical if order == "alphabetical" else self.network, self.network.names
        numbers = self._goal_numbers()
        lowest = numbers[0]
        goals = np.zeros(numbers[-1] - lowest + 1, bool)
        for goal in numbers:
            goals[goal - lowest] = True
        return Encoding(
            Edges(first=network.first, heads=network.heads, costs=network.costs, lowest_goal=lowest, goals=goals),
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


def _options(directed: bool | None, weight: Any, form: str | None, encoding: str | None) -> Options:
    if directed is not None:
        one_of("problem.directed", directed, (True, False))
    if form is not None:
        one_of("problem.form", form, FORMS)
    return Options(directed, None if weight is None else str(weight), form, encoding)


def _load(source: Any, options: Options) -> GraphFile:
    if isinstance(source, GraphFile):
        return source
    if isinstance(source, str | PathLike):
        return read_graph(locate(source, "graphs"), options)
    return with_weight(_in_memory(source, options), options.weight)


def _in_memory(source: Any, options: Options) -> GraphFile:
    if isinstance(source, Network):
        return GraphFile(source)
    if hasattr(source, "is_directed"):
        return from_networkx(source, options)
    if hasattr(source, "shape"):  # as in scipy.sparse.csgraph, a dense 0 is no edge and a stored 0 is a free one
        from scipy.sparse import coo_array

        if len(source.shape) != 2 or source.shape[0] != source.shape[1]:
            raise InputError(f"A graph's matrix must be square, not {source.shape}.")
        matrix = coo_array(source)
        matrix.sum_duplicates()
        edges = (part[matrix.data != np.inf] for part in (matrix.row, matrix.col, matrix.data))
        return GraphFile(Network(range(source.shape[0]), *edges, options.is_directed(True)))  # type: ignore[call-arg]
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError("A graph is a file, a list of (from, to, cost), a networkx graph or a SciPy matrix.")
    return GraphFile(Network.from_edges(source, options.is_directed(False)))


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
    weight: str | None = None,
    form: str | None = None,
    encoding: str | None = None,
) -> Sequence[Instance]:
    """A file's own queries, a typed one, or random pairs. With a size and no file, the graph is random too."""
    options = _options(directed, weight, form, encoding)
    if file is None and size is not None:
        size = require_int("problem.size", size, 2, 10**7)
        network = random_network(size, bool(directed), np.random.default_rng(seed))
        return _queries(_load(network, options), count, seed, start, goal, encoding)

    def read(path: Path) -> Sequence[Instance]:
        return _queries(read_graph(path, options), count, seed, start, goal, encoding)

    return from_files("romania" if file is None else file, "graphs", read)


def _queries(
    given: GraphFile, count: int | None, seed: int, start: Any, goal: Any, encoding: str | None
) -> Sequence[Instance]:
    names = given.network.names
    first = given.queries[0]
    has_own_queries = len(given.queries) > 1 and start is None and goal is None
    start = first.start if start is None else start
    goal = (list(first.goals) or None) if goal is None else goal
    graph = Graph(given, names[0] if start is None else start, [names[0]] if goal is None else goal, encoding=encoding)
    if has_own_queries:
        return [
            Instance(str(number), graph.between(query.start, list(query.goals)), reading=given.reading)
            for number, query in enumerate(given.queries[:count], 1)
        ]
    if start is not None and goal is not None:
        return [Instance("1", graph, reading=given.reading)]

    def draw(rng: np.random.Generator, _: int) -> Graph:
        one, other = (names[n] for n in rng.choice(len(names), 2, replace=len(names) < 2))
        return graph.between(one if start is None else start, [other] if goal is None else goal)

    return Drawn(count, seed, draw, given.reading)
