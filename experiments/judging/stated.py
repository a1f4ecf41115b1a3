"""An optimum that is only somebody's word: a figure in a file, a typed setting, or a method of the user's problem."""

from numbers import Real
from typing import Any, NamedTuple

from search.costs import tidy
from search.errors import InputError
from search.snapshot import is_built_in

FILES = "published_answers"  # the claim that a figure from a file or the command line is right


class Stated(NamedTuple):
    cost: float
    source: str
    by: str = FILES  # or the method that gave it. A claim of this name says that it is right
    precision: float = 0  # how far it may be off, through the rounding of its digits


def is_users(problem: Any, method: str) -> bool:
    """Whether this method of the problem is a user's code."""
    return not is_built_in(getattr(problem, method))


def asked(problem: Any, method: str) -> tuple[float, str] | None:
    """What a method such as `known_optimum` returns, checked."""
    given = getattr(problem, method)()
    if given is None:
        return None
    if not (isinstance(given, tuple | list) and len(given) == 2 and isinstance(given[0], Real)):
        raise InputError(f"{method}() returned {given!r}. Return (a number, its source), or None.")
    return float(given[0]), str(given[1])


def is_hearsay(source: str) -> bool:
    """Whether a built-in problem only passes on an optimum: one that was typed, or the length of a tour in a file."""
    return source == "given" or source.lower().endswith((".tour", ".tour.gz"))


def optimum_facts(found: tuple[float, str] | None, stated: Stated | None = None) -> dict[str, Any]:
    """What an independent method `found` comes first. Without it, the stated figure is taken on trust."""
    facts: dict[str, Any] = {}
    if stated:
        facts = {"optimal_cost": tidy(stated.cost), "optimal_source": stated.source, "precision": stated.precision}
        facts |= {"published": tidy(stated.cost), "rounding": stated.precision, "stated_by": stated.by}
    if found:
        facts |= {"optimal_cost": tidy(found[0]), "optimal_source": found[1], "precision": 0, "verified": True}
    return facts
