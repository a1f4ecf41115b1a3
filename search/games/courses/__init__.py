"""Games and game strategies as other courses write them. Each style has one adapter."""

from typing import Any

from search.games.courses.aima import AimaGame, is_aima_game
from search.games.courses.cs50 import CS50Game, functions_of
from search.games.game import Game


def adapted(thing: Any) -> Game | None:
    """A game in a course's style as one of ours, or None if it is no such game."""
    if is_aima_game(thing):
        return AimaGame(thing)
    return CS50Game(thing) if functions_of(thing) else None
