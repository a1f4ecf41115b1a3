"""The answers in a user's file can be wrong too. They are a claim of their own, and a premise of the others."""

from collections.abc import Iterator
from dataclasses import replace

from experiments.judging.claims.verdict import Claim, Premise, Verdict, figure
from experiments.judging.evidence import ANSWERED, Evidence, Row, beats, matches
from search.words import Words, both

ORDER = 8
WRONG = both("the published answer is wrong", "给出的答案有误")
CONFIRMED = Premise(lambda row: not row.get("unconfirmed") or None, WRONG)


def is_wrong(row: Row) -> Words | None:
    given = figure(row["published"])
    if not matches(row["optimal_cost"], row["published"], row.get("rounding", 0)):
        true, source = figure(row["optimal_cost"]), row["optimal_source"]
        return both(f"given as {given}, but it is {true} ({source})", f"给出的是 {given}，实为 {true}（{source}）")
    if beats(row):
        cost = figure(row["cost"])
        return both(f"given as {given}, but a solution costs {cost}", f"给出的是 {given}，但有代价为 {cost} 的解")
    return NotImplemented if row.get("unconfirmed") else None


RIGHT = Claim(
    "published_answers", both("The answers that came with the instances are right.", "实例附带的答案正确。"), is_wrong
)


def check(evidence: Evidence) -> Iterator[Verdict]:
    datasets: dict[str, dict[int, Row]] = {}  # for each instance, a run that beats the answer if any does
    for job, row in evidence.runs:
        if "published" in row and row["status"] in ANSWERED:
            rows = datasets.setdefault(job.config.dataset.key, {})
            if job.place not in rows or beats(row):
                rows[job.place] = row
    for config, *_ in evidence.plan.by_dataset:
        if rows := datasets.get(config.dataset.key, {}):
            verdict = RIGHT.judge(config, list(rows.values()), subject=config.dataset.label)
            yield replace(verdict, unit="instances", excess=None)
