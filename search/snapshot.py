"""Undoes what a user's code does to a problem, so that the next run and the judge find it as it was.

The data is put back in place. A deep copy would not do, because states that compare by identity would become others.
"""

import array
import inspect
import operator
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any

import numpy as np

from search.formulation import Formulation

MAX_COPIED = 2**20  # bytes. A larger array of a built-in problem is made read-only instead, which takes no time
IMMUTABLE = frozenset({int, float, complex, bool, str, bytes, range, type(None)})
RULES = ("successors", "predecessors", "is_goal", "utility", "reduce", "is_primitive")
SCRATCH = {"_expanded", "_visited", "_visitedlist", "heuristicInfo"}  # CS188's problems keep notes in these


def is_built_in(thing: Any) -> bool:
    """Whether a class or a function is part of this library."""
    return package_of(thing) == "search"


def package_of(thing: Any) -> str:
    return str(getattr(thing, "__module__", "")).partition(".")[0]


class Snapshot:
    """The data that a problem holds: in itself, in its classes, and in the variables that its rules name."""

    def __init__(self, problem: Formulation) -> None:
        self.changed = False  # whether `restore` found anything to undo
        self._seen: dict[int, Any] = {}
        self._undo: list[Callable[[], bool]] = []  # each says whether it had to act
        self._locked: list[Any] = []
        self.add(problem)

    def add(self, thing: Any) -> None:
        """Save this and all that it holds, unless that is done."""
        waiting = [thing]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in self._seen:
                self._seen[id(thing)] = thing
                waiting += [part for part in self._save(thing) if type(part) not in IMMUTABLE]

    def restore(self) -> None:
        for values in sorted(self._locked, key=lambda values: values.base is not None):  # owners before their views
            values.flags.writeable = True
        for undo in self._undo:
            self.changed |= undo()

    def _save(self, thing: Any) -> Iterable[Any]:
        """Save one object, and return its parts."""
        if isinstance(thing, tuple | frozenset):
            return thing
        if isinstance(thing, list | dict | set | deque):
            contents = _contents(thing)
            self._undo.append(partial(_refill, thing, contents))
            return contents
        if isinstance(thing, np.ndarray | array.array | bytearray):
            return self._save_array(thing)
        if isinstance(thing, FunctionType):
            return () if is_built_in(thing) else variables(thing)
        if isinstance(thing, Formulation):
            return self._save_problem(thing)
        if isinstance(thing, type) and issubclass(thing, Formulation):
            return _data(self._save_attributes(thing))
        if is_built_in(type(thing)):
            return self._save_built_in(thing)
        if _is_machinery(thing):
            return ()
        return self._save_attributes(thing)

    def _save_problem(self, problem: Formulation) -> list[Any]:
        rules = [inspect.getattr_static(problem, name, None) for name in RULES]
        return [*_data(self._save_attributes(problem)), *type(problem).__mro__, *rules]

    def _save_attributes(self, thing: Any) -> list[Any]:
        attributes = _attributes(thing)
        self._undo.append(partial(_reset, thing, attributes))
        return list(attributes.values())

    def _save_array(self, values: Any) -> Iterable[Any]:
        if not isinstance(values, np.ndarray):
            self._undo.append(partial(_overwrite, values, values[:]))
            return ()
        if values.flags.writeable:
            self._undo.append(partial(_overwrite, values, values.copy()))
        return values.flat if values.dtype == object else ()

    def _save_built_in(self, holder: Any) -> Iterator[Any]:
        """A network, a terrain or the like. It may be huge, and its lists hold only names."""
        self._save_attributes(holder)
        for name, value in _attributes(holder).items():
            if isinstance(value, np.ndarray) and value.nbytes > MAX_COPIED:
                self._lock(value)
            elif isinstance(value, list):
                self._undo.append(partial(_refill, value, value[:]))
            elif not name.startswith("_"):
                yield value

    def _lock(self, values: Any) -> None:
        if values.flags.writeable:
            values.flags.writeable = False
            self._locked.append(values)


@contextmanager
def unchanged(problem: Formulation) -> Iterator[Snapshot]:
    """Whatever the block does to the problem is undone at its end."""
    snapshot = Snapshot(problem)
    try:
        yield snapshot
    finally:
        snapshot.restore()


def _is_machinery(thing: Any) -> bool:
    """Files, loggers, compiled functions and the like are not a problem's data, and could break if they were reset."""
    if isinstance(thing, SimpleNamespace):
        return False
    return callable(thing) or package_of(type(thing)) in sys.stdlib_module_names


def _data(values: Iterable[Any]) -> list[Any]:
    """Without the methods. A heuristic may keep a table of its own from run to run."""
    return [value for value in values if not isinstance(value, FunctionType)]


def variables(function: FunctionType) -> list[Any]:
    """The values that a function names outside itself."""
    values = [function.__globals__.get(name) for name in names_in(function.__code__)]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            values.append(cell.cell_contents)
    return values


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that this code names, its inner functions included."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _attributes(thing: Any) -> dict[str, Any]:
    """Those of an object or a class, slots included. Python's own are left out."""
    found = dict(getattr(thing, "__dict__", {}))
    if hasattr(type(thing), "__slots__"):
        slots = inspect.getmembers(type(thing), lambda member: isinstance(member, MemberDescriptorType))
        found |= {name: getattr(thing, name) for name, _ in slots if hasattr(thing, name)}
    return {name: value for name, value in found.items() if not name.startswith("__") and name not in SCRATCH}


def _reset(thing: Any, saved: dict[str, Any]) -> bool:
    base: Any = type if isinstance(thing, type) else object  # whose methods work on a frozen dataclass too
    now = _attributes(thing)
    altered = [name for name in saved if name not in now or now[name] is not saved[name]]
    for name in altered:
        base.__setattr__(thing, name, saved[name])
    added = now.keys() - saved.keys()
    if is_built_in(type(thing)) and not isinstance(thing, Formulation):
        # These are its own caches. Another object of its kind, such as the reversed network, is worth keeping.
        for name in added:
            if type(now[name]) is not type(thing):
                base.__delattr__(thing, name)
        return bool(altered)
    for name in added:
        base.__delattr__(thing, name)
    return bool(altered or added)


def _contents(container: Any) -> list[Any]:
    """Of a dictionary, the keys and then the values."""
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _refill(container: Any, saved: list[Any]) -> bool:
    now = _contents(container)
    if len(now) == len(saved) and all(map(operator.is_, now, saved)):
        return False
    container.clear()
    if isinstance(container, dict):
        half = len(saved) // 2
        for key, value in zip(saved[:half], saved[half:], strict=True):
            container[key] = value
    elif isinstance(container, set):
        container.update(saved)
    else:
        container.extend(saved)
    return True


def _overwrite(values: Any, saved: Any) -> bool:
    if np.array_equal(values, saved, equal_nan=np.asarray(saved).dtype.kind == "f"):
        return False
    values[... if isinstance(values, np.ndarray) else slice(None)] = saved
    return True
