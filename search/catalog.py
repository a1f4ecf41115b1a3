"""The strategies by name, and the one way in to all of them."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from search.budget import Limits
from search.errors import InputError, Unsuitable, one_of, require_int, require_number, unknown
from search.result import Result

F = TypeVar("F", bound=Callable[..., Any])
BASES = "search.Problem, AndOrProblem, Game or LocalProblem"


class Span(NamedTuple):
    """The range of a numeric setting: `weight: Annotated[float, Span(0)] = 2`."""

    low: float = 0
    high: float = math.inf


class Setting(NamedTuple):
    """A keyword-only parameter. Its annotation says what is valid: a `Literal`, `bool`, or a number with a `Span`."""

    default: Any
    annotation: Any

    def checked(self, name: str, value: Any) -> Any:
        kind, arguments = get_origin(self.annotation), get_args(self.annotation)
        if value is None and self.default is None:
            return value
        if kind is Literal or self.annotation is bool:
            return one_of(name, value, arguments or (True, False))
        if kind is Annotated:
            return (require_int if int in (arguments[0], *get_args(arguments[0])) else require_number)(
                name, value, *arguments[1]
            )
        return value


def settings_of(function: Callable[..., Any]) -> dict[str, Setting]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: Setting(p.default, p.annotation) for p in parameters if p.kind is p.KEYWORD_ONLY}


@dataclass(frozen=True)
class Strategy:
    """A named algorithm."""

    name: str
    family: "Family"
    function: Callable[..., Any]
    settings: dict[str, Setting]
    chinese: str = ""
    informed: bool = False  # it takes a heuristic
    stochastic: bool = False  # it takes a seed, and `repeats` applies
    own: bool = False  # a user's function
    needs: Callable[..., object] | None = None  # raises Unsuitable for a problem that it cannot work on

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").strip().partition("\n")[0]


STRATEGIES: dict[str, Strategy] = {}


@dataclass(frozen=True)
class Family:
    """A kind of problem, and how its strategies are run.

    `prepare(problem, strategy, heuristic, **settings)` checks its input, and returns a function of (limits, seed,
    trace) that does the search. Its keyword-only parameters are settings of every strategy of the family.
    """

    name: str
    problem: type
    prepare: Callable[..., Callable[[Limits, int, Any], Result]]

    def adopt(self, function: Callable[..., Any], chinese: str = "", **traits: Any) -> Strategy:
        settings = settings_of(function) | settings_of(self.prepare)
        return Strategy(function.__name__, self, function, settings, chinese, **traits)

    def strategy(self, chinese: str, **traits: Any) -> Callable[[F], F]:
        """Register a function under its own name."""

        def register(function: F) -> F:
            STRATEGIES[function.__name__] = self.adopt(function, chinese, **traits)
            return function

        return register


def find_strategy(strategy: str | Strategy | Callable[..., Any]) -> Strategy:
    """A strategy by name, or a user's own function of (problem, heuristic)."""
    if isinstance(strategy, Strategy):
        return strategy
    if callable(strategy):
        from search.paths.own_strategy import adopt

        return adopt(strategy)
    return STRATEGIES.get(strategy) or STRATEGIES[one_of("strategy", strategy, STRATEGIES)]


def prepare(problem: Any, strategy: Any, heuristic: Any, settings: dict[str, Any]) -> Callable[[Limits, int, Any], Any]:
    """Refuse bad input and pairs that cannot work, and return the search, not yet begun."""
    strategy = find_strategy(strategy)
    if not isinstance(problem, strategy.family.problem):
        fitting = [name for name, other in STRATEGIES.items() if isinstance(problem, other.family.problem)]
        if not fitting:
            raise InputError(f"{problem!r} is not a problem. Pass an instance of a subclass of {BASES}.")
        raise Unsuitable(f"{strategy.name} does not apply to {type(problem).__name__}. Use: {', '.join(fitting)}.")
    checked = {}
    for name, value in settings.items():
        if name not in strategy.settings:
            raise InputError(unknown(f"setting of {strategy.name}", name, strategy.settings))
        checked[name] = strategy.settings[name].checked(f"strategy.{name}", value)
    return strategy.family.prepare(problem, strategy, heuristic, **checked)


NO_LIMITS = Limits()


def solve(
    problem: Any,
    strategy: str | Strategy | Callable[..., Any],
    heuristic: Any = None,
    *,
    limits: Limits | dict[str, Any] = NO_LIMITS,
    seed: int = 0,
    trace: bool | int = False,
    **settings: Any,
) -> Any:
    """Run one strategy on one problem, and return the `Result` of its family.

    `heuristic` is a name or a function of (problem, state); left out, it is the problem's usual one.

    >>> import search
    >>> search.solve(search.Puzzle("867254301"), "astar", "manhattan").cost
    31
    """
    search = prepare(problem, strategy, heuristic, settings)
    if isinstance(limits, dict):
        limits = Limits(**{one_of("limit", name, vars(NO_LIMITS)): value for name, value in limits.items()})
    return search(limits, seed, trace)
