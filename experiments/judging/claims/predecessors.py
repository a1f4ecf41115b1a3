"""The claim that a user's `predecessors` agrees with `successors`. It is a premise of every search from the goal."""

from collections.abc import Iterator
from typing import Any

from experiments.judging.claims.heuristics import audit_failure
from experiments.judging.claims.verdict import Premise, Verdict, figures, one_line
from experiments.judging.evidence import Evidence
from experiments.judging.rows import Row
from experiments.specs import Config
from search.words import Words, both

STATEMENT = both(
    "The problem has the same moves and goals backward as forward.",
    "问题的 predecessors 与 successors 一致，目标也一致。",
)
FAILURE = both("the problem's predecessors or goals are wrong", "问题的 predecessors 或目标有误")


def _audits(evidence: Evidence, config: Config) -> dict[int, dict[str, Any]]:
    """What was found on the config's instances, by place."""
    audits = ((job, found) for job, found in evidence.studies if job.kind == "audit_predecessors" and found)
    return {job.place: found for job, found in audits if job.config.dataset.key == config.dataset.key}


def right_predecessors(evidence: Evidence, config: Config, always: bool) -> Premise:
    """Unless `always`, it is needed only by the runs that were seen to search from the goal."""
    audits = _audits(evidence, config)

    def holds(row: Row) -> bool | None:
        if not (row.get("reversible") and (always or row.get("from_goal"))):
            return True
        found = audits.get(row["place"], {})
        return False if found.get("violations") else found.get("enough") or None

    return Premise(holds, FAILURE)


def _counterexample(example: dict[str, Any]) -> Words:
    state = one_line(example["state"])
    if example.get("is_goal"):
        return both(f"is_goal accepts {state}, which is not among the goals", f"is_goal 接受 {state}，但它不在目标之列")
    if "is_goal" in example:
        return both(f"is_goal rejects the goal {state}", f"is_goal 不接受目标 {state}")
    previous = one_line(example["previous"])
    forward, backward = figures(example["forward"], example["backward"])
    if example["backward"] is None:
        return both(
            f"successors({previous}) leads to {state}, but predecessors({state}) lacks {previous}",
            f"successors({previous}) 通向 {state}，但 predecessors({state}) 中没有 {previous}",
        )
    if example["forward"] is None:
        return both(
            f"predecessors({state}) has {previous}, but successors({previous}) does not lead to {state}",
            f"predecessors({state}) 中有 {previous}，但 successors({previous}) 不通向 {state}",
        )
    return both(
        f"the move from {previous} to {state} costs {forward} in successors, and {backward} in predecessors",
        f"从 {previous} 到 {state} 的一步在 successors 中代价为 {forward}，在 predecessors 中为 {backward}",
    )


def check(evidence: Evidence) -> Iterator[Verdict]:
    for config, *_ in evidence.plan.by_dataset:
        audits = _audits(evidence, config)
        if audits:
            yield _verdict(config, audits)


def _verdict(config: Config, audits: dict[int, dict[str, Any]]) -> Verdict:
    dataset = config.dataset
    checked = sum(found.get("checked", 0) for found in audits.values())
    verdict = Verdict("predecessors", dataset.label, "held", checked, STATEMENT, dataset.label, "states")
    verdict.violations = sum(found.get("violations", 0) for found in audits.values())
    broken_down = [found for found in audits.values() if "status" in found]
    if verdict.violations:
        place = min(place for place, found in audits.items() if "example" in found)
        example = audits[place]["example"]
        fault = _counterexample(example)
        name = dataset.name(place)
        verdict.verdict = "refuted"
        verdict.counterexample = both(f"instance {name}: {fault['en']}", f"实例 {name}：{fault['zh']}")
        verdict.drawings = [example[key] for key in ("previous", "state") if key in example]
    elif broken_down or not checked:
        verdict.verdict = "undecided"
        verdict.premise = audit_failure(broken_down[0]) if broken_down else None
    return verdict
