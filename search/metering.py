"""What counting the work of a user's own strategy takes, in every family."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Real
from typing import Any, TypeVar

from search.budget import MEGABYTE, Budget, Limits
from search.catalog import METER, Run
from search.costs import tidy
from search.errors import InputError
from search.formulation import Formulation
from search.snapshot import Snapshot

P = TypeVar("P", bound=Formulation)


def with_methods(problem: P, methods: dict[str, Any]) -> P:
    """A copy with other methods. They belong to its class, so the copies that a strategy makes have them too."""
    kind = type(problem)
    about = {"_plain_class": kind, "__slots__": (), "__module__": kind.__module__}
    changed = _as(type(kind.__name__, (kind,), methods | about), problem)
    for name in methods:
        vars(changed).pop(name, None)  # a rule that was set on the instance would hide the method
    return changed


def plain(problem: Any) -> Any:
    """A problem that `with_methods` made, as it is now but with the methods of its own class."""
    kind = vars(type(problem)).get("_plain_class")
    return _as(kind, problem) if kind else problem


def _as(kind: type, problem: P) -> P:
    """A shallow copy of another class."""
    other = copy.copy(problem)
    object.__setattr__(other, "__class__", kind)
    return other


class BaseMeter:
    """The account of one run of a user's strategy. Each family adds what it counts."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.own_counters: dict[str, float] = {}
        self.counting = True
        self.setup_seconds = 0.0

    @contextmanager
    def running(self, problem: Formulation) -> Iterator[None]:
        """Count the work of the block, and then undo what it did to the problem."""
        with self._as_setup():
            self.snapshot = Snapshot(problem)
        token = METER.set(self)
        try:
            yield
        finally:
            METER.reset(token)
            self.counting = False
            with self._as_setup():
                self.snapshot.restore()

    @contextmanager
    def _as_setup(self) -> Iterator[None]:
        """The time of the block is not part of the search."""
        before = self.budget.elapsed
        yield
        spent = self.budget.elapsed - before
        self.budget.began += spent
        self.setup_seconds += spent

    def uncounted(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call a function whose own work is not the strategy's, such as the heuristic."""
        before = self.counting
        self.counting = False
        try:
            return function(*arguments)
        finally:
            self.counting = before

    def __call__(self, run: Run, problem: Any, limits: Limits) -> Any:
        """Run a search that the strategy calls, within what is left of its budget, and count it."""
        raise NotImplementedError

    def within_budget(self, limits: Limits, **spent: int) -> Limits:
        """These limits, cut down to what is left. `spent` has the counts so far, such as `expanded`."""
        budget = self.budget
        left = {"seconds": max(budget.seconds - budget.elapsed, 0), "memory_mb": budget.bytes / MEGABYTE}
        left |= {name: getattr(budget, name) - count for name, count in spent.items()}
        asked = {name: value for name, value in vars(limits).items() if value is not None}
        tighter: dict[str, Any] = {name: min(most, asked.get(name, most)) for name, most in left.items()}
        return replace(limits, **tighter)


def report_counters(**counters: float) -> None:
    """Inside your strategy, report counters of its own. Each becomes a column `own_NAME`, with its latest value.

    >>> import search
    >>> def give_up(problem, heuristic):
    ...     report_counters(restarts=3)
    >>> search.solve(search.Hanoi(), give_up).own_counters
    {'restarts': 3}
    """
    for name, value in counters.items():
        if not name.isidentifier():
            raise InputError(f"A counter's name has only letters, digits and _, and {name!r} has more.")
        if not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(f"The counter {name} must be a finite number, not {value!r}.")
    meter = METER.get()
    if isinstance(meter, BaseMeter):
        meter.own_counters |= {name: tidy(value) for name, value in counters.items()}
