"""The parameters of a user's strategy or heuristic: the arguments that we pass, and the settings that the user does."""

import functools
import inspect
import random
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from search.errors import InputError
from search.settings import Setting

# We pass these even where they have a default, as in `astar_search(problem, h=None)`.
PASSED = {"problem", "state", "game", "heuristic", "h", "evaluation", "eval_fn", "rng"}


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # a function in C may have no signature
        return [Parameter("arguments", Parameter.VAR_POSITIONAL)]


def _is_setting(parameter: Parameter, place: int) -> bool:
    name = parameter.name
    if name in PASSED or name == "seed" or parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
        return False
    if parameter.kind is Parameter.KEYWORD_ONLY or place > 1:
        return True
    return place == 1 and (isinstance(parameter.default, int | float | str) or name.endswith(("limit", "depth")))


def own_settings(function: Callable[..., Any]) -> dict[str, Setting]:
    """Its keyword parameters. One with no default has `Parameter.empty` for it."""
    parameters = enumerate(parameters_of(function))
    return {p.name: Setting(p.default, p.annotation) for place, p in parameters if _is_setting(p, place)}


def arguments_of(function: Callable[..., Any]) -> list[Parameter]:
    """Its other parameters, apart from `seed` and `**keywords`."""
    others = {*own_settings(function), "seed"}
    return [p for p in parameters_of(function) if p.name not in others and p.kind is not Parameter.VAR_KEYWORD]


def require_settings(function: Callable[..., Any], group: str) -> None:
    """Refuse a function that still lacks a setting with no default."""
    given = getattr(function, "given_settings", {})
    for name, setting in own_settings(function).items():
        if setting.default is Parameter.empty and name not in given:
            raise InputError(f"{name_of(function)} needs a value for its parameter {name}: set {group}.{name}.")


def name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", "own")


def with_settings(function: Callable[..., Any], settings: dict[str, Any]) -> Callable[..., Any]:
    """The function with these values. Unlike a `partial`, it keeps its name, parameters and guarantees."""
    if not settings:
        return function

    by_place = [p.name for p in parameters_of(function) if p.kind is Parameter.POSITIONAL_OR_KEYWORD]

    @functools.cache
    def left(passed: int) -> dict[str, Any]:
        """What the caller passes itself comes first, as local search does its `rng`."""
        return {name: value for name, value in settings.items() if name not in by_place[:passed]}

    @functools.wraps(function)
    def tuned(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **left(len(arguments)) | keywords)

    tuned.given_settings = getattr(function, "given_settings", {}) | settings  # type: ignore[attr-defined]
    return tuned


def seeded(function: Callable[..., Any], seed: int) -> Callable[..., Any]:
    """The function with a run's seed for its parameter `seed`, and a generator for its `rng`."""
    given: dict[str, Any] = {}
    for parameter in parameters_of(function):
        if parameter.name == "seed":
            given["seed"] = seed
        elif parameter.name == "rng" and parameter.default is Parameter.empty:
            given["rng"] = random.Random(seed)
    return with_settings(function, given)
