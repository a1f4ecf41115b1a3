"""What the four kinds of problem have in common."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from search.errors import InputError

State = Any  # anything hashable
Names = tuple[str, ...]


class Formulation:
    """A family's base class names the methods that state its `_rules`, and the `_shortcuts` that rest on them.

    A subclass that changes the rules of a built-in problem does not inherit its shortcuts, such as its compiled form.
    """

    _rules: Names = ()
    _shortcuts: Names = ()

    heuristics: Mapping[str, Callable[..., float]] = MappingProxyType({})  # by name, beside `zero`
    usual_heuristic = "zero"

    def __init_subclass__(cls) -> None:
        for family in cls.__mro__[1:]:
            if vars(cls).keys() & vars(family).get("_rules", ()):
                for name in set(vars(family)["_shortcuts"]) - vars(cls).keys():
                    setattr(cls, name, getattr(family, name))

    def describe(self, state: State) -> str:
        """A state as text, on one line or several."""
        return str(state)


def refuse_patched(problem: Formulation, family: type[Formulation], compiled_form: str) -> None:
    """A compiled form cannot know of a rule that was replaced on one instance."""
    for rule in family._rules:
        if rule in vars(problem) and getattr(type(problem), compiled_form) is not getattr(family, compiled_form):
            raise InputError(f"{type(problem).__name__} is compiled. Write a subclass to change `{rule}`.")


def checked_state(state: State) -> State:
    try:
        hash(state)
    except TypeError:
        raise InputError(f"The state {state!r} is unhashable. Use tuples and frozensets, not lists or sets.") from None
    return state
