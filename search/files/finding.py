"""From a name that a user typed to the files that it means."""

import glob
import os
from collections.abc import Iterable, Sequence
from pathlib import Path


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
