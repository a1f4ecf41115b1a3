"""What the four kinds of problem have in common."""

import functools
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from search.errors import InputError

State = Any  # anything hashable
Names = tuple[str, ...]


class Formulation:
    """A family's base class names the methods that state its `_rules`, and the `_shortcuts` that rest on them.

    A shortcut, such as a compiled form or a known optimum, is true only of the rules that it was written for. Where
    a subclass or an instance changes a rule, the problem uses the base class's plain version of the shortcut.
    """

    _rules: Names = ()
    _shortcuts: Names = ()

    heuristics: Mapping[str, Callable[..., float]] = MappingProxyType({})  # by name, beside `zero`
    usual_heuristic = "zero"

    def __init_subclass__(cls) -> None:
        for family in cls.__mro__[1:]:
            for name in vars(family).get("_shortcuts", ()):
                if name in vars(cls):
                    setattr(cls, name, Shortcut(name, vars(cls)[name], cls, family))

    def describe(self, state: State) -> str:
        """A state as text, on one line or several."""
        return str(state)


class Shortcut:
    """Guards one shortcut of one class. Read from the class, and not from an instance, it is always the class's own."""

    def __init__(self, name: str, member: Any, owner: type, family: Any) -> None:
        self.name = name
        self.member = member
        self.owner = owner
        self.family = family
        self.rules = frozenset(family._rules)

    def __get__(self, problem: Formulation | None, kind: type) -> Any:
        member = self.member
        if problem is not None and self.is_outdated(problem):
            member = getattr(self.family, self.name)
        return member.__get__(problem, kind) if hasattr(member, "__get__") else member

    def is_outdated(self, problem: Formulation) -> bool:
        kind: type = type(problem)
        return not self.rules.isdisjoint(vars(problem)) or _changes(kind, self.owner, self.rules)


@functools.lru_cache(1024)
def _changes(kind: type, owner: type, rules: frozenset[str]) -> bool:
    """Whether a class between `kind` and its ancestor `owner` states one of these rules."""
    between = kind.__mro__[: kind.__mro__.index(owner)]
    return any(not rules.isdisjoint(vars(subclass)) for subclass in between)


def has_own(problem: Formulation, method: str) -> bool:
    """Whether the problem has one of the optional methods, and not just its family's plain version."""
    function = getattr(getattr(problem, method), "__func__", None)
    return not any(vars(family).get(method, False) is function for family in Formulation.__subclasses__())


def checked_state(state: State) -> State:
    try:
        hash(state)
    except TypeError:
        raise InputError(f"The state {state!r} is unhashable. Use tuples and frozensets, not lists or sets.") from None
    return state
