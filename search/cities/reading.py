"""Files of cities: TSPLIB, a matrix of distances, or a table of coordinates. The form is told by the content."""

import re
from pathlib import Path

import numpy as np

from search import files
from search.cities import METRICS, Cities, tsplib
from search.errors import InputError, one_of
from search.files import File, Reading, Row, globe, margins
from search.files.matrices import Matrix, find_matrix, refuse_faulty_matrix

DISTANCES = {"plane": "EUCLIDEAN", "sphere": "SPHERE"}
FORMS = ("points", "matrix")
COLUMNS = {
    "x": (*globe.LONGITUDE, "xcoord", "xcoordinate", "横坐标", "x坐标"),
    "y": (*globe.LATITUDE, "ycoord", "ycoordinate", "纵坐标", "y坐标"),
    "z": (),
    "name": ("city", "id", "label", "node", "城市", "名称", "编号"),
}
EDGE_NAMES = {"from", "to", "source", "target", "distance", "cost", "weight", "起点", "终点", "距离"}
NOT_NAMES = ("", "total", "sum", "合计", "总计")
MEASURES = {
    "EUCLIDEAN": ("on a plane", "平面距离"),
    "SPHERE": ("on the globe, in km", "球面距离（公里）"),
    "MATRIX": ("with a matrix of distances", "距离矩阵"),
}


def metric_for(distance: str | None) -> str:
    return DISTANCES[one_of("problem.distance", distance or "plane", DISTANCES)]


def optimal_tour_file(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".gz")).with_suffix(".opt.tour")


def read_cities(
    path: Path, distance: str | None = None, form: str | None = None, encoding: str | None = None
) -> tuple[Cities, Reading]:
    """An `.opt.tour` beside the file gives the optimum."""
    if form is not None:
        one_of("problem.form", form, FORMS)
    file = File(path, encoding)
    with files.at(file):
        cities = tsplib.read_tsplib(file) if tsplib.is_tsplib(file) else _from_table(file, distance, form)
        metric = "MATRIX" if cities.explicit else METRICS[cities.metric]
        if distance and metric != metric_for(distance):
            raise InputError("has its own distances, so problem.distance does not apply.")
    if (tour := optimal_tour_file(path)).is_file():
        with files.at(tour):
            cities.optimum = cities.length(tsplib.read_tour(File(tour), cities)), tour.name
        file.companions.append(tour)
    en, zh = MEASURES.get(metric, (f"with TSPLIB's {metric} distances", f"TSPLIB 的 {metric} 距离"))
    return cities, file.reading(f"{len(cities):,} cities {en}", f"{len(cities):,} 个城市，{zh}")


def _from_table(file: File, distance: str | None, form: str | None) -> Cities:
    rows = margins.above_footer(file, files.read_table(file))
    header = margins.find_header(rows, COLUMNS, ["x", "y"])
    matrix = find_matrix(rows) if form == "matrix" or not (form or header) else None
    if matrix and (form or _is_matrix(file, matrix)):
        return _from_matrix(file, matrix, trusted=bool(form))
    if form != "points" and not header:
        refuse_faulty_matrix(file, rows)
    if form == "matrix":
        raise file.error("is not a square matrix of numbers, as problem.form=matrix says.")
    return _from_points(file, list(rows), header, distance)


def _is_matrix(file: File, matrix: Matrix) -> bool:
    """Two or three cities with coordinates have the same shape as a small matrix."""
    if matrix.is_named_twice() or matrix.width > 3:
        return True
    apart = matrix.cells[~np.eye(len(matrix.cells), dtype=bool)]
    if matrix.has_plain_diagonal() and "0" not in apart and not matrix.is_end_of_table():
        cause = "this may be distances or coordinates. Give problem.form=matrix or problem.form=points."
        raise file.error(cause, matrix.line)
    return False


def _from_matrix(file: File, matrix: Matrix, trusted: bool) -> Cities:
    """If one triangle is left out, the other gives both ways."""
    distances = matrix.values(file)
    if not (trusted or matrix.has_plain_diagonal()):
        cause = "a city's distance to itself is not 0. If this is a matrix of distances, give problem.form=matrix."
        raise file.error(cause, matrix.line)
    np.fill_diagonal(distances, 0)
    known = np.nan_to_num(distances)
    apart = ~np.eye(len(known), dtype=bool)
    if not np.triu(known).any() or not np.tril(known).any():
        file.note("one triangle gives both ways", "由一个三角得出双向距离")
        distances = known + known.T
    for row, _ in np.argwhere(apart & ~(distances >= 0 if trusted else distances > 0))[:1]:
        cause = "a distance is missing or 0, and a tour needs them all. If 0 is meant, give problem.form=matrix."
        raise file.error(cause, matrix.lines[row])
    return Cities(matrix=distances, labels=_labels(matrix.names))


def _from_points(file: File, rows: list[Row], header: margins.Header | None, distance: str | None) -> Cities:
    """Rows of x,y, name,x,y or x,y,name, or any under a header. Cities without names are numbered from 1."""
    if header:
        first, width, columns = header.place + 1, len(header.cells), _named_columns(file, header)
        is_geographic = margins.plain_name(header.cells[columns["y"]]) in globe.LATITUDE
        above = rows[: header.place]
    else:
        width, columns = len(rows[-1][1]), _plain_columns(file, rows[-1])
        first = next(n for n, (_, cells) in enumerate(rows) if cells is rows[-1][1] or not _is_margin(cells, columns))
        order = globe.named_order(file)
        is_geographic = bool(order)
        if order == (1, 0) or (distance == "sphere" and not order):
            file.note("latitude comes first", "纬度在前")
            columns["x"], columns["y"] = columns["y"], columns["x"]
        above = rows[:first]
    if not (rows := rows[first:]):
        raise file.error("has no cities under its header.")
    for line, cells in above:
        if cells == [str(len(rows))]:
            margins.note_count(file, line)
        elif EDGE_NAMES.intersection(map(margins.plain_name, cells)) and len(cells) == width:
            raise file.error("these rows are edges. Cities are given as coordinates, or as a square matrix.", line)
        elif margins.is_title(cells):
            margins.note_title(file, line)
        else:
            raise file.error(
                f"{margins.quoted(cells)} is not a city, and does not count the {len(rows):,} below.", line
            )
    _check_rows(file, rows, columns, width)
    cells = [row[columns[axis]] for _, row in rows for axis in "xy"]
    points = files.read_numbers(cells, [line for line, _ in rows for _ in "xy"], file, "coordinate")
    names = [row[columns["name"]] for _, row in rows] if "name" in columns else None
    metric = metric_for(distance or ("sphere" if is_geographic else "plane"))
    return Cities(np.reshape(points, (-1, 2)), metric=metric, labels=_labels(names))


def _named_columns(file: File, header: margins.Header) -> dict[str, int]:
    columns = dict(header.columns)
    if "z" in columns:
        raise file.error("has a column z, and cities have two coordinates.", header.line)
    if "name" not in columns and 0 not in columns.values():
        columns["name"] = 0
    margins.note_unused(file, [name for n, name in enumerate(header.cells) if name and n not in columns.values()])
    return columns


def _plain_columns(file: File, last: Row) -> dict[str, int]:
    line, cells = last
    if len(cells) not in (2, 3):
        raise file.error("expected rows of x,y or name,x,y, a header that names x and y, or a square matrix.", line)
    if len(cells) == 2:
        return {"x": 0, "y": 1}
    if files.is_number(cells[0]) and not files.is_number(cells[2]):
        return {"x": 0, "y": 1, "name": 2}
    return {"name": 0, "x": 1, "y": 2}


def _is_margin(cells: list[str], columns: dict[str, int]) -> bool:
    """A count, a title, or a header in other words."""
    if len(cells) == len(columns):
        return not any(files.is_number(cells[columns[axis]]) for axis in "xy")
    return len(cells) == 1 or (margins.is_title(cells) and (len(cells), len(columns)) != (2, 3))


def _check_rows(file: File, rows: list[Row], columns: dict[str, int], width: int) -> None:
    seen = set()
    for line, cells in rows:
        if not max(columns.values()) < len(cells) <= width:
            raise file.error(f"this row has {len(cells)} cells, not {width}.", line)
        if "name" in columns:
            name = cells[columns["name"]]
            if name.casefold() in NOT_NAMES or re.fullmatch(r"-?\d+\.\d*[1-9]\d*", name):
                raise file.error(f"'{name}' is not the name of a city. Name it, or delete the row.", line)
            if name in seen:
                raise file.error(f"the city {name} is listed twice.", line)
            seen.add(name)


def _labels(names: list[str] | None) -> list[str] | list[int] | None:
    is_numbered = names and all(re.fullmatch(r"0|[1-9]\d{0,8}", name) for name in names)
    return [int(name) for name in names or []] if is_numbered else names
