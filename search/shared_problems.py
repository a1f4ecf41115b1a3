"""The problems that both path search and local search can solve."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from search.cities import MAX_CITIES, Cities
from search.cities.reading import metric_for, read_cities
from search.errors import InputError, one_of, require_int, require_number
from search.instances import Drawn, Instance, from_files, locate
from search.local.problems.queens import QueensLocal
from search.local.problems.tours import MOVES, TourLocal
from search.paths.problems.queens import QueensPath
from search.paths.problems.tsp import TourPath


class Queens(QueensLocal, QueensPath):
    """Put `size` queens on a board so that none attacks another."""

    def __repr__(self) -> str:
        return f"Queens({self.size})"


class TSP(TourLocal, TourPath):
    """The shortest round trip. `source` is a file, a list of (x, y), or `Cities`; or give a `matrix`.

    With `distance="sphere"`, a list has (latitude, longitude), and lengths are kilometres on the globe.
    """

    def __init__(
        self,
        source: Any = None,
        matrix: Any = None,
        optimum: float | None = None,
        moves: str = "near",
        *,
        distance: str | None = None,
        form: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.moves = one_of("problem.moves", moves, MOVES)
        if isinstance(source, str | PathLike):
            source, _ = read_cities(locate(source, "tours"), distance, form, encoding)
        elif not isinstance(source, Cities):
            source = Cities(source, matrix)
            if metric_for(distance) == "SPHERE":
                if source.explicit:
                    raise InputError("A matrix has its own distances, so distance does not apply.")
                source = Cities(source.coordinates[:, ::-1], metric="SPHERE")
        super().__init__(source)
        if optimum is not None:
            self.cities.optimum = require_number("problem.optimum", optimum), "given"

    def __repr__(self) -> str:
        return f"TSP({len(self.cities)} cities)"


def queens(count: int | None, seed: int, size: int = 8) -> Sequence[Instance]:
    return [Instance("1", Queens(size))]


def tours(
    count: int | None,
    seed: int,
    file: Any = None,
    size: int = 10,
    optimum: float | None = None,
    moves: str = "near",
    distance: str | None = None,
    form: str | None = None,
    encoding: str | None = None,
) -> Sequence[Instance]:
    """A file's cities, or random ones in a square of side 1,000."""

    def read(path: Path) -> list[Instance]:
        cities, reading = read_cities(path, distance, form, encoding)
        return [Instance("1", TSP(cities, optimum=optimum, moves=moves), reading=reading)]

    if file is not None:
        found = from_files(file, "tours", read)
        if optimum is not None and len(found) > 1:
            raise InputError("problem.optimum goes with one file. For several, put an .opt.tour beside each.")
        return found
    if metric_for(distance) == "SPHERE":
        raise InputError("problem.distance=sphere goes with problem.file: random cities lie on a plane.")
    if optimum is not None:
        raise InputError("problem.optimum goes with problem.file: random cities each have their own.")
    size = require_int("problem.size", size, 1, MAX_CITIES)
    return Drawn(count, seed, lambda rng, _: TSP(1000 * rng.random((size, 2)), moves=moves))
