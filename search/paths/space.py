"""What the compiled loops need of a problem and of a heuristic. `tuning.py` has optional hints for more speed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from search.compiled import Record, implements
from search.compiled.packing import Code
from search.paths.tuning import EncodingHints, EstimatorHints, SpaceHints


class Space(SpaceHints, Protocol):
    """A problem's rules over packed states and numbered actions."""

    def actions(self, state: Code, last: int) -> range:
        """The actions to try. `last` is the one that led here."""

    def applicable(self, state: Code, action: int) -> bool:
        return True

    def result(self, state: Code, action: int) -> Code:
        """The state that an applicable action leads to."""

    def cost(self, state: Code, action: int) -> float:
        return 1

    def is_goal(self, state: Code) -> bool: ...


class Estimator(EstimatorHints, Protocol):
    """A heuristic over packed states."""

    def estimate(self, space: Any, state: Code) -> float: ...


@implements(Estimator)
class Zero(NamedTuple):
    value: int = 0

    def estimate(self, space: Any, state: Code) -> int:
        return 0

    def ceiling(self) -> int:
        return 0


@dataclass
class Encoding(EncodingHints):
    """A problem in the form that the loops take, and the way back from it."""

    space: Any  # a Space
    encode: Callable[[Any], Code]
    decode: Callable[[Code], Any]
    widest: int  # the most actions in one state
    state_type: Any = "i8"
    unit_costs: bool = False  # every action costs 1

    def state_of(self, node: Record) -> Any:
        """The state of a node that a loop has stored."""
        code = node["state"].tolist()
        return self.decode(tuple(code) if isinstance(code, list) else code)
