"""GraphML, DOT and the edge lists of networkx, which networkx and Graphviz read for us."""

import io
import re
import warnings
from typing import Any

from search.files import File
from search.files.tables import without_comments
from search.paths.problems.graph.reading.attributes import Edge, from_attributes, from_networkx
from search.paths.problems.graph.reading.contents import GraphFile, Options

DOT = re.compile(r'(?is)(?:\s|//[^\n]*+|#[^\n]*+|/\*.*?\*/)*+(?:strict\s+)?(?:di)?graph\b\s*+(?:[\w-]+|"[^"]*")?\s*+\{')
NETWORKX_EDGE = re.compile(r"(?m)^[\w.-]++ [\w.-]++ \{('.*)?\} *$")
MAX_BYTES = 64 * 2**20  # both libraries need many times a file's size in memory
MAX_WITH_GROUPS = 5000  # characters of a DOT file that joins two groups, as {a b} -> {c d} does
STYLES = re.compile(r".*(color|font\w*|size|width|height|angle|port)|style|shape|arrow\w*|minlen|constraint|dir|lp")


def read_graphml(file: File, options: Options) -> GraphFile:
    import networkx

    _refuse_large(file)
    if b"<!ENTITY" in file.data.replace(b"\0", b""):
        raise file.error("declares XML entities, which GraphML does not need. Remove them.")
    if len(re.findall(rb"<graph[\s>]", file.data)) > 1:
        raise file.error("holds several graphs. Save the one that you want by itself.")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = networkx.read_graphml(io.BytesIO(file.data))
    except Exception as error:  # it raises many kinds
        raise file.error(f"is XML, but cannot be read as GraphML: {error}.") from None
    return from_networkx(source, options, file)


def read_networkx_edges(file: File, options: Options) -> GraphFile:
    import networkx

    lines = without_comments(file.text).split("\n")
    for line, text in enumerate(lines, 1):
        if text.strip() and not NETWORKX_EDGE.fullmatch(text):
            raise file.error("expected two nodes and their attributes, as in A B {'weight': 3}.", line)
    try:
        source = networkx.parse_edgelist(lines, comments=None, create_using=networkx.MultiDiGraph)
    except TypeError as error:
        raise file.error(str(error)) from None
    return from_networkx(source, options._replace(directed=options.is_directed(False)), file)


def read_dot(file: File, options: Options) -> GraphFile:
    import pygraphviz

    _refuse_large(file)
    unquoted = re.sub(r'"(?:[^"\\]|\\.)*+"|//.*|(?s:/\*.*?\*/)', "_", file.text)
    if len(unquoted) > MAX_WITH_GROUPS and re.search(r"\}\s*-[->]\s*(subgraph|\{)", unquoted):
        raise file.error(f"joins groups of nodes, and for that the limit is {MAX_WITH_GROUPS:,} characters.")
    if not unquoted.strip("_; \t\n").endswith("}") or len(re.findall(r"(?i)\b(di)?graph\b[^{\[\n]*+\{", unquoted)) > 1:
        raise file.error("must hold one graph, and end with its '}'.")
    try:
        source = pygraphviz.AGraph(string=file.text)
    except ValueError:
        raise file.error("is not valid DOT. Graphviz's own message, above, has the line.") from None
    directed = options.is_directed(source.is_directed())
    edges: list[Edge] = []
    for edge in source.edges():
        tail, head = map(str, edge)
        way = edge.attr.get("dir") or ("forward" if source.is_directed() else "none")
        attributes = _attributes(edge, source.edge_attr)
        attributes.pop("pos", None)
        if attributes.get("label") == attributes.get("weight"):
            attributes.pop("label", None)
        if way != "back":
            edges.append((tail, head, attributes))
        if way == "back" or (way != "forward" and directed and source.is_directed()):
            edges.append((head, tail, attributes))
    nodes = {str(node): _attributes(node, source.node_attr) for node in source.nodes()}
    return from_attributes(edges, nodes, directed, options, file)


def _attributes(item: Any, usual: Any) -> dict[str, str]:
    """Without those that only say how it is drawn."""
    found = {name: item.attr.get(name) for name in usual if not STYLES.fullmatch(name)}
    return {name: value.strip() for name, value in found.items() if value and value != "\\N"}


def _refuse_large(file: File) -> None:
    if len(file.data) > MAX_BYTES:
        raise file.error(f"is larger than {MAX_BYTES >> 20} MB, which is the limit for GraphML and DOT.")
