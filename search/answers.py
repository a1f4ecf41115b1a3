"""`check_answer`, for each family whose exercises have one."""

import os
from typing import Any

from search.andor.problem import AndOrProblem
from search.andor.tracing.answers import check_order
from search.catalog import as_problem
from search.errors import Unsuitable
from search.games.problems.tree import GameTree
from search.games.tracing.answers import check_pruning
from search.paths.problem import Problem
from search.paths.tracing import answers as paths
from search.paths.tracing.answer_parsing import text_of
from search.tracing.check import Check


def check_answer(problem: Any, strategy: Any, heuristic: Any = None, *, answer: Any, **settings: Any) -> Check:
    """Check an order of expansion or, on a game tree, the pruned leaves. `answer` is a text, a file or a list.

    >>> import search
    >>> check_answer(search.GameTree("textbook"), "alphabeta", answer="4 6").right
    True
    """
    problem = as_problem(problem)
    if isinstance(problem, Problem):
        return paths.check_answer(problem, strategy, heuristic, answer=answer, **settings)
    if not isinstance(problem, GameTree | AndOrProblem):
        raise Unsuitable("An answer can be checked for path search, AND/OR search and game trees only.")
    if isinstance(answer, str | os.PathLike):
        answer = text_of(answer)
    if isinstance(problem, AndOrProblem):
        return check_order(problem, strategy, heuristic, answer, settings)
    return check_pruning(problem, strategy, heuristic, answer, settings)
