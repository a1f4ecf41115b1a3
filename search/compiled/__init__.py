"""Numba's tricks, kept here so that the strategies can read like the textbook.

A compiled object is a `NamedTuple` of arrays and numbers with plain methods, marked `@compiled`. A generic loop,
marked `@jit`, is compiled once for each combination of such classes, with their methods inlined. Loops allocate
nothing: they return to Python when they need room, and are called again. `dispatch.py` makes those calls.

Numba tells classes apart by name, so each compiled class needs a name of its own.
"""

import ctypes
import inspect
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing import templates
from numba.cpython.unsafe.numbers import trailing_zeros as trailing_zeros
from numba.extending import intrinsic, lower_builtin, overload, register_jitable, typeof_impl

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

Array: TypeAlias = np.ndarray[Any, Any]
Record = Any  # one element of a structured array: `record.field` in compiled code, `record["field"]` in Python

# No reference counting and no zero-division checks: both cost more than a node does.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED = {**OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


def inline(function: F) -> F:
    """Let compiled code call this function at no cost. From Python it stays a plain function."""
    return register_jitable(**INLINED)(function)


def compiled(cls: C) -> C:
    """Let compiled code call the methods of this NamedTuple at no cost."""
    for name, member in vars(cls).items():
        if inspect.isfunction(member) and not name.startswith("_") and member not in _methods:
            _methods[member] = _expose(member)
    return cls


def implements(protocol: type) -> Callable[[C], C]:
    """`compiled`, with the protocol's methods as defaults, as a NamedTuple cannot inherit them."""

    def decorate(cls: C) -> C:
        for name, member in vars(protocol).items():
            if inspect.isfunction(member) and not name.startswith("_") and name not in vars(cls):
                setattr(cls, name, member)
        return compiled(cls)

    return decorate


def _expose(method: Callable[..., Any]) -> Any:
    """Teach Numba that `thing.method(...)` is `method(thing, ...)`."""
    inline(method)

    class Call(templates.AbstractTemplate):
        key = (method,)

        def generic(self, args: Any, kws: Any) -> Any:
            function = self.context.resolve_value_type(method)
            return self.context.resolve_function_type(function, (self.this, *args), kws).as_method()

    @lower_builtin(Call.key, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        function = context.typing_context.resolve_value_type(method)
        return context.get_function(function, signature)(builder, args)

    return Call


_methods: dict[Any, Any] = {}


@templates.infer_getattr
class _Methods(templates.AttributeTemplate):
    key = types.BaseNamedTuple

    def generic_resolve(self, kind: Any, name: str) -> Any:
        call = _methods.get(getattr(kind.instance_class, name, None))
        return call and types.BoundFunction(call, kind)


def record(cls: C) -> C:
    """Make a class of numbers that both Python and compiled code change in place. They begin at 0."""
    fields = [(name, np.ctypeslib.as_ctypes_type(kind)) for name, kind in inspect.get_annotations(cls).items()]
    struct: Any = type(cls.__name__, (ctypes.Structure,), {"_fields_": fields, "data": property(memoryview)})
    typeof_impl.register(struct, lambda value, context: from_dtype(np.dtype(fields, align=True)))
    return struct


# Freeing one large block teaches glibc's malloc to keep freed memory, so that each search reuses the last one's pages.
np.empty(30 << 20, "u1")


def zeroed(size: int, dtype: np.dtype[Any]) -> Array:
    """`np.zeros`, which is slow to start on records."""
    return np.ndarray(size, dtype, np.zeros(size * dtype.itemsize, "u1"))


def enlarged(array: Array, size: int) -> Array:
    """A longer array that begins with this one."""
    larger = np.empty(size, array.dtype)  # the pages that are never written take no memory
    if len(array):
        np.frombuffer(larger, "u1", array.nbytes)[:] = np.frombuffer(array, "u1")  # NumPy would copy field by field
    return larger


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]` from memory, to be read soon."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        view, word = context.make_array(array)(context, builder, args[0]), ir.IntType(32)
        address = cgutils.get_item_pointer(context, builder, array, view, [args[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), word(0), word(3), word(1)])

    return types.void(array, types.intp), generate


@intrinsic
def select(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no` without a branch, for conditions that the processor cannot predict."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    kind = _.unify_types(types.unliteral(yes), types.unliteral(no))
    return kind(types.boolean, kind, kind), generate


def count_bits(word: int) -> int:
    """How many bits of a 64-bit word are 1."""
    return (word & 2**64 - 1).bit_count()


@intrinsic
def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


overload(count_bits, jit_options=INLINED, strict=False)(lambda word: lambda word: _popcount(word))


def between(low: float, value: float, high: float) -> bool:
    """`low < value < high`, with one branch where two would be mispredicted."""
    return low < value < high


@overload(between, jit_options=INLINED, strict=False)
def _between(low: Any, value: Any, high: Any) -> Any:
    if isinstance(low, types.Integer):
        return lambda low, value, high: np.uint64(value - low - 1) < np.uint64(high - low - 1)
    return lambda low, value, high: (low < value) & (value < high)
