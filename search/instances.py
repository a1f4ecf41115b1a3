"""What a sweep runs on: problems with names, typed, read from a file or drawn at random."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from search.errors import InputError
from search.files import Reading, find_file, find_files

EXAMPLES = Path(__file__).parent / "examples"
USUAL_COUNT = 20
# In a folder or a pattern, these are not problems: notes, and files that are read with the one that they belong to.
NOT_PROBLEMS = re.compile(r"(?i)(readme|licen[sc]e|thumbs\.db|desktop\.ini|~\$).*|.*\.(md|tour|co|p2p)(\.gz)?")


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
    if isinstance(instances, Drawn):
        return [instances.reading] if instances.reading else []
    sample = instances if isinstance(instances, list) else []
    return list({one.reading.files: one.reading for one in sample if one.reading}.values())


def generator(seed: int, number: int) -> np.random.Generator:
    """The randomness of one instance. It depends on the seed and the instance's number alone."""
    return np.random.default_rng([seed, number])


class Drawn(Sequence[Instance]):
    """Random instances, each made by `draw(generator, number)` when it is asked for."""

    def __init__(
        self, count: int | None, seed: int, draw: Callable[[np.random.Generator, int], Any], on: Reading | None = None
    ) -> None:
        """`on` is the file that the random queries are drawn on, if there is one."""
        self.numbers = range(1, (count or USUAL_COUNT) + 1)
        self.seed = seed
        self.draw = draw
        self.reading = on and on.adding(
            "the queries are random, as problem.start and problem.goal are not both given",
            "未同时给出 problem.start 和 problem.goal，查询是随机生成的",
        )

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[number - 1] for number in self.numbers[place]]
        number = self.numbers[place]
        return Instance(str(number), self.draw(generator(self.seed, number), number), reading=self.reading)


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
    if not folder and re.search(r"[*?]", str(file)):
        raise InputError(f"The pattern '{file}' matches no file.")
    fault = "is a folder, with no file to read" if folder else "does not exist"
    raise InputError(f"The file '{file}' {fault}." + (f" Examples that run by name: {names}." if names else ""))


def from_files(file: Any, examples: str | None, read: Callable[[Path], Sequence[Instance]]) -> Sequence[Instance]:
    """The instances of one file, or as one suite those of a folder, a pattern or a list of files."""
    paths = [Path(path) for path in file] if isinstance(file, list | tuple) else find_files(str(file))
    if len(paths) > 1:
        paths = [path for path in paths if not NOT_PROBLEMS.fullmatch(path.name)] or paths
    if len(paths) <= 1:
        return read(locate(paths[0] if paths else file, examples))
    found = {path: read(path) for path in paths}
    needed = {other for instances in found.values() for one in readings(instances) for other in one.files[1:]}
    members = [path for path in paths if path not in needed]  # the map of a scenario file is not one
    if len(members) == 1:
        return found[members[0]]
    root = os.path.commonpath([path.absolute() for path in members])
    suite = []
    for path in members:
        name = path.absolute().relative_to(root).as_posix()
        is_alone = len(found[path]) == 1
        suite += [replace(one, name=name if is_alone else f"{name}:{one.name}") for one in found[path]]
    return suite
