"""Writes the events of a path search into a trace: its tree, its tables, and a caption for each step."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from search.costs import tidy
from search.formulation import State
from search.paths.problem import Problem
from search.paths.problems.graph.graph import Graph
from search.paths.problems.grid.grid import Grid
from search.paths.tracing.pictures import node_of, scene_of
from search.result import Status
from search.tracing.record import MAX_SOLUTION, Step, Table
from search.tracing.trace import Trace
from search.words import Text, both, filled, listing, say, sentences

NODE, PARENT = both("node", "节点"), both("parent", "父节点")
NUMBER, PARENT_NUMBER = both("number", "编号"), both("parent's number", "父节点编号")
REMARKS = {"reopened": both("reopened", "重新打开"), "redirected": both("redirected", "修改父指针")}
BACKED_UP = both("backed up", "倒推值")
LEFT_CLOSED = both("back to OPEN", "已移回 OPEN")

# What is said of the node in hand, and of its children by their fates.
TAKEN = {
    "expanded": both("Expand {}.", "扩展 {}。"),
    "limit": both("{} is at the depth limit, and is not expanded.", "{} 已达深度界限，不扩展。"),
    "goal": both("{} is a goal.", "{} 是目标节点。"),
    "duplicate": both("{} was expanded before, so this copy is dropped.", "{} 已扩展过，舍弃此重复节点。"),
    "backed_up": both("Go back from {}, and forget its children.", "从 {} 返回，并遗忘它的子节点。"),
}
SIDES = {"forward": both("From the start:", "正向："), "backward": both("From the goal:", "反向：")}
FATES = {
    "open": both("New: {}.", "新节点：{}。"),
    "redirected": both("Redirected to this parent, by a better path: {}.", "路径更优，修改父指针：{}。"),
    "reopened": both("Reopened, by a better path: {}.", "路径更优，从 CLOSED 表移回 OPEN 表：{}。"),
    "dropped": both("Dropped as duplicates: {}.", "舍弃重复节点：{}。"),
    "cut": both("Over the bound: {}.", "超过界限：{}。"),
    "beam": both("Out of the beam: {}.", "被挤出集束：{}。"),
}
ENDINGS = {
    Status.UNSOLVABLE: both("There is no solution.", "问题无解。"),
    Status.CUTOFF: both("There is no solution within the bound.", "界限之内没有解。"),
    Status.STUCK: both("The strategy gives up.", "该策略未能找到解。"),
}
OUT_OF_BUDGET = both("The budget is spent.", "预算已用完。")


@dataclass(eq=False)
class Entry:
    """A node of the search. Values that the strategy does not use are None."""

    state: State
    parent: "Entry | None"
    g: float
    h: float | None = None
    f: float | None = None
    rank: Any = None  # OPEN is in the order of ranks, which need be known only when the round ends
    side: str = ""  # ends the names of its tables: "-back" from the goal of a bidirectional search
    depth: int = 0
    node: int = -1  # in the trace, as is the edge from its parent
    edge: int | None = None
    taken: bool = False  # from OPEN
    number: int | None = None  # of the step that put it in CLOSED
    row: int = 0  # in CLOSED
    remark: Text = ""  # in that row
    marks: list[str] = field(default_factory=list)

    @property
    def g_plus_h(self) -> float:
        return self.g + (self.h or 0)

    def lineage(self) -> list["Entry"]:
        """Itself, and its ancestors up to the root."""
        entries = [self]
        while parent := entries[-1].parent:
            entries.append(parent)
        return entries


@dataclass(repr=False)
class PathTrace(Trace):
    states: list[State] = field(default_factory=list)  # of the nodes. They are not stored


class TraceWriter:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.taken = 0  # steps
        self.trace = PathTrace(columns=["step", "node", "parent", "g", "h", "f", "depth", "event", "bound", "side"])

    def begin(self, values: str, sides: list[str], keeps: str, bound: float | None, caption: Text = "") -> None:
        """Begin a round. Nodes have these `values` of "ghf", and the search `keeps` "CLOSED" or just its "PATH"."""
        if self.trace.steps:
            self._write_caption()
        self.values = values
        self.keeps = keeps
        self.bound = bound
        self.moves_of_open: list[tuple[Step, Entry, list[Any] | None]] = []  # its cells going in, or None going out
        self.closed: dict[str, list[Entry]] = {side: [] for side in sides}
        for side in sides:
            en, zh = (" from the goal", "（反向）") if side else ("", "")
            if values:
                title = both(f"OPEN{en}", f"OPEN{zh}")
                self.trace.tables["OPEN" + side] = Table(title, [NODE, PARENT, *values, ""])
            title = both(keeps + en, keeps + zh)
            self.trace.tables[keeps + side] = Table(title, [NUMBER, NODE, PARENT_NUMBER, ""], grows_down=True)
        self.trace.step(caption, fresh=True)
        self.said: list[Text] = [caption] if caption else []
        self.fates: dict[str, list[str]] = defaultdict(list)

    def name(self, entry: Entry | None) -> str | None:
        return self.trace.nodes[entry.node].name if entry else None

    def _begin_step(self, entry: Entry, event: str) -> None:
        self._write_caption()
        self.taken += 1
        entry.taken = True
        name = self.name(entry)
        values = {key: None if (value := getattr(entry, key)) is None else tidy(value) for key in "ghf"}
        side = ("backward" if entry.side else "forward") if len(self.closed) > 1 else None
        record: dict[str, Any] = {"step": self.taken, "node": name, "parent": self.name(entry.parent), **values}
        self.trace.step("", entry.node, **record, depth=entry.depth, event=event, bound=self.bound, side=side)
        self.said = [SIDES[side]] if side else []
        self.said.append(filled(TAKEN[event], name))

    def drop_taken(self, entry: Entry) -> None:
        """The step in which a node is taken, and turns out to be a copy of an expanded state."""
        self._begin_step(entry, "duplicate")
        self._leave_open(entry)
        self._fade(entry, "dropped")

    def take(self, entry: Entry, event: str) -> None:
        """Begin the step in which a node is `expanded`, is at the `limit`, or is a `goal`."""
        self._begin_step(entry, event)
        self._leave_open(entry)
        closed, table = self.closed[entry.side], self.keeps + entry.side
        while self.keeps == "PATH" and len(closed) > entry.depth:
            closed.pop()
            self.trace.remove(table, len(closed))
        entry.number = self.taken
        entry.row = len(closed)
        closed.append(entry)
        self._list_closed(entry, entry.remark)
        self.trace.number(entry.node, entry.number)
        mark = event if event != "expanded" else "backward" if entry.side else "closed"
        self.mark(entry, mark, *(kept for kept in entry.marks if kept in (*REMARKS, "meeting")))

    def back_up(self, entry: Entry, children: list[Entry]) -> None:
        """The step in which the last node of PATH loses its children, and goes back to OPEN with a new f."""
        self._begin_step(entry, "backed_up")
        for child in children:
            self._leave_open(child)
            self._fade(child, "forgotten")
        self.closed[entry.side].pop()
        self.trace.remove(self.keeps, entry.row)
        self.mark(entry, "open")
        self.trace.label(entry.node, g=entry.g, h=entry.h, f=entry.f)
        self._enter_open(entry, BACKED_UP)

    def _list_closed(self, entry: Entry, remark: Text) -> None:
        cells = [entry.number, self.name(entry), entry.parent and entry.parent.number, remark]
        self.trace.insert(self.keeps + entry.side, entry.row, entry.node, cells)

    def _enter_open(self, entry: Entry, remark: Text) -> None:
        if self.values:
            values = [getattr(entry, key) for key in self.values]
            cells = [self.name(entry), self.name(entry.parent), *values, remark]
            self.moves_of_open.append((self.trace.steps[-1], entry, cells))

    def _leave_open(self, entry: Entry) -> None:
        if self.values:
            self.moves_of_open.append((self.trace.steps[-1], entry, None))

    def write_open(self) -> None:
        """Give each step of this round its changes to OPEN, now that every node has its rank."""
        tables: dict[str, list[Any]] = defaultdict(list)  # the ranks in each
        for step, entry, cells in self.moves_of_open:
            table = "OPEN" + entry.side
            place = bisect_left(tables[table], entry.rank)
            if cells is None:
                del tables[table][place]
                step.rows.append((table, place, None))
            else:
                tables[table].insert(place, entry.rank)
                step.rows.append((table, place, (entry.node, cells)))

    def mark(self, entry: Entry, *marks: str) -> None:
        entry.marks = list(marks)
        self.trace.mark(entry.node, *marks)

    def _draw(self, entry: Entry, move: Any, *marks: str) -> None:
        entry.marks = list(marks)
        entry.depth = entry.parent.depth + 1 if entry.parent else 0
        entry.node = self.trace.add(*node_of(self.problem, entry.state), marks)
        self.trace.states.append(entry.state)
        self.trace.label(entry.node, **{key: getattr(entry, key) for key in self.values})
        if entry.parent:
            label = "" if not move else float(move[2]) if isinstance(self.problem, Graph) else str(move[0])
            entry.edge = self.trace.link(entry.parent.node, entry.node, label, [*{"dropped", "cut"} & {*marks}])

    def keep(self, entry: Entry, move: Any = None, old: Entry | None = None) -> None:
        """Put a node in OPEN, in the place of an `old` one of its state."""
        fate = "open" if not old else "redirected" if old.number is None else "reopened"
        if old:
            if old.number is None:
                self._leave_open(old)
            else:
                self.trace.remove(self.keeps + old.side, old.row)
                self._list_closed(old, LEFT_CLOSED)
            self._fade(old, "replaced")
        self._draw(entry, move, *dict.fromkeys(["open", fate]))
        self._enter_open(entry, REMARKS.get(fate, ""))
        self.fates[fate].append(f"{self.name(entry)}" + (f" (g {say(old.g)} → {say(entry.g)})" if old else ""))

    def refuse(self, entry: Entry, move: Any, fate: str) -> None:
        """A child that is `dropped` or `cut`. A grid has so many that they are only named."""
        if isinstance(self.problem, Grid):
            self.fates[fate].append(node_of(self.problem, entry.state).name)
        else:
            self._draw(entry, move, fate)
            self.fates[fate].append(str(self.name(entry)))

    def discard(self, entry: Entry) -> None:
        """A node falls out of the beam."""
        self._leave_open(entry)
        self._fade(entry, "cut")
        self.fates["beam"].append(str(self.name(entry)))

    def _fade(self, entry: Entry, mark: str) -> None:
        self.mark(entry, *(kept for kept in entry.marks if kept in ("closed", "backward", "limit")), mark)
        if entry.edge is not None:
            self.trace.mark_edge(entry.edge, mark)

    def tell(self, sentence: Text) -> None:
        """Add to the caption, after what became of the children."""
        self._write_caption()
        self.said.append(sentence)

    def _write_caption(self) -> None:
        for fate, sentence in FATES.items():
            if names := self.fates.pop(fate, None):
                self.said.append(filled(sentence, both(*listing(names))))
        self.trace.steps[-1].caption = sentences(self.said)

    def finish(self, result: Any, solution: list[Entry]) -> PathTrace:
        """Say how the search ended, and draw its `solution` in bold."""
        trace = self.trace
        if not trace.steps:  # it ended before it began
            self.begin("", [""], "CLOSED", None)
            self._draw(Entry(self.problem.start, None, 0), None)
        if trace.complete:
            solved = both(f"The solution costs {say(result.cost)}.", f"解的代价为 {say(result.cost)}。")
            self.tell(solved if result.status == Status.SOLVED else ENDINGS.get(result.status, OUT_OF_BUDGET))
        self._write_caption()
        for entry in solution:
            self.mark(entry, *(mark for mark in entry.marks if mark != "replaced"), "solution")
            if entry.edge is not None:
                trace.mark_edge(entry.edge, "solution")
        path = []
        if result.status == Status.SOLVED and result.depth > MAX_SOLUTION:
            en, zh = (
                f"The solution, of {result.depth:,} moves, is too long to play.",
                f"解有 {result.depth:,} 步，太长，不予播放。",
            )
            trace.notes.append(both(en, zh))
        elif result.status == Status.SOLVED:
            path = result.states
            moves: list[Text] = [both("Start", "初始状态"), *map(str, result.actions)]
            trace.solution = [(move, node_of(self.problem, state)) for move, state in zip(moves, path, strict=True)]
        trace.scene = scene_of(self.problem, dict.fromkeys([*trace.states, *path]))
        return trace
