"""`answer=` on a game tree."""

import math
import random

import pytest

from search import GameTree, InputError, TicTacToe, Unsuitable, check_answer

NAMED = {
    "A": {"B": {"D": {"H": 3, "I": 5}, "E": {"J": 6, "K": 9}}, "C": {"F": {"L": 1, "M": 2}, "G": {"N": 0, "O": -1}}}
}


@pytest.mark.parametrize("answer", ["K N O", "o, n, k", "9 0 −1", "K G", "[9.0, 0, -1]", ["K", 0, -1], "H I J L M"])
def test_right_answers(answer):
    assert check_answer(GameTree(NAMED), "alphabeta", answer=answer).right


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("K", ["N is pruned", "α=5 ≥ β=2: cut move G"]),
        ("none", ["K is pruned", "α=6 ≥ β=5: cut move K"]),
        ("K M G", ["M is not pruned"]),
        ("K C", ["C is not pruned"]),
    ],
)
def test_wrong_answers_are_explained(answer, words):
    check = check_answer(GameTree(NAMED), "alphabeta", answer=answer)
    assert not check.right
    assert all(word in check.text() for word in words), check.text()
    assert "convention" not in check.text()
    assert "剪" in check.text("zh")


def pruned_by_the_book(tree, maximising, alpha=-math.inf, beta=math.inf):
    """The value, and the leaves that are cut."""
    if not isinstance(tree, list):
        return tree, []
    cut = []
    for child in tree:
        if alpha >= beta:
            cut += leaves_of(child)
            continue
        value, below = pruned_by_the_book(child, not maximising, alpha, beta)
        cut += below
        alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
    return (alpha if maximising else beta), cut


def leaves_of(tree):
    return [leaf for child in tree for leaf in leaves_of(child)] if isinstance(tree, list) else [tree]


@pytest.mark.parametrize("seed", range(20))
def test_against_the_textbooks_recursion(seed):
    rng = random.Random(seed)

    def grown(depth):
        return [grown(depth - 1) for _ in range(rng.randint(2, 3))] if depth else rng.randint(-4, 4)

    tree = grown(3)
    game = GameTree(tree, "max" if seed % 2 else "min")
    _, cut = pruned_by_the_book(tree, seed % 2)
    assert check_answer(game, "alphabeta", answer=cut).right
    assert not check_answer(game, "alphabeta", answer=cut[1:] if cut else leaves_of(tree)[:1]).right


def test_what_cannot_be_checked():
    with pytest.raises(InputError, match="no leaf Z"):
        check_answer(GameTree(NAMED), "alphabeta", answer="K Z")
    with pytest.raises(Unsuitable, match="one pass"):
        check_answer(GameTree(NAMED), "alphabeta", answer="K", depth_limit=1)
    with pytest.raises(Unsuitable, match="game trees"):
        check_answer(TicTacToe(), "alphabeta", answer="1")
