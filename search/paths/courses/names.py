"""Our problems under the names that the courses' strategies and heuristics call."""

import inspect
import math
from collections.abc import Callable, Iterable
from typing import Any

from search.formulation import State
from search.paths.arrays.problem import ArrayProblem
from search.paths.problem import Move, Problem
from search.snapshot import is_built_in

MAX_REMEMBERED = 2**16  # states whose moves are kept
Uncounted = Callable[..., Any]  # of (function, *arguments): calls it, and not as the strategy's work


class CourseNames:
    """`getSuccessors` and `actions` expand a state. To ask for a move's result or cost is no further work."""

    def __init__(self, problem: Problem, uncounted: Uncounted = lambda function: function()) -> None:
        self._problem = problem
        self._uncounted = uncounted
        self._moves: dict[State, list[Move]] = {}
        self.used_cs188 = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._problem, name)

    def _expand(self, state: State) -> list[Move]:
        if len(self._moves) >= MAX_REMEMBERED:
            self._moves.clear()
        self._moves[state] = list(self._problem.successors(state))
        return self._moves[state]

    def _move(self, state: State, action: Any) -> Move | None:
        """Of several moves with one name, the cheapest."""
        if state not in self._moves:
            self._uncounted(lambda: self._expand(state))
        fitting = [move for move in self._moves[state] if move[0] == action]
        return min(fitting, key=lambda move: move[2], default=None)

    def _legal_move(self, state: State, action: Any) -> Move:
        move = self._move(state, action)
        if move is None:
            raise ValueError(f"{action!r} is not a move from {state!r}.")
        return move

    # CS188

    def getStartState(self) -> State:
        self.used_cs188 = True
        return self._problem.start

    def getSuccessors(self, state: State) -> list[tuple[State, Any, float]]:
        return [(child, action, cost) for action, child, cost in self._expand(state)]

    def isGoalState(self, state: State) -> bool:
        return self._problem.is_goal(state)

    def getCostOfActions(self, actions: Iterable[Any]) -> float:
        """Infinite if they cannot be played."""
        state = self._problem.start
        total: float = 0
        for action in actions:
            move = self._move(state, action)
            if move is None:
                return math.inf
            _, state, cost = move
            total += cost
        return total

    # Some copies of the course spell them so.
    get_start_state = getStartState
    get_successors = getSuccessors
    is_goal_state = isGoalState
    get_cost_of_actions = getCostOfActions

    # aima-python and simpleai

    @property
    def initial(self) -> State:
        return self._problem.start

    def actions(self, state: State) -> list[Any]:
        return [action for action, _, _ in self._expand(state)]

    def result(self, state: State, action: Any) -> State:
        return self._legal_move(state, action)[1]

    def action_cost(self, state: State, action: Any, child: State) -> float:
        return self._legal_move(state, action)[2]

    def path_cost(self, so_far: float, state: State, action: Any, child: State) -> float:
        return so_far + self.action_cost(state, action, child)

    def state_representation(self, state: State) -> str:
        return self._problem.describe(state)

    def action_representation(self, action: Any) -> str:
        return str(action)

    initial_state = initial
    goal_test = isGoalState
    cost = action_cost


NAMES = [name for name in vars(CourseNames) if not name.startswith("_")]


def lend(problem: Problem, members: dict[str, Any], replace_ours: bool) -> None:
    """Add to a problem whose class was made for one run. What it has already stays, as its rules may need that."""
    for name, member in members.items():
        own = inspect.getattr_static(problem, name, None)
        if own is None or (replace_ours and is_built_in(own)):
            setattr(type(problem), name, staticmethod(member) if callable(member) else member)
    if isinstance(problem, ArrayProblem):
        problem.actions = _Actions(problem.actions, members["actions"])


class _Actions(int):
    """An `ArrayProblem`'s rules take `actions` for a number, and the courses' strategies call it."""

    of_state: Callable[[State], list[Any]]

    def __new__(cls, count: int, of_state: Callable[[State], list[Any]] | None = None) -> "_Actions":
        actions = super().__new__(cls, count)
        vars(actions)["of_state"] = of_state
        return actions

    def __call__(self, state: State) -> list[Any]:
        return self.of_state(state)
