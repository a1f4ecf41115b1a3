"""An `ArrayProblem`'s own methods, as the compiled loops call them."""

import math
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, implements, int64
from search.compiled.lists import is_true
from search.compiled.packing import Code, set_state, state_of, with_word
from search.compiled.twins import borrowed, checked
from search.paths.arrays.cells import Cells
from search.paths.space import Space

BITS = 16  # of a number
PER_WORD = 64 // BITS
LEAST, MOST = -(2 ** (BITS - 1)), 2 ** (BITS - 1) - 1


class BadMove(Exception):
    """A cost or a number is out of range. The move is made again in Python, to say which."""


@implements(Cells)
class Words(NamedTuple):
    """Four numbers to a word."""

    row: Array
    padded: Array  # `row`, and then zeros that fill its last word

    def unpack(self, state: Code) -> None:
        for word in range(len(state)):
            for part in range(PER_WORD):
                self.padded[PER_WORD * word + part] = int64(state[word] << 64 - BITS * (part + 1)) >> 64 - BITS

    def packed(self, like: Code) -> Code:
        spilt = 0
        for word in range(len(like)):
            bits = 0
            for part in range(PER_WORD):
                number = self.padded[PER_WORD * word + part]
                spilt |= number - LEAST
                bits |= (number & (1 << BITS) - 1) << BITS * part
            like = with_word(like, word, bits)
        if spilt >> BITS:
            raise BadMove
        return like


def words(size: int) -> Words:
    padded = np.zeros(word_count(size) * PER_WORD, "i8")
    return Words(row=padded[:size], padded=padded)


def word_count(size: int) -> int:
    """At least two, so that a state is always a tuple."""
    return max(2, math.ceil(size / PER_WORD))


@checked
def _move(user: Any, row: Array, action: int) -> float:
    """The cost, or -1 if the action does not apply."""
    cost = borrowed(user).move(borrowed(row), action)
    if cost is None:
        return -1.0
    if not 0 <= cost < math.inf:
        raise BadMove
    return cost + 0.0


@checked
def _is_goal(user: Any, row: Array) -> bool:
    return is_true(borrowed(user).is_goal(borrowed(row)))


@implements(Space)
class OwnRules(NamedTuple):
    """All the moves from a state are made at once. An action of the loops is then a place among the `children`."""

    user: Any  # the problem's twin
    cells: Words
    order: Array  # of the user's actions
    children: Array  # each has a `state` and a `cost`
    latest: Array  # its one `state` is the last that was expanded or tested

    def actions(self, state: Code, last: int) -> range:
        set_state(self.latest[0], state)
        count = 0
        for action in self.order:
            self.cells.unpack(state)
            cost = _move(self.user, self.cells.row, action)
            if cost >= 0:
                set_state(self.children[count], self.cells.packed(state))
                self.children[count].cost = cost
                count += 1
        return range(count)

    def result(self, state: Code, action: int) -> Code:
        return state_of(self.children[action])

    def cost(self, state: Code, action: int) -> float:
        return self.children[action].cost

    def is_goal(self, state: Code) -> bool:
        set_state(self.latest[0], state)
        self.cells.unpack(state)
        return _is_goal(self.user, self.cells.row)
