"""Operators on permutations, for tours and for queens."""

import random
from collections.abc import Sequence
from typing import Any

from search.compiled import Array, inline, int64, uint32
from search.rng import Rng


@inline
def shuffle(genes: Array, rng: Rng) -> None:
    for i in range(len(genes)):
        other = rng.below(i + 1)
        genes[i] = genes[other]
        genes[other] = i


@inline
def order_crossover(mother: Array, father: Array, child: Array, used: Array, rng: Rng) -> None:
    """OX: a stretch of the mother stays in place, and the rest follows it in the father's order. `used` is scratch."""
    size, one, other = len(child), rng.below(len(child)), rng.below(len(child))
    first, last = int64(min(one, other)), int64(max(one, other))
    used[:] = 0
    for i in range(first, last + 1):
        child[uint32(i)] = gene = mother[uint32(i)]
        used[gene] = 1
    place = 0 if last + 1 == size else last + 1
    source = place
    while place != first:  # write always, and move on only past a gene that is new
        child[uint32(place)] = gene = father[uint32(source)]
        place, source = place + 1 - used[gene], source + 1
        place, source = 0 if place == size else place, 0 if source == size else source


def order_child(mother: Sequence[Any], father: Sequence[Any], rng: random.Random) -> list[Any]:
    """OX on plain lists, for users' strategies."""
    first, last = sorted(rng.randrange(len(mother)) for _ in range(2))
    stretch = list(mother[first : last + 1])
    used = set(stretch)
    rest = [gene for gene in [*father[last + 1 :], *father[: last + 1]] if gene not in used]
    after = len(mother) - last - 1
    return rest[after:] + stretch + rest[:after]
