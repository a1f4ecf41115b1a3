"""A user's own strategy: what it is given, and how its work is counted."""

import copy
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


class Doubling(search.Problem):
    start, goal = 1, 20

    def successors(self, n):
        return [(m, m, 1) for m in (n + 1, 2 * n) if m <= 20]

    def predecessors(self, n):
        return [(n, m, 1) for m in range(1, n) if n in [child for _, child, _ in self.successors(m)]]


def backward_bfs(moves_into):
    """It notes how many states it expands. An action is the state that it leads to."""

    def strategy(problem, heuristic):
        after, queue = {problem.goal: None}, [problem.goal]
        for expanded, state in enumerate(queue):
            if state == problem.start:
                search.report_counters(expanded=expanded)
                break
            for _, other, _ in moves_into(problem, state):
                if other not in after:
                    after[other] = state
                    queue.append(other)
        while state := after[state]:
            yield state

    return strategy


@pytest.mark.parametrize(
    ("problem", "moves_into"),
    [
        (Doubling(), lambda p, state: p.predecessors(state)),
        (Doubling(), lambda p, state: p.reversed().successors(state)),
        (Doubling(), lambda p, state: copy.deepcopy(p).reversed().reversed().predecessors(state)),
        (search.Graph("romania"), lambda p, state: p.reversed().successors(state)),
    ],
)
def test_work_from_the_goal_is_counted_once(problem, moves_into):
    result = solve(problem, backward_bfs(moves_into), "zero")
    assert result.expanded == result.own_counters["expanded"] > result.depth
    assert result.from_goal and result.depth == solve(problem, "bfs").depth


def test_reversed_is_right_inside_a_strategy():
    seen = []

    def look(problem, heuristic):
        back = problem.reversed()
        seen.append((back.successors("b"), heuristic(problem, "b"), heuristic(back, "b")))

    graph = search.Graph([("a", "b", 1), ("b", "c", 1)], "a", "c", directed=True)
    solve(graph, look, lambda problem, state: "abc".index(problem.goal))
    assert seen == [([("a", "a", 1)], 2, 0)]
    solve(search.Graph("romania"), lambda problem, heuristic: seen.append(heuristic(problem.reversed(), "Arad")))
    assert seen[-1] == 0  # its table is for the way to Bucharest


@pytest.mark.parametrize("inner", ["bfs", my_bfs])
@pytest.mark.parametrize("given", [lambda p: p, lambda p: search.Puzzle(p.start)])
def test_a_search_that_a_strategy_calls_is_its_work(inner, given):
    def borrow(problem, heuristic):
        return solve(given(problem), inner).actions

    puzzle = search.Puzzle("413726580")
    direct, result = solve(puzzle, inner), solve(puzzle, borrow)
    assert (result.expanded, result.generated) == (direct.expanded, direct.generated)
    stopped = solve(puzzle, borrow, limits={"expanded": 9})
    assert (stopped.status, stopped.expanded) == ("node_limit", 9)


def test_the_heuristics_own_searches_are_not_counted():
    def asks(problem, heuristic):
        assert heuristic(problem.start) == 6
        return my_bfs(problem, heuristic)

    assert solve(Jugs(), asks, lambda p, state: solve(p, "bfs").cost).expanded == solve(Jugs(), my_bfs).expanded


@pytest.mark.parametrize("answer", [[2, 4, 5, 10, 20], None])
def test_work_out_of_sight_leaves_the_counters_unknown(answer):
    def outside(problem, heuristic):
        if answer:
            problem.successors(1)
        search.report_counters(conflicts=1)
        search.report_counters(conflicts=7, load=0.5)
        return answer

    result = solve(Doubling(), outside, trace=True)
    assert (result.expanded, result.generated, result.own_counters) == (None, None, {"conflicts": 7, "load": 0.5})


@pytest.mark.parametrize("counters", [{"nodes": "many"}, {"nodes": float("nan")}, {"a.b": 1}])
def test_a_counter_is_a_named_number(counters):
    with pytest.raises(search.InputError, match="counter"):
        search.report_counters(**counters)
