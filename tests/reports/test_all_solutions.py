import json

from reports import terminal
from reports.sections import all_solutions

RUN = {"configuration": "all_solutions", "dataset": "maze", "status": "solved", "cost": 2}


def test_the_count_is_told_with_its_depth_limit(results_of, told):
    assert "On maze, all_solutions counted 1,092 solutions." in told(results_of([RUN | {"solutions": 1092}]))
    limited = [RUN | {"instance": count, "solutions": count, "strategy.depth_limit": 4} for count in (1, 3)]
    results = results_of(limited)
    assert "On each of 2 instances of maze, all_solutions counted 1 to 3 solutions of at most 4 steps." in told(results)
    assert "数出 1 至 3 个不超过 4 步的解。" in told(results, "zh")


def test_the_kept_solutions_are_listed(results_of, capsys):
    results = results_of([RUN | {"solutions": 2}])
    assert all_solutions.build(results, "en") is None
    lines = [json.dumps({"run": "r0", "steps": steps}) + "\n" for steps in (["S", "G"], ["x"] * 101)]
    (results.folder / "all_solutions.jsonl").write_text("".join(lines))
    (table,) = all_solutions.build(results, "en").tables
    assert table.frame.to_numpy().tolist() == [[1, "S G"], [2, "x " * 100 + "…"]]
    terminal.show(results, "en")
    assert "counted 2 solutions" in capsys.readouterr().out
