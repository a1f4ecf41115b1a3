"""Paired comparisons, the effective branching factor and penetrance."""

import math
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from reports import significance
from reports.comparison import EFFORTS, Comparison
from reports.families import having
from reports.significance import LEVEL
from search.costs import ROUNDING

MEASURES = (*EFFORTS, "cost", "objective", "seconds")
MIN_SAMPLE = 5  # for an interval or a test
MAX_ALL_PAIRS = 12  # among more configurations, only the leader meets every rival
CONTENDER = 0.5  # of the best coverage. One that solved less, and so only the easy instances, cannot lead


@dataclass(frozen=True)
class Pair:
    """Two configurations, on the `n` instances that both have a value for. `a` wins where it is lower."""

    a: str
    b: str
    n: int
    wins: int = 0
    ties: int = 0
    losses: int = 0
    difference: float = math.nan  # the mean of a - b, or of their logarithms
    rank_sum: int = 0  # negative if the test's evidence is for `a`
    ratio: float = math.nan  # the geometric mean of a / b
    low: float = math.nan  # the ends of its interval
    high: float = math.nan
    p: float = math.nan

    @property
    def significant_win(self) -> bool:
        return self.p < LEVEL and self.rank_sum < 0 and self.difference < 0


class Sample:
    """One measure, laid out as by `Comparison.values`. Positive values are compared by ratio, others by difference.

    Where higher is better, `sign` is -1. The values are then kept negated, so that the lowest always leads.
    """

    def __init__(self, values: pd.DataFrame, once: Collection[str] = (), sign: int = 1) -> None:
        self.sign = sign
        known = sign * values.dropna(how="all")
        nonzero = _informative(known)
        self.geometric = sign > 0 and len(nonzero) > 0 and not (nonzero.to_numpy() <= 0).any()
        self.values = nonzero if self.geometric else known
        self.columns = dict(zip(self.values, self.values.to_numpy(float).T, strict=True))
        self.once = once

    @classmethod
    def of(cls, comparison: Comparison, measure: str) -> "Sample":
        return cls(comparison.values(measure), comparison.once, sign_of(measure))

    def among(self, labels: Collection[str]) -> "Sample":
        chosen = self.values[[label for label in self.columns if label in labels]]
        return Sample(self.sign * chosen, self.once, self.sign)

    def count(self, label: str) -> int:
        return int(np.count_nonzero(~np.isnan(self.columns[label])))

    def mean(self, label: str) -> float:
        column = self.columns[label]
        return float(np.exp(np.nanmean(np.log(column))) if self.geometric else self.sign * np.nanmean(column))

    def shared(self, a: str, b: str) -> tuple[NDArray, NDArray]:
        rows = np.flatnonzero(~np.isnan(self.columns[a]) & ~np.isnan(self.columns[b]))
        if a in self.once and b in self.once:  # two runs are one pair, however often others repeat
            rows = rows[:1]
        return self.columns[a][rows], self.columns[b][rows]

    def differences(self, a: str, b: str) -> NDArray:
        first, second = self.shared(a, b)
        differences = np.log(first / second) if self.geometric else first - second
        return np.where(np.abs(first - second) <= ROUNDING * np.abs(first), 0, differences)

    def pair(self, a: str, b: str) -> Pair:
        """Its p is not corrected. Too few instances, or nothing but ties, make no test."""
        differences = self.differences(a, b)
        n = len(differences)
        if not n:
            return Pair(a, b, n)
        ranks = significance.signed_ranks(differences)
        wins = int(np.count_nonzero(ranks < 0))
        p = significance.p_value(ranks) if n >= MIN_SAMPLE and len(ranks) else math.nan
        counts = wins, n - len(ranks), len(ranks) - wins
        ratio = _ratio(*self.shared(a, b)) if self.sign > 0 else (math.nan,) * 3
        return Pair(a, b, n, *counts, _mean(differences), int(ranks.sum()), *ratio, p)


def sign_of(measure: str) -> int:
    return -1 if measure == "objective" else 1


def _informative(values: pd.DataFrame) -> pd.DataFrame:
    """Without the instances where every configuration has 0, such as a start that is the goal."""
    return values[values.fillna(0).to_numpy().any(axis=1)]


def _mean(differences: NDArray) -> float:
    """0 if they cancel but for rounding."""
    total = float(differences.sum())
    return 0 if abs(total) <= 1e-12 * np.abs(differences).sum() else total / len(differences)


def _ratio(first: NDArray, second: NDArray) -> tuple[float, float, float]:
    """The geometric mean of the ratios, and Student's t interval for it."""
    if min(first.min(), second.min()) <= 0:
        return math.nan, math.nan, math.nan
    logs, n = np.log(first / second), len(first)
    margin = stdtrit(n - 1, 1 - LEVEL / 2) * logs.std(ddof=1) / math.sqrt(n) if n >= MIN_SAMPLE else math.nan
    return np.exp(logs.mean()), np.exp(logs.mean() - margin), np.exp(logs.mean() + margin)


def corrected(family: Sequence[Pair]) -> list[Pair]:
    """With each p corrected over the tests of this family."""
    p_values = significance.holm([pair.p for pair in family])
    return [replace(pair, p=float(p)) for pair, p in zip(family, p_values, strict=True)]


class Lead:
    """The lowest configuration of a sample, tested against every rival on the instances that both solved."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.leader = _knock_out(sample)
        rivals = [sample.pair(self.leader, label) for label in sample.columns if label != self.leader]
        self.tested = corrected(rivals)
        twins = {pair.b for pair in rivals if self._is_twin(pair)}
        self.leaders = [label for label in sample.columns if label == self.leader or label in twins]
        self.pairs = sorted((pair for pair in self.tested if pair.b not in twins), key=_nearest_first)

    def _is_twin(self, pair: Pair) -> bool:
        """Whether the rival did exactly as the leader, on the same instances."""
        same_instances = np.array_equal(*(np.isnan(self.sample.columns[label]) for label in (pair.a, pair.b)))
        return same_instances and pair.ties == pair.n

    @property
    def clear(self) -> bool:
        """Whether the leaders are lower than every rival, and have one."""
        return bool(self.pairs) and all(pair.difference < 0 for pair in self.pairs)

    @property
    def significant(self) -> bool:
        return bool(self.pairs) and all(pair.significant_win for pair in self.pairs)

    @property
    def wins_needed(self) -> int:
        return significance.wins_needed(max(1, len(self.pairs)))


def _nearest_first(pair: Pair) -> float:
    return -pair.difference if pair.n else math.inf


def _knock_out(sample: Sample) -> str:
    """If one contender is lower than each of the others, it is the last one standing."""
    counts = {label: sample.count(label) for label in sample.columns}
    leader, *challengers = sorted(counts, key=lambda label: -counts[label])
    enough = CONTENDER * counts[leader]
    for challenger in challengers:
        if counts[challenger] >= enough and _mean(sample.differences(challenger, leader)) < 0:
            leader = challenger
    return leader


def lead_of(sample: Sample) -> Lead | None:
    """It takes two configurations."""
    return Lead(sample) if len(sample.columns) > 1 else None


@lru_cache(maxsize=64)
def lead(comparison: Comparison, measure: str) -> Lead | None:
    return lead_of(Sample.of(comparison, measure)) if comparison.has(measure) else None


def pairs(comparison: Comparison) -> pd.DataFrame:
    """For each measure, the leader against every rival and then, among few configurations, the other pairs.

    The leader's p are corrected over its own tests, and the others over all of the measure's.
    """
    rows = []
    for measure in MEASURES:
        if found := lead(comparison, measure):
            rows += [{"measure": measure} | asdict(pair) for pair in [*found.tested, *_other_pairs(found)]]
    columns = ["measure", "a", "b", "n", "wins", "ties", "losses", "ratio", "low", "high", "p"]
    return pd.DataFrame(rows, columns=columns)


def _other_pairs(found: Lead) -> list[Pair]:
    if len(found.sample.columns) > MAX_ALL_PAIRS:
        return []
    every = corrected([found.sample.pair(a, b) for a, b in combinations(found.sample.columns, 2)])
    return [pair for pair in every if found.leader not in (pair.a, pair.b)]


def geometric_means(values: pd.DataFrame) -> pd.Series:
    """Of each column, without the rows where all have 0. One that is not all positive has none."""
    values = _informative(values)
    return np.exp(np.log(values.where(values > 0)).mean(skipna=False))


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
