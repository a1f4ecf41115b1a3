"""States as compiled code holds them: one integer, or a tuple of 64-bit words where one is too few."""

import functools
import operator
import struct
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import overload

from search.compiled.classes import AS_PYTHON, INLINED, inline, native
from search.compiled.memory import Array, Record
from search.compiled.numbers import int64, select, uint64

Code = Any  # a packed state


class Packing:
    """Lays out `count` numbers below `limit` in as few words as hold them."""

    def __init__(self, count: int, limit: int) -> None:
        bits = max(1, (limit - 1).bit_length())
        word, place = np.divmod(np.arange(count), 64 // bits)
        self.mask = (1 << bits) - 1
        self.offsets = (64 * word + bits * place).astype(np.uint32)
        self.words = int(word[-1]) + 1
        self.dtype = np.dtype("i8" if self.words == 1 else ("i8", self.words))
        self._offsets: list[int] = self.offsets.tolist()

    def pack(self, values: Iterable[int]) -> Code:
        return self.split(sum(map(operator.lshift, values, self._offsets)))

    def split(self, whole: int) -> Code:
        """Bits that are in their places already."""
        if self.words == 1:
            return whole if whole < 1 << 63 else whole - (1 << 64)  # a word has a sign
        return struct.unpack(f"<{self.words}q", whole.to_bytes(8 * self.words, "little"))

    def unpack(self, code: Code) -> tuple[int, ...]:
        whole = code if self.words == 1 else int.from_bytes(np.array(code, "<i8").tobytes(), "little")
        mask = self.mask
        return tuple([whole >> offset & mask for offset in self._offsets])

    def pack_all(self, rows: Sequence[Sequence[int]] | Array) -> Array:
        """`pack` for many states at once."""
        words = np.zeros((self.words, len(rows)), "i8")
        for column, offset in zip(np.asarray(rows).T, self._offsets, strict=False):
            words[offset >> 6] |= column.astype("i8") << (offset & 63)
        return words[0] if self.words == 1 else words.T

    def by_byte(self, terms: Array) -> Array:
        """Regroup `terms[place, number]` for `sum_by_byte`. No number may straddle two bytes."""
        table = np.zeros(8 * self.words, [("by_value", terms.dtype, 256)])
        for offset, row in zip(self._offsets, terms, strict=True):
            table["by_value"][offset >> 3] += np.pad(row, (0, 256))[np.arange(256) >> (offset & 7) & self.mask]
        return table


@functools.cache
def root_type(state: Any) -> np.dtype[Any]:
    """A state with no place in a search yet, as compiled code is handed it."""
    return np.dtype([("state", state), ("action", "u4")])


def by_width(narrow: Any, wide: Any) -> Any:
    """A function for compiled code: `narrow` where the state is one word, and `wide` where it is several.

    The state is its first argument, or that argument's field `state`.
    """

    def function(first: Any, *args: Any) -> Any:
        state = getattr(first, "state", first)
        return (narrow if isinstance(state, int) else wide)(first, *args)

    @overload(function, jit_options=INLINED, strict=False)
    def choose(first: Any, *args: Any) -> Any:
        state = first.typeof("state") if isinstance(first, types.Record) else first
        return narrow if isinstance(state, types.Integer) else wide

    return function


def _as_tuple(typing: Any, words: Any) -> Any:
    kind = types.UniTuple(words.dtype, words.shape[0])

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(words)(context, builder, args[0]).data
        loaded = [builder.load(cgutils.gep_inbounds(builder, data, i), align=1) for i in range(len(kind))]
        return context.make_tuple(builder, kind, loaded)

    return kind(words), generate


@native(_as_tuple)
def as_tuple(words: Array) -> Code:
    return tuple(words.tolist())


def _with_word(state: Code, place: int, word: int) -> Code:
    return (*state[:place], word, *state[place + 1 :])


with_word = _with_word if AS_PYTHON else tuple_setitem


def _store(node: Record, state: Code) -> None:
    node.state = state


def _store_words(node: Record, state: Code) -> None:
    for i in range(len(state)):
        node.state[i] = state[i]


# Going through all the words of a short state is quicker than indexing one, as they can then stay in registers.


def _bits_in_words(state: Code, offset: int) -> int:
    word = state[offset >> 6] if len(state) > 6 else state[0]
    for i in range(1, len(state) * (len(state) <= 6)):
        word = select(i == offset >> 6, state[i], word)
    return word >> (offset & 63)


def _flipped_in_words(state: Code, offset: int, bits: int) -> Code:
    for i in range(len(state)):
        change = select(i == offset >> 6, int64(bits << (offset & 63)), 0)
        state = with_word(state, i, state[i] ^ change)
    return state


def _scramble_words(state: Code) -> int:
    mixed = uint64(0)
    for word in state:
        mixed = mix(mixed ^ uint64(word))
    return mixed


@inline
def mix(word: int) -> int:
    """A 64-bit hash of a 64-bit word."""
    word = uint64(word)
    return uint64((word ^ word >> uint64(32)) * uint64(0x9E3779B97F4A7C15))


# state_of(node) and set_state(node, state) read and write `node.state`.
state_of = by_width(lambda node: node.state, lambda node: as_tuple(node.state))
set_state = by_width(_store, _store_words)

# bits_at(state, offset) is the word shifted down to that offset; flipped(state, offset, bits) xors bits in there.
bits_at = by_width(lambda state, offset: state >> (offset & 63), _bits_in_words)
flipped = by_width(lambda state, offset, bits: state ^ int64(bits << (offset & 63)), _flipped_in_words)

# scrambled(state) is a 64-bit hash.
scrambled = by_width(lambda state: mix(state), _scramble_words)

word_count = by_width(lambda state: 1, lambda state: len(state))


@inline
def slot_of(hashed: int, slots: Array) -> int:
    """Where a table looks first for something with this 64-bit hash."""
    return (hashed >> uint64(32)) * uint64(len(slots)) >> uint64(32)


@inline
def sum_by_byte(table: Array, state: Code) -> int:
    """A sum with a term for each number in the state, taken a byte at a time."""
    total = 0
    for word in range(word_count(state)):
        bits = bits_at(state, 64 * word)
        for byte in range(8):
            total += table[8 * word + byte].by_value[bits >> 8 * byte & 255]
    return total
