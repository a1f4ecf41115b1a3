"""A course's heuristic as a function of (problem, state). Its parameters tell its style."""

import inspect
from collections.abc import Callable
from typing import Any

from search.formulation import State
from search.heuristics import Heuristic
from search.own_functions import arguments_of
from search.paths.courses.names import CourseNames
from search.paths.courses.problems import CourseProblem
from search.paths.courses.states import Node
from search.paths.problem import Problem

PROBLEM = ("problem", "prob")
STATE = ("state", "position", "pos")


def restyled(function: Callable[..., Any]) -> Heuristic:
    """`h(state, problem)` is CS188's, `h(node)` is aima's and `h(state)` is simpleai's. Any other is returned."""
    arguments = arguments_of(function)
    if any(argument.kind is argument.VAR_POSITIONAL for argument in arguments):
        return function
    names = [argument.name for argument in arguments]
    if len(names) == 2 and (names[0] in STATE or names[1] in PROBLEM or names == ["s", "p"]):
        return lambda problem, state: function(state, _as_cs188(problem))
    if len(names) != 1 or names[0] in PROBLEM:
        return function
    if names == ["node"] or (names[0] not in STATE and _reads_state(function)):
        return lambda problem, state: function(Node(state))
    return lambda problem, state: function(state)


def _as_cs188(problem: Problem) -> Any:
    return problem.original if isinstance(problem, CourseProblem) else CourseNames(problem)


def _reads_state(function: Callable[..., Any]) -> bool:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and "state" in code.co_names


def state_among(arguments: tuple[Any, ...], start: State) -> State:
    """The state that a strategy asks its heuristic about, in any of the styles."""
    asked = arguments[0] if isinstance(arguments[-1], Problem) else arguments[-1]
    is_node = type(asked) is not type(start) and hasattr(asked, "state")
    return asked.state if is_node else asked
