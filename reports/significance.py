"""Whether paired differences could be chance: Wilcoxon's signed-rank test, and Holm's correction."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

LEVEL = 0.05
MAX_EXACT_STEPS = 5_000_000  # enough for any 200 differences, and for thousands if most are of equal size


def signed_ranks(differences: NDArray) -> NDArray:
    """Twice the rank of each difference by size, with its sign. Equal sizes share a rank, and zeros have none."""
    differences = differences[differences != 0]
    mantissas, exponents = np.frexp(np.abs(differences))
    sizes = np.ldexp(mantissas.round(9), exponents)  # so that rounding breaks no tie
    _, group, counts = np.unique(sizes, return_inverse=True, return_counts=True)
    doubled = 2 * counts.cumsum() - counts + 1
    return np.where(differences > 0, doubled[group], -doubled[group])


def p_value(ranks: NDArray) -> float:
    """The share of all choices of signs under which the ranks would be at least this lopsided, either way.

    SciPy's exact method assumes that no ranks are equal, and its permutation method is too slow past 13 ranks.
    """
    if not len(ranks):
        return 1.0
    sizes = np.abs(ranks) // np.gcd.reduce(ranks)
    smaller = int(min(sizes[ranks > 0].sum(), sizes[ranks < 0].sum()))
    if len(sizes) * smaller > MAX_EXACT_STEPS:
        deviation = np.linalg.norm(sizes) / 2
        return min(1.0, math.erfc((sizes.sum() / 2 - smaller - 0.5) / deviation / math.sqrt(2)))
    chances = np.zeros(smaller + 1)  # of each sum of the positive ranks, up to `smaller`
    chances[0] = 1
    for size in sizes:
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def holm(p_values: Sequence[float]) -> NDArray:
    """The p-values, corrected for how many there are. NaN stands for no test."""
    p = np.array(p_values, float)
    tests = np.count_nonzero(~np.isnan(p))
    order = p.argsort()[:tests]
    p[order] = np.maximum.accumulate(p[order] * np.arange(tests, 0, -1)).clip(max=1)
    return p


def wins_needed(tests: int) -> int:
    """How many wins, with no loss, make one of so many tests significant whatever the others give."""
    return math.floor(math.log2(2 * tests / LEVEL)) + 1
