"""A stated optimum can be wrong too, in a file or in the user's problem. It is a claim, and a premise of others."""

import math
from collections.abc import Iterator

from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Premise, Verdict, figure, figures
from experiments.judging.evidence import Evidence
from experiments.judging.rows import ANSWERED, Row, same
from experiments.judging.stated import FILES
from search.words import both

CONFIRMED = Premise(
    lambda row: None if row.get("unconfirmed") else True, both("the published answer is wrong", "给出的答案有误")
)
UNCHECKED = LeftOut("that no independent method could check", "无法用独立方法核对")


def wrong_optimum(row: Row) -> Fault:
    if row.get("contradicted"):
        given, cost = figures(row["published"], row["best"]["cost"][0])
        return both(f"given as {given}, but a solution costs {cost}", f"给出的是 {given}，但有代价为 {cost} 的解")
    if not same(row, row["optimal_cost"], row["published"], row.get("rounding", 0)):
        given, true = figures(row["published"], row["optimal_cost"])
        source = row["optimal_source"]
        return both(f"given as {given}, but it is {true} ({source})", f"给出的是 {given}，实为 {true}（{source}）")
    return UNCHECKED if row.get("unconfirmed") else None


def wrongly_unsolvable(row: Row) -> Fault:
    if "optimal_cost" not in row or row.get("unconfirmed"):
        return UNCHECKED
    if row["optimal_cost"] == math.inf:
        return None
    reason = row["said_unsolvable"]
    cost = figure(row["optimal_cost"])
    return both(
        f"unsolvable() says '{reason}', but a solution costs {cost}",
        f"unsolvable() 返回“{reason}”，但有代价为 {cost} 的解",
    )


STATEMENTS = {
    FILES: both("The answers that came with the instances are right.", "实例附带的答案正确。"),
    "known_optimum": both("The problem's known_optimum() is right.", "问题的 known_optimum() 正确。"),
    "optimum": both("The problem's optimum is right.", "问题给出的 optimum 正确。"),
}
CLAIMS = {name: Claim(name, statement, wrong_optimum) for name, statement in STATEMENTS.items()}
CLAIMS["unsolvable"] = Claim(
    "unsolvable",
    both(
        "Where the problem's unsolvable() gives a reason, there is no solution.",
        "问题的 unsolvable() 判定无解时，确实无解。",
    ),
    wrongly_unsolvable,
)


def _claims_about(row: Row) -> Iterator[str]:
    if "published" in row:
        yield row.get("stated_by", FILES)
    if row.get("said_unsolvable"):
        yield "unsolvable"


def check(evidence: Evidence) -> Iterator[Verdict]:
    instances: dict[tuple[str, str], dict[int, Row]] = {}  # by dataset and claim, one row for each instance
    for job, row in evidence.runs:
        if row["status"] in ANSWERED or row.get("verified"):
            for name in _claims_about(row):
                rows = instances.setdefault((job.config.dataset.key, name), {})
                if job.place not in rows or rows[job.place].get("unconfirmed"):
                    rows[job.place] = row | {"status": "solved"}  # how the run ended does not matter here
    for config, *_ in evidence.plan.by_dataset:
        for name, claim in CLAIMS.items():
            if rows := instances.get((config.dataset.key, name), {}):
                verdict = claim.judge(config, list(rows.values()), subject=config.dataset.label)
                verdict.unit = "instances"
                verdict.excess = None
                yield verdict
