"""Tells when a problem lists each action where the next state belongs, and the reverse."""

from contextlib import suppress
from itertools import islice
from typing import Any

from search.errors import InputError
from search.formulation import State
from search.paths.courses.problems import CS188Problem
from search.paths.problem import Move, Problem
from search.snapshot import is_built_in

MAX_LOOKED_AT = 10_000  # states, and moves from one state


def refuse_swapped(problem: Problem) -> None:
    """For a search that found nothing, or failed. The sign is that the children lead nowhere, and the actions do."""
    if is_built_in(type(problem)) and not isinstance(problem, CS188Problem):
        return
    moves = _moves(problem, problem.start)
    if not moves or any(_leads_on(problem, child) for _, child, _ in moves):
        return
    kind = type(problem.start)
    if all(type(child) is not kind for _, child, _ in moves):
        swapped = any(type(action) is kind and _leads_on(problem, action) for action, _, _ in moves)
    else:
        swapped = kind is str and _actions_reach_goal(problem)
    if swapped and isinstance(problem, CS188Problem):
        raise InputError("getSuccessors seems to give the action first. The order is (next state, action, cost).")
    if swapped:
        raise InputError("successors seems to give the next state first. The order is (action, next state, cost).")


def _moves(problem: Problem, state: Any) -> list[Move]:
    """It may be no state at all, so the rules may fail on it."""
    with suppress(Exception):
        return [(action, child, cost) for action, child, cost in islice(problem.successors(state), MAX_LOOKED_AT)]
    return []


def _is_goal(problem: Problem, state: Any) -> bool:
    with suppress(Exception):
        return bool(problem.is_goal(state))
    return False


def _leads_on(problem: Problem, state: Any) -> bool:
    return _is_goal(problem, state) or bool(_moves(problem, state))


def _actions_reach_goal(problem: Problem) -> bool:
    """Whether there is a solution if each action is taken for the next state."""
    states: list[State] = [problem.start]
    seen = {problem.start}
    for state in islice(states, MAX_LOOKED_AT):
        for action, _, _ in _moves(problem, state):
            if isinstance(action, str) and action not in seen:
                seen.add(action)
                states.append(action)
    return any(_is_goal(problem, state) for state in states[1:])
