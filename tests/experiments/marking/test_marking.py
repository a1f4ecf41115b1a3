"""Whole classes are marked by the real command. Which submissions are right is known from how they were written."""

import json
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments.cli.commands import run
from experiments.loading.loader import ObjectLoader
from experiments.marking.exam import Case
from experiments.marking.graphs import Trap
from experiments.marking.orders import ORDERS
from experiments.marking.paths import PathExam
from experiments.marking.planning import plan_marking, students
from experiments.planning.arguments import parse
from experiments.planning.composing import Command
from experiments.running import apart
from experiments.specs import to_json
from search.words import both
from tests.experiments.marking import classes
from tests.experiments.marking.classes import ASTAR, CLOSED, GREEDY, IDASTAR, QUEUE, RECURSIVE, UCS, edit

CLASS = "strategy=class/*.py:solve"


def marks(lab, *arguments, out="out"):
    done = lab.run(*arguments, f"out={out}")
    return {row["student"]: row for row in lab.rows(out, "marks.csv")}, done


def assert_marked(rows, right, wrong):
    assert {name for name, row in rows.items() if row["verdict"] == "pass"} == set(right)
    for name, (_, words) in wrong.items():
        assert rows[name]["verdict"] == "fail"
        assert rows[name]["reason"]
        assert words in rows[name]["reason"], name


@pytest.fixture
def examined(tmp_path, monkeypatch):
    """Marks in this process, and gives each submission's record."""
    monkeypatch.chdir(tmp_path)

    def examine(submissions, *arguments):
        classes.write(tmp_path / "class", submissions)
        marking = plan_marking(Command(parse(list(arguments))), {})
        records = {}
        for student, job in zip(students(list(marking.jobs)), marking.jobs.values(), strict=True):
            record = records[student] = {}
            job.extra(job, ObjectLoader(marking.planner.files.snapshot), record.update)
        return json.loads(to_json(records))

    return examine


def passing(records):
    return {name for name, record in records.items() if record.get("passed")}


def test_a_class_of_astar(lab):
    classes.write(lab.folder / "class", classes.astar_class() | {"=1+<i>": ASTAR})
    rows, _ = marks(lab, CLASS, "mark=astar")
    assert_marked(rows, [*classes.RIGHT, "'=1+<i>"], classes.WRONG)

    def page(name):
        return (lab.folder / "out" / rows[name]["feedback"]).read_text("utf-8")

    assert "&lt;b&gt;at&lt;/b&gt; S" in page("chatty")
    assert "<i>" not in page("'=1+<i>")
    assert "last words" in page("dies")
    assert "<svg" in page("early_goal")
    assert "A (f=2), G (f=5)" in page("early_goal")

    lab.write("class/ucs.py", ASTAR)
    rows, done = marks(lab, CLASS, "mark=astar", "lang=zh")
    assert "; 1 to go" in done.stderr
    assert rows["ucs"]["verdict"] == "pass"
    assert "应先取出 A (f=2)" in page("early_goal")
    assert run([f"report={lab.folder / 'out'}"]) == 2


def test_code_that_does_not_end_and_helpers_that_change(lab):
    lab.write("class/hangs/work.py", "def solve(problem, heuristic):\n    print('begun')\n    while True: pass\n")
    lab.write("class/floods/work.py", "while True: print('again')\n")
    for name, text in ("ann", ASTAR), ("bo", UCS):
        lab.write(f"class/{name}/work.py", "from util import solve\n")
        lab.write(f"class/{name}/util.py", text)
    command = "strategy=class/*/work.py:solve", "mark=astar", "limits.seconds=2"
    rows, _ = marks(lab, *command)
    assert_marked(rows, ["ann"], {"hangs": ("", "did not return"), "floods": ("", "did not return")})
    assert "begun" in (lab.folder / "out/feedback/hangs.html").read_text("utf-8")
    assert 10_000 < (lab.folder / "out/feedback/floods.html").stat().st_size < 50_000

    lab.write("class/bo/util.py", ASTAR)
    rows, done = marks(lab, *command)
    assert "; 1 to go" in done.stderr
    assert rows["bo"]["verdict"] == "pass"


def test_a_class_of_alpha_beta(lab):
    wrong = {name: text for name, (text, _) in classes.WRONG_GAMES.items()}
    classes.write(lab.folder / "class", classes.RIGHT_GAMES | wrong)
    rows, _ = marks(lab, CLASS, "mark=alphabeta")
    assert_marked(rows, classes.RIGHT_GAMES, classes.WRONG_GAMES)


def test_minimax_evaluates_every_leaf(examined):
    assert passing(examined({"all": classes.MINIMAX, "prunes": classes.ALPHABETA}, CLASS, "mark=minimax")) == {"all"}


SEARCHES = {
    "bfs": QUEUE,
    "bfs_early": edit(
        QUEUE,
        "seen.add(child)",
        "seen.add(child)\n                if problem.is_goal(child): return actions + [action]",
    ),
    "dfs": edit(QUEUE, "pop(0)", "pop()"),
    "dfs_closed": edit(CLOSED, classes.F, "-len(actions)", "next(ticket)", "-next(ticket)", "g + cost", "0"),
    "dfs_recursive": RECURSIVE,
    "ucs": UCS,
    "ucs_closed": edit(CLOSED, classes.F, "new"),
    "greedy": GREEDY,
    "greedy_closed": edit(CLOSED, classes.F, "heuristic(child)"),
    "astar": ASTAR,
    "weighted_astar": edit(ASTAR, classes.F, "new + 2 * heuristic(child)"),
    "idastar": IDASTAR,
    "idastar_tree": edit(IDASTAR, "child not in path and ", ""),
    "iddfs_tree": edit(IDASTAR, "g + heuristic(path[-1])", "len(path)", "child not in path and ", ""),
    "iddfs": edit(IDASTAR, "g + heuristic(path[-1])", "len(path)"),
}


@pytest.mark.parametrize("name", ["bfs", "dfs", "ucs", "greedy", "astar", "weighted_astar", "idastar", "iddfs"])
def test_each_strategy_passes_as_itself_alone(examined, name):
    assert passing(examined(SEARCHES, CLASS, f"mark={name}")) == {one for one in SEARCHES if one.startswith(name)}


def test_a_depth_limit(examined):
    limited = edit(RECURSIVE, "heuristic)", "limit=50)", "if child not", "if len(path) <= limit and child not")
    submissions = {
        "right": limited,
        "too_deep": edit(limited, "<= limit", "<= limit + 1"),
        "too_shallow": edit(limited, "<= limit", "< limit"),
        "no_limit": RECURSIVE,
        "bfs": edit(QUEUE, "heuristic)", "limit)", "if child not", "if len(actions) < limit and child not"),
    }
    assert passing(examined(submissions, CLASS, "mark=bounded_dfs")) == {"right"}


def test_a_search_from_both_ends(examined):
    submissions = {
        "right": classes.BIDIRECTIONAL,
        "smaller_side": edit(classes.BIDIRECTIONAL, "tops[1][0] < tops[0][0]", "len(opened[1]) < len(opened[0])"),
        "first_meeting": edit(classes.BIDIRECTIONAL, " and min(met)[0] <= tops[0][0] + tops[1][0]", ""),
        "ucs": UCS,
    }
    assert passing(examined(submissions, CLASS, "mark=bidirectional")) == {"right", "smaller_side"}


def test_functions_of_a_board(examined):
    rules = (Path(__file__).parents[2] / "search/games/course_board.py").read_text("utf-8")
    pruning = rules + classes.ON_A_BOARD
    submissions = {
        "prunes": pruning,
        "all": edit(pruning, "alpha >= beta", "False"),
        "always_x": edit(pruning, "1 if player(board) == X else -1", "1"),
    }
    assert passing(examined(submissions, CLASS, "mark=alphabeta")) == {"prunes"}


@st.composite
def graphs_with_estimates(draw):
    """Small whole costs make many ties, and h is any share of the true cost."""
    nodes = st.sampled_from("SABCDG")
    costs = draw(st.dictionaries(st.tuples(nodes, nodes), st.integers(1, 4), min_size=8, max_size=20))
    edges = [(*ends, cost) for ends, cost in (costs | {("S", "G"): 12}).items() if ends[0] != ends[1]]
    graph = nx.DiGraph([(tail, head, {"weight": cost}) for tail, head, cost in edges])
    true = nx.shortest_path_length(graph, target="G", weight="weight")
    return Trap(both("", ""), edges, {node: draw(st.integers(0, true.get(node, 9))) for node in graph})


RIGHT_SEARCHES = [*SEARCHES.items()]
RIGHT_SEARCHES += [("astar", text) for name, text in classes.RIGHT.items() if name != "tries_itself"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(graphs_with_estimates())
def test_no_right_search_departs_on_any_graph(trap):
    for name, text in RIGHT_SEARCHES:
        standard = next(standard for standard in ORDERS if name.startswith(standard))
        exec(text, module := {})
        exam = PathExam(standard, [], dict.fromkeys(["seconds", "expanded", "memory_mb"]), {}, {})
        loader = SimpleNamespace(function=lambda _, solve=module["solve"]: solve)
        case = Case("", trap.about, trap.problem, trap.estimate, trap=trap)
        assert "fault" not in exam.examine(mock.Mock(), case, loader, lambda: True), text


def test_who_may_leave_closed_nodes_closed(examined):
    cs188 = edit(
        CLOSED,
        *("problem.start", "problem.getStartState()", "is_goal", "isGoalState"),
        *("action, child, cost in problem.successors", "child, action, cost in problem.getSuccessors"),
        *("heuristic(child)", "heuristic(child, problem)", "return None", "return []"),
    )
    submissions = {"ours": CLOSED, "cs188": cs188, "cs188_greedy": edit(cs188, "new + heuristic", "heuristic")}
    assert passing(examined(submissions, CLASS, "mark=astar")) == {"cs188"}
    assert passing(examined(submissions, CLASS, "mark=astar", "convention.reopen=false")) == {"ours", "cs188"}


def test_the_teachers_problems_and_ceiling(examined):
    submissions = {"right": ASTAR, "short_sighted": edit(ASTAR, "while frontier", "while 0 < len(frontier) < 30")}
    puzzle = CLASS, "mark=astar", "problem=puzzle", "problem.start=724506831", "problem.goal=012345678"
    assert passing(examined(submissions, *puzzle)) == {"right"}
    assert "after 20 expansions" in examined(submissions, *puzzle, "limits.expanded=20")["right"]["fault"]["en"]


def test_a_class_of_heuristics(lab):
    lab.write("roads.txt", "S A 1\nA G 4\nS B 1\nB C 1\nC G 9\n")
    tables = {
        "exact": {"S": 5, "A": 4, "B": 6, "C": 7},
        "zero": {},
        "too_high": {"A": 5},
        "jumpy": {"S": 5},
        "not_zero": {"G": -1},
    }
    template = "def h(state, problem):\n    return {}.get(state, 0)\n"
    classes.write(lab.folder / "class", {name: template.format(table) for name, table in tables.items()})
    graph = "problem=graph", "problem.file=roads.txt", "problem.start=S", "problem.goal=G"
    rows, _ = marks(lab, "heuristic=class/*.py:h", "mark=heuristic", *graph)
    wrong = {"too_high": "at A, h is 5 but the true cost is 4", "jumpy": "not consistent", "not_zero": "must be 0"}
    assert_marked(rows, ["exact", "zero"], {name: ("", words) for name, words in wrong.items()})
    assert [(rows[name]["rank"], rows[name]["expanded"]) for name in ("exact", "zero")] == [("1", "2"), ("2", "4")]


def test_a_pattern_sweeps_the_files_that_load(lab):
    classes.write(lab.folder / "class", {"ann": ASTAR, "bo": UCS, "cy": "def solve(:"})
    done = lab.run(CLASS, "problem=graph", "problem.file=romania", "out=out", "report=false")
    assert [row["cost"] for row in lab.rows()] == ["418", "418"]
    assert "SyntaxError" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["strategy=nobody/*.py:f", "mark=astar"], "No file matches"),
        (["strategy=nobody.py:f", "mark=astar"], "does not exist"),
        (["strategy=bfs", "mark=astar"], "marks files"),
        ([CLASS, "mark=a*"], "Did you mean 'astar'"),
        ([CLASS, "mark=astar", "limits.expanded=1,2"], "one standard"),
        ([CLASS, "mark=astar", "strategy.weight=3"], "Unknown setting"),
        ([CLASS, "mark=astar", "convention.reopen=maybe"], "convention.reopen"),
        ([CLASS, "mark=astar", "problem=nim"], "does not apply"),
    ],
)
def test_bad_input(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    classes.write(tmp_path / "class", {"ann": ASTAR})
    assert run(arguments) == 2
    assert words in capsys.readouterr().err


def test_where_there_is_no_fork(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(apart, "FORKS", False)
    classes.write(tmp_path / "class", {"chatty": classes.RIGHT["chatty"]})
    marking = plan_marking(Command(parse([CLASS, "mark=astar"])), {})
    (job,) = marking.jobs.values()
    record = json.loads(apart.perform(job, marking.planner.loader, 2048, lambda: None).record)
    assert record["passed"]
    assert record["printed"].startswith("<b>at</b> S")
