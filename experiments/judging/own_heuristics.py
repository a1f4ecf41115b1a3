"""A user's heuristic may change the problem, or give one state different values. The judge must allow for both."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from experiments.specs import Config
from search.errors import InputError
from search.formulation import Formulation, State
from search.heuristics import Heuristic
from search.snapshot import Snapshot, is_built_in, unchanged

MAX_REPEATED = 256  # states that are estimated a second time


def protected(config: Config, problem: Formulation) -> AbstractContextManager[Snapshot | None]:
    """What a user's heuristic does to the problem in this block is undone at its end."""
    if config.heuristic in (None, "zero") or is_built_in(problem.heuristics.get(str(config.heuristic))):
        return nullcontext()
    return unchanged(problem)


class Observed:
    """A heuristic that remembers its first values, to see whether it gives them again."""

    def __init__(self, heuristic: Heuristic) -> None:
        self.heuristic = heuristic
        self.first: list[tuple[State, float]] = []

    def __call__(self, problem: Any, state: State) -> float:
        h = self.heuristic(problem, state)
        if len(self.first) < MAX_REPEATED:
            self.first.append((state, h))
        return h

    def unsteadiness(self, problem: Any) -> str | None:
        """What shows that the heuristic is not a function of the state, if anything does."""
        for state, h in self.first:
            again = self.heuristic(problem, state)
            if again != h:
                return f"The heuristic gave {h} for {state!r}, and later {again}."
        return None

    def require_steady(self, problem: Any) -> None:
        if fault := self.unsteadiness(problem):
            raise InputError(fault)
