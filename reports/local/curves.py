"""The curves of a dataset's local searches, and the figures that are worked out from them."""

from typing import Any

import numpy as np
import pandas as pd

from reports.comparison import Comparison
from reports.families import having
from reports.results import Results

MAX_POINTS = 200  # of a line
NEAR = 1  # per cent above the optimum


def local_runs(results: Results, one: Comparison) -> pd.DataFrame:
    """The local searches that have a cost, with their `gap` in per cent and, where it was kept, their `curve`."""
    runs = one.runs[having("improves", one.runs) & one.runs["cost"].notna()]
    curves = [results.sweep["details"].get(run) or None for run in runs["run"]]
    cost = runs["cost"].mask(runs["optimal"].fillna(False), runs["optimal_cost"])  # they may differ by rounding
    return runs.assign(gap=gap(cost, runs["optimal_cost"]), curve=pd.Series(curves, runs.index, object))


def gap(cost: Any, optimum: pd.Series) -> Any:
    """In per cent. There is none to an optimum that is unknown or 0."""
    return 100 * (cost - optimum) / optimum.abs().where(optimum != 0)


def aligned(runs: pd.DataFrame, name: str) -> pd.DataFrame:
    """A row for each count of evaluations, and a column for each run: its latest figure by then.

    A run that has ended keeps its `best`, and has no other figures.
    """
    curves = {index: curve for index, curve in runs["curve"].dropna().items() if name in curve}
    counts = np.unique([count for curve in curves.values() for count in curve["evaluated"]])
    if len(counts) > MAX_POINTS:
        spaced = [space(counts[0], counts[-1], MAX_POINTS // 2) for space in (np.geomspace, np.linspace)]
        counts = np.unique(np.concatenate(spaced))
    columns = {}
    for index, curve in curves.items():
        values = np.array([np.nan, *curve[name]])[np.searchsorted(curve["evaluated"], counts, side="right")]
        columns[index] = values if name == "best" else np.where(counts <= curve["evaluated"][-1], values, np.nan)
    return pd.DataFrame(columns, index=counts)


def by_generation(runs: pd.DataFrame, name: str) -> pd.DataFrame:
    """A row for each generation, and a column for each run: its figure as that generation was completed."""
    columns = {}
    for index, curve in runs["curve"].items():
        figures = pd.Series(curve[name], np.array(curve["generation"]) - 1, float)  # a curve counts completed ones
        columns[index] = figures[~figures.index.duplicated() & (figures.index >= 0)]
    return pd.DataFrame(columns).dropna()


def gaps(runs: pd.DataFrame) -> pd.DataFrame:
    """The gap of the best so far, laid out as by `aligned`."""
    best = aligned(runs[runs["gap"].notna()], "best")
    final = runs.loc[best.columns]
    # A curve's costs are rounded, so the last takes the gap of the exact cost.
    return gap(best, final["optimal_cost"]).mask(best == best.min(), final["gap"], axis="columns")


def successes(runs: pd.DataFrame, near: bool = False) -> pd.Series:
    """The percentage of the runs with a known optimum that have reached it, or come NEAR, by each count."""
    if near:
        return 100 * (gaps(runs) <= NEAR).mean(axis="columns")
    best = aligned(runs[runs["optimal"].notna()], "best")
    return 100 * ((best == best.min()) & runs.loc[best.columns, "optimal"].astype(bool)).mean(axis="columns")


def found_by(curve: dict[str, list[float]]) -> float:
    """The first noted count of evaluations at which a run held its final best."""
    return curve["evaluated"][curve["best"].index(curve["best"][-1])]


def found_after(curve: dict[str, list[float]]) -> float:
    """The last noted count at which it did not yet."""
    return [0, *curve["evaluated"]][curve["best"].index(curve["best"][-1])]
