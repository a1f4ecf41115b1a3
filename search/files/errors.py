"""Bad input that says where it lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from search.errors import InputError


class FileError(InputError):
    """Bad input that names its file, and its line where there is one."""

    def __init__(self, cause: object, path: object = None, line: int | None = None) -> None:
        super().__init__(f"{path}{f', line {line}' if line else ''}: {cause}" if path else cause)


@contextmanager
def at(path: object, line: int | None = None) -> Iterator[None]:
    """Say where any bad input in this block comes from."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise FileError(error, path, line) from None
