"""Every strategy on every problem that it fits, small and large, on inputs that nothing was tuned on.

No library does all of these, so the peer is a plain Python loop that only makes nodes by the problem's own rules.
"""

import importlib
import itertools
import statistics
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import yaml
from measuring import COMMANDS, LARGE, ROOT, SMALL, Cells, best, command, duration, imports

import search
from search import heuristics
from search.catalog import Strategy, prepare

SEED, SECONDS, FEW = 2718, 0.2, search.Limits(expanded=200, evaluated=2000)
ODD_GOAL = "1 2 3 4 12 13 14 5 11 0 15 6 10 9 8 7"


class Case(NamedTuple):
    """A problem as the command line names it, with the settings of a small and of a large instance."""

    problem: str
    small: dict[str, Any]
    large: dict[str, Any]


CASES = [
    Case("puzzle", {"depth": 8}, {"size": 4, "depth": "any", "goal": ODD_GOAL}),
    Case("puzzle", {"size": 5, "depth": 6}, {"size": 5, "depth": "any"}),
    Case("graph", {"file": "romania"}, {"size": 100_000, "directed": True}),
    Case("grid", {"file": "campus"}, {"size": 1001, "neighbours": 8}),
    Case("hanoi", {"size": 3}, {"size": 16, "pegs": 4}),
    Case("river", {}, {"variant": "missionaries", "size": 20_000, "boat": 6}),
    Case("pancakes", {"size": 5}, {"size": 30}),
    Case("queens", {"size": 6}, {"size": 40}),
    Case("tsp", {"size": 6}, {"size": 40}),
    Case("function", {"function": "square"}, {"function": "ackley", "size": 100}),
    Case("andor", {"size": 20}, {"size": 50_000, "sharing": 0.2, "dead_ends": 0.05}),
    Case("hanoi_reduction", {"size": 3}, {"size": 16}),
    Case("game_tree", {"depth": 3}, {"depth": 8, "branching": 5}),
    Case("tictactoe", {"moves": 5}, {}),
    Case("nim", {"start": "1,2,3"}, {"start": "7,11,13,17"}),
    Case("connect4", {"moves": 34}, {"moves": 6}),
]


def words(settings: dict[str, Any]) -> str:
    return " ".join(f"{key}={'other' if value == ODD_GOAL else value}" for key, value in settings.items())


def make(name: str, settings: dict[str, Any]) -> Any:
    defaults = yaml.safe_load((ROOT / "conf" / "problem" / f"{name}.yaml").read_text())
    module, _, function = defaults.pop("_target_").rpartition(".")
    return getattr(importlib.import_module(module), function)(1, SEED, **defaults | settings)[0].problem


def fitting(problem: Any) -> Iterator[tuple[Strategy, str | None]]:
    for strategy in search.STRATEGIES.values():
        for heuristic in (heuristics.names(problem)[1:] if strategy.informed else None) or [None]:
            try:
                prepare(problem, strategy, heuristic, {})
            except search.Unsuitable:
                continue
            yield strategy, heuristic


def plain_nodes(problem: Any, family: str) -> Iterator[Any]:
    """Nodes without end: breadth-first over and over, or in local search the cost of one solution."""
    if family == "local":
        yield from map(problem.cost, itertools.repeat(search.solve(problem, "annealing", limits=FEW).solution))
    while True:
        states, seen = [problem.start], {problem.start}
        for state in states:
            if family == "andor":
                children = ((not problem.is_primitive(state) and problem.reduce(state)) or ("", ()))[1]
            else:
                children = [move[1] for move in problem.successors(state)]
            for child in children:
                if child not in seen:
                    seen.add(child)
                    states.append(child)
                yield child


def survey(name: str, problem: Any, small: bool) -> Iterator[Cells]:
    """A row for each family: the time of a call on a small problem, or of a node on a large one."""
    limits, tries = (FEW, 20) if small else (search.Limits(seconds=SECONDS), 2)
    for family, pairs in itertools.groupby(fitting(problem), lambda pair: pair[0].family.name):
        times = {}
        for strategy, heuristic in pairs:
            seconds, result = best(lambda: search.solve(problem, strategy, heuristic, limits=limits), tries)
            nodes = result.generated or result.evaluated
            label = f"`{strategy.name}`" + (f" with `{heuristic}`" if heuristic else "")
            print(f"  {name}, {label}: {duration(seconds)} for {nodes:,}, {duration(seconds / nodes)}", file=sys.stderr)
            if small or seconds > 0.002:  # else it ended too soon to say
                times[label] = seconds if small else seconds / nodes
        worst, middle = max(times, key=times.__getitem__), statistics.median(times.values())
        cells = [name, family, duration(middle), f"{duration(times[worst])}, {worst}"]
        if not small:
            nodes = itertools.islice(plain_nodes(problem, family), 20_000)
            theirs = best(lambda: sum(1 for _ in nodes), 1)[0] / 20_000
            cells += [
                duration(theirs),
                f"{theirs / middle:.2g}x" if theirs < 10 * middle else f"{theirs / middle:.0f}x",
            ]
        yield Cells(SMALL if small else LARGE, cells)


def dense_graph() -> search.Graph:
    """2,000 points on a line, all joined, at the square of their distance: the best route takes every small step."""
    points = np.sort(np.random.default_rng(SEED).random(2000))
    return search.Graph((points[:, None] - points) ** 2, 0, 1999)


def small() -> Iterator[Cells]:
    for case in CASES:
        yield from survey(f"`{case.problem}` {words(case.small)}", make(case.problem, case.small), small=True)
    yield from survey(
        "`grid`, 5 steps on a map of 2,500 by 2,500", search.Grid(["." * 2500] * 2500, (9, 9), (11, 12)), True
    )


def large() -> Iterator[Cells]:
    for case in CASES:
        yield from survey(f"`{case.problem}` {words(case.large)}", make(case.problem, case.large), small=False)
    yield from survey("`graph`, dense, fractional costs", dense_graph(), small=False)


def sweeps() -> Iterator[Cells]:
    """Commands that run every strategy on 5 instances, audits included, as multiples of the time of the imports."""
    for case, size in itertools.product(CASES, ("small", "large")):
        settings = getattr(case, size)
        strategies = dict.fromkeys(strategy.name for strategy, _ in fitting(make(case.problem, settings)))
        line = [
            "-m",
            f"problem={case.problem}",
            *(
                f"problem.{key}='{value}'" if isinstance(value, str) else f"problem.{key}={value}"
                for key, value in settings.items()
            ),
        ]
        line += [f"strategy={','.join(strategies)}", "instances=5", "limits.expanded=20000", "limits.evaluated=20000"]
        runs, unit = len(command(*line, "report=false")[1]), imports()  # this also compiles
        times = [command(*line, stage)[0] for stage in ("report=false", "report=true", "trace=true")]
        yield Cells(COMMANDS, [f"`{case.problem}` {words(settings)}", str(runs), *(f"{t / unit:.1f}x" for t in times)])
