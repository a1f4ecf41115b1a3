"""A table with a row for each edge."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from search import files
from search.files import File, Table, margins
from search.files.margins import MAX_ABOVE, Header, plain_name, quoted
from search.files.numbers import UNIT
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.reading import lookalikes, surroundings
from search.paths.problems.graph.reading.contents import UNIT_COSTS, GraphFile, Options
from search.paths.problems.graph.reading.costs import ID_NAMES, LIKELY_NAMES, SURE_NAMES, choose_cost, read_costs

FROM = "from source src start origin tail u 起点 起始 出发地 从".split()
TO = "to target dst dest destination end head v 终点 目的地 到".split()
PLACES = ("node", "city", "vertex", "town", "station", "id", "nodeid", "节点", "城市")
ENDS = {
    "from": [*FROM, *(word + place for word in FROM for place in PLACES), *(p + n for p in PLACES for n in "1a")],
    "to": [*TO, *(word + place for word in TO for place in PLACES), *(p + n for p in PLACES for n in "2b")],
}
ARROWS = {"->": True, "-->": True, "→": True, "=>": True, "-": False, "--": False, "<->": False, "↔": False}
SAMPLE = 1000  # rows that a decision about the layout looks at


class Layout(NamedTuple):
    """Which column holds what."""

    tail: int
    head: int
    cost: int | None
    width: int
    cost_name: str | None = None
    directed: bool = False


def find_header(rows: Table) -> Header | None:
    """A row such as `start,end` is an edge if it names no cost and one of its nodes is in another row."""
    header = margins.find_header(rows, ENDS, ["from", "to"])
    if header is None or any(plain_name(cell) in SURE_NAMES + LIKELY_NAMES for cell in header.cells):
        return header
    uses = Counter(cell for _, cells in rows[:SAMPLE] for cell in cells[:2])
    return None if any(uses[cell] > 1 for cell in header.cells[:2] if cell) else header


def read_edge_list(file: File, rows: Table, header: Header | None, options: Options) -> GraphFile:
    above = list(rows[: header.place]) if header else []
    rows = rows[header.place + 1 :] if header else rows
    if not rows or rows.widths.max() < 2:
        raise file.error("has no edges. Each row is from,to,cost.")
    layout = _named_layout(file, rows, header, options) if header else _plain_layout(file, rows, options)
    first, stop = _span_of_edges(file, rows, layout, guess=not header and options.form != "edges")
    if header:
        first = 0
    if options.form == "edges":
        stop = len(rows)
    around = surroundings.Surroundings(file, [*above, *rows[:first]], list(rows[stop:]))
    edges = rows[first:stop]
    if not header and options.form != "edges":
        edges = around.take_counts(edges, layout.cost is not None, counted=options.form == "counted")
    ends = _ends(file, edges, layout)
    if layout.cost is None:
        costs = np.ones(len(edges))
    else:
        costs = read_costs(edges.column(layout.cost).tolist(), edges.lines, file)
    directed = options.is_directed(around.says_directed() or layout.directed)
    network = Network.from_ends(ends.ravel(), costs, directed)
    if options.form != "edges":
        lookalikes.refuse_odd_names(file, network.names, ends, edges.lines)
    if options.form != "edges" and not header:
        lookalikes.refuse_node_rows(file, ends, edges.lines, has_costs=layout.cost is not None)
    return around.explain(GraphFile(network, layout.cost_name), len(edges))


def _named_layout(file: File, rows: Table, header: Header, options: Options) -> Layout:
    """Every other column is the cost, an id, or noted as unused."""
    tail, head = header.columns["from"], header.columns["to"]
    others = {name: column for column, name in enumerate(header.cells) if name and column not in (tail, head)}
    if len(others) < sum(map(bool, header.cells)) - 2:
        raise file.error("two columns have one name. Rename one.", header.line)
    is_numeric = {name: any(map(files.is_amount, rows[:SAMPLE].column(column))) for name, column in others.items()}
    with files.at(file, header.line):
        cost_name = choose_cost(is_numeric, options.weight)
    unused = [name for name in others if name != cost_name and plain_name(name) not in ID_NAMES]
    if options.directed is None:
        with files.at(file, header.line):
            lookalikes.refuse_directions({name: rows[:SAMPLE].column(others[name]) for name in unused})
    if unused and cost_name is None and options.weight is None:
        cause = f"the column '{unused[0]}' does not hold numbers. If every edge costs 1, give problem.weight=1."
        raise file.error(cause, header.line)
    margins.note_unused(file, unused)
    return Layout(tail, head, others[cost_name] if cost_name else None, len(header.cells), cost_name)


def _plain_layout(file: File, rows: Table, options: Options) -> Layout:
    """From, to and perhaps a cost. An arrow may stand between the ends, and a unit after the cost."""
    sample = [*rows[:SAMPLE], *rows[SAMPLE:][-SAMPLE:]]
    full = [(line, cells) for line, cells in sample if len(cells) > 2 and not _is_heading(cells)]
    with_costs = [(line, cells) for line, cells in full if any(map(files.is_amount, cells[2:]))]
    is_wide = len(with_costs) > 1 or 2 * len(full) >= len(sample) or any(line > rows.lines[0] for line, _ in with_costs)
    if not is_wide:
        return Layout(0, 1, None, 2)
    width = Counter(len(cells) for _, cells in with_costs or full).most_common(1)[0][0]
    typical = [(line, cells) for line, cells in with_costs or full if len(cells) == width]
    line, cells = typical[len(typical) // 2]
    has_arrow = cells[1] in ARROWS
    if has_arrow and (other := next((row for row in typical if row[1][1] != cells[1]), None)):
        raise file.error(f"this edge has '{other[1][1]}' and others have '{cells[1]}'. Use one of them.", other[0])
    head = 2 if has_arrow else 1
    has_unit = width > head + 2 and re.fullmatch(UNIT, cells[-1]) and len({row[-1] for _, row in typical}) == 1
    spare = range(head + 1, width - bool(has_unit))
    layout = Layout(0, head, None, width, directed=has_arrow and ARROWS[cells[1]])
    if options.weight == UNIT_COSTS or not spare:
        return layout
    if options.weight in [str(column + 1) for column in spare]:
        return layout._replace(cost=int(str(options.weight)) - 1, cost_name=options.weight)
    if not with_costs:
        raise file.error(
            f"{quoted(cells)} has no cost in its third cell. If every edge costs 1, give problem.weight=1. "
            "If each row lists a node and its successors, give problem.form=lists.",
            line,
        )
    if len(spare) > 1:
        raise file.error(
            f"{quoted(cells)} has {width} cells, and an edge has from,to,cost. Name the cost's column, as in "
            "problem.weight=3, or the form, problem.form=matrix or lists. "
            "Quote a name with a space or a decimal comma.",
            line,
        )
    return layout._replace(cost=spare[0])


def _is_heading(cells: list[str]) -> bool:
    return bool(surroundings.KEYED.fullmatch(" ".join(cells))) and not files.is_amount(cells[-1])


def _span_of_edges(file: File, rows: Table, layout: Layout, guess: bool) -> tuple[int, int]:
    """The first row that is an edge, and the row after the last. What lies outside has to be explained."""
    needed = max(layout.tail, layout.head, layout.cost or 0) + 1
    fits = (rows.widths >= needed) & (rows.widths <= layout.width)
    uses = Counter(cell for _, cells in rows[:SAMPLE] for cell in cells[: layout.head + 1])
    for place in {*range(len(rows))[:MAX_ABOVE], *range(len(rows))[-MAX_ABOVE:]}:
        cells = rows[place][1]
        if fits[place] and re.search("[:=：]", " ".join(cells)) and surroundings.KEYED.fullmatch(" ".join(cells)):
            fits[place] = False
    for place in np.flatnonzero(fits[:MAX_ABOVE]) if layout.cost and guess else ():
        cells = rows[place][1]
        if files.is_amount(cells[layout.cost]) or uses[cells[0]] > 1 or uses[cells[layout.head]] > 1:
            break
        fits[place] = not margins.is_title(cells)  # a title, or a header in other words
    if guess and layout.cost == 2:
        fits &= ~_coordinate_rows(rows, fits)
    if not fits.any():
        raise file.error(f"{quoted(rows[0][1])} is not an edge. Each row is from,to,cost.", rows[0][0])
    places = np.flatnonzero(fits)
    first = places[0]
    if guess and layout.cost is None and len(places) > 1 and _is_lone_title(file, rows[first:], uses):
        first = places[1]
    return first, places[-1] + 1


def _coordinate_rows(rows: Table, fits: np.ndarray) -> np.ndarray:
    """The rows of name,x,y, if they all stand before or after edges that have no number for a node."""
    none = np.zeros(len(rows), bool)
    places = np.flatnonzero(fits)
    if not len(places) or files.is_number(rows[places[0]][1][1]) == files.is_number(rows[places[-1]][1][1]):
        return none
    if any(map(files.is_number, rows.column(0)[places])):
        return none
    is_point = fits & np.fromiter(map(files.is_number, rows.column(1)), bool)
    is_one_block = np.count_nonzero(np.diff(is_point[places])) == 1
    return is_point if is_one_block and is_point.sum() > 1 else none


def _is_lone_title(file: File, rows: Table, uses: Counter[str]) -> bool:
    """Whether a first row of two words, which no other row has, is a title. Among named nodes, it cannot be told."""

    def is_wordy(cells: list[str]) -> bool:
        return any(re.search(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}", cell) for cell in cells)

    line, cells = rows[0]
    if not is_wordy(cells) or any(uses[cell] > 1 for cell in cells if not files.is_number(cell)):
        return False
    if plain_name(cells[1]) in SURE_NAMES + LIKELY_NAMES:
        raise file.error("a column is missing. Each row is from,to,cost.", line)
    if any(is_wordy(other) for _, other in rows[1:SAMPLE]):
        if all(map(files.is_amount, rows[:SAMPLE].column(1))):
            return False
        cause = f"{quoted(cells)} may be a header or an edge. Write the header as from,to, or give problem.form=edges."
        raise file.error(cause, line)
    return True


def _ends(file: File, edges: Table, layout: Layout) -> np.ndarray:
    """Each edge's tail and head. Every row must be a whole edge."""
    ends = np.column_stack([edges.column(layout.tail), edges.column(layout.head)])
    is_whole = (edges.widths <= layout.width) & ends.astype(bool).all(axis=1)
    if layout.cost is not None:
        is_whole &= edges.column(layout.cost).astype(bool)
    for bad in np.flatnonzero(~is_whole)[:1]:
        raise surroundings.not_an_edge(file, edges[bad], layout.width, layout.cost is not None)
    return ends
