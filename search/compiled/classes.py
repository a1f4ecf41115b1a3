"""Functions, methods and records that compiled code can use."""

import ctypes
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import config, from_dtype, types
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, register_jitable, typeof_impl

from search.compiled.parts import part_for
from search.compiled.pipeline import InlinedCompiler

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

AS_PYTHON = bool(config.DISABLE_JIT)  # NUMBA_DISABLE_JIT=1

# No reference counting and no zero-division checks: both cost more than a node does.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED = {**OPTIONS, "forceinline": True, "no_cpython_wrapper": True, "pipeline_class": InlinedCompiler}


def inline(function: F) -> F:
    """Let compiled code call this function at no cost. From Python it stays a plain function."""
    return register_jitable(**INLINED)(function)


def native(generator: Callable[..., Any]) -> Callable[[F], F]:
    """Mark a function for compiled code only. Its body says what it means, and `generator` makes its machine code."""
    return lambda function: function if AS_PYTHON else intrinsic(generator)


def compiled(cls: C) -> C:
    """Let compiled code call the methods of this NamedTuple at no cost."""
    for method in public_methods(cls).values():
        if method not in _calls:
            expose(inline(method))
    return cls


def implements(protocol: type) -> Callable[[C], C]:
    """`compiled`, with the protocol's methods as defaults, as a NamedTuple cannot inherit them."""

    def decorate(cls: C) -> C:
        for base in protocol.__mro__:
            for name, method in public_methods(base).items():
                if name not in vars(cls):
                    setattr(cls, name, method)
        return compiled(cls)

    return decorate


def public_methods(cls: type) -> dict[str, Any]:
    return {name: member for name, member in vars(cls).items() if inspect.isfunction(member) and name[0] != "_"}


def record(cls: C) -> C:
    """Make a class of numbers that both Python and compiled code change in place. They begin at 0."""
    fields = [(name, np.ctypeslib.as_ctypes_type(kind)) for name, kind in inspect.get_annotations(cls).items()]
    struct: Any = type(cls.__name__, (ctypes.Structure,), {"_fields_": fields, "data": property(memoryview)})
    typeof_impl.register(struct, lambda value, context: from_dtype(np.dtype(fields, align=True)))
    return struct


_calls: dict[Any, Any] = {}  # by method


def expose(method: Callable[..., Any]) -> None:
    """Teach Numba that `thing.method(...)` is `method(thing, ...)`."""
    if method in _calls:
        return

    class Call(templates.AbstractTemplate):
        key = (method,)

        def generic(self, args: Any, kws: Any) -> Any:
            function = self.context.resolve_value_type(method)
            signature = self.context.resolve_function_type(function, (part_for(method, self.this), *args), kws)
            return signature.as_method().replace(recvr=self.this)

    @lower_builtin(Call.key, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = signature.args[0]
        part = part_for(method, whole)
        fields = [builder.extract_value(args[0], whole.fields.index(name)) for name in part.fields]
        function = context.typing_context.resolve_value_type(method)
        inner = context.get_function(function, signature.replace(args=(part, *signature.args[1:])))
        return inner(builder, [context.make_tuple(builder, part, fields), *args[1:]])

    _calls[method] = Call


@templates.infer_getattr
class _Methods(templates.AttributeTemplate):
    key = types.BaseNamedTuple

    def generic_resolve(self, kind: Any, name: str) -> Any:
        call = _calls.get(getattr(kind.instance_class, name, None))
        return call and types.BoundFunction(call, kind)
