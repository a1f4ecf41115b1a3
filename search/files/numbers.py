"""Numbers as people type them: with decimal commas, thousands set apart, or a unit."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from search.files.errors import FileError

NUMBER = r"[-+−]?[\d.,' ]*\d\.?(?:[eE][-+]?\d+)?"
UNIT = r"(?i:km|kms|m|mi|miles?|met(?:er|re)s?|mins?|minutes?|h|hrs?|hours?|s|sec|ms|公里|千米|米|分钟|小时|元|[$€£¥])"
AMOUNT = re.compile(rf"([$€£¥]?) ?({NUMBER}) ?({UNIT}?)")


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell))


def is_amount(cell: str) -> bool:
    """A number, with or without a unit."""
    return bool(AMOUNT.fullmatch(cell))


def is_count(cell: str) -> bool:
    return cell.isascii() and cell.isdecimal() and len(cell) < 10


def read_amounts(cells: Sequence[str], lines: Sequence[int], path: object, what: str) -> list[float]:
    """One column of numbers that may have a unit, as long as it is one unit."""
    if (numbers := _plain(cells)) is not None:
        return numbers
    bare = []
    first_unit = ""
    for cell, line in zip(cells, lines, strict=True):
        match = AMOUNT.fullmatch(cell)
        unit = (match[1] + match[3]).casefold() if match else ""
        first_unit = first_unit or unit
        if unit not in ("", first_unit):
            raise FileError(f"the {what} '{cell}' is not in {first_unit}, as those above are.", path, line)
        bare.append(match[2] if match else cell)
    return read_numbers(bare, lines, path, what)


def _plain(cells: Sequence[str]) -> list[float] | None:
    """The quick way, for numbers that Python can read."""
    with suppress(ValueError):
        numbers = list(map(float, cells))
        if math.isfinite(sum(numbers)):
            return numbers
    return None


def read_numbers(cells: Sequence[str], lines: Sequence[int], path: object, what: str) -> list[float]:
    """One column of finite numbers. A comma is decimal unless the column shows that it marks thousands."""
    if (numbers := _plain(cells)) is not None:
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
        if not math.isfinite(numbers[-1]) or cell.strip(",") != cell:
            raise FileError(f"the {what} '{typed}' is not a finite number.", path, line)
    return numbers
