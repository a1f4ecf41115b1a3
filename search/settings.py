"""The settings of a strategy or a heuristic. They are its keyword-only parameters."""

import inspect
import math
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from search.errors import one_of, require_int, require_number


class Span(NamedTuple):
    """The range of a numeric setting: `weight: Annotated[float, Span(0)] = 2`."""

    low: float = 0
    high: float = math.inf


class Setting(NamedTuple):
    """The annotation says what is valid: a `Literal`, `bool`, or a number with a `Span`."""

    default: Any
    annotation: Any

    def checked(self, name: str, value: Any) -> Any:
        if value is None and self.default is None:
            return value
        if self.annotation is bool:
            return one_of(name, value, (True, False))
        if get_origin(self.annotation) is Literal:
            return one_of(name, value, [choice for choice in get_args(self.annotation) if choice is not None])
        if get_origin(self.annotation) is Annotated:
            kind, span = get_args(self.annotation)
            require = require_int if int in (kind, *get_args(kind)) else require_number
            return require(name, value, span.low, span.high)
        return value


def settings_of(function: Callable[..., Any]) -> dict[str, Setting]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: Setting(p.default, p.annotation) for p in parameters if p.kind is p.KEYWORD_ONLY}
