"""What users of Hydra type, and the config files that they keep."""

import re
import shlex
import time

import pytest

from experiments.cli.commands import run
from experiments.planning.arguments import parse, pasteable
from experiments.planning.composing import Command
from search import InputError

FILES = {
    "my/strategy/w5.yaml": "name: weighted_astar\nweight: 5",
    "my/strategy/w5_back.yaml": "defaults: [w5, _self_]\ndirection: backward",
    "my/strategy/typo.yaml": "name: weighted_astar\nwieght: 5",
    "my/strategy/nameless.yaml": "weight: 5",
    "my/strategy/mine.yaml": "name: mine.py:walk",
    "my/problem/octal.yaml": "name: puzzle\nstart: 012345670\ngoal: 102345678",
    "my/problem/towns.yaml": "defaults: [graph]\nfile: towns.csv\nstart: no\ngoal: 007",
    "my/problem/evil.yaml": "_target_: os.system",
    "my/heuristic/halves.yaml": "name: pdb\npartition: 4-4",
    "my/convention/course.yaml": "preset: aima\nties: fifo",
    "my/towns.csv": "from,to,cost\nno,007,3\n",
    "my/mine.py": "def walk(problem, heuristic): pass",
    "my/lab.yaml": "defaults: [config, {override strategy: w5}, _self_]\ninstances: 2",
    "base.yaml": "strategy: [bfs, astar]\nheuristic: misplaced\ninstances: 3",
    "more.yaml": "# @package _global_\ndefaults: [base, {override /problem: hanoi}, _self_]\ninstances: 4",
    "ready.yaml": "defaults: [admissibility]\ninstances: 2",
    "params.yaml": "hydra:\n  sweeper:\n    params:\n      strategy: bfs,dfs\n  launcher: {n_jobs: 3}",
    "circle.yaml": "defaults: [circle]",
    "absent.yaml": "defaults: [nowhere]",
    "env.yaml": "seed: ${oc.env:HOME}",
    "env_default.yaml": "defaults: ['${oc.env:HOME}']",
    "env_copy.yaml": "hydra: {job: {env_copy: [HOME]}}",
    "search_path.yaml": "hydra: {searchpath: ['pkg://antigravity']}",
    "titled.yaml": "title: '${oc.env:HOME} ??? ${ 100%'",
}


@pytest.fixture(autouse=True)
def files(write):
    for name, text in FILES.items():
        write(name, text)


def options(line):
    return Command(parse(shlex.split(line))).options


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("strategy=w5,weighted_astar", ["weighted_astar manhattan weight=5", "weighted_astar manhattan weight=2"]),
        ("strategy=mine", ["mine.py:walk manhattan"]),
        ("heuristic=zero,halves", ["astar zero", "astar pdb"]),
        ("strategy=bfs convention=default,course", ["bfs convention=default", "bfs convention=course"]),
        ("strategy=choice(bfs,dfs)", ["bfs", "dfs"]),
        ("strategy=glob([?fs,i*fs],exclude=dfs)", ["bfs", "iddfs"]),
        ("heuristic=glob(m*)", ["astar manhattan", "astar misplaced", "astar misplaced_with_blank"]),
        ("experiment=base.yaml ~heuristic", ["bfs", "astar manhattan"]),
        ("+experiment=base.yaml ++strategy=greedy", ["greedy misplaced"]),
        ("experiment=params.yaml", ["bfs", "dfs"]),
        (
            "experiment=ready.yaml ~strategy",
            ["astar misplaced", "astar manhattan", "astar overestimates.py:double_manhattan"],
        ),
    ],
)
def test_what_runs(plan, line, labels):
    assert [config.label for config in plan(f"--config-dir my {line}").configs] == labels


@pytest.mark.parametrize(
    ("line", "weights"),
    [
        ("strategy=w5", [5]),
        ("strategy=w5_back", [5]),
        ("strategy=w5 strategy.weight=3", [3]),
        ("strategy=w5 ~strategy.weight", [2]),
        ("--config-name lab", [5]),
        ("-cn lab strategy=weighted_astar", [2]),
        ("strategy=w5 strategy.weight=range(1.1,1.5,0.1)", [1.1, 1.2, 1.3, 1.4]),
        ("strategy=w5 strategy.weight=range(0.7,1.0,0.1)", [0.7, 0.8, 0.9]),
        ("strategy=w5 strategy.weight=${seed} seed=3,4", [3, 4]),
        ("strategy=w5 problem=hanoi strategy.weight=${problem.pegs}", [3]),
    ],
)
def test_settings(plan, line, weights):
    configs = plan(f"-cd my {line}").configs
    assert [(config.strategy, config.settings["weight"]) for config in configs] == [
        ("weighted_astar", w) for w in weights
    ]


def test_a_problems_option_keeps_its_names_as_text_and_finds_its_file(sweep, plan):
    (row,) = sweep("--config-dir=my problem=towns strategy=ucs").rows
    assert (row["steps"], row["cost"]) == (["no", "007"], 3)
    with pytest.raises(InputError, match="0 is repeated"):  # and was not read as the octal number 2739128
        plan("--config-dir=my problem=octal")


def test_an_experiment_builds_on_another(plan):
    configs = plan("experiment=more.yaml problem.start=random").configs
    assert [(c.dataset.problem, c.dataset.size, c.strategy) for c in configs] == [
        ("hanoi", 4, "bfs"),
        ("hanoi", 4, "astar"),
    ]


def test_the_users_options_are_listed(write, capsys):
    write("good/strategy/w5.yaml", FILES["my/strategy/w5.yaml"])
    assert run(["--config-dir", "good", "--list", "options"]) == 0
    assert re.search(r"strategy=w5 +strategy=weighted_astar strategy.weight=5", capsys.readouterr().out)


def test_hydras_own_keys():
    assert options("hydra.run.dir=a/b").out == options("-m hydra.sweep.dir=a/b").out == "a/b"
    assert options("hydra.run.dir=runs/${now:%Y}/${seed} seed=4").out == f"runs/{time.strftime('%Y')}/4"
    assert options("hydra/launcher=joblib hydra.launcher.n_jobs=3").jobs == options("experiment=params.yaml").jobs == 3
    assert options("hydra.run.dir=${seed}").out == "0"
    assert options("hydra/launcher=joblib hydra.launcher.n_jobs=-1").jobs is None


@pytest.mark.parametrize("line", ["-c job", "--cfg job --resolve", "--cfg", "--cfg=job"])
def test_ways_to_ask_for_the_config(line):
    for arguments in (f"{line} seed=1", f"seed=1 {line}"):
        request = parse(arguments.split())
        assert request.show_config and request.keys == {"seed": "1"}


def test_titles_and_quoted_names_stay_text(plan):
    assert options("experiment=titled.yaml").title == "${oc.env:HOME} ??? ${ 100%"
    assert options("title=${seed} out=${seed}").title == options("out=${seed}").out == "${seed}"
    with pytest.raises(InputError, match=re.escape("'${seed}'")):
        plan("problem=graph \"problem.start='${seed}'\"")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("strategy=typo", "Did you mean 'strategy.weight'?"),
        ("strategy=nameless", "needs a line such as `name"),
        ("problem=evil", "Write name: FILE.py:NAME"),
        ("problem._target_=os.system", "Unknown setting"),
        ("seed=${oc.env:HOME}", "only another key"),
        ("problem.start=${oc.env:HOME}", "only another key"),
        ("seed=${${problem}:HOME}", "only another key"),
        ("hydra.run.dir=${oc.env:HOME}", "only another key"),
        ("experiment=env.yaml", "only another key"),
        ("experiment=env_default.yaml", "is not there"),
        ("experiment=env_copy.yaml", "Leave it out"),
        ("experiment=search_path.yaml", "Type --config-dir"),
        ("experiment=absent.yaml", "nowhere"),
        ("experiment=circle.yaml", "cannot be composed"),
        ("seed=${sede}", "cannot be resolved"),
        ("seed=${repeats} repeats=${seed}", "cannot be resolved"),
        ("seed=interval(0,1)", "write range("),
        ("strategy=glob(nothing*)", "must give 1 to"),
        ("hydra/launcher=submitit_slurm", "backend=dask"),
        ("hydra/sweeper=optuna", "Sweep with commas"),
        ("~sede", "Did you mean 'seed'?"),
        ("~seed=1", "type '~seed'"),
        ("--cfg hydra", "Type --cfg job"),
        ("--config-dir nowhere", "does not exist"),
        ("--config-name", "See --help"),
    ],
)
def test_what_is_refused_says_what_to_type(plan, line, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(f"-cd my {line}")


def test_a_recorded_command_suits_its_shell():
    words = ["searchlab", "strategy=bfs,dfs", "title=实验 1", 'problem.goal="Paris, TX"', "problem.file=a b\\"]
    assert shlex.split(pasteable(words, "posix")) == words
    windows = 'searchlab strategy=bfs,dfs "title=实验 1" "problem.goal=""Paris, TX""" "problem.file=a b\\\\"'
    assert pasteable(words, "nt") == windows
