"""What questions on graphs and on puzzles share: the task, and the conventions of a path search in words."""

from abc import abstractmethod
from typing import Any, Literal, NamedTuple

from experiments.exercises.kind import Kind
from experiments.specs import Config
from search import Convention
from search.words import Text, Words, both, filled, say, sentences

Measure = Literal["cost", "depth"]


class Order(NamedTuple):
    """How a strategy orders OPEN. `{}` stands for its weight."""

    words: Words
    ranks_by: str = ""  # the letters of the values that order OPEN, which can tie
    improves: Measure | None = None  # by which a better path replaces an old one


DEPTH_FIRST = both("Children go to the front of OPEN.", "子节点放入 OPEN 表的前端。")
ORDERS = {
    "bfs": Order(both("Children go to the back of OPEN.", "子节点依次放入 OPEN 表的末端。")),
    "dfs": Order(DEPTH_FIRST),
    "bounded_dfs": Order(DEPTH_FIRST, improves="depth"),
    "iddfs": Order(
        both(
            "Search afresh with the depth limits 0, 1, 2, … and write all the rounds. Children go to the front of "
            "OPEN. A node at the limit is taken and written, but not expanded.",
            "依次以深度界限 0、1、2、… 重新搜索，各轮都要写出。子节点放入 OPEN 表的前端。"
            "达到界限的节点照常取出并写下，但不扩展。",
        ),
        improves="depth",
    ),
    "idastar": Order(
        both(
            "Search in rounds, and write them all. Children go to the front of OPEN, but one whose g + h is over the "
            "bound is dropped. The first bound is h of the start, and the next is the least g + h that was over.",
            "分轮搜索，各轮都要写出。子节点放入 OPEN 表的前端，但 g + h 超过界限的舍弃。"
            "第一轮的界限是初始节点的 h，下一轮的界限是超过本轮界限的最小 g + h。",
        ),
        improves="cost",
    ),
    "ucs": Order(both("Take the node of lowest g.", "取出 g 最小的节点。"), "g", "cost"),
    "greedy": Order(both("Take the node of lowest h.", "取出 h 最小的节点。"), "h"),
    "astar": Order(both("Take the node of lowest g + h.", "取出 g + h 最小的节点。"), "gh", "cost"),
    "weighted_astar": Order(both("Take the node of lowest g + {} × h.", "取出 g + {} × h 最小的节点。"), "gh", "cost"),
    "nearest": Order(
        both("Children go to the front of OPEN, lowest g first.", "子节点按 g 从小到大放入 OPEN 表的前端。"), "g"
    ),
    "local_best": Order(
        both("Children go to the front of OPEN, lowest h first.", "子节点按 h 从小到大放入 OPEN 表的前端。"), "h"
    ),
}
STACKS = ("dfs", "bounded_dfs", "iddfs", "idastar")

BEGINNING = both(
    "OPEN begins with the start. Each step takes a node from OPEN and expands it: the one at the front, unless the "
    "strategy says which. g is the cost of a node's path.",
    "OPEN 表最初只有初始节点。每一步从 OPEN 表取出一个节点并扩展；策略未指明时，取最前端的节点。g 是节点的路径代价。",
)
BY_DEPTH = both("Here g is the number of moves.", "这里的 g 是步数。")
WEIGHTED_H = both("In these rules, h stands for {} × the estimate.", "这些规则中的 h 指估计值的 {} 倍。")
DEPTH_LIMIT = both(
    "A node {} moves from the start is taken and written, but not expanded.",
    "距初始节点 {} 步的节点照常取出并写下，但不扩展。",
)
NEXT_CHILD = {
    "first": both("Of a node's children, the first is taken first.", "同一节点的子节点中，最先生成的最先取出。"),
    "last": both("Of a node's children, the last is taken first.", "同一节点的子节点中，最后生成的最先取出。"),
}
GOAL_TESTS = {
    "remove": both("The search ends when the goal is taken from OPEN.", "目标节点从 OPEN 表取出时，搜索结束。"),
    "generate": both(
        "The search ends as soon as the goal enters OPEN. Write the goal last.",
        "目标节点一进入 OPEN 表，搜索即结束。把目标节点写在最后。",
    ),
}
DUPLICATES = {
    "none": both("No child is dropped as a duplicate.", "不舍弃任何重复节点。"),
    "parent": both(
        "A child that goes straight back to the state before is dropped. Other duplicates are kept.",
        "直接退回上一状态的子节点舍弃，其他重复节点保留。",
    ),
    "ancestors": both(
        "A child whose state is on its own path is dropped. Other duplicates are kept.",
        "状态已在自身路径上的子节点舍弃，其他重复节点保留。",
    ),
    "closed": both(
        "A child whose state is in OPEN, or has been taken from it, is dropped.",
        "状态已在 OPEN 表中或已被取出的子节点舍弃。",
    ),
    "expanded": both(
        "No child is dropped as a duplicate. A node whose state has been expanded is dropped when it is taken, and "
        "is not written.",
        "生成时不舍弃重复节点。取出的节点若其状态已被扩展过，则舍弃，不写出。",
    ),
}
EXPANDING_AGAIN = both(
    "But it is kept if its path is strictly {} than when the state was last expanded.",
    "但若它的路径比该状态上次被扩展时{}（相等不算），则不舍弃。",
)
BETTER = {"cost": both("cheaper", "代价更小"), "depth": both("shorter in moves", "步数更少")}
REPLACING = {  # by whether CLOSED nodes are reopened
    True: both(
        "But if its path is strictly {}, it enters OPEN as a new node and the old one is removed. So a state may be "
        "taken again.",
        "但若它的路径{}（相等不算），则作为新节点进入 OPEN 表，并删去旧节点。因此同一状态可能再次被取出。",
    ),
    False: both(
        "But if the old node is still in OPEN and the child's path is strictly {}, the child enters OPEN as a new "
        "node and the old one is removed.",
        "但若旧节点仍在 OPEN 表中，且子节点的路径{}（相等不算），则子节点作为新节点进入 OPEN 表，并删去旧节点。",
    ),
}
OLDER = both("the node that entered OPEN first", "先进入 OPEN 表的节点")
NEWER = both("the node that entered OPEN last", "后进入 OPEN 表的节点")
TIE = both("A tie goes to {}.", "值相同时，优先取{}。")
THEN = both("{}, and then to {}", "{}，再相同则取{}")
LOWER_H = both("the lower h", " h 较小的节点")


def _duplicates(convention: Convention, improves: Measure | None) -> Words:
    rule = DUPLICATES["closed" if convention.drops_on_generation else str(convention.duplicates)]
    if improves and convention.drops_on_generation:
        return sentences([rule, filled(REPLACING[bool(convention.reopen)], BETTER[improves])])
    if improves and convention.duplicates == "expanded" and convention.reopen:
        return sentences([rule, filled(EXPANDING_AGAIN, BETTER[improves])])
    return rule


class PathKind(Kind):
    strategies = ORDERS
    settings = ("convention", "weight", "f", "depth_limit")
    blanks = both("Order", "顺序"), both("Path", "路径"), both("Cost", "代价")
    first_name: Words  # the state that wins an alphabetical tie

    @abstractmethod
    def children(self, order: str) -> Words:
        """The order in which they are generated."""

    def estimate(self, config: Config) -> list[Words]:
        """What h is, unless the drawing shows it."""
        return []

    def rules(self, config: Config, result: Any) -> list[Words]:
        convention, order = result.convention, ORDERS[config.strategy]
        own = [filled(order.words, config.settings.get("weight"))]
        if config.strategy == "idastar" and config.settings["weight"] != 1:
            own.append(filled(WEIGHTED_H, config.settings["weight"]))
        if config.settings.get("f") == "depth+h":
            own.append(BY_DEPTH)
            order = order._replace(improves="depth")
        if config.strategy == "bounded_dfs":
            own.append(filled(DEPTH_LIMIT, result.settings["depth_limit"]))
        rules = [
            sentences(own + self.estimate(config)),
            BEGINNING,
            self.children(convention.order),
            GOAL_TESTS[convention.goal_test],
            _duplicates(convention, order.improves),
        ]
        if config.strategy in STACKS:
            rules.append(NEXT_CHILD[convention.dfs_child])
        if order.ranks_by:
            rules.append(self._tie(convention.ties, order))
        return rules

    def _tie(self, ties: str, order: Order) -> Words:
        """Where g or h alone orders OPEN, the lower h decides nothing."""
        winner = NEWER if ties in ("lifo", "low_h_lifo") else OLDER
        if ties == "alphabetical":
            winner = filled(THEN, self.first_name, winner)
        if ties in ("low_h", "low_h_lifo") and order.ranks_by == "gh":
            winner = filled(THEN, LOWER_H, winner)
        return filled(TIE, winner)

    def order(self, result: Any) -> list[str]:
        return [record["node"] for record in result.trace.records if record["event"] != "duplicate"]

    def answers(self, result: Any) -> list[Text]:
        path = result.problem.steps(result.actions)
        return [" ".join(self.order(result)), " ".join(path), say(result.cost)]
