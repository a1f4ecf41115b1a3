"""Plain-Python games and evaluations, called from the compiled loop."""

from typing import NamedTuple

from search.compiled import Array, Record, compiled, implements
from search.compiled.cpython import Addresses, ask
from search.formulation import checked_state
from search.games.game import MAX_MOVES, Game, State, checked_value, legal_moves
from search.games.rules import Encoding, Rules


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
