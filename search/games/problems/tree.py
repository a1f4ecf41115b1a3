"""A game given as its tree, with a value for MAX at each leaf."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search.compiled import Array, Record, implements
from search.errors import InputError, one_of, require_int
from search.games.game import MAX_MOVES, Game
from search.games.problems.reading import SIDES, FlatTree, flatten, read_tree
from search.games.rules import Encoding, Rules
from search.instances import Drawn, Instance, from_files, locate

MAX_LEAVES = 2**22

Position = tuple[int, int]  # a node, and 1 if MAX is to move or else -1


@implements(Rules)
class Branches(NamedTuple):
    """Node n's children are `children[first[n]:first[n + 1]]`. The root is node 0."""

    first: Array
    children: Array
    values: Array

    def ended(self, position: Record) -> bool:
        return self.first[position.node] == self.first[position.node + 1]

    def utility(self, position: Record) -> float:
        return position.side * self.values[position.node]

    def expand(self, position: Record, positions: Array, first: int, expert: bool) -> int:
        children = self.children[self.first[position.node] : self.first[position.node + 1]]
        for i in range(len(children)):
            positions[first + i].node, positions[first + i].side = children[i], -position.side
        return len(children)

    def key(self, position: Record) -> int:
        return (position.node + 1) * position.side


class GameTree(Game):
    """Nested lists, or a file of a tree. A list used twice is one position. Every value is for MAX.

    A move is the name of a child, or else its number from 1. `root="min"` lets MIN move first.

    >>> import search
    >>> result = search.solve(search.GameTree([[3, 5], [3, 1]]), "alphabeta")
    >>> result.value, result.evaluated, result.variation
    (3, 3, [1, 1])
    """

    start: Position = (0, 1)
    shape: tuple[int, int] | None = None  # branching and depth, if the tree is uniform and perfectly ordered

    def __init__(self, tree: Any, root: str | None = None, encoding: str | None = None) -> None:
        if root is not None:
            root = one_of("problem.root", str(root).casefold(), SIDES)
        if isinstance(tree, str | PathLike):
            tree = read_tree(locate(tree, "games"), root, encoding)
        flat = tree if isinstance(tree, FlatTree) else flatten(tree, root)
        self.tree = Branches(first=flat.first, children=flat.children, values=flat.values)
        self.names = flat.names
        self.start = 0, SIDES[root or flat.root]
        self.min_moves_first = self.start[1] < 0

    @property
    def sign(self) -> int:  # type: ignore[override]
        return self.start[1] if self.min_moves_first else 1

    def successors(self, state: Position) -> Iterable[tuple[int | str, Position]]:
        node, side = state
        children = self.tree.children[self.tree.first[node] : self.tree.first[node + 1]].tolist()
        names = [self.names[child] for child in children if child in self.names]
        moves: Sequence[int | str] = names if len(set(names)) == len(children) else range(1, len(children) + 1)
        return [(move, (child, -side)) for move, child in zip(moves, children, strict=True)]

    def utility(self, state: Position) -> float:
        return state[1] * float(self.tree.values[state[0]])

    def describe(self, state: Position) -> str:
        node, side = state
        if node in self.names:
            return self.names[node]
        return ("MAX" if side > 0 else "MIN") if self.successors(state) else f"{self.tree.values[node]:g}"

    def state_count(self, depth: int | None) -> int | None:
        return None if depth else len(self.tree.values)

    def compile(self) -> Encoding:
        fields = ("node", "i8"), ("side", "i8")
        widest = int(np.diff(self.tree.first).max()) + 1
        return Encoding(
            rules=self.tree,
            fields=fields,
            encode=tuple,
            decode=lambda p: (int(p["node"]), int(p["side"])),
            widest=widest,
            whole=False,
        )


def random_tree(
    branching: int, depth: int, ordering: str, rng: np.random.Generator, root: str | None = None
) -> GameTree:
    """A uniform tree whose leaves all differ. With `best` ordering, each player's best move comes first."""
    leaves = rng.permutation(branching**depth).reshape(-1, 1) + 1  # a row for each subtree
    values = leaves[:, 0]
    shift = str(root).casefold() == "min"  # MAX moves at the even levels, or at the odd ones
    for level in reversed(range(depth) if ordering != "random" else ()):
        highest_first = ((level + shift) % 2 == 0) == (ordering == "best")
        values = values.reshape(-1, branching)
        order = np.argsort(-values if highest_first else values, axis=1)
        leaves = leaves[order + branching * np.arange(len(values))[:, None]].reshape(len(values), -1)
        values = values.min(axis=1) if (level + shift) % 2 else values.max(axis=1)
    inner = sum(branching**level for level in range(depth))
    size = inner + branching**depth
    first = np.minimum(np.arange(size + 1), inner) * branching
    game = GameTree(FlatTree(first, np.arange(1, size), np.append(np.zeros(inner), leaves), names={}), root)
    game.shape = (branching, depth) if ordering == "best" else None
    return game


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    branching: int = 3,
    depth: int = 4,
    ordering: str = "random",
    root: str | None = None,
    encoding: str | None = None,
) -> Sequence[Instance]:
    def read(path: Path) -> list[Instance]:
        tree = read_tree(path, root and str(root).casefold(), encoding)
        return [Instance("1", GameTree(tree, root), reading=tree.reading)]

    if file is not None:
        return from_files(file, "games", read)
    branching, depth = (
        require_int("problem.branching", branching, 1, MAX_MOVES),
        require_int("problem.depth", depth, 1, 10_000),
    )
    one_of("problem.ordering", ordering, ("best", "random", "worst"))
    if branching**depth > MAX_LEAVES:
        raise InputError(f"A random tree has at most {MAX_LEAVES:,} leaves, not {branching}^{depth}.")
    return Drawn(count, seed, lambda rng, _: random_tree(branching, depth, ordering, rng, root))
