"""Graph files. The form is told by the content, and each form has a small reader."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from search import files
from search.errors import InputError
from search.files import File, Reading, margins
from search.files.matrices import find_matrix, refuse_faulty_matrix
from search.paths.problems.graph.places import Places
from search.paths.problems.graph.reading import adjacency, dimacs, documents, edge_lists, exchange
from search.paths.problems.graph.reading.contents import UNIT_COSTS, GraphFile, Options

MAX_COMPARED = 2000  # names
XML = re.compile(rb"\W{0,9}<(\?xml|!--|graphml)")
NOT_READ = re.compile(
    r"(?i)\s*(%%MatrixMarket|\*vertices|graph\s*\[|(?:name|type|dimension) *:.*\n(?:.*\n){0,9}\w+_SECTION)"
)
HAS_OUR_KEYS = re.compile(r"(?im)^(edges|links|graph|adjacency) *:\s*[-\[{]|^\S.*:\n +\S.*:")


def read_graph(path: Path, options: Options) -> GraphFile:
    """Read a file once, for as long as it and those beside it stay the same."""
    paths = filter(None, [path, dimacs.beside(path, ".co"), dimacs.beside(path, ".p2p")])
    return _read(path, options, tuple(map(files.version, paths)))


@functools.lru_cache(4)
def _read(path: Path, options: Options, versions: object) -> GraphFile:
    file = File(path, options.encoding)
    with files.at(file):
        graph = _by_content(file, options)
        if not len(graph.network.names):
            raise file.error("has no edges.")
        graph = with_weight(graph, options.weight)
    _note_twins(file, graph.network.names)
    graph.reading = _reading(file, graph)
    return graph


def _by_content(file: File, options: Options) -> GraphFile:
    if XML.match(file.data[:100].replace(b"\0", b"")):
        return exchange.read_graphml(file, options)
    top = file.text[:20_000]
    if exchange.DOT.match(top):
        return exchange.read_dot(file, options)
    if exchange.NETWORKX_EDGE.search(top):
        return exchange.read_networkx_edges(file, options)
    if ".gr" in file.path.suffixes or dimacs.HEADER.search(top):
        return dimacs.read_dimacs(file, options)
    if NOT_READ.match(top):
        raise file.error("is Matrix Market, Pajek, GML or TSPLIB, which is not read as a graph. Save it as GraphML.")
    if files.is_nested(file) or HAS_OUR_KEYS.search(top):
        return documents.read_document(file, options)
    if options.form in (None, "lists") and adjacency.has_marked_lists(file):
        return adjacency.read_marked_lists(file, options)
    return _from_table(file, options)


def _from_table(file: File, options: Options) -> GraphFile:
    rows = margins.above_footer(file, files.read_table(file))
    form = options.form
    header = edge_lists.find_header(rows) if form != "matrix" else None
    is_open = not form and not header  # nobody has said what the rows are
    matrix = find_matrix(rows) if is_open or form == "matrix" else None
    if matrix and (form or adjacency.is_matrix(file, matrix)):
        return adjacency.read_matrix(file, matrix, options)
    if not matrix and (form == "matrix" or (is_open and not options.weight)):
        refuse_faulty_matrix(file, rows)
    if form == "matrix":
        raise file.error("is not a square matrix of numbers, as problem.form=matrix says.")
    if form == "lists" or (is_open and not matrix and adjacency.are_lists(rows)):
        return adjacency.read_lists(file, rows, options)
    return edge_lists.read_edge_list(file, rows, header, options)


def with_weight(graph: GraphFile, weight: str | None) -> GraphFile:
    """Make sure that problem.weight has taken effect."""
    network = graph.network
    if weight == UNIT_COSTS and not network.unit_costs:
        graph.network = network.rebuilt(network.names, np.ones(len(network.heads)))
        graph.places = graph.places and Places(graph.network, graph.places.points, graph.places.on_globe)
    elif weight not in (None, UNIT_COSTS) and graph.cost_name is None:
        raise InputError(f"problem.weight={weight} names nothing: this graph has no columns or attributes.")
    return graph


def _note_twins(file: File, names: Sequence[Any]) -> None:
    """Names such as Arad and arad are two nodes, and most likely a slip."""
    seen: dict[str, str] = {}
    for name in map(str, names if len(names) <= MAX_COMPARED else ()):
        twin = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if twin != name and len(name) > 2:
            file.note(f"'{twin}' and '{name}' are two nodes", f"“{twin}”和“{name}”是两个节点")
            return


def _reading(file: File, graph: GraphFile) -> Reading:
    network = graph.network
    edges = len(network.heads) if network.directed else int(np.sum(network.tails <= network.heads))
    way = ("one way", "有向") if network.directed else ("both ways", "双向")
    en = [f"{len(network.names):,} nodes", f"{edges:,} edge{'s' * (edges != 1)} {way[0]}"]
    zh = [f"{len(network.names):,} 个节点", f"{edges:,} 条{way[1]}边"]
    if graph.cost_name:
        en.append(f"cost from '{graph.cost_name}'")
        zh.append(f"代价取自“{graph.cost_name}”")
    elif network.unit_costs:
        en.append("each of cost 1")
        zh.append("代价均为 1")
    if graph.h is not None:
        en.append(f"estimates for {len(graph.h):,} nodes")
        zh.append(f"{len(graph.h):,} 个节点有估计值")
    if places := graph.places:
        unit = ("a km", "每公里") if places.on_globe else ("a unit", "每单位")
        en.append(f"coordinates (a straight line costs {places.price:.3g} {unit[0]})")
        zh.append(f"有坐标（直线距离{unit[1]}计 {places.price:.3g}）")
    return file.reading(", ".join(en), "，".join(zh))
