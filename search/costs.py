"""When two costs are equal. Sums of fractions differ in their last bits, and sums of whole numbers do not."""

import math

ROUNDING = 2.0**-44  # a search takes two paths to one state as equal if their costs differ by this share or less
TIE = 2.0**-40  # and two values of f in OPEN
TOLERANCE = 1e-11  # and a judge, two solutions
LARGEST_EXACT = 2**53  # a float holds every whole number up to this one
TOO_LARGE = "A cost is larger than 1.8e308, which is the limit."


def slack(cost: float, share: float = ROUNDING) -> float:
    """How much of a cost a search puts down to rounding. It is far below 1, so whole numbers are compared exactly."""
    return min(share * abs(cost), 0.25)


def margin(cost: float, steps: int = 0, whole: bool = False) -> float:
    """How far another cost may lie from this one and equal it, for a judge. `whole` says that every step's cost is.

    It covers all that a search can lose to rounding along a path of so many steps.
    """
    if math.isinf(cost) or (whole and abs(cost) < LARGEST_EXACT):
        return 0
    return abs(cost) * (TOLERANCE + steps * TIE)


def same_cost(a: float, b: float, steps: int = 0, whole: bool = False) -> bool:
    return a == b or abs(a - b) <= margin(max(abs(a), abs(b)), steps, whole)


def tidy(cost: float) -> float:
    """A whole cost as an int."""
    return int(cost) if cost % 1 == 0 else float(cost)
