"""Users' code, compiled, against the same code as Python."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from measuring import ROOT, SAME, Row, agree, best, faster

import search
from search.paths import estimators, judge
from search.paths.arrays import listing
from search.paths.problems.pancakes import Pancakes

sys.path.insert(0, str(ROOT / "examples"))
from topspin import TopSpin

LIMITS = {"expanded": 30_000}
LEVEL = """
##########
#   #    #
# $   $  #
#  ## $# #
# $ @    #
## #  $ ##
#.. # ...#
##########
"""


@search.jit
def manhattan(problem: Any, state: Any) -> int:
    steps = 0
    for cell, tile in enumerate(state):
        if tile != 0:
            home = problem.goal.index(tile)
            steps += abs(cell // problem.width - home // problem.width)
            steps += abs(cell % problem.width - home % problem.width)
    return steps


@search.jit
def gaps(problem: Any, state: Any) -> int:
    count = int(state[-1] != len(state))
    for i in range(1, len(state)):
        count += abs(state[i] - state[i - 1]) > 1
    return count


def as_python(problem: Any) -> Any:
    """A problem with `successors` of its own is not compiled."""
    plain = object.__new__(type("Plain", (type(problem),), {"successors": lambda _, state: problem.successors(state)}))
    vars(plain).update(vars(problem))
    return plain


def compiled() -> Iterator[Row]:
    topspin = TopSpin(size=16, moves=40, seed=1)
    level = search.Sokoban(LEVEL)
    board = search.Puzzle("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "blank_first")
    stack = Pancakes([(7 * place) % 23 for place in range(1, 23)])
    cases = [
        ("An `ArrayProblem`: TopSpin", topspin, as_python(topspin), TopSpin.heuristic),
        ("An `ArrayProblem`: Sokoban", level, as_python(level), search.Sokoban.pushes),
        ("`@search.jit`: Manhattan distance", board, board, manhattan),
        ("`@search.jit`: gaps, 22 pancakes", stack, stack, gaps),
    ]
    for work, problem, plain, heuristic in cases:
        for strategy in "astar", "idastar":
            ours, found = _timed(problem, strategy, heuristic)
            theirs, wanted = _timed(plain, strategy, lambda problem, state, h=heuristic: h(problem, state))
            agree(found, wanted)
            yield faster(SAME, f"{work}, `{strategy}`", "the same code, uncompiled", ours, theirs, 20)
    yield _judged(TopSpin(size=9, moves=40, seed=1))


def _judged(problem: Any) -> Row:
    """List a space, find the optimum, and estimate every state, as an audit does."""

    def audit(problem: Any, estimates: Any) -> tuple[Any, ...]:
        *_, graph = judge.explore(problem, [judge.MAX_STATES], lambda: True)
        return len(graph.states), graph.optimum(problem.start), estimates(graph.states).sum()

    encoding = problem.compile("listed", undo=True)
    h = TopSpin.heuristic
    ours, found = best(lambda: audit(problem, partial(listing.estimates, problem, h, encoding, go_on=lambda: True)), 2)
    theirs, wanted = best(lambda: audit(as_python(problem), partial(estimators.estimates, problem, h)), 1)
    agree(found, wanted)
    return faster(SAME, "An `ArrayProblem`: optimum and audit, TopSpin", "the same code, uncompiled", ours, theirs, 20)


def _timed(problem: Any, strategy: str, heuristic: Any) -> tuple[float, Any]:
    seconds, result = best(lambda: search.solve(problem, strategy, heuristic, limits=LIMITS), 2)
    return seconds, (result.cost, result.generated)
