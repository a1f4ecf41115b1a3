"""What the strategy of a configuration guarantees. It is read from the plan, so that no user's code is run."""

from dataclasses import replace

from experiments.specs import Config
from search import STRATEGIES
from search.guarantees import Guarantee
from search.words import Words, both

ON_HEURISTIC = ("optimal_if_admissible", "optimal_if_consistent")


def is_own(config: Config) -> bool:
    """Whether the strategy is a user's function."""
    return bool(config.promises)


def guarantees(config: Config) -> list[Guarantee]:
    if not is_own(config):
        strategy = STRATEGIES.get(config.strategy)
        return list(strategy.guarantees) if strategy else []
    weight = config.promises.get("weight", 1)  # format 1 has a list of names, and one weight for them all
    stored = config.promises["guarantees"]
    return [Guarantee(one, weight=weight) if isinstance(one, str) else Guarantee(*one) for one in stored]


def promises(config: Config, promise: str) -> bool:
    return any(guarantee.promise == promise for guarantee in guarantees(config))


def is_reference(config: Config) -> bool:
    """Whether it is a built-in strategy that is meant to find the optimum."""
    kept = [one.promise for one in guarantees(config) if one.expected and weight_of(config, one) == 1]
    return not is_own(config) and any(promise in ("optimal", *ON_HEURISTIC, "minimax_value") for promise in kept)


def weight_of(config: Config, guarantee: Guarantee) -> float:
    weight = guarantee.weight
    return config.settings.get(weight, 1) if isinstance(weight, str) else weight


def title(config: Config) -> Words:
    """The strategy as the subject of a sentence."""
    if is_own(config):
        return both("It", "该策略")
    words = STRATEGIES[config.strategy].title
    return both(words["en"], words["zh"].partition("（")[0])


def backward(config: Config) -> bool:
    return config.settings.get("direction") == "backward"


def mirrored(config: Config) -> Config:
    """The config as the other side of a search from both ends has it, for the audits of that side's heuristic."""
    settings = config.settings | {"direction": "forward" if backward(config) else "backward"}
    return replace(config, settings=settings, key=f"{config.key}-mirrored")


def needs_predecessors(config: Config) -> bool:
    """Whether every run searches from the goal. A user's strategy may do so unannounced."""
    return backward(config) or any("predecessors" in guarantee.premises for guarantee in guarantees(config))
