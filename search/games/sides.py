"""Notices a utility that is for one named player, such as X, and not for the player whose turn it would be.

Read as ours are, such a utility gives every game to the same player, whoever made the last move.
"""

import random
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress

from search.errors import InputError
from search.formulation import State
from search.games.game import Game, key, legal_moves

GAMES = 50  # that are played at random, at most
MOVES = 1000  # in all of them
SECONDS = 1  # for slow rules, as this is outside the run's budget
ENOUGH = 2  # different games that each player must have ended


def check_utility(game: Game) -> None:
    if game.trust_utility or game.compile():
        return
    with_named_player = False
    with suppress(Exception):  # if the search meets the same fault, it will name it
        with_named_player = _always_one_winner(game)
    if with_named_player:
        raise InputError(
            f"The utility of {type(game).__name__} seems to be for one named player, such as X: the same player "
            "wins, whoever moves last. It must be for the player whose turn it would be, so usually -1 after a "
            "winning move. If it is so already, set trust_utility = True in the game."
        )


def _always_one_winner(game: Game) -> bool:
    outcomes = set()  # for the first player
    endings: dict[int, set[Hashable]] = {1: set(), -1: set()}
    for state, side in _random_endings(game):
        if utility := game.utility(state):
            outcomes.add(side * utility)
            endings[side].add(key(state))
        if len(outcomes) > 1:
            return False
    return all(len(states) >= ENOUGH for states in endings.values())


def _random_endings(game: Game) -> Iterator[tuple[State, int]]:
    """Finished games, each with 1 if it would be the first player's turn, or else -1."""
    rng = random.Random(0)
    moves_left = MOVES
    deadline = time.monotonic() + SECONDS
    for _ in range(GAMES):
        state = game.start
        side = 1
        while moves := legal_moves(game, state):
            if not moves_left or time.monotonic() > deadline:
                return
            moves_left -= 1
            _, state = rng.choice(moves)
            side = -side
        yield state, side
