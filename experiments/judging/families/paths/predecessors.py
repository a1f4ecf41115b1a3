"""Whether a user's problem has the same moves and goals backward as forward. Searches from the goal rest on that."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from experiments.loading.loader import ObjectLoader
from experiments.specs import Job
from search import Unsuitable
from search.costs import same_cost
from search.formulation import State
from search.paths.judge import PARTS, GoOn, around_start, explore
from search.paths.problem import Problem, checked_moves
from search.paths.state_graph import StateGraph

Facts = dict[str, Any]


def audit_predecessors(job: Job, loader: ObjectLoader, go_on: GoOn) -> Facts:
    """`enough` says that the audit covered an optimal path, or the whole space."""
    problem = loader.instance(job.config.dataset, job.place).problem
    try:
        backward = problem.reversed()
    except Unsuitable:
        return {}
    graph = _holding_an_optimal_path(problem, go_on)
    near_goal = next(explore(backward, PARTS[:1], go_on))
    states = dict.fromkeys([*near_goal.states, *graph.states])  # those near the goal first, for the counterexample

    faults = list(_wrong_goals(problem, backward, graph))
    moves_into = _moves_into(graph)
    expanded = set(graph.states) - {graph.states[number] for number in graph.edge}
    checked = 0
    for state in states:
        if checked % 16 == 0 and not go_on():
            break
        checked += 1
        if fault := _wrong_move(problem, backward, state, moves_into[state], expanded):
            faults.append(fault)
    enough = checked == len(states) and graph.optimum(problem.start) is not None
    example = {"example": faults[0]} if faults else {}
    return {"checked": checked, "violations": len(faults), "enough": enough} | example


def _holding_an_optimal_path(problem: Problem, go_on: GoOn) -> StateGraph:
    """The smallest part of the space that does, or else the largest that can be listed."""
    graph = None
    for graph in around_start(problem, go_on):
        if graph.optimum(problem.start) is not None:
            break
    return graph or next(explore(problem, PARTS[1:], go_on))


def _wrong_goals(problem: Problem, backward: Problem, graph: StateGraph) -> Iterator[Facts]:
    """The states on which `is_goal` and `goals` disagree."""
    listed = set(backward.starts())
    for state in [*backward.starts(), *(graph.states[number] for number in graph.goals)]:
        is_goal = bool(problem.is_goal(state))
        if is_goal != (state in listed):
            yield {"state": problem.describe(state), "is_goal": is_goal}


def _moves_into(graph: StateGraph) -> defaultdict[State, dict[State, float]]:
    """For each state, the least cost of a move to it from each state that has one."""
    states = list(graph.states)
    found: defaultdict[State, dict[State, float]] = defaultdict(dict)
    for tail, head, cost in zip(graph.tails.tolist(), graph.heads.tolist(), graph.costs.tolist(), strict=True):
        costs = found[states[head]]
        costs[states[tail]] = min(cost, costs.get(states[tail], math.inf))
    return found


def _wrong_move(
    problem: Problem, backward: Problem, state: State, true: dict[State, float], expanded: set[State]
) -> Facts | None:
    """A move into this state on which the two directions disagree. Moves from beyond `expanded` cannot be judged."""
    listed: dict[State, float] = {}
    for _, previous, cost in checked_moves(state, backward.successors(state)):
        if previous in expanded:
            listed[previous] = min(float(cost), listed.get(previous, math.inf))
    for previous in true | listed:
        one = true.get(previous)
        other = listed.get(previous)
        if one is None or other is None or not same_cost(one, other, whole=one % 1 == other % 1 == 0):
            ends = {"state": problem.describe(state), "previous": problem.describe(previous)}
            return ends | {"forward": one, "backward": other}
    return None
