"""Hydra composes the defaults in conf/, and the keys that were typed go on top."""

import functools
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

import conf
from search import STRATEGIES
from search.errors import InputError, one_of, require_int, unknown

CONF = Path(conf.__file__).parent
GROUPS = ("problem", "strategy", "heuristic", "convention")
MAX_COMBINATIONS = 100_000


@functools.cache
def choices(group: str) -> list[str]:
    return sorted(path.stem for path in (CONF / group).glob("*.yaml"))


@dataclass
class Options:
    """The keys that concern the whole command. conf/config.yaml says what each means."""

    out: str | None
    report: bool | str
    title: str | None
    lang: str
    trace: bool
    answer: str | None
    match: bool
    jobs: int | None
    backend: str
    scheduler: str | None
    replay: str | None
    trust: bool

    def __post_init__(self) -> None:
        self.report = {"true": True, "false": False}.get(str(self.report).lower(), self.report)
        one_of("lang", self.lang, ("en", "zh"))
        one_of("backend", self.backend, ("local", "dask"))
        one_of("value of trace", self.trace, (True, False))
        one_of("value of match", self.match, (True, False))
        one_of("value of trust", self.trust, (True, False, "yes", "no"))
        self.trust = self.trust in (True, "yes")
        self.jobs = None if self.jobs in (None, -1) else require_int("jobs", self.jobs, 1, 10_000)
        if self.scheduler and self.backend != "dask":
            raise InputError("A scheduler needs backend=dask.")


class Defaults:
    """conf/config.yaml, and the group options that these sweeps name."""

    def __init__(self, sweeps: list[dict[str, list[Any]]]) -> None:
        named = {(group, name) for sweep in sweeps for group in GROUPS for name in sweep.get(group, ())}
        # One composition for the whole sweep, with each option in a package of its own.
        overrides = [f"+{g}@groups.{g}.{name}={name}" for g, name in sorted(named, key=str) if name in choices(g)]
        with initialize_config_dir(str(CONF), version_base="1.3"):
            config = compose("config", overrides, return_hydra_config=True)
        chosen = config.hydra.runtime.choices
        top: Any = OmegaConf.to_container(OmegaConf.masked_copy(config, [str(k) for k in config if k != "hydra"]))
        self.groups: dict[str, dict[str, Any]] = {group: {} for group in GROUPS} | top.pop("groups", {})
        for group in ("problem", "convention"):
            self.groups[group][chosen[group]], top[group] = top[group], chosen[group]
        self._options = top.pop("options")
        for key in self._options:
            if any(sweep.get(key) != sweeps[0].get(key) for sweep in sweeps):
                raise InputError(f"{key} concerns the whole experiment. Put it at the top, outside 'sweeps'.")
        self.keys = {f"limits.{name}": value for name, value in top.pop("limits").items()} | top

    def settings(self, group: str, name: str) -> dict[str, Any]:
        return {
            key: value for key, value in self.groups[group].get(name, {}).items() if key not in ("name", "_target_")
        }

    def options(self, sweep: dict[str, list[Any]]) -> Options:
        for key in self._options.keys() & sweep.keys():
            if len(sweep[key]) > 1:
                raise InputError(f"{key} takes one value, and cannot be swept.")
        return Options(**{key: sweep.get(key, [value])[0] for key, value in self._options.items()})

    def combinations(self, sweep: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
        """Every choice of one value for each key, on top of the defaults."""
        axes = {key: values for key, values in sweep.items() if key not in self._options}
        for key in axes:
            if key not in self.keys and key.partition(".")[0] not in GROUPS:
                known = self._known_keys()
                if meant := [name for name in known if name.endswith(f".{key}")]:
                    raise InputError(f"Unknown key '{key}'. Did you mean {' or '.join(map(repr, meant))}?")
                raise InputError(unknown("key", key, known))
        if len(axes.get("instances", ())) > 1:
            raise InputError("instances takes one value: a smaller set is the start of a larger one.")
        if (size := math.prod(map(len, axes.values()))) > MAX_COMBINATIONS:
            raise InputError(f"The sweep has {size:,} combinations of settings. The limit is {MAX_COMBINATIONS:,}.")
        for values in itertools.product(*axes.values()):
            yield self.keys | dict(zip(axes, values, strict=True))

    def _known_keys(self) -> list[str]:
        settings = {f"{g}.{key}" for g in GROUPS for name in self.groups[g] for key in self.settings(g, name)}
        settings |= {f"strategy.{key}" for strategy in STRATEGIES.values() for key in strategy.settings}
        return [*self.keys, *self._options, "experiment", *sorted(settings - {"strategy.convention"})]
