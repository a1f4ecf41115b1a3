"""From a file, or what a program gives, to a map. The form is told by the content."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from search import files
from search.errors import InputError
from search.files import File, sheets
from search.paths.problems.grid.reading import legend, mazes, moving_ai, pictures
from search.paths.problems.grid.reading.contents import Drawing, Options, Sketch


def read_map(path: Path, options: Options) -> Drawing:
    """A file is read once, for as long as it stays the same."""
    return _with_meaning(_read(path, options.wall, options.encoding, files.version(path)), options)


def typed_map(source: Any, options: Options) -> Drawing:
    """Text, its rows, or rows of cells such as a NumPy array has."""
    rows = [source] if isinstance(source, str) or not isinstance(source, Iterable) else list(source)
    if not all(isinstance(row, Iterable) for row in rows):
        raise InputError("A grid is a file, an array, or its rows as text, such as ['S.#', '#.G'].")
    text = "\n".join(rows) if all(isinstance(row, str) for row in rows) else sheets.rows_as_text(rows)
    return _with_meaning(_by_content(File.of_text("The drawing", text), options.wall), options)


@functools.lru_cache(8)
def _read(path: Path, wall: str | None, encoding: str | None, version: object) -> Drawing | Sketch:
    return _by_content(File(path, encoding), wall)


def _by_content(file: File, wall: str | None) -> Drawing | Sketch:
    if pictures.SIGNATURE.match(file.data):
        return pictures.read_picture(file, wall)
    return moving_ai.read_moving_ai(file) if moving_ai.is_map(file) else mazes.read_maze(file, wall)


def _with_meaning(found: Drawing | Sketch, options: Options) -> Drawing:
    if isinstance(found, Sketch):
        return legend.interpret(found, options)
    if options.has_marks:
        raise InputError("The marks of a Moving AI map are fixed. Leave out problem.wall, and give cells as x,y.")
    return found
