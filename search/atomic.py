"""Writing a file so that it is never seen half-written."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def replacing(path: Path, encoding: str | None = "utf-8") -> Iterator[IO[Any]]:
    """A new file that takes the place of `path` once it is complete. With no encoding, it takes bytes.

    If `path` is a link, the link is replaced, and the file that it points to is not touched.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with part.open("x", -1, encoding, "backslashreplace", "") if encoding else part.open("xb") as file:
            yield file
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def remove_leftovers(folder: Path) -> None:
    """Delete what killed processes had begun to write there. Nobody may be writing there now."""
    for part in folder.glob(".*.part"):
        part.unlink()
