"""The user's cache folder, and the machine code that is kept there."""

import functools
import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize, types

from search.atomic import replacing
from search.compiled.classes import public_methods

PACKAGE = Path(__file__).parent.parent
FAMILIES = ("paths", "andor", "games", "local")
PLAIN_PYTHON = {"files", "reading", "tracing"}  # the folders and files that no loop calls
CHECKSUM_BYTES = 32

# Read on import: a file that is edited later is no longer the code that this process runs.
SOURCES = {
    file: file.read_bytes()
    for file in PACKAGE.rglob("[!.]*.py")
    if PLAIN_PYTHON.isdisjoint([file.stem, *file.parts[len(PACKAGE.parts) :]])
}


def folder() -> Path:
    """Where compiled loops and tables are kept. It is always safe to delete."""
    return Path(os.environ.get("SEARCHLAB_CACHE") or platformdirs.user_cache_dir("searchlab", appauthor=False))


class MachineCode(caching.NullCache):
    """A file for each compiled version of a function, which begins with a checksum of the rest.

    Numba's own cache misses changes in a callee's file, writes beside the source, and shares one index
    between versions, which parallel workers corrupt.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        if path := self._path(signature, context):
            with suppress(OSError):
                stored = path.read_bytes()
                checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None  # missing or damaged, so it is compiled

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds the address of a user's large table
            return
        if path := self._path(result.signature.args, result.target_context):
            code = serialize.dumps(result._reduce())
            with suppress(OSError), replacing(path, encoding=None) as file:  # a read-only or full disk only costs time
                file.write(hashlib.sha256(code).digest() + code)

    def _path(self, signature: Any, context: Any) -> Path | None:
        """None for a version with code that no hash covers. A twin's name has the hash of the user's code in it."""
        classes = list(_classes(signature))
        methods = [method for cls in classes if not hasattr(cls, "is_twin") for method in public_methods(cls).values()]
        if not all(Path(function.__code__.co_filename) in SOURCES for function in [self.function, *methods]):
            return None
        code = self.function.__module__, signature, classes
        machine = context.codegen().magic_tuple(), numba.__version__, sys.version, numba.config.BOUNDSCHECK
        version = hashlib.sha256(repr((code, machine)).encode()).hexdigest()[:24]
        family = self.function.__module__.split(".")[1]
        return folder() / "code" / _source_digest(family) / f"{self.function.__name__}-{version}"


def _classes(kinds: Any) -> Iterator[type]:
    """The compiled classes among these Numba types, at any depth."""
    for kind in kinds:
        if isinstance(kind, types.BaseNamedTuple):
            yield kind.instance_class
        if isinstance(kind, types.BaseTuple):
            yield from _classes(kind)


@functools.cache
def _source_digest(family: str) -> str:
    """A hash of all the code that a loop of this family can call."""
    others = set(FAMILIES) - {family}
    texts = (text for file, text in sorted(SOURCES.items()) if file.parts[len(PACKAGE.parts)] not in others)
    return hashlib.sha256(b"".join(texts)).hexdigest()[:16]
