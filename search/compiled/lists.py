"""Users write for lists, and their compiled code is given arrays. These let an array do what a list does."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload, overload_method

from search.compiled.memory import Array
from search.compiled.numbers import trailing_zeros

SHORT = 32  # a list of up to so many numbers is quicker to search whole than with a branch for each
CHECKED = {"_nrt": True, "boundscheck": True, "error_model": "python", "forceinline": True}


@overload_method(types.Array, "index", jit_options=CHECKED)
def _index(numbers: Any, wanted: Any) -> Any:
    def index(numbers: Any, wanted: Any) -> Any:
        if len(numbers) <= SHORT:
            places = 0
            for place in range(len(numbers)):
                places |= (numbers[place] == wanted) << place
            if places:
                return trailing_zeros(places)
        for place in range(len(numbers)):
            if numbers[place] == wanted:
                return place
        raise ValueError("it is not in the list")

    return index


@overload_method(types.Array, "count", jit_options=CHECKED)
def _count(numbers: Any, wanted: Any) -> Any:
    def count(numbers: Any, wanted: Any) -> Any:
        found = 0
        for number in numbers:
            found += number == wanted
        return found

    return count


@overload(np.array, jit_options=CHECKED, strict=False)
def _array_of_an_array(numbers: Any, dtype: Any = None) -> Any:
    if not isinstance(numbers, types.Array):
        return None
    if dtype is None:
        return lambda numbers, dtype=None: numbers.copy()
    return lambda numbers, dtype=None: numbers.astype(dtype)


def is_true(answer: bool | Array) -> bool:
    """`state == goal` is an array in compiled code."""
    return bool(np.all(answer))


@overload(is_true, jit_options=CHECKED, strict=False)
def _is_true(answer: Any) -> Any:
    if isinstance(answer, types.Array):
        return lambda answer: answer.all()
    return lambda answer: False if answer is None else bool(answer)


@overload(operator.eq, jit_options=CHECKED, strict=False)
def _equals_a_list(one: Any, other: Any) -> Any:
    def equal(one: Any, other: Any) -> Any:
        if len(one) != len(other):
            return False
        same = 0
        for place in range(len(one)):
            same += one[place] == other[place]
        return same == len(one)

    for array, plain in (one, other), (other, one):
        if isinstance(array, types.Array) and isinstance(plain, types.List | types.UniTuple):
            return equal
    return None


def _any(values: Iterable[Any]) -> bool:
    for value in values:  # noqa: SIM110
        if value:
            return True
    return False


def _all(values: Iterable[Any]) -> bool:
    for value in values:  # noqa: SIM110
        if not value:
            return False
    return True


BUILT_INS = {"any": _any, "all": _all}  # that Numba lacks
