"""Plain-Python games and evaluations, called from the compiled loop."""

from typing import NamedTuple

from search.compiled import Array, Record, compiled, implements
from search.compiled.cpython import Addresses, ask
from search.formulation import checked_state, has_own
from search.games.game import MAX_MOVES, Game, State, candidate_moves, checked_value, legal_moves
from search.games.rules import Encoding, Rules


@implements(Rules)
class PythonRules(NamedTuple):
    """A position is its `place` in a list of states that mirrors the loop's. Each int is a Python function."""

    is_over: int
    worth: int
    list_children: int
    number: int
    count_moves: int
    narrowed: bool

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

    def hides_moves(self, position: Record, count: int) -> bool:
        return self.narrowed and count < ask(self.count_moves)


def interpret(game: Game, addresses: Addresses) -> Encoding:
    """It keeps a state for each of the loop's positions and, if there is a transposition table, each that is in it."""
    states: list[State] = [None]
    numbers: dict[State, int] = {}
    children: list[State] = []  # of the position last asked about

    def is_over(place: int, _: int) -> bool:
        children[:] = [child for _, child in legal_moves(game, states[place])]
        return not children

    def list_children(place: int, first: int) -> int:
        return put(children, first)

    def list_candidates(place: int, first: int) -> int:
        return put([child for _, child in candidate_moves(game, states[place])], first)

    def put(listed: list[State], first: int) -> int:
        if first > len(states):
            states.extend([None] * (first - len(states)))
        states[first : first + len(listed)] = listed
        return len(listed)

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
        count_moves=addresses.of(lambda *_: len(children)),
        narrowed=False,
    )
    narrowed = rules._replace(list_children=addresses.of(list_candidates), narrowed=True)
    return Encoding(
        rules=rules,
        fields=(("place", "i8"),),
        encode=encode,
        decode=lambda position: states[position["place"]],
        widest=MAX_MOVES,
        whole=False,
        narrowed=narrowed if has_own(game, "candidates") else None,
    )


@compiled
class PythonEvaluation(NamedTuple):
    """`function` is given the position's place in the loop's stack."""

    function: int

    def evaluate(self, positions: Array, place: int) -> float:
        return ask(self.function, place)
