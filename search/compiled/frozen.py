"""Copies of a user's functions that no later edit can reach, and a hash of all that went into them.

Only the copies are compiled, and they can read nothing that the hash leaves out. So machine code that is kept under
the hash is never stale.
"""

import dis
import functools
import hashlib
from collections import ChainMap
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy as np

from search.compiled.lists import BUILT_INS
from search.snapshot import package_of

LIBRARIES = {"builtins", "math", "numpy", "operator", "_operator"}  # Numba has its own versions of their functions
CONSTANTS = (NoneType, int, float, str, np.number, np.bool_)
CODE_FACTS = """
    co_code co_exceptiontable co_names co_varnames co_freevars co_cellvars co_argcount co_kwonlyargcount co_flags
    co_filename co_firstlineno co_linetable
""".split()
UNREADABLE = object()  # takes the place of what compiled code cannot use, so that Numba names it


class Frozen:
    """`copy` each function, and then read the `digest`."""

    def __init__(self) -> None:
        self.copies: dict[FunctionType, FunctionType] = {}
        self._hash = hashlib.sha256(np.__version__.encode())

    def digest(self) -> str:
        return self._hash.hexdigest()[:24]

    def note(self, *facts: object) -> None:
        self._hash.update(repr(facts).encode())

    def copy(self, function: FunctionType) -> FunctionType:
        """With copies of the values that it reads, and of the functions that it calls."""
        if function in self.copies:
            self.note("again", list(self.copies).index(function))
            return self.copies[function]
        code = function.__code__
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = self.copies[function] = FunctionType(code, {"__name__": __name__}, closure=cells)
        self.note("function", _facts(code))
        in_scope = ChainMap(function.__globals__, BUILT_INS)
        for name in _globals_in(code):
            if name in in_scope:
                self.note("global", name)
                copy.__globals__[name] = self._value(in_scope[name])
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            self.note("cell")
            with suppress(ValueError):  # it has no value yet
                cell.cell_contents = self._value(original.cell_contents)
        copy.__defaults__ = self._value(function.__defaults__)
        copy.__kwdefaults__ = dict(self._value(tuple((function.__kwdefaults__ or {}).items()))) or None
        return copy

    def _value(self, value: Any) -> Any:
        value = getattr(value, "py_func", value)  # of a function that the user gave to Numba
        if isinstance(value, CONSTANTS):
            self.note(type(value).__name__, value)
            return value
        if _is_of_a_library(value):
            self.note("library", package_of(value), value.__name__)
            return value
        if isinstance(value, FunctionType):
            return self.copy(value)
        if isinstance(value, tuple):
            self.note("tuple", len(value))
            return tuple(_plain_number(self._value(item)) for item in value)
        table = as_data(value)
        if table is None:
            self.note("unreadable")
            return UNREADABLE
        table = np.array(table, order="C")
        self.note("table", table.dtype, table.shape)
        self._hash.update(table.data)
        return table


def as_data(value: Any) -> Any:
    """A number, or a read-only array for lists of numbers whose rows have one length. None for all else."""
    if not isinstance(value, int | float | np.number | np.bool_ | list | tuple | range | np.ndarray):
        return None
    try:
        array = np.asarray(value).view()
    except ValueError:  # its rows differ in length
        return None
    if array.dtype.kind not in "biuf":
        return None
    array.flags.writeable = False
    return array if array.ndim else array.item()


def _plain_number(item: Any) -> Any:
    """Numba gives each `int` of a tuple a type of its own, and then the tuple has no `index`."""
    return np.int64(item) if type(item) is int and item.bit_length() < 64 else item


def _is_of_a_library(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in LIBRARIES
    is_named = callable(value) and hasattr(value, "__name__")
    return isinstance(value, np.ufunc) or (is_named and package_of(value) in LIBRARIES)


def _facts(code: CodeType) -> list[Any]:
    constants = [_facts(constant) if isinstance(constant, CodeType) else constant for constant in code.co_consts]
    return [getattr(code, fact) for fact in CODE_FACTS] + constants


@functools.lru_cache(1024)
def _globals_in(code: CodeType) -> list[str]:
    """Those that this code reads, its inner functions included."""
    return sorted(set(_loads(code)))


def _loads(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _loads(instruction.argval)
