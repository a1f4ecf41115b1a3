"""A sweep as plain data, which workers run and the results folder keeps."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from search.errors import InputError

MAX_RUNS = 10_000_000


def fingerprint(*parts: Any) -> str:
    return hashlib.blake2b(json.dumps(parts, sort_keys=True).encode(), digest_size=8).hexdigest()


def to_json(value: Any) -> str:
    """Half a character, as in a file name that is not UTF-8, is spelt out: no file or database could hold it."""
    text = json.dumps(value, ensure_ascii=False, default=lambda v: v.item() if hasattr(v, "item") else str(v))
    return text if text.isascii() else re.sub("[\ud800-\udfff]", lambda half: rf"\\u{ord(half[0]):x}", text)


def file_of(reference: object) -> str | None:
    """The FILE of FILE.py:NAME, or None for any other name."""
    file, _, name = str(reference).rpartition(":")
    if file.endswith(".py") and name:
        return file
    if ".py" in str(reference):
        raise InputError(f"'{reference}' should be FILE.py:NAME, with the name of a function or class in the file.")
    return None


@dataclass
class Dataset:
    """A problem and its instances. `key` covers all that they depend on, the contents of files included."""

    problem: str
    settings: dict[str, Any]
    seed: int
    count: int | None  # as typed
    key: str = ""
    size: int = 0  # how many instances there are
    label: str = ""
    names: list[str] | None = None  # of the instances, unless they are 1, 2, 3, ...
    readings: list[dict[str, str]] = field(default_factory=list)  # how each file was understood, in both languages

    @property
    def code(self) -> str:
        """The name that may stand for the user's code: the problem's, or that of the function to optimise."""
        return str(self.settings.get("function")) if self.problem == "function" else self.problem

    def name(self, place: int) -> str:
        return self.names[place] if self.names else str(place + 1)


@dataclass
class Config:
    """One way of solving the instances of one dataset."""

    dataset: Dataset
    family: str
    strategy: str
    settings: dict[str, Any]
    heuristic: str | None
    heuristic_settings: dict[str, Any]
    limits: dict[str, Any]
    repeats: int | None  # None unless the strategy is stochastic, or the user's own and repeated
    key: str = ""
    heuristic_key: str = ""
    label: str = ""
    heuristic_label: str = ""
    columns: dict[str, Any] = field(default_factory=dict)  # the typed settings that reach it
    promises: dict[str, Any] = field(default_factory=dict)  # what a user's own strategy guarantees

    def seed(self, repeat: int) -> int:
        """What `search.solve` is given: independent for each repeat."""
        return self.dataset.seed if self.repeats is None else self.dataset.seed * 10**6 + repeat + 1


class Job(NamedTuple):
    """A piece of work for a worker: a `run`, or a function of the config's family such as `truth` or `audit`."""

    id: str
    kind: str
    config: Config
    place: int = 0  # of the instance in the dataset
    extra: Any = None  # the repeat of a run


class Done(NamedTuple):
    """A finished job, as JSON. `bulk` is a run's solution or a trace, which are only read when they are written out."""

    id: str
    record: str
    bulk: str | None = None


def run_job(config: Config, place: int, repeat: int) -> Job:
    digest = hashlib.blake2b(f"{config.key} {place} {repeat}".encode(), digest_size=8).hexdigest()
    return Job(f"r{digest}", "run", config, place, repeat)  # a letter first, so that no spreadsheet sees a number


@dataclass
class Inputs:
    """The user's files and objects. A file's name is its path from `home`, the folder where the command was given.

    A source is a piece of the user's code: the FILE of FILE.py:NAME, or the name of an object from a notebook.
    """

    home: str = ""
    places: dict[str, list[str]] = field(default_factory=dict)  # the files that each typed path or pattern means
    versions: dict[str, str] = field(default_factory=dict)  # of every file that was looked at, by name
    sources: dict[str, str] = field(default_factory=dict)  # the key of each, which changes when it is edited
    objects: dict[str, str] = field(default_factory=dict)  # pickled, in base 64

    def source(self, reference: str | None) -> str | None:
        """The source of a problem, strategy or heuristic, or None if it is built in."""
        return reference if reference in self.objects else file_of(reference)

    def sources_of(self, job: Job) -> list[str]:
        """The user's code that a job may call."""
        references: list[str | None] = [job.config.dataset.code]
        if job.kind != "truth":
            configs = [config for config in (job.extra, job.config) if isinstance(config, Config)]
            references += [name for config in configs for name in (config.heuristic, config.strategy)]
        return [source for source in map(self.source, references) if source]

    def readers_of(self, job: Job) -> list[str]:
        """Whatever may read files for a job: its sources, and the keys of a dataset or a heuristic that has a file."""
        config, readers = job.config, self.sources_of(job)
        if self.source(config.dataset.code) or str(config.dataset.settings.get("file")) in self.places:
            readers.append(config.dataset.key)
        for one in (one for one in (config, job.extra) if isinstance(one, Config) and job.kind != "truth"):
            if one.heuristic_settings.get("file") in self.places:
                readers.append(one.heuristic_key)
        return readers


@dataclass
class Plan:
    configs: list[Config]
    inputs: Inputs
    skipped: list[str]  # the pairs that cannot work, each with its reason
    varied: list[str]  # the settings that take several values
    about: dict[str, Any]  # the command, its options, versions and machine

    @cached_property
    def by_dataset(self) -> list[list[Config]]:
        groups: dict[str, list[Config]] = {}
        for config in self.configs:
            groups.setdefault(config.dataset.key, []).append(config)
        return list(groups.values())

    def runs(self) -> Iterator[Job]:
        """Instance by instance, so that an interrupted sweep can still be compared."""
        for configs in self.by_dataset:
            for place in range(max(config.dataset.size for config in configs)):
                for config in (config for config in configs if place < config.dataset.size):
                    for repeat in range(config.repeats or 1):
                        yield run_job(config, place, repeat)

    @property
    def size(self) -> int:
        """How many runs there are."""
        return sum(config.dataset.size * (config.repeats or 1) for config in self.configs)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        configs = [Config(**config | {"dataset": Dataset(**config["dataset"])}) for config in data["configs"]]
        return cls(configs, Inputs(**data["inputs"]), data["skipped"], data["varied"], data["about"])
