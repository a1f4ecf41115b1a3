"""Whatever is put into a valid file, the answer stays the same or the file is refused."""

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

import search

SEPARATORS = st.sampled_from([",", ", ", ";", "\t", " ", "|"])
FOOTERS = ["END", "END OF INPUT", "EOF", "-1", "0", "Total 12", "That is all", "======"]
TITLES = ["Homework", "Lab 2", "Roads of the county", "# a comment", "// a comment", "=====", "第三章"]
STRAYS = ["，", ",", ";", "\t", " ", "|"]


@st.composite
def disturbed(draw, rows, separator, counts, extras=()):
    """The text of these rows, with some of what people put round them and into them."""
    lines = [separator.join(map(str, row)) for row in rows]
    if draw(st.booleans()):
        place, stray = draw(st.integers(0, len(lines) - 1)), draw(st.sampled_from(STRAYS))
        line = lines[place]
        changed = [line + stray, stray + line]
        if separator:
            changed += [line.replace(separator, stray, 1), stray.join(line.rsplit(separator, 1))]
        lines[place] = draw(st.sampled_from(changed))
    above = draw(st.lists(st.sampled_from(TITLES), max_size=2)) + draw(st.sampled_from([[], *counts]))
    below = draw(st.lists(st.sampled_from([*extras, *FOOTERS]), max_size=2, unique=True))
    return "\n".join([*above, *lines, *below]) + "\n"


def same_or_refused(answer, kind, path, keys, right):
    try:
        answers, line = answer(kind, path, keys)
    except search.InputError:
        return None
    assert answers == [right], line
    return line


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["ABCDEF", "123456", "012345", "Ash Elm Oak Yew Fir Box".split()]), SEPARATORS)
def test_edges(answer, saved, data, names, separator):
    size = data.draw(st.integers(4, 6))
    graph = nx.Graph()
    for node in [*range(1, size), *data.draw(st.lists(st.integers(2, size - 1), max_size=3))]:
        graph.add_edge(names[data.draw(st.integers(0, node - 1))], names[node], weight=data.draw(st.integers(2, 40)))
    start, goal, count = names[0], names[size - 1], len(graph.edges)
    unit = data.draw(st.sampled_from(["", "", "km", " km"]))
    rows = [(tail, head, f"{cost}{unit}") for tail, head, cost in graph.edges(data="weight")]
    counts = [[f"{size}"], [f"{count}"], [f"{size}", f"{count}"], [f"{size}{separator}{count}"], [f"{count} {size}"]]
    counts += [[separator.join(["from", "to", "cost"])], [f"{size}{separator}{count}{separator}{start}"]]
    queries = [f"{start}{separator}{goal}", f"{start} {goal}", f"start: {start}", f"goal {goal}", start, f"{goal} 0"]
    path = saved("roads.txt", data.draw(disturbed(rows, separator, counts, queries)))
    best = nx.dijkstra_path_length(graph, start, goal)
    line = same_or_refused(answer, "graphs", path, f"start={start} goal={goal}", best)
    assert line is None or f"{size} nodes, {count} edges" in line


@settings(max_examples=40)
@given(st.data(), SEPARATORS, st.sampled_from(["0", "inf", "9999", "-"]))
def test_a_matrix(answer, saved, data, separator, none):
    rows = [[0, 7, 5, none], [7, 0, none, 6], [5, none, 0, 9], [none, 6, 9, 0]]
    text = data.draw(disturbed(rows, separator, [["4"], [f"4{separator}4"]], [f"1{separator}4", "1 4"]))
    same_or_refused(answer, "graphs", saved("matrix.txt", text), "start=1 goal=4", 13)


@settings(max_examples=60)
@given(st.data(), SEPARATORS | st.just(""), st.sampled_from([".#", "01", "-%"]))
def test_a_maze(answer, saved, data, separator, marks):
    rows = [row.translate(str.maketrans(".#", marks)) for row in ("..#..", "#.#.#", "#...#")]
    text = data.draw(disturbed(rows, separator, [["3 5"], ["5", "3"], ["3x5"]], ["0 0", "0,0 4,0"]))
    line = same_or_refused(answer, "mazes", saved("maze.txt", text), "start=0,0 goal=4,0", 8)
    assert line is None or "5 by 3" in line


@settings(max_examples=40)
@given(st.data(), SEPARATORS, st.sampled_from([["123", "405", "786"], ["123405786"]]))
def test_a_board(answer, saved, data, separator, rows):
    text = data.draw(disturbed(rows, separator, [["3"], ["3 3"]]))
    same_or_refused(answer, "boards", saved("board.txt", text), "", 2)


@settings(max_examples=60)
@given(st.data(), SEPARATORS, st.sampled_from(["abcd", "1234", None]))
def test_cities(answer, saved, data, separator, names):
    points = [(1, 1), (4, 1), (4, 5), (1, 5)]
    rows = [(name, *point) for name, point in zip(names, points, strict=True)] if names else points
    text = data.draw(disturbed(rows, separator, [["4"]]))
    line = same_or_refused(answer, "cities", saved("cities.txt", text), "", 14)
    assert line is None or "4 cities" in line
