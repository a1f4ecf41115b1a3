"""From what was asked to the runs that answer it. All bad input is refused here, before anything runs."""

from dataclasses import replace
from typing import Any

from experiments.judging import families
from experiments.planning.composing import Combination, Command, Sweep
from experiments.planning.interpolation import Keys, resolved
from experiments.planning.labels import label
from experiments.planning.settings import defaults
from experiments.planning.user_files import UserFiles
from experiments.planning.values import GROUPS, Matched, Reference
from experiments.specs import MAX_RUNS, Config, Dataset, Plan, fingerprint, run_job
from search import STRATEGIES, Limits
from search.catalog import Strategy
from search.errors import InputError, Unsuitable, one_of, require_int, unknown
from search.instances import readings

# A user's strategy keeps its own OPEN and CLOSED, so of the conventions only the order of successors reaches it.
NOT_FOR_OWN = "has no effect on a strategy of your own, and no other strategy of this sweep has it."
# Settings that a strategy gained after a release. At these values they stay out of a job's id, which must never change.
LATER_SETTINGS = [("idastar", "weight", 1)]


def under(prefix: str, keys: Keys) -> Keys:
    return {key.removeprefix(f"{prefix}."): value for key, value in keys.items() if key.startswith(f"{prefix}.")}


def dotted(prefix: str, settings: Keys) -> Keys:
    return {f"{prefix}.{name}": value for name, value in settings.items()}


class Planner:
    """A setting reaches whatever has it. Combinations that it does not reach come out the same, and run once."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self.files = UserFiles(command.folders, command.request.objects)
        self.loader = self.files.loader
        self.datasets: dict[tuple[str, int | None], Dataset] = {}
        self.configs: dict[str, Config] = {}
        self.skipped: dict[str, str] = {}
        self.offered: Keys = {}  # the settings that something in the sweep has
        self.withheld: Keys = {}  # those that a user's own strategy is not given
        self.heuristics: Keys = {}  # the names that some problem of the sweep knows
        self.asked_heuristics: Keys = {}

    def plan(self, about: dict[str, Any]) -> Plan:
        examples = []
        for sweep, example in zip(self.command.sweeps, self.command.examples, strict=True):
            combinations = list(self.command.combinations(sweep))
            given = {key for one in combinations for key in one.from_options if not key.startswith("convention.")}
            loading = [one for one in combinations if all(self._loads(one.keys[group]) for group in GROUPS)]
            added = [self._add(self._checked(combination), shown=given | set(sweep)) for combination in loading]
            examples += example.rows([run_job(config, 0, 0).id if config else None for config in added])
        self._check_heuristics()
        for sweep in self.command.sweeps:
            self._check_reach(sweep)
        configs = list(self.configs.values())
        if not configs:
            raise InputError(" ".join(dict.fromkeys(self.skipped.values())))
        skipped = [f"{pair}: {reason}" for pair, reason in self.skipped.items()]
        plan = Plan(
            configs, self.files.inputs, skipped, label(configs), about | ({"examples": examples} if examples else {})
        )
        if plan.size > MAX_RUNS:
            raise InputError(f"The sweep has {plan.size:,} runs. The limit is {MAX_RUNS:,}.")
        return plan

    def _loads(self, name: str | None) -> bool:
        """Of the files that a pattern matches, one that cannot be loaded is skipped."""
        if isinstance(name, Matched) and name not in self.skipped and self.files.inputs.source(name):
            try:
                self.files.code_key(name)
                self.loader.function(name)
            except InputError as error:
                self.skipped[name] = str(error)
        return name not in self.skipped

    def _checked(self, combination: Combination) -> Keys:
        """Its keys, resolved. The settings in an option's file must be those of the thing that it names."""
        keys = combination.keys
        for key in combination.from_options:
            group = key.partition(".")[0]
            name = keys[group]
            if not self.files.code_key(name):
                one_of(f"setting of {name}:", key, dotted(group, defaults(group, name)))
            elif group != "problem":
                one_of(f"setting of {name}:", key, dotted(group, self.loader.own_settings(name)))
        if any(isinstance(value, Reference) for value in keys.values()):
            unset = {key: value for g in GROUPS for key, value in dotted(g, defaults(g, keys[g])).items()}
            return resolved(unset | keys)
        return keys

    def _add(self, keys: Keys, shown: set[str]) -> Config | None:
        """`shown` are the settings that get a column. Returns None if the pair cannot work."""
        try:
            dataset = self._dataset(keys)
        except InputError as error:
            if "problem.file" in shown and "problem" not in shown and keys["problem"] == "puzzle":
                raise InputError(f"{error} If it holds no boards, name the problem, as in problem=graph.") from None
            raise
        problem = self.loader.instance(dataset, 0).problem
        self.heuristics |= dict.fromkeys(families.heuristic_names(problem))
        if keys["heuristic"] and not isinstance(keys["heuristic"], Matched):
            self.asked_heuristics[keys["heuristic"]] = None
        config = self._config(keys, dataset, problem)
        config.columns = {key: value for key, value in config.columns.items() if key in shown}
        try:
            self.loader.search(config, problem)
        except Unsuitable as reason:
            pair = " ".join(filter(None, [config.strategy, config.heuristic, "on", dataset.problem]))
            self.skipped[pair] = str(reason)
            return None
        if config.key not in self.configs or self.configs[config.key].dataset.size < dataset.size:
            self.configs[config.key] = config
        return config

    def _check_heuristics(self) -> None:
        """One that no problem has is a mistake."""
        problems = ", ".join(dict.fromkeys(dataset.problem for dataset in self.datasets.values()))
        for name in self.asked_heuristics:
            if self.files.code_key(name):
                self.loader.function(name)
            else:
                one_of(f"heuristic for {problems}:", name, self.heuristics)

    def _check_reach(self, sweep: Sweep) -> None:
        """And so is a setting that nothing has."""
        for key in (key for key in sweep if key not in self.offered):
            if key in self.withheld and sweep[key] != [self.command.defaults.get(key)]:
                raise InputError(f"{key} {NOT_FOR_OWN}")
            if "." in key and key not in self.command.defaults:
                group, _, setting = key.partition(".")
                others = [name for name in self.offered if name.startswith(f"{group}.")]
                owners = [name for name, strategy in STRATEGIES.items() if setting in strategy.settings]
                if group == "strategy" and owners:
                    raise InputError(f"No strategy of this sweep has {key}. It is a setting of {', '.join(owners)}.")
                raise InputError(unknown(f"setting for this {group}:", key, others))

    def _settings(self, group: str, usual: Keys, keys: Keys) -> Keys:
        self.offered |= dotted(group, usual)
        return usual | {name: value for name, value in under(group, keys).items() if name in usual}

    def _own_settings(self, group: str, name: str | None, keys: Keys) -> Keys:
        """Only those that were typed: a default is part of the user's code, and may be any object."""
        if not self.files.code_key(name):
            return {}
        own = self.loader.own_settings(name)
        self.offered |= dotted(group, own)
        return {setting: value for setting, value in under(group, keys).items() if setting in own}

    def _dataset(self, keys: Keys) -> Dataset:
        name = keys["problem"]
        if code := self.files.code_key(name):
            usual = under("problem", keys)  # the user's problem says for itself what it takes
        else:
            usual = defaults("problem", one_of("problem", name, self.command.choices("problem")))
        settings = self._settings("problem", usual, keys)
        seed = require_int("seed", keys["seed"], 0, 2**40)
        count = None if keys["instances"] is None else require_int("instances", keys["instances"], 1, MAX_RUNS)
        file = self.files.data_key(settings.get("file"), suite=not code)
        identity = settings | {"file": file}
        if name == "function":
            identity["function"] = self.files.code_key(settings["function"]) or settings["function"]
        key = fingerprint(code or name, identity, seed)
        if (key, count) not in self.datasets:
            self.datasets[key, count] = self._counted(Dataset(name, settings, seed, count, key))
        return self.datasets[key, count]

    def _counted(self, dataset: Dataset) -> Dataset:
        instances = self.loader.instances(dataset)
        if not len(instances):
            raise InputError(f"{dataset.problem} gives no problem to solve.")
        read = [] if self.files.inputs.source(dataset.problem) else readings(instances)
        self.files.note(dataset.key, dataset.settings.get("file"), [path for one in read for path in one.files])
        named = isinstance(instances, list) and any(one.name != str(n) for n, one in enumerate(instances, 1))
        names = [one.name for one in instances] if named else None
        return replace(dataset, size=len(instances), names=names, readings=[one.line for one in read])

    def _config(self, keys: Keys, dataset: Dataset, problem: Any) -> Config:
        name = keys["strategy"] or families.usual_strategy(problem)
        code = self.files.code_key(name)
        strategy = self.loader.strategy(name, problem)
        settings = self._settings("strategy", defaults("strategy", name), keys)
        settings |= self._own_settings("strategy", name, keys)
        config = Config(dataset, strategy.family.name, name, settings, None, {}, self._limits(strategy, keys), None)
        repeats = require_int("repeats", keys["repeats"], 1, 10**6 - 1)
        if strategy.stochastic or (code and repeats > 1):
            config.repeats = repeats
        config.columns = dotted("problem", dataset.settings) | {"seed": dataset.seed}
        config.columns |= dotted("strategy", settings) | dotted("limits", config.limits)
        if code:
            own = self.loader.own(name)
            config.promises = {"guarantees": [*getattr(own, "guarantees", ())], "weight": getattr(own, "weight", 1)}
            usual = {key: setting.default for key, setting in self.loader.own_settings(name).items()}
            config.promises["defaults"] = {key: value for key, value in usual.items() if isinstance(value, int)}
        self._give_convention(config, strategy, keys)
        self._give_heuristic(config, strategy, keys, problem)
        identity = {key: value for key, value in settings.items() if (name, key, value) not in LATER_SETTINGS}
        config.key = fingerprint(dataset.key, code or name, identity, config.heuristic_key, config.limits)
        return config

    def _limits(self, strategy: Strategy, keys: Keys) -> Keys:
        limits = under("limits", keys)
        Limits(**limits)
        if strategy.own and strategy.family.name == "paths":
            self.withheld["limits.evaluated"] = limits["evaluated"] = None
        else:
            self.offered["limits.evaluated"] = None
        return limits

    def _give_convention(self, config: Config, strategy: Strategy, keys: Keys) -> None:
        name = one_of("convention", keys["convention"], self.command.choices("convention"))
        usual = defaults("convention", name)
        if "convention" not in strategy.settings:
            return
        if strategy.own:
            self.withheld |= {"convention": None} | dotted("convention", usual)
            usual = {"order": None}
            if keys.get("convention.preset") == "cs188":  # the one preset with an order of its own
                usual["preset"] = "cs188"
        convention = config.settings["convention"] = self._settings("convention", usual, keys)
        config.columns |= dotted("convention", convention)
        if not strategy.own or any(convention.values()):
            self.offered["convention"] = config.columns["convention"] = name

    def _give_heuristic(self, config: Config, strategy: Strategy, keys: Keys, problem: Any) -> None:
        settings = self._settings("heuristic", defaults("heuristic", keys["heuristic"]), keys)
        settings |= self._own_settings("heuristic", keys["heuristic"], keys)
        if strategy.informed and isinstance(problem, strategy.family.problem):
            name = keys["heuristic"] or families.find(config.family).usual_heuristic(problem, config.settings)
            config.heuristic = str(name)
            config.heuristic_settings = {key: value for key, value in settings.items() if value is not None}
            identity = dict(config.heuristic_settings)
            if "file" in identity:
                identity["file"] = self.files.data_key(identity["file"])
            config.heuristic_key = fingerprint(self.files.code_key(name) or name, identity)
            self.files.note(config.heuristic_key, settings.get("file"), [])
            config.columns |= dotted("heuristic", settings)
