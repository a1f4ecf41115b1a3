"""Excel workbooks and NumPy arrays as text with tabs, so that they are read wherever a CSV file is."""

import csv
import io
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from search.errors import InputError

MAX_UNPACKED = 256 * 2**20  # bytes of a workbook
MAX_CELLS = 20_000_000  # empty ones included
ZIP, OLD_EXCEL, NUMPY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY"  # how each kind of file begins


def as_text(data: bytes) -> str | None:
    """None if the data is neither a workbook nor an array."""
    if data.startswith(OLD_EXCEL):
        raise InputError("is an old .xls workbook, or has a password. Save it as .xlsx or CSV.")
    if not data.startswith((ZIP, NUMPY)):
        return None
    try:
        return rows_as_text(_workbook(data) if data.startswith(ZIP) else _array(data))
    except InputError:
        raise
    except Exception as error:  # the libraries raise many kinds for a damaged file
        raise InputError(f"cannot be read as an .xlsx workbook or a .npy array ({error}).") from None


def rows_as_text(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    """1.0 and True are written as 1."""
    is_whole = isinstance(value, bool | np.bool_ | float | np.floating) and float(value).is_integer()
    return int(value) if is_whole else value


def _array(data: bytes) -> Any:
    array = np.load(io.BytesIO(data), allow_pickle=False)
    if array.ndim != 2 or max(array.size, len(array)) > MAX_CELLS:
        raise InputError(f"has the shape {array.shape}. It needs rows and columns, and at most {MAX_CELLS:,} cells.")
    return array.tolist()


def _workbook(data: bytes) -> list[tuple[Any, ...]]:
    """The rows of the one sheet that has any. A formula gives the value that was saved with it."""
    import zipfile

    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED >> 20} MB.")
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {sheet.title: _rows(sheet) for sheet in book.worksheets}
    filled = [name for name, rows in sheets.items() if any(cell is not None for row in rows for cell in row)]
    if len(filled) > 1:
        raise InputError(f"has data on several sheets: {', '.join(filled)}. Save the one that you want by itself.")
    return sheets[filled[0]] if filled else []


def _rows(sheet: Any) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = []
    width = 1
    for row in sheet.iter_rows(values_only=True):
        rows.append(tuple(row))
        width = max(width, len(row))
        if width * len(rows) > MAX_CELLS:
            raise InputError(f"has more than {MAX_CELLS:,} cells, which is the limit.")
    return [row + (None,) * (width - len(row)) for row in rows]
