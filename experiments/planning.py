"""From what was asked to the runs that answer it. All bad input is refused here, before anything runs."""

from dataclasses import replace
from typing import Any

from experiments import interrupts
from experiments.arguments import Command
from experiments.config import Defaults, choices
from experiments.judging import families
from experiments.labels import label
from experiments.loading import user_code
from experiments.loading.inputs import Input
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config, Dataset, Plan, fingerprint
from search import STRATEGIES, Limits
from search.catalog import Strategy
from search.errors import InputError, Unsuitable, one_of, require_int, unknown
from search.files import find_file

MAX_RUNS = 10_000_000

Keys = dict[str, Any]  # one value for each key of the command line


def under(prefix: str, keys: Keys) -> Keys:
    return {key.removeprefix(f"{prefix}."): value for key, value in keys.items() if key.startswith(f"{prefix}.")}


def dotted(prefix: str, settings: Keys) -> Keys:
    return {f"{prefix}.{name}": value for name, value in settings.items()}


class Planner:
    """A setting reaches whatever has it. Combinations that it does not reach come out the same, and run once."""

    def __init__(self, command: Command, defaults: Defaults) -> None:
        self.command, self.defaults = command, defaults
        self.inputs: dict[str, Input] = {}
        self.loader = ObjectLoader({})
        self.datasets: dict[tuple[str, int | None], Dataset] = {}
        self.configs: dict[str, Config] = {}
        self.skipped: dict[str, str] = {}
        self.offered: Keys = {}  # the settings that something in the sweep has
        self.heuristics: Keys = {}  # the names that some problem of the sweep knows

    def plan(self, about: dict[str, Any]) -> Plan:
        for sweep in self.command.sweeps:
            for keys in self.defaults.combinations(sweep):
                self._add(keys, typed=set(sweep))
        for sweep in self.command.sweeps:
            self._check_reach(sweep)
        configs = list(self.configs.values())
        if not configs:
            raise InputError(" ".join(dict.fromkeys(self.skipped.values())))
        if (runs := sum(config.dataset.size * (config.repeats or 1) for config in configs)) > MAX_RUNS:
            raise InputError(f"The sweep has {runs:,} runs. The limit is {MAX_RUNS:,}.")
        skipped = [f"{pair}: {reason}" for pair, reason in self.skipped.items()]
        return Plan(configs, self.inputs, skipped, label(configs), about)

    def _add(self, keys: Keys, typed: set[str]) -> None:
        try:
            dataset = self._dataset(keys)
        except InputError as error:
            if "problem.file" in typed and "problem" not in typed:
                raise InputError(f"{error} If it holds no boards, name the problem, as in problem=graph.") from None
            raise
        problem = self.loader.instance(dataset, 0).problem
        self.heuristics |= dict.fromkeys(families.heuristic_names(problem))
        config = self._config(keys, dataset, problem)
        config.columns = {key: value for key, value in config.columns.items() if key in typed}
        try:
            self.loader.search(config, problem)
        except Unsuitable as reason:
            self.skipped[" ".join(filter(None, [config.strategy, config.heuristic, "on", dataset.problem]))] = str(
                reason
            )
        else:
            if config.key not in self.configs or self.configs[config.key].dataset.size < dataset.size:
                self.configs[config.key] = config

    def _check_reach(self, sweep: dict[str, list[Any]]) -> None:
        """A heuristic or a setting that nothing has is a mistake."""
        problems = ", ".join(dict.fromkeys(dataset.problem for dataset in self.datasets.values()))
        for name in filter(None, sweep.get("heuristic", ())):
            if self._code(name):
                self.loader.function(name, "problem", "state")
            else:
                one_of(f"heuristic for {problems}:", name, self.heuristics)
        for key in sweep:
            if "." in key and key not in self.offered and key not in self.defaults.keys:
                group, _, setting = key.partition(".")
                others = [name for name in self.offered if name.startswith(f"{group}.")]
                owners = [name for name, strategy in STRATEGIES.items() if setting in strategy.settings]
                if group == "strategy" and owners:
                    raise InputError(f"No strategy of this sweep has {key}. It is a setting of {', '.join(owners)}.")
                raise InputError(unknown(f"setting for this {group}:", key, others))

    def _settings(self, group: str, defaults: Keys, keys: Keys) -> Keys:
        self.offered |= dotted(group, defaults)
        return defaults | {name: value for name, value in under(group, keys).items() if name in defaults}

    def _dataset(self, keys: Keys) -> Dataset:
        name = keys["problem"]
        if code := self._code(name):
            defaults = under("problem", keys)  # the user's problem says for itself what it takes
        else:
            defaults = self.defaults.settings("problem", one_of("problem", name, choices("problem")))
        settings, seed = self._settings("problem", defaults, keys), require_int("seed", keys["seed"], 0, 2**40)
        count = None if keys["instances"] is None else require_int("instances", keys["instances"], 1, MAX_RUNS)
        file = settings.get("file") and (self._digest(settings["file"]) or settings["file"])  # or an example's name
        key = fingerprint(code or name, settings | {"file": file}, seed)
        if (key, count) not in self.datasets:
            self.datasets[key, count] = self._counted(Dataset(name, settings, seed, count, key))
        return self.datasets[key, count]

    def _counted(self, dataset: Dataset) -> Dataset:
        instances = self.loader.instances(dataset)
        if not len(instances):
            raise InputError(f"{dataset.problem} gives no problem to solve.")
        named = isinstance(instances, list) and any(one.name != str(n) for n, one in enumerate(instances, 1))
        return replace(dataset, size=len(instances), names=[one.name for one in instances] if named else None)

    def _config(self, keys: Keys, dataset: Dataset, problem: Any) -> Config:
        name = keys["strategy"] or families.of(problem)[0].USUAL_STRATEGY
        code = self._code(name)
        strategy = self.loader.strategy(name)
        defaults = {key: setting.default for key, setting in strategy.settings.items() if key != "convention"}
        settings = self._settings("strategy", defaults | self.defaults.settings("strategy", name), keys)
        Limits(**(limits := under("limits", keys)))
        repeats = require_int("repeats", keys["repeats"], 1, 10**6 - 1)

        config = Config(dataset, strategy.family.name, name, settings, None, {}, limits, None)
        config.repeats = repeats if strategy.stochastic else None
        config.columns = dotted("problem", dataset.settings) | {"seed": dataset.seed}
        config.columns |= dotted("strategy", settings) | dotted("limits", limits)
        if code:
            own = self.loader.own(name)
            config.promises = {"guarantees": [*getattr(own, "guarantees", ())], "weight": getattr(own, "weight", 1)}
        self._give_convention(config, strategy, keys)
        self._give_heuristic(config, strategy, keys, problem)
        config.key = fingerprint(dataset.key, code or name, settings, config.heuristic_key, limits)
        return config

    def _give_convention(self, config: Config, strategy: Strategy, keys: Keys) -> None:
        preset = one_of("convention", keys["convention"], choices("convention"))
        convention = self._settings("convention", self.defaults.settings("convention", preset), keys)
        if "convention" in strategy.settings:
            config.settings["convention"] = convention
            config.columns |= {"convention": preset} | dotted("convention", convention)

    def _give_heuristic(self, config: Config, strategy: Strategy, keys: Keys, problem: Any) -> None:
        settings = self._settings("heuristic", self.defaults.settings("heuristic", keys["heuristic"]), keys)
        if strategy.informed and isinstance(problem, strategy.family.problem):
            name = keys["heuristic"] or families.find(config.family).usual_heuristic(problem, config.settings)
            config.heuristic = name
            config.heuristic_settings = {key: value for key, value in settings.items() if value is not None}
            config.heuristic_key = fingerprint(self._code(name) or name, config.heuristic_settings)
            config.columns |= dotted("heuristic", settings)

    def _code(self, name: str | None) -> str | None:
        """What identifies FILE.py:NAME wherever the file lies, or None for a built-in name."""
        if (file := user_code.file_of(name)) is None:
            return None
        new = file not in self.inputs
        if (digest := self._digest(file)) is None:
            raise InputError(f"The file '{file}' does not exist.")
        if new:
            with interrupts.loading(file):
                self.loader.own(str(name))
        return f"{digest}:{str(name).rpartition(':')[2]}"

    def _digest(self, typed: str) -> str | None:
        """Note a file of the user's, if there is one by this name, and return its digest."""
        if typed not in self.inputs:
            if (path := find_file(typed, self.command.folders)) is None:
                return None
            try:
                self.inputs[typed], self.loader.places[typed] = Input.of(path), path
            except OSError as error:
                raise InputError(f"The file '{typed}' cannot be read ({error.strerror}).") from None
        return self.inputs[typed].digest
