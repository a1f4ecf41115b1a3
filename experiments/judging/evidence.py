"""The jobs of a plan, and their stored results put together for the claims and the tables."""

import json
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from experiments.judging import families, traced_runs
from experiments.judging.promises import is_own, is_reference
from experiments.judging.rows import ANSWERED, Row, Runs, is_below_optimum, mark_optimal
from experiments.specs import Config, Job, Plan, fingerprint

MAX_RECHECKS = 20  # of the stated optima of one dataset
# What a row holds beside the columns of runs.csv.
FOR_CLAIMS_ONLY = """
    place precision rounding unconfirmed start equal_costs unit_costs details minimax_leaves best_case_leaves
    whole_costs optimal_steps stated_by verified contradicted said_unsolvable truth_error best is_tour from_goal
    changed_problem unsteady reversible visits_all minimax_value move_values listed
""".split()

Records = dict[str, str]  # as JSON, by the id of the job


def first_jobs(plan: Plan) -> Iterator[tuple[Job, Job | None]]:
    """Each run with the job that finds the truth about its instance, and then the studies, such as audits."""
    questions: dict[str, Row] = {config.key: {} for config in plan.configs}
    questions.update(_ask(plan, "questions"))
    stems = {c.key: fingerprint("truth", c.dataset.key, c.family, questions[c.key]) for c in plan.configs}
    for run in plan.runs():
        key = run.config.key
        yield run, Job(f"{stems[key]}-{run.place}", "truth", run.config, run.place, questions[key])
    hooks = ["studies", "matches"] if plan.about["options"].get("match") else ["studies"]
    for hook in hooks:
        for job in _distinct(_ask(plan, hook)):
            yield job, None


def _ask(plan: Plan, hook: str) -> Iterator[Any]:
    """What this function of each family makes of the family's configs, dataset by dataset."""
    for configs in plan.by_dataset:
        for name in dict.fromkeys(config.family for config in configs):
            yield from _hook(name, hook)([config for config in configs if config.family == name])


def _hook(family: str, name: str) -> Callable[[Any], Iterable[Any]]:
    return getattr(families.find(family), name, lambda _: ())


def _distinct(jobs: Iterable[Job]) -> Iterable[Job]:
    return {job.id: job for job in jobs}.values()


@dataclass
class Evidence:
    plan: Plan
    planned: int = 0  # runs
    runs: Runs = field(default_factory=list)  # those that finished
    studies: list[tuple[Job, dict[str, Any]]] = field(default_factory=list)
    missing: list[Job] = field(default_factory=list)  # what the runs call for and has not been done
    rechecks: list[Job] = field(default_factory=list)  # of stated optima, whether done or not
    # A run, the job that traced or checked it, and that job's record.
    watched: list[tuple[Job, Job, Row]] = field(default_factory=list)

    @classmethod
    def gather(cls, plan: Plan, records: Records) -> "Evidence":
        evidence = cls(plan)
        on_trust = evidence._read(records)
        _note_best_solutions(evidence.runs)
        evidence._recheck(on_trust, records)
        for job, row in evidence.runs:
            _mark_unsolvable(job.config, row)
        for job in _distinct(evidence.ask("follow_ups")):
            if (found := evidence._fetch(job, records)) is not None:
                evidence.studies.append((job, found))
        for run, job in traced_runs.jobs(plan, evidence.runs):
            if (found := evidence._fetch(job, records)) is not None:
                evidence.watched.append((run, job, found))
        return evidence

    def _read(self, records: Records) -> Iterable[tuple[Job, Runs]]:
        """Take in the runs and the studies. Returns each truth that is only a stated optimum, with its runs."""
        on_trust: dict[str, tuple[Job, Runs]] = {}
        for job, truth in first_jobs(self.plan):
            self.planned += job.kind == "run"
            if job.id not in records:
                continue
            record = json.loads(records[job.id])
            if truth is None:
                self.studies.append((job, record))
                continue
            row = _row(job, record, json.loads(records.get(truth.id, "{}")))
            self.runs.append((job, row))
            if "published" in row and not row.get("verified"):
                on_trust.setdefault(truth.id, (truth, []))[1].append((job, row))
        return on_trust.values()

    def _fetch(self, job: Job, records: Records) -> Row | None:
        """The job's record. If it has none yet, the job is missing."""
        if job.id not in records:
            self.missing.append(job)
            return None
        return json.loads(records[job.id])

    def _recheck(self, on_trust: Iterable[tuple[Job, Runs]], records: Records) -> None:
        """An independent method decides the stated optima that no optimal strategy has confirmed."""
        doubted = []
        weak = []  # met only by runs that may be wrong too. They are checked last, and else they stand
        for truth, runs in sorted(on_trust, key=lambda pair: pair[1][0][1]["published"]):
            rows = [row for _, row in runs]
            meeting = [job.config for job, row in runs if _meets_optimum(row)]
            if is_beaten(rows[0]) or not meeting:
                doubted.append((truth, rows))
            elif not any(map(is_reference, meeting)):
                weak.append((truth, rows))

        counts = Counter[str]()
        for truth, rows in doubted:
            _settle(rows, self._second_opinion(truth, rows, records, counts))
        for truth, rows in weak:
            if facts := self._second_opinion(truth, rows, records, counts):
                _settle(rows, facts)

    def _second_opinion(self, truth: Job, rows: list[Row], records: Records, counts: Counter[str]) -> Row:
        """The truth without the stated optimum, if it is known. `counts` has each dataset's rechecks so far."""
        dataset = truth.config.dataset.key
        if counts[dataset] >= MAX_RECHECKS or not any(row["status"] in ANSWERED for row in rows):
            return {}
        counts[dataset] += 1
        job = truth._replace(id=f"{truth.id}-again", extra=truth.extra | {"recheck": True})
        self.rechecks.append(job)
        facts = self._fetch(job, records) or {}
        return facts if "optimal_cost" in facts else {}

    def ask(self, hook: str) -> Iterator[Any]:
        """What this function of each family makes of the family's runs."""
        for name in dict.fromkeys(config.family for config in self.plan.configs):
            yield from _hook(name, hook)([(job, row) for job, row in self.runs if job.config.family == name])

    def by_config(self, family: str) -> list[tuple[Config, list[Row]]]:
        rows: dict[str, list[Row]] = {config.key: [] for config in self.plan.configs}
        for job, row in self.runs:
            rows[job.config.key].append(row)
        return [(config, rows[config.key]) for config in self.plan.configs if config.family == family]


def _row(job: Job, record: Row, truth: Row) -> Row:
    if "status" in truth:  # the job that was to find it failed
        truth = {"truth_error": truth["message"] or truth["status"]}
    row: Row = {"instance": job.config.dataset.name(job.place), "place": job.place}
    row |= {sys.intern(key): value for key, value in (truth | record).items()}  # or each row would copy the keys
    mark_optimal(row)
    return row


def _note_best_solutions(runs: Runs) -> None:
    """Give each row `best`: the least `cost` and `depth` of any checked solution of its instance, and who found it."""
    instances: dict[tuple[str, int, str], dict[str, tuple[float, str]]] = {}
    for job, row in runs:
        config = job.config
        family = "paths" if row.get("is_tour") else config.family  # a tour costs the same however it was found
        best = row["best"] = instances.setdefault((config.dataset.key, job.place, family), {})
        for measure in ("cost", "depth"):
            if row["status"] == "solved" and measure in row:
                found = row[measure], config.label
                best[measure] = min(found, best.get(measure, found))


def is_beaten(row: Row) -> bool:
    """Whether a checked solution of the instance costs less than its supposed optimum."""
    return "cost" in row["best"] and is_below_optimum(row, row["best"]["cost"][0])


def _meets_optimum(row: Row) -> bool:
    if row["optimal_cost"] == math.inf and row["status"] == "unsolvable":
        return True
    return bool(row.get("optimal"))


def _settle(rows: list[Row], facts: Row) -> None:
    """Replace a doubted optimum by what the independent method found. One that is known to be wrong is dropped."""
    for row in rows:
        if facts:
            row |= facts
        elif is_beaten(row):
            row["contradicted"] = True
            for key in ("optimal_cost", "optimal_source", "fewest_steps"):
                row.pop(key, None)
        else:
            row["unconfirmed"] = True
        mark_optimal(row)


def _mark_unsolvable(config: Config, row: Row) -> None:
    """A user's strategy that returned None was right if there is no solution."""
    no_solution = row.get("optimal_cost") == math.inf and not row.get("unconfirmed")
    if no_solution and is_own(config) and row["status"] == "stuck":
        row["status"] = "unsolvable"
