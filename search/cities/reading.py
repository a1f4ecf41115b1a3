"""Files of cities: TSPLIB instances and tours, and tables of coordinates."""

import re
from pathlib import Path

import numpy as np

from search import files
from search.cities import MAX_CITIES, METRICS, Cities
from search.compiled import Array
from search.errors import one_of, require_int
from search.files import FileError

MAX_EXPLICIT = 10_000
# The triangle that each format lists row by row, as (upper, offset from the diagonal). A column is the other's row.
TRIANGLES = {
    "UPPER_ROW": (True, 1), "LOWER_COL": (True, 1), "UPPER_DIAG_ROW": (True, 0), "LOWER_DIAG_COL": (True, 0),
    "LOWER_ROW": (False, -1), "UPPER_COL": (False, -1), "LOWER_DIAG_ROW": (False, 0), "UPPER_DIAG_COL": (False, 0),
}  # fmt: skip
COLUMNS = {
    "x": ("lon", "lng", "long", "longitude", "xcoord", "经度", "横坐标", "x坐标"),
    "y": ("lat", "latitude", "ycoord", "纬度", "纵坐标", "y坐标"),
    "name": ("city", "id", "label", "node", "城市", "名称", "编号"),
}
NOT_NAMES = ("", "total", "sum", "合计", "总计")


def optimal_tour_file(path: Path) -> Path:
    return path.with_suffix(".opt.tour")


def read_cities(path: Path) -> Cities:
    """An `.opt.tour` beside the file gives the optimum."""
    with files.at(path):
        cities = _tsplib(path) if path.suffix.lower() in (".tsp", ".atsp") else _table(path)
    if (tour := optimal_tour_file(path)).is_file():
        with files.at(tour):
            cities.optimum = cities.length(read_tour(tour, cities)), tour.name
    return cities


def read_tour(path: Path, cities: Cities) -> list[object]:
    numbers = _city_numbers(_Tsplib(path).numbers("TOUR_SECTION"))
    numbers = numbers[: [*numbers, -1].index(-1)]
    named = not isinstance(cities.labels[0], int)  # then the tour gives positions
    return [cities.labels[n - 1] if named and 0 < n <= len(cities) else n for n in numbers]


def _city_numbers(values: Array) -> list[int]:
    return [require_int("a city's number", value, -1, 10**15) for value in values.tolist()]


class _Tsplib:
    """`KEY : value` lines, and sections of numbers that wrap freely."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.keys: dict[str, str] = {}
        self.sections: dict[str, tuple[list[str], list[int]]] = {}
        words: list[str] | None = None
        for line, row in enumerate(files.read_text(path).split("\n"), 1):
            if key := re.match(r"\s*([A-Za-z_]{3,})\b[\s:]*(.*)", row):
                if (name := key[1].upper()) == "EOF":
                    break
                if name.endswith("_SECTION"):
                    (words, lines), row = self.sections.setdefault(name, ([], [])), key[2]
                elif words is None or ":" in row:
                    self.keys[name], words = key[2].strip().upper(), None
            if words is not None:
                cells = [cell for word in row.replace(";", " ").split() if (cell := word.rstrip(","))]
                words += cells
                lines += [line] * len(cells)

    def key(self, name: str, choices: list[str], default: str = "") -> str:
        if not (self.keys.get(name) or default):
            raise FileError(f"has no {name}. Choose from: {', '.join(choices)}.", self.path)
        return one_of(name, (self.keys.get(name) or default).partition(" ")[0], choices)

    def numbers(self, section: str, count: int | None = None) -> Array:
        if section not in self.sections:
            raise FileError(f"has no {section}.", self.path)
        words, lines = self.sections[section]
        if count is not None and len(words) != count:
            cause = f"DIMENSION calls for {count:,} numbers in {section}, and there are {len(words):,}."
            raise FileError(cause, self.path, lines[-1] if lines else None)
        return np.array(files.read_numbers(words, lines, self.path, "value"))


def _tsplib(path: Path) -> Cities:
    file = _Tsplib(path)
    file.key("TYPE", ["TSP", "ATSP"], "TSP")
    metric = file.key("EDGE_WEIGHT_TYPE", [*METRICS[1:], "EXPLICIT"])
    limit, stated = MAX_EXPLICIT if metric == "EXPLICIT" else MAX_CITIES, file.keys.get("DIMENSION", "")
    if not (re.fullmatch(r"\d{1,9}", stated) and 1 <= (n := int(stated)) <= limit):
        raise FileError(f"DIMENSION must be a whole number from 1 to {limit:,}, not '{stated}'.", path)
    if "FIXED_EDGES_SECTION" in file.sections:
        raise FileError("has fixed edges, which no strategy here keeps to.", path)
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


def _table(path: Path) -> Cities:
    """Rows of x,y or name,x,y. Cities without names are numbered from 1."""
    rows = files.read_rows(path)
    first, columns = files.find_header(rows, COLUMNS, ["x", "y"])
    width = len(rows[first - 1][1])  # of the header, or else of the last row
    if not first:
        if width not in (2, 3):
            raise FileError("expected rows of x,y or name,x,y, or a header that names x and y.", path, rows[-1][0])
        columns = {"x": width - 2, "y": width - 1}
        while first < len(rows) - 1 and not any(map(files.is_number, rows[first][1])):
            first += 1  # a title, or a header in other words
    if "name" not in columns and 0 not in columns.values():
        columns["name"] = 0
    if not (rows := rows[first:]):
        raise FileError("has no cities under its header.", path)
    seen = set()
    for line, cells in rows:
        if not max(columns.values()) < len(cells) <= width:
            raise FileError(f"this row has {len(cells)} cells, not {width}.", path, line)
        if "name" in columns:
            if (name := cells[columns["name"]]).casefold() in NOT_NAMES:
                raise FileError(f"'{name}' is not the name of a city. Name it, or delete the row.", path, line)
            if name in seen:
                raise FileError(f"the city {name} is listed twice.", path, line)
            seen.add(name)
    cells = [row[columns[axis]] for _, row in rows for axis in "xy"]
    points = files.read_numbers(cells, [line for line, _ in rows for _ in "xy"], path, "coordinate")
    names = [row[columns["name"]] for _, row in rows] if "name" in columns else None
    numbered = names and all(re.fullmatch(r"0|[1-9]\d{0,8}", name) for name in names)
    return Cities(np.reshape(points, (-1, 2)), labels=[int(name) for name in names or []] if numbered else names)
