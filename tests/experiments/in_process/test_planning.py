"""What a command means: how things are typed, what a sweep runs, and what is refused."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from experiments.loading.loader import CONF
from experiments.planning.config_files import options_in
from experiments.planning.values import values
from search import STRATEGIES, InputError


def choices(group):
    return options_in(CONF, group)


def labels(plan):
    return [config.label for config in plan.configs]


@pytest.mark.parametrize(
    "typed",
    [
        "012345678",
        "'0 1 2 3 4 5 6 7 8'",
        "0,1,2,3,4,5,6,7,8",
        "'0, 1, 2, 3, 4, 5, 6, 7, 8'",
        "0，1，2，3，4，5，6，7，8",
        "[0,1,2,3,4,5,6,7,8]",
        "[[0,1,2],[3,4,5],[6,7,8]]",
        "'(0, 1, 2, 3, 4, 5, 6, 7, 8)'",
        "012/345/678",
        "012,345,678",
        "_,1,2/3,4,5/6,7,8",
        "x12345678",
        "\"'012345678'\"",
    ],
)
def test_ways_to_type_a_board(problems, typed):
    (puzzle,) = problems(f"-m problem.start={typed} problem.goal={typed}")
    assert puzzle.start == puzzle.goal == tuple(range(9))


@pytest.mark.parametrize(
    ("typed", "goals"),
    [
        ("2,0", [[(2, 0)]]),
        ("[2,0]", [[(2, 0)]]),
        ("'(2, 0)'", [[(2, 0)]]),
        ("[[2,0],[1,1]]", [[(2, 0), (1, 1)]]),
        ("'[(2,0), (1,1)]'", [[(2, 0), (1, 1)]]),
        ("[2,0],[1,1]", [[(2, 0)], [(1, 1)]]),
    ],
)
def test_ways_to_type_cells(problems, write, typed, goals):
    write("room.txt", "S..\n...\n")
    assert [grid.goals for grid in problems(f"problem=grid problem.file=room.txt problem.goal={typed}")] == goals


@pytest.mark.parametrize(
    ("typed", "goals"),
    [
        ("北京", [["北京"]]),
        ("[北京,007]", [["北京", "007"]]),
        ("1,007", [["1"], ["007"]]),
        ("no", [["no"]]),
        ("'New York'", [["New York"]]),
        ("\"Xi'an,Ya'an\"", [["Xi'an"], ["Ya'an"]]),
        ("'\"Paris, TX\"'", [["Paris, TX"]]),
        ("'[\"Paris, TX\", no]'", [["Paris, TX", "no"]]),
    ],
)
def test_names_and_paths_stay_as_typed(problems, write, typed, goals):
    names = ["北京", "007", "1", "no", "New York", "Xi'an", "Ya'an", '"Paris, TX"']
    write("我的 地图/a, b (1).csv", "from,to\n" + "".join(f"武汉,{name}\n" for name in names))
    found = problems(f"problem=graph 'problem.file=我的 地图/a, b (1).csv' problem.start=武汉 problem.goal={typed}")
    assert [graph.goals for graph in found] == goals


@given(
    st.sampled_from(["strategy", "seed", "problem.start", "problem.file", "out"]),
    st.text("[](),'\"{}:$~ 1a\\", max_size=9),
)
def test_any_text_gives_values_or_a_message(key, text):
    try:
        assert values(key, text, choices)
    except InputError as error:
        assert key in str(error)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ["astar manhattan"]),
        ("strategy=bfs，dfs -m", ["bfs", "dfs"]),
        ("strategy=bfs,astar,bfs heuristic=zero,misplaced repeats=3", ["bfs", "astar zero", "astar misplaced"]),
        (
            "strategy=astar,weighted_astar strategy.weight=1.5,2",
            ["astar manhattan", "weighted_astar manhattan weight=1.5", "weighted_astar manhattan weight=2"],
        ),
        ("strategy=bfs,iddfs strategy.depth_limit=range(1,3)", ["bfs", "iddfs depth_limit=1", "iddfs depth_limit=2"]),
        ("strategy.f=g+h,depth+h", ["astar manhattan f=g+h", "astar manhattan f=depth+h"]),
        ("strategy=bfs convention=default,aima", ["bfs convention=default", "bfs convention=aima"]),
        ("strategy=bfs convention.order=LURD,UDLR", ["bfs order=LURD", "bfs order=UDLR"]),
        ("strategy=bfs limits.expanded=10,20", ["bfs expanded=10", "bfs expanded=20"]),
        (
            "heuristic=zero,pdb heuristic.partition=4-4,5-3",
            ["astar zero", "astar pdb partition=4-4", "astar pdb partition=5-3"],
        ),
    ],
)
def test_a_setting_reaches_what_has_it_and_the_rest_runs_once(plan, line, expected):
    assert labels(plan(line)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("seed=1,2", ["puzzle seed=1", "puzzle seed=2"]),
        ("problem.start=123456078,123456708", ["puzzle start=123456078", "puzzle start=123456708"]),
        ("problem=hanoi,queens problem.pegs=3,4", ["hanoi pegs=3", "hanoi pegs=4", "queens"]),
        ("problem=graph problem.file=maze,roads", ["graph file=maze", "graph file=roads"]),
    ],
)
def test_datasets_are_named_by_what_differs(plan, line, expected):
    assert [config.dataset.label for config in plan(line).configs] == expected


def test_a_table_that_cannot_serve_is_skipped(plan):
    found = plan("problem=graph problem.size=20 heuristic=table,zero")
    assert labels(found) == ["astar zero"] and "no estimates" in found.skipped[0]
    found = plan("problem=graph heuristic=table strategy.direction=forward,backward")
    assert len(found.configs) == 1 and "not for a search from it" in found.skipped[0]


def test_a_pair_that_cannot_work_is_skipped_in_a_sweep_and_refused_alone(plan):
    found = plan("problem=EXAMPLES/jugs.py:Jugs strategy=bfs,bidirectional")
    assert labels(found) == ["bfs"] and "needs predecessors" in found.skipped[0]
    with pytest.raises(InputError, match="needs predecessors"):
        plan("problem=EXAMPLES/jugs.py:Jugs strategy=bidirectional")
    found = plan("problem=puzzle,grid heuristic=octile")
    assert [config.dataset.problem for config in found.configs] == ["grid"] and len(found.skipped) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("problem.start=113456780", "tile 1 is repeated and 2 is missing"),
        ("problem.start=123456780 problem.goal=1230", "sizes must match"),
        ("strategy=bfs,astr", "Did you mean 'astar'? Choose from: "),
        ("problem=puzle", "Did you mean 'puzzle'?"),
        ("heuristic=manhatan", "Did you mean 'manhattan'?"),
        ("strategy=bfs heuristic=octile", "Choose from: zero, misplaced, manhattan"),
        ("convention=nilson", "Did you mean 'nilsson'?"),
        ("convention.ties=fif", "Did you mean 'fifo'?"),
        ("convention.tie=fifo", "Did you mean 'convention.ties'?"),
        ("experiment=lectures", "Did you mean 'lecture'?"),
        ("stratgy=bfs", "Did you mean 'strategy'?"),
        ("weight=2", "Did you mean 'strategy.weight'?"),
        ("limits.second=1", "Did you mean 'limits.seconds'?"),
        ("problem.sise=3", "Did you mean 'problem.size'?"),
        ("strategy=weighted_astar strategy.wieght=2", "Did you mean 'strategy.weight'?"),
        ("strategy.weight=2", "It is a setting of weighted_astar, idastar."),
        ("strategy=weighted_astar strategy.weight=heavy", "strategy.weight must be a number"),
        ("problem.file=absent.csv", "'absent.csv' does not exist"),
        ("problem=graph problem.start=Arrad", "Did you mean 'Arad'?"),
        ("experiment=~nobody9/lab", "Unknown experiment"),
        pytest.param("experiment=" + "a" * 300, "Unknown experiment", id="long name"),
        ("heuristic=~nobody9.py:h", "does not exist"),
        ("strategy=[bfs,dfs]", "write strategy=bfs,dfs"),
        ("limits.seconds=[4]", "takes no list"),
        ("instances=0", "instances must be a whole number"),
        ("instances=1,2", "instances takes one value"),
        ("repeats=0", "repeats must be a whole number"),
        ("seed=-1", "seed must be a whole number"),
        ("seed=range(100000000000)", "1 to 10,000 values"),
        ("seed=range(1,5,0)", "seed"),
        ("seed=range(999) limits.expanded=range(999)", "The limit is 100,000"),
        ("instances=10000000 strategy=bfs,dfs", "The limit is 10,000,000"),
        ("limits.seconds=soon", "limits.seconds must be a number"),
        ("lang=fr", "Choose from: en, zh"),
        ("lang=en,zh", "cannot be swept"),
        ("bfs", "is not key=value"),
        ("--lst", "Did you mean '--list'?"),
        ("strategy=", "has no value"),
        ("strategy=bfs strategy=dfs", "strategy=bfs,dfs"),
        ("problem=mine.py", "should be FILE.py:NAME"),
        ("problem=absent.py:Jugs", "'absent.py' does not exist"),
        ("problem=EXAMPLES/jugs.py:Jug", "Did you mean 'Jugs'?"),
        ("problem=EXAMPLES/jugs.py:Jugs problem.bigg=5", "Did you mean 'problem.big'?"),
        ("problem=mine.py:number", "is not a problem"),
        ("problem=mine.py:endless", "Say how many to take"),
        ("problem=broken.py:Jugs", "ZeroDivisionError: division by zero (broken.py, line 2)"),
        ("heuristic=mine.py:short", "A heuristic takes (problem, state)"),
        ("strategy=bfs heuristic=mine.py:shrt", "Did you mean 'short'?"),
        ("strategy=mine.py:number", "must be a function"),
    ],
)
def test_bad_input_is_named(plan, write, line, message):
    write("mine.py", "number = 0\ndef short(): pass\ndef endless():\n    while True: yield 1")
    write("broken.py", "import search\n1 / 0")
    with pytest.raises(InputError, match=re.escape(message)):
        plan(line)


def test_bad_input_exits_with_2_and_creates_nothing(lab):
    done = lab.run("-m", "strategy=bfs,astr", code=2)
    assert not done.stdout and done.stderr.count("\n") == 1 and "Did you mean 'astar'?" in done.stderr
    assert not list(lab.folder.iterdir())


def test_an_experiment_finds_files_beside_it_and_typed_keys_win(plan, problems, write):
    write("my labs/roads.csv", "1,2,5\n2,3,5\n")
    write("my labs/one.yaml", """
        problem: {name: graph, file: roads.csv, start: [1, 2], goal: [2, 3]}
        strategy: [bfs, weighted_astar]
        strategy.weight: [1, 2]
    """)  # fmt: skip
    assert [(g.start, g.goals) for g in problems("'experiment=my labs/one'")] == [("1", ["2", "3"]), ("2", ["2", "3"])]
    assert labels(plan("'experiment=my labs/one.yaml' strategy.weight=3 problem.start=1")) == [
        "bfs",
        "weighted_astar zero",
    ]


@pytest.mark.parametrize("board", ["012345678", "[0, 1, 2, 3, 4, 5, 6, 7, 8]", "[012345678]", "0 1 2 3 4 5 6 7 8"])
def test_a_board_in_an_experiment(problems, write, board):
    write("lab.yaml", f"problem.start: {board}\nproblem.goal: {board}")
    (puzzle,) = problems("experiment=lab.yaml")
    assert puzzle.start == puzzle.goal == tuple(range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[bfs, dfs]", "expected keys"),
        ("seed: 1\nstrategy:", "line 2: strategy needs a value"),
        ("strategy: [{a: b}]", "line 1: strategy needs a value"),
        ("problem.goal: " + "[" * 400 + "1" + "]" * 400, "needs a value"),
        ("sweeps: bfs", "list of mappings"),
        ("sweeps: [{seed: 1}, {lang: zh}]", "Put it at the top"),
        (
            "a: &a [" + "1," * 99 + "]\nb: &b [" + "*a," * 99 + "]\nc: [" + "*b," * 99 + "]",
            "the limit for an experiment",
        ),
    ],
    ids=range(7),
)
def test_a_bad_experiment_is_named(plan, write, text, message):
    write("lab.yaml", text)
    with pytest.raises(InputError, match=message):
        plan("experiment=lab.yaml")


def test_every_strategy_is_an_option():
    assert set(choices("strategy")) >= set(STRATEGIES)


def test_list_says_what_fits_what(lab):
    listed = lab.run("--list").stdout
    assert re.search(r"jps +跳点搜索 +grid ", listed) and re.search(r"octile .* grid", listed)
    assert all(
        name in listed for group in ("problem", "strategy", "heuristic", "experiment") for name in choices(group)
    )


def test_cfg_shows_the_runs_and_creates_nothing(lab):
    shown = yaml.safe_load(lab.run("strategy=bfs,weighted_astar", "strategy.weight=3", "--cfg").stdout)
    assert [run["strategy"].get("weight") for run in shown["runs"]] == [None, 3]
    assert not list(lab.folder.iterdir())


def test_a_file_with_no_problem_named_is_said_to_be_read_as_boards(plan):
    with pytest.raises(InputError, match="as in problem=graph"):
        plan("problem.file=romania")


def test_redirected_chinese_is_not_turned_into_question_marks(lab):
    assert "宽度优先" in lab.run("--list", "strategies", env={"PYTHONIOENCODING": "cp1252"}).stdout
