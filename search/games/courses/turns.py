"""What the courses' games share: their rules are `actions` and `result`, and their utility is for a named player."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from search.errors import InputError
from search.formulation import State
from search.games.counting import Meter
from search.games.game import Evaluation, Game, checked_value, key


@dataclass(frozen=True, repr=False)
class Turn:
    """A course's state, and whose turn it is. The state alone may not tell that once the game is over."""

    state: State = field(compare=False)
    side: int  # 1 for the player whom the utility is for, and -1 for the other
    key: Hashable

    def __repr__(self) -> str:
        return repr(self.state)

    def require_unchanged(self) -> None:
        if _is_board(self.state) and key(self.state) != self.key:
            raise InputError("result() changes the state that it is given. It must change a deep copy.")


def _is_board(state: State) -> bool:
    """A list of marks, or of rows of them. Its key is the same each time."""
    return type(state) is list and all(isinstance(part, Hashable) or _is_board(part) for part in state)


def turn_of(state: State, side: int) -> Turn:
    return Turn(state, side, key(state))


class CourseGame(Game):
    """`rules` is the user's own game."""

    rules: Any

    def player(self, state: State) -> Any:
        raise NotImplementedError

    def is_over(self, state: State) -> bool:
        raise NotImplementedError

    def worth(self, state: State) -> Any:
        """The utility for the named player."""
        raise NotImplementedError

    def successors(self, turn: Turn) -> Iterable[tuple[Any, Turn]]:
        state = turn.state
        turn.require_unchanged()  # by an earlier search
        if self.is_over(state):
            return []
        actions = self.rules.actions(state)
        if isinstance(actions, set | frozenset):  # its order may differ from one process to the next
            actions = sorted(actions, key=repr)
        children = [(action, self.rules.result(state, action)) for action in actions or ()]
        self._check(turn, [child for _, child in children])
        return [(action, turn_of(child, -turn.side)) for action, child in children]

    def _check(self, turn: Turn, children: list[State]) -> None:
        """Name the faults that would otherwise give a wrong value."""
        state = turn.state
        if not children:
            raise InputError(f"The game is not over at {state!r}, but it has no action there.")
        turn.require_unchanged()
        mover = self.player(state)
        for child in children:
            if not self.is_over(child) and self.player(child) == mover:
                raise InputError(f"The players must take turns, but {mover!r} moves again at {child!r}.")

    def utility(self, turn: Turn) -> float:
        return turn.side * checked_value(self.worth(turn.state), "utility", turn.state)

    def describe(self, turn: Turn) -> str:
        return str(turn.state)

    def on_states(self, evaluation: Evaluation) -> Evaluation:
        """A user's evaluation is given the user's own game and state."""
        return lambda game, turn: evaluation(self.rules, turn.state)


def counted_rules(meter: Meter, rules: dict[str, Callable[..., Any]]) -> dict[str, Callable[..., Any]]:
    """A course's functions of a state, by name. `actions` and `utility` count, but not when another rule calls them."""

    def counted(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
        def call(state: State, *arguments: Any, **keywords: Any) -> Any:
            work = partial(rule, state, *arguments, **keywords)
            if name == "actions":
                return meter.list_moves(work, state)
            return meter.evaluate(work, state) if name == "utility" else meter.uncounted(work)

        return call

    return {name: counted(name, rule) for name, rule in rules.items()}
