"""What a run returns, in every family."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proved
    CUTOFF = "cutoff"  # a depth bound hid part of the space
    STUCK = "stuck"  # an incomplete strategy gave up
    TIMEOUT = "timeout"
    NODE_LIMIT = "node_limit"
    MEMORY_LIMIT = "memory_limit"
    ERROR = "error"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(kw_only=True)
class Result:
    """How a run ended and what it took. None means that a figure does not apply or is not known."""

    status: Status
    cost: float | None = None
    depth: int | None = None
    expanded: int | None = None  # nodes whose successors were generated, repeats included
    generated: int | None = None  # nodes created: the start once, and duplicates that were then dropped
    reopened: int | None = None
    peak_frontier: int | None = None
    peak_stored: int | None = None
    evaluated: int | None = None  # game leaves, or candidates in local search
    seconds: float = 0.0  # the search alone
    setup_seconds: float = 0.0  # building tables
    message: str = ""
    trace: Any = field(default=None, repr=False)  # every step, if asked for
