"""The problems that both path search and local search can solve."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from search.cities import MAX_CITIES, Cities
from search.cities.reading import read_cities
from search.errors import InputError, one_of, require_int, require_number
from search.instances import Drawn, Instance, locate
from search.local.problems.queens import QueensLocal
from search.local.problems.tours import MOVES, TourLocal
from search.paths.problems.queens import QueensPath
from search.paths.problems.tsp import TourPath


class Queens(QueensLocal, QueensPath):
    """Put `size` queens on a board so that none attacks another."""

    def __repr__(self) -> str:
        return f"Queens({self.size})"


class TSP(TourLocal, TourPath):
    """The shortest round trip. `source` is a TSPLIB or CSV file, a list of (x, y), or `Cities`; or give a `matrix`."""

    def __init__(
        self, source: Any = None, matrix: Any = None, optimum: float | None = None, moves: str = "near"
    ) -> None:
        self.moves = one_of("problem.moves", moves, MOVES)
        if isinstance(source, str | PathLike):
            source = read_cities(locate(source, "tours"))
        super().__init__(source if isinstance(source, Cities) else Cities(source, matrix))
        if optimum is not None:
            self.cities.optimum = require_number("problem.optimum", optimum), "given"

    def __repr__(self) -> str:
        return f"TSP({len(self.cities)} cities)"


def queens(count: int | None, seed: int, size: int = 8) -> Sequence[Instance]:
    return [Instance("1", Queens(size))]


def tours(
    count: int | None, seed: int, file: Any = None, size: int = 10, optimum: float | None = None, moves: str = "near"
) -> Sequence[Instance]:
    """A file's cities, or random ones in a square of side 1,000."""
    if file is not None:
        return [Instance("1", TSP(file, optimum=optimum, moves=moves))]
    if optimum is not None:
        raise InputError("problem.optimum goes with problem.file: random cities each have their own.")
    size = require_int("problem.size", size, 1, MAX_CITIES)
    return Drawn(count, seed, lambda rng, _: TSP(1000 * rng.random((size, 2)), moves=moves))
