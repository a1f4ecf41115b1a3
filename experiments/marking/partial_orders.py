"""Two path strategies that rightly end with nodes in OPEN. Their steps are followed, and their answers judged apart."""

from collections.abc import Callable
from typing import Any

from experiments.marking import orders
from experiments.marking.exam import Case
from experiments.marking.graphs import FORKED
from experiments.marking.paths import NONE_FOUND, Expansion, PathExam
from search import InputError
from search.own_functions import own_settings
from search.paths.solving import PathResult
from search.words import Words, both, filled

OWN_LIMIT = 3  # some of our graphs have a solution within it, and some only past it

PAST_THE_LIMIT = both("Its path has {} steps, and the depth limit is {}.", "所得路径有 {} 步，而深度界限为 {}。")
ONE_SIDED = both("It does not search from both ends.", "它没有从两端同时搜索。")


class BoundedExam(PathExam):
    tunable = ("depth_limit",)

    def _limit(self, case: Case) -> int:
        given = self.settings["depth_limit"]
        if not case.config:
            return OWN_LIMIT
        return case.problem.usual_depth_limit if given is None else given

    def settings_for(self, function: Callable[..., Any], case: Case) -> dict[str, Any]:
        names = [name for name in own_settings(function) if name in ("depth_limit", "limit", "max_depth", "depth")]
        if not names:
            raise InputError("The function needs a parameter `depth_limit`.")
        return {names[0]: self._limit(case)}

    def departure(self, run: orders.Run, seen: list[Expansion], order: orders.Order) -> orders.Departure | None:
        return orders.departure(run._replace(ended=False), order)

    def wrong_answer(self, case: Case, result: PathResult, seen: list[Expansion], order: orders.Order) -> Words | None:
        limit = self._limit(case)
        if result.depth is not None:
            return filled(PAST_THE_LIMIT, result.depth, limit) if result.depth > limit else None
        return NONE_FOUND if case.trap and case.trap.space.optimum("S", steps=True) <= limit else None


class BidirectionalExam(PathExam):
    def departure(self, run: orders.Run, seen: list[Expansion], order: orders.Order) -> orders.Departure | None:
        """Each side is a uniform-cost search. They may take turns in any way."""
        for side, problem in (False, run.problem), (True, run.problem.reversed()):
            expanded = [state for state, backward in seen if backward == side]
            if found := orders.departure(run._replace(problem=problem, expanded=expanded, ended=False), order):
                return found
        return None

    def wrong_answer(self, case: Case, result: PathResult, seen: list[Expansion], order: orders.Order) -> Words | None:
        if case.trap is FORKED and len({backward for _, backward in seen}) < 2:
            return ONE_SIDED
        return super().wrong_answer(case, result, seen, order)
