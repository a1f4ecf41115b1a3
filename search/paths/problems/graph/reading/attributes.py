"""Graphs whose edges and nodes have named attributes: those of networkx, GraphML, DOT and JSON."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from search import files
from search.errors import InputError
from search.files import File, FileError, globe, margins
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.reading.contents import GraphFile, Options
from search.paths.problems.graph.reading.costs import choose_cost, read_costs
from search.paths.problems.graph.reading.lookalikes import refuse_directions

Attributes = Mapping[str, Any]
Edge = tuple[Any, Any, Attributes]

ESTIMATE_NAMES = ("h", "heuristic", "estimate")
POINT_NAMES = ("pos", "position", "coordinates")


def from_networkx(source: Any, options: Options, file: File | None = None) -> GraphFile:
    usual = source.graph.get("edge_default", {})
    edges = [(tail, head, usual | found if usual else found) for tail, head, found in source.edges(data=True)]
    on_globe = "4326" in str(source.graph.get("crs"))  # as OSMnx marks longitude and latitude
    return from_attributes(
        edges, dict(source.nodes(data=True)), options.is_directed(source.is_directed()), options, file, on_globe
    )


def from_attributes(
    edges: list[Edge],
    nodes: Mapping[Any, Attributes],
    directed: bool,
    options: Options,
    file: File | None,
    on_globe: bool = False,
) -> GraphFile:
    """`file` is None for a graph in memory."""
    is_numeric: dict[str, bool] = {}
    for _, _, attributes in edges:
        for name, value in attributes.items():
            if not is_numeric.get(name) and isinstance(name, str):
                is_numeric[name] = _is_numeric(value)
    cost_name = choose_cost(is_numeric, options.weight)
    ends = [str(end) if file else end for tail, head, _ in edges for end in (tail, head)]
    graph = GraphFile(Network.from_ends(ends, _costs(edges, cost_name, file), directed, nodes), cost_name)
    used = _read_places(graph, nodes, on_globe)
    if file and not directed and options.directed is None:
        refuse_directions({name: [edges[0][2].get(name)] for name in is_numeric})
    if file:
        used += _read_estimates(graph, nodes, file)
        of_nodes = dict.fromkeys(name for attributes in nodes.values() for name in attributes)
        margins.note_unused(file, [name for name in {**is_numeric, **of_nodes} if name not in (cost_name, *used)])
    return graph


def _is_numeric(value: Any) -> bool:
    return files.is_amount(value) if isinstance(value, str) else isinstance(value, Real) and not isinstance(value, bool)


def _costs(edges: list[Edge], name: str | None, file: File | None) -> Any:
    if name is None:
        return [1] * len(edges)
    usual = 1 if name == "weight" and not file else None  # networkx's own rule
    costs = [attributes.get(name, usual) for _, _, attributes in edges]
    if all(type(cost) in (int, float) for cost in costs):
        return costs
    lines = [getattr(tail, "line", 0) for tail, _, _ in edges]
    try:
        return read_costs([*map(str, costs)], lines, file)
    except FileError:
        for (tail, head, _), cost, line in zip(edges, costs, lines, strict=True):
            if not _is_numeric(cost):
                cause = f"the edge from {tail} to {head} has no number as its '{name}', the cost (see problem.weight)."
                raise FileError(cause, file, line) from None
        raise


def _shared_name(nodes: Mapping[Any, Attributes], names: Iterable[str]) -> str | None:
    """The first of these attributes that every node has, in any case."""
    spellings = {str(name).casefold(): name for name in next(iter(nodes.values()), {})}
    found = (spellings[name] for name in names if name in spellings)
    return next((name for name in found if all(name in attributes for attributes in nodes.values())), None)


def _read_estimates(graph: GraphFile, nodes: Mapping[Any, Attributes], file: File) -> list[str]:
    """Returns the attributes that it used, as the next does."""
    name = _shared_name(nodes, ESTIMATE_NAMES)
    if name is None:
        return []
    graph.h = {node: files.yaml_number(str(found[name]), file, "h", infinite=True) for node, found in nodes.items()}
    return [name]


def _read_places(graph: GraphFile, nodes: Mapping[Any, Attributes], on_globe: bool) -> list[str]:
    longitude, latitude = _shared_name(nodes, globe.LONGITUDE), _shared_name(nodes, globe.LATITUDE)
    x, y = _shared_name(nodes, "x"), _shared_name(nodes, "y")
    if longitude and latitude:
        x, y, on_globe = longitude, latitude, True
    if x and y:
        used = [x, y]
        points = {node: (found[x], found[y]) for node, found in nodes.items()}
    elif name := _shared_name(nodes, POINT_NAMES):
        used = [name]
        points = {node: _point(found[name]) for node, found in nodes.items()}
    else:
        return []
    try:
        graph.place_nodes({node: (float(x), float(y)) for node, (x, y) in points.items()}, on_globe)
    except (InputError, TypeError, ValueError):  # a search does not need them
        return []
    return used


def _point(value: Any) -> Any:
    return re.split("[, ]+", value.strip("()[]! ")) if isinstance(value, str) else value
