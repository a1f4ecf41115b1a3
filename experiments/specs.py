"""A sweep as plain data, which workers run and the results folder keeps."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from experiments.loading.inputs import Input


def fingerprint(*parts: Any) -> str:
    return hashlib.blake2b(json.dumps(parts, sort_keys=True).encode(), digest_size=8).hexdigest()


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
    repeats: int | None  # None unless the strategy is stochastic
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


def run_job(config: Config, place: int, repeat: int) -> Job:
    digest = hashlib.blake2b(f"{config.key} {place} {repeat}".encode(), digest_size=8).hexdigest()
    return Job(f"r{digest}", "run", config, place, repeat)  # a letter first, so that no spreadsheet sees a number


@dataclass
class Plan:
    configs: list[Config]
    inputs: dict[str, Input]  # by the path that was typed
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

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        configs = [Config(**config | {"dataset": Dataset(**config["dataset"])}) for config in data["configs"]]
        inputs = {typed: Input(**given) for typed, given in data["inputs"].items()}
        return cls(configs, inputs, data["skipped"], data["varied"], data["about"])
