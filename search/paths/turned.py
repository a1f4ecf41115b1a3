"""A heuristic for the way to the goal, turned round for the search from the goal."""

from search.errors import Unsuitable
from search.heuristics import Heuristic, find, named, names, zero
from search.paths.estimators import Compiled
from search.paths.problem import Problem


def turned(heuristic: Heuristic, problem: Problem, reverse: Problem) -> Heuristic:
    """The reversed problem's heuristic of that name. Without one, a user's function stays, and ours gives way to 0."""
    if not isinstance(heuristic, Compiled):
        shared = (name for name in names(problem) if name in names(reverse) and named(problem, name) is heuristic)
        name = next(shared, None)
        return find(reverse, name) if name else heuristic
    try:
        return find(reverse, heuristic if _name_on(reverse, heuristic) else _name_on(problem, heuristic) or zero)
    except Unsuitable:  # a table of estimates is for one goal
        return zero


def _name_on(problem: Problem, heuristic: Compiled) -> str | None:
    offered = problem.heuristics.items()
    return next((name for name, one in offered if getattr(one, "build", None) is heuristic.build), None)
