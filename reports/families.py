"""What the report needs to know of each family of search."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Traits:
    effort: str = "expanded"  # the counter that measures its work
    finds_paths: bool = False  # an answer is a path, whose steps give a branching factor
    plays: bool = False  # an answer is a value and a line of play, and `depth` is how far the search looked
    improves: bool = False  # it spends its budget on improving a solution, so even an unsolved run has a cost


FAMILIES = {
    "paths": Traits(finds_paths=True),
    "andor": Traits(),
    "games": Traits(effort="evaluated", plays=True),
    "local": Traits(effort="evaluated", improves=True),
}


def traits_of(family: str) -> Traits:
    return FAMILIES.get(family, Traits())


def uncounted(runs: pd.DataFrame) -> pd.Series:
    """For each run, whether it was solved with work that is not known. Comparisons of effort leave it out."""
    empty = pd.Series(False, runs.index)
    for family in runs["family"].unique():
        empty |= (runs["family"] == family) & runs[traits_of(family).effort].isna()
    return empty & (runs["status"] == "solved")


def having(trait: str, runs: pd.DataFrame) -> pd.Series:
    """For each run, whether its family has this trait."""
    return runs["family"].isin([name for name, traits in FAMILIES.items() if getattr(traits, trait)])


def signs(runs: pd.DataFrame) -> pd.Series:
    """For each run, -1 if it maximised a function, whose value is then its negated cost. Otherwise 1."""
    maximised = runs.get("maximised", pd.Series(False, runs.index)).eq(True)
    return 1 - 2 * maximised
