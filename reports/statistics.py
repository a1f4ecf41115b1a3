"""Paired comparisons, the effective branching factor and penetrance."""

from functools import lru_cache
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from reports.comparison import EFFORTS, Comparison
from reports.families import having

LEVEL = 0.05
RESAMPLES = 2000
MIN_SAMPLE = 5  # for an interval or a test
MAX_ALL_PAIRS = 12  # more configurations are each compared with the first only
COLUMNS = ["measure", "a", "b", "n", "wins", "ties", "losses", "ratio", "low", "high", "p"]


def informative(paired: pd.DataFrame) -> pd.DataFrame:
    """Without the instances where every configuration has 0, such as a start that is the goal."""
    return paired[paired.to_numpy().any(axis=1)]


def geometric_means(paired: pd.DataFrame) -> pd.Series:
    """Of each column. One that is not all positive has none."""
    values = informative(paired)
    return np.exp(np.log(values.where(values > 0)).mean(skipna=False))


def signed_rank(differences: NDArray) -> float:
    """The two-sided p of Wilcoxon's test. Differences within rounding are ties."""
    differences = differences.round(10)
    if not len(differences := differences[differences != 0]):
        return 1.0
    return float(stats.wilcoxon(differences, method="exact" if len(differences) <= 50 else "approx").pvalue)


def holm(p: pd.Series) -> pd.Series:
    """p-values corrected for how many there are."""
    ranked = p.dropna().sort_values()
    return (ranked * np.arange(len(ranked), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def compare(paired: pd.DataFrame) -> list[dict]:
    """For pairs of columns a and b: how often a is lower, the geometric mean of a / b with its interval, and p."""
    names, values = list(paired), informative(paired).to_numpy().T
    if len(names) < 2 or not values.size:
        return []
    n, positive = values.shape[1], (values > 0).all(axis=1)
    logs = np.log(np.where(positive[:, None], values, 1))
    if n >= MIN_SAMPLE:  # one resampling of the instances serves every pair
        options = {"n_resamples": RESAMPLES, "batch": 1 + 2_000_000 // logs.size, "method": "percentile"}
        means = stats.bootstrap((logs,), np.mean, axis=-1, random_state=0, **options).bootstrap_distribution
    rows = []
    for a, b in combinations(range(len(names)), 2):
        if a and len(names) > MAX_ALL_PAIRS:
            break
        has_ratio = positive[a] and positive[b]
        differences = (logs[a] - logs[b] if has_ratio else values[a] - values[b]).round(10)
        wins, losses = int(np.sum(differences < 0)), int(np.sum(differences > 0))
        row = {"a": names[a], "b": names[b], "n": n, "wins": wins, "ties": n - wins - losses, "losses": losses}
        if has_ratio:
            row["ratio"] = np.exp(differences.mean())
        if has_ratio and n >= MIN_SAMPLE:
            row["low"], row["high"] = np.exp(np.quantile(means[a] - means[b], [LEVEL / 2, 1 - LEVEL / 2]))
        rows.append(row | ({"p": signed_rank(differences)} if n >= MIN_SAMPLE else {}))
    return rows


@lru_cache(maxsize=32)
def pairs(comparison: Comparison) -> pd.DataFrame:
    """`compare` for each measure, with p corrected over all of the dataset's tests."""
    measures = filter(comparison.has, [*EFFORTS, "cost"])
    rows = []
    for measure in measures:
        paired = comparison.paired(measure)
        for row in compare(paired):
            single = comparison.once >= {row["a"], row["b"]}  # two runs are one pair, however often others repeat
            alone = compare(paired[[row["a"], row["b"]]].head(1)) if single else [row]
            rows += [one | {"measure": measure} for one in alone]
    frame = pd.DataFrame(rows, columns=COLUMNS)
    return frame.assign(p=holm(frame["p"].astype(float)))


def branching_factor(generated: ArrayLike, depth: ArrayLike) -> NDArray:
    """The b for which 1 + b + ... + b^depth is the nodes generated, the start included. Depth 0 has none."""
    nodes, d = np.asarray(generated, float), np.asarray(depth, float)
    with np.errstate(all="ignore"):
        low, high = np.zeros_like(nodes), np.where(d > 0, nodes ** (1 / d), np.nan)
        for _ in range(40):
            b = (low + high) / 2
            too_many = np.where(b == 1, d + 1, (b ** (d + 1) - 1) / (b - 1)) > nodes
            low, high = np.where(too_many, low, b), np.where(too_many, b, high)
    return (low + high) / 2


def shapes(runs: pd.DataFrame) -> pd.DataFrame:
    """For each solved path search, b* and the penetrance: the solution's steps over the nodes made after the start."""
    runs = runs[having("finds_paths", runs) & (runs["depth"] > 0) & (runs["generated"] > 1)]
    branching = branching_factor(runs["generated"], runs["depth"])
    return runs.assign(branching=branching, penetrance=runs["depth"] / (runs["generated"] - 1))
