"""Problems, heuristics and strategies in plain Python."""

import gc
import math
import sys
import tracemalloc
import weakref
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


def problem_of(successors, start=0, goal=-1):
    problem = search.Problem()
    problem.start, problem.goal, problem.successors = start, goal, successors
    return problem


def nothing(problem, state):
    return 0


LOOPS = ["astar", "idastar"]


@pytest.mark.parametrize("strategy", ["bfs", "iddfs", *LOOPS])
def test_jugs(strategy):
    result = solve(Jugs(), strategy, nothing)
    assert (result.status, result.cost, result.replay(), result.states[-1][0]) == ("solved", 6, 6, 2)


@pytest.mark.parametrize("strategy", LOOPS)
def test_states_are_never_ordered(strategy):
    tied = [frozenset({1}), None, "a", frozenset({2}), 1j]
    problem = problem_of(lambda s: [(str(t), t, 1) for t in tied] if s == 0 else [("end", -1, 1)])
    assert solve(problem, strategy, nothing).cost == 2


@pytest.mark.parametrize("strategy", LOOPS)
@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([("go", 1, -1)], "negative cost -1"),
        ([("go", 1, math.nan)], "NaN"),
        ([("go", 1, "1")], "invalid cost"),
        ([("go", [1], 1)], r"\[1\] is unhashable"),
        ([("go", 1)], r"not \(action, next state, cost\)"),
        ([1], r"not \(action, next state, cost\)"),
        (None, "returned None"),
        (5, "returned 5"),
    ],
)
def test_bad_moves_are_named(strategy, moves, cause):
    with pytest.raises(search.InputError, match=cause):
        solve(problem_of(lambda state: moves), strategy, nothing)


@pytest.mark.parametrize("strategy", LOOPS)
@pytest.mark.parametrize("problem", [Jugs(), search.Puzzle("123456708")])
@pytest.mark.parametrize(("value", "cause"), [(math.nan, "NaN"), (-math.inf, "-inf"), (None, "None"), ("1", "'1'")])
def test_bad_estimates_are_named(strategy, problem, value, cause):
    with pytest.raises(search.InputError, match=f"heuristic returned {cause}"):
        solve(problem, strategy, lambda problem, state: value)


def test_an_unhashable_start_is_named():
    with pytest.raises(search.InputError, match="unhashable"):
        solve(problem_of(lambda state: [], start=[0]), "bfs")


@pytest.mark.parametrize("strategy", LOOPS)
@pytest.mark.parametrize("error", [ZeroDivisionError, TypeError, KeyboardInterrupt])
@pytest.mark.parametrize("where", ["successors", "is_goal", "heuristic"])
def test_an_exception_keeps_the_users_traceback(strategy, error, where):
    def faulty(self, state):
        raise error("mine")

    with pytest.raises(error, match="mine") as caught:
        solve(type("Faulty", (Jugs,), {"heuristic": nothing, where: faulty})(), strategy)
    assert caught.traceback[-1].name == "faulty"


@pytest.mark.parametrize("strategy", ["bfs", "iddfs"])
def test_very_wide_branching(strategy):
    problem = problem_of(lambda s: [(n, n, 1) for n in range(1, 70_001)] if s == 0 else [], goal=70_000)
    assert solve(problem, strategy).actions == [70_000]


class Counted(int):
    """A state that counts how often it is hashed, which shows the work that is done on the states."""

    hashes = 0

    def __hash__(self):
        Counted.hashes += 1
        return int(self)


@pytest.mark.parametrize("strategy", ["iddfs", "backtracking", "idastar"])
@pytest.mark.parametrize("shape", ["deep", "wide"])
def test_the_work_on_a_deep_or_wide_problem_is_linear(strategy, shape):
    size, Counted.hashes = 40_000, 0
    if shape == "deep":
        problem = problem_of(lambda n: [(1, Counted(n + 1), 1)], goal=size)
        strategy = strategy.replace("iddfs", "backtracking")  # it has a round for each depth
    else:
        problem = problem_of(lambda n: [(i, Counted(i), 1) for i in range(1, size + 1)] if n == 0 else [], goal=size)
    result = solve(problem, strategy, lambda problem, n: size - n if shape == "deep" else 0)
    assert result.status == "solved" and Counted.hashes < 10 * size


def test_endless_successors_are_refused():
    with pytest.raises(search.InputError, match="more than 1,048,576 successors"):
        solve(problem_of(lambda state: iter(lambda: ("go", 1, 1), None)), "bfs")


@pytest.mark.parametrize("strategy", ["iddfs", "idastar"])
def test_a_path_search_keeps_only_a_paths_states(strategy):
    tree = problem_of(lambda n: [(i, 4 * n + i, 1) for i in range(1, 5)])
    solve(tree, strategy, nothing, limits={"expanded": 10})
    tracemalloc.start()
    result = solve(tree, strategy, nothing, limits={"expanded": 30_000})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.generated > 100_000 and result.peak_stored < 50 and peak < 1_500_000


@pytest.mark.parametrize("strategy", LOOPS)
@pytest.mark.parametrize("ending", ["goal", "budget", "wide", "cost", "unhashable", "estimate", "exception"])
def test_no_reference_is_leaked_however_a_search_ends(strategy, ending):
    alive, answer = weakref.WeakSet(), float("0.5")

    class Thing:
        def __init__(self):
            alive.add(self)

    def successors(n):
        local = Thing()
        for i in range(300 if ending == "wide" else 2):
            yield local, [] if ending == "unhashable" else 2 * n + 1 + i, -1 if ending == "cost" else 1
        if ending == "exception":
            raise OSError

    def run():
        with suppress(search.InputError, OSError):
            problem = problem_of(successors, goal=30 if ending == "goal" else -1)
            solve(problem, strategy, lambda *_: Thing() if ending == "estimate" else answer, limits={"expanded": 99})
        gc.collect()

    run()  # the compiler may keep the frames of a first call
    alive.clear()
    references = sys.getrefcount(answer)
    run()
    assert not alive and sys.getrefcount(answer) == references


def test_states_that_equal_only_themselves_are_named():
    class Box:
        pass

    class Boxes(search.Problem):
        start = Box()

        def successors(self, state):
            return [("next", Box(), 1)]

        def is_goal(self, state):
            return state is not self.start

    with pytest.raises(BadSolution, match="compare by value: make Box"):
        solve(Boxes(), "bfs")


@pytest.mark.parametrize(
    ("strategy", "options", "cause"),
    [
        ("astra", {}, "Did you mean 'astar'"),
        ("astar", {"heuristic": "manhattan"}, "Choose from: zero"),
        ("bfs", {"weight": 2}, "setting of bfs"),
        ("weighted_astar", {"weight": -1}, "strategy.weight"),
        ("bfs", {"convention": {"ties": "coin"}}, "convention.ties"),
        ("bidirectional", {}, "predecessors"),
    ],
)
def test_bad_requests(strategy, options, cause):
    with pytest.raises(search.InputError, match=cause):
        solve(Jugs(), strategy, **options)


def test_a_bidirectional_search_may_begin_at_the_goals():
    class Line(search.Problem):
        start, goals = 0, (7, -3)

        def successors(self, n):
            return [("up", n + 1, 1), ("down", n - 1, 2)]

        def predecessors(self, n):
            return [("up", n - 1, 1), ("down", n + 1, 2)]

        def is_goal(self, n):
            return n in self.goals

    result = solve(Line(), "bidirectional", direction="backward", trace=True)
    assert (result.cost, result.states) == (6, [0, -1, -2, -3])
