"""Whether the leaves that a search evaluated are those of minimax or of alpha-beta.

We search the tree beside it, and take each node's children in the order that it chose. Where a value equals its
bound, it may cut off or go on.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from search import GameTree
from search.formulation import State
from search.words import Words, both, filled, say

SKIPS = both("At step {} it leaves out {}, which must be evaluated.", "第 {} 步略过了 {}，但它必须被评估。")
NEEDLESS = both("At step {} it evaluates {}, which alpha-beta cuts off.", "第 {} 步评估了 {}，但它应被剪枝。")


class Departs(Exception):
    """Its argument is the reason."""


def leaves_under(game: GameTree, state: State) -> Iterator[State]:
    moves = list(game.successors(state))
    if not moves:
        yield state
    for _, child in moves:
        yield from leaves_under(game, child)


def leaf_names(game: GameTree) -> dict[State, str]:
    """L1, L2, ... from the left."""
    return {leaf: f"L{number}" for number, leaf in enumerate(leaves_under(game, game.start), 1)}


class Pruning:
    def __init__(self, game: GameTree, evaluated: Iterable[State], prunes: bool) -> None:
        self.game = game
        self.prunes = prunes
        self.names = leaf_names(game)
        self.coming = deque(state for state in dict.fromkeys(evaluated) if state in self.names)
        self.steps: list[tuple[int, str, str, str]] = []  # the number, alpha, beta and the leaf

    def follow(self) -> Words | None:
        """What is wrong with the first step that is wrong."""
        try:
            self._value(self.game.start, -math.inf, math.inf)
        except Departs as departure:
            return departure.args[0]
        return None

    def _value(self, state: State, alpha: float, beta: float) -> float:
        """For MAX."""
        _, side = state
        children = [child for _, child in self.game.successors(state)]
        if not children:
            self._step(alpha, beta)
            return side * self.game.utility(self.coming.popleft())
        values: list[float] = []
        while children:
            child = self._next_among(children)
            if child is None and self.prunes and alpha >= beta and values:
                break
            if child is None:
                self._step(alpha, beta)
                raise Departs(filled(SKIPS, len(self.steps), self.names[next(leaves_under(self.game, children[0]))]))
            if self.prunes and alpha > beta:
                self._step(alpha, beta)
                raise Departs(filled(NEEDLESS, len(self.steps), self.names[self.coming[0]]))
            children.remove(child)
            values.append(self._value(child, alpha, beta))
            if side > 0:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
        return max(values) if side > 0 else min(values)

    def _next_among(self, children: list[State]) -> State | None:
        """The one under which the next leaf lies."""
        under = (child for child in children if self.coming and self.coming[0] in leaves_under(self.game, child))
        return next(under, None)

    def _step(self, alpha: float, beta: float) -> None:
        leaf = f"{self.names[self.coming[0]]} = {self.game.describe(self.coming[0])}" if self.coming else ""
        bounds = (say(alpha), say(beta)) if self.prunes else ("", "")
        self.steps.append((len(self.steps) + 1, *bounds, leaf))
