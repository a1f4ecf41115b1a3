"""The record of a search: nodes and edges, and what each step changes. Its size is linear in the steps."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from search.errors import require_int
from search.tracing.room import NODE, Room
from search.words import Text, both, say

USUAL_STEPS, MAX_STEPS = 5_000, 1_000_000
MAX_SOLUTION = 1_000

Look = dict[str, Any]  # a state as plain data, which `drawings.draw` makes a picture of
Row = tuple[int | None, list[Any]]  # the node that a table's row is about, and its cells


def steps_to_keep(trace: bool | int) -> Room:
    """`trace=True` keeps the usual number of steps, and `trace=N` keeps N."""
    if isinstance(trace, Room):
        return trace
    return Room(USUAL_STEPS if trace is True else require_int("trace", trace, 1, MAX_STEPS))


class Node(NamedTuple):
    name: str
    look: Look | None = None  # without one, the name is drawn


class Edge(NamedTuple):
    parent: int
    child: int
    label: str = ""
    arc: int = 0  # a parent's edges with the same number, other than 0, are joined by an AND arc


class Table(NamedTuple):
    title: Text
    columns: list[Text]
    grows_down: bool = False  # where it is too long to show, its end matters most
    is_wide: bool = False  # as text, each row takes a line


@dataclass
class Step:
    caption: Text
    focus: int | None = None  # the node in hand
    fresh: bool = False  # a new round: the tree and the tables start empty
    nodes: list[tuple[int, str, Any]] = field(default_factory=list)  # new `marks`, `label` or `number`
    edges: list[tuple[int, list[str]]] = field(default_factory=list)  # new marks
    rows: list[tuple[str, int, Row | None]] = field(default_factory=list)  # put in at a place, or taken out
    record: dict[str, Any] | None = None  # its row of traces/RUN.csv
    status: Text = ""  # stays in view until a later step has another


@dataclass
class View:
    """How things stand after a step. A node or an edge shows from its first change on."""

    tables: dict[str, list[Row]]
    nodes: dict[int, dict[str, Any]] = field(default_factory=dict)
    edges: dict[int, list[str]] = field(default_factory=dict)

    def apply(self, step: Step) -> None:
        if step.fresh:
            self.tables, self.nodes, self.edges = {name: [] for name in self.tables}, {}, {}
        for node, key, value in step.nodes:
            self.nodes.setdefault(node, {})[key] = value
        self.edges.update(step.edges)
        for table, place, row in step.rows:
            if row is None:
                del self.tables[table][place]
            else:
                self.tables[table].insert(place, row)


@dataclass(repr=False)
class Recording:
    """Marks are the keys of `marks.MARKS`. A trace without edges, as of a local search, has no tree."""

    tables: dict[str, Table] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)  # of the steps' records
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    scene: Look | None = None  # a map, whose places take the marks of the nodes of their names
    solution: list[tuple[Text, Node]] = field(default_factory=list)  # each move, and the state after it
    rule: Text = ""  # how the next node is chosen
    notes: list[Text] = field(default_factory=list)  # what was left out
    complete: bool = True

    def __post_init__(self) -> None:
        self.size = 0  # of the nodes that were added, as a `Room` counts it

    # Writing.

    def step(self, caption: Text, focus: int | None = None, fresh: bool = False, **record: Any) -> None:
        """Begin a step. The changes that follow belong to it."""
        self.steps.append(Step(caption, focus, fresh, record=record or None))

    def status(self, words: Text) -> None:
        """Say how the search stands, such as its round and its bound."""
        self.steps[-1].status = words

    def add(self, name: str, look: Look | None = None, marks: Sequence[str] = ()) -> int:
        self.nodes.append(Node(name, look))
        self.size += NODE + len(name)
        self.mark(len(self.nodes) - 1, *marks)
        return len(self.nodes) - 1

    def link(self, parent: int, child: int, label: Any = "", marks: Sequence[str] = (), arc: int = 0) -> int:
        self.edges.append(Edge(parent, child, say(label), arc))
        self.mark_edge(len(self.edges) - 1, *marks)
        return len(self.edges) - 1

    def mark(self, node: int, *marks: str) -> None:
        """These take the place of the node's marks."""
        self.steps[-1].nodes.append((node, "marks", list(marks)))

    def mark_edge(self, edge: int, *marks: str) -> None:
        self.steps[-1].edges.append((edge, list(marks)))

    def label(self, node: int, **values: Any) -> None:
        """Write `g=1 h=2` or the like under a node. Values that are None are left out."""
        text = " ".join([f"{name}={say(value)}" for name, value in values.items() if value is not None])
        self.steps[-1].nodes.append((node, "label", text))

    def number(self, node: int, number: int) -> None:
        self.steps[-1].nodes.append((node, "number", number))

    def insert(self, table: str, place: int, node: int | None, cells: list[Any]) -> None:
        self.steps[-1].rows.append((table, place, (node, cells)))

    def remove(self, table: str, place: int) -> None:
        self.steps[-1].rows.append((table, place, None))

    def cut_short(self, too_large: bool = False) -> None:
        """Say that the search went on."""
        self.complete = False
        kept = len(self.records)
        en, zh = (", as their nodes fill the trace", "，它们的节点已达到记录的大小上限") if too_large else ("", "")
        self.notes.append(both(f"Only the first {kept:,} steps were recorded{en}.", f"只记录了前 {kept:,} 步{zh}。"))

    # Reading.

    @property
    def records(self) -> list[dict[str, Any]]:
        """The rows of traces/RUN.csv."""
        return [step.record for step in self.steps if step.record]

    def replay(self) -> Iterator[tuple[Step, View]]:
        """Each step, and one view that changes as they go."""
        view = View({name: [] for name in self.tables})
        for step in self.steps:
            view.apply(step)
            yield step, view

    def view(self, step: int = -1) -> View:
        """How things stand after one of `steps`."""
        view = View({name: [] for name in self.tables})
        for earlier in self.steps[: range(len(self.steps))[step] + 1]:
            view.apply(earlier)
        return view

    def __repr__(self) -> str:
        return f"Trace({len(self.records):,} steps, {len(self.nodes):,} nodes)"

    def to_json(self) -> str:
        data = {key.name: getattr(self, key.name) for key in fields(Recording)}
        data["steps"] = [[*vars(step).values()] for step in self.steps]
        return json.dumps(data, separators=(",", ":"), check_circular=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        trace = cls(**(data := json.loads(text)))
        trace.tables = {name: Table(*table) for name, table in data["tables"].items()}
        trace.nodes, trace.edges = [Node(*node) for node in data["nodes"]], [Edge(*edge) for edge in data["edges"]]
        trace.steps = [Step(*step) for step in data["steps"]]
        trace.solution = [(move, Node(*node)) for move, node in data["solution"]]
        return trace
