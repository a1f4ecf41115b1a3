"""How a user's strategy is called and what its answer means, in our style and in the courses'."""

import functools
import inspect
import math
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from search.errors import BadSolution, InputError
from search.own_functions import arguments_of, name_of
from search.paths.courses.names import NAMES, CourseNames, Uncounted, lend
from search.paths.problem import Problem
from search.snapshot import is_built_in, names_in, variables

Function = Callable[..., Any]
HEURISTIC = {"h", "heuristic"}  # the problem's method, in aima and in simpleai
FAILURES = {"none", "false", "-1", "cutoff", "failure"}  # what strategies return for no solution, as text


def is_informed(function: Function) -> bool:
    """Whether it takes a heuristic, or asks the problem for one. Refuses a function that is no strategy."""
    arguments = arguments_of(function)
    required = [argument for argument in arguments if argument.default is argument.empty]
    if not arguments or len([argument for argument in required if argument.name != "rng"]) > 2:
        raise InputError(f"{name_of(function)} must be a function of (problem, heuristic), or of (problem).")
    return _heuristic_parameter(function) is not None or _asks_for_heuristic(inspect.unwrap(function))


def _heuristic_parameter(function: Function) -> inspect.Parameter | None:
    first, *others = arguments_of(function)
    if first.kind is first.VAR_POSITIONAL:
        return first
    return next((other for other in others if other.name != "rng"), None)


def ask(function: Function, problem: Problem, heuristic: Function, uncounted: Uncounted) -> list[Any] | None:
    """Call the strategy on a problem that was made for this run. Returns the actions, or None."""
    names = CourseNames(problem, uncounted)
    parameter = _heuristic_parameter(function)
    if not is_informed(function):
        heuristic = functools.partial(_unexpected, function)
    lend(problem, {name: getattr(names, name) for name in NAMES} | {"h": heuristic}, replace_ours=parameter is None)
    if parameter is None:
        type(problem).heuristic = staticmethod(heuristic)  # type: ignore[attr-defined]
        answer = function(problem)
    elif parameter.name in HEURISTIC and parameter.kind is not parameter.POSITIONAL_ONLY and _is_late(function):
        answer = function(problem, **{parameter.name: heuristic})
    else:
        answer = function(problem, heuristic)

    actions = _actions(function, answer)
    if actions == [] and names.used_cs188 and not problem.is_goal(problem.start):
        return None  # that course's word for failure
    return actions


def _is_late(function: Function) -> bool:
    """Whether the heuristic cannot be given as the second argument."""
    second = list(inspect.signature(function).parameters.values())[1]
    return second.name not in HEURISTIC or second.kind is second.KEYWORD_ONLY


def _unexpected(function: Function, *arguments: Any) -> float:
    raise InputError(f"{name_of(function)} uses a heuristic. Give it a second parameter, `heuristic`.")


def _actions(function: Function, answer: Any) -> list[Any] | None:
    if isinstance(answer, str | int | None) and str(answer).lower() in FAILURES:
        return None
    if hasattr(answer, "parent") and hasattr(answer, "action"):
        return _actions_to(answer)
    if not isinstance(answer, Iterable):
        raise BadSolution(f"{name_of(function)} returned {answer!r}. Return a list of actions, or None.")
    return list(answer)  # a generator does its work only now


def _actions_to(node: Any) -> list[Any] | None:
    """In aima's fourth edition, a node of infinite cost stands for failure."""
    if getattr(node, "path_cost", 0) == math.inf:
        return None
    actions = []
    while node.parent is not None:
        actions.append(node.action)
        node = node.parent
    return actions[::-1]


@functools.lru_cache(256)
def _asks_for_heuristic(function: Any) -> bool:
    """Whether `.h` or `.heuristic` is named in its code, or in the functions and classes that this leads to."""
    waiting = [function]
    seen = set()
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, FunctionType):
            names = set(names_in(thing.__code__))
            if names & HEURISTIC:
                return True
            waiting += _named_by(thing, names)
        elif isinstance(thing, type):
            waiting += [member for base in thing.__mro__ for member in vars(base).values()]
        elif isinstance(thing, functools.partial):
            waiting.append(thing.func)
    return False


def _named_by(function: FunctionType, names: set[str]) -> Iterator[Any]:
    """Its globals of these names, and the members of such modules, as far as they are the user's or a course's."""
    for value in variables(function):
        members = [vars(value).get(name) for name in names] if isinstance(value, ModuleType) else [value]
        yield from (member for member in members if not is_built_in(member))
