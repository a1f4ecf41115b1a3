"""The jobs of the page that plays games. The page keeps only the moves, and knows no rules."""

from dataclasses import replace
from typing import Any

from experiments.playground.setups import Answer, Planned, Setup, planned
from experiments.specs import Config
from search import Game, Limits, Nim, heuristics
from search.budget import Budget
from search.errors import InputError, require_int
from search.games.game import legal_moves
from search.games.tracing.pictures import node_of
from search.words import both, say

MOVE_SECONDS = 3  # to choose a move
VALUES_SECONDS = 3  # and to value them all


def position(setup: Setup) -> Answer:
    """The board, the legal moves and the result. On a board, each move has the cell that it fills."""
    with planned(setup) as work, work.loader.working_on(work.job(work.plan.configs[0])):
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
    with planned(setup) as work, work.loader.working_on(work.job(config := work.plan.configs[0])):
        game = _after_moves(work, setup.moves)
        moves = legal_moves(game, game.start)
        result = _solve(work, config, game, MOVE_SECONDS)
        if result.move is None:
            late = both(
                f"{config.strategy} found no move in {MOVE_SECONDS} seconds. Give it a smaller depth limit.",
                f"{config.strategy} 在 {MOVE_SECONDS} 秒内没有找到走法。请减小深度界限。",
            )
            raise InputError(late[setup.lang])
        if known := getattr(result, "move_values", None):
            values = [known.get(move) for move, _ in moves]
        else:
            values = _values(work, config, game, result.depth)
        return {
            "move": [move for move, _ in moves].index(result.move),
            "values": [say(value if value is None else float(value) + 0.0) for value in values],  # -0.0 + 0.0 is 0.0
            "evaluated": result.evaluated,
        }


def _after_moves(work: Planned, places: list[int]) -> Game:
    game = work.problem
    if not isinstance(game, Game):
        raise InputError(f"{type(game).__name__} is not a game.")
    state = game.start
    for place in places:
        moves = legal_moves(game, state)
        _, state = moves[require_int("A move", place, 0, len(moves) - 1)]
    return _at(game, state)


def _at(game: Game, state: Any) -> Game:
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


def _solve(work: Planned, config: Config, game: Game, seconds: float) -> Any:
    limits = replace(Limits(**config.limits), seconds=seconds)
    return work.loader.search(config, game)(limits, config.seed(0), False)


def _values(work: Planned, config: Config, game: Game, depth: int | None) -> list[float | None]:
    """Each move gets a search of its own, one ply less deep: pruning leaves only a bound for all but the best."""
    if depth and "depth_limit" in config.settings:
        config = replace(config, settings=config.settings | {"depth_limit": depth - 1})
    budget = Budget(Limits(seconds=VALUES_SECONDS))
    values: list[float | None] = []
    for _, child in legal_moves(game, game.start):
        value = None  # for the other player
        if not legal_moves(game, child):
            value = game.utility(child) * (game.win_scale if depth else 1)
        elif depth == 1:
            value = heuristics.find(game, work.loader.heuristic(config, game))(game, child)
        elif budget.elapsed < VALUES_SECONDS:
            value = _solve(work, config, _at(game, child), VALUES_SECONDS - budget.elapsed).value
        values.append(None if value is None else -value)
    return values
