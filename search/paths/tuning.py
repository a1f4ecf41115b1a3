"""Optional hints that make a compiled problem or heuristic quicker. They never change an answer or a counter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from search.compiled import Array
from search.compiled.packing import Code


class SpaceHints(Protocol):
    def noted(self, action: int) -> int:
        """What a node keeps of the action that made it. `actions` gets it back as `last`."""
        return action

    def goes_back(self, child: Code, grandparent: Code) -> bool:
        """Whether a move undoes the last one. A space that never offers such a move need not compare."""
        return bool(child == grandparent)

    def expect(self, state: Code) -> None:
        """This state will be expanded soon, so its data can be fetched from memory."""

    def padded(self) -> bool:
        """Whether inapplicable actions stay put, so that `result` is safe for any action."""
        return False


class EstimatorHints(Protocol):
    estimate: Any

    def update(self, space: Any, state: Code, h: float, action: int, child: Code) -> float:
        """The child's estimate, for heuristics that get it sooner from the parent's."""
        return self.estimate(space, child)

    def prices_out(self) -> bool:
        """Whether `update` puts the result of an inapplicable action beyond any bound, which saves a branch."""
        return False

    def ceiling(self) -> int | None:
        """If every estimate is a whole number from 0 up, the most that one can be."""
        return None


@dataclass(kw_only=True)
class EncodingHints:
    action_type: str = "u4"  # a narrower type saves memory
    effort: int = 1  # how many times longer than usual one child may take, so that slices start short enough
    max_step_cost: int | None = None  # if all costs are whole
    stride: float | None = None  # the most that a usual action costs, if OPEN may grow large
    shallow: bool = False  # memory runs out long before a search ordered by g is 30,000 steps deep
    size: int | None = None  # if the codes are 0, 1, ... size - 1
    origin: Callable[[Any], int] = lambda state: 0  # the `last` action of a start state
    label: Callable[[Array], list[Any]] | None = None  # names actions, if their numbers alone tell
    fill: Callable[[Array], Array] | None = None  # puts into a trail the steps that the space's actions skip
    encode_all: Callable[[Sequence[Any]], Array] | None = None  # `encode` for many states, if there is a faster way
    forget: Callable[[list[Array], int], bool] | None = None  # see `Interner.forget`
    cells: Callable[[], Any] | None = None  # makes the `Cells` that unpack a state for a user's compiled heuristic
    variant: Any = None  # whatever the problem's heuristics need to know of this encoding
