import pytest

import search
from reports.watch import figure
from reports.watch.player import Player
from search.words import say

SHOWN = """panel => ({
    caption: panel.querySelector(".said").textContent,
    tables: Object.fromEntries([...panel.querySelectorAll("table")].map(table =>
        [table.dataset.table, [...table.tBodies[0].rows].map(row => [...row.cells].map(cell => cell.textContent))])),
    nodes: Object.fromEntries([...panel.querySelectorAll("[data-node]")].filter(g => g.style.display != "none").map(g =>
        [g.dataset.node, [g.dataset.marks, ...[...g.querySelectorAll("[data-key]")].map(text => text.textContent)]])),
})"""


@pytest.fixture
def play(open_page, tmp_path):
    def opened(traces, lang="en"):
        (path := tmp_path / "player.html").write_text(Player(traces, lang).html(), encoding="utf-8")
        page = open_page(path)
        page.wait_for_selector("[data-ready]")
        return page

    return opened


def recorded(trace, position, lang):
    step, view = trace.steps[position], trace.view(position)
    return {
        "caption": (f"{step.record['step']}. " if step.record else "") + step.caption[lang],
        "tables": {name: [[say(c, lang) for c in cells] for _, cells in rows] for name, rows in view.tables.items()},
        "nodes": {str(n): [" ".join(d["marks"]), d["label"], str(d.get("number", ""))] for n, d in view.nodes.items()},
    }


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_step_forwards_and_back_is_the_recorded_one(play, lang):
    traces = {name: search.solve(search.Graph("reopening"), name, trace=True).trace for name in ("astar", "idastar")}
    page, last = play(traces, lang), max(len(trace.steps) for trace in traces.values()) - 1
    page.focus(".player")
    for position, key in [(n, "ArrowRight") for n in range(last)] + [(n, "ArrowLeft") for n in range(last, -1, -1)]:
        for panel, trace in zip(page.locator(".panel").all(), traces.values(), strict=True):
            assert panel.evaluate(SHOWN) == recorded(trace, min(position, len(trace.steps) - 1), lang)
        page.keyboard.press(key)


def test_the_controls_the_map_and_the_solution(play):
    page = play({"bfs": search.solve(search.Grid(["S.#", "#.G"]), "bfs", trace=True).trace})

    def coloured():
        return set(
            page.eval_on_selector_all(".scene [data-key]", "all => all.flatMap(s => s.style.fill ? s.dataset.key : [])")
        )

    assert coloured() == {"0,0"}
    page.fill(".slider", "2")
    assert coloured() == {"0,0", "1,0", "1,1"}
    page.select_option(".speed", "50")
    page.click(".play")
    page.wait_for_function("document.querySelector('output').textContent == '4 / 4'")
    assert page.inner_text(".play") == "Play"
    page.select_option(".mode", "solution")
    page.click(".next")
    assert (page.inner_text(".said"), coloured()) == ("1. R → 1,0", {"0,0", "1,0"})


def test_names_stay_text(play, tmp_path):
    names = ["</script><img src=x>", r"$\frac$ 武汉"]
    trace = search.solve(search.Graph([names], *names), "bfs", trace=True).trace
    page = play({names[0]: trace})
    assert (page.inner_text("h3"), page.inner_text("td"), page.locator("img").count()) == (names[0], names[0], 0)
    assert [path.read_bytes()[1:4] for path in figure.export(trace.tree(), tmp_path / "t")] == [b"svg", b"PNG", b"PDF"]
