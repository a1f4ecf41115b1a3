"""Hydra composes the config files and sweeps the keys.

Later ones win: conf/config.yaml, the chosen options, the experiment, an item of its `sweeps`, and what was typed.
A composition takes about 50 ms, so one serves all the options of a sweep, each in a package of its own.
"""

import math
import os
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import hydra
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.types import ChoiceSweep, Override, OverrideType, ValueType
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, MissingConfigException

from experiments.loading.loader import CONF
from experiments.planning import config_files
from experiments.planning.arguments import Request
from experiments.planning.examples import Example, take_example
from experiments.planning.interpolation import Keys, resolved
from experiments.planning.options import Options, from_hydra
from experiments.planning.patterns import each_file
from experiments.planning.values import GROUPS, Reference, Typed, unquoted, values
from search import STRATEGIES
from search.errors import InputError, unknown
from search.files import find_file

MAX_COMBINATIONS = 100_000
OPTIONS = [field.name for field in fields(Options)]

Sweep = dict[str, list[Any]]  # each key's values


class Combination(NamedTuple):
    keys: Keys
    from_options: set[str]  # the settings that its options gave


class Command:
    """A composed request. `sweeps` are the parts of an experiment, or just the one that was typed."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.config_dirs = [_folder(folder) for folder in request.config_dirs]
        self.folders = [Path(), *self.config_dirs]  # where files are looked for
        self._choices = {group: _options_in([*self.config_dirs, CONF], group) for group in (*GROUPS, "experiment")}
        self._base, _ = config_files.read_experiment(CONF / "config.yaml")
        self.defaults: Keys = dict.fromkeys(self._base)
        self.defaults |= {key: self._one(key, text) for key, text in self._base.items() if text != "null"}
        typed = from_hydra(request.keys)
        parts = self._experiment(typed.pop("experiment", None))
        self.examples = [take_example(part) for part in parts]
        if self.request.deleted or any(key not in OPTIONS for key in typed):  # then they are other problems
            self.examples = [Example("", {}) for _ in parts]
        self.sweeps = [self._sweep(self._kept(part) | typed) for part in parts]
        self._options = self._compose_options()
        self.options = self._whole_command()

    def choices(self, group: str) -> list[str]:
        return self._choices[group]

    def _compose(self, overrides: list[str], folders: list[Path]) -> Any:
        path = ",".join(f"'text://{quote(os.fsencode(folder))}'" for folder in [*folders, *self.config_dirs, CONF])
        Plugins.instance().register(config_files.TextSource)
        theirs = GlobalHydra.instance().hydra  # a notebook may be using Hydra too
        GlobalHydra.instance().clear()
        try:
            with hydra.initialize_config_module(__package__, version_base="1.3"):  # `initialize` is slower
                return config_files.restored(hydra.compose(None, [f"hydra.searchpath=[{path}]", *overrides]))
        except MissingConfigException as error:
            raise InputError(f"A 'defaults' list names '{error.missing_cfg_file}', which is not there.") from None
        except (HydraException, RecursionError) as error:
            raise InputError(f"The config files cannot be composed: {str(error).splitlines()[0]}") from None
        finally:
            GlobalHydra.instance().hydra = theirs

    def _experiment(self, typed: str | list[str] | None) -> list[Typed]:
        """The parts of the file that --config-name names, with those of `experiment` on top."""
        names = [unquoted(str(name)) for name in (self.request.config_name, typed) if name]
        paths = [self._locate(name) for name in names]
        keys: dict[str, Any] = {}
        for path in paths:
            composed = self._compose([f"+experiment='{quote(os.fsencode(path.name))}'"], [path.parent])
            keys |= composed["keys"]
            self.folders[:0] = [path.parent, *map(Path, composed["folders"])]
        parts = keys.pop("sweeps", [{}])
        top = {key: text for key, text in keys.items() if text != self._base.get(key)}
        return [from_hydra(top | part) for part in parts]

    def _locate(self, name: str) -> Path:
        folders = [place for folder in self.config_dirs for place in (folder, folder / "experiment")]
        path = find_file(name) or find_file(name, folders)
        path = path or find_file(f"{name}.yaml", [*folders, CONF / "experiment", Path()])
        if path or name == "config":
            return path or CONF / "config.yaml"
        choices = self.choices("experiment")
        raise InputError(f"{unknown('experiment', name, choices)} Or give the path of your own YAML file.")

    def _kept(self, keys: dict[str, Any]) -> dict[str, Any]:
        """Without those that ~key takes out. A group takes its settings with it."""
        deleted = self.request.deleted
        return {key: value for key, value in keys.items() if not {key, key.partition(".")[0]} & {*deleted}}

    def _sweep(self, keys: Typed) -> Sweep:
        on_graph = "graph" in values("problem", keys.get("problem", "null"), self.choices)
        sweep = {key: values(key, text, self.choices, on_graph) for key, text in keys.items()}
        for key in sweep.keys() & {"strategy", "heuristic"}:
            sweep[key] = [one for value in sweep[key] for one in each_file(value, self.folders)]
        return sweep

    def _one(self, key: str, text: str | list[str], on_graph: bool = False) -> Any:
        found = values(key, text, self.choices, on_graph)
        if len(found) > 1:
            raise InputError(f"An option gives {key} one value. To sweep it, type it or put it in an experiment.")
        return found[0]

    def _compose_options(self) -> dict[tuple[str, str], Keys]:
        """The keys that each option of the sweep stands for."""
        named = [(g, name) for sweep in self.sweeps for g in GROUPS for name in sweep.get(g, [self.defaults[g]])]
        chosen = [(group, name) for group, name in dict.fromkeys(named) if name in self.choices(group)]
        composed = self._compose([f"+{g}@option{n}='{quote(name)}'" for n, (g, name) in enumerate(chosen)], [])
        options = {}
        for number, (group, name) in enumerate(chosen):
            option = composed[f"option{number}"]
            self.folders += [Path(folder) for folder in option["folders"]]
            texts = self._kept({key: text for key, text in option["keys"].items() if text != "null"})
            base = option["keys"].get(group, name if group == "convention" else None)
            if base is None:
                raise InputError(f"{group}/{name}.yaml needs a line such as `name: ...`, to say which {group} it is.")
            settings = {key: self._one(key, text, base == "graph") for key, text in texts.items()}
            options[group, name] = settings | {group: name if base == name else base}  # it may be `Matched`
        return options

    def _whole_command(self) -> Options:
        first = self.sweeps[0]
        for key in OPTIONS:
            if any(sweep.get(key) != first.get(key) for sweep in self.sweeps):
                raise InputError(f"{key} concerns the whole experiment. Put it at the top, outside 'sweeps'.")
            if len(first.get(key, ())) > 1:
                raise InputError(f"{key} takes one value, and cannot be swept.")
        for key in [*self.request.deleted, *(key for sweep in self.sweeps for key in sweep)]:
            self._check(key)
        keys = self.defaults | {key: found[0] for key, found in first.items()}
        wanted = any(isinstance(keys[key], Reference) for key in OPTIONS)
        keys = resolved(keys) if wanted else keys
        return Options(**{key: keys[key] for key in OPTIONS})

    def _check(self, key: str) -> None:
        if key not in self.defaults and key != "limits" and key.partition(".")[0] not in GROUPS:
            settings = {f"strategy.{name}" for strategy in STRATEGIES.values() for name in strategy.settings}
            settings |= {f"problem.{name}" for name in ("file", "start", "goal", "size", "depth")}
            known = [*self.defaults, "experiment", *sorted(settings - {"strategy.convention"})]
            if meant := [name for name in known if name.endswith(f".{key}")]:
                raise InputError(f"Unknown key '{key}'. Did you mean {' or '.join(map(repr, meant))}?")
            raise InputError(unknown("key", key, known))

    def combinations(self, sweep: Sweep) -> Iterator[Combination]:
        """Every choice of one value for each key. References in them are not yet resolved."""
        axes = {key: found for key, found in sweep.items() if key not in OPTIONS}
        if len(axes.get("instances", ())) > 1:
            raise InputError("instances takes one value: a smaller set is the start of a larger one.")
        if (size := math.prod(map(len, axes.values()))) > MAX_COMBINATIONS:
            raise InputError(f"The sweep has {size:,} combinations of settings. The limit is {MAX_COMBINATIONS:,}.")
        for chosen in _product(axes):
            names = {group: chosen.pop(group, self.defaults[group]) for group in GROUPS}
            given: Keys = {}
            for group, name in names.items():
                given |= self._options.get((group, name), {group: name})
            yield Combination(self.defaults | given | chosen, given.keys() - GROUPS)


def _options_in(folders: list[Path], group: str) -> list[str]:
    return sorted({name for folder in folders for name in config_files.options_in(folder, group)})


def _product(axes: Sweep) -> Iterator[Keys]:
    """Hydra's sweeper works on text. It is given each value's position, so that no value is spelt and read again."""
    positions = {key: ChoiceSweep(list=[*range(len(found))]) for key, found in axes.items()}
    overrides = [Override(OverrideType.CHANGE, key, ValueType.CHOICE_SWEEP, sweep) for key, sweep in positions.items()]
    for lines in BasicSweeper.split_arguments(overrides, None)[0]:
        yield {key: axes[key][int(line.rpartition("=")[2])] for key, line in zip(axes, lines, strict=True)}


def _folder(typed: Path) -> Path:
    folder = Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib raises for a ~name that is nobody's)
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(f"The config folder '{typed}' does not exist.")
    return folder
