"""The playground, used with the mouse. One `searchlab --play` serves all the tests."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import reports
from experiments.cli.commands import run

expect = pytest.importorskip("playwright.sync_api").expect

ROOT = Path(__file__).parents[2]
PATIENCE = 120_000  # milliseconds: a loop may have to be compiled
OWN = """
import os, time
import search

class Doubling(search.Problem):
    start, goal = 1, 10
    def successors(self, n):
        return [(move, m, 1) for move, m in (("+1", n + 1), ("x2", 2 * n)) if m <= 10]

def guess(problem, state):
    {}
"""


@pytest.fixture(scope="module")
def own_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("playground") / "mine.py"
    path.write_text(OWN.format("return 0"))
    return path


@pytest.fixture(scope="module")
def address(chromium, own_file):
    command = [sys.executable, ROOT / "run.py", "--play", own_file.name, "port=0", "browser=false"]
    with subprocess.Popen(command, cwd=own_file.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def page(chromium, address):
    """A script's error, or a request to another address, fails the test."""
    context = chromium.new_context(viewport={"width": 1366, "height": 768})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith((address, "blob:")) or faults.append(request.url))
    page.goto(address)
    settle(page)
    yield page
    context.close()
    assert not faults


def settle(page):
    page.wait_for_selector("body[data-busy=false]")


def go_to(page, mode, drawing="#canvas svg"):
    page.click(f"nav [data-mode={mode}]")
    page.wait_for_selector(drawing)


def shows(page, *texts, where="#figures p"):
    expect(page.locator(where)).to_contain_text(list(texts), use_inner_text=False)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def cell(page, x, y):
    to_screen = "(svg, [x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = page.eval_on_selector("#canvas svg", to_screen, [x, y])
    return point["x"], point["y"]


def type_over(page, selector, text):
    page.click(selector)
    page.fill("#typing", text)
    page.keyboard.press("Enter")


def type_in(page, name, text):
    page.fill(f"main [name='{name}']", text)
    page.keyboard.press("Enter")


def downloaded(page, button, folder):
    with page.expect_download() as started:
        page.click(button)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def open_file(page, name, text, problem, settings=""):
    if not page.is_visible("dialog"):
        page.click("#open")
    page.set_input_files("dialog [name=files]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    page.select_option("dialog [name=problem]", problem)
    page.fill("dialog [name=settings]", settings)
    page.click("dialog .primary")


def test_drawing_on_a_grid(page):
    page.select_option("[name=new]", label="Empty 10×8")  # from 1,4 to 8,4
    shows(page, "Cost 7", "Cost 7")
    drag(page, cell(page, 5, 1), cell(page, 5, 7))
    shows(page, "Cost 15", "Cost 15")  # 4 up to the gap, and 4 down
    page.click("[data-tool=swamp]")
    page.mouse.click(*cell(page, 5, 0))
    shows(page, "Cost 23", "Cost 23")
    drag(page, cell(page, 1, 4), cell(page, 1, 0))
    drag(page, cell(page, 8, 4), cell(page, 8, 0))
    shows(page, "Cost 15", "Cost 15")
    page.click("#undo")  # the whole drag
    shows(page, "Cost 19", "Cost 19")
    page.reload()
    shows(page, "Cost 19", "Cost 19")
    page.check("#tools [type=checkbox]")
    page.select_option("[name=heuristics]", "manhattan")
    shows(page, "not admissible", "not consistent", where="#audits .badge")
    expect(page.locator("#canvas .flaw").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_editing_a_graph_and_its_audit(page):
    go_to(page, "graph")
    shows(page, "Cost 418", "Cost 450")
    shows(page, "✓ admissible", "✓ consistent", where="#audits .badge")
    type_over(page, "[data-h=Pitesti]", "200")
    shows(page, "Cost 450", "Cost 450")
    shows(page, "Pitesti has h = 200 and true cost 101", where="#audits")
    expect(page.locator("#canvas .node.flaw")).to_have_text("Pitesti")

    type_over(page, "#canvas [data-edge='Arad Sibiu'] text", "-1")
    shows(page, "the cost -1 is negative", where="#messages")
    type_over(page, "#canvas [data-edge='Arad Sibiu'] text", "40")
    shows(page, "Cost 350", "Cost 350")
    expect(page.locator("#messages")).to_be_empty()

    page.click("[data-tool=add]")
    page.mouse.click(*cell(page, 42, 12))
    drag(page, centre(page, "#canvas [data-name=Arad]"), centre(page, "#canvas [data-name=A]"))
    drag(page, centre(page, "#canvas [data-name=A]"), centre(page, "#canvas [data-name=Bucharest]"))
    shows(page, "Cost 2Expanded", "Cost 2Expanded")
    page.click("[data-tool=move]")
    drag(page, centre(page, "#canvas [data-name=A]"), cell(page, 50, 5))
    assert centre(page, "#canvas [data-name=A]") == pytest.approx(cell(page, 50, 5), abs=5)
    type_over(page, "#canvas [data-name=A]", "<img src=x>")
    shows(page, "<img src=x>", where="#player")
    assert page.locator("img").count() == 0
    page.click("[data-tool=remove]")
    page.click("#canvas [data-name='<img src=x>']")
    page.click("[data-tool=goal]")
    page.click("#canvas [data-name=Sibiu]")
    page.click("[data-tool=start]")
    page.click("#canvas [data-name=Zerind]")
    shows(page, "Cost 115", "Cost 115")


def test_the_quiz_says_why_not(page):
    go_to(page, "graph")
    shows(page, "Cost 418", "Cost 450")
    page.click("#test")
    page.click("[data-choice=Arad]")
    page.wait_for_selector("[data-choice=Zerind]")
    page.click("#canvas [data-name=Zerind]")
    shows(page, "Zerind (g=75 h=374 f=449) is number 3 in OPEN, behind Sibiu", where="#quiz")
    page.locator("#player td", has_text="Sibiu").first.click()
    for right, name in enumerate(["Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"], 2):
        shows(page, f"{right} right", where="#score")
        page.click(f"#canvas [data-name='{name}']")
    shows(page, "The search is over.6 right, 1 wrong", where="#quiz")
    type_over(page, "[data-h=Pitesti]", "200")  # an edit ends the quiz
    shows(page, "Cost 450", "Cost 450")


def test_a_board_and_a_game_tree(page):
    go_to(page, "puzzle")
    shows(page, "Cost 4", "Cost 4")
    page.click("[data-board=start] [data-cell='1']")  # the first move of the solution
    shows(page, "Cost 3", "Cost 3")
    type_in(page, "start", "1 2 3 8 4 0 7 6 5")
    shows(page, "Cost 1", "Cost 1")
    type_in(page, "start", "113804765")
    expect(page.locator("#messages .fault")).to_be_visible()
    shows(page, "Cost 1", "Cost 1")
    type_in(page, "start", "213804765")
    shows(page, "parities differ", "parities differ")
    page.click("text=Scramble")
    expect(page.locator("#figures p").first).to_contain_text(re.compile(r"Cost (2|4|6|8|10|12)E"))

    go_to(page, "game_tree")
    shows(page, "Value 3Expanded 4Evaluated 7")
    type_over(page, "#canvas .leaf >> nth=0", "1")
    shows(page, "Value 2Expanded 4Evaluated 9")
    page.click("[data-tool=remove]")
    page.click("#canvas .leaf >> nth=0")
    shows(page, "Value 8")


def test_the_saved_file_and_the_command_give_what_the_page_shows(page, open_page, tmp_path, monkeypatch):
    go_to(page, "graph")
    type_over(page, "[data-h=Sibiu]", "100")
    page.select_option("[name=strategies] >> nth=1", "weighted_astar")
    type_in(page, "strategy.weight", "1.5")
    page.click("summary")
    page.select_option("[name='convention.goal_test']", "generate")
    settle(page)
    shown = page.locator("#figures p").all_text_contents()
    downloaded(page, "#save", tmp_path)
    page.click("#copy")
    shows(page, "Copied", where="#messages")
    name, *arguments = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    monkeypatch.chdir(tmp_path)
    assert (name, run([*arguments, "out=again", "report=false", "jobs=1"])) == ("searchlab", 0)
    runs = reports.load(tmp_path / "again").runs
    assert set(runs["convention.goal_test"]) == {"generate"}
    assert shown == [
        f"{row.configuration}Cost {row.cost:g}Expanded {row.expanded}Generated {row.generated}"
        for row in runs.itertuples()
    ]
    exported = open_page(downloaded(page, "#export", tmp_path))
    shows(exported, "astar table", "weighted_astar table", where=".panel")


def test_opening_files(page):
    maze = "0 0 0\n1 1 0\n0 0 0\n"
    open_file(page, "my maze.txt", maze, "grid")
    shows(page, "either 0 or 1 may be a wall", where="dialog .fault")
    open_file(page, "my maze.txt", maze, "grid", "wall=1 start=0,0 goal=0,2")
    shows(page, "Cost 6", "Cost 6")
    expect(page.locator("#canvas .wall")).to_have_count(2)
    open_file(page, "道路.csv", "from,to,km\n武汉,长沙,350\n长沙,广州,670\n", "graph", "start=武汉 goal=广州")
    shows(page, "Cost 1020", "Cost 1020")
    open_file(page, "level.xsb", "######\n#@$ .#\n######\n", "sokoban")
    shows(page, "Cost 2")
    open_file(page, "long.txt", "S" + "." * 1200 + "G", "grid")  # too wide to edit, and too long to play
    shows(page, "Cost 1201", "Cost 1201")
    page.click("text=Back to drawing")
    shows(page, "Cost 21", "Cost 21")


def test_own_code_is_reloaded_and_cannot_take_the_page_with_it(page, own_file):
    go_to(page, "more", "[name=problem]")
    page.select_option("main [name=problem]", "mine.py:Doubling")
    shows(page, "Cost 4")
    page.select_option("[name=heuristics]", "mine.py:guess")
    shows(page, "✓ admissible", where="#audits")
    faults = {
        "return (": "SyntaxError",
        "return 1 / 0": "ZeroDivisionError",
        "os._exit(3)": "ended its process",
        "time.sleep(1000)": "was stopped",
    }
    for body, said in faults.items():
        own_file.write_text(OWN.format(body))
        shows(page, said, where="#messages")
    own_file.write_text(OWN.format("return 10 - state"))
    shows(page, "not admissible", where="#audits")
    expect(page.locator("#messages")).to_be_empty()


def values(page):
    """Of your moves, once it is your turn."""
    page.wait_for_selector("[data-turn=yours] .playable text")
    read = "moves => moves.map(move => [move.dataset.move, move.querySelector('text')?.textContent])"
    return dict(page.eval_on_selector_all("#canvas .move", read))


def test_playing_games(page):
    go_to(page, "game")
    assert values(page) == dict.fromkeys("123456789", "0")
    page.click("[data-move='1']")
    shows(page, "50exact", where="#thoughts .chosen >> nth=0")  # only the centre holds the draw
    for replies in 2, 3:  # and then X plays its worst
        lowest = min(values(page).items(), key=lambda move: float(move[1]))[0]
        page.click(f"[data-move='{lowest}']")
        expect(page.locator("#canvas .second")).to_have_count(replies)
    shows(page, "You lose.", where="#hint")

    page.select_option("[name=game]", "nim")
    type_in(page, "problem.start", "1,2")
    expect(page.locator("#canvas .move")).to_have_count(3)
    assert values(page) == {"1>0": "-1", "2>0": "-1", "2>1": "1"}
    page.click("[data-move='2>1']")
    expect(page.locator("#canvas .move")).to_have_count(1)
    page.click(".playable")
    shows(page, "You win!", where="#hint")

    page.select_option("[name=game]", "connect4")
    page.wait_for_selector(".connect4")
    assert list(values(page)) == list("1234567")
    page.click("[data-move='4']")
    expect(page.locator("#canvas .second")).to_have_count(1)

    page.uncheck("text=Show values for my moves")
    page.select_option("[name=game]", "gomoku")
    page.select_option("[name=strategies]", "mcts")
    page.click("[data-move=E5]")
    shows(page, "playouts", where="#thoughts .chosen >> nth=0")
    expect(page.locator(".gomoku .second")).to_have_count(1)


def test_a_second_window_loses_no_work(page, address):
    other = page.context.new_page()
    other.goto(address)
    settle(other)
    other.select_option("[name=new]", label="Empty 10×8")
    other.close()
    shows(page, "Cost 7", "Cost 7")


def test_chinese_keeps_the_drawing(page):
    page.select_option("[name=new]", label="Empty 10×8")
    page.click("text=中文")
    shows(page, "代价 7", "代价 7")
    shows(page, "✓ 可采纳", "✓ 一致", where="#audits .badge")
