"""Short names for long states, which keep them apart."""

import re
from collections.abc import Iterable
from itertools import groupby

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
    short = {}
    for name, parts in words.items():
        is_shared = [place in from_front or len(parts) - 1 - place in from_back for place in range(len(parts))]
        runs = groupby(zip(is_shared, parts, strict=True), key=lambda pair: pair[0])
        differences = ["".join(part for _, part in run).strip(" ,") for shared, run in runs if not shared]
        short[name] = " … ".join(differences)
    if len(set(short.values())) == len(short) and all(0 < len(text) <= LONGEST for text in short.values()):
        return short
    return {name: f"{_cut(text)} #{number}" for number, (name, text) in enumerate(short.items(), 1)}


def _shared(names: list[list[str]]) -> set[int]:
    """The places at which all of several names have the same word."""
    if len(names) < 2:
        return set()
    return {place for place, words in enumerate(zip(*names, strict=False)) if len(set(words)) == 1}


def _cut(text: str) -> str:
    return text if len(text) <= HEAD + TAIL else f"{text[:HEAD]}…{text[-TAIL:]}"
