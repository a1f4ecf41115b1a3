"""What the compiled loop needs of a game."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, Record, compiled
from search.formulation import State
from search.heuristics import Heuristic
from search.rng import Rng


class Rules(Protocol):
    """A position is a record with the game's own fields, and a `promise`: the higher, the sooner it is tried."""

    def ended(self, position: Record) -> bool: ...

    def utility(self, position: Record) -> float: ...

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        """Write the children from `first` on, and return how many. An `expert` leaves out moves that cannot be best."""

    def key(self, position: Record) -> int:
        """The same number for the same position, and never 0."""

    def bounds(self, position: Record, infinity: float) -> tuple[float, float]:
        """What the value of an unfinished position must lie between."""
        return -infinity, infinity

    def rates_moves(self) -> bool:
        """Whether `expand` sets each `promise`. Otherwise children are ordered by the evaluation."""
        return False

    def hides_moves(self, position: Record, count: int) -> bool:
        """Whether `expand`, which has just given so many children, left out a move that may be the best."""
        return False

    def random_child(self, position: Record, positions: Array, first: int, rng: Rng) -> int:
        """Write the child of a random move, at `first` or after it, and return its place."""
        return first + rng.below(self.expand(position, positions, first, False))


@compiled
class Even(NamedTuple):
    """The evaluation `zero`."""

    value: int = 0

    def evaluate(self, positions: Array, place: int) -> int:
        return 0


@dataclass
class Encoding:
    rules: Any  # Rules
    fields: tuple[tuple[str, str], ...]  # of a position
    encode: Callable[[State], tuple[Any, ...]]
    decode: Callable[[Record], State]
    widest: int
    whole: bool = True  # every value is a small whole number
    bounded: bool = False  # `bounds` is finite
    narrowed: Any = None  # Rules of the same class whose `expand` gives only the game's `candidates`


@functools.cache
def position_type(fields: tuple[tuple[str, str], ...], value: str) -> np.dtype[Any]:
    return np.dtype([*fields, ("promise", value)], align=True)


@dataclass(frozen=True)
class Builtin:
    """An evaluation function of a built-in game: in plain Python, and as an object with `evaluate` for the loop."""

    function: Heuristic
    evaluator: Any

    def __call__(self, game: Any, state: State) -> float:
        return self.function(game, state)
