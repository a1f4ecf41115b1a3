"""The settings that each built-in thing has, with their defaults. They are read where they are stated."""

import functools
import inspect
from dataclasses import asdict

from experiments.loading.loader import CONF, instances_function, problem_targets
from experiments.planning.config_files import options_in, read_option
from experiments.planning.interpolation import Keys
from search import STRATEGIES, Convention


def defaults(group: str, name: str | None) -> Keys:
    """None are known for any other name."""
    if group == "strategy" and name in STRATEGIES:  # a program may register more of them
        return {key: setting.default for key, setting in STRATEGIES[name].settings.items() if key != "convention"}
    return _fixed_defaults(group, name)


@functools.cache
def _fixed_defaults(group: str, name: str | None) -> Keys:
    if group == "convention":
        return asdict(Convention())
    if group == "problem" and name in problem_targets():
        _count, _seed, *parameters = inspect.signature(instances_function(name)).parameters.values()
        return {parameter.name: parameter.default for parameter in parameters}
    if group == "heuristic" and name in options_in(CONF, group):
        keys, _ = read_option(CONF / group / f"{name}.yaml", group)
        return {key.partition(".")[2]: None for key in keys if key != group}
    return {}
