"""The report and the terminal, for sweeps of every shape."""

import re

import numpy as np
import pytest
from matplotlib.colors import to_hex

import reports
from reports import figures, plots, statistics, terminal
from reports.sections import textbook

pytestmark = pytest.mark.filterwarnings("error")


def grid(row, labels="ab", instances=6):
    return [
        {"configuration": c, "instance": i} | row(k + 1, i)
        for k, c in enumerate(labels)
        for i in range(1, instances + 1)
    ]


def path(k, i):
    costs = {"cost": k * i, "depth": k * i, "optimal_cost": i, "optimal": k == 1}
    return costs | {"expanded": k * 3**i, "generated": k * 4**i, "peak_stored": 3**i}


def local(k, i):
    return {"family": "local", "instance": 1, "repeat": i, "cost": -k * i, "evaluated": 1000}


SHAPES = {
    "one run": (grid(path, "a", 1), {"overview"}),
    "start is goal": (grid(lambda k, i: path(k, 0) | {"expanded": 0}), {"overview", "effort"}),
    "none solved": (grid(lambda k, i: {"status": "timeout", "expanded": 5}), {"overview"}),
    "only errors": (grid(lambda k, i: {"status": "error", "seconds": None, "message": "oops"}), {"overview"}),
    "nothing in common": (
        grid(lambda k, i: path(k, i) if (k + i) % 2 else {"status": "stuck"}),
        {"overview", "effort"},
    ),
    "huge costs": (grid(lambda k, i: path(k, i) | {"family": "andor", "cost": 2**80 * i}), {"overview", "effort"}),
    "long labels": (
        grid(lambda k, i: path(k, 2 * i) if i > 1 else {"status": "memory_limit"}, ["a" * 36]),
        {"overview", "effort"},
    ),
    "games": (grid(lambda k, i: {"family": "games", "value": i - 3, "evaluated": k * i}), {"overview", "effort"}),
    "repeats": (grid(local), {"overview"}),
    "two families": (grid(local) + grid(path, "c", 1), {"overview"}),
    "a lecture": (grid(lambda k, i: path(k, i) | {"dataset": f"d{i}", "instance": 1}), set()),
}


@pytest.mark.parametrize(("shape", "lang"), [(shape, ["en", "zh"][n % 2]) for n, shape in enumerate(SHAPES)])
def test_a_sweep_gets_the_figures_that_apply(results_of, capsys, shape, lang):
    rows, drawn = SHAPES[shape]
    results = results_of(rows)
    terminal.show(results, lang)
    written = reports.write_report(results, lang)
    for kind in ".png", ".pdf":
        assert {file.stem for file in written if file.suffix == kind} == drawn
    assert {"summary.csv", "summary.md", "summary.tex", "report.html"} <= {file.name for file in written}
    printed = capsys.readouterr()
    prose = re.sub(r"base64,[^\")]*|<script>.*", "", written[-1].read_text("utf-8"), flags=re.DOTALL)
    assert not re.search(r"\b(nan|None|NA)\b", printed.out + prose)
    assert not printed.err
    assert max(map(len, printed.out.splitlines())) <= 100


def test_each_distinct_error_is_told_once(results_of, capsys):
    rows = grid(lambda k, i: {"status": "error", "message": f"Traceback\n[red]fault {k}"})
    terminal.show(results_of(rows, skipped=["jps on puzzle: needs a grid"], planned=20, title="Lab 1"), "en")
    printed = capsys.readouterr().out
    for text in "[red]fault 1", "[red]fault 2", "needs a grid", "12 of the 20", "Lab 1":
        assert printed.count(text) == 1


def test_each_solution_of_one_instance_is_printed(results_of, capsys, tmp_path):
    results = results_of([{"configuration": "ucs", "cost": 8}, {"configuration": "bfs", "cost": 9}])
    (tmp_path / "solutions.jsonl").write_text('{"run": "r0", "steps": "ACDE"}\n{"run": "r1", "steps": "ABE"}\n')
    terminal.show(results, "en")
    assert "Solution (ucs): A C D E\nSolution (bfs): A B E\n" in capsys.readouterr().out


def test_a_terminal_wraps_at_spaces_and_a_pipe_not_at_all(results_of, capsys, monkeypatch):
    reason = " ".join(["283104765"] * 200)
    terminal.show(results := results_of([], skipped=[reason]), "en")
    assert reason in capsys.readouterr().out
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    terminal.show(results, "en")
    printed = capsys.readouterr().out
    assert printed.count("283104765") == 200
    assert max(map(len, printed.splitlines())) <= 80


def test_a_sweep_stopped_before_any_run_says_so(results_of, capsys):
    terminal.show(results_of([], planned=60), "en")
    assert "0 of the 60" in capsys.readouterr().out


def test_a_configuration_keeps_its_colour_and_a_setting_is_plotted(results_of):
    rows = grid(lambda k, i: path(k, i) | {"strategy.weight": k}, ["w weight=1", "w weight=2"])
    results = results_of(rows, configurations=["absent", "w weight=1", "w weight=2"])
    bars = [to_hex(bar.get_facecolor()) for bar in plots.overview(results).axes[2].patches]
    assert bars == [to_hex(line.get_color()) for line in plots.effort(results).axes[1].lines]
    joining, *dots = plots.setting(results, "strategy.weight").axes[1].lines
    assert bars == [to_hex(dot.get_color()) for dot in dots]
    assert joining.get_xydata().tolist() == [[1, 3.5], [2, 7]]  # the mean cost of instances 1 to 6


def test_every_configuration_has_its_own_mark(results_of):
    results = results_of([], configurations=[f"c{n}" for n in range(400)])
    keys = figures.legend_keys(results, results.sweep["configurations"])
    assert len({(key.get_color(), str(key.get_marker())) for key in keys}) == 400


def test_own_counters_are_shown_as_the_strategys_word(results_of, capsys):
    results = results_of(grid(lambda k, i: path(k, i) | {"own_conflicts": 70 + i}))
    terminal.show(results, "en")
    assert re.search(r"conflicts \(self-reported\)\n.* 73\.5\n", capsys.readouterr().out)
    assert plots.overview(results).axes[-1].get_title("left") == "conflicts (self-reported)"


def test_the_textbooks_figures_are_shown_for_the_8_puzzle_only(results_of):
    labels = ["bfs", "astar misplaced", "astar manhattan"]
    rows = grid(lambda k, i: {"problem": "puzzle", "depth": 12, "generated": 100 * k + i}, labels, 3)
    audit = {"dataset": "p", "admissible": {"checked": 181440}}
    [table] = textbook.build(results_of(rows, studies=[audit]), "en").tables
    assert table.values()[0][:8] == [12, 3, 102, 2672, 202, 279, 302, 84]
    assert textbook.build(results_of(rows), "en") is None


def test_100000_runs_make_a_small_page(results_of):
    noise = iter(np.random.default_rng(0).lognormal(size=100_008).tolist())
    labels = [f"weighted_astar manhattan weight={k}" for k in range(12)]
    rows = grid(lambda k, i: path(k, 1 + i % 20) | {"expanded": int(next(noise) * k * 2 ** (i % 20))}, labels, 8334)
    assert reports.write_report(results_of(rows))[-1].stat().st_size < 3_000_000


def queens_in_two_families():
    placed = [
        {"configuration": c, "instance": 1, "cost": 8, "optimal_cost": 8, "expanded": n}
        for c, n in [("a", 5), ("b", 9)]
    ]
    return placed + grid(lambda k, i: local(k, i) | {"cost": 0, "optimal_cost": 0}, labels="cd")


def test_costs_that_mean_different_things_are_not_compared(results_of):
    pairs = statistics.pairs(*results_of(queens_in_two_families()).comparisons.values())
    assert not {"a", "b"} & set(pairs[pairs["measure"] == "cost"][["a", "b"]].to_numpy().ravel())


def test_one_run_is_not_counted_once_for_each_repeat_of_another(results_of):
    pairs = statistics.pairs(*results_of(queens_in_two_families()).comparisons.values())
    (pair,) = pairs[pairs["measure"] == "expanded"].itertuples()
    assert (pair.n, pair.ratio) == (1, pytest.approx(5 / 9)) and np.isnan(pair.p)


def test_a_stuck_climb_counts_against_optimality(results_of, told):
    def climb(k, i):
        return local(k, i) | {
            "cost": i % 2,
            "optimal_cost": 0,
            "optimal": not i % 2,
            "status": "stuck" if i % 2 else "solved",
        }

    assert "Missed the optimum: a (in 3 of 6 checked runs)." in told(results_of(grid(climb, labels="a")))
