"""A game given as its tree, with a value for MAX at each leaf."""

import math
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from search import files
from search.compiled import Array, Record, implements
from search.errors import InputError, one_of, require_int, require_number
from search.games.engine.rules import MAX_MOVES, Encoding, Rules
from search.games.game import Game
from search.instances import Drawn, Instance, locate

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
    """Nested lists or a YAML file of them. A move is a child's number, from 1. A list used twice is one position.

    >>> import search
    >>> result = search.solve(search.GameTree([[3, 5], [3, 1]]), "alphabeta")
    >>> result.value, result.evaluated, result.variation
    (3, 3, [1, 1])
    """

    start: Position = (0, 1)
    shape: tuple[int, int] | None = None  # branching and depth, if the tree is uniform and perfectly ordered

    def __init__(self, tree: Any) -> None:
        if isinstance(tree, str | PathLike):
            path = locate(tree, "games")
            with files.at(path):
                nested = files.yaml_fields(files.read_yaml(path), ["tree"], ["tree"], path)["tree"]
                tree = _flatten(nested, lambda leaf: files.yaml_number(leaf, path, "value of a leaf"))
        self.tree = (
            tree
            if isinstance(tree, Branches)
            else _flatten(tree, lambda leaf: require_number("A leaf", leaf, -math.inf))
        )

    def successors(self, state: Position) -> Iterable[tuple[int, Position]]:
        node, side = state
        children = self.tree.children[self.tree.first[node] : self.tree.first[node + 1]].tolist()
        return [(move, (child, -side)) for move, child in enumerate(children, 1)]

    def utility(self, state: Position) -> float:
        return state[1] * float(self.tree.values[state[0]])

    def describe(self, state: Position) -> str:
        return ("MAX" if state[1] > 0 else "MIN") if self.successors(state) else f"{self.tree.values[state[0]]:g}"

    def state_count(self, depth: int | None) -> int | None:
        return None if depth else len(self.tree.values)

    def compile(self) -> Encoding:
        fields, widest = (("node", "i8"), ("side", "i8")), int(np.diff(self.tree.first).max()) + 1
        return Encoding(self.tree, fields, tuple, lambda p: (int(p["node"]), int(p["side"])), widest, whole=False)


def _flatten(root: Any, leaf_value: Any) -> Branches:
    nodes, numbers, first, children, values = [root], {id(root): 0}, [0], [], []
    for node in nodes:  # grows as it goes
        inner = isinstance(node, list | tuple)
        if inner and not 0 < len(node) <= MAX_MOVES:
            raise InputError(f"Each list in a game tree needs 1 to {MAX_MOVES:,} children.")
        for child in node if inner else ():
            shared = isinstance(child, list)  # equal numbers and tuples may be one object by chance
            children.append(numbers.setdefault(id(child), len(nodes)) if shared else len(nodes))
            if children[-1] == len(nodes):
                nodes.append(child)
        first.append(len(children))
        values.append(0 if inner else leaf_value(node))
    return Branches(np.array(first), np.array(children, "i8"), np.array(values, float))


def random_tree(branching: int, depth: int, ordering: str, rng: np.random.Generator) -> GameTree:
    """A uniform tree whose leaves all differ. With `best` ordering, each player's best move comes first."""
    leaves = rng.permutation(branching**depth).reshape(-1, 1) + 1  # a row for each subtree
    values = leaves[:, 0]
    for level in reversed(range(depth) if ordering != "random" else ()):
        highest_first = (level % 2 == 0) == (ordering == "best")
        values = values.reshape(-1, branching)
        order = np.argsort(-values if highest_first else values, axis=1)
        leaves = leaves[order + branching * np.arange(len(values))[:, None]].reshape(len(values), -1)
        values = values.min(axis=1) if level % 2 else values.max(axis=1)
    inner = sum(branching**level for level in range(depth))
    size = inner + branching**depth
    first = np.minimum(np.arange(size + 1), inner) * branching
    game = GameTree(Branches(first, np.arange(1, size), np.append(np.zeros(inner), leaves)))
    game.shape = (branching, depth) if ordering == "best" else None
    return game


def instances(
    count: int | None, seed: int, file: Any = None, branching: int = 3, depth: int = 4, ordering: str = "random"
) -> Sequence[Instance]:
    if file is not None:
        return [Instance("1", GameTree(str(file)))]
    branching, depth = (
        require_int("problem.branching", branching, 1, MAX_MOVES),
        require_int("problem.depth", depth, 1, 10_000),
    )
    one_of("problem.ordering", ordering, ("best", "random", "worst"))
    if branching**depth > MAX_LEAVES:
        raise InputError(f"A random tree has at most {MAX_LEAVES:,} leaves, not {branching}^{depth}.")
    return Drawn(count, seed, lambda rng, _: random_tree(branching, depth, ordering, rng))
