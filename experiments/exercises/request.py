"""From a command to the kind of question and the strategies. What a sheet could not state is refused here."""

import inspect
from typing import Any

from experiments.exercises.andor import AndOrTrees
from experiments.exercises.game_trees import GameTrees
from experiments.exercises.graphs import Graphs
from experiments.exercises.kind import Kind
from experiments.exercises.puzzles import Puzzles
from experiments.planning.composing import Command
from experiments.planning.labels import label
from experiments.planning.planner import Planner, under
from experiments.planning.settings import defaults
from experiments.specs import Config
from search import InputError

KINDS: dict[str, type[Kind]] = {"graph": Graphs, "game_tree": GameTrees, "andor": AndOrTrees, "puzzle": Puzzles}
MAX_STRATEGIES = 8


def understand(command: Command) -> tuple[Kind, list[Config]]:
    if command.options.answer:
        raise InputError("answer= checks one question. Leave out exercise=, and name the question with problem.file.")
    for sweep in command.sweeps:
        if sweep.get("heuristic") == ["table"]:  # the usual one, which a graph has only once it is a question
            del sweep["heuristic"]
    plan = Planner(command).plan({})
    configs = plan.configs
    if plan.skipped:
        raise InputError(plan.skipped[0])
    if len(plan.by_dataset) > 1:
        raise InputError("A sheet has one kind of question. Give the problem, its settings and the seed one value.")
    if len(configs) > MAX_STRATEGIES:
        raise InputError(f"A sheet has room for {MAX_STRATEGIES} strategies, not {len(configs)}.")
    kind = _kind(configs[0], command.options.exercise)
    is_typed = any("heuristic" in sweep for sweep in command.sweeps)
    for config in configs:
        _check_strategy(kind, config)
        if is_typed and config.heuristic:
            _require(config.heuristic, kind.heuristics, "heuristic={}")
        elif config.heuristic:
            config.heuristic = kind.usual_heuristic
    label(configs)
    return kind, configs


def _kind(config: Config, exercise: bool | str) -> Kind:
    problem = config.dataset.problem
    _require(problem, KINDS, "problem={}")
    given = {key: value for key, value in under("problem", config.columns).items() if value is not None}
    for key in given:
        _require(key, inspect.signature(KINDS[problem]).parameters.keys() - {"estimates"}, "problem.{}")
    if exercise is not True:
        if problem != "graph":
            raise InputError(f"exercise={exercise} is for problem=graph. Type exercise=true.")
        given["estimates"] = exercise
    return KINDS[problem](**given)


def _check_strategy(kind: Kind, config: Config) -> None:
    _require(config.strategy, kind.strategies, "strategy={}")
    for key, usual in defaults("strategy", config.strategy).items():
        if config.settings[key] != usual and key not in kind.settings:
            raise InputError(f"An exercise cannot use strategy.{key}={config.settings[key]}. Leave it out.")


def _require(name: str, choices: Any, spelling: str) -> None:
    if name not in choices:
        advice = f"Choose from: {', '.join(sorted(choices))}." if choices else "Leave it out."
        raise InputError(f"An exercise cannot use {spelling.format(name)}. {advice}")
