"""Graph files: CSV, YAML and DIMACS."""

import functools
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search import files
from search.files import FileError
from search.paths.problems.graph.network import MAX_NODES, Network

COLUMNS = {
    "from": ("source", "src", "start", "origin", "tail", "u", "node1", "city1", "fromnode",
             "起点", "起始", "出发地", "从"),
    "to": ("target", "dst", "dest", "destination", "end", "head", "v", "node2", "city2", "tonode",
           "终点", "目的地", "到"),
    "cost": ("weight", "distance", "dist", "length", "km", "w", "代价", "距离", "权重", "权值", "费用", "长度"),
    "id": ("no", "index", "edge", "编号", "序号"),
}  # fmt: skip
TOO_WIDE = " Give each edge a row: a matrix is not read. Quote a cost with a decimal comma."
MATRIX = (
    "this looks like an adjacency matrix, which is not read. Give each edge a row. "
    "If these rows are edges, add the header from,to,cost."
)
NO_EDGE = re.compile(r"(?i)0+([.,]0*)?|-1|-*|inf(inity)?|∞|x|nan?|n/a")


class GraphFile(NamedTuple):
    network: Network
    start: Any = None
    goals: tuple[Any, ...] = ()
    h: dict[Any, float] | None = None


def read_graph(path: Path, directed: bool | None) -> GraphFile:
    """Read a file once, for as long as it stays the same."""
    return _read(path, directed, files.version(path))


@functools.lru_cache(4)
def _read(path: Path, directed: bool | None, version: object) -> GraphFile:
    reader = {".yaml": _yaml, ".yml": _yaml, ".gr": _dimacs}.get(path.suffix.lower(), _csv)
    with files.at(path):
        return reader(path, directed)


def _csv(path: Path, directed: bool | None) -> GraphFile:
    rows, (tail, head, cost), width = _edge_rows(path)
    if not rows:
        raise FileError("has no edges. Each row is from,to,cost.", path)
    ends = np.column_stack([rows.column(tail), rows.column(head)])
    for bad in np.flatnonzero((rows.widths > width) | ~ends.astype(bool).all(axis=1))[:1]:
        line, cells = rows[bad]
        hint = TOO_WIDE if len(cells) > width else ""
        raise FileError(f"'{','.join(cells)[:80]}' is not from,to,cost.{hint}", path, line)
    typed = rows.column(cost)
    costs = np.array(files.read_numbers(np.where(typed.astype(bool), typed, "1").tolist(), rows.lines, path, "cost"))
    if costs.min() < 0:
        raise FileError(f"the cost {costs.min():g} is negative.", path, rows.lines[costs.argmin()])
    return GraphFile(Network.from_ends(ends.ravel(), costs, bool(directed)))


def _edge_rows(path: Path) -> tuple[files.Table, tuple[int, int, int], int]:
    """The rows that hold edges, the columns of from, to and cost, and how many columns there are."""
    rows = files.read_table(path)
    uses = Counter(cell for _, cells in rows[:1000] for cell in cells[:2])

    def is_edge(cells: list[str]) -> bool:
        """It has a cost, or a node that another row has. So nodes may be called `start` and `end`."""
        return any(map(files.is_number, cells[2:3])) or any(uses[cell] > 1 for cell in cells[:2] if cell)

    first, columns = files.find_header(rows, COLUMNS, ["from", "to"])
    line, header = rows[first - 1]
    if not first and files.find_header(rows[:1], COLUMNS, ["cost"])[0] and not is_edge(rows[0][1]) and len(header) < 3:
        raise FileError("a column is missing. Each row is from,to,cost.", path, rows[0][0])
    if not first or ("cost" not in columns and is_edge(header)):
        edges = files.below_titles(rows, lambda cells: len(cells) < 2 or (len(cells) > 2 and not is_edge(cells)))
        if 0 < len(edges) <= 4 and _may_be_matrix([cells for _, cells in rows[-4:]], len(edges)):
            raise FileError(MATRIX, path, edges[0][0])
        return edges, (0, 1, 2), 3
    rows = rows[first:]
    if "cost" not in columns:  # then it is the one other column of numbers, if there is one
        numeric = {column for _, cells in rows[:20] for column, cell in enumerate(cells) if files.is_number(cell)}
        spare = [column for column, name in enumerate(header) if name and column in numeric - {*columns.values()}]
        if len(spare) > 1:
            raise FileError("several columns could be the cost. Name one of them 'cost'.", path, line)
        columns["cost"] = spare[0] if spare else len(header)
    return rows, (columns["from"], columns["to"], columns["cost"]), len(header)


def _may_be_matrix(rows: list[list[str]], count: int) -> bool:
    """Whether the last `count` rows, which would pass for edges, could be a matrix of two or three nodes."""
    width = max(map(len, rows[-count:]))
    grid = [cells + [""] * (width - len(cells)) for cells in rows]
    if width > 3 or (width == 2 and count == 3 and any(map(files.is_number, rows[-3]))):
        return False  # too wide to pass for edges, or three edges without costs
    for side in {2, width}:  # a row above the square and a column to its left may name the nodes
        square = [tuple(cells[width - side : width]) for cells in grid[-side:]]
        entries = [cell for cells in square for cell in cells if cell]
        numeric = all(files.is_number(cell) or NO_EDGE.fullmatch(cell) for cell in entries)
        if numeric and len(square) == side <= len(entries) and count <= side + 1:
            corner, *others = {cells[place] for place, cells in enumerate(square)}
            symmetric = side == 3 and square == list(zip(*square, strict=True))
            if (not others and (NO_EDGE.fullmatch(corner) or symmetric)) or (side == 3 and {*entries} == {"0", "1"}):
                return True
    return False


def _yaml(path: Path, directed: bool | None) -> GraphFile:
    fields = files.yaml_fields(files.read_yaml(path), ["start", "goal", "directed", "edges", "h"], ["edges"], path)
    edges = []
    for edge in fields["edges"] if isinstance(fields["edges"], list) else [None]:
        if not isinstance(edge, list) or len(edge) not in (2, 3):
            raise FileError(
                "each edge is [from, to] or [from, to, cost].", path, files.line_of(edge or fields["edges"])
            )
        cost = files.yaml_number(edge[2], path, "cost") if len(edge) == 3 else 1
        if cost < 0:
            raise FileError(f"the cost {cost:g} is negative.", path, files.line_of(edge))
        edges.append((files.yaml_name(edge[0], path), files.yaml_name(edge[1], path), cost))
    if directed is None:
        directed = files.yaml_flag(fields.get("directed", "false"), path, "directed")
    start = files.yaml_name(fields["start"], path) if "start" in fields else None
    goal = fields.get("goal", [])
    goals = tuple(files.yaml_name(name, path) for name in (goal if isinstance(goal, list) else [goal]))
    # A start or goal need not lie on an edge: that is how a file says that there is no way.
    network = Network.from_edges(edges, directed, [name for name in (start, *goals) if name])
    if not isinstance(table := fields.get("h", {}), dict):
        raise FileError("h is a mapping such as {A: 4}.", path, files.line_of(table))
    h = {}
    for name, value in table.items():
        with files.at(path, name.line):
            h[network.names[network.number(name.strip())]] = files.yaml_number(value, path, "h", infinite=True)
    return GraphFile(network, start, goals, h if "h" in fields else None)


def _dimacs(path: Path, directed: bool | None) -> GraphFile:
    text = files.read_text(path).lower().replace("\t", " ")
    header = re.search(r"(?m)^ *p +sp +([0-9]{1,18}) +([0-9]{1,18}) *$", text)
    if not header:
        raise FileError("has no line 'p sp NODES ARCS'.", path)
    nodes, count = int(header[1]), int(header[2])
    skipped = text.count("\n", 0, header.end())
    if not 0 < nodes <= min(MAX_NODES, max(2 * count, 10**6)):
        raise FileError(
            f"{nodes:,} nodes is past the limit: {MAX_NODES:,}, and twice the arcs if over a million.", path
        )
    body = text[header.end() :]
    bad = re.search(r"(?ma)^(?! *+(a +\d+ +\d+ +\d+([.,]\d*)?(e[-+]?\d\d?)? *|c.*|)$).+", body)
    if bad:
        line = skipped + body.count("\n", 0, bad.start()) + 1
        raise FileError(f"'{bad[0][:60].strip()}' is not 'a FROM TO COST' with a cost of at least 0.", path, line)
    numbers = re.sub(r"(?m)c.*$", "", body).replace("a", "").replace(",", ".")
    arcs = np.loadtxt(io.StringIO(numbers), ndmin=2) if numbers.strip() else np.empty((0, 3))
    if len(arcs) != count:
        raise FileError(f"the header promises {count:,} arcs and the file has {len(arcs):,}.", path)
    for arc in np.flatnonzero(((arcs[:, :2] < 1) | (arcs[:, :2] > nodes)).any(axis=1))[:1]:
        line = skipped + [n for n, row in enumerate(numbers.split("\n"), 1) if row.strip()][arc]
        raise FileError(f"an arc has a node outside 1 to {nodes}.", path, line)
    return GraphFile(Network(range(1, nodes + 1), arcs[:, 0] - 1, arcs[:, 1] - 1, arcs[:, 2], directed is not False))
