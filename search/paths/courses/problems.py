"""A course's problem as one of ours. Each style is known by the names that it has."""

import inspect
import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from search.errors import InputError
from search.formulation import State
from search.own_functions import parameters_of
from search.paths.courses.states import Node, hashable
from search.paths.problem import Move, Problem

CS188_SPELLINGS = [
    ("getStartState", "getSuccessors", "isGoalState"),
    ("get_start_state", "get_successors", "is_goal_state"),
]


class CourseProblem(Problem):
    """Any attribute that it lacks is that of the `original`, so a heuristic finds the walls or the map there."""

    def __init__(self, original: Any, start: State, goal_test: str) -> None:
        self.original = original
        self.start = hashable(start)
        self._goal_test = goal_test

    def __getattr__(self, name: str) -> Any:
        if name in ("original", "heuristic") or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.original, name)

    def is_goal(self, state: State) -> bool:
        return bool(getattr(self.original, self._goal_test)(state))


class CS188Problem(CourseProblem):
    def __init__(self, original: Any, get_start: str, get_successors: str, goal_test: str) -> None:
        """The arguments name its methods."""
        super().__init__(original, getattr(original, get_start)(), goal_test)
        self._get_successors = get_successors

    def successors(self, state: State) -> Iterable[Move]:
        for move in getattr(self.original, self._get_successors)(state):
            if not isinstance(move, tuple | list) or len(move) != 3:
                raise InputError(f"getSuccessors({state!r}) gave {move!r}, which is not (next state, action, cost).")
            child, action, cost = move
            yield action, hashable(child), cost


class AimaProblem(CourseProblem):
    """Both editions of aima-python, and simpleai, which was made after it. They differ only in names."""

    def __init__(self, original: Any, start: State, goal_test: str) -> None:
        super().__init__(original, start, goal_test)
        self._cost = _most_specific(original, "action_cost", "path_cost", "cost")
        if self._cost is None:
            _refuse_other_costs(original)
        self.heuristics = _heuristics(original)
        self.usual_heuristic = _most_specific(original, "h", "heuristic") or "zero"

    def successors(self, state: State) -> Iterable[Move]:
        for action in self.original.actions(state):
            child = self.original.result(state, action)
            yield action, hashable(child), self._step_cost(state, action, child)

    def describe(self, state: State) -> str:
        return getattr(self.original, "state_representation", str)(state)

    def _step_cost(self, state: State, action: Any, child: State) -> float:
        if self._cost is None:
            return 1
        if self._cost != "path_cost":
            return getattr(self.original, self._cost)(state, action, child)
        step = self.original.path_cost(0, state, action, child)
        if not math.isclose(self.original.path_cost(1, state, action, child), 1 + step):
            raise InputError(f"path_cost(c, ...) must be c plus the cost of the step, and is not for {action!r}.")
        return step


def adapted(thing: Any) -> Problem | None:
    """None if it is in no course's style."""
    if isinstance(thing, type):
        return None
    for names in CS188_SPELLINGS:
        if _has(thing, *names):
            return CS188Problem(thing, *names)
    goal_test = _most_specific(thing, "goal_test", "is_goal")
    if goal_test and _has(thing, "actions", "result"):
        for name in ("initial", "initial_state"):
            if hasattr(thing, name):
                return AimaProblem(thing, getattr(thing, name), goal_test)
    return None


def _has(thing: Any, *methods: str) -> bool:
    return all(callable(getattr(thing, name, None)) for name in methods)


def _most_specific(thing: Any, *methods: str) -> str | None:
    """Of several names for one method, the one that the user wrote, and not a base class's default."""
    for owner in (thing, *type(thing).__mro__):
        for name in methods:
            if name in getattr(owner, "__dict__", ()) and _has(thing, name):
                return name
    return None


def _methods(thing: Any) -> list[str]:
    names = [name for name, _ in inspect.getmembers(type(thing), inspect.isfunction)]
    return [name for name in names if not name.startswith("_")]


def _refuse_other_costs(original: Any) -> None:
    """To take each step for 1 would give a wrong answer."""
    for name in _methods(original):
        if "cost" in name.lower():
            raise InputError(f"The method {name} is not understood. Name it action_cost(self, state, action, child).")


def _heuristics(original: Any) -> dict[str, Callable[..., float]]:
    """`h`, `heuristic`, and each other method of a node alone, such as `h1(self, node)`."""
    found: dict[str, Callable[..., float]] = {}
    for name in dict.fromkeys(["h", "heuristic", *_methods(original)]):
        if _has(original, name):
            takes = [parameter.name for parameter in parameters_of(getattr(original, name))]
            if takes == ["node"] or (name == "h" and takes != ["state"]):
                found[name] = partial(_of_node, name)
            elif name in ("h", "heuristic"):
                found[name] = partial(_of_state, name)
    return found


def _of_node(name: str, problem: CourseProblem, state: State) -> float:
    return getattr(problem.original, name)(Node(state))


def _of_state(name: str, problem: CourseProblem, state: State) -> float:
    return getattr(problem.original, name)(state)
