"""TSPLIB's instances and tours."""

import re

import numpy as np

from search import files
from search.cities import MAX_CITIES, METRICS, Cities
from search.compiled import Array
from search.errors import one_of, require_int
from search.files import File
from search.files.matrices import MAX_SIDE

SECTION = re.compile(r"(?im)^\s*+(NODE_COORD|EDGE_WEIGHT)_SECTION")
# The triangle that each format lists row by row, as (upper, offset from the diagonal). A column is the other's row.
TRIANGLES = {
    "UPPER_ROW": (True, 1), "LOWER_COL": (True, 1), "UPPER_DIAG_ROW": (True, 0), "LOWER_DIAG_COL": (True, 0),
    "LOWER_ROW": (False, -1), "UPPER_COL": (False, -1), "LOWER_DIAG_ROW": (False, 0), "UPPER_DIAG_COL": (False, 0),
}  # fmt: skip


def is_tsplib(file: File) -> bool:
    return (file.path.suffix.lower() in (".tsp", ".atsp") and not file.text[:1].isdecimal()) or bool(
        SECTION.search(file.text[:10_000])
    )


def read_tour(file: File, cities: Cities) -> list[object]:
    numbers = _city_numbers(_Tsplib(file).numbers("TOUR_SECTION"))
    numbers = numbers[: [*numbers, -1].index(-1)]
    named = not isinstance(cities.labels[0], int)  # then the tour gives positions
    return [cities.labels[n - 1] if named and 0 < n <= len(cities) else n for n in numbers]


def _city_numbers(values: Array) -> list[int]:
    return [require_int("a city's number", value, -1, 10**15) for value in values.tolist()]


class _Tsplib:
    """`KEY : value` lines, and sections of numbers that wrap freely."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.keys: dict[str, str] = {}
        self.sections: dict[str, tuple[list[str], list[int]]] = {}
        words: list[str] | None = None
        for line, row in enumerate(file.text.split("\n"), 1):
            if key := re.match(r"\s*([A-Za-z_]{3,})\b[\s:]*(.*)", row):
                if (name := key[1].upper()) == "EOF":
                    break
                if name.endswith("_SECTION"):
                    (words, lines), row = self.sections.setdefault(name, ([], [])), key[2]
                elif words is None or ":" in row:
                    self.keys[name], words = key[2].strip().upper(), None
            elif words is None and re.match(r"\s*[-\d]", row):
                raise file.error("these numbers are in no section, such as NODE_COORD_SECTION.", line)
            if words is not None:
                cells = [cell for word in row.replace(";", " ").split() if (cell := word.rstrip(","))]
                words += cells
                lines += [line] * len(cells)

    def key(self, name: str, choices: list[str], default: str = "") -> str:
        if not (self.keys.get(name) or default):
            raise files.FileError(f"has no {name}. Choose from: {', '.join(choices)}.", self.file)
        return one_of(name, (self.keys.get(name) or default).partition(" ")[0], choices)

    def numbers(self, section: str, count: int | None = None) -> Array:
        if section not in self.sections:
            raise files.FileError(f"has no {section}.", self.file)
        words, lines = self.sections[section]
        if count is not None and len(words) != count:
            cause = f"DIMENSION calls for {count:,} numbers in {section}, and there are {len(words):,}."
            raise files.FileError(cause, self.file, lines[-1] if lines else None)
        return np.array(files.read_numbers(words, lines, self.file, "value"))


def read_tsplib(source: File) -> Cities:
    file = _Tsplib(source)
    file.key("TYPE", ["TSP", "ATSP"], "TSP")
    metric = file.key("EDGE_WEIGHT_TYPE", [*METRICS[1:-1], "EXPLICIT"])
    limit, stated = MAX_SIDE if metric == "EXPLICIT" else MAX_CITIES, file.keys.get("DIMENSION", "")
    if not (re.fullmatch(r"\d{1,9}", stated) and 1 <= (n := int(stated)) <= limit):
        raise files.FileError(f"DIMENSION must be a whole number from 1 to {limit:,}, not '{stated}'.", source)
    if "FIXED_EDGES_SECTION" in file.sections:
        raise files.FileError("has fixed edges, which no strategy here keeps to.", source)
    if metric != "EXPLICIT":
        rows = file.numbers("NODE_COORD_SECTION", 3 * n).reshape(n, 3)
        return Cities(rows[:, 1:], metric=metric, labels=_city_numbers(rows[:, 0]))
    form = file.key("EDGE_WEIGHT_FORMAT", ["FULL_MATRIX", *TRIANGLES])
    if form == "FULL_MATRIX":
        matrix = file.numbers("EDGE_WEIGHT_SECTION", n * n).reshape(n, n)
    else:
        upper, offset = TRIANGLES[form]
        weights, matrix = file.numbers("EDGE_WEIGHT_SECTION", n * (n + 1) // 2 - abs(offset) * n), np.zeros((n, n))
        matrix[(np.triu_indices if upper else np.tril_indices)(n, offset)] = weights
        matrix = matrix + matrix.T
    drawn = "DISPLAY_DATA_SECTION" in file.sections
    return Cities(file.numbers("DISPLAY_DATA_SECTION", 3 * n).reshape(n, 3)[:, 1:] if drawn else None, matrix)
