"""A loop that was compiled for other types would read memory wrongly, so no two types may look alike."""

from typing import NamedTuple

import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from search.compiled import dispatch, record


class Pair(NamedTuple):
    one: object
    other: object


class Twin(NamedTuple):
    one: object
    other: object


@record
class Counts:
    flag: bool
    count: int
    mean: float


def frozen(array):
    array.flags.writeable = False
    return array


DTYPES = ["u1", "i1", "?", "u4", "i4", "f4", "i8", "f8", [("a", "i8")], [("b", "i8")], [("a", "f8")], [("a", "i4", 2)]]
VIEWS = [np.ravel, np.copy, np.transpose, frozen, lambda a: a[:, 0], lambda a: a[:, :2], lambda a: a[None]]
LEAVES = [None, True, 1, 1.0, np.uint32(1), np.int32(1), np.uint64(1), Counts(), ()]
LEAVES += [view(np.zeros((3, 3), dtype)) for dtype in DTYPES for view in VIEWS]
SHAPES = [Pair, Twin, lambda a, b: (a, b), lambda a, b: ((a,), b), lambda a, b: ((a, b),), lambda a, b: (a, (b,))]


def kind(thing):
    return dispatch._kind_finder()(id(thing), dispatch._LOOKUPS)


@given(st.lists(st.sampled_from(LEAVES), min_size=3, max_size=3))
def test_things_of_one_kind_have_one_type(leaves):
    pairs = [shape(a, b) for shape in SHAPES for a in leaves for b in leaves]
    types = {}
    for thing in [*leaves, *pairs, *(Pair(pair, leaves[0]) for pair in pairs[::5])]:
        assert types.setdefault(kind(thing), numba.typeof(thing)) == numba.typeof(thing)


def test_every_leaf_is_told_from_every_other():
    assert len({kind(leaf) for leaf in LEAVES}) == len({numba.typeof(leaf) for leaf in LEAVES})


def test_values_and_sizes_do_not_change_the_kind():
    assert kind(Pair(1, np.zeros(3, [("a", "i8")]))) == kind(Pair(2**40, np.ones(99, [("a", "i8")])[5:]))


def test_a_record_is_shared_with_compiled_code():
    def add(counts, values):
        for value in values:
            counts.count, counts.mean, counts.flag = counts.count + 1, counts.mean + value / 4, True

    counts, add = Counts(), dispatch.jit(add)
    counts.count = 10
    add(counts, np.array([1, 2]))
    add(counts, np.array([0.5, 9, 1.5])[::2])
    assert (counts.count, counts.mean, counts.flag) == (14, 1.25, True)
