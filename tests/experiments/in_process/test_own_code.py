"""The files in examples/, and other ways to give a problem."""

import sys
import types
from pathlib import Path

import pytest

from search import InputError


def test_jugs_with_settings(sweep):
    found = sweep("problem=EXAMPLES/jugs.py:Jugs strategy=bfs,iddfs")
    assert found.column("cost") == [6, 6] and found["iddfs_shortest"].verdict == "held"
    assert sweep("problem=EXAMPLES/jugs.py:Jugs problem.start=4,1 strategy=bfs").column("cost") == [1]
    assert sweep("problem=EXAMPLES/jugs.py:Jugs problem.small=2 problem.wanted=3").column("status") == ["unsolvable"]


def test_corner_tiles_is_sound(sweep):
    found = sweep("heuristic=EXAMPLES/heuristics.py:corner_tiles problem.depth=8 instances=3")
    assert (found["admissible"].verdict, found["astar_optimal"].verdict) == ("proved", "held")


def test_roads(sweep):
    (row,) = sweep(
        "problem=graph problem.file=EXAMPLES/roads.csv problem.start=武汉 problem.goal=北京 strategy=ucs"
    ).rows
    assert (row["steps"], row["cost"]) == (["武汉", "郑州", "石家庄", "北京"], 520 + 420 + 290)


def test_marking_finds_the_students_fault(sweep):
    found = sweep("experiment=EXAMPLES/marking.yaml")
    refuted = {(verdict.claim, verdict.subject) for verdict in found.verdicts if verdict.verdict == "refuted"}
    assert refuted == {("optimal_if_admissible", "student.py:hasty_astar zero")}
    ours, theirs = (
        [r["expanded"] for r in found.rows if r["label"] == name] for name in ("bfs", "student.py:my_bfs zero")
    )
    assert ours == theirs and len(ours) == 51


COUNTING = """
    import itertools
    import search

    class Count(search.Problem):
        start = 0

        def __init__(self, goal=3):
            self.goal = goal

        def successors(self, n):
            return [("up", n + 1, 1)] * (n < 50)

    one, several = Count(), [Count(1), Count(2)]

    def endless():
        yield from map(Count, itertools.count(1))

    def drawn(seed):
        return Count(seed % 50)
"""


@pytest.mark.parametrize(
    ("line", "costs"),
    [
        ("one problem.goal=(4),(5)", [4, 5]),
        ("several", [1, 2]),
        ("endless instances=3", [1, 2, 3]),
        ("Count problem.goal=7", [7]),
    ],
)
def test_ways_to_give_problems(sweep, write, line, costs):
    write("counting.py", COUNTING)
    assert sweep(f"strategy=bfs problem=counting.py:{line}").column("cost") == costs


def test_a_pair_of_numbers_is_not_taken_for_a_state_that_is_one_number(plan, write):
    write("counting.py", COUNTING)
    with pytest.raises(InputError, match="To sweep it"):
        plan("problem=counting.py:one problem.goal=4,5")


def test_a_seed_parameter_makes_random_instances(sweep, write):
    write("counting.py", COUNTING)
    few, more = (sweep(f"strategy=bfs problem=counting.py:drawn instances={n}").column("cost") for n in (3, 6))
    assert few == more[:3] and len(set(more)) > 1


def test_an_exception_is_an_error_row_with_the_users_traceback(sweep, write):
    write("mine.py", "def h(problem, state):\n    return {}[state]")
    ours, theirs = sweep("problem=graph problem.file=roads heuristic=zero,mine.py:h").rows
    assert (ours["status"], theirs["status"]) == ("solved", "error")
    assert 'mine.py", line 2, in h' in theirs["message"] and theirs["message"].endswith("KeyError: 'A'")


def test_a_wrong_solution_is_an_error(sweep, write):
    write("mine.py", "cheat = lambda problem, heuristic: ['E']")
    (row,) = sweep("problem=graph problem.file=roads strategy=mine.py:cheat").rows
    assert row["status"] == "error" and "is not a move" in row["message"]


STUDENT = """
    import importlib, pathlib, pickle, sys
    import search
    from util import COST as top
    from kit.deep import COST as namespace

    def late():
        import lazy
        return pickle.loads(pickle.dumps(lazy.Box())).cost

    def on_path():
        sys.path.append(str(pathlib.Path(__file__).parent / "lib"))
        import extra
        return extra.COST

    def h(problem, state):
        costs = {top, namespace, late(), importlib.import_module("by_name").COST, on_path()}
        (cost,) = costs
        return cost
"""
TEACHER = """
    import search

    class Step(search.Problem):
        start, goal = 0, 1

        def successors(self, state):
            import lazy, util.inner
            return [("on", 1, lazy.Box().cost + util.inner.COST)]
"""


def test_each_file_has_its_own_imports(sweep, write):
    for folder, cost in ("alice", 1), ("bob", 2), ("teacher", 50):
        write(f"{folder}/s.py", STUDENT)
        write(f"{folder}/util/__init__.py", "from .inner import COST")
        write(f"{folder}/lazy.py", f"class Box:\n    cost = {cost}")
        for module in "util/inner", "kit/deep", "by_name", "lib/extra":
            write(f"{folder}/{module}.py", f"COST = {cost}")
    write("teacher/p.py", TEACHER)
    path = list(sys.path)
    found = sweep("problem=teacher/p.py:Step strategy=astar,greedy heuristic=alice/s.py:h,bob/s.py:h")
    assert found.column("h_start") == [1, 2, 1, 2] and found.column("cost") == [100] * 4
    assert sys.path == path and not {"util", "lazy", "kit"} & sys.modules.keys()


def test_a_file_that_changes_folder_does_so_for_itself(sweep, write, tmp_path):
    reads = "def h(problem, state): return int(open('n.txt').read())"
    write("alice/s.py", f"import os\nos.chdir(os.path.dirname(__file__))\n{reads}")
    write("bob/s.py", reads)
    write("alice/n.txt", "1"), write("n.txt", "2"), write("roads.csv", "S,G,5")
    found = sweep("problem=graph problem.file=roads.csv instances=1 heuristic=alice/s.py:h,bob/s.py:h")
    assert found.column("h_start") == [1, 2] and Path.cwd() == tmp_path


def test_a_module_that_the_notebook_imported_is_not_taken_for_a_helper(problems, write, monkeypatch):
    theirs = types.ModuleType("helper")
    theirs.__file__, theirs.GOAL = "/elsewhere/helper.py", 9
    monkeypatch.setitem(sys.modules, "helper", theirs)
    write("helper.py", "GOAL = 2")
    write("counting.py", COUNTING + "\n    from helper import GOAL\n    helped = Count(GOAL)")
    assert problems("problem=counting.py:helped")[0].goal == 2
    assert sys.modules["helper"] is theirs


def test_a_problem_that_draws_from_random_is_the_same_each_time(problems, write):
    write(
        "counting.py",
        COUNTING + "\n    import random\n    big = random.random()\n    made = lambda: Count(big + random.random())",
    )
    first, again, other = (problems(f"problem=counting.py:made seed={seed}")[0].goal for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    "statement",
    [
        "raise ValueError('\\udcd7\\udcf7')",
        "raise search.InputError('\\ud800 \\0')",
        "return ['\\udcd7']",
        "raise type('Odd', (Exception,), {'__str__': lambda self: 1 / 0})()",
        "raise type('Odd', (search.InputError,), {'__str__': lambda self: 1 / 0})()",
        "raise KeyboardInterrupt('x' * 10**6)",
    ],
)
def test_any_text_costs_one_row(sweep, write, statement):
    write("mine.py", f"import search\ndef bad(problem, heuristic):\n    {statement}")
    ours, theirs = sweep("problem=graph problem.file=roads strategy=bfs,mine.py:bad").rows
    assert (ours["status"], theirs["status"]) == ("solved", "error")
    assert 0 < len(theirs["message"].encode()) < 10_000


@pytest.mark.parametrize("setting", ["convention.ties=fifo,lifo", "convention=aima,nilsson", "limits.evaluated=5,9"])
def test_a_setting_that_cannot_reach_an_own_strategy_is_refused_or_runs_it_once(plan, setting):
    with pytest.raises(InputError, match="has no effect on a strategy of your own"):
        plan(f"strategy=EXAMPLES/student.py:my_bfs {setting}")
    configs = plan(f"strategy=astar,EXAMPLES/student.py:my_bfs {setting}").configs
    assert sorted(config.strategy == "astar" for config in configs) == [False, True, True]


def test_the_order_of_moves_does_reach_it(sweep):
    found = sweep("strategy=EXAMPLES/student.py:my_bfs problem.start=123405786 convention.order=LURD,DRUL")
    assert len(set(found.column("expanded"))) == 2
