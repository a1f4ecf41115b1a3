"""The user's cache folder, and the machine code that Numba keeps there."""

import functools
import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize

from search.atomic import replacing

PACKAGE = Path(__file__).parent.parent


def folder() -> Path:
    """Where compiled loops and tables are kept. It is always safe to delete."""
    return Path(os.environ.get("SEARCHLAB_CACHE") or platformdirs.user_cache_dir("searchlab", appauthor=False))


def _is_plain(file: Path) -> bool:
    """File readers and tracers are plain Python, which no loop calls."""
    return not {"reading", "tracing"}.isdisjoint(file.relative_to(PACKAGE).with_suffix("").parts)


@functools.cache
def _sources(family: str) -> str:
    """A hash of all the code that a loop of this family can call."""
    shared = [*PACKAGE.glob("*.py"), *PACKAGE.glob("compiled/*.py"), *PACKAGE.glob("cities/*.py")]
    files = sorted(file for file in (*shared, *(PACKAGE / family).rglob("*.py")) if not _is_plain(file))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class MachineCode(caching.NullCache):
    """A file for each compiled version of a function.

    Numba's own cache misses changes in a callee's file, writes beside the source, and shares one index
    between versions, which parallel workers corrupt.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name, self.module = function.__name__, function.__module__

    def _path(self, signature: Any, context: Any) -> Path:
        family = self.module.partition(".")[2].partition(".")[0]
        key = repr((self.module, signature, context.codegen().magic_tuple(), numba.__version__, sys.version))
        return folder() / "code" / _sources(family) / f"{self.name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError, EOFError, pickle.UnpicklingError):  # missing or damaged: compile it
            return compiler.CompileResult._rebuild(context, *pickle.loads(self._path(signature, context).read_bytes()))

    def save_overload(self, signature: Any, result: Any) -> None:
        path = self._path(result.signature.args, result.target_context)
        with suppress(OSError), replacing(path, encoding=None) as file:  # a read-only or full disk only costs time
            file.write(serialize.dumps(result._reduce()))
