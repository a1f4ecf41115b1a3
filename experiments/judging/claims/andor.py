"""Claims about AND/OR search."""

import math
from collections.abc import Iterator

from experiments.judging.claims.heuristics import FAILURES, audit_verdict
from experiments.judging.claims.optimality import exceeds_bound
from experiments.judging.claims.verdict import Claim, Premise, Verdict
from experiments.judging.evidence import Evidence, Row
from search.words import Words, both

ORDER = 2


def disagrees(row: Row) -> Words | None:
    """With the bottom-up evaluation or, without one, with another strategy's checked solution."""
    solvable = row["optimal_cost"] < math.inf if "optimal_cost" in row else row["solved_by_another"] or None
    if solvable is None:
        return NotImplemented
    return None if solvable == (row["status"] == "solved") else both(f"wrongly {row['status']}", "可解性判断错误")


OPTIMAL = Claim(
    "aostar_optimal",
    both(
        "AO* finds the cheapest solution tree, given admissible estimates.", "启发函数可采纳时，AO* 算法找到最优解树。"
    ),
    exceeds_bound,
)
SOLVABILITY = Claim(
    "solvability_agrees",
    both("All strategies agree on whether there is a solution.", "各策略对可解性的判断一致。"),
    disagrees,
)


def check(evidence: Evidence) -> Iterator[Verdict]:
    runs = evidence.by_config("andor")
    audits = {
        (j.config.dataset.key, j.config.heuristic_key): (j, f) for j, f in evidence.studies if j.kind == "estimates"
    }
    solved = {(c.dataset.key, row["place"], c.key) for c, rows in runs for row in rows if row["status"] == "solved"}
    for config, rows in runs:
        premises = []
        if config.heuristic:
            found = audits.get((config.dataset.key, config.heuristic_key), (None, {}))[1].get("admissible_on", {})
            failure = FAILURES["admissible"](config.heuristic_label)
            premises = [Premise(lambda row, found=found: found.get(str(row["place"])), failure)]  # type: ignore[misc]
            yield OPTIMAL.judge(config, rows, premises)
        others = [other.key for other, _ in runs if other is not config]
        rows = [
            r | {"solved_by_another": any((config.dataset.key, r["place"], k) in solved for k in others)} for r in rows
        ]
        verdict = SOLVABILITY.judge(config, rows)
        yield SOLVABILITY.judge(config, rows, premises) if verdict.violations else verdict  # h = ∞ says "unsolvable"
    for job, found in audits.values():
        yield audit_verdict("admissible", job.config.heuristic_label, job.config, found, found)
