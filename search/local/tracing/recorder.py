"""A local search as a trace for the player: a step for each point of its curve, or for each move of a climb."""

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
from search.local.tracing.climbs import MAX_MOVES, Moment
from search.tracing.record import Look, Node
from search.tracing.trace import Trace
from search.words import Text, both, filled, say, sentences

MAX_MARKS = 80_000  # cities or queens, over all the pictures of a trace
MAX_CHEQUERED, MAX_LETTERS, LINE = 16, 240, 40
FIGURES = {
    "current": both("Current cost {}.", "当前代价 {}。"),
    "best": both("Best {}.", "迄今最低 {}。"),
    "temperature": both("Temperature {}.", "温度 {}。"),
    "generation": both("Generation {}.", "第 {} 代。"),
    "kicks": both("Kicks {}.", "已扰动 {} 次。"),
}
OF_A_FUNCTION = {
    "current": both("Current f(x) {}.", "当前 f(x) 为 {}。"),
    "best": both("Best {}.", "迄今最好 {}。"),
}
EVENTS = {
    "start": both("Start from a random solution.", "从一个随机解开始。"),
    "move": both("Move to a better neighbour.", "移到更好的邻居。"),
    "sideways": both("Move sideways, to a neighbour that is as good.", "横向移动到同样好的邻居。"),
    "optimum": both("A local optimum: no neighbour is better.", "局部最优：没有更好的邻居。"),
    "restart": both("Restart from a random solution.", "从一个随机解重新开始。"),
    "first": both("The first solution.", "初始解。"),
    "descend": both("Descend to a local optimum.", "下降到局部最优。"),
    "accept": both("Accept that local optimum, and kick it.", "接受该局部最优解，并扰动它。"),
    "reject": both("Go back to the last one that was accepted, and kick it.", "退回上次接受的解，并扰动它。"),
    "round": both("A new round: kick the best solution hard.", "新的一轮：大幅扰动最好的解。"),
}
EVALUATION = both("Evaluation {}.", "第 {} 次评估。")
FIRST_CLIMB = both("First climb", "首次爬山")
RESTART = both("Restart {}", "第 {} 次重启")
SAMPLED = both("Points of the curve, with many moves between them", "曲线上的点，其间有多次移动")
ONLY_SOME_MOVES = both("Each move or kick is shown up to step {}.", "第 {} 步之前的每次移动或扰动都已列出。")
ONLY_SOME_POINTS = both("{} of the curve's {} points are shown.", "曲线上的点只取 {} 个，共 {} 个。")
CLOCKED = both(
    "The budget is in seconds, so each run, this one too, ends differently.", "预算以秒计，每次运行的结果都不同。"
)
RULE = both("Left, the solution in hand. Right, the best so far.", "左为当前的解，右为迄今最好的解。")


def trace_of(
    problem: LocalProblem,
    curve: dict[str, list[float]],
    snapshots: Sequence[tuple[Solution, Solution]],
    most: int,
    clocked: bool,
    climbed: Sequence[Moment] = (),
) -> Trace:
    """The moves that were `climbed`, as far as they fit, and then an even sample of the rest of the curve."""
    look, marks = looks(problem)
    room = min(most, MAX_MARKS // (2 * marks))
    points = [
        Moment({name: values[place] for name, values in curve.items()}, *solutions)
        for place, solutions in enumerate(snapshots)
    ]
    if 0 < len(climbed) < min(room, MAX_MOVES):  # every move is there, and only the end is missing
        points = points[-1:]
    moves = climbed
    if len(moves) + len(_after(moves, points)) > room:
        moves = moves[: max(room // 2, room - len(points))]
    rest = _after(moves, points)
    sample = _evenly(rest, room - len(moves))

    trace = Trace(columns=["step", *curve, *(["event"] if climbed else [])], rule=RULE)
    restarts = 0
    for step, moment in enumerate([*moves, *sample]):
        figures = in_own_sign(problem, moment.point)
        event = {"event": moment.event} if climbed else {}
        is_new = moment.event in ("start", "restart", "first", "round")
        trace.step(_caption(problem, moment.event, figures), len(trace.nodes), is_new, step=step, **figures, **event)
        trace.add(str(step), {"kind": "beside", "looks": [look(moment.current), look(moment.best)]})
        if is_new:
            trace.status(filled(RESTART, restarts) if restarts else FIRST_CLIMB)
            restarts += 1
        elif moves and step == len(moves) and len(sample) > 1:
            trace.status(SAMPLED)
            trace.notes.append(filled(ONLY_SOME_MOVES, step - 1))

    if len(sample) < len(rest):
        trace.notes.append(filled(ONLY_SOME_POINTS, len(sample), len(points)))
    if clocked:
        trace.notes.append(CLOCKED)
    trace.solution = [(the_best(problem), Node(say(figures["best"]), look(points[-1].best)))]
    return trace


def _after(moves: Sequence[Moment], points: list[Moment]) -> list[Moment]:
    evaluated = moves[-1].point["evaluated"] if moves else 0
    return [moment for moment in points if moment.point["evaluated"] > evaluated]


def _evenly(moments: list[Moment], most: int) -> list[Moment]:
    """A sample that ends with the last."""
    places = np.linspace(len(moments) - 1, 0, min(most, len(moments)))
    return [moments[round(place)] for place in places[::-1]]


def _caption(problem: LocalProblem, event: str, figures: dict[str, Any]) -> Text:
    wording = FIGURES | (OF_A_FUNCTION if isinstance(problem, Function) else {})
    parts = [EVENTS[event]] if event else []
    parts.append(filled(EVALUATION, f"{figures['evaluated']:,}"))
    parts += [filled(words, figures[name]) for name, words in wording.items() if figures.get(name) is not None]
    return sentences(parts)


def the_best(problem: LocalProblem) -> Text:
    """Stands before the score of the solution."""
    if isinstance(problem, Function):
        return both("The best f(x) that was found", "找到的最好的 f(x)")
    return both("The cost of the best solution", "最好的解的代价")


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
