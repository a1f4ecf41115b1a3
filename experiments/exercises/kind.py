"""What each kind of question provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
import yaml

from experiments.specs import Config
from search.tracing.shapes import Picture
from search.words import Text, Words

LETTERS = [letter for letter in ascii_uppercase if letter not in "SGIO"]  # S and G are taken; I and O look like digits


class Draft(NamedTuple):
    """An instance that may become a question."""

    problem: Any
    file: str  # the text that problem.file reads it from
    picture: Callable[[str], Picture]  # in a language


class Kind(ABC):
    """It is made from the problem's settings that were typed, which are the parameters of its `__init__`."""

    strategies: Collection[str]  # those whose rules it can state
    settings: Collection[str] = ()  # of these strategies, that it can state too
    heuristics: Collection[str] = ("table",)
    usual_heuristic: str | None = "table"
    suffix = ".yaml"
    max_steps = 40  # of a search that is worked by hand
    advice: str  # for when no question is found
    task: Words
    blanks: tuple[Words, ...]  # what a student fills in for each strategy

    @abstractmethod
    def draw(self, rng: np.random.Generator) -> Draft: ...

    @abstractmethod
    def rules(self, config: Config, result: Any) -> list[Words]:
        """All that fixes the answer. The first sentence says what the strategy is."""

    @abstractmethod
    def order(self, result: Any) -> list[str]:
        """What must differ between any two strategies."""

    @abstractmethod
    def answers(self, result: Any) -> list[Text]:
        """One for each of the `blanks`."""

    def fault(self, config: Config, result: Any) -> str | None:
        """Why this search would make a poor question."""
        if result.status == "node_limit" or len(self.order(result)) > self.max_steps:
            return f"{config.label} took more than {self.max_steps} steps, which is too many to work by hand"
        if result.status != "solved":
            return f"{config.label} found no solution"
        return None


def as_yaml(fields: dict[str, Any]) -> str:
    return yaml.dump(fields, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=120)
