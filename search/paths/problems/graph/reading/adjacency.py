"""A graph given node by node: as an adjacency matrix, or as a list of each node's successors."""

import re

import numpy as np

from search import files
from search.files import File, Table, margins
from search.files.matrices import Matrix
from search.files.tables import without_comments
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.reading.contents import GraphFile, Options
from search.paths.problems.graph.reading.costs import read_costs
from search.paths.problems.graph.reading.surroundings import KEYED, Surroundings

STANDS_FOR_INFINITY = re.compile(r"9{2,}|10{2,}|32767|65535|1061109567|2147483647|9223372036854775808")
LISTED = re.compile(r"\s*+([^:：,;\t]+?) *+(?::|：|-{1,2}>|→|=>)(.*)")  # a node, and its successors
NUMBER = r"[-+]?\d+(?:\.\d+)?"
WITH_COST = re.compile(rf"[^\W\d].*[:(]{NUMBER}\)?")  # a successor such as B:3 or B(3)

Listing = tuple[int, str, list[str]]  # a line, a node, and the words for its successors and their costs


def is_matrix(file: File, matrix: Matrix) -> bool:
    """A few edges between numbered nodes have the same shape as a small matrix, and then the user has to say."""
    is_numbered = any(map(files.is_number, matrix.names or ()))
    if matrix.is_named_twice() and (matrix.width > 3 or not is_numbered):
        return True
    is_binary = len(matrix.cells) > 2 and set(matrix.cells.ravel()) <= {"0", "1"}
    if not (matrix.has_plain_diagonal() or is_binary):
        return False
    if matrix.width > 3:
        return True
    if matrix.width == 2 and (is_numbered or matrix.is_end_of_table()):
        return False
    cause = "this may be an adjacency matrix or a list of edges. Give problem.form=matrix or problem.form=edges."
    raise file.error(cause, matrix.line)


def read_matrix(file: File, matrix: Matrix, options: Options) -> GraphFile:
    """No edge is a blank, or a huge number, or in a matrix with neither, 0."""
    costs = matrix.values(file)
    apart = ~np.eye(len(costs), dtype=bool)
    is_huge = _stands_for_infinity(costs)
    is_zero = apart & (costs == 0)
    if is_huge.any():
        huge = f"{costs[is_huge][0]:.0f}"
        if is_zero.any():
            line = matrix.lines[is_zero.any(axis=1)][0]
            raise file.error(f"both 0 and {huge} may mean that there is no edge. Write inf for no edge.", line)
        file.note(f"{huge} means no edge", f"{huge} 表示没有边")
    elif is_zero.any() and np.isnan(costs[apart]).any():
        file.note("0 is an edge that costs nothing", "0 表示代价为 0 的边")
        is_zero[:] = False
    is_edge = ~(np.isnan(costs) | is_huge | is_zero) & (apart | (costs > 0))
    as_read = np.where(is_edge, costs, -1)
    is_triangle = (matrix.cells[np.triu(apart)] == "").all() or (matrix.cells[np.tril(apart)] == "").all()
    directed = options.is_directed(not is_triangle and bool((as_read != as_read.T).any()))
    if matrix.names is None:
        file.note("a matrix, whose nodes count from 1", "邻接矩阵，节点从 1 开始编号")
    names = matrix.names or range(1, len(costs) + 1)
    tails, heads = np.nonzero(is_edge)
    return GraphFile(Network(names, tails, heads, costs[is_edge], directed))


def _stands_for_infinity(costs: np.ndarray) -> np.ndarray:
    """The largest number does, if it is one such as 9999 and far above all the others."""
    largest = np.nanmax(costs, initial=0)
    second = costs[costs < largest].max(initial=0)
    is_typical = STANDS_FOR_INFINITY.fullmatch(f"{largest:.0f}") and second > 0
    is_far = largest > 5 * second or str(int(largest)).startswith("999") or costs[0, 0] == largest
    return (costs == largest) & bool(is_typical and is_far)


def has_marked_lists(file: File) -> bool:
    """Whether most lines are such as `A: B, C` or `A -> B`."""
    lines = [line for line in without_comments(file.text[:20_000]).split("\n") if line.strip()]
    lines = [line for line in lines if not KEYED.fullmatch(line.strip())]
    return 2 * sum(bool(LISTED.fullmatch(line)) and "<->" not in line for line in lines) > len(lines)


def read_marked_lists(file: File, options: Options) -> GraphFile:
    rows = [(line, [text.strip()]) for line, text in enumerate(without_comments(file.text).split("\n"), 1)]
    rows = margins.above_footer(file, [row for row in rows if row[1][0]])
    matches = [LISTED.fullmatch(cells[0]) for _, cells in rows]
    mentioned = {word for match in matches if match for word in re.findall(r"\w+", match[2])}
    has_commas = any(re.search("[,，;]", match[2]) for match in matches if match)
    listings, others = [], []
    for (line, (text,)), match in zip(rows, matches, strict=True):
        is_keyed = match and KEYED.fullmatch(text) and match[1] not in mentioned and ">" not in text
        if match and not is_keyed:
            words = re.split("[,，;]", match[2]) if has_commas or " " in match[1] else match[2].split()
            listings.append((line, match[1].strip("'\""), words))
        else:
            others.append((line, text.split()))
    top = listings[0][0]
    around = Surroundings(file, [row for row in others if row[0] < top], [row for row in others if row[0] > top])
    graph = _from_listings(file, listings, options)
    return around.explain(graph, len(graph.network.heads))


def are_lists(rows: Table) -> bool:
    """Whether rows of uneven length each begin with another node, and every node that they name has a row."""
    if any(WITH_COST.fullmatch(cells[-1]) and not WITH_COST.fullmatch(cells[0]) for _, cells in rows[:20]):
        return not any(len(cells) > 2 and files.is_amount(cells[-1]) for _, cells in rows[:20])
    if rows.widths.min() == rows.widths.max() and rows.widths[0] <= 3:
        return False
    if rows.widths.max() <= 3 and any(map(files.is_amount, rows[:1000].column(2))):
        return False
    nodes = set(rows.column(0))
    if len(nodes) < len(rows):
        return False
    named = {re.split(r" *[:(=]", cell)[0] for _, cells in rows for cell in cells[1:]} - nodes
    return all(map(files.is_number, named)) and not (named and any(map(files.is_number, nodes)))


def read_lists(file: File, rows: Table, options: Options) -> GraphFile:
    return _from_listings(file, [(line, cells[0], cells[1:]) for line, cells in rows], options)


def _from_listings(file: File, listings: list[Listing], options: Options) -> GraphFile:
    nodes = dict.fromkeys(node for _, node, _ in listings)
    numbered = any(map(files.is_number, nodes))
    edges = [(line, node, *end) for line, node, words in listings for end in _successors(words, nodes, numbered)]
    if not edges:
        raise file.error("has no edges.")
    lines, tails, heads, typed = zip(*edges, strict=True)
    for line, tail, head, cost in edges:
        if not head:
            cause = f"the number {cost} follows no successor of {tail}. Estimates and coordinates are not read here."
            raise file.error(cause, line)
    for line, tail, head, cost in edges:
        if bool(cost) != bool(typed[0]) or re.search(r"[:<>=]", head):
            raise file.error(f"the successors of {tail} are not all as 'B, C' or all as 'B 3, C 4'.", line)
    is_ambiguous = numbered and not typed[0] and options.form != "lists" and len(edges) > len(listings)
    if is_ambiguous and all(len(words) % 2 == 0 for *_, words in listings):
        has_own_line = len(nodes) == len(listings) and nodes.keys() >= set(heads)
        if not has_own_line:
            cause = "these numbers may be nodes or costs. Write a cost as in 2(5), or give problem.form=lists."
            raise file.error(cause, lines[0])
    costs = read_costs([cost or "1" for cost in typed], lines, file)
    ends = [end for pair in zip(tails, heads, strict=True) for end in pair]
    return GraphFile(Network.from_ends(ends, costs, options.is_directed(True), nodes))


def _successors(words: list[str], nodes: dict[str, None], numbered: bool) -> list[tuple[str, str]]:
    """Each successor and its cost, or "". A cost follows its node: B 3, B:3, B(3) or (B, 3)."""
    found: list[tuple[str, str]] = []
    in_pair = False  # after the bracket of (B, 3)
    for word in map(str.strip, words):
        plain = re.sub(r"""[\[\](){}'"]""", " ", word).strip(" :=")
        with_cost = re.fullmatch(rf"(.+?)[ :=]+({NUMBER})", plain)
        is_cost = files.is_amount(plain) and (in_pair or not numbered or (word.startswith("(") and word.endswith(")")))
        if word in nodes:
            found.append((word, ""))
        elif is_cost:
            found.append((found.pop()[0] if found and not found[-1][1] else "", plain))
        elif with_cost and plain not in nodes:
            found.append((with_cost[1], with_cost[2]))
        elif plain not in ("", "-"):
            found.append((plain, ""))
        in_pair = word.lstrip("[{").startswith("(") and ")" not in word
    return found
