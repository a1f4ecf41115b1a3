"""A user's own strategy: what it is given, and how its work is counted."""

from collections import deque
from contextlib import suppress

import pytest

import search
from search import solve
from search.errors import BadSolution


class Jugs(search.Problem):
    start = (0, 0)

    def successors(self, state):
        big, small = state
        down, up = min(big, 3 - small), min(small, 4 - big)
        yield from [("fill big", (4, small), 1), ("fill small", (big, 3), 1)]
        yield from [("empty big", (0, small), 1), ("empty small", (big, 0), 1)]
        yield from [("pour down", (big - down, small + down), 1), ("pour up", (big + up, small - up), 1)]

    def is_goal(self, state):
        return state[0] == 2


def my_bfs(problem, heuristic):
    frontier, paths = deque([problem.start]), {problem.start: []}
    while frontier:
        if problem.is_goal(state := frontier.popleft()):
            return paths[state]
        for action, child, _ in problem.successors(state):
            if child not in paths:
                paths[child] = [*paths[state], action]
                frontier.append(child)
    return None


@pytest.mark.parametrize(
    ("problem", "order"), [(Jugs(), "alphabetical"), (search.Puzzle("283104765", "123804765"), "DRUL")]
)
def test_an_own_strategy_is_counted_as_ours_is(problem, order):
    mine, ours = (solve(problem, strategy, convention={"order": order}) for strategy in (my_bfs, "bfs"))
    assert (mine.actions, mine.cost, mine.expanded) == (ours.actions, ours.cost, ours.expanded)
    assert mine.peak_frontier is None and "successors" not in vars(problem)


def test_an_own_strategy_cannot_catch_its_budget():
    def stubborn(problem, heuristic):
        while True:
            with suppress(Exception):
                problem.successors(problem.start)

    result = solve(Jugs(), stubborn, limits={"expanded": 7})
    assert (result.status, result.expanded) == ("node_limit", 7)
    assert solve(Jugs(), stubborn, limits={"seconds": 0.02}).status == "timeout"


def test_an_own_strategy_gets_the_heuristic():
    seen = []
    result = solve(search.Puzzle("123456078"), lambda p, h: seen.extend([h(p, p.start), h(p.start)]), "manhattan")
    assert (seen, result.status) == ([2, 2], "stuck")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(["fly"], "not a move"), (["fill big"], "not a goal"), (6, "list of"), ([(0, 0), (4, 0)], "not the states")],
)
def test_an_own_strategys_answer_is_checked(answer, cause):
    with pytest.raises(BadSolution, match=cause):
        solve(Jugs(), lambda problem, heuristic: answer)
