"""Calling a compiled loop from Python: finding the version that fits its arguments, and compiling that if need be."""

import functools
import gc
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit, typeof
from numba.core import event

import search.compiled.cpython as py
from search.collector import collector_paused
from search.compiled.cache import MachineCode
from search.compiled.classes import AS_PYTHON, OPTIONS, F, inline
from search.compiled.debugging import as_in_compiled_code
from search.compiled.pipeline import link_environments

_stopped = 0.0  # seconds


def clock() -> float:
    """Seconds on a clock that stands still while Numba compiles or loads a loop."""
    return time.perf_counter() - _stopped


def jit(function: F) -> F:
    """Compile a function that Python calls, on first use, and keep the machine code on disk.

    It takes numbers, None, arrays, `record`s and tuples of these.
    """
    if AS_PYTHON:
        return _as_python(function)
    dispatcher = _dispatcher(function)
    versions: dict[int, Any] = {}

    def version_for(arguments: tuple[Any, ...]) -> Any:
        kind = _kind_finder()(id(arguments), _LOOKUPS)
        if kind not in versions:
            versions[kind] = _version(dispatcher, arguments)
        return versions[kind]

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return version_for(arguments)(*arguments)

    vars(call)["version_for"] = version_for
    return call  # type: ignore[return-value]


def prepared(function: Any, *arguments: Any) -> Callable[[], Any]:
    """A call of a `@jit` function that is quick to repeat, as the arguments' types are looked at only once."""
    return functools.partial(function if AS_PYTHON else function.version_for(arguments), *arguments)


def _as_python(function: Any) -> Any:
    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*as_in_compiled_code(arguments))

    return call


def _dispatcher(function: Callable[..., Any]) -> Any:
    dispatcher = njit(**OPTIONS)(function)
    dispatcher._cache = MachineCode(function)
    return dispatcher


def _version(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    global _stopped
    before = clock()
    try:
        kinds = tuple(map(typeof, arguments))
        with collector_paused():
            version = dispatcher.compile(kinds)
        link_environments(dispatcher.overloads[kinds])
        gc.collect(0)  # now, while the clock stands still
        return version
    finally:
        _stopped = time.perf_counter() - before


def on_compile(notify: Callable[[bool], None]) -> None:
    """Call `notify(True)` when a loop is not in the cache and has to be compiled, and `notify(False)` once it is."""

    class Listener(event.Listener):
        depth = 0

        def on_start(self, _: Any) -> None:
            self.depth += 1
            if self.depth == 1:
                notify(True)

        def on_end(self, _: Any) -> None:
            self.depth -= 1
            if self.depth == 0:
                notify(False)

    event.register("numba:compile", Listener())


# Numba's own look at the types of a search's parts takes longer than a small search does, so we look first.
_NAMES = (tuple, np.ndarray, *map(sys.intern, ["dtype", "ndim", "flags", "num"]))
_LOOKUPS = tuple(map(id, _NAMES))
LAYOUT_FLAGS = 0x503  # contiguous, aligned and writeable


@_dispatcher
def _kind(thing: int, lookups: tuple[int, ...]) -> int:
    """A hash of all that decides Numba's type for a Python object: its class, and an array's or a tuple's contents."""
    tuple_class, array_class, dtype, ndim, flags, num = lookups
    kind = py.type_of(thing)
    py.release(kind)  # `thing` keeps it alive
    if py.is_subclass(kind, tuple_class):
        for i in range(py.tuple_size(thing)):
            kind = _stir(kind, _kind(py.tuple_item(thing, i), lookups))
    elif py.is_subclass(kind, array_class):
        layout = py.attribute(thing, flags)
        kind = _stir(_hash_of(thing, dtype), _hash_of(thing, ndim))
        kind = _stir(kind, _hash_of(layout, num) & LAYOUT_FLAGS)
        py.release(layout)
    return kind


@inline
def _hash_of(thing: int, name: int) -> int:
    """`hash(getattr(thing, name))`"""
    value = py.attribute(thing, name)
    hashed = py.hash_of(value)
    py.release(value)
    return hashed


@inline
def _stir(old: int, new: int) -> int:
    mixed = (old * 0x5851F42D4C957F2D + new) * 0x2545F4914F6CDD1D
    return mixed ^ (mixed >> 32 & 0xFFFFFFFF)


@functools.cache
def _kind_finder() -> Any:
    return _version(_kind, (0, _LOOKUPS))
