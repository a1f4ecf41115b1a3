"""Which `search` a user's file means: this library, or the search.py beside it, as aima-python and CS188 have."""

import ast
from contextlib import suppress
from pathlib import Path

import search

COURSE_WORDS = {"getSuccessors", "goal_test", "action_cost"}


def means_neighbour(file: Path, neighbour: Path) -> bool:
    """The names that the file takes from `search` tell. `Problem` may be either's, and then its style does."""
    tree = _parsed(file)
    theirs = _parsed(neighbour)
    defined = _defined(theirs)
    is_course = not COURSE_WORDS.isdisjoint(_words(theirs))
    taken = _taken(tree, defined)
    not_ours = {name for name in taken if not hasattr(search, name)}
    if not_ours & defined:
        return True
    if taken - not_ours - defined:
        return False
    return is_course and file != neighbour and "successors" not in _methods(tree)


def _parsed(file: Path) -> ast.Module:
    """A search.py that does not parse may be unrelated, so it must not stop the files beside it."""
    with suppress(SyntaxError, ValueError, OSError):
        return ast.parse(file.read_bytes())
    return ast.Module([], [])


def _taken(tree: ast.Module, defined: set[str]) -> set[str]:
    """The names of `from search import NAME` and `search.NAME`. After `import *`, those that either one has."""
    nodes = list(ast.walk(tree))
    aliases = set()
    taken = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            aliases |= {alias.asname or alias.name for alias in node.names if alias.name == "search"}
        elif isinstance(node, ast.ImportFrom) and node.module == "search":
            taken |= {alias.name for alias in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in aliases:
            taken.add(node.attr)
    if "*" in taken:
        free = {node.id for node in nodes if isinstance(node, ast.Name)} - _bound(tree)
        taken |= free & {*defined, *search.__all__}
    return taken - {"*"}


def _bound(tree: ast.AST) -> set[str]:
    """Every name that this code gives a value to."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def _defined(tree: ast.Module) -> set[str]:
    """The names of the module itself."""
    names = set()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif not (isinstance(node, ast.ImportFrom) and node.module == "search"):
            names |= _bound(node)
    return names


def _methods(tree: ast.Module) -> set[str]:
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    return {member.name for one in classes for member in one.body if isinstance(member, ast.FunctionDef)}


def _words(tree: ast.Module) -> set[str]:
    """The methods that it defines or calls."""
    return _methods(tree) | {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
