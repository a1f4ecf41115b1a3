"""Plain minimax with a dictionary, over a game's Python rules. It shares nothing with the loop that it judges."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from search.costs import tidy
from search.games.game import Evaluation, Game, State, checked_value, key, moves_to_try

MAX_POSITIONS = 200_000

Node = tuple[Hashable, int | None]  # a position's key, and the depth still to go


class Solution(NamedTuple):
    value: float
    leaves: int  # of the game tree
    moves: list[tuple[Any, float]]  # each first move, and the value that it leads to


def minimax(
    game: Game, depth: int | None, evaluation: Evaluation, go_on: Callable[[], bool] = lambda: True
) -> tuple[float, int] | None:
    """The value of the start, and the leaves of its game tree. None if there are too many positions."""
    found = solution(game, depth, evaluation, go_on)
    return found and (found.value, found.leaves)


def solution(
    game: Game, depth: int | None, evaluation: Evaluation, go_on: Callable[[], bool] = lambda: True
) -> Solution | None:
    """None if there are too many positions."""
    if (game.state_count(depth) or 0) > MAX_POSITIONS:
        return None
    root = key(game.start), depth
    scale = 1 if depth is None else game.win_scale
    first_moves: list[tuple[Any, Node]] = []
    known: dict[Node, tuple[float, int]] = {}
    stack: list[tuple[Node, State, list[Node]]] = [(root, game.start, [])]  # with its children, once they are listed
    while stack:
        node, state, children = stack.pop()
        _, left = node
        if children:
            known[node] = max(-known[child][0] for child in children), sum(known[child][1] for child in children)
        elif node not in known:
            moves = moves_to_try(game, state, left or None)
            states = [child for _, child in moves]
            if not states:
                known[node] = scale * checked_value(game.utility(state), "utility", state), 1
            elif left == 0:
                known[node] = checked_value(evaluation(game, state), "evaluation", state), 1
            elif len(known) + len(stack) > MAX_POSITIONS or not go_on():
                return None
            else:
                children = [(key(child), left and left - 1) for child in states]
                if not first_moves:
                    first_moves = [(move, child) for (move, _), child in zip(moves, children, strict=True)]
                stack.append((node, state, children))
                stack += [(child, position, []) for child, position in zip(children, states, strict=True)]
    value, leaves = known[root]
    worths = [(move, tidy(-game.sign * known[child][0])) for move, child in first_moves]
    return Solution(tidy(game.sign * value), leaves, worths)
