"""Marks a heuristic: it is audited against true costs, and ranked by the nodes that A* expands with it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from experiments.judging.families.paths import audits
from experiments.loading.loader import ObjectLoader
from experiments.marking.exam import Case, Exam, Facts, stopped
from experiments.marking.pictures import path_picture, states_picture
from experiments.specs import Config, Job
from search import solve
from search.catalog import prepare
from search.formulation import has_own
from search.paths.judge import list_space
from search.snapshot import unchanged
from search.words import Words, both, filled

PROPERTIES = {  # that each standard asks for
    "heuristic": ("zero_at_goals", "admissible", "consistent"),
    "consistent": ("zero_at_goals", "admissible", "consistent"),
    "admissible": ("zero_at_goals", "admissible"),
}
FAULTS = {
    "zero_at_goals": (
        both("h is {} at the goal {}, and must be 0.", "h 为 {}，但 {} 是目标，应为 0。"),
        ("h", "state"),
    ),
    "admissible": (
        both(
            "It is not admissible: at {}, h is {} but the true cost is {}.",
            "不可采纳：在 {}，h 为 {}，而实际代价为 {}。",
        ),
        ("state", "h", "true"),
    ),
    "consistent": (
        both(
            "It is not consistent: from {} to {}, h falls from {} to {}, but the step costs {}.",
            "不一致：从 {} 到 {}，h 由 {} 降为 {}，而这一步的代价为 {}。",
        ),
        ("state", "child", "h", "child_h", "cost"),
    ),
}


class HeuristicExam(Exam):
    group: ClassVar[str] = "heuristic"
    ranked: ClassVar[bool] = True

    def warm_up(self, loader: ObjectLoader) -> None:
        for config in self.configs:
            problem = loader.instance(config.dataset, 0).problem
            solve(problem, "astar", lambda problem, state: 0, limits={"expanded": 1})
            if has_own(problem, "state_graph") and (space := list_space(problem)):
                space.optimum(problem.start)

    def examine(self, job: Job, case: Case, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts:
        assert case.config
        config = replace(case.config, heuristic=job.config.heuristic, heuristic_settings={})
        if case.place == 0 and (facts := self._audit(config, loader, go_on)):  # one audit covers all the instances
            return facts
        with unchanged(case.problem):
            search = prepare(case.problem, "astar", loader.heuristic(config, case.problem), config.settings)
            result = search(self.limits_for(case), 0, False)
        fault = stopped(result)
        return {"fault": fault} if fault else {"expanded": result.expanded}

    def _audit(self, config: Config, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts | None:
        found = audits.audit(Job("", "audit", config), loader, go_on)
        for name in PROPERTIES[self.name]:
            if example := found[name].get("example"):
                return {"fault": _told(name, example), "example": example}
        return None

    def exhibit(self, case: Case, record: Facts) -> Facts:
        if "example" not in record:
            return path_picture(case.problem, None, [])
        return states_picture(record["example"])


def _told(name: str, example: dict[str, Any]) -> Words:
    template, keys = FAULTS[name]
    values = [example[key].replace("\n", " / ") if key in ("state", "child") else example[key] for key in keys]
    return filled(template, *values)
