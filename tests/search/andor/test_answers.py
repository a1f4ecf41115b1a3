"""Checking an order of expansion that was worked by hand."""

import pytest

import search

# Breadth-first: S, then A and B. A is a dead end, and B needs only primitives.
GRAPH = search.AndOrGraph("S", ["t"], {"S": ("or", ["A", "B"]), "B": ("and", ["t", "t"])})


@pytest.mark.parametrize("answer", ["S A B", "s, a, b.", "S -> A → B", "S\nA\nB\n", ["S", "A", "B"]])
def test_the_right_order_in_any_spelling(answer):
    assert search.check_answer(GRAPH, "andor_bfs", answer=answer).right


@pytest.mark.parametrize(
    ("answer", "departure"), [("S B", (2, "B", "A")), ("S A", (3, None, "B")), ("S A B t", (4, "t", None))]
)
def test_a_wrong_order_departs_at_its_first_fault(answer, departure):
    check = search.check_answer(GRAPH, "andor_bfs", answer=answer)
    assert not check.right
    assert (check.step, check.given, check.expected) == departure
    assert "convention" not in check.text()
