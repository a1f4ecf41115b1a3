"""The states that an audit looks at: whole spaces where they can be listed, else samples, or an optimal path."""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from experiments.judging.families.paths.scheduling import backward
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config
from search import heuristics
from search.compiled import Array
from search.formulation import State
from search.paths import estimators
from search.paths.judge import MAX_STATES, GoOn, list_space, samples
from search.paths.problem import Problem, has_own, moves_along
from search.paths.state_graph import StateGraph

MAX_SPACES = 100  # audited for one heuristic, and no more once MAX_STATES have been
MAX_SAMPLED = 3  # spaces that are too large to list


@dataclass
class Space:
    problem: Problem
    graph: StateGraph
    whole: bool = False
    starts: dict[int, Any] = field(default_factory=dict)  # of the instances that lie in it, by place
    fresh: Array | bool = True  # which of its states no other sample has

    def estimates(self, config: Config, loader: ObjectLoader, go_on: GoOn, deadline: float) -> Array:
        """h for each state, or NaN where time ran out."""
        heuristic = heuristics.find(self.problem, loader.heuristic(config, self.problem))
        if heuristic is heuristics.zero or isinstance(heuristic, estimators.Compiled):
            return estimators.estimates(self.problem, heuristic, self.graph.states)
        h, estimate = np.full(len(self.graph.states), np.nan), heuristics.checked(heuristic)
        for number, state in enumerate(self.graph.states):
            if number % 16 == 0 and not (go_on() and time.monotonic() < deadline):
                break
            h[number] = estimate(self.problem, state)
        return h

    def count_once(self, seen: set[object], *estimates: Array) -> None:
        """Without a `space_key`, instances that share a space each list it. It is known again by its contents."""
        if self.whole and self.problem.space_key() == id(self.problem):
            figures = (values.tolist() for values in (self.graph.cost_to_goal, *estimates))
            contents = len(self.graph.costs), frozenset(zip(self.graph.states, *figures, strict=True))
            self.fresh = contents not in seen
            seen.add(contents)


def searched(config: Config, problem: Problem) -> Problem:
    """The problem as the heuristic sees it."""
    return problem.reversed() if backward(config) else problem


def spaces_of(config: Config, loader: ObjectLoader, go_on: GoOn) -> tuple[list[Space], bool]:
    """The spaces of the dataset's instances or samples of them, and whether that is every state of them all."""
    groups, complete = _grouped(config, loader, go_on)
    spaces: list[Space] = []
    states = sampled = 0
    for problem, starts in groups:
        if states >= MAX_STATES or sampled == MAX_SAMPLED:
            return spaces, False
        if graph := list_space(problem, go_on):
            spaces.append(Space(problem, graph, True, starts))
            states += len(graph.states)
        else:
            spaces += _samples(problem, go_on)
            sampled += 1
    return spaces, complete and not sampled


def _grouped(config: Config, loader: ObjectLoader, go_on: GoOn) -> tuple[list[tuple[Problem, dict[int, Any]]], bool]:
    """A problem for each space, with the starts that lie in it, and whether every instance is among them."""
    groups: dict[Any, tuple[Problem, dict[int, Any]]] = {}
    for place, instance in enumerate(loader.instances(config.dataset)):
        problem = searched(config, instance.problem)
        key = (type(problem), problem.space_key()) if has_own(problem, "space_key") else place
        if (key not in groups and len(groups) == MAX_SPACES) or not go_on():
            return list(groups.values()), False
        groups.setdefault(key, (problem, {}))[1][place] = problem.starts()
    return list(groups.values()), True


def _samples(problem: Problem, go_on: GoOn) -> list[Space]:
    spaces: list[Space] = []
    seen: set[State] = set()
    for graph in samples(problem, go_on):
        spaces.append(Space(problem, graph, fresh=np.array([state not in seen for state in graph.states])))
        seen.update(graph.states)
    return spaces


def optimal_path(problem: Problem, path: list[State], goal: State) -> Space:
    """The states of an optimal path, and beside them a goal that a run reached."""
    costs, last = np.array([move[2] for move in moves_along(problem, path)], float), len(path) - 1
    states = path if goal in path else [*path, goal]
    graph = StateGraph(states, states.index, np.arange(last, len(states)), np.arange(last), np.arange(last) + 1, costs)
    graph.cost_to_goal = np.append(costs[::-1].cumsum()[::-1], np.zeros(len(states) - last))
    return Space(problem, graph)
