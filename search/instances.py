"""What a sweep runs on: problems with names, typed, read from a file or drawn at random."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search.errors import InputError
from search.files import find_file
from search.words import Words

EXAMPLES = Path(__file__).parent / "examples"
USUAL_COUNT = 20


class Reading(NamedTuple):
    """What was read for an instance: its file and then any that it needs, and one line that says what they held."""

    files: tuple[Path, ...]
    line: Words


@dataclass(frozen=True)
class Instance:
    """`name` is the file's own id, or the position from 1. A published answer is for the judge, never a strategy."""

    name: str
    problem: Any
    published: float | None = None
    source: str = "published"
    precision: float = 0.0  # how far the published figure may be off, through rounding
    reading: Reading | None = None


def readings(instances: Sequence[Instance]) -> list[Reading]:
    """One for each file that these instances came from."""
    sample = instances if isinstance(instances, list) else instances[:1]  # the others are drawn from the same file
    return list({one.reading.files: one.reading for one in sample if one.reading}.values())


def generator(seed: int, number: int) -> np.random.Generator:
    """The randomness of one instance. It depends on the seed and the instance's number alone."""
    return np.random.default_rng([seed, number])


class Drawn(Sequence[Instance]):
    """Random instances, each made by `draw(generator, number)` when it is asked for."""

    def __init__(self, count: int | None, seed: int, draw: Callable[[np.random.Generator, int], Any]) -> None:
        self.numbers, self.seed, self.draw = range(1, (count or USUAL_COUNT) + 1), seed, draw

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[number - 1] for number in self.numbers[place]]
        number = self.numbers[place]
        return Instance(str(number), self.draw(generator(self.seed, number), number))


def locate(file: Any, examples: str | None = None) -> Path:
    """The path of a user's file, or of the example that has this name in a folder of `EXAMPLES`."""
    shipped: Sequence[Path] = sorted((EXAMPLES / examples).iterdir()) if examples else []
    if path := find_file(str(file)):
        return path
    for example in shipped:
        if str(file) in (example.name, example.stem):
            return example
    names = ", ".join(dict.fromkeys(example.stem for example in shipped))
    folder = os.path.isdir(os.path.expanduser(str(file)))  # noqa: PTH111, PTH112 (pathlib raises on odd names)
    fault = "is a folder, not a file" if folder else "does not exist"
    raise InputError(f"The file '{file}' {fault}." + (f" Examples that run by name: {names}." if names else ""))
