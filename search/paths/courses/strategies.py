"""How a user's strategy is called and what its answer means, in our style and in the courses'."""

import functools
import inspect
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from inspect import Parameter
from types import FunctionType, MethodType, ModuleType
from typing import Any

from search.errors import BadSolution, InputError
from search.own_functions import arguments_of, name_of, parameters_of
from search.paths.courses.names import NAMES, CourseNames, Uncounted, lend
from search.paths.problem import Problem
from search.snapshot import names_in, package_of, variables

Function = Callable[..., Any]
HEURISTIC = {"h", "heuristic"}  # the problem's method, in aima and in simpleai
FAILURES = {"none", "false", "-1", "cutoff", "failure"}  # what strategies return for no solution, as text
LIBRARIES = {*sys.stdlib_module_names, "search", "numpy"}  # these never ask a problem for its heuristic


class Caller:
    """A strategy takes the heuristic as an argument, or asks the problem for it, or uses none."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.name = name_of(function)
        arguments = [argument for argument in arguments_of(function) if argument.name != "rng"]
        required = [argument for argument in arguments if argument.default is argument.empty]
        if not arguments or len(required) > 2:
            raise InputError(f"{self.name} must be a function of (problem, heuristic), or of (problem).")
        self.takes_heuristic = len(arguments) > 1 or arguments[0].kind is Parameter.VAR_POSITIONAL
        self.keyword = _keyword(function, arguments[1]) if len(arguments) > 1 else None
        self.informed = self.takes_heuristic or _asks_for_heuristic(inspect.unwrap(function))

    def ask(self, problem: Problem, heuristic: Function, uncounted: Uncounted) -> list[Any] | None:
        """Call the strategy on a problem that was made for this run. Returns the actions, or None."""
        if not self.informed:
            heuristic = self._unexpected
        names = CourseNames(problem, uncounted)
        members = {name: getattr(names, name) for name in NAMES}
        lend(problem, members | {"h": heuristic}, replace_ours=not self.takes_heuristic)

        if self.keyword:
            answer = self.function(problem, **{self.keyword: heuristic})
        elif self.takes_heuristic:
            answer = self.function(problem, heuristic)
        else:
            type(problem).heuristic = staticmethod(heuristic)  # type: ignore[attr-defined]
            answer = self.function(problem)

        actions = self._actions(answer)
        if actions == [] and names.used_cs188 and not problem.is_goal(problem.start):
            return None  # that course's word for failure
        return actions

    def _unexpected(self, *arguments: Any) -> float:
        raise InputError(f"{self.name} uses a heuristic. Give it a second parameter, `heuristic`.")

    def _actions(self, answer: Any) -> list[Any] | None:
        if isinstance(answer, str | int | None) and str(answer).lower() in FAILURES:
            return None
        if hasattr(answer, "parent") and hasattr(answer, "action"):
            return _actions_to(answer)
        if not isinstance(answer, Iterable):
            raise BadSolution(f"{self.name} returned {answer!r}. Return a list of actions, or None.")
        return list(answer)  # a generator does its work only now


def _keyword(function: Function, parameter: Parameter) -> str | None:
    """The name to pass it by, unless it can be the second argument."""
    is_second = parameters_of(function)[1].name == parameter.name and parameter.kind is not Parameter.KEYWORD_ONLY
    return None if is_second or parameter.kind is Parameter.VAR_POSITIONAL else parameter.name


def _actions_to(node: Any) -> list[Any] | None:
    """In aima's fourth edition, a node of infinite cost stands for failure."""
    if getattr(node, "path_cost", 0) == math.inf:
        return None
    actions = []
    while node.parent is not None:
        actions.append(node.action)
        node = node.parent
    return actions[::-1]


def _asks_for_heuristic(function: Function) -> bool:
    """Whether `.h` or `.heuristic` is named in its code, or in the functions and classes that this leads to."""
    waiting: list[Any] = [function, type(function)]
    seen = set()
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen:
            seen.add(id(thing))
            if isinstance(thing, FunctionType) and not HEURISTIC.isdisjoint(names_in(thing.__code__)):
                return True
            waiting += [part for part in _parts(thing) if package_of(part) not in LIBRARIES]
    return False


def _parts(thing: Any) -> Iterator[Any]:
    """What its code may call."""
    if isinstance(thing, FunctionType):
        for value in variables(thing):
            if isinstance(value, ModuleType):
                yield from map(vars(value).get, names_in(thing.__code__))
            else:
                yield value
    elif isinstance(thing, type):
        yield from thing.__bases__
        yield from vars(thing).values()
    elif isinstance(thing, MethodType):
        yield type(thing.__self__)
    elif isinstance(thing, functools.partial):
        yield thing.func
