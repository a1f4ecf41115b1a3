"""A game as users write it."""

import copy
import math
from collections.abc import Callable, Container, Hashable, Iterable
from itertools import islice
from typing import Any, Self

from search.errors import InputError
from search.formulation import Formulation, Names, State
from search.games.rules import Encoding

MAX_MOVES = 10_000

Evaluation = Callable[[Any, State], float]  # of (game, state), for the player to move


class Game(Formulation):
    """Subclass this with a `start`, `successors` and `utility`. The players take turns.

    Its `heuristics` are evaluation functions.

    >>> import search
    >>> class TakeAway(search.Game):
    ...     start = 10
    ...     def successors(self, n):
    ...         return [(take, n - take) for take in (1, 2, 3) if take <= n]
    ...     def utility(self, n):
    ...         return -1  # the other player took the last one
    >>> result = search.solve(TakeAway(), "alphabeta")
    >>> result.value, result.move
    (1, 2)
    """

    start: State

    _rules: Names = ("successors", "utility", "candidates")
    _shortcuts: Names = ("compile", "known_optimum", "state_count")

    win_scale = 1  # under a depth limit, utilities are multiplied by this, so that a win outweighs any estimate
    wins_only = False  # True if a larger utility is only a quicker win. A playout then counts as 1, 0 or -1
    sign = 1  # -1 if a result's value is for the other player, as in a tree with MIN at the root
    trust_utility = False  # True leaves out the check that `utility` is not for one named player

    def successors(self, state: State) -> Iterable[tuple[Any, State]]:
        """Yield (move, next state) for each legal move. The game is over where there is none."""
        raise InputError(f"{type(self).__name__} needs a method successors(self, state).")

    def utility(self, state: State) -> float:
        """What a finished game is worth to the player whose turn it would be."""
        raise InputError(f"{type(self).__name__} needs a method utility(self, state).")

    # The rest is optional.

    def candidates(self, state: State) -> Container[Any] | None:
        """The moves that are worth trying in a search that only estimates, or None for all of them."""
        return None

    def known_optimum(self) -> tuple[float, str] | None:
        """The value of the start and its source, where mathematics gives it."""
        return None

    def state_count(self, depth: int | None) -> float | None:
        """Roughly how many positions lie within this depth, if known. It saves trying to list too many."""
        return None

    def compile(self) -> Encoding | None:
        """The same rules for the compiled loop."""
        return None

    def at(self, state: State) -> Self:
        """The same game from another position."""
        game = copy.copy(self)
        game.start = state
        return game

    def after(self, moves: Iterable[Any]) -> State:
        """The position that these moves lead to."""
        state = self.start
        for number, move in enumerate(moves, 1):
            following = [child for legal, child in self.successors(state) if legal == move]
            if not following:
                raise InputError(
                    f"Move {number}, {move!r}, is not legal: it is taken, off the board, or after the end."
                )
            state = following[0]
        return state


def key(state: State) -> Hashable:
    """The same for equal positions, lists and dictionaries too. Any other unhashable state is new each time."""
    try:
        hash(state)
    except TypeError:
        return _key_of_parts(state)
    return state  # type: ignore[no-any-return]


def _key_of_parts(state: State) -> Hashable:
    kind = type(state)
    if kind is list or isinstance(state, tuple):
        return kind, *map(key, state)
    if kind is dict:
        return kind, frozenset(map(key, state.items()))
    if kind is set:
        return kind, frozenset(state)
    return object()


def legal_moves(game: Game, state: State) -> list[tuple[Any, State]]:
    moves = list(islice(game.successors(state) or (), MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise InputError(f"The position {state!r} has more than {MAX_MOVES:,} moves, which is the limit.")
    for move in moves:
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise InputError(f"successors({state!r}) gave {move!r}, which is not (move, next state).")
    return moves


def candidate_moves(game: Game, state: State) -> list[tuple[Any, State]]:
    """The legal moves that are candidates, or all of them if none is."""
    moves = legal_moves(game, state)
    candidates = game.candidates(state) if moves else None
    if candidates is None:
        return moves
    return [(move, child) for move, child in moves if move in candidates] or moves


def moves_to_try(game: Game, state: State, depth_limit: int | None) -> list[tuple[Any, State]]:
    """A search to a depth tries the candidates, and a search to the end tries every move."""
    return legal_moves(game, state) if depth_limit is None else candidate_moves(game, state)


def checked_value(value: Any, source: str, state: State) -> float:
    if not hasattr(value, "__float__") or math.isnan(value):
        raise InputError(
            f"The {source} of {state!r} is {'NaN' if value != value else repr(value)}. It must be a number."
        )
    return float(value)
