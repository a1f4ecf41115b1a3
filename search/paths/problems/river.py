"""River crossings. They are small, so they are written as a user would write them."""

import copy
import math
from collections.abc import Iterable

from search.errors import one_of, require_int
from search.instances import Instance
from search.paths.problem import Move, Problem

PARTY = ("farmer", "wolf", "goat", "cabbage")


def _way_back(river: Problem) -> Problem:
    """Every crossing can be undone, so it is the same puzzle with its ends exchanged."""
    back = copy.copy(river)
    back.start = river.goal
    back.goal = river.start
    return back


class Farmer(Problem):
    """A state has a bank, 0 or 1, for the farmer, the wolf, the goat and the cabbage. An action is who goes along."""

    start, goal = (0, 0, 0, 0), (1, 1, 1, 1)
    usual_heuristic = "crossings"

    def __init__(self) -> None:
        self.heuristics = {"crossings": Farmer.crossings}

    def crossings(self, state: tuple[int, ...]) -> int:
        """One for each passenger who waits, and a return between them."""
        waiting = sum(bank != wanted for bank, wanted in zip(state[1:], self.goal[1:], strict=True))
        return max(0, 2 * waiting - 1)

    def successors(self, state: tuple[int, ...]) -> Iterable[Move]:
        for passenger, name in enumerate(("alone", *PARTY[1:])):
            if state[passenger] == state[0]:
                farmer, wolf, goat, cabbage = (bank ^ (i in (0, passenger)) for i, bank in enumerate(state))
                if goat == farmer or goat not in (wolf, cabbage):
                    yield name, (farmer, wolf, goat, cabbage), 1

    predecessors = successors
    reversed = _way_back

    def describe(self, state: tuple[int, ...]) -> str:
        banks = ("".join(name[0].upper() for name, at in zip(PARTY, state, strict=True) if at == b) for b in (0, 1))
        return "|".join(banks)


class Missionaries(Problem):
    """A state is the missionaries, cannibals and boats on the near bank. Cannibals may never outnumber missionaries."""

    goal = (0, 0, 0)
    usual_heuristic = "crossings"

    def __init__(self, size: int = 3, boat: int = 2) -> None:
        self.size, self.boat = require_int("problem.size", size, 1, 10**6), require_int("problem.boat", boat, 1, 1000)
        self.start = (self.size, self.size, 1)
        self.heuristics = {"crossings": Missionaries.crossings}

    def crossings(self, state: tuple[int, int, int]) -> int:
        """The boatloads that wait."""
        waiting = abs(state[0] - self.goal[0]) + abs(state[1] - self.goal[1])
        return math.ceil(waiting / self.boat)

    def successors(self, state: tuple[int, int, int]) -> Iterable[Move]:
        sign, size = -1 if state[2] else 1, self.size
        for m in range(self.boat + 1):
            for c in range(m == 0, min(m or self.boat, self.boat - m) + 1):  # nor in the boat
                missionaries, cannibals = state[0] + sign * m, state[1] + sign * c
                safe = missionaries in (0, size) or missionaries == cannibals
                if safe and 0 <= missionaries <= size and 0 <= cannibals <= size:
                    yield f"{m}M{c}C", (missionaries, cannibals, 1 - state[2]), 1

    predecessors = successors
    reversed = _way_back


def instances(count: int | None, seed: int, variant: str = "farmer", size: int = 3, boat: int = 2) -> list[Instance]:
    one_of("problem.variant", variant, ("farmer", "missionaries"))
    return [Instance("1", Farmer() if variant == "farmer" else Missionaries(size, boat))]
