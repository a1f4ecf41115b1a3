"""Numbers as the processor holds them. Each function says in plain Python what it means."""

import functools
import math
import struct
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from search.compiled.classes import AS_PYTHON, INLINED, inline, native

LARGEST_FLOAT = sys.float_info.max


def wrapped(number: float, kind: Any) -> int:
    """A number as an integer of this NumPy type holds it: the bits that do not fit are lost."""
    least, count = _span(kind)
    return (int(number) - least) % count + least


@functools.cache
def _span(kind: Any) -> tuple[int, int]:
    limits = np.iinfo(kind)
    return limits.min, 2**limits.bits


def _cast(kind: Any) -> Callable[[Any], int]:
    return (lambda number: wrapped(number, kind)) if AS_PYTHON else kind


# An unsigned index is quicker than a signed one, which Numba tests for being negative.
uint32, uint64, int64 = _cast(np.uint32), _cast(np.uint64), _cast(np.int64)


def _select(typing: Any, condition: Any, yes: Any, no: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    kind = typing.unify_types(types.unliteral(yes), types.unliteral(no))
    return kind(types.boolean, kind, kind), generate


@native(_select)
def select(condition: Any, yes: Any, no: Any) -> Any:
    """A choice without a branch, for conditions that the processor cannot predict."""
    return yes if condition else no


def between(low: float, value: float, high: float) -> bool:
    """With one branch where two would be mispredicted."""
    return low < value < high


@overload(between, jit_options=INLINED, strict=False)
def _between(low: Any, value: Any, high: Any) -> Any:
    if isinstance(low, types.Integer):
        return lambda low, value, high: uint64(value - low - 1) < uint64(high - low - 1)
    return lambda low, value, high: (low < value) & (value < high)


@inline
def backward(numbers: range) -> range:
    """`reversed(numbers)`, written so that the compiler sees how many there are, and can unroll a short loop."""
    count = int64(numbers.stop) - int64(numbers.start)
    last = int64(numbers.stop) - 1
    return range(last, last - count, -1)


def f_value(g: float, h: float) -> float:
    """g + h. Only an infinite h makes it infinite, as that marks a dead end: a sum that is too large does not."""
    return h if h == math.inf else min(g + h, LARGEST_FLOAT)


@overload(f_value, jit_options=INLINED, strict=False)
def _f_value(g: Any, h: Any) -> Any:
    if isinstance(g, types.Integer) and isinstance(h, types.Integer):
        return lambda g, h: g + h
    return f_value


def count_bits(word: int) -> int:
    """How many bits of a 64-bit word are 1."""
    return (word & 2**64 - 1).bit_count()


@intrinsic
def _count_bits(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


overload(count_bits, jit_options=INLINED, strict=False)(lambda word: lambda word: _count_bits(word))


def _trailing_zeros(typing: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return word(word), generate


@native(_trailing_zeros)
def trailing_zeros(word: int) -> int:
    """The place of the lowest bit that is 1. The word is not 0."""
    return (word & -word).bit_length() - 1


def _same_bits(source: Any, target: Any) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(target))

    return lambda typing, number: (target(source), generate)


@native(_same_bits(types.float64, types.int64))
def float_bits(number: float) -> int:
    return struct.unpack("q", struct.pack("d", number))[0]


@native(_same_bits(types.float32, types.int32))
def float32_bits(number: float) -> int:
    """The bits of the nearest 32-bit float, which has 7 significant digits."""
    return np.array(number).astype("f4").view("i4").item()


@native(_same_bits(types.int64, types.float64))
def float_from_bits(bits: int) -> float:
    return struct.unpack("d", struct.pack("q", bits))[0]


@inline
def in_order(bits: int) -> int:
    """A float's bits, changed so that they compare as the floats do. Doing it twice gives the bits back."""
    negative = bits >> 63  # all ones, or all zeros
    return bits ^ (negative & 0x7FFF_FFFF_FFFF_FFFF)
