"""The premises of the claims about path searches."""

from experiments.judging.claims.heuristics import Audit
from experiments.judging.claims.verdict import Premise
from experiments.judging.evidence import beats
from experiments.specs import Config
from search.words import both

TRUE_OPTIMUM = Premise(
    lambda row: not beats(row),
    both("the given optimum is wrong, as a checked solution costs less", "给定的最优值有误：已验证的解代价更低"),
)
EQUAL_COSTS = Premise(lambda row: row.get("equal_costs"), both("steps differ in cost", "各步代价不同"))
TESTED_ON_REMOVAL = Premise(
    lambda row: row.get("convention.goal_test") != "generate",
    both("the goal was tested on generation", "目标检测发生在节点生成时"),
)
CLOSED_LIST = Premise(
    lambda row: row.get("convention.duplicates", "closed") == "closed",
    both("there was no closed list", "没有使用 CLOSED 表"),
)
REVISITS = Premise(  # a better path to a state that was expanded is followed
    lambda row: row.get("convention.reopen") is not False or row["convention.duplicates"] != "closed",
    both("closed states were not reopened", "没有重新打开 CLOSED 表中的节点"),
)


def orders_by_cost(config: Config) -> Premise:
    failure = both("f is depth + h, and steps do not all cost 1", "f 取深度加 h，而各步代价不全为 1")
    return Premise(config.settings.get("f") != "depth+h" or (lambda row: row.get("unit_costs")), failure)


def admissible(audit: Audit) -> list[Premise]:
    return [audit.premise("admissible", along_path=True), audit.premise("zero_at_goals", along_path=True)]


def best_first(config: Config, audit: Audit) -> list[Premise]:
    """What A* and its kin need to keep their bound."""
    needed = [TESTED_ON_REMOVAL, orders_by_cost(config), *admissible(audit)]
    if config.strategy == "idastar":  # it does not expand in order of f, so consistency is no substitute
        return [*needed, REVISITS]
    consistent = audit.premise("consistent", along_path=True)
    one, other = consistent.failure, REVISITS.failure
    neither = both(f"{one['en']}, and {other['en']}", f"{one['zh']}，且{other['zh']}")
    return [*needed, Premise(lambda row: REVISITS.on(row) or consistent.on(row), neither)]
