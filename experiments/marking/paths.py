"""Marks a path strategy: its answers against the guarantees, and its expansions against the algorithm's order."""

import functools
import inspect
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from experiments.loading.loader import ObjectLoader
from experiments.marking import graphs, orders
from experiments.marking.exam import Case, Exam, Facts, stopped
from experiments.marking.pictures import path_picture
from experiments.specs import Job
from search import STRATEGIES, Convention
from search.catalog import find_strategy, prepare
from search.costs import same_cost
from search.formulation import State
from search.own_functions import own_settings, with_settings
from search.paths import estimators
from search.paths.convention import as_convention, settle
from search.paths.running.task import Task
from search.paths.solving import PathResult
from search.tracing.states import node_of
from search.words import Words, both, filled, sentences

NONE_FOUND = both("It finds no solution, but there is one.", "问题有解，但它没有找到。")
TOO_DEAR = both("Its path costs {}, and the least cost is {}.", "所得路径的代价为 {}，而最小代价为 {}。")
TOO_LONG = both("Its path has {} steps, and the fewest are {}.", "所得路径有 {} 步，而最少只需 {} 步。")
STEP_COLUMNS = [
    both("Step", "步骤"),
    both("OPEN should hold", "OPEN 表应有"),
    both("Your search takes", "你的搜索取出"),
]

Expansion = tuple[State, bool]  # the state, and whether the search went backward from it


class PathExam(Exam):
    tunable: ClassVar[tuple[str, ...]] = ("weight",)

    @property
    def convention(self) -> Convention:
        strategy = STRATEGIES[self.name]
        return settle(as_convention(self.choices), strategy.keeps, (), "listed", "none")

    def own_cases(self) -> Iterator[Case]:
        remembers = self.convention.duplicates not in ("none", "parent")
        for number, trap in enumerate(graphs.traps(), 1):
            if not trap.endless or remembers:
                yield Case(f"graph {number}", trap.about, trap.problem, trap.estimate, trap=trap)

    def warm_up(self, loader: ObjectLoader) -> None:
        for case in self.own_cases():
            case.trap.space.optimum("S")
        for config in self.configs:
            problem = loader.instance(config.dataset, 0).problem
            estimators.bind(problem, loader.heuristic(config, problem) or "zero")(problem.start)

    def examine(self, job: Job, case: Case, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts:
        function = loader.function(job.config.strategy)
        result, seen = self._watch(function, case)
        go_on()
        order = self._order(function)
        cut_off = stopped(result)
        h = estimators.bind(case.problem, case.heuristic or "zero")
        expanded = [state for state, _ in seen]
        run = orders.Run(case.problem, h, expanded, not cut_off, result.states, result.cost or 0, go_on)
        departure = None if case.problem.unsolvable() else self.departure(run, seen, order)
        outcome = cut_off or self.wrong_answer(case, result, seen, order)
        if not (departure or outcome):
            return {"expanded": len(seen)}
        faults = [fault for fault in (departure and departure.reason, outcome) if fault]
        path = [node_of(case.problem, state).name for state in result.states or ()]
        return {"fault": sentences(faults), "steps": departure.steps if departure else [], "path": path}

    def settings_for(self, function: Callable[..., Any], case: Case) -> dict[str, Any]:
        return {name: value for name, value in self.settings.items() if name in own_settings(function)}

    def departure(self, run: orders.Run, seen: list[Expansion], order: orders.Order) -> orders.Departure | None:
        return orders.departure(run, order)

    def _watch(self, function: Callable[..., Any], case: Case) -> tuple[PathResult, list[Expansion]]:
        """Run the function as a sweep does. Returns its expansions too."""
        strategy = find_strategy(with_settings(function, self.settings_for(function, case)), case.problem)
        seen: list[Expansion] = []

        def watched(task: Task) -> Any:
            task.watcher = seen.append
            return strategy.function(task)

        settings = {"convention": {"order": self.convention.order}} if case.config else {}
        search = prepare(case.problem, replace(strategy, function=watched, source=None), case.heuristic, settings)
        return search(self.limits_for(case), 0, False), seen

    def _order(self, function: Callable[..., Any]) -> orders.Order:
        order = orders.ORDERS[self.name]
        if "weight" in self.settings:
            order = order._replace(h=self.settings["weight"])
        if "reopens" in order.better and (not self.convention.reopen or _follows_a_course(function)):
            order = order._replace(better=(*order.better, "replaces"))
        return order

    def wrong_answer(self, case: Case, result: PathResult, seen: list[Expansion], order: orders.Order) -> Words | None:
        """The guarantee that it breaks on one of our graphs, where SciPy gives the truth."""
        if not (trap := case.trap):
            return None
        least = trap.space.optimum("S")
        fewest = trap.space.optimum("S", steps=True)
        if result.cost is None or result.depth is None:
            return NONE_FOUND if least < math.inf else None
        guarantees = STRATEGIES[self.name].guarantees
        promises = {one.promise for one in guarantees if one.expected and "equal_costs" not in one.premises}
        if "fewest_steps" in promises and result.depth > fewest:
            return filled(TOO_LONG, result.depth, fewest)
        premise_holds = trap.consistent or "replaces" not in order.better
        if "optimal" in promises or ("optimal_if_admissible" in promises and premise_holds):
            bound = least * max(1, order.h)
            if result.cost > bound and not same_cost(result.cost, bound):
                return filled(TOO_DEAR, result.cost, least)
        return None

    def exhibit(self, case: Case, record: Facts) -> Facts:
        h = case.heuristic if STRATEGIES[self.name].informed else None
        shown = path_picture(case.problem, h, record.get("path", []))
        return shown | {"columns": STEP_COLUMNS, "rows": record.get("steps", [])}


@functools.cache
def _follows_a_course(function: Callable[..., Any]) -> bool:
    """Whether its file asks for the start as CS188, aima-python or simpleai do. Their A* reopens nothing."""
    with suppress(OSError, TypeError, KeyError):
        source = inspect.getsource(sys.modules[function.__module__])
        return bool(re.search(r"\.(getStartState|get_start_state|initial|initial_state)\b", source))
    return False
