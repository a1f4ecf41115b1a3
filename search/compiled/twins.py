"""Compiles a user's plain Python. An object gets a twin: a tuple of its numbers and tables, with the same methods.

Unlike our loops, this code is compiled with checks of indices and divisions, and it may allocate.
"""

import inspect
import linecache
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any, TypeVar

import numpy as np
from numba import types
from numba.core import errors
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from search.compiled.classes import expose, native
from search.compiled.frozen import Frozen, as_data
from search.compiled.lists import CHECKED
from search.errors import InputError
from search.snapshot import names_in

T = TypeVar("T")
CANNOT_COMPILE = (errors.NumbaError, errors.UnsupportedBytecodeError)

# What to write instead, by a pattern in Numba's message.
ADVICE = {
    r"Unknown attribute '(\w+)' of type Twin": "Compiled code sees only methods, numbers, and lists of numbers "
    "whose rows have one length. Keep `{0}` in such a list.",
    r"yield|generator": "Write a `for` loop in the place of the generator, or put [ ] around it, which is slower.",
    r"Untyped global name '(\w+)'": "Make `{0}` a number, a list of numbers or a plain function, or write it out "
    "with loops.",
    r"reflected list|Cannot (?:capture|type) .*(?:list|dict)": "Keep this table as a list of numbers on the problem.",
    r"setitem\(readonly|[Cc]annot modify readonly|Cannot resolve setattr": "Only `move` may change anything, and "
    "only the state.",
    r"Unknown attribute '(append|extend|insert|pop|remove)' of type array": "A state keeps its length, so it has no "
    "`{0}`. Shift its numbers with a loop.",
    r"function le>\).*\s+>>> le\([^,]+, none\)": "`move` never returns a cost. End it with one, such as `return 1`.",
    r"unify": "Give a variable, and what a function returns, one kind of value.",
}
USUAL_ADVICE = "Write it with `for`, `if`, indexing and arithmetic on numbers."


def checked(function: Any) -> Any:
    """Let compiled code call this function."""
    return register_jitable(**CHECKED)(function)


def twin(thing: object, methods: dict[str, Any], fixed: Collection[str] = ()) -> Any:
    """With these methods, and all that they name. Its data is read-only, and what Numba cannot hold is left out.

    The code is compiled for one value of each `fixed` number, and for one length of each `fixed` list.
    """
    frozen = Frozen()
    copies = {name: frozen.copy(method) for name, method in methods.items()}
    data = {}
    for name in _names(frozen):
        member = inspect.getattr_static(thing, name, None)
        if isinstance(member, FunctionType):
            copies.setdefault(name, frozen.copy(member))
        elif isinstance(member, staticmethod):
            copies.setdefault(name, frozen.copy(_as_method(member.__func__)))
        elif (value := as_data(getattr(thing, name, None))) is not None:
            data[name] = value
    data = data or {"nothing": 0}
    constants = {name: np.shape(data[name]) or data[name] for name in fixed if name in data}
    frozen.note(list(copies), list(data), constants)
    return _twin_class(frozen, tuple(data), copies, constants)(data.values())


def _as_method(function: Callable[..., Any]) -> Any:
    return lambda self, *arguments: function(*arguments)


def _names(frozen: Frozen) -> Iterator[str]:
    """Each name in the copied functions once, also in those that are copied meanwhile."""
    seen: set[str] = set()
    while fresh := {name for function in frozen.copies for name in names_in(function.__code__)} - seen:
        yield from sorted(fresh)
        seen |= fresh


def _twin_class(frozen: Frozen, fields: tuple[str, ...], methods: dict[str, Any], constants: dict[str, Any]) -> Any:
    """What Numba takes for a named tuple. `namedtuple` itself refuses names that begin with an underscore.

    Kept machine code knows the class by its name in this module, which has the hash of the code.
    """
    name = f"Twin{frozen.digest()}"
    if name not in globals():
        rtsys.initialize(cpu_target.target_context)  # Numba's allocator, which loading kept code does not start
        for function in frozen.copies.values():
            function.__qualname__ = f"{name}.{function.__name__}"
            checked(function)
        for method in methods.values():
            expose(method)
        members = {"_fields": fields, "_asdict": lambda self: dict(zip(fields, self, strict=True))}
        globals()[name] = type(name, (tuple,), members | methods | {"is_twin": True, "_constants": constants})
    return globals()[name]


def _borrowed(typing: Any, thing: Any) -> Any:
    def rebuilt(context: Any, builder: Any, kind: Any, value: Any, constant: Any = None) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, value)
            array.meminfo = array.meminfo.type(None)
            if constant:
                array.shape = array.shape.type(constant)
            return array._getvalue()
        if isinstance(kind, types.BaseNamedTuple):
            for place, name in enumerate(kind.fields):
                field = builder.extract_value(value, place)
                field = rebuilt(context, builder, kind[place], field, kind.instance_class._constants.get(name))
                value = builder.insert_value(value, field, place)
        return value if constant is None else context.get_constant(kind, constant)

    return thing(thing), lambda context, builder, signature, args: rebuilt(context, builder, thing, args[0])


@native(_borrowed)
def borrowed(thing: T) -> T:
    """The same twin or array, for a call that it outlives. Its references are not counted, and its constants show."""
    return thing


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
