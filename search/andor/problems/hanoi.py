"""The Towers of Hanoi by reduction: move the tower above, then the largest disk, then that tower again."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from search.andor.problem import AND, AndOrProblem
from search.errors import one_of, require_int
from search.instances import Instance

MAX_DISKS = 50  # so that 2^n - 1 is exact as a float
Tower = tuple[int, str, str]  # disks, from, to


def disks(problem: "HanoiReduction", tower: Tower) -> int:
    """Each disk has to move."""
    return tower[0] if problem.cost == "sum" else 1


class HanoiReduction(AndOrProblem):
    """(3, "A", "C") takes three disks from A to C. The primitive "A>C" is one move, and only moves cost anything."""

    heuristics = MappingProxyType({"disks": disks})
    usual_heuristic = "disks"

    def __init__(self, size: int = 3, cost: str = "sum") -> None:
        self.size, self.cost = (
            require_int("problem.size", size, 1, MAX_DISKS),
            one_of("problem.cost", cost, ("sum", "max")),
        )
        self.start = (self.size, "A", "C")

    def __repr__(self) -> str:
        return f"HanoiReduction({self.size}, cost='{self.cost}')"

    def reduce(self, node: Tower) -> tuple[str, dict[Any, int]]:
        size, source, target = node
        (spare,), move = set("ABC") - {source, target}, f"{source}>{target}"
        if size == 1:
            return AND, {move: 1}
        return AND, {(size - 1, source, spare): 0, move: 1, (size - 1, spare, target): 0}

    def is_primitive(self, node: Tower | str) -> bool:
        return isinstance(node, str)

    def describe(self, node: Tower | str) -> str:
        return node if isinstance(node, str) else "{}: {}>{}".format(*node)


def instances(count: int | None, seed: int, size: int = 3, cost: str = "sum") -> Sequence[Instance]:
    """The one classic tower."""
    problem = HanoiReduction(size, cost)
    return [Instance("1", problem, 2**problem.size - 1 if cost == "sum" else 1, "formula")]
