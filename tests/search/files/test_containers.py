"""Workbooks, arrays, pictures, packed files, encodings, and files that are read together."""

import gzip
import io
import math
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pytest
from PIL import Image

import search
from search import Graph, Grid, solve
from search.files import sheets, text
from search.instances import readings
from search.paths.problems.graph import graph
from search.paths.problems.grid import grid

ARCS = "p sp 3 3\na 1 2 30\na 2 3 40\na 1 3 90\n"
ROADS = "Ash Elm 30\nElm Oak 40\nAsh Oak 90\n"
MAP = "type octile\nheight 2\nwidth 5\nmap\nWW.@.\nWW.@T\n"


def written(save):
    data = io.BytesIO()
    save(data)
    return data.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return written(book.save)


@pytest.mark.parametrize(
    ("kind", "rows", "keys", "right"),
    [
        ("graphs", [["Roads"], [], [None, "from", "to", "km"], [None, 1, "a, b", 2.5], [None, "a, b", 3, 1]], "", 3.5),
        ("mazes", [["S", None, "#", "G"], [], ["#", "#", "#", "#"]], "", 5),
        ("mazes", [[0, 0, 1, 0], [1, 0, 0, 0]], "start=0,0 goal=3,0", 5),
        ("boards", [["start", "goal"], [283104765, "1 2 3 8 0 4 7 6 5"]], "", 4),
        ("cities", [["name", "x", "y"], ["a", 0, 0], ["b", 3, 0], ["c", 3, 4]], "", 12),
    ],
)
def test_a_workbook_is_read_as_a_table(answer, saved, kind, rows, keys, right):
    keys = "start=1 goal=3" if kind == "graphs" else keys
    assert answer(kind, saved("book.xlsx", workbook(rows)), keys)[0] == [right]


def test_mazes_as_arrays(saved):
    maze = np.array([[0, 0, 1, 0], [1, 0, 0, 0]])
    sources = [
        maze,
        maze.tolist(),
        maze.astype(bool),
        1.0 - maze,
        saved("m.npy", written(lambda to: np.save(to, maze))),
    ]
    assert [solve(Grid(source, (0, 0), (3, 0)), "astar").cost for source in sources] == [5] * 5


@pytest.mark.parametrize("kind", "1/BMP L/GIF RGBA/PNG P/PNG 1/PPM L/PPM RGB/PPM 1/TIFF RGB/TIFF".split())
def test_pictures(answer, saved, kind):
    mode, form = kind.split("/")
    picture = Image.fromarray(np.array([[255, 255, 0, 255], [0, 255, 255, 255]], "u1")).convert(mode)
    path = saved("maze", written(lambda to: picture.save(to, form)))
    assert answer("mazes", path, "start=0,0 goal=3,0")[0] == [5]


@pytest.mark.parametrize(
    "content",
    [
        "P1\n# by hand\n4 2\n0 0 1 0\n1 0 0 0\n",
        "P2\r\n4\r\n2\r\n1\r\n1 1 0 1\r\n0 1 1 1\r\n",
        "P2 4 2 1000 1000 1000 0 1000 0 1000 1000 1000\n",
        "P1#1\n#111\n",  # no picture: a maze with its start at P
    ],
)
def test_pictures_as_text(answer, saved, content):
    assert answer("mazes", saved("maze", content.encode()), "start=0,0 goal=3,0")[0] == [5]


@pytest.mark.parametrize(("kind", "free"), [("u1", 1), ("u2", 255), ("i4", 255), ("f4", 1)])
def test_walls_that_cannot_be_seen_are_not_walked_through(answer, saved, kind, free):
    picture = Image.fromarray(np.array([[free, 0, free]], kind))
    path = saved("maze", written(lambda to: picture.save(to, "TIFF")))
    with pytest.raises(search.InputError, match="all dark or all light"):
        answer("mazes", path, "start=0,0 goal=2,0")


def far_cell():
    book = openpyxl.Workbook()
    book.active["XFD1"] = book.active["A1000000"] = 1
    return written(book.save)


def zip_bomb(to):
    with zipfile.ZipFile(to, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2**21))


REFUSED = {
    "several sheets": ("graphs", lambda: workbook([["a", "b"]], [["c", "d"]])),
    "colours of cells": ("mazes", lambda: workbook([["S", None, "G"]])),
    "20,000,000 cells": ("graphs", far_cell),
    "unpacks to more": ("graphs", lambda: written(zip_bomb)),
    "larger than the limit": ("graphs", lambda: gzip.compress(bytes(2**21))),
    "cannot be read \\(": ("graphs", lambda: gzip.compress(ARCS.encode())[:-9]),
    "cannot be read as an .xlsx": ("graphs", lambda: workbook([["a", "b"]])[:-50]),
    "or a .npy array": ("mazes", lambda: written(lambda to: np.save(to, np.array([[None]])))),
    "67,108,864 cells": ("mazes", lambda: written(lambda to: Image.new("1", (8200, 8200)).save(to, "PNG"))),
    "has colours": ("mazes", lambda: written(lambda to: Image.new("RGB", (2, 2), "red").save(to, "PNG"))),
    "as a picture": ("mazes", lambda: b"\x89PNG and no more"),
    "entities": ("graphs", lambda: b'<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "b">]><graphml/>'),
    "joins groups": ("graphs", lambda: b"graph { {a} -- {" + b"b " * 3000 + b"} }"),
    "problem.encoding": ("graphs", lambda: "臺北,高雄,3\n新竹,臺中,4\n".encode("big5")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_limits_and_damage(answer, saved, monkeypatch, cause):
    monkeypatch.setattr(text, "MAX_BYTES", 2**20)
    monkeypatch.setattr(sheets, "MAX_UNPACKED", 2**20)
    kind, make = REFUSED[cause]
    with pytest.raises(search.InputError, match=cause):
        answer(kind, saved("input", make()))


def test_a_named_encoding(answer, saved):
    path = saved("roads.csv", "臺北,高雄,3\n高雄,臺中,4\n", "big5")
    assert answer("graphs", path, "start=臺北 goal=臺中 encoding=big5")[0] == [7]
    with pytest.raises(search.InputError, match="'klingon'"):
        answer("graphs", path, "encoding=klingon")


@pytest.mark.parametrize("content", ["0,∞,3\n∞,0,1\n", "a→b 3\n", "█ █\n", "+--+\n|S |\n", "Iași,Pitești\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_garbled(saved, content, encoding):
    assert text.read_text(saved("input", content, encoding)) == content


def test_packed_dimacs_with_its_coordinates_and_queries(answer, saved):
    path = saved("NY.gr.gz", gzip.compress(ARCS.encode()))
    points = "p aux sp co 3\nv 1 -73000000 41000000\nv 2 -73000000 41030000\nv 3 -73000000 41070000\n"
    path.with_name("NY.co.gz").write_bytes(gzip.compress(points.encode()))
    path.with_name("NY.p2p").write_text("c two\np aux sp p2p 2\nq 1 3\nq 2 3\n")
    for file in path, path.parent:
        assert answer("graphs", file)[0] == [70, 40]
    found = graph.instances(None, 0, path)
    assert [file.name for file in readings(found)[0].files] == ["NY.gr.gz", "NY.co.gz", "NY.p2p"]
    problem = found[0].problem
    assert problem.usual_heuristic == "euclidean"
    assert 69.9 < problem.heuristics["euclidean"](problem, 1) <= 70
    path.with_name("NY.p2p").write_text("p aux sp p2p 1\nq 1 2\n")
    assert answer("graphs", path)[0] == [30]


@pytest.mark.parametrize("scale", [0.01, 1, 50])
def test_the_straight_line_never_overestimates_whatever_the_unit(scale):
    roads = nx.random_geometric_graph(40, 0.35, seed=1)
    for tail, head, road in roads.edges(data=True):
        road["length"] = scale * math.dist(roads.nodes[tail]["pos"], roads.nodes[head]["pos"]) * (1 + (tail + head) % 3)
    problem = Graph(roads, 0, 7)
    true = nx.single_source_dijkstra_path_length(roads, 7, weight="length")
    assert all(problem.heuristics["euclidean"](problem, node) <= true[node] * (1 + 1e-12) for node in roads)
    for direction in "forward", "backward":
        assert solve(problem, "astar", direction=direction).cost == pytest.approx(true[0])
    assert solve(problem, "astar").expanded < solve(problem, "ucs").expanded or scale > 1


def test_coordinates_give_a_true_map(saved):
    path = saved("roads.csv", "a,0,0\nb,4,0\nc,4,3\na,b,4\nb,c,3\n")
    assert solve(Graph(path, "a", "c"), "astar", trace=True).trace.scene["points"] == [[0, 0], [4, 0], [4, 3]]
    assert "<svg" in Graph(path, "a", "c")._repr_html_()


def test_the_cost_of_a_networkx_graph():
    streets = nx.MultiDiGraph()
    for tail, head, metres in [(1, 2, 100), (2, 3, 150), (1, 3, 900)]:
        streets.add_edge(tail, head, length=metres, lanes=2, name="High Street")
    assert [solve(Graph(streets, 1, 3, weight=name), "ucs").cost for name in (None, "lanes", 1)] == [250, 2, 1]
    with pytest.raises(search.InputError, match=r"problem\.weight=time"):
        Graph(nx.Graph([(1, 2, {"time": 3, "toll": 4})]), 1, 2)


@pytest.mark.parametrize(
    ("name", "content", "right"),
    [
        ("h.txt", "Ash 60\nElm 35\nOak 0\nEND OF INPUT\n", 35),
        ("h.csv", "city;h\nAsh;60\nElm;35,5\n", 35.5),
        ("h.txt", "Ash: 60\nElm: inf\n", math.inf),
        ("h.json", '{"Ash": 60, "Elm": 35, "Oak": 0}', 35),
        ("h.txt", "Ash 60\nOak 0\n", "no estimate for Elm"),
        ("h.txt", "Ahs 60\nElm 35\n", "line 1: Unknown node 'Ahs'"),
        ("h.txt", "Ash 60\nElm 35\nElm 36\n", "line 3: .*another estimate"),
        ("h.txt", "Ash 60\nElm 35 9\n", "line 2"),
    ],
)
def test_estimates_in_a_file_of_their_own(saved, name, content, right):
    problem = Graph(saved("roads.txt", ROADS), "Ash", "Oak")
    table = problem.heuristics["table"].where(file=saved(name, content))
    if isinstance(right, str):
        with pytest.raises(search.InputError, match=right):
            solve(problem, "astar", table)
    else:
        assert table(problem, "Elm") == right
        assert solve(problem, "astar", table).cost == (70 if right < math.inf else 90)


def test_scenarios_in_water_with_no_path_and_on_walls(saved):
    rows = ["0 0 1 1 1.41421", "3 0 2 0 1", "2 0 4 0 0", "2 0 2 1 1", "2 0 0 0 0"]
    path = saved("a.map.scen", "version 1\n" + "".join(f"0 a.map 5 2 {row}\n" for row in rows))
    path.with_name("a.map").write_text(MAP)
    found = grid.instances(None, 0, path)
    assert [(one.name, one.published) for one in found] == [("1", 1.41421), ("3", math.inf), ("4", 1), ("5", math.inf)]
    assert "1 left out, as an end is not a free cell (line 3)" in readings(found)[0].line["en"]
    for one in found:
        for result in solve(one.problem, "astar"), solve(one.problem, "bidirectional"):
            assert (result.replay() if result.actions else math.inf) == pytest.approx(one.published, abs=1e-5)
    assert solve(found[0].problem, "jps").cost == pytest.approx(math.sqrt(2))
    assert solve(found[0].problem.between((0, 0), (2, 0)), "ucs", direction="backward").cost == 2


def test_a_folder_or_a_pattern_is_one_suite(saved):
    folder = saved("one.txt", "S.G\n").parent
    (folder / "two.txt").write_text("S..G\n")
    (folder / "README.md").write_text("Mazes for the first lab.\n")
    (folder / "a.map").write_text(MAP)
    (folder / "a.map.scen").write_text("version 1\n0 a.map 5 2 2 0 2 1 1\n0 a.map 5 2 0 0 1 0 1\n")

    def names(file, count=None):
        return [one.name for one in grid.instances(count, 0, file, neighbours=8)]

    assert names(folder) == ["a.map.scen:1", "a.map.scen:2", "one.txt", "two.txt"]
    assert names(f"{folder}/*.txt") == names([folder / "one.txt", folder / "two.txt"]) == ["one.txt", "two.txt"]
    assert len(names(folder, 1)) == len(readings(grid.instances(None, 0, folder, neighbours=4))) == 3
    with pytest.raises(search.InputError, match=r"problem\.neighbours"):
        grid.instances(None, 0, folder)
    with pytest.raises(search.InputError, match="matches no file"):
        names(f"{folder}/*.png")


def test_random_queries_are_said_to_be(answer, saved):
    answers, line = answer("graphs", saved("roads.txt", ROADS))
    assert len(answers) == 20 and line.startswith("roads.txt: 3 nodes, 3 edges both ways; the queries are random")
