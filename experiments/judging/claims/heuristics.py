"""Claims about heuristics, from their audits: admissible, consistent, zero at goals, and dominant."""

from collections.abc import Iterator
from typing import Any

from experiments.judging.claims.verdict import Premise, Verdict, figure, figures, last_line, one_line
from experiments.judging.evidence import Evidence
from experiments.judging.promises import backward
from experiments.judging.rows import Row
from experiments.specs import Config
from search.words import Words, both

STATEMENTS = {
    "admissible": both("h never overestimates the cost to a goal.", "启发函数从不高估到目标的代价（可采纳性）。"),
    "consistent": both("No move lowers h by more than it costs.", "每一步使启发值下降的量不超过该步的代价（一致性）。"),
    "zero_at_goals": both("h is 0 at every goal.", "启发函数在每个目标状态上为 0。"),
    "dominates": both(
        "The first heuristic is at least the second in every state.", "前一个启发函数处处不小于后一个（占优）。"
    ),
}
FAILURES = {
    "admissible": lambda h: both(f"{h} is not admissible", f"启发函数 {h} 不满足可采纳性"),
    "consistent": lambda h: both(f"{h} is not consistent", f"启发函数 {h} 不满足一致性"),
    "zero_at_goals": lambda h: both(f"{h} is not 0 at a goal", f"启发函数 {h} 在目标状态上不为 0"),
}
BLURRED = both("costs are too fine or too large to tell from rounding", "代价相差太小或数值太大，无法与舍入误差区分")


def subject(config: Config) -> str:
    return config.heuristic_label + (" backward" if backward(config) else "")


def same_heuristic(one: Config, other: Config) -> bool:
    return one.dataset.key == other.dataset.key and subject(one) == subject(other)


class Audit:
    """All that the studies found about the heuristic of one config."""

    def __init__(self, evidence: Evidence, config: Config) -> None:
        studies = [(job, found) for job, found in evidence.studies if same_heuristic(job.config, config)]
        paths = [(job, found) for job, found in studies if job.kind == "audit_path" and "admissible" in found]
        self.config = config
        self.main = next((found for job, found in studies if job.kind == "audit"), {})
        self.paths = [found for _, found in paths]
        self.audited = {job.place: found for job, found in paths if job.config.key == config.key}

    def facts(self, name: str) -> dict[str, Any]:
        """The findings on one property. Optimal paths count only where they find what the sample missed."""
        main: dict[str, Any] = self.main.get(name, {"checked": 0, "violations": 0})
        worse = [found[name] for found in self.paths if found[name]["violations"]]
        if main["violations"] or not worse:
            return main
        return worse[0] | {"checked": main["checked"] + worse[0]["violations"]}

    def premise(self, name: str, along_path: bool = False) -> Premise:
        """It holds if it was proved. With `along_path`, an audit of an optimal path is enough for that instance."""

        facts = self.facts(name)
        covered = set(self.main.get("covered", ()))

        def holds(row: Row) -> bool | None:
            if facts["violations"]:
                return False
            if facts.get("borderline"):
                return None
            if self.main.get("whole") or row["place"] in covered:
                return True
            on_path = self.audited.get(row["place"]) if along_path else None
            return True if on_path and not on_path[name].get("borderline") else None

        return Premise(holds, FAILURES[name](self.config.heuristic_label))

    def states_below(self, row: Row) -> int | None:
        """How many states of the run's instance have f below the optimum, if they were counted."""
        return self.main.get("below", {}).get(str(row["place"]))

    def clear_of_rounding(self) -> Premise:
        """States are counted only where rounding cannot blur the order of f."""

        def holds(row: Row) -> bool | None:
            return True if self.main.get("exact") or self.states_below(row) is not None else None

        return Premise(holds, BLURRED)


def audit_verdict(claim: str, about: str, config: Config, facts: dict[str, Any], study: dict[str, Any]) -> Verdict:
    checked = facts.get("checked", 0)
    violations = facts.get("violations", 0)
    whole = study.get("whole", False)
    if violations:
        outcome = "refuted"
    elif not checked:
        outcome = "undecided"
    else:
        outcome = "proved" if whole else "held"
    verdict = Verdict(claim, about, outcome, checked, STATEMENTS[claim], config.dataset.label, "states", violations)
    if example := facts.get("example"):
        verdict.drawings = [example[key] for key in ("state", "child") if key in example]
        verdict.scene = example.get("scene")
        verdict.counterexample = _counterexample(example, violations, whole)
    elif "status" in study:
        verdict.premise = audit_failure(study)
    return verdict


def audit_failure(study: dict[str, Any]) -> Words:
    reason = last_line(study["message"]) or study["status"]
    return both(f"the audit could not finish: {reason}", f"审查未能完成：{reason}")


def _counterexample(example: dict[str, Any], violations: int, whole: bool) -> Words:
    state = one_line(example["state"])
    h, other = figures(example["h"], example.get("other_h", example["true"]))
    en = f"{state} has h = {h}"
    zh = f"{state} 的 h = {h}"
    if "other_h" in example:
        en += f" against {other}"
        zh += f"，另一个为 {other}"
    if example["true"] is not None:
        true = figure(example["true"]) if "other_h" in example else other
        en += f" and true cost {true}"
        zh += f"，真实代价为 {true}"
    if "child" in example:
        child = one_line(example["child"])
        cost = figure(example["cost"])
        child_h = figure(example["child_h"])
        en += f"; a move of cost {cost} leads to {child} with h = {child_h}"
        zh += f"；经代价为 {cost} 的一步到达 {child}，其 h = {child_h}"
    if "instance" in example:
        en += f", in instance {example['instance']}"
        zh += f"（实例 {example['instance']}）"
    count = f"{violations} states violate it; the nearest to a goal," if violations > 1 else "1 state violates it:"
    return both(
        f"{'' if whole else 'at least '}{count} {en}",
        f"{'共' if whole else '至少'} {violations} 个状态违反；离目标最近的 {zh}",
    )


def dominance(evidence: Evidence) -> Iterator[tuple[Config, Config, Verdict]]:
    """For each pair: the heuristic that is higher more often, the other, and whether the first dominates."""
    for job, found in evidence.studies:
        if job.kind == "audit_pair":
            high, low = job.config, job.extra
            facts = found.get("first", {})
            if facts and facts["violations"] > found["second"]["violations"]:
                high, low = low, high
                facts = found["second"]
            yield high, low, audit_verdict("dominates", f"{subject(high)} >= {subject(low)}", high, facts, found)


def check(evidence: Evidence) -> Iterator[Verdict]:
    for job, found in evidence.studies:
        if job.kind == "audit":
            audit = Audit(evidence, job.config)
            for name in [name for name in FAILURES if name in found or "status" in found]:
                yield audit_verdict(name, subject(job.config), job.config, audit.facts(name), found)
    yield from (verdict for _, _, verdict in dominance(evidence))
