"""The trace of a game search, read from the loop's frames after each node.

The loop's values are for the player to move. Here they are turned to the side of MAX.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from search.costs import tidy
from search.formulation import State
from search.games.alpha_beta import FINISHED
from search.games.engine.state import NO_DEPTH_LIMIT
from search.games.game import moves_to_try
from search.games.searcher import Searcher
from search.games.tracing.pictures import line_of_play, node_of
from search.tracing.record import Table
from search.tracing.room import Room
from search.tracing.trace import Trace
from search.words import Text, both, listing, say, sentences

MOVES_A_STEP, FEWEST_MOVES = 20, 20_000  # that a trace may list
COLUMNS = ["step", "pass", "node", "parent", "move", "depth", "player", "alpha", "beta", "event", "value", "cut"]
RULE = both(
    "{} moves first, and every value is for MAX. v≤ and v≥ are bounds.",
    "{} 先走，所有的值都从 MAX 一方来看。v≤ 和 v≥ 表示上界和下界。",
)
EVENTS = {
    "expanded": both("Expand {node}.", "扩展 {node}。"),
    "end": both("The game ends at {node}: {value}.", "棋局在 {node} 结束：{value}。"),
    "estimate": both("Evaluate {node}: {value}.", "{node} 的静态估值：{value}。"),
    "table": both("The table has {node}: {value}.", "置换表中已有 {node}：{value}。"),
    "bounds": both("Known bounds settle {node}: {value}.", "由已知的界得出 {node}：{value}。"),
}


@dataclass
class Level:
    """A node on the current path. Its numbers are for its own player, as in the loop.

    The loop's `value` may come from a child whose search stopped early, and then it is no bound at all. What is shown
    is `low` or `high`, between which the true value always lies.
    """

    node: int
    state: State
    ply: int
    player: str
    move: Any
    alpha: float
    beta: float
    value: float | None = None
    low: float = -math.inf
    high: float = math.inf
    best_hope: float = -math.inf  # the most that a move searched so far can be worth
    untried: list[tuple[Any, State]] = field(default_factory=list)

    def for_max(self, value: float) -> float:
        return tidy(value if self.player == "MAX" else -value)

    def settle(self, value: float, is_leaf: bool) -> None:
        """Take the value of a node that is not expanded. A stored value at or beyond the window is only a bound."""
        self.value = value
        if is_leaf or value > self.alpha or value >= self.beta:
            self.low = value
        if is_leaf or value < self.beta:
            self.high = value

    def learn(self, child: "Level", value: float, done: bool) -> None:
        """Take a child's bounds, and the loop's new value."""
        self.value = value
        self.low = max(self.low, -child.high)
        self.best_hope = max(self.best_hope, -child.low)
        was_cut = self.untried and value >= self.beta  # other moves that are left would lose at once
        if done and not was_cut:
            self.high = min(self.high, self.best_hope)

    def window(self) -> tuple[float, float]:
        """α and β, with the best move so far."""
        alpha = self.alpha if self.value is None else max(self.alpha, self.value)
        ends = self.for_max(alpha), self.for_max(self.beta)
        return ends if self.player == "MAX" else (ends[1], ends[0])

    def worth(self, done: bool) -> str:
        """What is known of the value, such as v≥3, or nothing."""
        if self.value is None:
            return ""
        at_least, at_most = "≥≤" if self.player == "MAX" else "≤≥"
        if done and self.low == self.high:
            relation, bound = "=", self.low
        elif done and self.value < self.beta:
            relation, bound = at_most, self.high
        elif self.low > -math.inf:
            relation, bound = at_least, self.low
        else:
            return ""
        return f"v{relation}{say(self.for_max(bound))}"


class Recorder:
    def __init__(self, searcher: Searcher, steps: Room) -> None:
        self.searcher, self.game, self.most = searcher, searcher.game, steps
        columns: list[Text] = [both("move", "走法"), both("player", "行棋方"), "v", *["α", "β"] * searcher.prune]
        self.players = ("MAX", "MIN")[:: self.game.sign]  # in the order in which they move
        rule = {lang: words.format(self.players[0]) for lang, words in RULE.items()}
        self.trace = Trace({"PATH": Table("PATH", columns, grows_down=True)}, COLUMNS, rule=rule)
        self.room = max(FEWEST_MOVES, MOVES_A_STEP * steps)
        self.visited = self.root = 0
        self.path: list[Level] = []
        self.tried: dict[int, list[tuple[Any, int]]] = {}  # the moves that a node searched, and their edges

    def begin(self) -> None:
        """A pass is about to start."""
        searcher, self.path = self.searcher, []
        self.note_next(0)
        number, depth = searcher.passes, searcher.options.depth_limit
        reach = (f"to depth {depth}", f"搜索深度 {depth}") if depth >= 0 else ("to the end of the game", "搜索到终局")
        said = [both(f"Pass {number}, {reach[0]}.", f"第 {number} 遍，{reach[1]}。")]
        if self.alpha == self.beta:
            said.append(both("Ask for a bound that the game knows.", "询问游戏已知的界。"))
        elif math.isfinite(self.alpha):
            guess = say(self.alpha)
            said.append(both(f"Is the value over {guess}?", f"倒推值是否大于 {guess}？"))
        self.root = len(self.trace.nodes)
        self.trace.step(sentences(said), self.root, fresh=True)
        self.trace.add(*node_of(self.game, self.game.start), marks=[self.players[0].lower()])

    def note_next(self, ply: int) -> None:
        """Keep what the loop may overwrite as it visits the next node."""
        searcher, frame = self.searcher, self.searcher.frames[ply]
        self.state, self.alpha, self.beta = (
            searcher.state_at(frame["place"]),
            *map(self.real, frame[["alpha", "beta"]].item()),
        )
        self.expanded = searcher.counters.expanded

    def real(self, value: float) -> float:
        """Whole values have a large number for infinity."""
        return math.copysign(math.inf, value) if abs(value) >= self.searcher.infinity - 1 else float(value)

    def __call__(self, event: int) -> None:
        searcher, budget = self.searcher, self.searcher.budget
        if searcher.counters.generated == self.visited:  # it paused to make room, or its budget is spent
            return
        before = budget.elapsed
        too_large = self.room < 0 or self.most.is_outgrown(self.visited, self.trace.size)
        if too_large or self.visited == self.most:
            self.trace.cut_short(too_large)
            searcher.watcher = None
            return
        self.visited += 1
        self.record(0 if event == FINISHED else searcher.counters.ply)
        budget.began += budget.elapsed - before  # tracing is not search time
        if event != FINISHED:
            budget.check(before)

    def record(self, next_ply: int) -> None:
        """One node was visited, and then values were backed up as far as the parent of the next."""
        trace, path = self.trace, self.path
        trace.step("")
        level, event = self.visit()
        parent = self.name(path[-2]) if level.ply else None
        window = (None, None) if not self.searcher.prune else sorted(map(level.for_max, (level.alpha, level.beta)))
        value = None if level.value is None else level.for_max(level.value)
        facts = {"node": self.name(level), "value": level.worth(done=True)}
        said: list[Text] = [{lang: words.format(**facts) for lang, words in EVENTS[event].items()}]
        cut = 0
        while len(path) > next_ply:
            child = path.pop()
            trace.remove("PATH", len(path))
            if path:
                cut += self.back_up(child, path[-1], len(path) > next_ply, said)
            else:
                said.append(both(f"The root has {child.worth(True)}.", f"根节点：{child.worth(True)}。"))
        move = None if level.move is None else str(level.move)
        cells = self.visited, self.searcher.passes, self.name(level), parent, move, level.ply, level.player, *window
        step = trace.steps[-1]
        step.caption, step.focus = sentences(said), level.node
        step.record = dict(zip(COLUMNS, (*cells, event, value, cut), strict=True))
        if next_ply:
            self.note_next(next_ply)

    def visit(self) -> tuple[Level, str]:
        searcher, trace, ply = self.searcher, self.trace, len(self.path)
        level = Level(self.root, self.state, ply, self.players[ply % 2], None, self.alpha, self.beta)
        if ply:
            parent = self.path[-1]
            level.move, _ = parent.untried.pop([state for _, state in parent.untried].index(level.state))
            level.node = trace.add(*node_of(self.game, level.state), marks=[level.player.lower()])
            self.tried.setdefault(parent.node, []).append(
                (level.move, trace.link(parent.node, level.node, str(level.move)))
            )
        self.path.append(level)
        depth_limit = searcher.options.depth_limit
        moves = moves_to_try(self.game, level.state, None if depth_limit == NO_DEPTH_LIMIT else depth_limit)
        frame = searcher.frames[ply]
        if searcher.counters.expanded > self.expanded:
            event, level.untried, self.room = "expanded", moves, self.room - len(moves)
            level.alpha, level.beta = self.real(frame["alpha"]), self.real(frame["beta"])  # known bounds narrow them
            level.low, level.high = self.real(frame["low"]), self.real(frame["high"])
        elif not moves or ply == depth_limit:
            event = "estimate" if moves else "end"
            level.settle(float(frame["value"]), is_leaf=True)
        else:
            event = "bounds" if searcher.options.expert else "table"
            level.settle(float(frame["value"]), is_leaf=False)
            trace.mark(level.node, "known")
        trace.number(level.node, self.visited)
        self.show(level, done=event != "expanded", inner=event == "expanded")
        return level, event

    def back_up(self, child: Level, parent: Level, done: bool, said: list[Text]) -> int:
        """Returns how many moves are cut."""
        trace, before = self.trace, parent.worth(False)
        value = float(self.searcher.frames[parent.ply]["value"])
        parent.learn(child, value, done)
        worth = parent.worth(done)
        if worth != before and (parent.ply or not done):
            where = f"{parent.player} ({{}} {parent.ply}): {worth}"
            said.append(both(f"Back up to {where.format('depth')}.", f"倒推至 {where.format('深度')}。"))
        trace.remove("PATH", parent.ply)
        self.show(parent, done)
        if not (done and parent.untried):
            return 0
        for move, state in parent.untried:
            trace.link(parent.node, trace.add(*node_of(self.game, state), marks=["cut"]), str(move), ["cut"])
        (en, zh), (alpha, beta) = listing([str(move) for move, _ in parent.untried]), map(say, parent.window())
        noun = "move" if len(parent.untried) == 1 else "moves"
        if value >= parent.beta:
            kind = "β" if parent.player == "MAX" else "α"
            said.append(
                both(f"α={alpha} ≥ β={beta}: cut {noun} {en}.", f"α={alpha} ≥ β={beta}，{kind} 剪枝：剪去走法 {zh}。")
            )
        else:
            said.append(both(f"Skip {noun} {en}, which would lose at once.", f"走法 {zh} 会立即输棋，不予搜索。"))
        return len(parent.untried)

    def show(self, level: Level, done: bool, inner: bool = True) -> None:
        """Write the node's label, and its row of PATH."""
        worth, window = level.worth(done), level.window() if self.searcher.prune else ()
        words = [level.player] if inner and self.name(level) != level.player else []
        words += [worth] if worth != f"v={self.name(level)}" else []
        words += [f"{name}={say(end)}" for name, end in zip("αβ", window if inner else (), strict=False)]
        self.trace.steps[-1].nodes.append((level.node, "label", " ".join(filter(None, words))))
        move = None if level.move is None else str(level.move)
        cells = [move, level.player, worth.removeprefix("v").removeprefix("="), *map(say, window)]
        self.trace.insert("PATH", level.ply, level.node, cells)

    def name(self, level: Level) -> str:
        return self.trace.nodes[level.node].name

    def finish(self, variation: list[Any] | None) -> Trace:
        """The principal variation is bold, as far as the last pass followed it."""
        trace = self.trace
        if variation is None:
            return trace
        trace.solution = line_of_play(self.game, variation)
        if variation and trace.complete and not self.path:
            (en, zh), view, node = listing([*map(str, variation)]), trace.view(), self.root
            trace.step(both(f"The principal variation: {en}.", f"主要变例：{zh}。"), node)
            trace.mark(node, *view.nodes[node]["marks"], "principal")
            for move in variation:
                if (edge := next((edge for tried, edge in self.tried.get(node, ()) if tried == move), None)) is None:
                    break
                node = trace.edges[edge].child
                trace.mark_edge(edge, "principal")
                trace.mark(node, *view.nodes[node]["marks"], "principal")
        return trace
