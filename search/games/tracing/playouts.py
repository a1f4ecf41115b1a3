"""The trace of Monte Carlo tree search, read from its tree after each playout. Every reward is for MAX."""

from typing import Any, NamedTuple

from search.costs import tidy
from search.formulation import State
from search.games.engine.playouts import ROOT
from search.games.tracing.pictures import line_of_play, node_of
from search.games.tree_searcher import Branch, TreeSearcher
from search.tracing.record import Table
from search.tracing.room import Room
from search.tracing.trace import Trace
from search.words import Text, both, listing, say, sentences

COLUMNS = ["step", "selected", "expanded", "length", "reward"]
RULE = both(
    "Go down by the highest UCB = mean + c√(ln N / n), with the mean for the player who chooses. "
    "The means that are shown are for MAX.",
    "沿 UCB = 平均收益 + c√(ln N / n) 最大的走法向下，平均收益从选择的一方来看。图中的平均收益都从 MAX 一方来看。",
)


class Drawn(NamedTuple):
    """A node of the tree, as the trace has it."""

    node: int
    state: State
    depth: int
    move: Any = None
    edge: int = 0


class PlayoutRecorder:
    def __init__(self, searcher: TreeSearcher, steps: Room) -> None:
        self.searcher = searcher
        self.game = searcher.game
        self.most = steps
        self.players = ("max", "min")[:: self.game.sign]  # in the order in which they move
        columns: list[Text] = [both("move", "走法"), "n", both("mean", "平均收益")]
        self.trace = Trace({"MOVES": Table(both("First moves", "第一步的走法"), columns)}, COLUMNS, rule=RULE)
        self.trace.step(both("The tree is the root alone.", "搜索树只有根节点。"), 0)
        root = self.trace.add(*node_of(self.game, self.game.start), marks=[self.players[0]])
        self.drawn = {ROOT: Drawn(root, self.game.start, 0)}
        self.first_moves: list[int] = []  # the nodes of the table's rows

    def __call__(self) -> None:
        budget = self.searcher.budget
        too_large = self.most.is_outgrown(len(self.trace.steps), self.trace.size)
        if too_large or self.searcher.counters.evaluated > self.most:
            self.trace.cut_short(too_large)
            self.searcher.watcher = None
            return
        before = budget.elapsed
        self.record()
        budget.began += budget.elapsed - before  # tracing is not search time

    def record(self) -> None:
        counters = self.searcher.counters
        self.trace.step("")
        is_new = counters.leaf not in self.drawn
        if is_new:
            self.draw(counters.leaf)
        path = self.path_to(counters.leaf)
        for node in path:
            self.show(node)

        selected = [str(self.drawn[node].move) for node in path[1:]]
        expanded = selected.pop() if is_new else None
        reward = tidy(self.game.sign * counters.reward)
        step = self.trace.steps[-1]
        step.caption = _caption(selected, expanded, counters.length, reward)
        step.focus = self.drawn[counters.leaf].node
        cells = counters.evaluated, " ".join(selected), expanded, counters.length, reward
        step.record = dict(zip(COLUMNS, cells, strict=True))

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while path[-1] != ROOT:
            path.append(int(self.searcher.nodes["parent"][path[-1]]))
        return path[::-1]

    def draw(self, node: int) -> None:
        above = int(self.searcher.nodes["parent"][node])
        parent = self.drawn[above]
        branch = next(branch for branch in self.searcher.branches(above, parent.state) if branch.node == node)
        depth = parent.depth + 1
        child = self.trace.add(*node_of(self.game, branch.state), marks=[self.players[depth % 2]])
        edge = self.trace.link(parent.node, child, str(branch.move))
        self.trace.number(child, self.searcher.counters.evaluated)
        self.drawn[node] = Drawn(child, branch.state, depth, branch.move, edge)

    def show(self, node: int) -> None:
        """Write the node's label and, for a first move, its row."""
        drawn = self.drawn[node]
        visits, total = self.searcher.nodes[node][["visits", "total"]].item()
        moved = self.players[1 - drawn.depth % 2]
        mean = tidy(round((total if moved == "max" else -total) / visits, 2))
        self.trace.label(drawn.node, n=visits, v=mean)
        if drawn.depth != 1:
            return
        if node in self.first_moves:
            self.trace.remove("MOVES", self.first_moves.index(node))
        else:
            self.first_moves.append(node)
        self.trace.insert("MOVES", self.first_moves.index(node), drawn.node, [str(drawn.move), visits, mean])

    def finish(self, line: list[Branch]) -> Trace:
        """The most visited line is bold."""
        trace = self.trace
        trace.solution = line_of_play(self.game, [branch.move for branch in line])
        if line and trace.complete:
            en, zh = listing([str(branch.move) for branch in line])
            trace.step(both(f"The most visited line: {en}.", f"访问次数最多的变例：{zh}。"), 0)
            trace.mark(0, self.players[0], "principal")
            for drawn in (self.drawn[branch.node] for branch in line):
                trace.mark(drawn.node, self.players[drawn.depth % 2], "principal")
                trace.mark_edge(drawn.edge, "principal")
        return trace


def _caption(selected: list[str], expanded: str | None, length: int, reward: float) -> Text:
    line = " → ".join(selected)
    said = [both(f"Select {line}.", f"选择 {line}。") if selected else both("Select the root.", "选择根节点。")]
    if expanded is not None:
        said.append(both(f"Expand move {expanded}.", f"扩展走法 {expanded}。"))
    if length:
        moves = "move" if length == 1 else "moves"
        said.append(both(f"Simulate {length} random {moves}.", f"随机模拟 {length} 步。"))
    else:
        said.append(both("The game is over there.", "棋局在此结束。"))
    said.append(both(f"Back up the reward {say(reward)}.", f"回传收益 {say(reward)}。"))
    return sentences(said)
