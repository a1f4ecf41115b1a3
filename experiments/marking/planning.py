"""From a command with `mark=` to its exam, and a job for each submission. No submission's code runs here."""

import copy
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from experiments.loading.snapshot import digest
from experiments.marking.exam import Exam
from experiments.marking.games import GameExam
from experiments.marking.heuristics import PROPERTIES, HeuristicExam
from experiments.marking.orders import ORDERS
from experiments.marking.partial_orders import BidirectionalExam, BoundedExam
from experiments.marking.paths import PathExam
from experiments.planning.composing import OPTIONS, Command
from experiments.planning.planner import Planner, under
from experiments.planning.settings import defaults
from experiments.specs import Config, Dataset, Job, Plan, file_of, fingerprint
from search import STRATEGIES, InputError, Limits
from search.errors import one_of

OWN_SECONDS = 10  # for each instance, when all are our own
EXAMS: dict[str, type[Exam]] = {
    **dict.fromkeys(ORDERS, PathExam),
    "bounded_dfs": BoundedExam,
    "bidirectional": BidirectionalExam,
    **dict.fromkeys(["minimax", "alphabeta"], GameExam),
    **dict.fromkeys(PROPERTIES, HeuristicExam),
}
NOT_WITH_MARK = ("trace", "answer", "match", "exercise", "replay", "compare")


class Marking(NamedTuple):
    exam: Exam
    planner: Planner
    plan: Plan
    jobs: dict[str, Job]  # by the submission's file


def plan_marking(command: Command, about: dict[str, Any]) -> Marking:
    name = one_of("mark", str(command.options.mark), EXAMS)
    if name == "astar" and _names_files(command, "heuristic") and not _names_files(command, "strategy"):
        name = "heuristic"
    for key in NOT_WITH_MARK:
        if getattr(command.options, key):
            raise InputError(f"{key} cannot be used with mark.")
    if isinstance(command.options.report, str):
        raise InputError("To write marks again, give their folder as out, not as report.")
    kind = EXAMS[name]
    references = _submissions(command, kind.group, name)
    strategy = name if kind.group == "strategy" else "astar"
    planner = Planner(_as_the_teachers(command, kind.group, strategy))
    exam = _exam(kind, name, planner, about)
    rules = digest(Path(__file__).parent, sorted(file.name for file in Path(__file__).parent.glob("*.py")))
    problems = [(config.key, config.dataset.size) for config in exam.configs]
    standard = fingerprint(rules, name, exam.limits, exam.settings, exam.choices, problems)
    jobs = {str(file_of(reference)): _job(reference, exam, standard, planner) for reference in references}
    configs = [*exam.configs, *(job.config for job in jobs.values())]
    return Marking(exam, planner, Plan(configs, planner.files.inputs, [], [], about), jobs)


def _names_files(command: Command, group: str) -> bool:
    return any(file_of(reference) for sweep in command.sweeps for reference in sweep.get(group, ()))


def _submissions(command: Command, group: str, name: str) -> list[str]:
    references = list(dict.fromkeys(one for sweep in command.sweeps for one in sweep.get(group, [None])))
    files = [file_of(reference) for reference in references]
    if not all(files):
        raise InputError(f"mark={name} marks files. Name them, as in {group}='class/*.py:NAME'.")
    if len(set(files)) < len(files):
        raise InputError(f"mark={name} takes one function from each file.")
    return references


def _as_the_teachers(command: Command, group: str, name: str) -> Command:
    """The command with our strategy in place of the submissions."""
    teachers = copy.copy(command)
    kept = ({key: values for key, values in sweep.items() if key not in (group, *OPTIONS)} for sweep in command.sweeps)
    teachers.sweeps = [sweep | {"strategy": [name]} for sweep in kept]
    return teachers


def _exam(kind: type[Exam], name: str, planner: Planner, about: dict[str, Any]) -> Exam:
    command = planner.command
    typed = {key for sweep in command.sweeps for key in sweep}
    has_problems = any(key.partition(".")[0] in ("problem", "heuristic", "instances") for key in typed)
    configs = planner.plan(about).configs if has_problems or kind.group == "heuristic" else []
    choices = [one.keys for sweep in command.sweeps for one in command.combinations(sweep)]
    standards = [{group: under(group, keys) for group in ("limits", "strategy", "convention")} for keys in choices]
    if any(standard != standards[0] for standard in standards):
        raise InputError("With mark, there is one standard: limits, settings and conventions cannot be swept.")
    limits, given, convention = standards[0].values()
    Limits(**limits)
    if limits["seconds"] is None and not configs:
        limits["seconds"] = OWN_SECONDS
    settings = dict(defaults("strategy", name))
    for key, value in given.items():
        one_of(f"setting with mark={name}:", key, [setting for setting in settings if setting in kind.tunable])
        settings[key] = STRATEGIES[name].settings[key].checked(f"strategy.{key}", value)
    settings = {key: value for key, value in settings.items() if key in kind.tunable}
    one_of("convention", choices[0]["convention"], command.choices("convention"))
    exam = kind(name, configs, limits, settings, convention)
    list(exam.own_cases())  # refuses a bad convention
    return exam


def _job(reference: str, exam: Exam, standard: str, planner: Planner) -> Job:
    file, files = str(file_of(reference)), planner.files
    contents = files.data_key(file)
    if file not in files.inputs.places:
        raise InputError(f"The file '{file}' does not exist.")
    files.inputs.sources[file] = fingerprint(contents)
    config = Config(Dataset("", {}, 0, None, size=1), "", "", {}, None, {}, exam.limits, None)
    setattr(config, exam.group, reference)
    config.key = fingerprint(standard, contents, reference)
    return Job(f"m{config.key}", "mark", config, extra=exam)


def students(files: list[str]) -> list[str]:
    """What sets each path apart: ann and bo, for class/ann/search.py and class/bo/search.py."""
    paths = [Path(file).with_suffix("").parts for file in files]
    if len(paths) == 1:
        return [paths[0][-1]]
    first = _shared_length(paths)
    last = _shared_length([parts[::-1] for parts in paths])
    return ["/".join(parts[first : len(parts) - last] or parts) for parts in paths]


def _shared_length(paths: list[tuple[str, ...]]) -> int:
    """How many parts at their beginning are the same in all."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))
