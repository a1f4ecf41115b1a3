"""Short names for the datasets and configurations of a sweep: each is told by what sets it apart."""

from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

from experiments.specs import Config


def label(configs: list[Config]) -> list[str]:
    """Fill in the labels, and return the settings that vary."""
    varied: list[str] = []
    for config, keys in _differences(configs, lambda c: c.dataset.problem, "problem.", "seed"):
        file = config.dataset.settings.get("file")
        named = Path(str(file)).name if file and "problem.file" not in keys else None
        config.dataset.label = _spelt(config, keys, config.dataset.problem, named)
        varied += keys
    for config, keys in _differences(configs, lambda c: c.heuristic, "heuristic."):
        config.heuristic_label = _spelt(config, keys, config.heuristic)
        varied += keys
    for config, keys in _differences(
        configs, lambda c: (c.dataset.key, c.strategy), "strategy.", "convention", "limits."
    ):
        config.label = _spelt(config, keys, config.strategy, config.heuristic_label)
        varied += keys
    return list(dict.fromkeys(varied))


def _differences(
    configs: list[Config], kind: Callable[[Config], Hashable], *prefixes: str
) -> Iterator[tuple[Config, list[str]]]:
    """Each config, with the keys that vary among those of its kind."""
    kinds: dict[Hashable, list[Config]] = {}
    for config in configs:
        kinds.setdefault(kind(config), []).append(config)
    for alike in kinds.values():
        keys = dict.fromkeys(key for config in alike for key in config.columns if key.startswith(prefixes))
        varying = [key for key in keys if len({str(config.columns.get(key)) for config in alike}) > 1]
        yield from ((config, varying) for config in alike)


def _spelt(config: Config, keys: list[str], *names: str | None) -> str:
    settings = [
        f"{key.rpartition('.')[2]}={config.columns[key]}" for key in keys if config.columns.get(key) is not None
    ]
    return " ".join(filter(None, [*names, *settings]))
