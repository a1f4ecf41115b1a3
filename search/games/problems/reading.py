"""Game trees as people write them: nested lists, with or without names, or mappings with `children`."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from search import files
from search.compiled import Array
from search.errors import InputError, one_of, require_number
from search.files import File, FileError, Reading, line_of, margins
from search.games.game import MAX_MOVES

SIDES = {"max": 1, "min": -1}
FIELDS = {
    "children": ("children", "child", "successors"),
    "value": ("value", "utility", "score", "val"),
    "name": ("name", "id", "label"),
    "player": ("player", "type", "turn"),
}
NOTHING = (None, "", "null", "None", "~")


class FlatTree(NamedTuple):
    """Node n's children are `children[first[n]:first[n + 1]]`. The root is node 0."""

    first: Array
    children: Array
    values: Array
    names: dict[int, str]
    root: str = "max"
    reading: Reading | None = None


class Node(NamedTuple):
    """A node as it is written. `below` is a list of children, or a leaf's value."""

    below: Any
    name: str | None = None
    player: str | None = None


def read_tree(path: Path, root: str | None, encoding: str | None) -> FlatTree:
    file = File(path, encoding)
    with files.at(file):
        top = files.read_nested(file)
        keys = {key.casefold() for key in top} if isinstance(top, dict) else set()
        if "tree" in keys:
            fields = files.yaml_fields(top, ["tree", "root"], ["tree"], file)
            top = fields["tree"]
            if "root" in fields:
                root = root or one_of("root", files.yaml_name(fields["root"], file).casefold(), SIDES)
        elif isinstance(top, str):
            raise file.error("is not a tree. Write nested lists, as in [[3, 5], [2, 9]].", line_of(top))
        tree = flatten(top, root, file)
    leaves = np.count_nonzero(np.diff(tree.first) == 0)
    player = tree.root.upper()
    reading = file.reading(
        f"{len(tree.values):,} nodes, {leaves:,} leaves, {player} at the root",
        f"{len(tree.values):,} 个节点，{leaves:,} 个叶节点，根节点为 {player}",
    )
    return tree._replace(reading=reading)


def flatten(top: Any, root: str | None, file: File | None = None) -> FlatTree:
    """`root` is the player who moves first, if it is known apart from the tree."""
    nodes = [_node(_linked(top, file), file)]
    root = root or nodes[0].player or "max"
    sides = [SIDES[one_of("problem.root", root, SIDES)]]
    numbers = {id(nodes[0].below): 0}  # of lists, as equal numbers and tuples may be one object by chance
    first, children, values = [0], [], []
    for node, side in zip(nodes, sides, strict=True):  # they grow as it goes
        is_inner = isinstance(node.below, list | tuple)
        if is_inner and not 0 < len(node.below) <= MAX_MOVES:
            raise InputError(f"Each list in a game tree needs 1 to {MAX_MOVES:,} children.")
        if is_inner and node.player and SIDES[node.player] != side:
            cause = f"MAX and MIN take turns, and it is not {node.player.upper()}'s here (see problem.root)."
            raise FileError(cause, file, line_of(node.name or node.below))
        for written in node.below if is_inner else ():
            is_shared = isinstance(written, list | dict)
            children.append(numbers.setdefault(id(written), len(nodes)) if is_shared else len(nodes))
            if children[-1] == len(nodes):
                nodes.append(_node(written, file))
                sides.append(-side)
        first.append(len(children))
        values.append(0 if is_inner else _value(node.below, file))
    names = {number: str(node.name) for number, node in enumerate(nodes) if node.name}
    return FlatTree(np.array(first), np.array(children, "i8"), np.array(values, float), names, root)


def _value(leaf: Any, file: File | None) -> float:
    return files.yaml_number(leaf, file, "value of a leaf") if file else require_number("A leaf", leaf, -math.inf)


def _is_name(item: Any) -> bool:
    return (
        isinstance(item, str)
        and item[:1].isalpha()
        and item.casefold() not in ("inf", "infinity", "nan", "none", "null")
    )


def _named(name: str, below: Any) -> Node:
    """A node that is called MAX or MIN says whose turn it is."""
    player = name.casefold()
    return Node(below, None, player) if player in SIDES else Node(below, name)


def _node(written: Any, file: File | None) -> Node:
    if isinstance(written, Node):
        return written
    if isinstance(written, dict):
        if any(str(key).casefold() in FIELDS["children"] + FIELDS["value"] for key in written):
            return _record(written, file)
        entries = [_named(name, below) for name, below in written.items()]
        return (
            _with_children(entries[0], file) if len(entries) == 1 else Node([_with_children(e, file) for e in entries])
        )
    if isinstance(written, list | tuple) and len(written) > 1 and _is_name(written[0]):
        name, first, *others = written
        is_unnamed = not isinstance(first, dict) and not (
            isinstance(first, list | tuple) and first and _is_name(first[0])
        )
        return _named(name, first if is_unnamed and not others else written[1:])  # ('a', 4) or ('p', [4, 9])
    return Node(written)


def _with_children(node: Node, file: File | None) -> Node:
    """In a mapping, what follows a name is its value, a list of its children, or a mapping of them."""
    if not isinstance(node.below, dict):
        return node
    if any(str(key).casefold() in FIELDS["children"] + FIELDS["value"] for key in node.below):
        inner = _record(node.below, file)
        return Node(inner.below, node.name or inner.name, node.player or inner.player)
    return node._replace(below=[{name: below} for name, below in node.below.items()])


def _record(written: dict[Any, Any], file: File | None) -> Node:
    """Of {name, value, children, player}."""
    fields = {}
    for key, value in written.items():
        meaning = next((name for name, spellings in FIELDS.items() if str(key).casefold() in spellings), None)
        if meaning is None or meaning in fields:
            cause = f"'{key}' is not read. A node has children or a value, and perhaps a name and a player."
            raise FileError(cause, file, line_of(key))
        if value not in NOTHING and value != []:
            fields[meaning] = value
    if not fields.keys() & {"children", "value"}:
        raise FileError("this node has no children and no value.", file, line_of(written))
    if file and fields.keys() >= {"children", "value"}:
        margins.note_unused(file, ["value of an inner node"])
    children = fields.get("children")
    if isinstance(children, dict):
        children = [{name: below} for name, below in children.items()]
    player = None
    if children and "player" in fields:
        with files.at(file, line_of(fields["player"])):
            player = one_of("player", str(fields["player"]).casefold(), SIDES)
    return Node(children or fields["value"], fields.get("name"), player)


def _linked(top: Any, file: File | None) -> Any:
    """A flat mapping, as in {A: [B, C], B: [3, 5], C: 4}, with each name replaced by its node."""
    if not isinstance(top, dict) or len(top) < 2:
        return top
    used = [child for below in top.values() if isinstance(below, list) for child in below if _is_name(child)]
    if not any(name in top for name in used):
        return top
    roots = top.keys() - set(used)
    reached = list(roots)
    is_tree = len(roots) == 1 and sorted([*used, *roots]) == sorted(top)
    for name in reached if is_tree else ():  # grows as it goes
        reached += filter(_is_name, top[name] if isinstance(top[name], list) else ())
    if not is_tree or len(reached) < len(top):
        raise FileError(
            "each name must have a line, and all but the root must be one node's child.", file, line_of(top)
        )
    nodes = {name: _named(name, list(below) if isinstance(below, list) else below) for name, below in top.items()}
    for node in nodes.values():
        if isinstance(node.below, list):
            node.below[:] = [nodes[child] if _is_name(child) else child for child in node.below]
    return nodes[reached[0]]
