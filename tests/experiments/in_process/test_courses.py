"""A student's files in a sweep: those of docs/courses.md, the two modules named `search`, and settings."""

import re
from pathlib import Path

import pytest

from search import InputError

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture(autouse=True)
def files(write):
    for page in ("courses.md", "own-code.md"):
        for name, code in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL):
            write(name, code)


def test_aima(sweep):
    done = sweep("problem=aima/knight.py:Knight strategy=astar,aima/search.py:astar_search")
    assert done.column("cost") == [6, 6]  # a knight's distance from corner to corner
    assert done["admissible"].verdict == "proved"


def test_simpleai(sweep):
    done = sweep("problem=spelling.py:Spelling problem.word=BAD strategy=greedy")
    assert (done.column("steps"), done.column("expanded")) == ([["B", "A", "D"]], [3])


def test_cs188_counts_as_our_convention_does(sweep):
    heuristic = "heuristic=cs188/searchAgents.py:manhattanHeuristic"
    for problem in (f"cs188/searchAgents.py:RoomProblem {heuristic}", "grid problem.file=marsh"):
        strategies = "bfs,cs188/search.py:breadthFirstSearch,astar,cs188/search.py:aStarSearch"
        bfs, their_bfs, astar, their_astar = sweep(f"problem={problem} strategy={strategies} convention=cs188").rows
        assert (bfs["steps"], bfs["expanded"]) == (their_bfs["steps"], their_bfs["expanded"])
        assert (astar["steps"], astar["expanded"]) == (their_astar["steps"], their_astar["expanded"])


def test_a_strategy_without_a_heuristic_runs_once(plan):
    strategies = "cs188/search.py:breadthFirstSearch,cs188/search.py:aStarSearch"
    configs = plan(f"strategy={strategies} heuristic=manhattan,misplaced").configs
    assert [config.heuristic for config in configs] == [None, "manhattan", "misplaced"]


def test_the_courses_own_counter_is_no_change_to_the_problem(sweep, write):
    code = """
        from searchAgents import RoomProblem

        class Counted(RoomProblem):
            _expanded = 0
            heuristicInfo = {}
            def getSuccessors(self, state):
                self._expanded += 1
                return super().getSuccessors(state)

        def h(state, problem):
            return problem.heuristicInfo.setdefault(state, 0)
    """
    write("cs188/more.py", code)
    done = sweep("problem=cs188/more.py:Counted heuristic=cs188/more.py:h")
    assert (done.column("cost"), done.column("changed_problem")) == ([10], [None])


OURS = "class P({base}):\n    start, goal = 0, 1\n    def successors(self, n): return [('up', 1, 7)]\n"
THEIRS = "class P({base}):\n    def __init__(self): super().__init__(0, 1)\n    def actions(self, n): return ['up']\n"
THEIRS += "    def result(self, n, action): return 1\n"
IMPORTS = [
    ("import search", "search.Problem"),
    ("import search as s", "s.Problem"),
    ("from search import Problem", "Problem"),
    ("from search import *", "Problem"),
]


@pytest.mark.parametrize(("line", "base"), IMPORTS)
@pytest.mark.parametrize(("body", "cost"), [(OURS, 7), (THEIRS, 1)], ids=["ours", "theirs"])
def test_beside_a_courses_search_py_a_file_gets_the_one_that_it_is_written_for(sweep, write, line, base, body, cost):
    write("aima/p.py", f"{line}\n{body.format(base=base)}")
    assert sweep("problem=aima/p.py:P strategy=ucs").column("cost") == [cost]


@pytest.mark.parametrize("unrelated", ["raise SystemExit", "print 'old'", "class Graph: pass\nclass Problem: pass"])
def test_an_unrelated_search_py_hides_nothing(sweep, write, unrelated):
    write("search.py", unrelated)
    write("p.py", "import search\nP = search.Graph('romania')")
    assert sweep("problem=p.py:P strategy=ucs").column("cost") == [418]


def test_a_search_py_that_is_written_for_us_imports_the_library(sweep, write):
    write("search.py", "import search\n" + OURS.format(base="search.Problem"))
    assert sweep("problem=search.py:P strategy=ucs").column("cost") == [7]


def test_a_name_of_ours_that_comes_from_elsewhere_is_no_sign(sweep, write):
    write("aima/game.py", "Grid = list")
    write("aima/p.py", "from search import *\nfrom game import Grid\nGrid()\n" + THEIRS.format(base="Problem"))
    assert sweep("problem=aima/p.py:P strategy=ucs").column("cost") == [1]


def test_a_courses_folder_may_be_added_to_the_path(sweep, write):
    write("p.py", "import sys\nsys.path.append('aima')\nfrom search import *\n" + THEIRS.format(base="Problem"))
    assert sweep("problem=p.py:P strategy=ucs").column("cost") == [1]


def test_an_edit_to_the_courses_search_py_makes_new_runs(plan, write):
    before = plan("problem=aima/knight.py:Knight").configs[0].key
    write("aima/search.py", Path("aima/search.py").read_text().replace("c + 1", "c + 2"))
    assert plan("problem=aima/knight.py:Knight").configs[0].key != before


def test_a_heuristics_settings_sweep_and_are_audited_apart(sweep):
    done = sweep("problem=hanoi heuristic=tuned.py:scaled heuristic.k=1,9")
    assert done.column("h_start") == [3, 27]
    assert [verdict.verdict for verdict in done.verdicts if verdict.claim == "admissible"] == ["proved", "refuted"]


def test_a_strategys_settings_sweep_and_each_repeat_has_its_seed(sweep, write):
    code = """
        import search
        def tell(problem, heuristic, weight=2, *, seed, rng):
            search.report_counters(weight=weight, seed=seed, drawn=rng.random())
    """
    write("s.py", code)
    done = sweep("problem=hanoi strategy=s.py:tell strategy.weight=1.5,3 repeats=2")
    assert done.column("own_weight") == [1.5, 1.5, 3, 3]
    assert done.column("own_seed") == [1, 2, 1, 2]
    assert done.column("own_drawn")[:2] == done.column("own_drawn")[2:]
    assert len(set(done.column("own_drawn"))) == 2
    assert done.rows[0]["label"].endswith("weight=1.5")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("strategy=tuned.py:random_walk strategy.stpes=3", "Did you mean 'strategy.steps'"),
        ("heuristic=tuned.py:scaled heuristic.kk=3", "Did you mean 'heuristic.k'"),
        ("strategy=s.py:limited", "set strategy.depth_limit"),
        ("heuristic=s.py:h", "set heuristic.goal"),
        ("strategy=s.py:nothing", r"must be a function of \(problem, heuristic\)"),
    ],
)
def test_bad_settings_are_named(plan, write, line, message):
    write("s.py", "def limited(problem, depth_limit): pass\ndef h(problem, state, goal): pass\ndef nothing(): pass")
    with pytest.raises(InputError, match=message):
        plan(f"problem=hanoi {line}")
