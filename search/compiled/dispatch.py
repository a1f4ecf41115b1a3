"""Calling a compiled loop from Python: finding the version that fits its arguments, and compiling that if need be."""

import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, typeof, types
from numba.core import event
from numba.extending import intrinsic

from search.compiled import OPTIONS, F, inline
from search.compiled import cpython as py
from search.compiled.cache import MachineCode

_stopped = 0.0  # seconds


def clock() -> float:
    """Seconds on a clock that stands still while Numba compiles or loads a loop."""
    return time.perf_counter() - _stopped


def jit(function: F) -> F:
    """Compile a function that Python calls, on first use, and keep the machine code on disk.

    It takes numbers, None, arrays, `record`s and tuples of these.
    """
    dispatcher, versions = _dispatcher(function), dict[int, Any]()

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        kind = _kind_finder()(id(arguments), _TUPLE, _ARRAY)
        if kind not in versions:
            versions[kind] = _version(dispatcher, arguments)
        return versions[kind](*arguments)

    return call  # type: ignore[return-value]


def _dispatcher(function: Callable[..., Any]) -> Any:
    dispatcher = njit(**OPTIONS)(function)
    dispatcher._cache = MachineCode(function)
    return dispatcher


def _version(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    global _stopped
    before = clock()
    try:
        return dispatcher.compile(tuple(map(typeof, arguments)))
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


# Numba's own look at the types of a search's parts takes longer than a small search does. This one reads the fields
# of `PyObject` and `PyArrayObject`, which are part of the binary interface of Python and of NumPy.
_TUPLE, _ARRAY, _HEAD = id(tuple), id(np.ndarray), object.__basicsize__
_CLASS, _NDIM, _DTYPE, _FLAGS = _HEAD - 8, _HEAD + 8, _HEAD + 40, _HEAD + 48
_LAYOUT = 0x503  # the flags for contiguous, aligned and writeable


@_dispatcher
def _kind(thing: int, tuples: int, arrays: int) -> int:
    """A hash of all that decides Numba's type for the object at this address."""
    kind = _word(thing + _CLASS)
    if py.is_subclass(kind, tuples):
        for i in range(py.tuple_size(thing)):
            kind = _stir(kind, _kind(py.tuple_item(thing, i), tuples, arrays))
    elif py.is_subclass(kind, arrays):
        shape = _stir(_word(thing + _NDIM) & 255, _word(thing + _FLAGS) & _LAYOUT)
        kind = _stir(shape, py.hash_of(_word(thing + _DTYPE)))
    return kind


@inline
def _stir(old: int, new: int) -> int:
    mixed = (old * 0x5851F42D4C957F2D + new) * 0x2545F4914F6CDD1D
    return mixed ^ (mixed >> 32 & 0xFFFFFFFF)


@functools.cache
def _kind_finder() -> Any:
    return _version(_kind, (0, 0, 0))


@intrinsic
def _word(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.inttoptr(args[0], ir.IntType(64).as_pointer()))

    return types.int64(types.intp), generate
