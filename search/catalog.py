"""The strategies by name, each with all that is known about it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from search.budget import Limits
from search.errors import InputError, Unsuitable, one_of, unknown
from search.guarantees import Guarantee, guarantees_of
from search.settings import Setting, settings_of
from search.words import Words, both

F = TypeVar("F", bound=Callable[..., Any])
Search = Callable[[Limits, int, bool | int], Any]  # of (limits, seed, trace): does the search and returns its result
BASES = "search.Problem, AndOrProblem, Game or LocalProblem"


@dataclass(frozen=True)
class Strategy:
    """A named algorithm."""

    name: str
    title: Words
    family: "Family"
    function: Callable[..., Any]
    settings: dict[str, Setting]
    guarantees: tuple[Guarantee, ...] = ()
    informed: bool = False  # it takes a heuristic
    stochastic: bool = False  # it takes a seed, and `repeats` applies
    own: bool = False  # a user's function
    keeps: Literal["closed", "path"] = "closed"  # every state that it has reached, or only the current path
    early_goal_test: tuple[str, ...] = ()  # the conventions under which it tests for the goal on generation
    needs: Callable[..., object] | None = None  # raises Unsuitable for a problem that it cannot work on

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").strip().partition("\n")[0]


STRATEGIES: dict[str, Strategy] = {}

# By the kind of problem that it solves: how to make a strategy of a user's own function.
ADAPTERS: dict[type, Callable[[Callable[..., Any]], Strategy]] = {}

# While a user's strategy runs, each search that it calls goes through this, to be counted as its work.
Run = Callable[[Any, Limits], Any]  # of (problem, limits)
METER: ContextVar[Callable[[Run, Any, Limits], Any] | None] = ContextVar("meter", default=None)


@dataclass(frozen=True)
class Family:
    """A kind of problem, and how its strategies are run.

    `prepare(problem, strategy, heuristic, **settings)` checks its input, and returns the `Search`. Its keyword-only
    parameters are settings of every strategy of the family.
    """

    name: str
    problem: type
    prepare: Callable[..., Search]

    def adopt(self, function: Callable[..., Any], title: Words | None = None, **traits: Any) -> Strategy:
        name = function.__name__
        settings = settings_of(function) | settings_of(self.prepare)
        return Strategy(name, title or both(name, name), self, function, settings, guarantees_of(function), **traits)

    def strategy(self, english: str, chinese: str, **traits: Any) -> Callable[[F], F]:
        """Register a function under its own name. The `traits` are fields of `Strategy`."""

        def register(function: F) -> F:
            STRATEGIES[function.__name__] = self.adopt(function, both(english, chinese), **traits)
            return function

        return register


def find_strategy(strategy: str | Strategy | Callable[..., Any]) -> Strategy:
    """A strategy by name, or a user's own function of (problem, heuristic)."""
    if isinstance(strategy, Strategy):
        return strategy
    if callable(strategy):
        (adapt,) = ADAPTERS.values()
        return adapt(strategy)
    return STRATEGIES.get(strategy) or STRATEGIES[one_of("strategy", strategy, STRATEGIES)]


def prepare(problem: Any, strategy: Any, heuristic: Any, settings: dict[str, Any]) -> Search:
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
