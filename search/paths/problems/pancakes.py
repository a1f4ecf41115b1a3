"""Sort a stack of pancakes by flipping its top. A state lists their sizes, 1 to n, from the top down."""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from search.compiled import Array, implements, int64
from search.compiled.packing import Code, Packing, bits_at, flipped
from search.errors import InputError, require_int
from search.instances import Drawn, Instance
from search.paths.arrays.cells import fields
from search.paths.estimators import Compiled
from search.paths.problem import Move, Problem
from search.paths.problems.tiles.board import show
from search.paths.space import Encoding, Estimator, Space

Stack = tuple[int, ...]
MOST_PANCAKES = 100


@implements(Space)
class Turns(NamedTuple):
    """A state has `bits` for the size of each pancake, less 1. Action k flips the top k."""

    size: int
    bits: int
    goal: Code

    def pancake(self, state: Code, place: int) -> int:
        return bits_at(state, self.bits * place) & (1 << self.bits) - 1

    def actions(self, state: Code, last: int) -> range:
        return range(2, self.size + 1)

    def result(self, state: Code, action: int) -> Code:
        child, bottom = state, int64(action) - 1
        for upper in range(bottom + 1 >> 1):
            swap = self.pancake(state, upper) ^ self.pancake(state, bottom - upper)
            child = flipped(flipped(child, self.bits * upper, swap), self.bits * (bottom - upper), swap)
        return child

    def is_goal(self, state: Code) -> bool:
        return bool(state == self.goal)


@implements(Estimator)
class Gaps(NamedTuple):
    """Neighbours, the plate among them, that are not neighbours in the goal. A flip parts only one pair."""

    homes: Array  # the place of each pancake in the goal

    def home(self, space: Turns, state: Code, place: int) -> int:
        return self.homes[space.pancake(state, place)] if place < space.size else space.size

    def gap_above(self, space: Turns, state: Code, place: int) -> int:
        return int(abs(self.home(space, state, place - 1) - self.home(space, state, place)) > 1)

    def estimate(self, space: Turns, state: Code) -> int:
        gaps = 0
        for place in range(1, space.size + 1):
            gaps += self.gap_above(space, state, place)
        return gaps

    def update(self, space: Turns, state: Code, h: float, action: int, child: Code) -> float:
        return h + self.gap_above(space, child, int64(action)) - self.gap_above(space, state, int64(action))

    def ceiling(self) -> int:
        return len(self.homes)


HEURISTICS = {"gap": Compiled(lambda pancakes, encoding: Gaps(np.argsort(pancakes.goal)))}


class Pancakes(Problem):
    heuristics = HEURISTICS
    usual_heuristic = "gap"

    def __init__(self, start: Iterable[int], goal: Stack | None = None) -> None:
        self.start = tuple(map(int, start))
        self.goal = tuple(goal or sorted(self.start))
        require_int("the number of pancakes", len(self.start), 1, MOST_PANCAKES)

    def describe(self, stack: Stack) -> str:
        return show(stack)

    def successors(self, stack: Stack) -> Iterable[Move]:
        return [(f"flip {k}", stack[:k][::-1] + stack[k:], 1) for k in range(2, len(stack) + 1)]

    def predecessors(self, stack: Stack) -> Iterable[Move]:
        return self.successors(stack)  # a flip undoes itself

    def reversed(self) -> "Pancakes":
        return Pancakes(self.goal, self.start)

    def compile(self, order: str, undo: bool) -> Encoding | None:
        if order == "alphabetical":
            return None
        size = len(self.start)
        packing, sizes = Packing(size, 16 if size <= 16 else 256), [*range(1, size + 1)]

        def encode(stack: Stack) -> Code:
            if sorted(stack) != sizes:
                raise InputError(f"A stack has each of 1 to {size} once, and {stack} does not.")
            return packing.pack(pancake - 1 for pancake in stack)

        return Encoding(
            Turns(size=size, bits=packing.mask.bit_length(), goal=encode(self.goal)),
            encode,
            lambda code: tuple(pancake + 1 for pancake in packing.unpack(code)),
            widest=size,
            effort=1 + size // 8,
            state_type=packing.dtype,
            action_type="u1",
            unit_costs=True,
            max_step_cost=1,
            label=lambda actions: [f"flip {k}" for k in actions.tolist()],
            cells=lambda: fields(packing.offsets, packing.mask, least=1),
        )

    def space_key(self) -> Hashable:
        return self.goal

    def state_count(self) -> int:
        return math.factorial(len(self.goal))


def read_stack(typed: str | list[str]) -> Stack:
    """A stack typed as 3,1,2 or "3 1 2" or [3,1,2] or 312."""
    words = re.findall(r"[^\s,()]+", typed if isinstance(typed, str) else " ".join(typed))
    if len(words) == 1:
        words = list(words[0])
    size = require_int("the number of pancakes in problem.start", len(words), 1, MOST_PANCAKES)
    if set(words) != {str(pancake) for pancake in range(1, size + 1)}:
        raise InputError(f"problem.start must have each of 1 to {size} once, from the top down, not {typed!r}.")
    return tuple(map(int, words))


def instances(count: int | None, seed: int, size: int = 7, start: str | list[str] | None = None) -> Sequence[Instance]:
    if start is not None:
        return [Instance("1", Pancakes(read_stack(start)))]
    size = require_int("problem.size", size, 1, MOST_PANCAKES)
    return Drawn(count, seed, lambda rng, number: Pancakes((rng.permutation(size) + 1).tolist()))
