"""Check my answer: where an order of expansion departs from a strategy's, and which conventions would give it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations, product
from typing import Any

from search.budget import NO_LIMITS, as_limits
from search.catalog import find_strategy, prepare
from search.errors import Unsuitable
from search.paths.convention import CHOICES, CLOSED_LISTS, Convention
from search.paths.problem import Problem
from search.paths.problems.graph.graph import Graph
from search.paths.tracing.answer_parsing import MAX_STATES, Reader
from search.tracing.check import MAX_CHANGES, Check
from search.tracing.tables import MAX_ROWS
from search.words import Text, both, sentences

KNOWN_STEPS = 300  # of the search, from which the names of states are learnt
STEPS_PER_EXPANSION = 20  # in a trace, as dropping a duplicate or meeting the depth limit is a step too
MAX_FITTING = 6


def check_answer(problem: Problem, strategy: Any, heuristic: Any = None, *, answer: Any, **settings: Any) -> Check:
    """Compare an order of expansion with the strategy's. `answer` is a text, a file, or a list of states.

    The goal at the end may be left out, and so may the nodes that a depth limit keeps from being expanded.

    >>> import search
    >>> check = check_answer(search.Graph("reopening"), "astar", answer="S B A G")
    >>> check.step, check.expected, check.conventions
    (4, 'B', [{'reopen': False}])
    """
    limits = as_limits(settings.pop("limits", NO_LIMITS))
    seed = settings.pop("seed", 0)

    def search(steps: int, **changes: Any) -> Any:
        run = prepare(problem, strategy, heuristic, settings | changes)
        return run(replace(limits, expanded=steps), seed, STEPS_PER_EXPANSION * steps + MAX_STATES)

    trace = search(KNOWN_STEPS).trace
    towns = problem.network.names[:MAX_STATES] if isinstance(problem, Graph) else ()
    reader = Reader(
        problem, [*zip((node.name for node in trace.nodes), trace.states, strict=True), *((str(t), t) for t in towns)]
    )
    items = reader.read(answer)
    keys = [reader.key(item) for item in items]
    result = search(len(keys) + 1)
    if not (departure := _departure(result.trace, reader, keys)):
        return Check(True)

    def fits(changes: dict[str, Any]) -> bool:
        """Most conventions fail within a few steps, so short beginnings are tried first."""
        steps, convention = departure[0] + 2, replace(result.convention, **changes)
        with suppress(Unsuitable):
            while (other := _departure(search(steps, convention=convention).trace, reader, keys)) or steps <= len(keys):
                if other and (other[1] is not None or steps > len(keys)):
                    return False
                steps = min(4 * steps, len(keys) + 1)
            return True
        return False

    check = _explain(result.trace, reader, items, *departure)
    choices = _choices(problem, result.convention, result.trace, find_strategy(strategy, problem).own)
    for count in range(1, MAX_CHANGES + 1):
        if not check.conventions and check.step != 1:  # no convention changes the start
            check.conventions = [*filter(fits, _changes(choices, count))][:MAX_FITTING]
    return check


def check_next(problem: Problem, trace: Any, place: int, name: str) -> Check:
    """Whether the node of this name is the one that the trace takes at its step `place`, and if not, why."""
    if name == trace.nodes[trace.steps[place].focus].name:
        return Check(True)
    names = [node.name for node in trace.nodes]
    reader = Reader(problem, [*zip(names, trace.states, strict=True), (name, name)])
    return _explain(trace, reader, [name], 0, place)


def _departure(trace: Any, reader: Reader, keys: list[str]) -> tuple[int, int | None] | None:
    """How many of the answer's states agree, and the trace's step that the next one should be. None if all is right."""
    readings = [_compare(trace, reader, keys, listed) for listed in (("expanded", "limit"), ("expanded",))]
    departures = [reading for reading in readings if reading]
    return max(departures, key=lambda found: (found[1] is None, found[0])) if all(readings) else None


def _compare(trace: Any, reader: Reader, keys: list[str], listed: tuple[str, ...]) -> tuple[int, int | None] | None:
    """The departure of an answer that lists the nodes of these events, and perhaps the goal."""
    agreed = 0
    for place, step in enumerate(trace.steps):
        event = step.record and step.record["event"]
        if event in listed or (event == "goal" and agreed < len(keys)):
            spellings = reader.keys(trace.nodes[step.focus].name, trace.states[step.focus])
            if agreed == len(keys) or keys[agreed] not in spellings:
                return agreed, place
            agreed += 1
    return (agreed, None) if agreed < len(keys) else None


def _explain(trace: Any, reader: Reader, items: list[str], agreed: int, place: int | None) -> Check:
    given = items[agreed] if agreed < len(items) else None
    if place is None:
        over = both(
            f"The search has ended, and the answer goes on with {given}.", f"搜索已经结束，答案却还有 {given}。"
        )
        return Check(False, agreed + 1, given, None, over)
    step, view = trace.steps[place], trace.view(place - 1)
    expected = trace.nodes[step.focus].name
    table = next((name for name, rows in view.tables.items() if "OPEN" in name and step.focus in dict(rows)), None)
    waiting = view.tables[table] if table else []
    check = Check(False, agreed + 1, given, expected)
    if table:  # without the column of remarks
        check.columns, check.open = trace.tables[table].columns[:-1], [cells[:-1] for _, cells in waiting[:MAX_ROWS]]
    if given is None:
        check.reason = both(
            f"The answer stops, and the search goes on with {expected}.", f"答案到此为止，而搜索接着扩展 {expected}。"
        )
        return check
    key, queue = reader.key(given), [node for node, _ in waiting]
    twins = [node for node in view.nodes if key in reader.keys(trace.nodes[node].name, trace.states[node])]
    why: list[Text] = [both(f"The search takes {expected}, not {given}.", f"搜索取出的是 {expected}，而不是 {given}。")]
    if places := [queue.index(node) for node in twins if node in queue]:
        at = min(places) + 1
        theirs, ours = (view.nodes[node]["label"] for node in (queue[at - 1], step.focus))
        en = f"{given} ({theirs}) is number {at} in OPEN, behind {expected} ({ours})."
        why += [both(en, f"{given}（{theirs}）在 OPEN 表中排第 {at}，位于 {expected}（{ours}）之后。"), trace.rule]
    elif numbers := [view.nodes[node]["number"] for node in twins if "number" in view.nodes[node]]:
        why.append(
            both(f"{given} was taken already, as number {numbers[-1]}.", f"{given} 已被取出，编号为 {numbers[-1]}。")
        )
    elif any("cut" in view.nodes[node]["marks"] for node in twins):
        why.append(both(f"{given} was cut off, and is not in OPEN.", f"{given} 已被剪枝，不在 OPEN 表中。"))
    elif twins:
        why.append(trace.rule)
    elif key in reader.known:
        why.append(both(f"{given} is not in OPEN yet.", f"{given} 尚未进入 OPEN 表。"))
    else:
        why.append(both("No state of that name has been generated.", "尚未生成过这样的状态。"))
    check.reason = sentences(why)
    return check


def _choices(problem: Problem, convention: Convention, trace: Any, own: bool) -> dict[str, list[Any]]:
    """The other values of each convention that can matter here."""
    orders = ["listed", "alphabetical"] if problem.usual_order == "listed" else [*map("".join, permutations("LURD"))]
    choices: dict[str, Any] = {"order": orders} | ({} if own else CHOICES)
    if not any("f" in table.columns for table in trace.tables.values()):
        choices.pop("ties", None)
    if "duplicates" in choices:  # `reached` counts otherwise than `closed`, but expands in the same order
        choices["duplicates"] = [value for value in choices["duplicates"] if value != "reached"]
    return {key: [value for value in values if value != getattr(convention, key)] for key, values in choices.items()}


def _changes(choices: dict[str, list[Any]], count: int) -> Iterator[dict[str, Any]]:
    for keys in combinations(choices, count):
        for values in product(*(choices[key] for key in keys)):
            changes = dict(zip(keys, values, strict=True))
            if "reopen" not in changes or changes.get("duplicates", "closed") in CLOSED_LISTS:
                yield changes
