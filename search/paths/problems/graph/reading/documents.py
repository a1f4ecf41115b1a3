"""Graphs in YAML and JSON: a list of edges, nodes and links, or a mapping from each node to its successors."""

from typing import Any

from search import files
from search.files import File, line_of, margins, yaml_name, yaml_number
from search.files.nested import Text
from search.paths.problems.graph.reading.attributes import Edge, from_attributes
from search.paths.problems.graph.reading.contents import GraphFile, Options, Query
from search.paths.problems.graph.reading.edge_lists import ENDS
from search.paths.problems.graph.reading.surroundings import named_nodes

EDGES = ("edges", "links", "graph", "adjacency")
SPELLINGS = {"goals": "goal", "heuristic": "h", "heuristics": "h", "vertices": "nodes"}
SPELLINGS |= dict.fromkeys(("locations", "positions"), "coordinates")
ABOUT = ("name", "title", "description", "multigraph")
KEYS = ("start", "goal", "directed", *EDGES, "h", "nodes", "coordinates", *SPELLINGS, *ABOUT)
NODE_NAMES = ("id", "name", "node", "label")
NO_SUCCESSORS = ("", "null", "None", "~")


def read_document(file: File, options: Options) -> GraphFile:
    fields = _fields(file, files.read_nested(file))
    key = next((key for key in EDGES if key in fields), None)
    if key is None:
        raise file.error("'edges:' is missing.")
    margins.note_unused(file, [other for other in (*EDGES, *ABOUT[:3]) if other != key and fields.get(other)])
    listed = fields[key]
    nodes = _nodes(file, fields.get("nodes", []))
    if isinstance(listed, dict):
        nodes = {yaml_name(name, file): {} for name in listed} | nodes
        edges = [_successor(file, tail, entry) for tail, entries in listed.items() for entry in _entries(entries)]
    elif isinstance(listed, list):
        edges = [_edge(file, entry) for entry in listed]
    else:
        raise file.error("each edge is [from, to] or [from, to, cost].", line_of(listed))
    _fill_missing_costs(file, edges, listed)
    query = _query(file, fields, [*nodes, *(end for edge in edges for end in edge[:2])])
    nodes |= {name: {} for name in (query.start, *query.goals) if name and name not in nodes}
    directed = isinstance(listed, dict)
    if "directed" in fields:
        directed = files.yaml_flag(fields["directed"], file, "directed")
    graph = from_attributes(edges, nodes, options.is_directed(directed), options, file)
    if graph.cost_name == "cost" and options.weight is None:
        graph.cost_name = None  # it goes without saying
    graph.queries = [query]
    if "h" in fields:
        graph.h = read_estimates(file, fields["h"], graph)
    if "coordinates" in fields:
        graph.place_nodes(_points(file, fields["coordinates"]), on_globe=False)
    return graph


def _fields(file: File, top: Any) -> dict[str, Any]:
    """A file that has none of our keys is all edges."""
    keys = {key.casefold(): value for key, value in top.items()} if isinstance(top, dict) else {}
    is_setting = [isinstance(keys.get(key), str) and keys[key] for key in ("start", "goal", "directed")]
    if keys.keys().isdisjoint([*EDGES, "nodes"]) and not any(is_setting):
        return {"edges": top}
    fields = files.yaml_fields(top, KEYS, [], file)
    return {SPELLINGS.get(key, key): value for key, value in fields.items()}


def _name(value: Any, file: File) -> Any:
    """It keeps its line, if it has no spaces to lose."""
    is_plain = type(value) is Text and value and value == value.strip()
    return value if is_plain else yaml_name(value, file)


def _nodes(file: File, listed: Any) -> dict[str, dict[str, Any]]:
    """Names, records with a name, or a mapping from names to records or to [x, y]."""
    if isinstance(listed, dict):
        return {
            yaml_name(name, file): found if isinstance(found, dict) else {"pos": found} if found else {}
            for name, found in listed.items()
        }
    nodes = {}
    for node in listed if isinstance(listed, list) else named_nodes(listed, []):
        found = dict(node) if isinstance(node, dict) else {"id": node}
        name = _take(found, NODE_NAMES)
        if name is None:
            raise file.error("each node needs an 'id' or a 'name'.", line_of(node))
        nodes[yaml_name(name, file)] = found
    return nodes


def _take(record: dict[str, Any], spellings: Any) -> Any:
    """Remove the value under the first of these names that the record has."""
    keys = {margins.plain_name(key): key for key in record}
    return next((record.pop(keys[name]) for name in spellings if name in keys), None)


def _edge(file: File, entry: Any) -> Edge:
    if isinstance(entry, dict):
        found = dict(entry)
        tail, head = _take(found, ENDS["from"]), _take(found, ENDS["to"])
        if tail is None or head is None:
            raise file.error("each edge needs 'from' and 'to', or 'source' and 'target'.", line_of(entry))
        return _name(tail, file), _name(head, file), found
    if not isinstance(entry, list) or len(entry) not in (2, 3):
        raise file.error("each edge is [from, to] or [from, to, cost].", line_of(entry))
    return _name(entry[0], file), _name(entry[1], file), _attributes(entry[2]) if len(entry) == 3 else {}


def _attributes(cost: Any) -> dict[str, Any]:
    return cost if isinstance(cost, dict) else {"cost": cost}


def _entries(successors: Any) -> list[Any]:
    """Of {B: 3}, [[B, 3]], [B] or B."""
    if isinstance(successors, dict):
        return [[head, cost] if cost != "" else head for head, cost in successors.items()]
    if isinstance(successors, list):
        return successors
    return [] if successors in NO_SUCCESSORS else [successors]


def _successor(file: File, tail: str, entry: Any) -> Edge:
    if isinstance(entry, dict) and len(entry) == 1 and _take(dict(entry), [*ENDS["to"], *NODE_NAMES]) is None:
        (entry,) = _entries(entry)
    if isinstance(entry, dict):
        found = dict(entry)
        return (
            _name(tail, file),
            _name(_take(found, [*ENDS["to"], *NODE_NAMES, "neighbor", "city"]) or entry, file),
            found,
        )
    if isinstance(entry, str) and ("," in entry or files.is_number(entry) > files.is_number(tail)):
        raise file.error(f"the successors of {tail} are not as [B, C] or as {{B: 3, C: 4}}.", line_of(entry))
    return _edge(file, [tail, *entry] if isinstance(entry, list) else [tail, entry])


def _fill_missing_costs(file: File, edges: list[Edge], listed: Any) -> None:
    """In a list of edges, [from, to] costs 1 even beside [from, to, cost]."""
    if isinstance(listed, list) and any(isinstance(entry, list) and len(entry) == 3 for entry in listed):
        bare = [place for place, edge in enumerate(edges) if not edge[2]]
        for place in bare:
            edges[place] = (*edges[place][:2], {"cost": "1"})
        if bare:
            file.note(f"edges without a cost ({len(bare)}) cost 1", f"{len(bare)} 条边未给出代价，按 1 计")


def _query(file: File, fields: dict[str, Any], names: list[str]) -> Query:
    """A start or goal need not lie on an edge: that is how a file says that there is no way."""
    start = yaml_name(fields["start"], file) if "start" in fields else None
    goal = fields.get("goal", [])
    goals = (
        [yaml_name(name, file) for name in goal]
        if isinstance(goal, list)
        else named_nodes(yaml_name(goal, file), names)
    )
    for name in (start, *goals):
        if name and name not in names:
            if "," in name:
                raise file.error(f"'{name}' is not a node. Write several goals as [B, C].", line_of(goal))
            file.note(f"'{name}' lies on no edge", f"“{name}”不在任何边上")
    return Query(start, tuple(goals))


def read_estimates(file: File, table: Any, graph: GraphFile) -> dict[Any, float]:
    if not isinstance(table, dict):
        raise file.error("h is a mapping such as {A: 4}.", line_of(table))
    h = {}
    for name, value in table.items():
        with files.at(file, name.line):
            node = graph.network.names[graph.network.number(name.strip())]
        h[node] = yaml_number(value, file, "h", infinite=True)
    return h


def _points(file: File, table: Any) -> dict[str, list[float]]:
    if not isinstance(table, dict) or not all(isinstance(point, list) and len(point) == 2 for point in table.values()):
        raise file.error("coordinates are a mapping such as {A: [3, 4]}.", line_of(table))
    return {name.strip(): [yaml_number(value, file, "coordinate") for value in point] for name, point in table.items()}
