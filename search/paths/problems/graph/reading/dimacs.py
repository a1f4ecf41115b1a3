"""The DIMACS shortest-path challenge: arcs (.gr), with coordinates (.co) and queries (.p2p) beside them."""

import io
import re
from pathlib import Path

import numpy as np

from search import files
from search.files import File, globe
from search.paths.problems.graph.network import MAX_NODES, Network
from search.paths.problems.graph.places import Places
from search.paths.problems.graph.reading.contents import GraphFile, Options, Query

HEADER = re.compile(r"(?im)^[ \t]*p[ \t]+[a-z][a-z \t2]*[ \t]\d+[ \t]+\d+[ \t]*$")
ARC = r"a +\d+ +\d+ +\d+([.,]\d*)?(e[-+]?\d\d?)?", "'a FROM TO COST' with a cost of at least 0", "arcs"
POINT = r"v +\d+( +-?\d+(\.\d*)?){2}", "'v NODE X Y'", "nodes"
QUERY = r"q +\d+ +\d+", "'q START GOAL'", "queries"
MILLIONTHS = 1e6  # of a degree, in which the challenge gives longitude and latitude


def beside(path: Path, suffix: str) -> Path | None:
    """The file of the same name with this suffix, gzipped or not."""
    name = path.name.removesuffix(".gz")
    if not name.endswith(".gr"):
        return None
    stem = name.removesuffix(".gr")
    return files.find_file(stem + suffix, [path.parent]) or files.find_file(f"{stem}{suffix}.gz", [path.parent])


def read_dimacs(file: File, options: Options) -> GraphFile:
    (nodes, _), arcs = _rows(file, "p sp NODES ARCS", ARC, ends=2)
    network = Network(range(1, nodes + 1), arcs[:, 0] - 1, arcs[:, 1] - 1, arcs[:, 2], options.is_directed(True))
    graph = GraphFile(network)
    if path := beside(file.path, ".co"):
        graph.places = _places(File(path, options.encoding), network)
        file.companions.append(path)
    if path := beside(file.path, ".p2p"):
        _, pairs = _rows(File(path, options.encoding), "p aux sp p2p QUERIES", QUERY, ends=2, nodes=nodes)
        graph.queries = [Query(start, (goal,)) for start, goal in pairs.astype(int).tolist()] or graph.queries
        file.companions.append(path)
    return graph


def _places(file: File, network: Network) -> Places:
    nodes = len(network.names)
    _, rows = _rows(file, "p aux sp co NODES", POINT, ends=1, nodes=nodes)
    if not np.array_equal(np.sort(rows[:, 0]), network.names):
        raise file.error(f"must list each of the {nodes:,} nodes once.")
    points = rows[np.argsort(rows[:, 0]), 1:]
    on_globe = abs(points).max() > MILLIONTHS and globe.is_on_globe(points / MILLIONTHS).all()
    return Places(network, points / MILLIONTHS if on_globe else points, bool(on_globe))


def _rows(
    file: File, title: str, kind: tuple[str, str, str], ends: int, nodes: int = 0
) -> tuple[list[int], np.ndarray]:
    """The numbers of the line `title`, and those of the rows. The first `ends` of a row are nodes."""
    pattern, expected, noun = kind
    text = file.text.lower().replace("\t", " ")
    words = ["([0-9]{1,18})" if word.isupper() else word for word in title.split()]
    header = re.search(rf"(?m)^ *{' +'.join(words)} *$", text)
    if not header:
        raise file.error(f"has no line '{title}'.")
    numbers = [*map(int, header.groups())]
    nodes, count = nodes or numbers[0], numbers[-1]
    if noun == "arcs" and not 0 < nodes <= min(MAX_NODES, max(2 * count, 10**6)):
        raise file.error(f"{nodes:,} nodes is past the limit: {MAX_NODES:,}, and twice the arcs if over a million.")
    text = text[: header.start()] + text[header.end() :]
    if bad := re.search(rf"(?ma)^(?! *+({pattern} *|c.*|)$).+", text):
        raise file.error(f"'{bad[0][:60].strip()}' is not {expected}.", text.count("\n", 0, bad.start()) + 1)
    bare = re.sub(r"(?m)c.*$", "", text).replace(pattern[0], "").replace(",", ".")
    rows = np.loadtxt(io.StringIO(bare), ndmin=2) if bare.strip() else np.empty((0, 3))
    if len(rows) != count:
        raise file.error(f"the header promises {count:,} {noun} and the file has {len(rows):,}.")
    for place in np.flatnonzero(((rows[:, :ends] < 1) | (rows[:, :ends] > nodes)).any(axis=1))[:1]:
        lines = [line for line, row in enumerate(bare.split("\n"), 1) if row.strip()]
        raise file.error(f"a node lies outside 1 to {nodes}.", lines[place])
    return numbers, rows
