"""Two players, one game."""

from collections.abc import Callable
from typing import Any

from search.games.game import Game, legal_moves

MAX_MOVES = 1000

Player = Callable[[Game], Any]  # returns its move from the game's start, or None if it has none


def play(game: Game, first: Player, second: Player) -> int | None:
    """1 if the first player wins, -1 if the second does and 0 for a draw. None if the game was not finished."""
    for turn in range(MAX_MOVES):
        if not legal_moves(game, game.start):
            utility = game.utility(game.start)
            return (int(utility > 0) - int(utility < 0)) * (-1) ** turn
        if (move := (first, second)[turn % 2](game)) is None:
            break
        game = game.at(game.after([move]))
        vars(game)["trust_utility"] = True  # it was checked from the start, and by now one player may be sure to win
    return None
