"""What the compiled loops need of a problem and of a heuristic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from search.compiled import Array, implements
from search.compiled.packing import Code

Action = Any  # a whole number, of whatever width the loop holds it in


class Space(Protocol):
    """A problem's rules over packed states and numbered actions."""

    def actions(self, state: Code, last: int) -> range:
        """The actions to try. `last` is the one that led here, as `noted`."""

    def applicable(self, state: Code, action: Action) -> bool:
        return True

    def result(self, state: Code, action: Action) -> Code:
        """The next state. The action is applicable, unless the space is `padded`."""

    def cost(self, state: Code, action: Action) -> float:
        return 1

    def is_goal(self, state: Code) -> bool: ...

    def noted(self, action: Action) -> int:
        """What a node keeps of the action that made it."""
        return action

    def goes_back(self, child: Code, grandparent: Code) -> bool:
        """Whether a move undoes the last one. A space that never offers such a move need not compare."""
        return bool(child == grandparent)

    def expect(self, state: Code) -> None:
        """A hint that this state will be expanded soon."""

    def padded(self) -> bool:
        """Whether inapplicable actions stay put, so that `result` is safe for any action."""
        return False


class Estimator(Protocol):
    """A heuristic over packed states."""

    def estimate(self, space: Any, state: Code) -> float: ...

    def update(self, space: Any, state: Code, h: float, action: Action, child: Code) -> float:
        """The child's estimate, for heuristics that get it sooner from the parent's."""
        return self.estimate(space, child)

    def prices_out(self) -> bool:
        """Whether `update` puts the result of an inapplicable action beyond any bound, which saves a branch."""
        return False

    def ceiling(self) -> int | None:
        """If every estimate is a whole number from 0 up, the most that one can be."""
        return None


@implements(Estimator)
class Zero(NamedTuple):
    value: int = 0

    def estimate(self, space: Any, state: Code) -> int:
        return 0

    def ceiling(self) -> int:
        return 0


@dataclass
class Encoding:
    """A problem in the form that the loops take, and the way back from it."""

    space: Any  # a Space
    encode: Callable[[Any], Code]
    decode: Callable[[Code], Any]
    widest: int  # the most actions in one state
    effort: int = 1  # how many times longer than usual one child may take, so that slices start short enough
    state_type: Any = "i8"
    action_type: str = "u4"
    unit_costs: bool = False
    max_step_cost: int | None = None  # the most that an action costs, if all costs are whole
    stride: float | None = None  # the most that a usual action costs, if OPEN may grow large
    shallow: bool = False  # memory runs out long before a search ordered by g is 30,000 steps deep
    size: int | None = None  # if the codes are 0, 1, ... size - 1
    origin: Callable[[Any], int] = lambda state: 0  # the `last` action of a start state
    label: Callable[[Array], list[Any]] | None = None  # names actions, if their numbers alone tell
    fill: Callable[[Array], Array] | None = None  # puts into a trail the steps that the space's actions skip
    encode_all: Callable[[Sequence[Any]], Array] | None = None  # `encode` for many states, if there is a faster way
    forget: Callable[[list[Array]], None] | None = None  # frees all states but these, if states take memory
    variant: Any = None  # whatever the problem's heuristics need to know of this encoding
