"""Turns the names in a plan into the library's objects."""

import functools
import importlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from experiments.loading import objects, user_code
from experiments.loading.imports import Namespace, in_place
from experiments.loading.observing import Observer, Read
from experiments.loading.snapshot import Snapshot
from experiments.specs import Config, Dataset, Inputs, Job
from search.catalog import Strategy, find_strategy, prepare
from search.errors import InputError, one_of
from search.files import read_yaml
from search.instances import Instance
from search.own_functions import own_settings, with_settings
from search.settings import Setting

CONF = user_code.ROOT / "conf"
MAX_DATASETS = 8  # kept at once


@functools.cache
def problem_targets() -> dict[str, str]:
    """The function that makes the instances of each built-in problem. No other config or plan can name one."""
    options = {path.stem: read_yaml(path) for path in CONF.glob("problem/*.yaml")}
    targets = {
        name: str(option.get("_target_")) for name, option in sorted(options.items()) if isinstance(option, dict)
    }
    return {name: target for name, target in targets.items() if target.startswith("search.")}


def instances_function(problem: str) -> Callable[..., Sequence[Instance]]:
    module, _, name = problem_targets()[one_of("problem", problem, problem_targets())].rpartition(".")
    return getattr(importlib.import_module(module), name)


class ObjectLoader:
    """Instances are made once. `report` is told what the user's code and datasets read."""

    def __init__(self, snapshot: Snapshot | None = None, report: Callable[[Read], None] = lambda _: None) -> None:
        self.snapshot = snapshot or Snapshot(Inputs())
        self.inputs = self.snapshot.inputs
        self.observer = Observer(self.snapshot, report)
        self.loaded: dict[str, Any] = {}  # the module or the object of each source
        self._namespaces: dict[str, Namespace] = {}
        self._datasets: dict[tuple[str, int | None], Sequence[Instance]] = {}
        self._strategies: dict[tuple[str, type], Strategy] = {}
        self._latest: tuple[object, Any] = None, None

    def working_on(self, job: Job) -> AbstractContextManager[None]:
        """Around all that is done for a job."""
        if not (self.inputs.places or self.inputs.objects):
            return nullcontext()
        return self._using(self.inputs.readers_of(job), self.inputs.sources_of(job))

    def _making(self, dataset: Dataset) -> AbstractContextManager[None]:
        source = self.inputs.source(dataset.code)
        if source:
            return self._using([dataset.key, source], [source])
        has_file = str(dataset.settings.get("file")) in self.inputs.places
        return self._using([dataset.key], []) if has_file else nullcontext()

    @contextmanager
    def _using(self, readers: list[str], sources: list[str]) -> Iterator[None]:
        with ExitStack() as stack:
            for source in sources:
                stack.enter_context(in_place(self._namespace(source)))
            if readers:
                stack.enter_context(self.observer.watching(readers))
            yield

    def _namespace(self, source: str) -> Namespace:
        if source not in self._namespaces:
            folder = self.snapshot.directory if source in self.inputs.objects else self._paths(source)[0].parent
            self._namespaces[source] = Namespace(source, folder, self.observer)
        return self._namespaces[source]

    def _paths(self, typed: str) -> list[Path]:
        return [self.snapshot.path_of(name) for name in self.inputs.places[typed]]

    def own(self, reference: str) -> Any:
        """The user's object that a name stands for, or None for a built-in name."""
        source = self.inputs.source(reference)
        if source is None:
            return None
        if source not in self.loaded:
            self.loaded[source] = self._load(source)
        if source in self.inputs.objects:
            return self.loaded[source]
        return user_code.member(self.loaded[source], reference.rpartition(":")[2])

    def _load(self, source: str) -> Any:
        try:
            with self._using([source], [source]), user_code.seeded(0):
                if source in self.inputs.objects:
                    return objects.unpacked(self.inputs.objects[source])
                return self._namespace(source).run_file(self._paths(source)[0])
        except (Exception, SystemExit) as error:
            raise InputError(f"{Path(source).name} could not be loaded: {user_code.one_line(error)}") from None

    def _with_paths(self, settings: dict[str, Any]) -> dict[str, Any]:
        """The setting `file` as the path that it means, or as a list of them if it is a pattern."""
        if str(settings.get("file")) not in self.inputs.places:
            return settings
        paths = self.inputs.places[settings["file"]]  # short, as messages show them
        if self.snapshot.mirror or self.inputs.sources:  # the user's code may change folder
            paths = [str(path) for path in self._paths(settings["file"])]
        return settings | {"file": paths[0] if len(paths) == 1 else paths}

    def instances(self, dataset: Dataset) -> Sequence[Instance]:
        key = dataset.key, dataset.count
        if key not in self._datasets:
            if len(self._datasets) >= MAX_DATASETS:
                del self._datasets[next(iter(self._datasets))]
            self._datasets[key] = self._build(dataset)
        return self._datasets[key]

    def _build(self, dataset: Dataset) -> Sequence[Instance]:
        settings = self._with_paths(dataset.settings)
        built_in = None if self.inputs.source(dataset.problem) else instances_function(dataset.problem)
        with self._making(dataset):
            if built_in:
                if own := self.function(dataset.code):
                    settings = settings | {"function": own}
                return built_in(dataset.count, dataset.seed, **settings)
            for value in settings.values():  # a setting may name a file that is then opened out of sight, in C
                with suppress(OSError, TypeError, ValueError):
                    Path(value).is_file()
            return user_code.instances(self.own(dataset.problem), dataset.count, dataset.seed, settings)

    def instance(self, dataset: Dataset, place: int) -> Instance:
        if self._latest[0] != (dataset.key, place):
            with self._making(dataset):
                self._latest = (dataset.key, place), self.instances(dataset)[place]
        return self._latest[1]

    def strategy(self, name: str, problem: Any) -> Strategy:
        """A user's function becomes a strategy of the problem's family."""
        key = name, type(problem)
        if key not in self._strategies:
            self._strategies[key] = find_strategy(self.function(name) or name, problem)
        return self._strategies[key]

    def heuristic(self, config: Config, problem: Any) -> Any:
        if config.heuristic and (own := self.function(config.heuristic)):
            return with_settings(own, self._with_paths(config.heuristic_settings))
        if config.heuristic_settings and config.heuristic in problem.heuristics:
            heuristic = problem.heuristics[config.heuristic]
            if not hasattr(heuristic, "where"):
                keys = ", ".join(f"heuristic.{key}" for key in config.heuristic_settings)
                raise InputError(f"On {config.dataset.problem}, {config.heuristic} does not take {keys}.")
            return heuristic.where(**self._with_paths(config.heuristic_settings))
        return config.heuristic

    def function(self, reference: str) -> Any:
        """The user's function, or None for a built-in name."""
        own = self.own(reference)
        if self.inputs.source(reference) and not callable(own):
            raise InputError(f"{reference} must be a function.")
        return own

    def own_settings(self, reference: str | None) -> dict[str, Setting]:
        """Those of the user's strategy or heuristic. A built-in name has none."""
        own = reference and self.function(reference)
        return own_settings(own) if own else {}

    def search(self, config: Config, problem: Any) -> Any:
        """The search of this config, checked and not yet begun. Raises Unsuitable if it cannot work."""
        strategy = self.strategy(config.strategy, problem)
        return prepare(problem, strategy, self.heuristic(config, problem), config.settings)
