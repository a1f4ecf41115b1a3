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
from measuring import COMMANDS, ROOT, STRATEGIES, Cells, best, command, duration, imports

import search
from search import heuristics
from search.catalog import Strategy, prepare

SEED, SECONDS, FEW = 2718, 0.2, search.Limits(expanded=200, evaluated=2000)
ODD_GOAL = "1 2 3 4 12 13 14 5 11 0 15 6 10 9 8 7"


class Case(NamedTuple):
    """A problem as the command line names it, with the settings of a small and of a large instance."""

    problem: str
    about: str  # the large one
    small: dict[str, Any]
    large: dict[str, Any]

    @property
    def name(self) -> str:
        return f"`{self.problem}`, {self.about}"


CASES = [
    Case("puzzle", "4 by 4, another goal", {"depth": 8}, {"size": 4, "depth": "any", "goal": ODD_GOAL}),
    Case("puzzle", "5 by 5", {"size": 5, "depth": 6}, {"size": 5, "depth": "any"}),
    Case("graph", "100,000 nodes", {"file": "romania"}, {"size": 100_000, "directed": True}),
    Case("grid", "a maze of side 1,001", {"file": "campus"}, {"size": 1001, "neighbours": 8}),
    Case("hanoi", "16 disks, 4 pegs", {"size": 3}, {"size": 16, "pegs": 4}),
    Case("river", "20,000 missionaries", {}, {"variant": "missionaries", "size": 20_000, "boat": 6}),
    Case("pancakes", "30", {"size": 5}, {"size": 30}),
    Case("queens", "40", {"size": 6}, {"size": 40}),
    Case("tsp", "40 cities", {"size": 6}, {"size": 40}),
    Case("function", "100 variables", {"function": "square"}, {"function": "ackley", "size": 100}),
    Case("andor", "50,000 nodes", {"size": 20}, {"size": 50_000, "sharing": 0.2, "dead_ends": 0.05}),
    Case("hanoi_reduction", "16 disks", {"size": 3}, {"size": 16}),
    Case("game_tree", "5 wide, 8 deep", {"depth": 3}, {"depth": 8, "branching": 5}),
    Case("tictactoe", "empty", {"moves": 5}, {}),
    Case("nim", "4 heaps", {"start": "1,2,3"}, {"start": "7,11,13,17"}),
    Case("gomoku", "15 by 15", {"size": 5, "start": "XXOOX/OOXXO/XXOOX/OO.../X...."}, {"moves": 3}),
    Case("connect4", "after 6 moves", {"moves": 34}, {"moves": 6}),
]


def make(name: str, settings: dict[str, Any]) -> Any:
    defaults = yaml.safe_load((ROOT / "conf" / "problem" / f"{name}.yaml").read_text())
    module, _, function = defaults.pop("_target_").rpartition(".")
    return getattr(importlib.import_module(module), function)(1, SEED, **defaults | settings)[0].problem


def fitting(problem: Any) -> Iterator[tuple[Strategy, str | None]]:
    for strategy in search.STRATEGIES.values():
        for heuristic in (heuristics.names(problem)[1:] if strategy.informed else None) or [None]:
            if (strategy.name, heuristic) == ("mm", "pdb"):  # each start may need large tables of its own
                continue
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


def timed(name: str, problem: Any, family: str, small: bool) -> dict[str, float]:
    """For each strategy and heuristic: the time of a call on a small problem, or of a node on a large one."""
    times, (limits, tries) = {}, (FEW, 20) if small else (search.Limits(seconds=SECONDS), 2)
    for strategy, heuristic in (pair for pair in fitting(problem) if pair[0].family.name == family):
        settings = {"keep": 0} if "keep" in strategy.settings else {}  # spelling out solutions is not searching
        seconds, result = best(lambda: search.solve(problem, strategy, heuristic, limits=limits, **settings), tries)
        nodes = result.generated or result.evaluated
        label = f"`{strategy.name}`" + (f", `{heuristic}`" if heuristic else "")
        print(f"  {name}, {label}: {duration(seconds)} for {nodes:,}, {duration(seconds / nodes)}", file=sys.stderr)
        if small or nodes >= 10_000 or seconds > 0.001:  # else it ended too soon to say
            times[label] = seconds if small else seconds / nodes
    return times


def survey(name: str, small: Any, large: Any) -> Iterator[Cells]:
    """A row for each family that the problem belongs to."""
    for family in dict.fromkeys(strategy.family.name for strategy, _ in fitting(large)):
        call, times = statistics.median(timed(name, small, family, True).values()), timed(name, large, family, False)
        worst, middle = max(times, key=times.__getitem__), statistics.median(times.values())
        ratio = best(lambda: sum(1 for _ in itertools.islice(plain_nodes(large, family), 20_000)))[0] / 20_000 / middle
        figures = duration(call), duration(middle), f"{float(f'{ratio:.2g}'):g}x", f"{duration(times[worst])}: {worst}"
        yield Cells(STRATEGIES, [name + ", local search" * (family == "local"), *figures])


def strategies() -> Iterator[Cells]:
    for case in CASES:
        yield from survey(case.name, make(case.problem, case.small), make(case.problem, case.large))
    # Points on a line, all joined at the square of their distance: the best route takes every small step.
    points = np.sort(np.random.default_rng(SEED).random(2000))
    dense = search.Graph((points[:, None] - points) ** 2, 0, 1999)
    yield from survey("`graph`, 2,000 nodes, dense, fractional costs", search.Graph("roads"), dense)
    plain = search.Grid(["." * 2500] * 2500, (9, 9), (11, 12))
    yield from survey(
        "`grid`, 2,500 by 2,500, open; the small query is 5 steps", plain, plain.between((0, 0), (999, 2499))
    )


def sweeps() -> Iterator[Cells]:
    """Commands that run every strategy on 5 instances, audits included, as multiples of the time of the imports."""
    for case in CASES:
        cells = [case.name]
        for settings in case.small, case.large:
            names = dict.fromkeys(strategy.name for strategy, _ in fitting(make(case.problem, settings)))
            line = ["-m", f"problem={case.problem}", *(f"problem.{key}={value!r}" for key, value in settings.items())]
            line += [f"strategy={','.join(names)}", "instances=5", "limits.expanded=20000", "limits.evaluated=20000"]
            command(*line, "report=false")  # which compiles
            unit = min(imports(), imports())
            cells += [
                f"{command(*line, stage)[0] / unit:.1f}x" for stage in ("report=false", "report=true", "trace=true")
            ]
        yield Cells(COMMANDS, cells)
