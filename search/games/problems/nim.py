"""Nim, and Grundy's game. In both, whoever cannot move has lost."""

import functools
import operator
import re
from collections.abc import Iterable, Sequence
from itertools import count as count_up
from typing import Any, NamedTuple

from search.compiled import Array, Record, count_bits, implements, inline, trailing_zeros
from search.errors import InputError, one_of, require_int
from search.games.game import Game
from search.games.rules import Encoding, Rules
from search.instances import Drawn, Instance

MAX_BITS = 62

Heaps = tuple[int, ...]  # sorted, and none empty

# Compiled, the heaps are a staircase of bits: each heap is a 1, and its size is the number of 0s below it.


@inline
def with_heap(heaps: int, size: int) -> int:
    place = zeros = 0
    while zeros < size:
        zeros, place = zeros + 1 - (heaps >> place & 1), place + 1
    below = heaps & (1 << place) - 1
    return below | 1 << place | (heaps ^ below) << 1 if size else heaps


@implements(Rules)
class Staircase(NamedTuple):
    split: bool  # Grundy's game

    def ended(self, position: Record) -> bool:
        heaps = position.heaps
        return heaps >> count_bits(heaps) + 2 == 0 if self.split else heaps == 0  # no heap over 2; no heap

    def utility(self, position: Record) -> int:
        return -1

    def bounds(self, position: Record, infinity: float) -> tuple[int, int]:
        return -1, 1

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        heaps, count = position.heaps, 0
        distinct = heaps & ~(heaps << 1)
        while distinct:
            place = trailing_zeros(distinct)
            below = heaps & (1 << place) - 1
            size, rest = place - count_bits(below), below | heaps >> place + 1 << place
            for part in range(1, (size + 1) // 2 if self.split else size + 1):
                child = with_heap(rest, size - part)
                positions[first + count].heaps, count = with_heap(child, part) if self.split else child, count + 1
            distinct &= distinct - 1
        return count

    def key(self, position: Record) -> int:
        return position.heaps + 1


def _encode(state: Heaps) -> tuple[int]:
    return (sum(1 << size + below for below, size in enumerate(state)),)


def _decode(position: Record) -> Heaps:
    places = [place for place in range(MAX_BITS + 1) if position["heaps"] >> place & 1]
    return tuple(place - below for below, place in enumerate(places))


class Nim(Game):
    """Take any number from one heap ("5>2") or, in Grundy's game, split a heap into two unequal ones ("7>6+1")."""

    def __init__(self, heaps: Iterable[int] = (3, 4, 5), variant: str = "nim") -> None:
        self.split = one_of("problem.variant", variant, ("nim", "grundy")) == "grundy"
        self.start: Heaps = tuple(sorted(filter(None, (require_int("A heap", size, 0, 10_000) for size in heaps))))

    def successors(self, state: Heaps) -> Iterable[tuple[str, Heaps]]:
        for size in sorted(set(state)):
            rest = [*state[: state.index(size)], *state[state.index(size) + 1 :]]
            for part in range(1, (size + 1) // 2 if self.split else size + 1):
                parts = [size - part, part] if self.split else [size - part]
                yield f"{size}>{'+'.join(map(str, parts))}", tuple(sorted(filter(None, rest + parts)))

    def utility(self, state: Heaps) -> int:
        return -1

    def describe(self, state: Heaps) -> str:
        return f"({' '.join(map(str, state))})"

    def known_optimum(self) -> tuple[float, str]:
        numbers = _grundy_numbers(max(self.start, default=0)) if self.split else range(10_001)
        winning = functools.reduce(operator.xor, (numbers[size] for size in self.start), 0)
        return 1 if winning else -1, "Sprague-Grundy theorem"

    def compile(self) -> Encoding | None:
        bits = sum(self.start) + 1 if self.split else max(self.start, default=0) + len(self.start)
        fields, widest = (("heaps", "i8"),), sum(self.start) + 1
        return (
            Encoding(Staircase(self.split), fields, _encode, _decode, widest, bounded=True)
            if bits <= MAX_BITS
            else None
        )


def _grundy_numbers(largest: int) -> list[int]:
    """For each heap, the least number that none of its splits has."""
    numbers: list[int] = []
    for size in range(largest + 1):
        reachable = {numbers[part] ^ numbers[size - part] for part in range(1, (size + 1) // 2)}
        numbers.append(next(number for number in count_up() if number not in reachable))
    return numbers


def instances(count: int | None, seed: int, start: Any = None, variant: str = "nim") -> Sequence[Instance]:
    """Typed heaps, or random ones: three of up to 5 for Nim, and one of up to 14 for Grundy's game."""
    if start is None:
        low, high, heaps = (1, 6, 3) if variant == "nim" else (3, 15, 1)
        return Drawn(count, seed, lambda rng, _: Nim(rng.integers(low, high, heaps).tolist(), variant))
    if not re.fullmatch(r"[\s,'()\[\]]*(\d{1,9}\b[\s,'()\[\]]*)+", str(start)):
        raise InputError(f"The position '{start}' must list the sizes of the heaps, such as 3,4,5.")
    return [Instance("1", Nim(map(int, re.findall(r"\d+", str(start))), variant))]
