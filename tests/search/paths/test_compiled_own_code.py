"""Users' code that is compiled: it must do what the same code does as Python, or say why not."""

import pytest

import search
from search import ArrayProblem, Grid, InputError, Problem, Puzzle, Sokoban, Unsuitable, solve
from search.paths.problems import sokoban
from search.paths.problems.pancakes import Pancakes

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


@pytest.mark.parametrize(
    ("kind", "error", "told"),
    [
        (OutOfRange, IndexError, "tuple index out of range"),
        (TooLarge, InputError, r"\[33000\].*32,767"),
        (Wraps, InputError, "as Python, but .* when compiled"),
        (ReturnsFalse, InputError, "returned False"),
        (UsesDictionary, InputError, r"line \d+: `state\[0\] = self.after.*Keep `after`"),
        (UsesGenerator, InputError, r"line \d+: `return 1 \+ sum.*`for` loop"),
    ],
)
def test_a_fault_is_named(kind, error, told):
    with pytest.raises(error, match=told):
        solve(kind(), "bfs")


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
    count = int(state[-1] != len(state))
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
