"""What compiled loops are written with. All of Numba's machinery is in this folder.

A compiled object is a `NamedTuple` of arrays and numbers with plain methods, marked `@compiled`. A loop, marked `@jit`,
is compiled once for each combination of such classes, with their methods inlined. A loop allocates nothing: it
returns to Python when it needs room, and is called again.

Build a compiled object with keywords and read it by name, so that the order of its fields never matters.
"""

from search.compiled.classes import compiled, implements, inline, record
from search.compiled.dispatch import jit
from search.compiled.memory import Array, Record, enlarged, in_registers, prefetch, write_back, zeroed
from search.compiled.numbers import between, count_bits, int64, select, trailing_zeros, uint32, uint64

__all__ = [
    "Array",
    "Record",
    "between",
    "compiled",
    "count_bits",
    "enlarged",
    "implements",
    "in_registers",
    "inline",
    "int64",
    "jit",
    "prefetch",
    "record",
    "select",
    "trailing_zeros",
    "uint32",
    "uint64",
    "write_back",
    "zeroed",
]
