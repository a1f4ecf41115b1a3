"""`experiments.run`: Python's values as the keys of a command."""

import os
from collections.abc import Mapping
from numbers import Number
from pathlib import Path
from typing import Any

import reports
from experiments import interrupts, workflow
from experiments.loading.loader import CONF
from experiments.planning.arguments import Request
from experiments.planning.composing import Command
from experiments.planning.config_files import flat, options_in
from search import STRATEGIES, InputError

CODE_KEYS = ("problem", "strategy", "heuristic", "problem.function")


def run(keys: dict[str, Any]) -> Any:
    interrupts.asked.clear()
    request = Request("", {}, config_name=keys.pop("config_name", None))
    request.config_dirs = [Path(keys.pop("config_dir"))] if "config_dir" in keys else []
    if isinstance(keys.get("compare"), list | tuple):
        keys["compare"] = ",".join(f'"{folder}"' for folder in keys["compare"])
    request.keys = flat(
        {key: _as_typed(key, value, request.objects) for key, value in keys.items() if value is not None}
    )
    recorded = {key: text for key, text in request.keys.items() if key not in ("out", "jobs", "backend", "scheduler")}
    request.text = f"experiments.run({recorded})"
    command = Command(request)
    outcome = workflow.execute(command)
    if interrupts.asked.is_set():
        interrupts.asked.clear()
        raise KeyboardInterrupt  # so that the cells below do not go on with half of the runs
    if command.options.replay:
        if outcome.failed:
            raise InputError(f"The replay of {command.options.replay} differs, or a run ended in error.")
        return reports.load(command.options.replay)
    return outcome.results


def _as_typed(key: str, value: Any, objects: dict[str, Any]) -> Any:
    """A value as an experiment file would hold it. Objects go into `objects`, and stand by their names."""
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, Number) or (isinstance(value, tuple) and key.startswith("problem.")):
        return str(value)
    if isinstance(value, Mapping):
        return {name: _as_typed(key if name == "name" else f"{key}.{name}", v, objects) for name, v in value.items()}
    if hasattr(value, "tolist") and key not in CODE_KEYS:
        return _as_typed(key, value.tolist(), objects)
    if isinstance(value, list | tuple | range) and not (key == "problem" and _are_instances(value)):
        return [_as_typed(key, item, objects) for item in value]
    if key not in CODE_KEYS:
        raise InputError(f"{key} takes text, numbers or lists of them, not {type(value).__name__}.")
    return _named(value, objects)


def _are_instances(things: Any) -> bool:
    """A list of problems is one set of instances, as it is in a file."""
    return bool(things) and not any(isinstance(thing, str | list | tuple) or callable(thing) for thing in things)


def _named(thing: Any, objects: dict[str, Any]) -> str:
    """Its own name, unless that is taken: claims about `astar` are about ours."""
    if known := [name for name, other in objects.items() if other is thing]:
        return known[0]
    sample = thing[0] if isinstance(thing, list | tuple) else getattr(thing, "func", thing)
    own = getattr(sample, "__name__", type(sample).__name__).strip("<>")
    taken = {*objects, *STRATEGIES, "heuristic", "null", *(name for g in CODE_KEYS for name in options_in(CONF, g))}
    candidates = [own, f"my_{own}", *(f"my_{own}_{number}" for number in range(2, len(objects) + 3))]
    name = next(name for name in candidates if name not in taken)
    objects[name] = thing
    return name
