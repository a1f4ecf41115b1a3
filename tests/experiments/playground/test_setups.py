"""What the server takes from a page, and what it refuses. The jobs run in this process."""

import base64
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search
from experiments.cli.commands import run
from experiments.playground import choosing, own_files, sketches
from experiments.playground.app import MAX_REQUEST, make_app
from experiments.playground.setups import Setup, planned
from experiments.playground.workers import _perform

HOME = "http://127.0.0.1:8642"


class InProcess:
    do = staticmethod(_perform)


@pytest.fixture
def client():
    return make_app([], "en", InProcess, InProcess).test_client()


def post(client, job="choices", headers=(), **fields):
    return client.post(f"/jobs/{job}", base_url=HOME, json=fields, headers=dict(headers))


def uploaded(name, text):
    return {name: base64.b64encode(text.encode()).decode()}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": HOME, "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:8888"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ({"Host": "other.example:8642", "Origin": "http://other.example:8642"}, 400),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert post(client, headers=headers).status_code == status


def test_another_site_may_link_to_the_page_but_not_frame_it(client):
    def status(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return client.get("/", base_url=HOME, headers=headers).status_code

    assert (status("document"), status("iframe")) == (200, 403)


def test_a_form_and_a_large_request_are_refused(client):
    assert client.post("/jobs/run", base_url=HOME, data="{}", content_type="text/plain").status_code == 415
    assert post(client, guess="x" * MAX_REQUEST).status_code == 413


def test_a_request_names_no_path_and_no_code(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.py").write_text("open('ran', 'w')\ndef f(problem, state): return 0\n")
    (tmp_path / "roads.csv").write_text("A,B,1\n")
    requests = [
        {"problem": "other.py:f"},
        {"strategies": ["other.py:f"]},
        {"heuristics": ["zero,other.py:f"]},
        {"heuristics": ["other.py:f"], "files": ["other.py"]},
        {"problem": "function", "keys": {"problem.function": "other.py:f"}},
        {"example": "roads.csv"},
        {"keys": {"problem.file": "roads.csv"}},
        {"keys": {"heuristic.file": "roads.csv"}},
        {"keys": {"experiment": "lecture"}},
        {"keys": {"problem.start": "${problem.goal}"}},
        {"uploads": uploaded("../roads.csv", "A,B,1")},
        {"uploads": uploaded("mine.py", "")},
    ]
    for fields in requests:
        assert "Traceback" not in post(client, "run", **fields).json["error"], fields
    assert not (tmp_path / "ran").exists()


def test_a_fault_in_a_file_names_the_file_alone(client):
    error = post(client, "open", problem="grid", uploads=uploaded("maze.txt", "S.?\n..G\n")).json["error"]
    assert error.startswith("maze.txt, line 1: '?' is not a cell.")


def test_too_many_runs_are_refused(client):
    assert "up to 4 runs" in post(client, "run", strategies=["bfs", "dfs", "ucs", "astar", "greedy"]).json["error"]


def test_bad_arguments(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {
            "missing.py": "does not exist",
            "port=x": "whole number",
            "prot=1": "Did you mean 'port'",
            "maze.txt": "Open other files on the page",
            f"port={taken.getsockname()[1]}": "port=0",
        }
        for argument, said in cases.items():
            assert run(["--play", argument, "browser=false"]) == 2
            assert said in capsys.readouterr().err


def test_what_the_examples_offer():
    offered, faults = own_files.offered([f"examples/{name}.py" for name in ("jugs", "student", "heuristics")])
    assert not faults
    assert {group: [name.partition(":")[2] for name in names] for group, names in offered.items()} == {
        "problem": ["Jugs"],
        "strategy": ["my_bfs", "hasty_astar"],
        "heuristic": ["corner_tiles", "misplaced_with_blank", "reversed_pairs"],
    }


def read_back(problem, sketch):
    with planned(Setup(problem=problem, sketch=sketch)) as work:
        return work.problem


@settings(max_examples=25)
@given(st.data(), st.integers(2, 5), st.integers(1, 4))
def test_a_drawn_grid_is_read_as_it_was_drawn(data, width, height):
    row = st.lists(st.sampled_from("#.239"), min_size=width, max_size=width)
    rows = data.draw(st.lists(row, min_size=height, max_size=height))
    start, goal = data.draw(st.permutations([(x, y) for x in range(width) for y in range(height)]))[:2]
    for x, y in start, goal:
        rows[y][x] = "."
    sketch = {"rows": rows, "start": start, "goals": [goal], "diagonal": False}
    assert sketches.sketch_of(read_back("grid", sketch)) == sketch


NAMES = ["A", "no", "1", "007", "null", "Xi'an", "a, b", "x: y", "武汉", "<b>", "#1", "start"]


@settings(max_examples=25)
@given(st.data(), st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True), st.booleans())
def test_a_drawn_graph_is_read_as_it_was_drawn(data, names, directed):
    pairs = [(one, other) for one in names for other in names if one < other]
    edges = [(*pair, cost + 0.5) for cost, pair in enumerate(data.draw(st.lists(st.sampled_from(pairs), unique=True)))]
    sketch = {
        "nodes": [{"name": name, "x": 9 * place, "y": 70, "h": place} for place, name in enumerate(names)],
        "edges": [dict(zip(("from", "to", "cost"), edge, strict=True)) for edge in edges],
        "start": names[0],
        "goals": names[-1:],
        "directed": directed,
    }
    graph = read_back("graph", sketch)
    assert (graph.start, graph.goals, graph.table.tolist()) == (names[0], names[-1:], list(range(len(names))))
    for name in names:
        ways = [way for a, b, cost in edges for way in [(a, b, cost), (b, a, cost)][: 2 - directed]]
        assert list(graph.successors(name)) == [(head, head, cost) for tail, head, cost in ways if tail == name]


def test_an_opened_graph_keeps_the_order_of_successors():
    text = "start: A\ngoal: D\nedges: [[C, D, 1], [A, C, 2], [B, C, 1], [A, B, 4], [B, D, 9]]"
    opened = choosing.open_instance(Setup(uploads=uploaded("g.yaml", text)))
    graph = read_back("graph", opened["sketch"])
    assert ["".join(child for child, _, _ in graph.successors(name)) for name in "ABCD"] == ["CB", "CAD", "DAB", "CB"]


def test_boards_and_trees_are_read_as_they_were_drawn():
    board = {"start": (1, 2, 0, 3, 4, 5), "goal": (0, 1, 2, 3, 4, 5), "width": 2}
    assert sketches.sketch_of(read_back("puzzle", board)) == board
    named = {"name": "B", "children": [{"value": 3}, {"name": "x", "value": -1.5}]}
    tree = {"root": "min", "tree": {"children": [named, {"value": 2}]}}
    assert sketches.sketch_of(read_back("game_tree", tree)) == tree


def test_each_saved_drawing_has_its_own_file_and_the_command_names_it():
    boards = [{"start": start, "goal": (1, 2, 3, 0), "width": 2} for start in [(1, 2, 0, 3), (1, 0, 3, 2)]]
    one, other = (choosing.save(Setup(problem="puzzle", sketch=board)) for board in boards)
    (name,) = one["files"]
    assert name not in other["files"]
    assert {f"problem.file={name}", "problem.goal=second"} <= set(one["command"].split())


def test_what_no_editor_can_hold_has_no_sketch():
    shared = [1, 2]
    assert sketches.sketch_of(search.GameTree([shared, shared])) is None
    assert sketches.sketch_of(search.Grid(["S" + "." * sketches.MAX_SIDE + "G"])) is None
    assert sketches.sketch_of(search.Grid(["S.5"], goal=(2, 0))) is None


@pytest.mark.parametrize(
    ("keys", "asks"), [({}, True), ({"convention.goal_test": "generate"}, False), ({"convention": "aima"}, False)]
)
def test_the_quiz_asks_for_no_goal_that_is_never_taken(client, keys, asks):
    """Fagaras is expanded fifth, and generates Bucharest."""
    answer = post(client, "quiz", example="romania", strategies=["bfs"], keys=keys, step=5).json
    assert (answer["open"] is not None) == asks
