"""Turns the names in a plan into the library's objects."""

import importlib
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from experiments.loading import user_code
from experiments.specs import Config, Dataset
from search.catalog import Strategy, find_strategy, prepare
from search.errors import InputError, one_of
from search.instances import Instance

PROBLEMS = Path(__file__).parents[2] / "conf" / "problem"
MAX_DATASETS = 8  # kept at once


class ObjectLoader:
    """`places` says where each file that the user typed is to be found. Instances are made once."""

    def __init__(self, places: dict[str, Path]) -> None:
        self.places = places
        self._datasets: dict[tuple[str, int | None], Sequence[Instance]] = {}
        self._strategies: dict[str, Strategy] = {}
        self._functions: dict[tuple[str, tuple[str, ...]], Any] = {}
        self._latest: tuple[object, Any] = None, None

    def own(self, reference: str) -> Any:
        """What FILE.py:NAME names, or None for a built-in name."""
        file = user_code.file_of(reference)
        return file and user_code.load(self.places[file], reference)

    def instances(self, dataset: Dataset) -> Sequence[Instance]:
        key = dataset.key, dataset.count
        if key not in self._datasets:
            if len(self._datasets) >= MAX_DATASETS:
                del self._datasets[next(iter(self._datasets))]
            self._datasets[key] = self._build(dataset)
        return self._datasets[key]

    def _build(self, dataset: Dataset) -> Sequence[Instance]:
        settings = dict(dataset.settings)
        if settings.get("file") in self.places:
            settings["file"] = str(self.places[settings["file"]])
        if user_code.file_of(dataset.problem):
            return user_code.instances(self.own(dataset.problem), dataset.count, dataset.seed, settings)
        # The function is looked up by the problem's name, so that a stored plan cannot name code to run.
        one_of("problem", dataset.problem, sorted(path.stem for path in PROBLEMS.glob("*.yaml")))
        target = yaml.safe_load((PROBLEMS / f"{dataset.problem}.yaml").read_bytes())["_target_"]
        module, _, name = target.rpartition(".")
        return getattr(importlib.import_module(module), name)(dataset.count, dataset.seed, **settings)

    def instance(self, dataset: Dataset, place: int) -> Instance:
        if self._latest[0] != (dataset.key, place):
            self._latest = (dataset.key, place), self.instances(dataset)[place]
        return self._latest[1]

    def strategy(self, name: str) -> Strategy:
        if name not in self._strategies:
            self._strategies[name] = find_strategy(self.function(name, "problem", "heuristic") or name)
        return self._strategies[name]

    def heuristic(self, config: Config, problem: Any) -> Any:
        if config.heuristic and (own := self.function(config.heuristic, "problem", "state")):
            return own
        if config.heuristic_settings and config.heuristic in problem.heuristics:
            return problem.heuristics[config.heuristic].where(**config.heuristic_settings)
        return config.heuristic

    def function(self, reference: str, *parameters: str) -> Any:
        """The user's function, which must take these parameters, or None for a built-in name."""
        if user_code.file_of(reference) is None:
            return None
        if (reference, parameters) not in self._functions:
            own = self.own(reference)
            try:
                inspect.signature(own).bind(*parameters)
            except (TypeError, ValueError):
                raise InputError(f"{reference} must be a function of ({', '.join(parameters)}).") from None
            self._functions[reference, parameters] = own
        return self._functions[reference, parameters]

    def search(self, config: Config, problem: Any) -> Any:
        """The search of this config, checked and not yet begun. Raises Unsuitable if it cannot work."""
        return prepare(problem, self.strategy(config.strategy), self.heuristic(config, problem), config.settings)
