"""The premises of the claims about path searches."""

import math

from experiments.judging.claims.heuristics import Audit
from experiments.judging.claims.predecessors import right_predecessors
from experiments.judging.claims.verdict import Premise
from experiments.judging.evidence import Evidence, is_beaten
from experiments.judging.promises import backward, is_own, mirrored
from experiments.judging.rows import estimates_both_ways
from experiments.specs import Config
from search.guarantees import Guarantee
from search.paths.convention import CLOSED_LISTS
from search.words import both

TRUE_OPTIMUM = Premise(
    lambda row: not (row.get("contradicted") or is_beaten(row)),
    both("the given optimum is wrong, as a checked solution costs less", "给定的最优值有误：已验证的解代价更低"),
)
SEARCHED = Premise(
    lambda row: not (row.get("said_unsolvable") and row.get("optimal_cost", math.inf) < math.inf),
    both("the problem's unsolvable() is wrong, and stopped the search", "问题的 unsolvable() 有误，搜索因此没有进行"),
)
EQUAL_COSTS = Premise(lambda row: row.get("equal_costs"), both("steps differ in cost", "各步代价不同"))
TESTED_ON_REMOVAL = Premise(
    lambda row: row.get("convention.goal_test") != "generate",
    both("the goal was tested on generation", "目标检测发生在节点生成时"),
)
CLOSED_LIST = Premise(
    lambda row: row.get("convention.duplicates", "closed") in CLOSED_LISTS,
    both("there was no closed list", "没有使用 CLOSED 表"),
)
REOPENING = Premise(  # a better path to a state that was expanded is followed
    lambda row: row.get("convention.reopen") is not False or not CLOSED_LIST.on(row),
    both("closed states were not reopened", "没有重新打开 CLOSED 表中的节点"),
)
AUDITED_DIRECTION = Premise(
    lambda row: None if row.get("from_goal") else True,
    both("the heuristic misleads the search from the goal", "启发函数误导了从目标出发的搜索"),
)
PROBLEM_KEPT = Premise(
    lambda row: None if row.get("changed_problem") else True,
    both("the heuristic changed the problem", "启发函数修改了问题"),
)
DEPTH_LIMITED = both("the search had a depth limit", "搜索设有深度界限")


def ordered_by_cost(config: Config) -> Premise:
    by_depth = config.settings.get("f") == "depth+h"
    failure = both("f is depth + h, and steps do not all cost 1", "f 取深度加 h，而各步代价不全为 1")
    return Premise(lambda row: row.get("unit_costs") if by_depth else True, failure)


def reopening_or_consistent(audit: Audit) -> Premise:
    consistent = audit.premise("consistent", along_path=True)
    one = consistent.failure
    other = REOPENING.failure
    neither = both(f"{one['en']}, and {other['en']}", f"{one['zh']}，且{other['zh']}")
    return Premise(lambda row: REOPENING.on(row) or consistent.on(row), neither)


def admissible_backward(evidence: Evidence, config: Config) -> list[Premise]:
    """Those on the heuristic of the other side, for the runs in which it had one."""
    audit = Audit(evidence, mirrored(config))

    def on_that_side(premise: Premise) -> Premise:
        failure = both(f"on the other side, {premise.failure['en']}", f"在另一侧，{premise.failure['zh']}")
        return Premise(lambda row: premise.on(row) if estimates_both_ways(row) else True, failure)

    return [on_that_side(audit.premise("admissible", along_path=True)), on_that_side(reopening_or_consistent(audit))]


def of_the_problem(evidence: Evidence, config: Config) -> list[Premise]:
    """What every claim needs: that the search was given the true problem."""
    needed = [SEARCHED, PROBLEM_KEPT]
    if backward(config) or is_own(config):
        needed.append(right_predecessors(evidence, config, always=backward(config)))
    return needed


def of_guarantee(evidence: Evidence, config: Config, guarantee: Guarantee) -> list[Premise]:
    """Those that the strategy names, and those that its promise has in itself."""
    audit = Audit(evidence, config)
    by_name = {
        "equal_costs": EQUAL_COSTS,
        "tested_on_removal": TESTED_ON_REMOVAL,
        "ordered_by_cost": ordered_by_cost(config),
        "reopening": REOPENING,
        "reopening_or_consistent": reopening_or_consistent(audit),
        "predecessors": right_predecessors(evidence, config, always=True),
        "no_depth_limit": Premise(config.settings.get("depth_limit") is None, DEPTH_LIMITED),
    }
    needed = []
    if guarantee.promise in ("optimal_if_admissible", "meets_in_the_middle"):
        needed = [audit.premise(name, along_path=True) for name in ("admissible", "zero_at_goals")]
    elif guarantee.promise == "optimal_if_consistent":
        needed = [audit.premise(name) for name in ("consistent", "zero_at_goals")]
    if needed and is_own(config) and config.heuristic != "zero":
        # In its run, the heuristic's changes cannot be told from its own. The audit saw the heuristic alone.
        kept = Premise(None if audit.main.get("changed_problem") else True, PROBLEM_KEPT.failure)
        needed += [AUDITED_DIRECTION, kept]
    for name in guarantee.premises:
        needed += admissible_backward(evidence, config) if name == "admissible_backward" else [by_name[name]]
    return [*needed, *of_the_problem(evidence, config)]
