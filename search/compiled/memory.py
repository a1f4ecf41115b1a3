"""Arrays and records, and ways to have them at hand when the processor needs them."""

from typing import Any, ClassVar, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from search.compiled.classes import native

T = TypeVar("T")
Array: TypeAlias = np.ndarray[Any, Any]
Record = Any  # one element of a structured array: `record.field` in compiled code, `record["field"]` in Python


def zeroed(size: int, dtype: np.dtype[Any]) -> Array:
    """`np.zeros`, which is slow to start on records."""
    return np.ndarray(size, dtype, np.zeros(size * dtype.itemsize, "u1"))


class Block:
    """Memory for the arrays of one search, which the next search uses again. The system is slow to give new pages."""

    SIZE = 32 << 20  # the pages that are never written take no memory
    spare: ClassVar[list["Block"]] = []

    def __init__(self) -> None:
        self.memory = np.empty(self.SIZE, "u1")
        self.used = 0

    @classmethod
    def take(cls) -> "Block":
        try:
            return cls.spare.pop()
        except IndexError:
            return cls()

    def give_back(self) -> None:
        """None of its arrays may be used after this."""
        self.used = 0
        self.spare.append(self)

    def empty(self, size: int, dtype: np.dtype[Any]) -> Array:
        """`np.empty`, from this block if it has room."""
        start = self.used
        end = start + size * dtype.itemsize
        if end > self.SIZE:
            return np.empty(size, dtype)
        self.used = end + -end % 64  # the next array begins at a cache line
        return np.ndarray(size, dtype, self.memory, start)


def enlarged(array: Array, size: int, block: Block | None = None) -> Array:
    """A longer array that begins with this one."""
    larger = block.empty(size, array.dtype) if block else np.empty(size, array.dtype)
    if len(array):
        np.frombuffer(larger, "u1", array.nbytes)[:] = np.frombuffer(array, "u1")  # NumPy would copy field by field
    return larger


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        view = context.make_array(array)(context, builder, args[0])
        address = cgutils.get_item_pointer(context, builder, array, view, [args[1]])
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), word(0), word(3), word(1)])

    return types.void(array, types.intp), generate


@native(_prefetch)
def prefetch(array: Array, index: int) -> None:
    """Start fetching `array[index]` from memory, to be read soon. An index out of range does no harm."""


def _record_places(kind: Any) -> list[int]:
    return [place for place, field in enumerate(kind) if isinstance(field, types.Record)]


def _copy_record(builder: Any, kind: Any, source: Any, target: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, cgutils.intp_t(1), kind.size)


def _in_registers(typing: Any, thing: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        local = args[0]
        for place in _record_places(thing):
            copy = cgutils.alloca_once(builder, context.get_data_type(thing[place]))
            copy.align = 8
            _copy_record(builder, thing[place], builder.extract_value(args[0], place), copy)
            local = builder.insert_value(local, copy, place)
        return local

    return thing(thing), generate


@native(_in_registers)
def in_registers(thing: T) -> T:
    """The same compiled object with private copies of its `record`s, whose fields are as quick as local variables.

    Call it in a `@jit` function, and call `write_back` before that function returns.
    """
    return thing


def _write_back(typing: Any, local: Any, thing: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for place in _record_places(thing):
            source, target = (builder.extract_value(argument, place) for argument in args)
            _copy_record(builder, thing[place], source, target)

    return types.void(local, thing), generate


@native(_write_back)
def write_back(local: T, thing: T) -> None:
    """Copy the records that `in_registers` made back into the object that they came from."""
