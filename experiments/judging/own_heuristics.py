"""A user's heuristic may change the problem, or give one state different values. The judge must allow for both."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from experiments.specs import Config
from search.errors import InputError
from search.formulation import Formulation, State
from search.snapshot import Snapshot, unchanged

MAX_REPEATED = 1000  # states that are estimated a second time


def is_own(config: Config) -> bool:
    """Whether the heuristic may be a user's code: a function of a file, or a part of the user's problem."""
    return config.heuristic not in (None, "zero") and ".py:" in f"{config.heuristic} {config.dataset.problem}"


def protected(config: Config, problem: Formulation) -> AbstractContextManager[Snapshot | None]:
    """What a user's heuristic does to the problem in this block is undone at its end."""
    return unchanged(problem) if is_own(config) else nullcontext()


def require_steady(problem: Any, estimate: Callable[[Any, State], float], first: Iterable[tuple[State, float]]) -> None:
    """Raise an error unless the heuristic gives these states the values that it gave them first."""
    for state, h in first:
        again = float(estimate(problem, state))
        if again != h:
            raise InputError(f"The heuristic gave {h:.17g} for {state!r}, and then {again:.17g}.")
