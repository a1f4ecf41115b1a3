"""Users' files as text, as rows of cells and as YAML, however they were saved. Names always stay as typed."""

import csv
import glob
import io
import math
import os
import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import yaml

from search.compiled import Array
from search.errors import InputError, one_of

MAX_BYTES = 512 * 2**20
MAX_YAML_DEPTH = 500
MAX_YAML_VALUES = 20_000_000  # with aliases written out
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]

Row = tuple[int, list[str]]  # a line number and its cells
Rows = TypeVar("Rows", bound=Sequence[Row])


class FileError(InputError):
    """Bad input that names its file, and its line where there is one."""

    def __init__(self, cause: object, path: Path | str | None = None, line: int | None = None) -> None:
        super().__init__(f"{path}{f', line {line}' if line else ''}: {cause}" if path else cause)


@contextmanager
def at(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Say where any bad input in this block comes from."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise FileError(error, path, line) from None


def find_file(typed: str, folders: Iterable[Path] = (Path(),)) -> Path | None:
    """The file in the first folder that has it. Unlike pathlib, os.path raises nothing for a name that cannot exist."""
    paths = (folder / os.path.expanduser(typed) for folder in folders)  # noqa: PTH111
    return next(filter(os.path.isfile, paths), None)


def find_files(typed: str, folders: Sequence[Path] = (Path(),)) -> list[Path]:
    """The file of this name, or else the files in a folder or those that match a pattern."""
    if path := find_file(typed, folders):
        return [path]
    name = os.path.expanduser(typed)  # noqa: PTH111
    for folder in folders:
        pattern = f"{glob.escape(name)}/*" if os.path.isdir(folder / name) else name  # noqa: PTH112
        matches = (folder / match for match in glob.glob(pattern, root_dir=folder, recursive=True))  # noqa: PTH207
        if found := sorted(filter(os.path.isfile, matches)):
            return found
    return []


def version(path: Path) -> tuple[Path, int, int]:
    """A key for caching what was read from a file. It changes when the file does."""
    stat = path.stat()
    return path.resolve(), stat.st_mtime_ns, stat.st_size


def read_text(path: Path | str) -> str:
    """The text of a file, with one form of line end, space and accent."""
    import chardet

    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1) if Path(path).stat().st_size <= MAX_BYTES else None
    except OSError as error:
        raise FileError(f"cannot be read ({error.strerror}).", path) from None
    if data is None or len(data) > MAX_BYTES:
        raise FileError(f"is larger than the limit of {MAX_BYTES >> 20} MB.", path)
    try:
        encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
        text = io.TextIOWrapper(io.BytesIO(data), encoding or "").read()
    except (LookupError, UnicodeError):
        raise FileError(
            "is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as UTF-8 text or CSV.", path
        ) from None
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


@dataclass(frozen=True)
class Table(Sequence[Row]):
    """Rows that share one array of cells, as a million lists would keep the garbage collector busy."""

    cells: Array  # the last is empty, and in no row
    lines: Array  # this and the next two have an item for each row
    starts: Array
    widths: Array

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, place: Any) -> Any:
        line, start, width = self.lines[place], self.starts[place], self.widths[place]
        if isinstance(place, slice):
            return Table(self.cells, line, start, width)
        return int(line), self.cells[start : start + width].tolist()

    def column(self, place: int) -> Array:
        """A cell from each row, empty where the row is too short."""
        return self.cells[np.where(place < self.widths, self.starts + place, -1)]


def read_rows(path: Path | str) -> list[Row]:
    return list(read_table(path))


def read_table(path: Path | str) -> Table:
    """The rows of a table that are not empty, without stray spaces, comment lines or empty outer columns."""
    typed, lines, bounds = _split(path)
    cells = np.fromiter(map(str.strip, chain(typed, [""])), object, len(typed) + 1)
    filled = np.flatnonzero(cells)
    before = np.searchsorted(filled, bounds)  # how many filled cells come before each row
    rows = np.flatnonzero(np.diff(before))
    rows = rows[[not cell.startswith(("# ", "sep=", "```")) for cell in cells[bounds[rows]].tolist()]]
    if not len(rows):
        raise FileError("is empty.", path)
    first, last = filled[before[rows]], filled[before[rows + 1] - 1]
    starts = bounds[rows] + (first - bounds[rows]).min()
    return Table(cells, lines[rows], starts, last + 1 - starts)


def _split(path: Path | str) -> tuple[list[str], Array, Array]:
    """Every cell as typed, and the line and the cell at which each row starts, with the end of the file as one more."""
    text = read_text(path).removesuffix("\n") + "\n"
    lines = [
        line for line in re.sub(r'"[^"]*"', "_", text[:50_000]).split("\n") if line.strip(" \t`") and line[0] != "#"
    ]
    # Commas come last, as they may be decimal. A title may lack the separator, but a table ends with it.
    tail = lines[len(lines) // 2 : -1] if len(lines) > 100 else lines[-3:]
    found = [mark for mark in "\t;|,，；" if 2 * sum(mark in line.strip(" ") for line in tail) >= len(tail) > 0]
    separator = next((mark for mark in found if any(mark in line.strip() for line in tail)), " ")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
    cells, ends, bounds = [], array("q", [0]), array("q", [0])
    try:
        for row in reader:
            cells += row
            ends.append(reader.line_num)
            bounds.append(len(cells))
    except csv.Error as error:
        raise FileError(f"{error}. Is a quote left open?", path, ends[-1] + 1) from None
    if row and row[-1].endswith("\n"):  # it took in the end of the file
        raise FileError("a quote is left open.", path, ends[-2] + 1)
    return cells, np.array(ends) + 1, np.array(bounds)


def find_header(
    rows: Sequence[Row], names: Mapping[str, Sequence[str]], needed: Sequence[str]
) -> tuple[int, dict[str, int]]:
    """Where the data starts, and the column of each name, if a row near the top has all the `needed` names.

    `names` lists the spellings of each. Without a header, the answer is (0, {}).
    """
    meaning = {spelling: name for name, spellings in names.items() for spelling in (name, *spellings)}
    for place, (_, cells) in enumerate(rows[:50]):
        words = [re.sub(r"[(（\[].*|[\s_#-]", "", cell).casefold() for cell in cells]
        columns = {meaning[word]: words.index(word) for word in reversed(words) if word in meaning}
        if all(name in columns for name in needed):
            return place + 1, columns
    return 0, {}


def below_titles(rows: Rows, is_title: Callable[[list[str]], bool]) -> Rows:
    """The rows from the first that is not a title."""
    first = next((place for place, (_, cells) in enumerate(rows) if not is_title(cells)), len(rows))
    return cast(Rows, rows[first:])


def read_numbers(cells: Sequence[str], lines: Sequence[int], path: Path | str, what: str) -> list[float]:
    """One column of finite numbers. A comma is decimal unless the column shows that it marks thousands."""
    with suppress(ValueError):
        numbers = list(map(float, cells))
        if math.isfinite(sum(numbers)):
            return numbers
    plain = [re.sub(r"(?<=\d)[\s'](?=\d{3})", "", cell).replace("−", "-") for cell in cells]
    grouped = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").fullmatch
    decimal_comma = any("," in cell and not grouped(cell) for cell in plain)
    decimal_point = any(re.search(r"\.(?!\d{3}\b)|,.*[,.]", cell) for cell in plain) and not decimal_comma
    numbers = []
    for cell, typed, line in zip(plain, cells, lines, strict=True):
        if "," in cell and not decimal_comma and not decimal_point:
            raise FileError(f"the {what} {typed} is ambiguous: write {cell.replace(',', '')} or "
                            f"{cell.replace(',', '.')}0.", path, line)  # fmt: skip
        if decimal_comma and re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?", cell):
            cell = cell.replace(".", "")
        try:
            numbers.append(float(cell.replace(",", "." if decimal_comma else "")))
        except ValueError:
            numbers.append(math.nan)
        if not math.isfinite(numbers[-1]):
            raise FileError(f"the {what} '{typed}' is not a finite number.", path, line)
    return numbers


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[\d.,' ]*\d\.?([eE][-+]?\d+)?", cell))


class Text(str):
    """A YAML scalar, as typed, that knows its line."""

    line = 0


def line_of(value: Any) -> int | None:
    """The line of a YAML value, or of the first scalar in it."""
    while isinstance(value, list | dict) and value:
        value = next(iter(value))
    return getattr(value, "line", None)


def read_yaml(path: Path | str) -> Any:
    """Lists, dicts and `Text`. Nothing is converted, so `no` and `007` stay names. An alias is the same object."""
    # Built from the parser's events, as PyYAML's loaders recurse, and pass over repeated keys and alias bombs.
    opened: list[tuple[Any, list[Any], int]] = [(None, [], 0)]  # its event, its items, and the values before it
    anchors: dict[str | None, tuple[Any, int]] = {}
    values = 0
    value: Any
    text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), read_text(path))
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            line, before = event.start_mark.line + 1 if event.start_mark else 0, values
            if isinstance(event, yaml.CollectionStartEvent):
                if len(opened) > MAX_YAML_DEPTH:
                    raise FileError(f"is nested more than {MAX_YAML_DEPTH} deep, which is the limit.", path, line)
                opened.append((event, [], values))
                continue
            if isinstance(event, yaml.ScalarEvent):
                value = Text(event.value)
                value.line = line
            elif isinstance(event, yaml.CollectionEndEvent):
                event, items, before = opened.pop()
                value = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(items, path)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise FileError(f"the alias *{event.anchor} comes before the end of its anchor.", path, line)
                value, size = anchors[event.anchor]
                values += size - 1
            else:
                continue
            values += 1
            if values > MAX_YAML_VALUES:
                raise FileError(f"has more than {MAX_YAML_VALUES:,} values once aliases are written out.", path, line)
            anchors[event.anchor] = value, values - before
            opened[-1][1].append(value)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise FileError(f"is not valid YAML: {cause}.", path, mark and mark.line + 1) from None
    documents = [document for document in opened[0][1] if document != ""]
    if len(documents) != 1:
        raise FileError("holds several YAML documents." if documents else "is empty.", path)
    return documents[0]


def _mapping(items: list[Any], path: Path | str) -> dict[Text, Any]:
    mapping: dict[Text, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Text):
            raise FileError("a key must be a name, not a list or a mapping.", path, line_of(key))
        if key in mapping:
            raise FileError(f"'{key}' is given twice.", path, key.line)
        mapping[key] = value
    return mapping


def yaml_fields(value: Any, allowed: Sequence[str], needed: Sequence[str], path: Path | str) -> dict[str, Any]:
    """A YAML mapping with known keys, in any case. Keys with nothing after them are left out."""
    if not isinstance(value, dict):
        raise FileError(f"expected the keys {', '.join(allowed)}, each followed by ': '.", path, line_of(value))
    for key in value:
        with at(path, key.line):
            one_of("key", key.casefold(), allowed)
    fields = {key.casefold(): item for key, item in value.items() if item != ""}
    for key in needed:
        if key not in fields:
            raise FileError(f"'{key}:' is missing.", path, line_of(value))
    return fields


def yaml_number(value: Any, path: Path | str, what: str, infinite: bool = False) -> float:
    if not isinstance(value, Text):
        raise FileError(f"the {what} must be a number, not a list or a mapping.", path, line_of(value))
    if infinite and value.casefold().lstrip("+.") in ("inf", "infinity", "∞"):
        return math.inf
    return read_numbers([value], [value.line], path, what)[0]


def yaml_name(value: Any, path: Path | str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise FileError("expected a name here.", path, line_of(value))
    return value.strip()


def yaml_flag(value: Any, path: Path | str, what: str) -> bool:
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    with at(path, line_of(value)):
        return words[one_of(f"value of {what}", yaml_name(value, path).casefold(), words)]
