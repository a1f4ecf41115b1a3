"""Users' code that is compiled: it must do what the same code does as Python, or say why not."""

import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest

import search
from search import ArrayProblem, Grid, InputError, Problem, Puzzle, Sokoban, Unsuitable, solve
from search.compiled.twins import twin
from search.heuristics import zero
from search.paths import judge
from search.paths.arrays import listing
from search.paths.arrays.agreement import Agreement
from search.paths.arrays.numbers import FixedNumbers
from search.paths.problems import sokoban
from search.paths.problems.pancakes import Pancakes
from search.paths.state_graph import Rows

# Microban 1, by David W. Skinner. Its published best solution has 33 moves.
MICROBAN = ["####", "# .#", "#  ###", "#*@  #", "#  $ #", "#  ###", "####"]


def room(jug, sizes, state):
    return sizes[jug] - state[jug]


class Jugs(ArrayProblem):
    """With costs, moves that do not apply, a helper, a private table, negative numbers, and a goal test by `==`."""

    actions = 9

    def __init__(self, sizes):
        self._sizes = sizes
        self.start = [sizes[0], 0, 0, -300]
        self.goal = [sizes[0] // 2, sizes[0] // 2, 0, -300]
        self.names = {"unused": "so it need not compile"}

    def move(self, state, action):
        source, target = divmod(action, 3)
        amount = min(state[source], room(target, self._sizes, state))
        if source == target or amount == 0:
            return None
        state[source] -= amount
        state[target] += amount
        return amount / 2

    def is_goal(self, state):
        return state == self.goal

    def heuristic(self, state):
        return state[2] / 2


class PlainJugs(Problem):
    def __init__(self, sizes):
        self.sizes = sizes
        self.start, self.goal = (sizes[0], 0, 0), (sizes[0] // 2, sizes[0] // 2, 0)

    def successors(self, state):
        for source in range(3):
            for target in range(3):
                if source != target and (amount := min(state[source], self.sizes[target] - state[target])):
                    change = {source: -amount, target: amount}
                    yield 3 * source + target, tuple(x + change.get(i, 0) for i, x in enumerate(state)), amount / 2

    def heuristic(self, state):
        return state[2] / 2


def counters(result):
    return result.status, result.cost, result.actions, result.expanded, result.generated, result.peak_stored


@pytest.mark.parametrize("strategy", ["astar", "idastar"])
@pytest.mark.parametrize("sizes", [(8, 5, 3), (12, 7, 5), (8, 6, 6)])
def test_the_counters_are_those_of_plain_python(strategy, sizes):
    assert counters(solve(Jugs(sizes), strategy)) == counters(solve(PlainJugs(sizes), strategy))


def test_instances_share_their_compiled_class():
    one, other = (Jugs(sizes).compile("listed", False).space.user for sizes in [(8, 5, 3), (12, 7, 5)])
    assert type(one) is type(other)


def test_a_trace_follows_it():
    ours, plain = (solve(kind((8, 5, 3)), "astar", trace=True).trace for kind in (Jugs, PlainJugs))
    assert [state[:3] for state in ours.states] == plain.states


class Counting(ArrayProblem):
    start, goal, actions = (0,), (-1,), 1
    table = tuple(range(100))


class OutOfRange(Counting):
    def move(self, state, action):
        state[0] = self.table[state[0]] + 1
        return 1


class TooLarge(Counting):
    def move(self, state, action):
        state[0] += 1000
        return 1


class Wraps(Counting):
    def move(self, state, action):
        state[0] = (state[0] + 2) ** 40 % 101
        return 1


class ReturnsFalse(Counting):
    def move(self, state, action):
        return False


class UsesDictionary(Counting):
    def __init__(self):
        self.after = {0: 0}

    def move(self, state, action):
        state[0] = self.after[state[0]]
        return 1


class UsesGenerator(Counting):
    def move(self, state, action):
        return 1 + sum(number for number in state)


class ForgetsTheCost(Counting):
    def move(self, state, action):
        state[0] += 1


class Pops(Counting):
    def move(self, state, action):
        state.append(state.pop())
        return 1


@pytest.mark.parametrize(
    ("kind", "error", "told"),
    [
        (OutOfRange, IndexError, "tuple index out of range"),
        (TooLarge, InputError, r"\[33000\].*32,767"),
        (Wraps, InputError, "as Python, but .* when compiled"),
        (ReturnsFalse, InputError, "returned False"),
        (UsesDictionary, InputError, r"line \d+: `state\[0\] = self.after.*Keep `after`"),
        (ForgetsTheCost, InputError, "never returns a cost"),
        (Pops, InputError, "keeps its length"),
        (UsesGenerator, InputError, r"line \d+: `return 1 \+ sum.*`for` loop"),
    ],
)
def test_a_fault_is_named(kind, error, told):
    with pytest.raises(error, match=told):
        solve(kind(), "bfs")


@pytest.mark.parametrize("goal", [[], [1000, 0], 1000, [[1000]], ["1000"], [0.5]])
def test_a_goal_that_no_state_can_equal_is_refused(goal):
    problem = TooLarge()
    problem.goal = goal
    with pytest.raises(InputError, match="The goal"):
        solve(problem, "bfs")


@search.jit
def tiles_manhattan(problem, state):
    steps = 0
    for cell, tile in enumerate(state):
        if tile:
            home = problem.goal.index(tile)
            steps += abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)
    return steps


@search.jit
def grid_manhattan(problem, state):
    x, y = state
    return abs(x - problem.goal[0]) + abs(y - problem.goal[1])


@search.jit
def gaps(problem, state):
    scratch = np.array(state)  # a copy, as in Python
    scratch[:] = 0
    count = int(np.array(state, dtype=np.float64)[-1] != len(state))
    for i in range(1, len(state)):
        count += abs(state[i] - state[i - 1]) > 1
    return count


@pytest.mark.parametrize(
    ("problem", "own", "ours"),
    [
        (Puzzle("867254301"), tiles_manhattan, "manhattan"),
        (Grid([".....", ".###.", "...#."], (0, 2), (4, 2), neighbours=4), grid_manhattan, "manhattan"),
        (Pancakes([5, 1, 7, 3, 6, 2, 4]), gaps, "gap"),
    ],
)
def test_a_compiled_heuristic_searches_as_the_built_in_one(problem, own, ours):
    assert counters(solve(problem, "idastar", own)) == counters(solve(problem, "idastar", ours))


def test_nothing_falls_back_to_python_in_silence():
    with pytest.raises(Unsuitable, match="cannot be compiled for PlainJugs"):
        solve(PlainJugs((8, 5, 3)), "astar", gaps)


def test_sokoban_finds_the_published_solution():
    assert solve(Sokoban(MICROBAN), "astar").cost == 33


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_levels_are_read_among_titles_and_comments(tmp_path, encoding):
    dashed = [row.replace(" ", "-") for row in MICROBAN]
    lines = ["Collection: mine", "#1", "", *MICROBAN, "Title: one", "Date: 2012.8.24", "; 2", *dashed, ""]
    (tmp_path / "mine.sok").write_bytes("\r\n".join(lines).encode(encoding))
    first, second = (one.problem for one in sokoban.instances(None, 0, tmp_path / "mine.sok"))
    assert first.describe(first.start) == second.describe(second.start) == "\n".join(r.ljust(6, "#") for r in dashed)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("hello", "no level"),
        ("5#\n#@$.#\n5#", "counts of cells"),
        ("\n#@$$.#", "line 2.*not 2 and 1"),
        ("#$.#", "has 0"),
    ],
)
def test_a_bad_level_is_refused(tmp_path, text, told):
    (tmp_path / "bad.xsb").write_text(text)
    with pytest.raises(InputError, match=told):
        sokoban.instances(None, 0, tmp_path / "bad.xsb")


LARGE = (2000, 1001, 999)  # jugs with 4,000 states


def test_a_compiled_listing_is_the_one_of_plain_python():
    ours, plain = (list(judge.around_start(kind(LARGE))) for kind in (Jugs, PlainJugs))
    assert [part.whole for part in ours] == [False, True]
    for one, other in zip(ours, plain, strict=True):
        assert isinstance(one.states, Rows)
        assert [state[:3] for state in one.states] == other.states
        for name in ("goals", "tails", "heads", "costs", "edge"):
            assert np.array_equal(getattr(one, name), getattr(other, name))
    assert ours[-1].optimum(Jugs(LARGE).start) == solve(PlainJugs(LARGE), "ucs").cost
    assert ours[0].optimum((1, 1, 1, 1)) is None


def test_a_listing_is_compared_with_the_python(monkeypatch):
    def wrong_far_from_the_start(self, state):
        return [(action, child, cost + (state[0] < 100)) for action, child, cost in successors(self, state)]

    successors = ArrayProblem.successors
    monkeypatch.setattr(ArrayProblem, "successors", wrong_far_from_the_start)
    monkeypatch.setattr(Agreement, "check_a_walk", lambda self: None)
    with pytest.raises(InputError, match=r"as Python, but .* when compiled"):
        judge.list_space(Jugs(LARGE))


def test_an_audit_has_the_estimates_of_plain_python():
    problem = Jugs(LARGE)
    states = judge.list_space(problem).states
    encoding = problem.compile("listed", True)
    found = listing.estimates(problem, Jugs.heuristic, encoding, states, lambda: True)
    assert found.tolist() == [state[2] / 2 for state in states]


@pytest.mark.parametrize("order", ["alphabetical", "URDL"])
def test_named_actions_follow_the_convention(order):
    class Plain(Sokoban):
        def successors(self, state):
            return super().successors(state)

    ours = solve(Sokoban(MICROBAN), "astar", convention={"order": order})
    plain = solve(Plain(MICROBAN), "astar", lambda problem, state: problem.pushes(state), convention={"order": order})
    assert counters(ours) == counters(plain)


SOURCE = """
import math
STEP, TABLE, PAIR = 1, [1, 2], (3, 4)
def helper(n, extra=5):
    return n + TABLE[0] + extra
def outer(inner):
    def h(problem, state):
        return helper(state[0]) + STEP + PAIR[0] + inner + math.floor(problem.width)
    return h
h = outer(6)
"""


def twin_name(source, **changes):
    names = {"__name__": "mine"}
    exec(source, names)
    names.update(changes)
    return type(twin(Puzzle("867254301"), {"h": names["h"]})).__name__


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1,", "= 2,"),
        ("= 1,", "= 1.0,"),
        ("[1, 2]", "[1, 3]"),
        ("[1, 2]", "[[1, 2]]"),
        ("(3, 4)", "(3, 5)"),
        ("n + T", "n - T"),
        ("=5", "=7"),
        ("(6)", "(7)"),
        ("floor", "trunc"),
        ("import math", "import numpy as math"),
        ("state[0]", "state[1]"),
    ],
)
def test_kept_code_has_another_name_after_any_edit(old, new):
    assert twin_name(SOURCE) == twin_name(SOURCE, unread=1) != twin_name(SOURCE.replace(old, new))


def test_a_strategy_in_the_style_of_aima_can_call_actions():
    def breadth_first(problem):
        paths = {problem.initial: []}
        queue = [problem.initial]
        for state in queue:
            if problem.goal_test(state):
                return paths[state]
            for action in problem.actions(state):
                child = problem.result(state, action)
                if child not in paths:
                    paths[child] = [*paths[state], action]
                    queue.append(child)
        return None

    ours, plain = (solve(kind((8, 5, 3)), breadth_first) for kind in (Jugs, PlainJugs))
    assert counters(ours) == counters(plain)
    assert ours.depth == 7


GOAL = (0, 1, 2, 3)
SWAPS = [(0, 1), (1, 2), (2, 3)]


class AsStudentsWrite(ArrayProblem):
    """With global tables, a static method, `all`, and a list beside the state."""

    start, actions = (3, 0, 2, 1), 3

    @staticmethod
    def price(one, other):
        return abs(GOAL.index(one) - GOAL.index(other))

    def move(self, state, action):
        i, j = SWAPS[action]
        state[i], state[j] = state[j], state[i]
        return self.price(state[i], state[j])

    def is_goal(self, state):
        return all(state[1:]) and state == [0, 1, 2, 3]


def test_the_usual_habits_of_python_compile():
    problem = AsStudentsWrite()
    assert problem.replay([0, 1, 2, 1]) == 7
    agreement = Agreement(problem, zero, problem.compile("listed", True), None)
    agreement.check_some(list(map(FixedNumbers, permutations(range(4)))))
    assert agreement._by_rules(GOAL) == (True, [((0, 1, 3, 2), 1), ((0, 2, 1, 3), 1), ((1, 0, 2, 3), 1)])


KEPT = """
import search
from search.compiled.dispatch import on_compile
from search.paths.arrays.listing import estimates

TABLE = [5, 7]
def h(problem, state):
    return sum([TABLE[tile % 2] for tile in state])  # it allocates

puzzle = search.Puzzle("867254301")
def value():
    return estimates(puzzle, search.jit(h), puzzle.compile("listed", True), [puzzle.start], lambda: True)[0]
"""


def test_another_process_loads_the_code_unless_it_has_changed():
    here = {"__name__": "__main__"}
    exec(KEPT, here)
    assert here["value"]() == 53
    later = "compiled = []; on_compile(compiled.append); print(value(), compiled); TABLE[0] = 6; print(value())"
    printed = subprocess.check_output([sys.executable, "-c", KEPT + later], text=True)
    assert printed.splitlines() == ["53.0 []", "58.0"]
