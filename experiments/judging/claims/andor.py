"""Claims about AND/OR search."""

import math
from collections.abc import Iterator
from typing import Any

from experiments.judging.claims.heuristics import FAILURES, audit_verdict
from experiments.judging.claims.optimality import exceeds_bound, with_rivals
from experiments.judging.claims.premises import PROBLEM_KEPT
from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Premise, Verdict
from experiments.judging.evidence import Evidence
from experiments.judging.promises import promises, title
from experiments.judging.rows import Row
from experiments.specs import Config
from search.words import both


def disagrees(row: Row) -> Fault:
    """With the bottom-up evaluation or, without one, with another strategy's checked solution."""
    if "optimal_cost" in row:
        solvable = row["optimal_cost"] < math.inf
    elif row["solved_by_another"]:
        solvable = True
    else:
        return LeftOut("with nothing to compare with", "没有可比较的结果")
    return None if solvable == (row["status"] == "solved") else both(f"wrongly {row['status']}", "可解性判断错误")


SOLVABILITY = Claim(
    "solvability_agrees",
    both("All strategies agree on whether there is a solution.", "各策略对可解性的判断一致。"),
    disagrees,
)


def optimal(config: Config) -> Claim:
    who = title(config)
    statement = both(
        f"{who['en']} finds the cheapest solution tree, given admissible estimates.",
        f"启发函数可采纳时，{who['zh']}找到最优解树。",
    )
    return Claim(f"{config.strategy}_optimal", statement, exceeds_bound)


def admissible(config: Config, audit: dict[str, Any]) -> Premise:
    by_place = audit.get("admissible_on", {})
    return Premise(lambda row: by_place.get(str(row["place"])), FAILURES["admissible"](config.heuristic_label))


def check(evidence: Evidence) -> Iterator[Verdict]:
    runs = evidence.by_config("andor")
    studies = [(job.config, found) for job, found in evidence.studies if job.kind == "estimates"]
    audits = {(config.dataset.key, config.heuristic_key): found for config, found in studies}
    solvers: dict[tuple[str, int], set[str]] = {}  # by instance
    for config, rows in runs:
        for row in rows:
            solved = {config.key} if row["status"] == "solved" else set()
            solvers.setdefault((config.dataset.key, row["place"]), set()).update(solved)

    for config, rows in runs:
        premises = []
        if config.heuristic:
            premises = [admissible(config, audits.get((config.dataset.key, config.heuristic_key), {})), PROBLEM_KEPT]
        if promises(config, "optimal_if_admissible"):
            claim = optimal(config)
            yield claim.judge(config, with_rivals(claim, rows), premises)
        if promises(config, "complete"):
            rows = [r | {"solved_by_another": solvers[config.dataset.key, r["place"]] - {config.key}} for r in rows]
            verdict = SOLVABILITY.judge(config, rows)
            # An infinite h says "unsolvable". Only if that misled a run does the heuristic matter.
            yield SOLVABILITY.judge(config, rows, premises) if verdict.violations else verdict
    for config, found in studies:
        yield audit_verdict("admissible", config.heuristic_label, config, found, found)
