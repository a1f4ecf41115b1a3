"""Counts the work of a user's strategy: moves listed in either direction, and the searches that it calls."""

import copy
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from search.budget import MEGABYTE, Limits, OutOfBudget
from search.formulation import State
from search.paths.problem import Move, Problem, checked_moves
from search.paths.running.task import Task, ordered_successors
from search.result import Status
from search.snapshot import Snapshot

Rule = Callable[[State], Iterable[Move]]


def plain(problem: Any) -> Any:
    """A problem that `Meter.counted` made, as it is now but without the counting."""
    kind = vars(type(problem)).get("_plain_class")
    return _as(kind, problem) if kind else problem


def _as(kind: type, problem: Problem) -> Problem:
    """A shallow copy of another class."""
    other = copy.copy(problem)
    object.__setattr__(other, "__class__", kind)
    return other


class Meter:
    """The account of one run of a user's strategy."""

    def __init__(self, task: Task, snapshot: Snapshot) -> None:
        self.task = task
        self.snapshot = snapshot
        self.own_counters: dict[str, float] = {}
        self.from_goal = False  # whether it has searched backward
        self.counting = True
        self._all_counted = True  # no search that it called had unknown counters
        self._forward = array("q")  # the hash of each state expanded. The states themselves could fill the memory
        self._backward = array("q")

    def counted(self, problem: Problem, backward: bool = False) -> Problem:
        """A copy whose expansions count. Its class does the counting, so copies that the strategy makes count too."""
        kind = type(problem)
        methods = {
            "successors": self._counted_rule(problem, "successors", backward),
            "reversed": lambda this: self._reversed(this, backward),
            "state_graph": Problem.state_graph,  # it is the judge's
        }
        if kind.predecessors is not Problem.predecessors or "predecessors" in vars(problem):
            methods["predecessors"] = self._counted_rule(problem, "predecessors", not backward)
        about = {"_plain_class": kind, "_is_reversed": backward, "__slots__": (), "__module__": kind.__module__}
        counted = _as(type(kind.__name__, (kind,), methods | about), problem)
        for name in methods:
            vars(counted).pop(name, None)  # a rule that was set on the instance would hide the method
        return counted

    def _counted_rule(self, problem: Problem, name: str, backward: bool) -> Callable[[Problem, State], Iterable[Move]]:
        on_instance = vars(problem).get(name)
        of_class = getattr(type(problem), name)
        order = str(self.task.convention.order)

        def rule(this: Problem, state: State) -> Iterable[Move]:
            if not self.counting:
                return on_instance(state) if on_instance else of_class(this, state)
            moves = ordered_successors(this, order) if name == "successors" else this.predecessors
            return self._expand(moves, state, backward)

        return rule

    def _reversed(self, problem: Problem, backward: bool) -> Problem:
        turned = plain(problem).reversed()
        self.snapshot.add(turned)
        self.from_goal = True
        return self.counted(turned, not backward)

    def _expand(self, rule: Rule, state: State, backward: bool) -> list[Move]:
        budget = self.task.budget
        counters = self.task.counters
        if counters.expanded >= budget.expanded:
            raise OutOfBudget(Status.NODE_LIMIT)
        budget.check(budget.elapsed)
        moves = self.uncounted(lambda: list(checked_moves(state, rule(state))))
        if self.task.watcher:
            self.task.watcher((state, backward))
        self._note([state], backward)
        counters.expanded += 1
        counters.generated += len(moves)
        return moves

    def _note(self, states: Iterable[State], backward: bool) -> None:
        self.from_goal |= backward
        (self._backward if backward else self._forward).extend(map(_hash, states))

    def uncounted(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call a function whose own work is not the strategy's, such as the heuristic."""
        before = self.counting
        self.counting = False
        try:
            return function(*arguments)
        finally:
            self.counting = before

    def __call__(self, run: Callable[[Any, Limits], Any], problem: Any, limits: Limits) -> Any:
        """Run a search that the strategy calls, within what is left of its budget, and count it."""
        if not self.counting:
            return run(plain(problem), limits)
        budget = self.task.budget
        counters = self.task.counters
        result = self.uncounted(run, plain(problem), self._within_budget(limits))
        if result.expanded is None:
            self._all_counted = False
        else:
            counters.expanded += result.expanded
            counters.generated += max(result.generated - 1, 0)  # the start is counted once
            path = getattr(result, "states", None) or [problem.start]
            self._note(path, getattr(type(problem), "_is_reversed", False))
        if result.status == Status.NODE_LIMIT and counters.expanded >= budget.expanded:
            raise OutOfBudget(Status.NODE_LIMIT)
        budget.check(budget.elapsed)
        return result

    def _within_budget(self, limits: Limits) -> Limits:
        budget = self.task.budget
        left = {
            "seconds": max(budget.seconds - budget.elapsed, 0),
            "expanded": budget.expanded - self.task.counters.expanded,
            "memory_mb": budget.bytes / MEGABYTE,
        }
        asked = {name: value for name, value in vars(limits).items() if value is not None}
        tighter: dict[str, Any] = {name: min(most, asked.get(name, most)) for name, most in left.items()}
        return replace(limits, **tighter)

    def saw_all_work(self, path: Sequence[State] | None) -> bool:
        """Whether each step of the solution was listed here, from one of its ends. Without one, whether any was."""
        if not self._all_counted:
            return False
        if path is None:
            return bool(self._forward or self._backward) or self.task.budget.expanded == 0
        hashes = np.array([_hash(state) for state in path], "i8")
        listed = np.isin(hashes[:-1], self._forward) | np.isin(hashes[1:], self._backward)
        return bool(listed.all())


def _hash(state: State) -> int:
    try:
        return hash(state)
    except TypeError:  # a list that the strategy made, which the rules happen to take
        return 0
