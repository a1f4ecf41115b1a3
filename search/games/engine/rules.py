"""What the compiled loop needs of a game, and plain-Python games in that form."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol

import numpy as np

from search.compiled import Array, Record, compiled, implements
from search.compiled.cpython import Addresses, ask
from search.errors import InputError
from search.formulation import checked_state
from search.games.game import Evaluation, Game, State

MAX_MOVES = 10_000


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


@functools.cache
def position_type(fields: tuple[tuple[str, str], ...], value: str) -> np.dtype[Any]:
    return np.dtype([*fields, ("promise", value)], align=True)


@dataclass(frozen=True)
class Builtin:
    """An evaluation function of a built-in game: in plain Python, and as an object with `evaluate` for the loop."""

    function: Evaluation
    evaluator: Any

    def __call__(self, game: Game, state: State) -> float:
        return self.function(game, state)


@implements(Rules)
class PythonRules(NamedTuple):
    """A position is its `place` in a list of states that mirrors the loop's stack. The fields are Python functions."""

    is_over: int
    worth: int
    list_children: int
    number: int

    def ended(self, position: Record) -> bool:
        return ask(self.is_over, position.place) != 0

    def utility(self, position: Record) -> float:
        return ask(self.worth, position.place)

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        count = int(ask(self.list_children, position.place, first))
        for place in range(first, first + count):
            positions[place].place = place
        return count

    def key(self, position: Record) -> int:
        return int(ask(self.number, position.place))


def interpret(game: Game, addresses: Addresses) -> Encoding:
    """Only a transposition table makes it remember states that are off the stack."""
    states: list[State] = [None]
    numbers: dict[State, int] = {}
    children: list[State] = []  # of the position last asked about

    def is_over(place: int, _: int) -> bool:
        children[:] = [child for _, child in legal_moves(game, states[place])]
        return not children

    def list_children(place: int, first: int) -> int:
        states[first:] = children
        return len(children)

    def encode(state: State) -> tuple[int]:
        states[:] = [state]
        return (0,)

    def worth(place: int, _: int) -> float:
        return checked_value(game.utility(states[place]), "utility", states[place])

    def number(place: int, _: int) -> int:
        return numbers.setdefault(checked_state(states[place]), len(numbers) + 1)

    rules = PythonRules(
        is_over=addresses.of(is_over),
        worth=addresses.of(worth),
        list_children=addresses.of(list_children),
        number=addresses.of(number),
    )
    return Encoding(rules, (("place", "i8"),), encode, lambda position: states[position["place"]], MAX_MOVES, False)


@compiled
class PythonEvaluation(NamedTuple):
    """`function` is given the position's place in the loop's stack."""

    function: int

    def evaluate(self, positions: Array, place: int) -> float:
        return ask(self.function, place)


def legal_moves(game: Game, state: State) -> list[tuple[Any, State]]:
    moves = list(islice(game.successors(state) or (), MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise InputError(f"The position {state!r} has more than {MAX_MOVES:,} moves, which is the limit.")
    for move in moves:
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise InputError(f"successors({state!r}) gave {move!r}, which is not (move, next state).")
    return moves


def checked_value(value: Any, source: str, state: State) -> float:
    if not hasattr(value, "__float__") or math.isnan(value):
        raise InputError(
            f"The {source} of {state!r} is {'NaN' if value != value else repr(value)}. It must be a number."
        )
    return float(value)
