"""The jobs of a plan, and their stored results put together for the claims and the tables."""

import json
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from experiments import traces
from experiments.judging import families
from experiments.specs import Config, Job, Plan, fingerprint
from search.costs import TOLERANCE, same_cost

Row = dict[str, Any]  # a run's record, and the truth about its instance
ANSWERED = ("solved", "unsolvable", "stuck")  # a run that ended on a budget, a bound or an error supports no claim
MAX_RECHECKS = 20  # of the published answers of one dataset
# What a row holds beside the columns of runs.csv.
FOR_CLAIMS_ONLY = """
    place precision rounding unconfirmed start equal_costs unit_costs details minimax_leaves best_case_leaves
    whole_costs optimal_steps stated_by verified contradicted said_unsolvable truth_error best is_tour from_goal
    changed_problem unsteady
""".split()


def first_jobs(plan: Plan) -> Iterator[tuple[Job, Job | None]]:
    """Each run with the job that finds the truth about its instance, and then the studies, such as audits."""
    questions = dict(_ask(plan, "questions"))
    stems = {c.key: fingerprint("truth", c.dataset.key, c.family, questions.get(c.key, {})) for c in plan.configs}
    for run in plan.runs():
        config = run.config
        yield run, Job(f"{stems[config.key]}-{run.place}", "truth", config, run.place, questions.get(config.key, {}))
    for hook in ["studies", "matches"] if plan.about["options"].get("match") else ["studies"]:
        yield from ((job, None) for job in {job.id: job for job in _ask(plan, hook)}.values())


def _ask(plan: Plan, hook: str) -> Iterator[Any]:
    """What this function of each family makes of the family's configs, dataset by dataset."""
    for configs in plan.by_dataset:
        for name in dict.fromkeys(config.family for config in configs):
            yield from _hook(name, hook)([config for config in configs if config.family == name])


def _hook(family: str, name: str) -> Callable[[Any], Iterable[Any]]:
    return getattr(families.find(family), name, lambda _: ())


@dataclass
class Evidence:
    plan: Plan
    runs: list[tuple[Job, Row]]  # those that finished
    studies: list[tuple[Job, dict[str, Any]]]
    missing: list[Job]  # what the runs call for and has not been done
    planned: int
    watched: list[tuple[Job, Job, Row]]  # a run, the job that traced or checked it, and that job's record
    rechecks: list[Job] = field(default_factory=list)  # of published answers, whether done or not

    @classmethod
    def gather(cls, plan: Plan, records: dict[str, str]) -> "Evidence":
        evidence = cls(plan, [], [], [], 0, [])
        published: dict[str, tuple[Job, list[Row]]] = {}  # by the id of a truth that is only a published answer
        for job, truth in first_jobs(plan):
            evidence.planned += job.kind == "run"
            if job.id in records and truth:
                facts = json.loads(records.get(truth.id, "{}"))
                evidence.runs.append((job, _judged(job, json.loads(records[job.id]), facts)))
                if "published" in facts:
                    published.setdefault(truth.id, (truth, []))[1].append(evidence.runs[-1][1])
            elif job.id in records:
                evidence.studies.append((job, json.loads(records[job.id])))
        evidence._recheck(published.values(), records)
        for job in {job.id: job for job in evidence.ask("follow_ups")}.values():
            if job.id in records:
                evidence.studies.append((job, json.loads(records[job.id])))
            else:
                evidence.missing.append(job)
        for run, job in traces.jobs(plan, evidence.runs):
            if job.id in records:
                evidence.watched.append((run, job, json.loads(records[job.id])))
            else:
                evidence.missing.append(job)
        return evidence

    def _recheck(self, published: Iterable[tuple[Job, list[Row]]], records: dict[str, str]) -> None:
        """A published answer is doubted if a run beats it or none meets it. An independent method then decides."""
        counts = Counter[str]()
        for truth, rows in sorted(published, key=lambda pair: pair[1][0]["published"]):
            if any(row.get("optimal") for row in rows) and not any(map(beats, rows)):
                continue
            facts: Row = {}
            if counts[truth.config.dataset.key] < MAX_RECHECKS and any(row["status"] in ANSWERED for row in rows):
                counts[truth.config.dataset.key] += 1
                self.rechecks.append(
                    job := truth._replace(id=f"{truth.id}-again", extra=truth.extra | {"recheck": True})
                )
                self.missing += [job] * (job.id not in records)
                facts = json.loads(records.get(job.id, "{}"))
            for row in rows:
                row |= facts if "optimal_cost" in facts else {"unconfirmed": True}
                _mark_optimal(row)

    def ask(self, hook: str) -> Iterator[Any]:
        """What this function of each family makes of the family's runs."""
        for name in dict.fromkeys(config.family for config in self.plan.configs):
            yield from _hook(name, hook)([run for run in self.runs if run[0].config.family == name])

    def by_config(self, family: str) -> list[tuple[Config, list[Row]]]:
        rows: dict[str, list[Row]] = {config.key: [] for config in self.plan.configs}
        for job, row in self.runs:
            rows[job.config.key].append(row)
        return [(config, rows[config.key]) for config in self.plan.configs if config.family == family]


def _judged(job: Job, record: Row, truth: Row) -> Row:
    """An infinite `optimal_cost` means that there is no solution."""
    row: Row = {"instance": job.config.dataset.name(job.place), "place": job.place}
    facts = ({} if "status" in truth else truth) | record  # a truth with a status is one that failed
    row |= {sys.intern(key): value for key, value in facts.items()}  # or every row would hold its own copies
    _mark_optimal(row)
    if row.get("optimal_cost") == math.inf and job.config.promises and row["status"] == "stuck":
        row["status"] = "unsolvable"  # a user's strategy returned None, and was right
    return row


def _mark_optimal(row: Row) -> None:
    """Only a solution can be optimal, and where there is none the question does not arise."""
    least, solved = row.get("optimal_cost"), row["status"] == "solved"
    if least is not None and "cost" in row and (solved or least < math.inf):
        row["optimal"] = solved and matches(row["cost"], least, row.get("precision", 0))
    elif least is not None and row.get("exact"):  # a game
        row["optimal"] = same_cost(row["value"], least)


def matches(found: float, least: float, precision: float) -> bool:
    return least < math.inf and abs(found - least) <= TOLERANCE * abs(least) + precision


def beats(row: Row) -> bool:
    """Whether a checked solution costs less than the supposed optimum."""
    least = row.get("optimal_cost")
    return least is not None and "cost" in row and (least == math.inf or row["cost"] < least - margin(row))


def margin(row: Row) -> float:
    """How far a cost may lie from the optimum and still equal it."""
    return float(TOLERANCE * abs(row["optimal_cost"]) + row.get("precision", 0))
