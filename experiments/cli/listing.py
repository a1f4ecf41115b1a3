"""`--list`: what there is to choose from, and what fits what."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.table import Table

from experiments.judging import families
from experiments.loading.loader import CONF, ObjectLoader, problem_targets
from experiments.planning.config_files import options_in, read_option
from experiments.planning.settings import defaults
from experiments.planning.values import GROUPS
from experiments.specs import Dataset
from reports.console import console, plain_table
from search import STRATEGIES, Unsuitable
from search.catalog import prepare
from search.errors import one_of

# Settings under which a problem shows more of what fits it.
RICHEST: dict[str, dict[str, Any]] = {"grid": {"neighbours": 8}}


def show(topics: list[str], config_dirs: list[Path]) -> None:
    lists: dict[str, Callable[[dict[str, Any]], Table]] = {
        "problems": _problems,
        "strategies": _strategies,
        "heuristics": _heuristics,
        "experiments": _experiments,
        "options": lambda _: _options([*config_dirs, CONF]),
    }
    chosen = [one_of("list", topic, lists) for topic in topics] or list(lists)
    examples = {}
    for name in problem_targets():
        settings = defaults("problem", name)
        dataset = Dataset(name, settings | RICHEST.get(name, {}), 0, 1, key=name)
        examples[name] = ObjectLoader().instance(dataset, 0).problem, settings
    for topic in chosen:
        console().print(lists[topic](examples), "")


def _summary(group: str, name: str) -> str:
    """The comment on the first line of its YAML file, which a heuristic need not have."""
    path = CONF / group / f"{name}.yaml"
    return path.read_text("utf-8").partition("\n")[0].lstrip("# ") if path.exists() else ""


def _fits(strategy: str, problem: Any) -> bool:
    with suppress(Unsuitable):
        return bool(prepare(problem, strategy, None, {}))
    return False


def _problems(examples: dict[str, Any]) -> Table:
    rows = [(name, _summary("problem", name), " ".join(settings)) for name, (_, settings) in examples.items()]
    return plain_table(["problem", "", "settings"], rows)


def _strategies(examples: dict[str, Any]) -> Table:
    rows = []
    for name, strategy in STRATEGIES.items():
        fitting = " ".join(problem for problem, (example, _) in examples.items() if _fits(name, example))
        settings = [key for key in strategy.settings if key != "convention"] + ["(heuristic)"] * strategy.informed
        rows.append((name, strategy.title["zh"], fitting, " ".join(settings)))
    return plain_table(["strategy", "中文", "problems", "settings"], rows)


def _heuristics(examples: dict[str, Any]) -> Table:
    offered = {name: families.heuristic_names(example) for name, (example, _) in examples.items()}
    rows = [
        (name, _summary("heuristic", name), " ".join(problem for problem in offered if name in offered[problem]))
        for name in sorted({name for names in offered.values() for name in names})
    ]
    return plain_table(["heuristic", "", "problems"], rows)


def _options(folders: list[Path]) -> Table:
    """Those that stand for another name with settings: conventions, and the user's own."""
    rows = []
    for folder, group in itertools.product(folders, GROUPS):
        for path in sorted(folder.glob(f"{group}/*.y*ml")):
            keys, builds_on = read_option(path, group)
            meaning = [f"{key}={text}" for key, text in keys.items() if text != "null"]
            if meaning != [f"{group}={path.stem}"]:
                bases = [f"{group}={name}" for name in builds_on if name != "_self_"]
                rows.append((f"{group}={path.stem}", " ".join([*bases, *meaning])))
    return plain_table(["option", "stands for"], rows)


def _experiments(_: dict[str, Any]) -> Table:
    names = sorted(options_in(CONF, "experiment"))
    return plain_table(["experiment", ""], [(name, _summary("experiment", name)) for name in names])
