"""AND/OR graphs in YAML."""

from pathlib import Path
from typing import Any

from search import files
from search.andor.problem import AND, OR
from search.errors import unknown
from search.files import FileError


def read_andor(path: Path, encoding: str | None = None) -> tuple[dict[str, Any], files.Reading]:
    """The arguments of an `AndOrGraph`, and what was read."""
    file = files.File(path, encoding)
    fields = files.yaml_fields(files.read_nested(file), ["start", "primitive", "nodes", "h"], ["start", "nodes"], path)
    listed = fields.get("primitive", [])
    if isinstance(listed, str) and "," in listed:
        raise FileError("put the primitives in brackets, as in [t1, t2].", path, files.line_of(listed))
    primitive = {files.yaml_name(name, path): name for name in (listed if isinstance(listed, list) else [listed])}
    rules = _named(fields["nodes"], path, "nodes is a mapping such as {S: {or: [A, B]}}.")
    nodes = {name: _rule(rule, path) for name, rule in rules.items() if rule}
    known = dict.fromkeys([*rules, *(child for _, children in nodes.values() for child in children)])
    start = files.yaml_name(fields["start"], path)
    for name, typed in primitive.items():
        if name in nodes:
            raise FileError(f"'{name}' is primitive, so it cannot have children too.", path, typed.line)
        if name not in known and name != start:
            leaves = [node for node in known if node not in nodes]
            raise FileError(f"each primitive must appear in nodes. {unknown('leaf', name, leaves)}", path, typed.line)
    known |= primitive
    table = _named(fields.get("h", {}), path, "h is a mapping such as {A: 3}.")
    for name, where in (start, fields["start"]), *table.items():
        if name not in known:
            raise FileError(unknown("node", name, known), path, files.line_of(where))
    h = {name: _amount(value, path, "h", infinite=True) for name, value in table.items()}
    dead_ends = len(known) - len(nodes) - len(primitive)
    reading = file.reading(
        f"{len(known):,} nodes: {len(nodes):,} reducible, {len(primitive):,} primitive, {dead_ends:,} dead ends",
        f"{len(known):,} 个节点：{len(nodes):,} 个可分解，{len(primitive):,} 个本原问题，{dead_ends:,} 个不可解",
    )
    return {"start": start, "primitive": primitive, "nodes": nodes, "h": h if "h" in fields else None}, reading


def _named(mapping: Any, path: Path, fault: str) -> dict[str, Any]:
    if not isinstance(mapping, dict):
        raise FileError(fault, path, files.line_of(mapping))
    named = {}
    for key, value in mapping.items():
        if (name := files.yaml_name(key, path)) in named:
            raise FileError(f"'{name}' is given twice.", path, key.line)
        named[name] = value
    return named


def _rule(rule: Any, path: Path) -> tuple[str, Any]:
    kinds = files.yaml_fields(rule, [AND, OR], [], path)
    if len(rule) > 1:
        raise FileError(
            "a node is 'and' or 'or', not both. Give each group a node of its own.", path, files.line_of(rule)
        )
    kind, children = next(iter(kinds.items()), (OR, []))
    if isinstance(children, list):
        return kind, [files.yaml_name(child, path) for child in children]
    edges = _named(children, path, "children are a list such as [A, B], or have edge costs, as in {A: 2, B: 1}.")
    for child, cost in edges.items():
        if cost == "":
            hint = "Write 'child: cost', with a space, and with a point for decimals."
            raise FileError(f"the edge to '{child}' has no cost. {hint}", path, cost.line)
    return kind, {child: _amount(cost, path, "cost") for child, cost in edges.items()}


def _amount(value: Any, path: Path, what: str, infinite: bool = False) -> float:
    if (amount := files.yaml_number(value, path, what, infinite)) < 0:
        raise FileError(f"the {what} {amount:g} is negative.", path, value.line)
    return amount
