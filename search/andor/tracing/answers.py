"""Check my answer: where an order of expansion departs from that of an AND/OR search."""

import re
import unicodedata
from collections.abc import Collection
from itertools import zip_longest
from typing import Any

from search.andor.problem import AndOrProblem
from search.budget import NO_LIMITS, as_limits
from search.catalog import prepare
from search.errors import Unsuitable
from search.tracing.check import Check
from search.words import Text, both


def check_order(problem: AndOrProblem, strategy: Any, heuristic: Any, answer: Any, settings: dict[str, Any]) -> Check:
    """`answer` lists the nodes that are expanded, dead ends included."""
    limits = as_limits(settings.pop("limits", NO_LIMITS))
    seed = settings.pop("seed", 0)
    result = prepare(problem, strategy, heuristic, settings)(limits, seed, True)
    trace = result.trace
    if not trace.complete or result.status not in ("solved", "unsolvable", "cutoff"):
        raise Unsuitable("The search is too long for its order to be checked.")
    order = [name for record in trace.records for name in record["expanded"].split("; ")]
    items = _read(answer, [node.name for node in trace.nodes])
    for number, (given, expected) in enumerate(zip_longest(items, order), 1):
        if given != expected:
            return Check(False, number, given, expected, _reason(given, expected), about="reductions")
    return Check(True)


def _read(answer: Any, names: Collection[str]) -> list[str]:
    """Each node by its own name, in whichever case it was typed."""
    if isinstance(answer, str):
        text = unicodedata.normalize("NFKC", answer).rstrip(" \n.。")
        parts = [part.strip() for part in re.split(r"[\n,;、]|-+>|=>|→", text)]
        answer = [word for part in parts for word in ([part] if part in names else part.split())]
    spelt = {name.casefold(): name for name in names}
    return [item if item in names else spelt.get(item.casefold(), item) for item in map(str, answer)]


def _reason(given: str | None, expected: str | None) -> Text:
    if expected is None:
        return both(f"The search has ended before {given}.", f"搜索在 {given} 之前已经结束。")
    if given is None:
        return both(f"The search goes on with {expected}.", f"搜索接着扩展 {expected}。")
    return both(f"The search expands {expected}, not {given}.", f"搜索扩展的是 {expected}，而不是 {given}。")
