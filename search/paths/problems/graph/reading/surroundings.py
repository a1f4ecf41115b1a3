"""The rows above and below a list of edges: titles, counts, queries, estimates and coordinates."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from search import files
from search.files import File, FileError, Row, Table, globe, margins
from search.files.margins import quoted
from search.paths.problems.graph.reading.contents import GraphFile, Query

STARTS = "start|source|origin|initial|起点"
GOALS = "goals?|target|destination|end|终点|目标"
KEYED = re.compile(rf"(?i)(?:({STARTS})|{GOALS})(?: (?:node|state|city|vertex))?(?: *[:=：] *| +)(.+)")
DIRECTION = re.compile(r"(?i)(un)?directed(?: graph)?(?: *[:=]? *(?:(false|no)|true|yes))?")
MAX_COUNTED = 1_000_000  # nodes that a count may add, beyond those on edges


def not_an_edge(file: File, row: Row, width: int, has_costs: bool) -> FileError:
    line, cells = row
    if len(cells) > width:
        hint = "Quote a name with a space, or a cost with a decimal comma."
        hint += " If each row lists a node and its successors, give problem.form=lists."
    elif len(cells) == 2 and has_costs:
        hint = "Give it a cost. If it is the query, delete it and give problem.start and problem.goal."
    else:
        hint = "Mend it, or start the line with '# '."
    return file.error(f"{quoted(cells)} is not from,to{',cost' * has_costs}. {hint}", line)


def named_nodes(text: str, names: Sequence[Any]) -> list[str]:
    """One name, or several if they are all nodes and the whole is not."""
    parts = re.split(r"\s*[,，;、]\s*", text) if re.search("[,，;、]", text) else text.split()
    return parts if text not in names and set(parts) <= set(names) else [text]


class Surroundings:
    """Each method takes the rows that it can explain. A row that none explains is refused."""

    def __init__(self, file: File, above: list[Row], below: list[Row]) -> None:
        self.file = file
        self.above = [*map(_as_words, above)]
        self.below = [*map(_as_words, below)]
        self.counted = False  # the user says that the first numbers are counts

    def says_directed(self) -> bool:
        for row in self.above:
            if match := DIRECTION.fullmatch(" ".join(row[1])):
                self.above.remove(row)
                return not (match[1] or match[2])
        return False

    def take_counts(self, edges: Table, has_costs: bool, counted: bool) -> Table:
        """The edges, without a first row of counts or last rows of queries that have the same shape."""
        self.counted = counted
        line, cells = edges[0]
        if not self._counts() and len(edges) > 2 and all(map(files.is_count, cells)):
            others = [cell for _, row in edges[1:1000] for cell in row[:2]]
            if counted or not any(map(files.is_number, others)):
                self.above.append((line, cells))
                edges = edges[1:]
            elif _may_be_counts(cells, edges[1:]):
                raise self.file.error(
                    f"{quoted(cells)} may be an edge, or may count the nodes and edges. "
                    "Give problem.form=edges or problem.form=counted.",
                    line,
                )
        numbers = [int(cell) for _, cells in self._counts() for cell in cells]
        if not has_costs and len(numbers) > 1:
            alone = np.flatnonzero(edges.widths == 1)  # a count of the queries
            is_short = numbers[1] == len(edges) - 1 or numbers[1] in alone or (counted and 0 < numbers[1] < len(edges))
            edges_first = numbers[0] == len(edges) and len({*edges.column(0), *edges.column(1)}) <= numbers[1]
            if is_short and (counted or not edges_first):
                self.below = [*edges[numbers[1] :], *self.below]
                edges = edges[: numbers[1]]
        return edges

    def explain(self, graph: GraphFile, rows: int) -> GraphFile:
        """Add to the graph all that stands round its `rows` of edges."""
        if self.above or self.below:
            self._read_counts(graph, rows)
            self._read_named_ends(graph)
            self._read_node_rows(graph)
        names = set(graph.network.names) if self.above else ()
        for line, cells in self.above:
            words = re.split(r"[\s,;|，；]+", " ".join(cells).strip())
            mentions_node = any(word in names for word in cells[:3] + words[:3] if not files.is_number(word))
            is_like_edge = mentions_node and (len(words) <= 3 or any(map(files.is_amount, words[-2:])))
            if is_like_edge or not margins.is_title(cells):
                raise not_an_edge(self.file, (line, cells), 3, not graph.network.unit_costs)
            margins.note_title(self.file, line)
        for row in self.below:
            has_costs = not graph.network.unit_costs
            raise not_an_edge(self.file, row, 2 + has_costs, has_costs)
        return graph

    def _counts(self) -> list[Row]:
        return [row for row in self.above if all(map(files.is_count, row[1]))]

    def _read_counts(self, graph: GraphFile, rows: int) -> None:
        """Of nodes, of edges or of both. Only a count of the edges shows that what follows them is queries."""
        counts = self._counts()
        if not counts:
            return
        typed = [cell for _, cells in counts for cell in cells]
        numbers, names = [*map(int, typed[:2])], graph.network.names
        highest = max(map(int, names)) if all(map(files.is_count, names)) else None
        lowest = 0 if "0" in names else 1
        fewest = len(names) if highest is None else highest + 1 - lowest
        nodes = [n for n in numbers if n == len(names) or fewest <= n <= fewest + (MAX_COUNTED if highest else 2)]
        listed = (rows, rows / 2)  # an edge may be listed both ways and counted once
        if len(numbers) == 1:
            fits = numbers[0] in listed or numbers[0] in (len(names), fewest) or (self.counted and nodes)
        else:
            fits = (numbers[1] in listed and numbers[0] in nodes) or (numbers[0] in listed and numbers[1] in nodes)
        if not fits:
            cause = f"{quoted(typed)} is not an edge, and does not count the {len(names):,} nodes and {rows:,} edges."
            raise self.file.error(f"{cause} Mend the line, or delete it.", counts[0][0])
        if len(typed) > (4 if self.counted else 2):
            cause = f"{quoted(typed)} is more than two counts. If a start and a goal follow, give problem.form=counted."
            raise self.file.error(cause, counts[-1][0])
        for row in counts:
            margins.note_count(self.file, row[0])
            self.above.remove(row)
        if len(numbers) == 2 and numbers[1] in listed and highest and (lowest == 0 or highest == numbers[0]):
            graph.network = graph.network.with_nodes(map(str, range(lowest, lowest + numbers[0])))
        if typed[2:]:
            graph.queries = [self._query(graph, counts[-1][0], typed[2], typed[3:])]
        elif rows in numbers[-1:] and (len(numbers) == 2 or rows not in (len(names), fewest)):
            self._read_queries(graph)

    def _read_queries(self, graph: GraphFile) -> None:
        pairs = self.below
        if pairs and pairs[0][1] == [str(len(pairs) - 1)]:
            pairs = pairs[1:]
        lists_each_node = sorted(cells[0] for _, cells in pairs) == sorted(graph.network.names)  # as estimates do
        if pairs and not lists_each_node and all(len(cells) == 2 and graph.network.has(cells[1]) for _, cells in pairs):
            graph.queries = [self._query(graph, line, cells[0], cells[1:]) for line, cells in pairs]
            self.file.note(f"queries from line {pairs[0][0]} on", f"从第 {pairs[0][0]} 行起是查询")
            self.below = []

    def _query(self, graph: GraphFile, line: int, start: str | None, goals: Sequence[str]) -> Query:
        with files.at(self.file, line):
            for name in filter(None, (start, *goals)):
                graph.network.number(name)
        return Query(start, tuple(goals))

    def _read_named_ends(self, graph: GraphFile) -> None:
        """Lines such as `start: A` and `goal G`."""
        for rows in self.above, self.below:
            for line, cells in list(rows):
                match = KEYED.fullmatch(" ".join(cells))
                if not match or graph.network.has(cells[0]):
                    continue
                if (match[1] or "").casefold() == "source" and not graph.network.has(match[2]):
                    continue  # of the data, in a title
                (start, goals), *others = graph.queries
                if others or (start and match[1]):
                    raise self.file.error("the query is given twice.", line)
                if match[1]:
                    start = match[2]
                else:
                    goals += tuple(named_nodes(match[2], graph.network.names))
                graph.queries = [self._query(graph, line, start, goals)]
                rows.remove((line, cells))

    def _read_node_rows(self, graph: GraphFile) -> None:
        """A block with an estimate, or with coordinates, for every node. Nodes must have names that are not numbers."""
        names = set(graph.network.names)
        if any(map(files.is_number, names)):
            return
        for width, what in (2, "estimate"), (3, "coordinate"):
            block = [row for row in self.above + self.below if _is_node_row(row[1], width)]
            listed = [cells[0] for _, cells in block]
            if len(block) < 2 or names.isdisjoint(listed):
                continue
            if not names <= set(listed) or len(set(listed)) < len(listed):
                cause = f"these rows look like {what}s, but do not list each node once. Mend them, or delete them."
                raise self.file.error(f"{cause} If every row is an edge, give problem.form=edges.", block[0][0])
            typed = [cell for _, cells in block for cell in cells[1:]]
            lines = [line for line, cells in block for _ in cells[1:]]
            values = np.reshape(files.read_numbers(typed, lines, self.file, what), (len(block), -1))
            graph.network = graph.network.with_nodes(listed)
            if width == 2:
                graph.h = dict(zip(listed, values[:, 0].tolist(), strict=True))
            else:
                order = globe.named_order(self.file)
                graph.place_nodes(dict(zip(listed, values[:, order or (0, 1)], strict=True)), on_globe=bool(order))
            self._drop(block, names)

    def _drop(self, block: list[Row], names: set[str]) -> None:
        """With a heading that stands right above it."""
        lines = {line for line, _ in block}
        earlier = [row for row in self.below if row[0] < block[0][0]]
        for line, cells in earlier[-1:]:
            if margins.is_title(cells) and names.isdisjoint(cells):
                margins.note_title(self.file, line)
                lines.add(line)
        self.above = [row for row in self.above if row[0] not in lines]
        self.below = [row for row in self.below if row[0] not in lines]


def _as_words(row: Row) -> Row:
    """A count or a query may be typed with spaces, whatever sets the edges apart."""
    line, cells = row
    return line, cells[0].split() if len(cells) == 1 else cells


def _is_node_row(cells: list[str], width: int) -> bool:
    return len(cells) == width and not files.is_number(cells[0]) and all(map(files.is_number, cells[1:]))


def _may_be_counts(cells: list[str], rest: Table) -> bool:
    """Whether a row counts the nodes and edges below it, in either order. A query may follow them."""
    one, other = int(cells[0]), int(cells[1])
    listed = (len(rest), len(rest) - 1, len(rest) / 2)
    if one not in listed and other not in listed:
        return False
    names = {*rest.column(0), *rest.column(1)}
    if not all(map(files.is_count, names)):
        return one == len(names) or other == len(names)
    fewest = max(map(int, names)) + ("0" in names)
    return (other in listed and one >= fewest) or (one == len(rest) and other == fewest)
