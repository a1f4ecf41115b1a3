"""A pattern such as `class/*.py:astar` sweeps every file that it matches."""

import re
from pathlib import Path
from typing import Any

from experiments.planning.values import Matched
from search.errors import InputError
from search.files import find_file, find_files


def each_file(value: Any, folders: list[Path]) -> list[Any]:
    """PATTERN.py:NAME as FILE.py:NAME for each file. Any other value stands for itself."""
    pattern, _, name = str(value).rpartition(":")
    if not (pattern.endswith(".py") and re.search(r"[*?\[]", pattern)) or find_file(pattern, folders):
        return [value]
    if not (paths := find_files(pattern, folders)):
        raise InputError(f"No file matches '{pattern}'.")
    return [Matched(f"{path.as_posix()}:{name}") for path in paths]
