"""Counts the work of a user's strategy: moves listed in either direction, and the searches that it calls."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from search.budget import Limits, OutOfBudget
from search.formulation import State, has_own
from search.metering import BaseMeter, plain, with_methods
from search.paths.problem import Move, Problem, checked_moves
from search.paths.running.task import Task, ordered_successors
from search.result import Status

Rule = Callable[[State], Iterable[Move]]


class Meter(BaseMeter):
    """The account of one run of a user's strategy."""

    def __init__(self, task: Task) -> None:
        super().__init__(task.budget)
        self.task = task
        self.from_goal = False  # whether it has searched backward
        self._all_counted = True  # no search that it called had unknown counters
        self._forward = array("q")  # the hash of each state expanded. The states themselves could fill the memory
        self._backward = array("q")

    def counted(self, problem: Problem, backward: bool = False) -> Problem:
        """A copy whose expansions count."""
        methods: dict[str, Any] = {
            "successors": self._counted_rule(problem, "successors", backward),
            "reversed": lambda this: self._reversed(this, backward),
            "state_graph": Problem.state_graph,  # it is the judge's
        }
        if has_own(problem, "predecessors"):
            methods["predecessors"] = self._counted_rule(problem, "predecessors", not backward)
        return with_methods(problem, methods | {"_is_reversed": backward})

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

    def __call__(self, run: Callable[[Any, Limits], Any], problem: Any, limits: Limits) -> Any:
        if not self.counting:
            return run(plain(problem), limits)
        budget = self.task.budget
        counters = self.task.counters
        result = self.uncounted(run, plain(problem), self.within_budget(limits, expanded=counters.expanded))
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
