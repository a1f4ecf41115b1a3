"""What a game search returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from search.games.game import Game
from search.games.tracing.pictures import states_html
from search.result import Result
from search.tracing.notebook import result_html


class MoveValue(NamedTuple):
    """What a first move is worth, on the side and scale of the result's `value`."""

    value: float
    exact: bool
    depth: int | None = None  # how far the search looked, if not to the end
    visits: int | None = None  # the playouts that began with this move


@dataclass(kw_only=True)
class GameResult(Result):
    """`value` is for the player to move. If a budget ends a deepening search, the answer is that of its last pass.

    `depth` is how far that answer looked, or None if to the end of the game.
    """

    value: float | None = None
    exact: bool | None = None  # no estimate went into the value
    passes: int = 0
    problem: Game = field(repr=False, compare=False)
    find_line: Callable[[int | None], list[Any]] | None = field(default=None, repr=False, compare=False)
    find_values: Callable[[], dict[Any, MoveValue]] = field(default=dict, repr=False, compare=False)

    @cached_property
    def move(self) -> Any:
        """The best move, or None if the game is over."""
        return next(iter(self.find_line(1) if self.find_line else ()), None)

    @cached_property
    def variation(self) -> list[Any] | None:
        """The principal variation: the best moves of both sides. It is worked out when it is asked for."""
        return self.find_line(None) if self.find_line else None

    @cached_property
    def move_values(self) -> dict[Any, MoveValue]:
        """By first move. Alpha-beta works them out when they are asked for, as far as its time allows."""
        return self.find_values()

    def _repr_html_(self) -> str:
        game = self.problem
        states = accumulate(self.variation or (), lambda state, move: game.at(state).after([move]), initial=game.start)
        pictures = [states_html(game, list(states)), *([self.trace.tree().svg()] if self.trace else [])]
        return result_html(self, ("status", "value", "move", "exact", "depth", "expanded", "evaluated"), *pictures)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "move": self.move, "variation": self.variation, "find_line": None, "find_values": dict}


@dataclass(kw_only=True)
class SampledResult(GameResult):
    """Of Monte Carlo tree search. `value` is the mean reward of the most visited move, and is never exact."""

    visits: list[int] = field(default_factory=list, repr=False)  # of each first move
