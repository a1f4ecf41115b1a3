"""What every kind of marking shares: load a submission, and try it on one case after another until it fails."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple
from unittest import mock

from experiments.loading import user_code
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config, Job
from search import InputError, Limits, Status, api
from search.catalog import METER
from search.errors import BadSolution
from search.words import Words, both, filled

OWN_CEILING = 50_000  # expansions on one of our own instances, which have a few nodes

Facts = dict[str, Any]

TEACHERS = both("It is one of the teacher's instances.", "这是教师给出的实例。")
NOT_LOADED = both("It cannot be run.", "无法运行。")
CRASHED = both("It ends in an error.", "运行出错。")
ILLEGAL = both("Its answer breaks the rules.", "返回的答案不合规则。")
DELEGATES = both("It calls searchlab's own solver.", "它调用了 searchlab 自带的求解器。")
STOPPED = {
    Status.NODE_LIMIT: both("It has not ended after {} expansions.", "扩展 {} 个节点后仍未结束。"),
    Status.TIMEOUT: both("It runs out of time.", "运行超时。"),
    Status.MEMORY_LIMIT: both("It runs out of memory.", "内存超限。"),
}


class Case(NamedTuple):
    """An instance. One of the teacher's has a `config`, and one of our graphs has its `trap`."""

    name: str
    about: Words
    problem: Any
    heuristic: Any
    config: Config | None = None
    place: int = 0  # in its dataset
    trap: Any = None


class Delegated(BaseException):
    """Passes any `except Exception` of the submission's."""


@dataclass
class Exam:
    """The teacher's standard. `configs` say how the named strategy would solve the teacher's own problems."""

    name: str
    configs: list[Config]
    limits: dict[str, Any]
    settings: dict[str, Any]  # of the named strategy
    choices: dict[str, Any]  # of the convention

    group: ClassVar[str] = "strategy"  # what is handed in
    ranked: ClassVar[bool] = False  # by the nodes expanded
    tunable: ClassVar[tuple[str, ...]] = ()  # the settings that the teacher may give

    def own_cases(self) -> Iterator[Case]:
        """The smallest first."""
        return iter(())

    def examine(self, job: Job, case: Case, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts:
        """How many nodes were `expanded` and, if the submission fails, the `fault`. Long work calls `go_on`."""
        raise NotImplementedError

    def exhibit(self, case: Case, record: Facts) -> Facts:
        """For the page of feedback: the `picture` of a case, and maybe a `table`."""
        raise NotImplementedError

    def cases(self, loader: ObjectLoader) -> Iterator[Case]:
        yield from self.own_cases()
        for config in self.configs:
            for place in range(config.dataset.size):
                problem = loader.instance(config.dataset, place).problem
                name = f"{config.dataset.label} {config.dataset.name(place)}"
                yield Case(name, TEACHERS, problem, loader.heuristic(config, problem), config, place)

    def limits_for(self, case: Case) -> Limits:
        """The teacher's ceiling is for the teacher's problems, if there are any."""
        if case.config or not self.configs:
            ceiling = self.limits["expanded"]
            return Limits(**self.limits | {"expanded": OWN_CEILING if not case.config and ceiling is None else ceiling})
        return Limits(self.limits["seconds"], OWN_CEILING, memory_mb=self.limits["memory_mb"])

    def warm_up(self, loader: ObjectLoader) -> None:
        list(self.own_cases())

    def __call__(self, job: Job, loader: ObjectLoader, note: Callable[[Facts], None]) -> None:
        def go_on() -> bool:
            note({})
            return True

        user_code.seed_globals(0)
        with loader.working_on(job):
            try:
                loader.function(getattr(job.config, self.group))
            except BaseException as error:
                note({"fault": NOT_LOADED, "message": user_code.explain(error)})
                return
            expanded = 0
            for number, case in enumerate(self.cases(loader)):
                note({"case": number})
                facts = self._try(job, case, loader, go_on)
                if "fault" in facts:
                    note(facts)
                    return
                expanded += facts["expanded"]
            note({"passed": True, "expanded": expanded})

    def _try(self, job: Job, case: Case, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts:
        try:
            with mock.patch.object(api, "METER", _NoSolver()):
                return self.examine(job, case, loader, go_on)
        except Delegated:
            return {"fault": DELEGATES}
        except BadSolution as error:
            return {"fault": ILLEGAL, "message": user_code.explain(error)}
        except InputError as error:
            return {"fault": CRASHED, "message": user_code.explain(error)}
        except BaseException as error:  # the code may call sys.exit
            return {"fault": CRASHED, "message": user_code.one_line(error), "traceback": user_code.explain(error)}


def stopped(result: Any) -> Words | None:
    """Why a run was cut off, if it was."""
    return filled(STOPPED[result.status], result.expanded) if result.status in STOPPED else None


class _NoSolver:
    """In place of the variable in which `search.solve` finds the meter of the strategy that calls it."""

    def get(self) -> Any:
        meter = METER.get()
        if getattr(meter, "counting", True):  # uncounted work, such as the teacher's heuristic, may still solve
            raise Delegated
        return meter
