"""A local search as a trace for the player: a step for each point of its curve."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np

from search.local.landscape import Solution
from search.local.problem import LocalProblem
from search.local.problems.queens import QueensLocal
from search.local.problems.tours import TourLocal
from search.local.tracing import maps
from search.tracing.record import Look, Node
from search.tracing.trace import Trace
from search.words import both, say, sentences

MAX_MARKS = 80_000  # cities or queens, over all the pictures of a trace
MAX_CHEQUERED, MAX_LETTERS, LINE = 16, 240, 40
FIGURES = {
    "current": both("Current cost {}.", "当前代价 {}。"),
    "best": both("Best {}.", "迄今最低 {}。"),
    "temperature": both("Temperature {}.", "温度 {}。"),
    "generation": both("Generation {}.", "第 {} 代。"),
}


def trace_of(
    problem: LocalProblem,
    curve: dict[str, list[float]],
    snapshots: Sequence[tuple[Solution, Solution]],
    most: int,
    clocked: bool,
) -> Trace:
    """Of a long curve or a large problem, the steps are an even sample that ends with the last."""
    look, marks = _looks(problem)
    count = min(len(snapshots), most, MAX_MARKS // (2 * marks))
    rule = both("Left, the solution in hand. Right, the best so far.", "左为当前的解，右为迄今最好的解。")
    trace = Trace(columns=["step", *curve], rule=rule)
    for step, point in enumerate(np.linspace(len(snapshots) - 1, 0, count).round().astype(int)[::-1]):
        figures = {name: values[point] for name, values in curve.items()}
        parts = [both(f"Evaluation {figures['evaluated']:,}.", f"第 {figures['evaluated']:,} 次评估。")]
        parts += [
            {lang: text.format(say(figures[name])) for lang, text in words.items()}
            for name, words in FIGURES.items()
            if name in figures
        ]
        trace.step(sentences(parts), len(trace.nodes), False, step=step, **figures)
        trace.add(str(step), {"kind": "beside", "looks": [*map(look, snapshots[point])]})
    if count < len(snapshots):
        points = len(snapshots)
        trace.notes.append(
            both(f"{count} of the curve's {points} points are shown.", f"只取曲线 {points} 个点中的 {count} 个。")
        )
    trace.solution = [(both("The best", "最好的解"), Node(say(curve["best"][-1]), look(snapshots[-1][1])))]
    if clocked:
        trace.notes.append(
            both(
                "The budget is in seconds, so each run, this one too, ends differently.",
                "预算以秒计，每次运行的结果都不同。",
            )
        )
    return trace


def _looks(problem: LocalProblem) -> tuple[Callable[[Solution], Look], int]:
    """How a solution is drawn, and with how many marks."""
    if isinstance(problem, TourLocal) and (places := maps.places(problem.cities)):
        at = {city: (x, maps.SIDE - y) for city, (x, y) in zip(problem.cities.labels, places, strict=True)}
        return lambda tour: {"kind": "dots", "points": [at[city] for city in tour], "joined": True}, len(at)
    if isinstance(problem, QueensLocal) and (size := problem.size) <= MAX_CHEQUERED:
        return lambda columns: {"kind": "queens", "size": size, "columns": columns}, size
    if isinstance(problem, QueensLocal) and size <= maps.MAX_DRAWN:
        return lambda columns: {"kind": "dots", "points": [(x, y) for y, x in enumerate(columns)]}, size
    describe = str if isinstance(problem, TourLocal | QueensLocal) else problem.describe  # theirs is of a path's state
    return lambda solution: {"kind": "name", "words": _wrapped(str(describe(solution))), "rounded": False}, 1


def _wrapped(words: str) -> str:
    words = words if len(words) <= MAX_LETTERS else words[: MAX_LETTERS - 1] + "…"
    return "\n".join(textwrap.fill(line, LINE) for line in words.splitlines())
