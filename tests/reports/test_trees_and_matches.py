from math import inf

import pytest

import search
from reports import matches, plots, terminal
from reports.sections import games, runs, solution_trees, statistics, summary
from reports.watch.player import Player
from search.andor.tracing.pictures import solution_tree

GAME = {"family": "games", "evaluated": 3}


def test_a_match_counts_for_both_sides(results_of, told, capsys):
    played = [("a", "b", [1, 1]), ("a", "b", [0, -1]), ("b", "c", [None, -1])]
    studies = [{"kind": "match", "dataset": "p", "configuration": a, "rival": b, "outcomes": o} for a, b, o in played]
    results = results_of([GAME | {"configuration": name} for name in "abc"], studies=studies)
    assert matches.standings(results).drop(columns="dataset").to_numpy().tolist() == [
        ["c", 1, 0, 0, 1, 100],
        ["a", 2, 1, 1, 0, 62.5],
        ["b", 1, 1, 3, 1, 30],
    ]
    assert matches.pairs(results).set_index(["configuration", "rival"]).loc["b", "a"]["losses"] == 2
    assert "c scored most (100%)" in told(results)
    terminal.show(results, "en")
    assert "62.5" in capsys.readouterr().out


def test_values_and_moves(results_of):
    results = results_of([GAME | {"configuration": "a", "value": -1, "move": "007", "exact": False}])
    assert games.build(results, "zh").tables[0].cells() == [["1", "a", "-1", "007", "3"]]


@pytest.mark.parametrize(("exact", "heading", "other"), [(True, "Value", "Estimate"), (False, "Estimate", "Value")])
def test_an_estimate_is_never_shown_as_a_value(results_of, told, capsys, exact, heading, other):
    results = results_of([GAME | {"configuration": "a", "value": 12, "exact": exact}])
    terminal.show(results, "en")
    pages = [section.build(results, "en").tables[0].markdown() for section in (summary, games, runs)]
    for text in capsys.readouterr().out, *pages:
        assert heading in text and other not in text and "12" in text
    assert f"{heading.lower()} 12" in told(results)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("values", "mean"), [([inf, 1], " ∞"), ([-inf], "-∞"), ([inf, -inf], "±∞")])
def test_infinite_values_are_shown(results_of, capsys, values, mean):
    rows = [GAME | {"configuration": "a", "instance": n, "value": v, "exact": True} for n, v in enumerate(values)]
    terminal.show(results_of(rows), "en")
    assert mean in capsys.readouterr().out


def test_equal_solution_trees_are_drawn_once(results_of):
    result = search.solve(search.AndOrGraph.read("costs"), "aostar")
    tree = solution_tree(result.problem, result.solution).to_json()
    study = {"kind": "solution", "dataset": "p", "instance": "1", "cost": 8, "tree": tree}
    results = results_of([{"configuration": "a"}], studies=[study | {"configuration": name} for name in ("a", "<b>")])
    html = solution_trees.build(results, "en").html
    assert (html.count("<svg"), "Cost 8, found by a, &lt;b&gt;" in html) == (1, True)


def test_the_player_shows_the_hope_tree_and_the_cut(open_page, tmp_path):
    traces = {
        "AO*": search.solve(search.AndOrGraph.read("hope_tree"), "aostar", levels=2, trace=True).trace,
        "α-β": search.solve(search.GameTree([[3, 5], [3, 1]]), "alphabeta", trace=True).trace,
    }
    (path := tmp_path / "player.html").write_text(Player(traces).html(), encoding="utf-8")
    page = open_page(path)
    page.wait_for_selector("[data-ready]")

    def names(mark):
        return page.locator(f"[data-marks~={mark}] text:not([data-key])").all_text_contents()

    page.fill(".slider", "1")
    assert (sorted(names("hope")), names("cut")) == (["D", "E", "F", "S0"], [])
    page.fill(".slider", "2")
    assert sorted(names("hope")) == ["A", "B", "C", "S0"]
    page.click(".last")
    assert (names("hope"), names("cut"), names("principal")) == ([], ["1"], ["MAX", "MIN", "3"])


def test_the_generic_sections_do_not_read_a_game_as_a_path(results_of, told):
    runs = [
        GAME | {"configuration": f"d{d}", "instance": i, "depth": d, "evaluated": d, "generated": 9, "optimal_cost": i}
        for d in (2, 4)
        for i in range(6)
    ]
    results = results_of(runs)
    assert "depth" not in plots.effort(results).caption
    assert "fewest" not in told(results)
    assert "Mean b*" not in statistics.build(results, "en").tables[-1].headers
