"""A row is a run's record together with the truth about its instance. This module compares the costs in one."""

import math
from typing import Any

from experiments.specs import Job
from search import costs

Row = dict[str, Any]  # an infinite `optimal_cost` means that there is no solution
Runs = list[tuple[Job, Row]]
ANSWERED = ("solved", "unsolvable", "stuck")  # a run that ended on a budget, a bound or an error supports no claim


def margin(row: Row, one: float, other: float) -> float:
    """How far apart two costs on this instance may lie and still be equal."""
    whole = row.get("whole_costs", one % 1 == 0 and other % 1 == 0)
    steps = max(row.get("depth", 0), row.get("optimal_steps", 0))
    return costs.margin(max(abs(one), abs(other)), steps, whole)


def same(row: Row, one: float, other: float, precision: float = 0) -> bool:
    """`precision` is how far a published figure may be off, through the rounding of its digits."""
    return one == other or abs(one - other) <= margin(row, one, other) + precision


def is_below_optimum(row: Row, cost: float) -> bool:
    least = row.get("optimal_cost")
    return least is not None and cost < least and not same(row, cost, least, row.get("precision", 0))


def is_within(row: Row, weight: float) -> bool:
    """Whether the run's cost is at most so many times the optimum."""
    bound = weight * (row["optimal_cost"] + row.get("precision", 0))
    if weight != 1:
        row = row | {"whole_costs": False}  # the product is rounded
    cost = row.get("cost", math.inf)
    return bool(cost <= bound) or same(row, cost, bound)


def has_solution(row: Row) -> bool:
    """Whether the instance is known to have one."""
    return bool(row.get("optimal_cost", math.inf) < math.inf or row.get("best"))


def mark_optimal(row: Row) -> None:
    """Only a solution can be optimal, and where there is none the question does not arise."""
    row.pop("optimal", None)
    least = row.get("optimal_cost")
    if least is None:
        return
    if row["status"] == "solved" and "cost" in row:
        row["optimal"] = same(row, row["cost"], least, row.get("precision", 0))
    elif "cost" in row and least < math.inf:  # a local search that found no valid solution
        row["optimal"] = False
    elif row.get("exact"):  # a game that was searched to its end. A user's strategy may give only its move
        worth = row.get("move_values", {}).get(str(row.get("move")))
        if values := [value for value in (row.get("value"), worth) if value is not None]:
            row["optimal"] = all(same(row, value, least) for value in values)


def estimates_both_ways(row: Row) -> bool:
    """Whether a search from both ends used its heuristic on both sides."""
    return row.get("strategy.backward_h") == "same"
