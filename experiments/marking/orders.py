"""Whether a search's expansions are those of a named algorithm.

Its OPEN is out of sight, so we keep one beside it. Each expansion must be of a node with the least priority there.
Any of the tied nodes will do, and so will any of the usual ways to treat a second path to a state.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count, groupby
from typing import Literal, NamedTuple

from search.costs import same_cost
from search.formulation import State
from search.paths.problem import Move, Problem
from search.tracing.states import node_of
from search.words import Words, both, filled, say

MAX_LISTED = 8  # nodes of OPEN in a step

# A better path to a known state is ignored, or replaces a node of OPEN. It may also put a closed node back into OPEN,
# or spread to that node's descendants, as in Nilsson's book.
Better = Literal["ignored", "replaces", "reopens", "spreads"]

NOT_IN_OPEN = both("At step {} it expands {}, which is not in OPEN.", "第 {} 步扩展了 {}，但它不在 OPEN 表中。")
OUT_OF_TURN = both("At step {} it takes {}, but {} comes first.", "第 {} 步取出了 {}，但应先取出 {}。")
PAST_THE_GOAL = both("At step {} it expands {}, although it has taken a goal.", "第 {} 步扩展了 {}，但此前已取出目标。")
NOT_DEPTH_FIRST = both(
    "At step {} it expands {}, which is no child of a node on the current path.",
    "第 {} 步扩展了 {}，但它不是当前路径上任何节点的子节点。",
)
GIVES_UP = both("At step {} it gives up, but {} is still in OPEN.", "第 {} 步放弃了搜索，但 {} 仍在 OPEN 表中。")
UNSEEN = both(
    "At step {} it returns a path through {}, which it never expanded.", "第 {} 步返回的路径经过 {}，但它从未被扩展。"
)
WORSE_PATH = both(
    "At step {} it returns a path with {}, but it has seen one with {}.",
    "第 {} 步返回的路径 {}，但它已见过 {} 的路径。",
)


class Order(NamedTuple):
    """The priority of a node is g * its `measure` + h * its estimate. The measure `recency` makes OPEN a stack."""

    letter: str  # the priority's name
    measure: Literal["cost", "depth", "recency"]
    g: float
    h: float
    better: tuple[Better, ...]
    early_goal: bool = False  # the goal may be tested on generation
    pathmax: bool = False  # a priority may be raised to that of an earlier node
    rounds: bool = False  # it searches depth-first within a bound, and may begin again
    stops: bool = True  # at the first goal that it takes


ORDERS = {
    "bfs": Order("depth", "depth", 1, 0, ("ignored",), early_goal=True),
    "dfs": Order("", "recency", 1, 0, ("replaces", "ignored"), early_goal=True),
    "backtracking": Order("", "recency", 1, 0, ("replaces", "ignored"), early_goal=True),
    "iddfs": Order("depth", "depth", 1, 0, ("spreads",), early_goal=True, rounds=True),
    "bounded_dfs": Order("", "depth", 0, 0, ("ignored",), rounds=True, stops=False),
    "bidirectional": Order("g", "cost", 1, 0, ("replaces",), stops=False),
    "ucs": Order("g", "cost", 1, 0, ("replaces",)),
    "greedy": Order("h", "cost", 0, 1, ("ignored",), early_goal=True),
    "astar": Order("f", "cost", 1, 1, ("reopens", "spreads"), pathmax=True),
    "weighted_astar": Order("f", "cost", 1, 2, ("reopens", "spreads", "replaces")),
    "idastar": Order("f", "cost", 1, 1, ("spreads",), pathmax=True, rounds=True),
}


class Run(NamedTuple):
    """What a search was seen to do."""

    problem: Problem
    h: Callable[[State], float]
    expanded: Sequence[State]
    ended: bool  # by itself, with a path or with None
    path: Sequence[State] | None
    cost: float
    go_on: Callable[[], bool]  # called now and then, so that our time is not put down to the search


class Departure(NamedTuple):
    reason: Words
    steps: list[tuple[int, str, str]]  # up to it: the number, the nodes of OPEN in order, and the node that was taken


def departure(run: Run, order: Order) -> Departure | None:
    """Where the run leaves the convention that explains it the longest, or None if one explains all of it."""
    found = []
    for better in order.better:
        shadow = Shadow(run, order, better)
        if not (reason := shadow.follow()):
            return None
        found.append((shadow.step, reason, better))
    step, reason, better = max(found, key=lambda one: one[0])
    shadow = Shadow(run, order, better, shown_from=step - 20)
    shadow.follow()
    return Departure(reason, shadow.steps)


class Shadow:
    """The OPEN and CLOSED that a right search would hold after the same expansions."""

    def __init__(self, run: Run, order: Order, better: Better, shown_from: float = math.inf) -> None:
        self.run = run
        self.order = order
        self.better = better
        self.shown_from = shown_from
        self.step = 0
        self.steps: list[tuple[int, str, str]] = []
        self.g: dict[State, float] = {}
        self.open: dict[State, float] = {}  # each node's priority
        self.heap: list[tuple[float, int, State]] = []
        self.tickets = count()
        self.closed: dict[State, list[Move]] = {}
        self.copies = Counter(run.problem.starts())  # of each state, that a tree search would have in OPEN
        self.path: list[State] = []
        self.highest = -math.inf  # of the priorities taken
        self.goal_taken = False
        for start in run.problem.starts():
            self._reach(start, 0)

    def follow(self) -> Words | None:
        """What is wrong with the first step that is wrong."""
        expanded = [state for state, _ in groupby(self.run.expanded)]  # to ask twice in a row is one expansion
        distinct = list(dict.fromkeys(expanded))
        last_new = expanded.index(distinct[-1]) if distinct else 0
        for place, state in enumerate(expanded):
            if place > last_new and state not in self.open:
                continue  # it may be looking up the actions of its path
            self._begin_step(state)
            if fault := self._fault_in_expanding(state):
                return fault
            self._expand(state)
        return self._fault_in_ending() if self.run.ended else None

    def _fault_in_expanding(self, state: State) -> Words | None:
        if state in self.open:
            if self.goal_taken and self.order.stops:
                return filled(PAST_THE_GOAL, self.step, self._name(state))
            if fault := self._fault_in_taking(state):
                return fault
        elif state not in self.closed or not self._may_repeat(state):
            return filled(NOT_IN_OPEN, self.step, self._name(state))
        if self.order.rounds and not self._descend(state):
            return filled(NOT_DEPTH_FIRST, self.step, self._name(state))
        return None

    def _may_repeat(self, state: State) -> bool:
        """A second copy may be expanded too. A depth-first search may also come back to a node for its next child."""
        return self.copies[state] > 0 or self.order.rounds or self.order.measure == "recency"

    def _fault_in_taking(self, state: State) -> Words | None:
        first = self._first()
        allowed = max(self.open[first], self.highest) if self.order.pathmax else self.open[first]
        if self._exceeds(self.open[state], allowed):
            return filled(OUT_OF_TURN, self.step, self._entry(state), self._entry(first))
        return None

    def _fault_in_ending(self) -> Words | None:
        path = self.run.path
        self._begin_step(*(path or ())[-1:])
        if path is None:
            waiting = self.open and self.open[self._first()] < math.inf
            return filled(GIVES_UP, self.step, self._entry(self._first())) if waiting else None
        for state in path[:-1]:
            if state not in self.closed:
                return filled(UNSEEN, self.step, self._name(state))
        goal = path[-1]
        if goal in self.open and not self.order.early_goal and (fault := self._fault_in_taking(goal)):
            return fault
        by_cost = self.order.measure == "cost"
        letter = "g" if by_cost else "depth"
        worth = self.run.cost if by_cost else len(path) - 1
        if self.order.g and self.order.measure != "recency" and self._exceeds(worth, self.g[goal]):
            return filled(WORSE_PATH, self.step, f"{letter}={say(worth)}", f"{letter}={say(self.g[goal])}")
        return None

    def _exceeds(self, one: float, other: float) -> bool:
        return one > other and (one == math.inf or not same_cost(one, other, self.step))

    def _descend(self, state: State) -> bool:
        """Go back along the current path to a parent of the state, and down to the state."""
        while self.path and all(child != state for _, child, _ in self.closed[self.path[-1]]):
            self.path.pop()
        self.path.append(state)
        return len(self.path) > 1 or state == self.run.problem.start

    def _expand(self, state: State) -> None:
        if state not in self.closed:
            self.closed[state] = list(self.run.problem.successors(state))
        self.copies[state] -= 1
        self.copies.update(child for _, child, _ in self.closed[state])
        if state in self.open:
            self.highest = max(self.highest, self.open.pop(state))
            self.goal_taken |= self.run.problem.is_goal(state)
            parents = [state]
            for parent in parents:
                parents += [child for child, g in self._children(parent) if self._reach(child, g)]

    def _children(self, state: State) -> list[tuple[State, float]]:
        if self.order.measure == "recency":
            return [(child, -self.step) for _, child, _ in self.closed[state]]
        by_depth = self.order.measure == "depth"
        return [(child, self.g[state] + (1 if by_depth else cost)) for _, child, cost in self.closed[state]]

    def _reach(self, state: State, g: float) -> bool:
        """Note a path to a state. Returns whether its gain is to spread to the state's children."""
        if state in self.g and (self.better == "ignored" or not self._exceeds(self.g[state], g)):
            return False
        if state in self.closed and self.better == "replaces":
            return False
        self.g[state] = g
        if state in self.closed and self.better == "spreads":
            return True
        self.open[state] = self.order.g * g + (self.order.h and self.order.h * self.run.h(state))
        heapq.heappush(self.heap, (self.open[state], next(self.tickets), state))
        return False

    def _first(self) -> State:
        while self.open.get(self.heap[0][2]) != self.heap[0][0]:
            heapq.heappop(self.heap)
        return self.heap[0][2]

    def _begin_step(self, *taken: State) -> None:
        self.step += 1
        if self.step % 1024 == 0:
            self.run.go_on()
        if self.step > self.shown_from:
            first = heapq.nsmallest(MAX_LISTED, self.open, key=self.open.__getitem__)
            entries = [*map(self._entry, first), *(["…"] if len(self.open) > MAX_LISTED else [])]
            self.steps.append((self.step, ", ".join(entries), "".join(map(self._name, taken))))

    def _name(self, state: State) -> str:
        return node_of(self.run.problem, state).name

    def _entry(self, state: State) -> str:
        priority = f" ({self.order.letter}={say(float(self.open[state]))})" if self.order.letter else ""
        return self._name(state) + priority
