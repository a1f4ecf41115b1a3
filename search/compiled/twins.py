"""Compiles a user's plain Python. An object gets a twin: a tuple of its numbers and tables, with the same methods.

Unlike our loops, this code is compiled with checks of indices and divisions, and it may allocate.
"""

import functools
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from types import FunctionType
from typing import Any

import numpy as np
from numba import types
from numba.core import errors
from numba.extending import overload, overload_method, register_jitable

from search.compiled.classes import expose
from search.compiled.memory import Array
from search.errors import InputError
from search.snapshot import names_in

CHECKED = {"_nrt": True, "boundscheck": True, "error_model": "python", "forceinline": True}
CANNOT_COMPILE = (errors.NumbaError, errors.UnsupportedBytecodeError)

# What to write instead, by a pattern in Numba's message.
ADVICE = {
    r"Unknown attribute '(\w+)' of type Twin": "Compiled code sees only methods, numbers, and lists of numbers "
    "whose rows have one length. Keep `{0}` in such a list.",
    r"yield|generator": "Write a `for` loop in the place of the generator.",
    r"Untyped global name '(\w+)'": "Keep `{0}` as a list of numbers on the problem, or write it out with loops.",
    r"reflected list|Cannot (?:capture|type) .*(?:list|dict)": "Keep this table as a list of numbers on the problem.",
    r"setitem\(readonly|[Cc]annot modify readonly|Cannot resolve setattr": "Only `move` may change anything, and "
    "only the state.",
    r"unify": "Give a variable, and what a function returns, one kind of value.",
}
USUAL_ADVICE = "Write it with `for`, `if`, indexing and arithmetic on numbers."

_serial = count()


@functools.cache
def checked(function: Any) -> Any:
    """Let compiled code call this function."""
    register_jitable(**CHECKED)(function)
    return function


def twin(thing: object, **methods: Any) -> Any:
    """With these methods, and all that they name. Its data is read-only, and what Numba cannot hold is left out."""
    data = {}
    functions = list(methods.values())
    for function in functions:
        for name in names_in(function.__code__):
            member = inspect.getattr_static(thing, name, None)
            if isinstance(member, FunctionType):
                methods.setdefault(name, member)
            elif (value := _as_data(getattr(thing, name, None))) is not None:
                data[name] = value
            called = [member, _helper(function, name)]
            functions += [one for one in called if isinstance(one, FunctionType) and one not in functions]
    for function in functions:
        checked(function)
    data = data or {"nothing": 0}
    return _twin_class(tuple(data), tuple(methods.items()))(data.values())


def _helper(caller: FunctionType, name: str) -> Any:
    """A function of the caller's own file, or one that is marked `@search.jit`."""
    found = caller.__globals__.get(name)
    return found if getattr(found, "__globals__", None) is caller.__globals__ or hasattr(found, "jitted") else None


def _as_data(value: Any) -> Any:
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


@functools.cache
def _twin_class(fields: tuple[str, ...], methods: tuple[tuple[str, Any], ...]) -> type:
    """What Numba takes for a named tuple. `namedtuple` itself refuses names that begin with an underscore."""
    for _, method in methods:
        expose(method)
    members = {"_fields": fields, "_asdict": lambda self: dict(zip(fields, self, strict=True)), **dict(methods)}
    return type(f"Twin{next(_serial)}", (tuple,), members | {"is_twin": True})


@contextmanager
def compiling(*functions: Callable[..., Any]) -> Iterator[None]:
    """Turn Numba's pages about these functions, or others in their files, into a line and what to write there."""
    try:
        yield
    except CANNOT_COMPILE as error:
        message = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        raise InputError(f"{_where(message, functions)} cannot be compiled. {_advice(message)}") from None


def _where(message: str, functions: tuple[Callable[..., Any], ...]) -> str:
    """The innermost line of the user's that the message names."""
    files = [function.__code__.co_filename for function in functions]
    for name, line in re.findall(r'(?:File "|Raised from file )([^"\n]+?)(?:", line | \()(\d+)', message):
        for file in files:
            if re.split(r"[/\\]", file)[-1] == re.split(r"[/\\]", name)[-1]:
                return f"{file}, line {line}: `{linecache.getline(file, int(line)).strip()}`"
    return " or ".join(function.__qualname__ for function in functions)


def _advice(message: str) -> str:
    for pattern, advice in ADVICE.items():
        if found := re.search(pattern, message):
            return advice.format(*found.groups())
    return USUAL_ADVICE


# Users write for lists, and their code is given arrays.


@overload_method(types.Array, "index")
def _index(numbers: Any, wanted: Any) -> Any:
    def index(numbers: Any, wanted: Any) -> Any:
        for place in range(len(numbers)):
            if numbers[place] == wanted:
                return place
        raise ValueError("it is not in the list")

    return index


@overload_method(types.Array, "count")
def _count(numbers: Any, wanted: Any) -> Any:
    return lambda numbers, wanted: (numbers == wanted).sum()


def is_true(answer: bool | Array) -> bool:
    """`state == goal` is an array in compiled code."""
    return bool(np.all(answer))


@overload(is_true, jit_options=CHECKED, strict=False)
def _is_true(answer: Any) -> Any:
    if isinstance(answer, types.Array):
        return lambda answer: answer.all()
    return lambda answer: False if answer is None else bool(answer)
