from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

import search
from search.tracing.trace import Trace
from search.tracing.tree import MAX_NODES, Tree


def grown(parents, name="node {}"):
    trace = Trace()
    trace.step("")
    trace.add(name.format(0))
    for child, parent in enumerate(parents, 1):
        trace.link(parent % child, trace.add(name.format(child) * (1 + child % 2)))
    return trace


@settings(max_examples=20)
@given(st.lists(st.integers(0, 30), max_size=30))
def test_nodes_lie_apart_under_their_parents_and_in_order(parents):
    trace = grown(parents)
    tree = Tree(trace, trace.steps)
    for one, other in combinations(trace.edges, 2):
        if one.parent == other.parent:
            assert tree.tops[one.child][0] < tree.tops[other.child][0]
    assert all(tree.tops[edge.parent][1] < tree.tops[edge.child][1] for edge in trace.edges)
    for a, b in combinations(tree.nodes, 2):
        (x, y), (other_x, other_y) = tree.tops[a], tree.tops[b]
        assert y != other_y or abs(x - other_x) > (tree.pictures[a].width + tree.pictures[b].width) / 2


def test_a_large_tree_says_what_it_left_out():
    trace = grown([n // 3 for n in range(1000)])
    trace.mark(600, "solution")
    svg = trace.tree().svg()
    assert f"{MAX_NODES + 1} of 1,001 nodes" in svg
    assert (">node 600<" in svg, ">node 602<" in svg) == (True, False)


def test_names_stay_text():
    svg = ElementTree.fromstring(grown([], '</text>&"\x07').tree().svg())
    assert '</text>&" ' in [element.text for element in svg]


def test_and_edges_have_one_arc_and_a_node_may_be_shared():
    trace = grown([0, 0])
    left, right = trace.add("left"), trace.add("right")
    trace.link(1, left, arc=1), trace.link(1, right, arc=1), trace.link(2, right)
    assert list(Tree(trace, trace.steps).arcs()) == [3]


def test_a_tree_of_long_names_has_fewer_nodes_and_says_so():
    edges = [("S", f"{number:0100}") for number in range(70)]
    picture = search.solve(search.Graph([*edges, ("S", "G")], "S", "G"), "bfs", trace=True).trace.tree()
    assert "The tree shows 51 of 72 nodes." in picture.svg()  # S, 49 names of 100 letters, and the goal
