"""The strategies by name, each with all that is known about it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from search.budget import Limits
from search.errors import InputError, Unsuitable, one_of, unknown
from search.formulation import Formulation
from search.guarantees import Guarantee, guarantees_of
from search.own_functions import own_settings, require_settings, seeded, with_settings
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
    source: Callable[..., Any] | None = None  # that function, as the user wrote it
    keeps: Literal["closed", "path"] = "closed"  # every state that it has reached, or only the current path
    avoids_cycles: bool = False  # it looks for a child on its whole path, even where others look only at the parent
    early_goal_test: tuple[str, ...] = ()  # the conventions under which it tests for the goal on generation
    needs: Callable[..., object] | None = None  # raises Unsuitable for a problem that it cannot work on

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").strip().partition("\n")[0]


STRATEGIES: dict[str, Strategy] = {}

# By the kind of problem that it solves: how to make a strategy of a user's own function.
ADAPTERS: dict[type, Callable[[Callable[..., Any]], Strategy]] = {}

# Queens and tours are of two kinds. By kind: whether a user's function is meant for it, and not for the first.
SIGNS: dict[type, Callable[[Callable[..., Any]], bool]] = {}

# Each makes one of our problems of a course's, or returns None. They are asked from the last to the first.
STYLES: list[Callable[[Any], Any]] = []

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


def as_problem(thing: Any) -> Any:
    """A problem in the style of a course as one of ours, and anything else as it is."""
    if not isinstance(thing, Formulation):
        for adapt in reversed(STYLES):
            if (problem := adapt(thing)) is not None:
                return problem
    return thing


def find_strategy(strategy: str | Strategy | Callable[..., Any], problem: Any = None) -> Strategy:
    """A strategy by name, or a user's own function as a strategy for this kind of problem."""
    if isinstance(strategy, Strategy):
        return strategy
    if callable(strategy):
        adopted = ADAPTERS[_kind_for(strategy, problem)](strategy)
        return replace(adopted, source=strategy, settings=adopted.settings | own_settings(strategy))
    return STRATEGIES.get(strategy) or STRATEGIES[one_of("strategy", strategy, STRATEGIES)]


def _kind_for(function: Callable[..., Any], problem: Any) -> type:
    kinds = [kind for kind in ADAPTERS if isinstance(problem, kind)] or list(ADAPTERS)[:1]
    meant = [kind for kind in kinds if kind in SIGNS and SIGNS[kind](function)]
    return (meant or kinds)[0]


def prepare(problem: Any, strategy: Any, heuristic: Any, settings: dict[str, Any]) -> Search:
    """Refuse bad input and pairs that cannot work, and return the search, not yet begun."""
    problem = as_problem(problem)
    strategy = find_strategy(strategy, problem)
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
    if strategy.source:
        return _prepare_own(problem, strategy.family, strategy.source, heuristic, checked)
    return strategy.family.prepare(problem, strategy, heuristic, **checked)


def _prepare_own(
    problem: Any, family: Family, function: Callable[..., Any], heuristic: Any, settings: dict[str, Any]
) -> Search:
    """A user's function gets its settings and its seed here, so that no family's adapter needs to know of them."""
    own = own_settings(function)
    tuned = with_settings(function, {name: value for name, value in settings.items() if name in own})
    require_settings(tuned, "strategy")

    def prepared(seed: int) -> Search:
        strategy = ADAPTERS[family.problem](seeded(tuned, seed))
        known = {name: value for name, value in settings.items() if name in strategy.settings}
        return family.prepare(problem, strategy, heuristic, **known)

    prepared(0)  # refuses bad input now
    return lambda limits, seed, trace: prepared(seed)(limits, seed, trace)
