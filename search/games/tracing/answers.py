"""Check my answer: which leaves of a game tree a search prunes."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from search.budget import NO_LIMITS, as_limits
from search.catalog import prepare
from search.errors import InputError, Unsuitable
from search.games.problems.tree import GameTree
from search.result import Status
from search.tracing.check import Check
from search.tracing.record import Step
from search.tracing.trace import Trace
from search.words import Text, both, sentences

MAX_NODES = 5000
NO_LEAVES = (["none"], ["nothing"], ["-"], ["无"])

Line = tuple[str, ...]  # the moves from the root to a node


class Leaf(NamedTuple):
    line: Line
    name: str  # as it is shown
    spellings: set[str]  # its name and its value
    above: set[str]  # the names of the nodes that lead to it


def check_pruning(game: GameTree, strategy: Any, heuristic: Any, answer: Any, settings: dict[str, Any]) -> Check:
    """`answer` lists the pruned leaves in any order, or else the evaluated ones in the order of the search."""
    limits = as_limits(settings.pop("limits", NO_LIMITS))
    seed = settings.pop("seed", 0)
    leaves = _leaves(game)
    result = prepare(game, strategy, heuristic, settings)(limits, seed, MAX_NODES)
    if result.trace is None or result.status != Status.SOLVED or result.passes != 1 or not result.exact:
        raise Unsuitable("Pruning is checked for a built-in strategy that reaches the leaves in one pass.")
    visits = _visits(result.trace)
    evaluated = [leaves[line] for line in visits if line in leaves]
    pruned = [leaf for line, leaf in leaves.items() if line not in visits]

    items = _read(answer, leaves.values())
    fault = _fault(items, pruned, evaluated, visits)
    if fault is None:
        return Check(True, about="leaves", reason=both("It lists the pruned leaves.", "列出的是被剪去的叶节点。"))
    if len(items) == len(evaluated) and all(
        _key(i) in leaf.spellings for i, leaf in zip(items, evaluated, strict=True)
    ):
        return Check(True, about="leaves", reason=both("It lists the evaluated leaves.", "列出的是被估值的叶节点。"))
    return fault


def _leaves(game: GameTree) -> dict[Line, Leaf]:
    """From left to right."""
    leaves = {}
    stack: list[tuple[Line, Any, set[str]]] = [((), game.start, set())]
    for _ in range(MAX_NODES):
        line, state, above = stack.pop()
        node, _ = state
        names = {_key(game.names[node])} if node in game.names else set()
        moves = list(game.successors(state))
        stack += [((*line, str(move)), child, above | names) for move, child in reversed(moves)]
        if not moves:
            leaves[line] = Leaf(line, game.describe(state), names | {_key(game.tree.values[node])}, above)
        if not stack:
            return leaves
    raise Unsuitable(f"Pruning is checked on trees of up to {MAX_NODES:,} nodes.")


def _visits(trace: Trace) -> dict[Line, Step]:
    """The step at which each node was visited, in order."""
    visits = {}
    line: Line = ()
    for step in trace.steps:
        if step.record:
            depth = step.record["depth"]
            line = (*line[: depth - 1], step.record["move"]) if depth else ()
            visits[line] = step
    return visits


def _key(spelling: Any) -> str:
    """The same for 4, +4 and 4.0, and for either case."""
    text = unicodedata.normalize("NFKC", str(spelling)).replace("−", "-").casefold()
    with suppress(ValueError):
        return repr(float(text) + 0.0)
    return text


def _read(answer: Any, leaves: Iterable[Leaf]) -> list[str]:
    known = {name for leaf in leaves for name in leaf.spellings | leaf.above}
    if not isinstance(answer, str):
        items = [str(item) for item in answer]
    else:
        text = re.sub(r"(?m)^\s*#.*", "", unicodedata.normalize("NFKC", answer)).rstrip(" \n.。")
        parts = [part.strip() for part in re.split(r"""[\n,;、()\[\]{}'"]|->|→""", text)]
        items = [word for part in parts for word in ([part] if _key(part) in known else part.split())]
    unknown = [item for item in items if _key(item) not in known]
    if [*map(_key, unknown)] in NO_LEAVES and unknown == items:
        return []
    if unknown:
        raise InputError(f"The tree has no leaf {unknown[0]}. List the pruned leaves by name or by value, or say none.")
    return items


def _fault(items: list[str], pruned: list[Leaf], evaluated: list[Leaf], visits: dict[Line, Step]) -> Check | None:
    """The first item that is not pruned, or else the first pruned leaf that is missing."""
    missing = list(pruned)
    for number, item in enumerate(items, 1):
        key = _key(item)
        named = [leaf for leaf in missing if key in leaf.spellings]
        if named:
            missing.remove(named[0])
        elif seen := [leaf for leaf in evaluated if key in leaf.spellings | leaf.above]:
            said = both(f"{item} is not pruned.", f"{item} 没有被剪去。")
            reason = sentences([said, visits[seen[0].line].caption])
            return Check(False, number, given=item, reason=reason, about="leaves")
        else:  # a node that is cut off, with all that is below it
            missing = [leaf for leaf in missing if key not in leaf.above]
    if not missing:
        return None
    return Check(
        False, len(items) + 1, expected=missing[0].name, reason=_why_pruned(missing[0], visits), about="leaves"
    )


def _why_pruned(leaf: Leaf, visits: dict[Line, Step]) -> Text:
    """The cut is told by the last visit below the leaf's nearest visited ancestor."""
    depth = max(depth for depth in range(len(leaf.line)) if leaf.line[:depth] in visits)
    below = [step for line, step in visits.items() if line[:depth] == leaf.line[:depth]]
    said = both(f"{leaf.name} is pruned, and the answer leaves it out.", f"{leaf.name} 被剪去，答案却没有列出。")
    return sentences([said, below[-1].caption])
