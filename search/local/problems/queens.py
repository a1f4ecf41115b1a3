"""N queens, all on the board at once. Each has a row and a column to itself, so only diagonals can clash."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, int64, uint32
from search.errors import BadSolution
from search.local.landscape import CURRENT, Encoding, Landscape
from search.local.problem import LocalProblem
from search.local.problems.permutations import order_child, order_crossover, shuffle
from search.rng import Rng
from search.snapshot import is_built_in


@implements(Landscape)
class Swaps(NamedTuple):
    """`genes[row]` is a queen's column. A move swaps the columns of two rows."""

    genes: Array
    stored: Array
    rising: Array  # how many queens are on each diagonal
    falling: Array
    scratch: Array

    def scatter(self, rng: Rng) -> None:
        shuffle(self.genes, rng)

    def put(self, row: int, column: int, count: int) -> int:
        """Add a queen (1) or take it away (-1), and return the change in attacks."""
        up, down = uint32(row + column), uint32(int64(row) - int64(column) + len(self.genes))
        self.rising[up] += count
        self.falling[down] += count
        return count * (self.rising[up] + self.falling[down] - 1 - count)

    def total(self) -> float:
        self.rising[:], self.falling[:], attacks = 0, 0, 0
        for row in range(len(self.genes)):
            attacks += self.put(row, self.genes[row], 1)
        return float(attacks)

    def attacked(self, row: int) -> bool:
        column = int64(self.genes[row])
        return self.rising[int64(row) + column] + self.falling[int64(row) - column + len(self.genes)] > 2

    def degree(self, site: int) -> int:
        return len(self.genes) - 1 if self.attacked(site) else 0

    def move(self, site: int, number: int) -> tuple[int, int]:
        return int64(site), (int64(site) + 1 + int64(number)) % len(self.genes)

    def random_move(self, rng: Rng) -> tuple[int, int]:
        """Swap the next attacked queen after a random row, if one is near, with any other."""
        row = int64(rng.below(len(self.genes)))
        for _ in range(min(len(self.genes), 1000)):
            if self.attacked(row):
                break
            row = row + 1 if row + 1 < len(self.genes) else 0
        return self.move(row, rng.below(len(self.genes) - 1))

    def exchange(self, one: int, other: int, first: int, second: int) -> int:
        change = self.put(one, first, -1) + self.put(other, second, -1)
        return change + self.put(one, second, 1) + self.put(other, first, 1)

    def change(self, move: tuple[int, int]) -> float:
        one, other = move
        change = self.exchange(one, other, self.genes[one], self.genes[other])
        self.exchange(one, other, self.genes[other], self.genes[one])
        return float(change)

    def make(self, move: tuple[int, int]) -> tuple[int, int]:
        one, other = move
        self.exchange(one, other, self.genes[one], self.genes[other])
        self.genes[one], self.genes[other] = self.genes[other], self.genes[one]
        return move

    def cross(self, mother: int, father: int, rng: Rng) -> None:
        order_crossover(self.stored[mother], self.stored[father], self.genes, self.scratch, rng)

    def mutate(self, rng: Rng) -> None:
        one, other = rng.below(len(self.genes)), rng.below(len(self.genes))
        self.genes[one], self.genes[other] = self.genes[other], self.genes[one]


def _swapped(board: Sequence[int], one: int, other: int) -> list[int]:
    board = list(board)
    board[one], board[other] = board[other], board[one]
    return board


class QueensLocal(LocalProblem):
    """A solution is each row's column, from 1. Its cost is the number of attacking pairs."""

    size: int
    floor = 0
    usual_evaluations = 1_000_000

    def cost(self, solution: Sequence[int]) -> int:
        lines = Counter((slope, column + slope * row) for row, column in enumerate(solution) for slope in (-1, 0, 1))
        return sum(queens * (queens - 1) // 2 for queens in lines.values())

    def random_solution(self, rng: random.Random) -> list[int]:
        return rng.sample(range(1, self.size + 1), self.size)

    def neighbour(self, solution: Sequence[int], rng: random.Random) -> list[int]:
        return _swapped(solution, *rng.sample(range(self.size), 2)) if self.size > 1 else list(solution)

    def neighbours(self, solution: Sequence[int], rng: random.Random) -> Iterable[list[int]]:
        if not is_built_in(self.neighbour):  # a subclass has moves of its own
            return super().neighbours(solution, rng)
        return (_swapped(solution, *rows) for rows in combinations(range(self.size), 2))

    def crossover(self, mother: Sequence[int], father: Sequence[int], rng: random.Random) -> list[int]:
        return order_child(mother, father, rng)

    def require_well_formed(self, solution: Sequence[int]) -> None:
        if len(solution) != self.size or not all(column in range(1, self.size + 1) for column in solution):
            raise BadSolution(f"A board lists a column from 1 to {self.size} for each row.")

    def is_valid(self, solution: Sequence[int]) -> bool:
        return sorted(solution) == list(range(1, self.size + 1)) and self.cost(solution) == 0

    def least_cost(self) -> tuple[float, str]:
        return 1 if self.size in (2, 3) else 0, "known value"

    def landscape(self, slots: int) -> Encoding:
        genes, (rising, falling) = np.zeros((slots + 1, self.size), "u4"), np.zeros((2, 2 * self.size), "i4")
        swaps = Swaps(
            genes=genes[CURRENT], stored=genes, rising=rising, falling=falling, scratch=np.zeros(self.size, "u1")
        )
        return Encoding(landscape=swaps, decode=lambda slot: (genes[slot] + 1).tolist(), sites=self.size)
