"""The jobs of the page that plays games. The page keeps only the moves, and knows no rules."""

import math
from typing import Any

from experiments.playground.setups import Answer, Planned, Setup, planned
from search import Game, Limits, Nim
from search.errors import InputError, require_int
from search.games.game import legal_moves
from search.games.tracing.pictures import node_of
from search.words import both, say

LIMITS = Limits(seconds=2, memory_mb=512)  # to choose a move, and again to value them all


def position(setup: Setup) -> Answer:
    """The board, the legal moves and the result. On a board, each move has the cell that it fills."""
    with planned(setup) as work, work.working_on(work.first):
        game = _after_moves(work, setup.moves)
        state = game.start
        rows = _rows(game, state)
        moves = [
            {"name": str(move), "cell": _changed_cell(rows, _rows(game, child))}
            for move, child in legal_moves(game, state)
        ]
        return {
            "rows": rows,
            "heaps": state if type(game) is Nim and not game.split else None,
            "text": str(game.describe(state)),
            "moves": moves,
            "utility": None if moves else float(game.utility(state)),  # for the player to move
        }


def think(setup: Setup) -> Answer:
    """The strategy's move, as its place among the legal ones, and its value of each for the player to move."""
    with planned(setup) as work, work.working_on(work.first):
        game = _after_moves(work, setup.moves)
        moves = [move for move, _ in legal_moves(game, game.start)]
        result = work.loader.search(work.first, game)(LIMITS, work.first.seed(0), False)
        if result.move is None:
            late = both(
                f"{work.first.strategy} found no move in {LIMITS.seconds} seconds. Give it a smaller depth limit.",
                f"{work.first.strategy} 在 {LIMITS.seconds} 秒内没有找到走法。请减小深度界限。",
            )
            raise InputError(late[setup.lang])
        values = [_shown(game, result.move_values.get(move), setup.lang) for move in moves]
        return {"move": moves.index(result.move), "values": values}


def _shown(game: Game, found: Any, lang: str) -> Answer | None:
    """`found` is a `MoveValue`. Under a depth limit a win is a large number, which is put into a word."""
    if found is None:
        return None
    value = round(float(found.value), 2) + 0.0  # -0.0 + 0.0 is 0.0
    is_decided = math.isinf(value) or abs(value) >= game.win_scale > 1
    outcome = both("win", "胜") if value > 0 else both("loss", "负")
    return {
        "value": say(outcome if is_decided else value, lang),
        "sign": (value > 0) - (value < 0),
        "size": None if is_decided else abs(value),
        "exact": bool(found.exact),
        "depth": found.depth,
        "visits": found.visits,
    }


def _after_moves(work: Planned, places: list[int]) -> Game:
    game = work.problem
    if not isinstance(game, Game):
        raise InputError(f"{type(game).__name__} is not a game.")
    state = game.start
    for place in places:
        moves = legal_moves(game, state)
        _, state = moves[require_int("A move", place, 0, len(moves) - 1)]
    later = game.at(state)
    vars(later)["trust_utility"] = True  # the planner has checked it, and by now one player may be sure to win
    return later


def _rows(game: Game, state: Any) -> list[Any] | None:
    look = node_of(game, state).look or {}
    return look.get("rows")


def _changed_cell(before: list[Any] | None, after: list[Any] | None) -> tuple[int, int] | None:
    for y, (old, new) in enumerate(zip(before or (), after or (), strict=False)):
        for x, mark in enumerate(old):
            if mark != new[x]:
                return x, y
    return None
