"""Real sweeps, opened in Chromium and in Firefox."""

import base64
import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reports

ROOT = Path(__file__).parents[2]
GRAPH = """
start: "<b>x</b>"
goal: 武汉
edges: [["<b>x</b>", "$a_1$", 1], ["$a_1$", 武汉, 1], ["<b>x</b>", 武汉, 5]]
h: {"$a_1$": 9}
"""


def python(*arguments, cwd):
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments], cwd=cwd, capture_output=True, encoding="utf-8", check=True
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    (folder / "g.yaml").write_text(GRAPH, encoding="utf-8")
    sweep = ["-m", "problem=graph", "problem.file=g.yaml", "strategy=astar,ucs", "heuristic=table", "lang=zh"]
    done = python(ROOT / "run.py", *sweep, "trace=true", "out=out", cwd=folder)
    assert "Warning" not in done.stderr
    assert "出现的结果：实例 1 (<b>x</b>)" in done.stdout
    return folder / "out"


def test_names_are_shown_as_typed(folder, open_page):
    page = open_page(folder / "report.html")
    assert {"<b>x</b>", "$a_1$"} <= set(page.locator(".drawings pre").all_inner_texts())
    assert "<b>x</b> $a_1$ 武汉" in page.inner_text("#table-runs")
    assert "x" not in page.locator("b").all_inner_texts()
    assert page.evaluate("document.images.length && [...document.images].every(image => image.naturalWidth)")


def test_a_failed_premise_is_shown_with_the_cost_that_followed(folder, open_page):
    card = open_page(folder / "report.html").locator(".not_applicable", has_text="astar_optimal").inner_text()
    assert "不满足的前提" in card
    assert "代价最多超出最优值：3" in card


def test_all_chinese_text_uses_the_embedded_font(folder, open_page):
    page = open_page(folder / "report.html")
    page.evaluate(r"""for (const node of document.querySelectorAll("body *:not(script)"))
        if (node.checkVisibility() && !node.children.length && /\p{sc=Han}/u.test(node.textContent))
            node.classList.add("han")""")
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".han"})["nodeIds"]
    assert len(nodes) > 50
    for node in nodes:
        assert any(
            font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        )


def test_tables_sort_filter_and_print(results_of, open_page):
    costs = {"<i>nine</i>": 9, "many": 10_000, "unknown": None, "eighty": 80}
    results = results_of([{"configuration": k, "cost": v} for k, v in costs.items()], title="</title><u>Lab")
    page = open_page(reports.write_report(results)[-1])
    assert page.title() == page.inner_text("h1") == "</title><u>Lab"
    assert page.locator("h2").first.inner_text() == "Findings"
    table = page.locator("#table-summary")
    names = table.locator("tbody tr:visible td:first-child")
    table.locator("th", has_text="Cost").click()
    assert names.all_inner_texts() == ["<i>nine</i>", "eighty", "many", "unknown"]
    table.locator("th", has_text="Cost").press("Enter")
    assert names.all_inner_texts() == ["many", "eighty", "<i>nine</i>", "unknown"]
    table.locator("input").fill("EIGHT")
    assert names.all_inner_texts() == ["eighty"]
    page.emulate_media(media="print")
    assert not table.locator("input").is_visible()


def test_a_filter_reaches_every_row_and_says_so_in_print(results_of, open_page):
    rows = [{"configuration": f"c{n}", "expanded": 1, "cost": 12_000 + n + 0.4} for n in range(600)]
    page = open_page(reports.write_report(results_of(rows))[-1])
    table = page.locator("#table-summary")
    assert "The first 500 of 600 rows" in table.locator(".count").inner_text()
    for typed in "12590", "12,590", "12590.4":
        table.locator("input").fill(typed)
        table.get_by_text(f"Filtered by “{typed}”: 1 of 600 rows.").wait_for()
        assert table.locator("td:first-child").all_inner_texts() == ["c590"]
    page.emulate_media(media="print")
    assert table.locator(".count").is_visible()


def test_the_page_fits_a_phone_and_a4_and_a_figure_enlarges(folder, open_page):
    page = open_page(folder / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("figure img").first.click()
    assert page.locator("dialog img").bounding_box()["width"] > 1000
    page.keyboard.press("Escape")
    assert not page.locator("dialog img").is_visible()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})  # A4 within its margins
    assert page.evaluate("document.documentElement.scrollWidth") == 688


def test_the_player_fills_a_laptops_window(folder, open_page):
    page = open_page(folder / "report.html")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.locator(".player[data-ready]").press("End")
    box = page.locator(".player").bounding_box()
    assert 0 <= box["x"] <= 30 and 1336 <= box["x"] + box["width"] <= 1366
    assert 0 <= box["y"] <= 10 and 758 <= box["y"] + box["height"] <= 768


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("no firefox on PATH (on Debian: apt-get install firefox-esr)")
    browser = pytest.importorskip("marionette_driver.marionette").Marionette(
        bin=path,
        app="fxdesktop",
        port=0,  # a free one
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"network.dns.disabled": True},
    )
    try:
        browser.start_session()
        browser.timeout.implicit = 120
        yield browser
    finally:
        browser.cleanup()


def test_firefox_opens_it_from_disk_plays_it_and_prints_it(folder, firefox):
    firefox.navigate((folder / "report.html").as_uri())
    button = firefox.find_element("css selector", ".player[data-ready] .next")
    button.click()
    assert firefox.find_element("css selector", ".said").text.startswith("扩展 <b>x</b>。")
    button.send_keys("\ue011  ")  # Home, and Space twice: it plays and pauses, and does not press the button
    assert firefox.find_element("css selector", ".play").text == "播放"
    button.send_keys("\ue011\ue014")  # Home, and the right arrow
    assert firefox.find_element("css selector", ".player output").text == "1 / 3"

    shown = "return [...document.querySelectorAll('h2, figcaption b, .caption b')].map(part => part.textContent)"
    pdf = firefox._send_message("WebDriver:Print", {"background": True}, key="value")  # it has no method for this
    pages = pytest.importorskip("pypdf").PdfReader(io.BytesIO(base64.b64decode(pdf))).pages
    printed = "".join("".join(page.extract_text().split()) for page in pages)
    assert [words for words in firefox.execute_script(shown) if words.replace(" ", "") not in printed] == []
    assert "扩展<b>x</b>" in printed and "上一步" not in printed
    assert sum(len(page.images) for page in pages) >= len(firefox.find_elements("css selector", "figure img")) > 0


def test_the_terminal_imports_no_plotting():
    code = "import sys, reports.terminal; print({'seaborn', 'matplotlib'} & set(sys.modules))"
    assert python("-c", code, cwd=ROOT).stdout.strip() == "set()"


def test_a_closed_pipe_does_not_cost_the_report(folder, tmp_path):
    command = [sys.executable, ROOT / "run.py", "problem=graph", f"problem.file={folder.parent / 'g.yaml'}", "out=out"]
    command += ["trace=true", "instances=1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (tmp_path / "out" / "report.html").exists()
