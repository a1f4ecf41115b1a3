"""Short names for long states, which keep them apart."""

import re
from collections.abc import Iterable
from itertools import pairwise

LONGEST = 24
HEAD, TAIL = 10, 7


def shortened(names: Iterable[str]) -> dict[str, str]:
    """The short form of each long name. It drops what all of them share, and if that is too little, it is numbered.

    >>> [*shortened(["Robot(walls=(1, 2, 3), at=A, load=0)", "Robot(walls=(1, 2, 3), at=B, load=0)"]).values()]
    ['at=A', 'at=B']
    """
    words = {name: re.findall(r"[^\s,]+[\s,]*|[\s,]+", name) for name in dict.fromkeys(names) if len(name) > LONGEST}
    from_front = _shared(list(words.values()))
    from_back = _shared([parts[::-1] for parts in words.values()])
    short = {
        name: _without(parts, from_front | {len(parts) - 1 - at for at in from_back}) for name, parts in words.items()
    }
    if len(set(short.values())) == len(short) and all(0 < len(text) <= LONGEST for text in short.values()):
        return short
    return {name: f"{_cut(text)} #{number}" for number, (name, text) in enumerate(short.items(), 1)}


def _shared(names: list[list[str]]) -> set[int]:
    """The places at which all of several names have the same word."""
    if len(names) < 2:
        return set()
    return {place for place, words in enumerate(zip(*names, strict=False)) if len(set(words)) == 1}


def _without(words: list[str], places: set[int]) -> str:
    bounds = pairwise([-1, *sorted(places), len(words)])
    kept = ("".join(words[after + 1 : before]).strip(" ,") for after, before in bounds)
    return " … ".join(filter(None, kept))


def _cut(text: str) -> str:
    return text if len(text) <= HEAD + TAIL else f"{text[:HEAD]}…{text[-TAIL:]}"
