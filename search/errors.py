"""The errors that users can mend themselves."""

import difflib
import math
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Bad input. The message names the cause and, where there are any, the valid choices."""


class Unsuitable(InputError):
    """A strategy or heuristic that cannot work on this problem. A sweep skips the pair."""


class BadSolution(Exception):
    """A solution that breaks the problem's rules."""


def unknown(kind: str, name: object, choices: Collection[Any]) -> str:
    """Say that `name` is none of `choices`, and suggest the nearest."""
    names = [str(choice) for choice in choices]
    folded = {choice.casefold(): choice for choice in names}
    nearest = difflib.get_close_matches(str(name).casefold().replace("*", "star"), folded, n=1)
    hint = f" Did you mean '{folded[nearest[0]]}'?" if nearest else ""
    listed = ", ".join(names[:40]) + (", ..." if len(names) > 40 else "")
    return f"Unknown {kind} '{name}'.{hint} Choose from: {listed or '(none)'}."


def one_of(kind: str, name: T, choices: Collection[Any]) -> T:
    """Return `name` if it is among `choices`."""
    if not any(name == choice for choice in choices):
        raise InputError(unknown(kind, name, choices))
    return name


def require_number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """Return `value` if it is a number from `low` to `high`."""
    if not (_is_number(value) and low <= value <= high):
        raise InputError(f"{name} must be a number {_span(low, high)}, not {value!r}.")
    return float(value)


def require_int(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if not (_is_number(value) and low <= value <= high and value % 1 == 0):
        raise InputError(f"{name} must be a whole number {_span(low, high)}, not {value!r}.")
    return int(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Real) and not isinstance(value, bool)


def _span(low: float, high: float) -> str:
    return f"of at least {low:,}" if high == math.inf else f"from {low:,} to {high:,}"
