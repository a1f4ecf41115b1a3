"""What a strategy promises, and on which premises. A sweep checks each promise as a claim."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from search.errors import one_of, require_number

F = TypeVar("F", bound=Callable[..., Any])

PROMISES = {
    "complete": "It finds a solution whenever there is one.",
    "fewest_steps": "It finds the fewest steps.",
    "optimal": "It finds the least cost.",
    "optimal_if_admissible": "It finds the least cost if h is admissible and 0 at goals.",
    "optimal_if_consistent": "It finds the least cost if h is consistent and 0 at goals.",
    "expands_by_g": "It expands the nodes that A* does with h = 0.",
    "expands_by_f": "With a consistent h, it expands each state with f below the optimum once, and none above.",
    "meets_in_the_middle": "With an admissible h, neither side expands a node beyond half the least cost.",
    "every_solution": "It counts each path to a goal that visits no state twice.",
    "minimax_value": "It finds the value of the game.",
    "every_leaf": "It evaluates every leaf of the game tree.",
    "prunes": "One pass evaluates no more leaves than minimax, and the fewest possible if the best move is first.",
    "keeps_best": "A local search returns the best solution that it has met.",
    "local_optimum": "A local search returns a solution that has no better neighbour.",
    "best_move_in_the_limit": "It finds a best move, given enough playouts.",
    "explores": "It gives up no move: each gets a number of playouts that grows with the logarithm of them all.",
}
PREMISES = {
    "equal_costs": "All steps cost the same.",
    "tested_on_removal": "The goal is tested when a node leaves OPEN.",
    "ordered_by_cost": "g is the cost of the path, not its depth.",
    "reopening": "A better path to a closed state is followed.",
    "reopening_or_consistent": "A better path to a closed state is followed, or h is consistent.",
    "predecessors": "`predecessors` gives the same moves as `successors`.",
    "admissible_backward": "The h of the search from the goal is admissible too, and consistent unless it reopens.",
    "no_depth_limit": "The search has no depth limit.",
}


class Guarantee(NamedTuple):
    promise: str
    premises: tuple[str, ...] = ()
    weight: float | str = 1  # the factor that a cost may exceed the least by, or the setting that gives it
    claim: str | None = None  # its name in claims.csv, if that is not the usual one
    expected: bool = True  # False where the textbook says that the strategy breaks it


def guarantees(
    *promises: str, given: Sequence[str] = (), weight: float | str = 1, claim: str | None = None, expected: bool = True
) -> Callable[[F], F]:
    """Declare what a strategy promises, to have it checked. Each promise is in `PROMISES`, and `given` in `PREMISES`.

    With `weight`, optimal means within that factor of the least cost. Use it again for promises on other premises.

    >>> @guarantees("complete", "fewest_steps")
    ... def my_bfs(problem, heuristic): ...
    >>> [guarantee.promise for guarantee in guarantees_of(my_bfs)]
    ['complete', 'fewest_steps']
    """
    if not isinstance(weight, str):
        require_number("The weight of a guarantee", weight, 1)
    premises = tuple(one_of("premise", premise, PREMISES) for premise in given)
    declared = [Guarantee(one_of("guarantee", name, PROMISES), premises, weight, claim, expected) for name in promises]

    def declare(function: F) -> F:
        function.guarantees = (*declared, *guarantees_of(function))  # type: ignore[attr-defined]
        return function

    return declare


def guarantees_of(function: Callable[..., Any]) -> tuple[Guarantee, ...]:
    return getattr(function, "guarantees", ())
