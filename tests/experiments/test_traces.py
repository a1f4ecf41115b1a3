from experiments.cli import commands
from experiments.judging import traced_runs
from experiments.specs import Config, Dataset, run_job

REOPENING = "problem=graph", "problem.file=reopening"


def test_traces_and_an_answer_are_kept_for_a_later_report(lab):
    answer = lab.write("mine.txt", "S\nB\nA\nG\n")
    arguments = *REOPENING, "strategy=astar", "out=out", "report=false"
    printed = lab.run(*arguments, "trace=true", "answer=mine.txt", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Reopened, by a better path: B" in printed.stdout
    assert "convention.reopen=false" in printed.stdout
    assert "seaborn" not in printed.stderr
    steps = lab.rows(name=f"traces/{lab.rows()[0]['run']}.csv")
    assert [row["node"] + row["f"] for row in steps] == ["S0", "B3", "A5", "B2", "G5"]

    answer.unlink()
    lab.run("report=out", "lang=zh")
    page = (lab.folder / "out/report.html").read_text("utf-8")
    assert "顺序从第 4 步起不一致" in page
    assert 'class="player"' in page
    assert {path.suffix for path in lab.folder.glob("out/figures/tree_*")} == {".svg", ".png", ".pdf"}
    assert "重新打开" in (lab.folder / "out/tables/steps_1_astar_table.tex").read_text("utf-8")

    lab.run(*arguments)
    assert not [*lab.folder.glob("out/traces/*"), *lab.folder.glob("out/figures/*")]


def test_a_missing_answer_is_bad_input(lab):
    assert "lost.txt" in lab.run(*REOPENING, "answer=lost.txt", code=2).stderr
    assert not [*lab.folder.iterdir()]


def test_a_folder_is_not_reported_on_as_if_for_another_answer(capsys):
    assert commands.run(["report=out", "answer=S A G"]) == 2
    assert "answer cannot be changed here" in capsys.readouterr().err


def test_whole_instances_come_first():
    configs = [Config(Dataset("p", {}, 0, None), "paths", name, {}, None, {}, {}, None, name) for name in "abc"]
    runs = [(run_job(config, place, 0), {}) for config in configs for place in range(5)]
    assert [job.place for job, _ in traced_runs.first_instances(runs, 8)] == [0, 0, 0, 1, 1, 1]
    assert len(traced_runs.first_instances(runs, 2)) == 2


def test_the_fifth_strategy_has_its_tree_and_tables(lab):
    lab.run(*REOPENING, "strategy=bfs,dfs,ucs,greedy,astar", "trace=true", "out=out")
    assert (lab.folder / "out/figures/tree_5_astar_table.svg").is_file()
    assert (lab.folder / "out/tables/steps_5_astar_table.csv").is_file()
