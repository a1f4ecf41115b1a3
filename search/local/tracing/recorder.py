"""A local search as a trace for the player: a step for each point of its curve."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from search.local.landscape import Solution
from search.local.problem import LocalProblem
from search.local.problems.function import Function
from search.local.problems.queens import QueensLocal
from search.local.problems.tours import TourLocal
from search.local.tracing import maps
from search.tracing.record import Look, Node
from search.tracing.trace import Trace
from search.words import both, filled, say, sentences

MAX_MARKS = 80_000  # cities or queens, over all the pictures of a trace
MAX_CHEQUERED, MAX_LETTERS, LINE = 16, 240, 40
FIGURES = {
    "current": both("Current cost {}.", "当前代价 {}。"),
    "best": both("Best {}.", "迄今最低 {}。"),
    "temperature": both("Temperature {}.", "温度 {}。"),
    "generation": both("Generation {}.", "第 {} 代。"),
}
OF_A_FUNCTION = {
    "current": both("Current f(x) {}.", "当前 f(x) 为 {}。"),
    "best": both("Best {}.", "迄今最好 {}。"),
}
THE_BEST = both("The best", "最好的解")


def trace_of(
    problem: LocalProblem,
    curve: dict[str, list[float]],
    snapshots: Sequence[tuple[Solution, Solution]],
    most: int,
    clocked: bool,
) -> Trace:
    """Of a long curve or a large problem, the steps are an even sample that ends with the last."""
    look, marks = looks(problem)
    count = min(len(snapshots), most, MAX_MARKS // (2 * marks))
    rule = both("Left, the solution in hand. Right, the best so far.", "左为当前的解，右为迄今最好的解。")
    trace = Trace(columns=["step", *curve], rule=rule)
    for step, point in enumerate(np.linspace(len(snapshots) - 1, 0, count).round().astype(int)[::-1]):
        figures = in_own_sign(problem, {name: values[point] for name, values in curve.items()})
        parts = [both(f"Evaluation {figures['evaluated']:,}.", f"第 {figures['evaluated']:,} 次评估。")]
        wording = FIGURES | (OF_A_FUNCTION if isinstance(problem, Function) else {})
        parts += [filled(words, figures[name]) for name, words in wording.items() if figures.get(name) is not None]
        trace.step(sentences(parts), len(trace.nodes), False, step=step, **figures)
        trace.add(str(step), {"kind": "beside", "looks": [*map(look, snapshots[point])]})
    if count < len(snapshots):
        points = len(snapshots)
        trace.notes.append(
            both(f"{count} of the curve's {points} points are shown.", f"只取曲线 {points} 个点中的 {count} 个。")
        )
    trace.solution = [(THE_BEST, Node(say(figures["best"]), look(snapshots[-1][1])))]
    if clocked:
        trace.notes.append(
            both(
                "The budget is in seconds, so each run, this one too, ends differently.",
                "预算以秒计，每次运行的结果都不同。",
            )
        )
    return trace


def as_shown(problem: LocalProblem, cost: float) -> float | None:
    """A function's cost is shown as its value, which is None where it is undefined."""
    value = problem.in_own_sign(cost) if isinstance(problem, Function) else cost
    return None if math.isnan(value) else value


def in_own_sign(problem: LocalProblem, point: dict[str, float]) -> dict[str, Any]:
    return point | {name: as_shown(problem, point[name]) for name in ("best", "current", "mean") if name in point}


def looks(problem: LocalProblem) -> tuple[Callable[[Solution], Look], int]:
    """How a solution is drawn, and with how many marks."""
    if isinstance(problem, TourLocal) and (places := maps.places(problem.cities)):
        at = {city: (x, maps.SIDE - y) for city, (x, y) in zip(problem.cities.labels, places, strict=True)}
        return lambda tour: {"kind": "dots", "points": [at[city] for city in tour], "joined": True}, len(at)
    if isinstance(problem, QueensLocal) and (size := problem.size) <= MAX_CHEQUERED:
        return lambda columns: {"kind": "queens", "size": size, "columns": [*map(int, columns)]}, size
    if isinstance(problem, QueensLocal) and size <= maps.MAX_DRAWN:
        return lambda columns: {"kind": "dots", "points": [(int(x), y) for y, x in enumerate(columns)]}, size
    describe = describer(problem)
    return lambda solution: {"kind": "name", "words": _wrapped(str(describe(solution))), "rounded": False}, 1


def describer(problem: LocalProblem) -> Callable[[Solution], str]:
    """The problem's own `describe`, or else `str`. That of queens and tours is of a path's state."""
    is_inherited = getattr(problem.describe, "__func__", None) is LocalProblem.describe
    return str if is_inherited or isinstance(problem, TourLocal | QueensLocal) else problem.describe


def _wrapped(words: str) -> str:
    words = words if len(words) <= MAX_LETTERS else words[: MAX_LETTERS - 1] + "…"
    return "\n".join(textwrap.fill(line, LINE) for line in words.splitlines())
