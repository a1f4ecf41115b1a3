from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from reports.watch import figure, player
from reports.watch.names import shortened
from reports.watch.player import Player
from search.tracing.trace import Trace
from search.words import say, sentences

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
    """The opening of a later round is a part of its first step."""
    place = [0, *(place for place, step in enumerate(trace.steps) if step.record)][position]
    view = trace.view(place)
    steps = trace.steps[place - 1 : place + 1] if place > 1 and trace.steps[place - 1].fresh else [trace.steps[place]]
    return {
        "caption": sentences([step.caption for step in steps])[lang],
        "tables": {name: [[say(c, lang) for c in cells] for _, cells in rows] for name, rows in view.tables.items()},
        "nodes": {str(n): [" ".join(d["marks"]), d["label"], str(d.get("number", ""))] for n, d in view.nodes.items()},
    }


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_step_forwards_and_back_is_the_recorded_one(play, lang):
    traces = {name: search.solve(search.Graph("reopening"), name, trace=True).trace for name in ("astar", "idastar")}
    page, last = play(traces, lang), max(len(trace.records) for trace in traces.values())
    page.focus(".player")
    for position, key in [(n, "ArrowRight") for n in range(last)] + [(n, "ArrowLeft") for n in range(last, -1, -1)]:
        for panel, trace in zip(page.locator(".panel").all(), traces.values(), strict=True):
            assert panel.evaluate(SHOWN) == recorded(trace, min(position, len(trace.records)), lang)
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
    assert (page.inner_text(".said"), coloured()) == ("R: 0,0 → 1,0", {"1,0"})
    assert page.get_attribute(".route", "d") == "M5,5L15,5"


def test_names_stay_text(play, tmp_path):
    names = ["</script><img src=x>", r"$\frac$ 武汉"]
    trace = search.solve(search.Graph([names], *names), "bfs", trace=True).trace
    page = play({names[0]: trace})
    assert (page.inner_text("h3"), page.inner_text("td"), page.locator("img").count()) == (names[0], names[0], 0)
    assert [path.read_bytes()[1:4] for path in figure.export(trace.tree(), tmp_path / "t")] == [b"svg", b"PNG", b"PDF"]


def romania(*strategies, trace=True):
    return {name: search.solve(search.Graph("romania"), name, trace=trace).trace for name in strategies}


def press(page, *keys):
    """The step that these keys lead to."""
    for key in keys:
        page.keyboard.press(key)
    return int(page.input_value(".slider"))


def test_the_keys_work_wherever_tab_has_gone(play):
    page = play(romania("idastar"))
    visited = set()
    for _ in range(25):
        page.keyboard.press("Tab")
        if not (
            focused := page.evaluate("document.activeElement.closest('.player') && document.activeElement.className")
        ):
            break
        visited.add(focused)
        assert press(page, "Home", "ArrowRight", "ArrowRight", "PageDown", "ArrowLeft") == 2
    assert {"next", "slider", "speed", "later", "list"} <= visited


def test_space_plays_and_does_not_repeat_a_button(play):
    page = play(romania("idastar"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.click(".next")
    assert (press(page, " "), page.inner_text(".play")) == (1, "Pause")
    page.clock.run_for(1100)
    assert (press(page, " "), page.inner_text(".play"), press(page, "Enter")) == (3, "Play", 4)


def test_rounds_solution_and_full_screen_by_keyboard(play):
    traces = romania("idastar")
    page = play(traces)
    first = next(record["step"] for record in traces["idastar"].records if record["bound"] == 415)
    assert press(page, *["Shift+ArrowRight"] * 3) == first
    press(page, "ArrowRight", "ArrowRight")
    assert page.inner_text(".status") == "Round 4, bound 415"
    assert press(page, "Shift+ArrowLeft") == first
    press(page, "Shift+ArrowLeft")
    assert page.inner_text(".status") == "Round 3, bound 413"
    page.click(".later")
    assert press(page) == first

    page.focus(".mode")
    press(page, "ArrowDown")
    assert page.inner_text(".said") == "Start: Arad"
    press(page, "ArrowRight", "ArrowRight")
    assert page.inner_text(".said") == "Sibiu → Rimnicu Vilcea"
    press(page, "f")
    page.wait_for_function("document.fullscreenElement?.matches('.player')")


def test_it_fits_a_laptop_and_grows_on_a_projector(play):
    page = play(romania("astar", "bidirectional"))
    heights = []
    for width, height in (1366, 768), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        press(page, "End")
        for part in page.locator(".controls, .said, .scene svg, .list, .legend").all():
            box = part.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= width
            assert 0 <= box["y"] < box["y"] + box["height"] <= height
        assert page.eval_on_selector_all(".scene, .told", "all => all.every(e => e.scrollHeight <= e.clientHeight)")
        page.select_option(".view", "tree")
        label = page.locator("[data-key=label]").first.evaluate("e => e.getAttribute('font-size') * e.getScreenCTM().a")
        heights.append((label, page.locator("td").first.bounding_box()["height"]))
        page.select_option(".view", "map")
    assert min(heights[0]) >= 12
    assert all(large > 1.3 * small for small, large in zip(*heights, strict=True))


def test_a_grid_has_the_legends_colours_and_its_jumps_are_joined(play):
    page = play(
        {"jps": search.solve(search.Grid(["S...#..", ".......", "....#.G"], neighbours=8), "jps", trace=True).trace}
    )
    press(page, "ArrowRight", "ArrowRight")
    cells = set(page.eval_on_selector_all(".scene [data-key]", "all => all.flatMap(cell => cell.style.fill || [])"))
    legend = dict(
        page.eval_on_selector_all(".legend i", "all => all.map(i => [i.dataset.mark, i.style.backgroundColor])")
    )
    assert cells == {legend[mark] for mark in ("open", "closed", "focus")}
    assert page.eval_on_selector(".scene svg", "map => getComputedStyle(map).filter") == "none"
    assert "M15,15L" in page.get_attribute(".jump", "d")
    press(page, "End")
    assert page.eval_on_selector(".route", "line => line.getTotalLength()") == pytest.approx(40 + 20 * 2**0.5, abs=0.01)


@pytest.mark.parametrize(("recorded_steps", "played_steps"), [(3, 100), (100, 3)])
def test_a_shortened_trace_says_so_where_it_ends(play, monkeypatch, recorded_steps, played_steps):
    monkeypatch.setattr(player, "ALL_STEPS", played_steps)
    page = play(romania("astar", trace=recorded_steps))
    assert page.inner_text(".shortened") == ""
    assert press(page, "End") == 3
    assert page.inner_text(".shortened") == "The search went on. The player has only its first 3 steps."


def test_long_names_show_where_they_differ(play):
    names = [f"Warehouse(shelves=((1, 2), (3, 4), (5, 6)), robot={place}, carrying=None)" for place in "AB"]
    page = play({"bfs": search.solve(search.Graph([names], *names), "bfs", trace=True).trace})
    press(page, "ArrowRight")
    assert page.inner_text(".said") == "Expand robot=A. New: robot=B."
    assert page.inner_text(".portrait") == names[0]
    assert "robot=B" in page.text_content(".scene")


@given(st.lists(st.text("ab ,", min_size=20, max_size=40)))
def test_short_names_stay_apart(names):
    short = shortened(names)
    assert len(set(short.values())) == len({name for name in names if len(name) > 24})


def test_traces_of_the_first_format_play(play):
    files = (Path(__file__).parents[1] / "experiments/stored/format_1/traces").glob("*.json")
    traces = {file.stem: Trace.from_json(file.read_text("utf-8")) for file in files}
    page = play(traces)
    assert press(page, "End") == 5
    assert page.locator(".said").all_inner_texts() == [trace.steps[-1].caption["en"] for trace in traces.values()]


def test_a_live_page_mounts_replaces_and_hears_clicks(play):
    page = play(romania("astar"))
    page.evaluate("window.picks = [], document.body.addEventListener('player:pick', event => picks.push(event.detail))")
    mount = "async ([markup, step]) => (await Player.mount(document.body, markup, {step})).step"
    grid = {"bfs": search.solve(search.Grid(["S.#", "#.G"]), "bfs", trace=True).trace}
    assert page.evaluate(mount, [player.markup({"": grid}, "en", trees=False), 99]) == 4
    box = page.locator(".scene rect").first.bounding_box()
    page.mouse.click(box["x"] + 0.8 * box["width"], box["y"] + 0.3 * box["height"])

    page.evaluate("document.body.className = 'quiz'")
    page.evaluate(mount, [player.markup({"": romania("greedy")}, "en"), 2])
    page.locator(".scene").get_by_text("Fagaras").click()
    page.locator("tbody tr").first.press("Enter")
    picks = page.evaluate("picks.map(({name, cell}) => [name, cell])")
    assert picks == [[None, [2, 0]], ["Fagaras", None], ["Fagaras", None]]
    assert (page.locator(".player").count(), page.is_visible(".controls"), press(page, "End")) == (1, False, 2)
