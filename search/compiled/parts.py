"""A method is compiled for just the fields that it uses, so searches that differ in other fields share its code."""

import dis
import functools
import inspect
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from numba import types


@functools.cache
def part_for(method: Callable[..., Any], kind: Any) -> Any:
    """Numba's type for the part of an object that this method uses."""
    cls = getattr(kind.instance_class, "whole_class", kind.instance_class)
    used = _fields_used(method, cls)
    fields = tuple(name for name in kind.fields if name in used) or kind.fields[:1]
    if fields == kind.fields:
        return kind
    return types.NamedTuple([kind[kind.fields.index(name)] for name in fields], _part_class(cls, fields))


@functools.cache
def _part_class(cls: type, fields: tuple[str, ...]) -> type:
    return type(f"{cls.__name__}_{'_'.join(fields)}", (cls,), {"_fields": fields, "whole_class": cls})


def _fields_used(method: Callable[..., Any], cls: Any) -> set[str]:
    """By the method, and by those that it calls. A method that hands `self` on uses them all."""
    names: set[str] = set()
    methods = [method]
    for one in methods:
        attributes = _attributes_of_self(one)
        if attributes is None:
            return set(cls._fields)
        members = [getattr(cls, name, None) for name in attributes - names]
        methods += [member for member in members if inspect.isfunction(member)]
        names |= attributes
    return names


@functools.cache
def _attributes_of_self(method: Callable[..., Any]) -> set[str] | None:
    """None if it does more with `self` than read its attributes."""
    code = method.__code__
    if code.co_cellvars:
        return None
    attributes = set()
    for step, following in pairwise(dis.get_instructions(code)):
        variables = step.argval if isinstance(step.argval, tuple) else (step.argval,)  # one step may load two
        if "FAST" in step.opname and code.co_varnames[0] in variables:
            if following.opname not in ("LOAD_ATTR", "LOAD_METHOD") or code.co_varnames[0] in variables[:-1]:
                return None
            attributes.add(following.argval)
    return attributes
