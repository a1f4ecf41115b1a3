"""Claims about the answers of path searches: fewest steps, least cost, and cost within a bound."""

import math
from collections.abc import Iterator
from functools import partial

from experiments.judging.claims.heuristics import Audit
from experiments.judging.claims.premises import (
    EQUAL_COSTS,
    REVISITS,
    TESTED_ON_REMOVAL,
    TRUE_OPTIMUM,
    admissible,
    best_first,
)
from experiments.judging.claims.published import CONFIRMED
from experiments.judging.claims.verdict import Claim, Premise, Verdict, figure
from experiments.judging.evidence import Evidence, Row, margin
from experiments.specs import Config
from search.words import Words, both


def not_found(row: Row) -> Words | None:
    if row.get("optimal_cost", math.inf) == math.inf:  # without a solution, nothing is promised
        return NotImplemented
    return None if row["status"] == "solved" else both("no solution was found, and one exists", "有解却没有找到")


def not_shortest(row: Row) -> Words | None:
    if row["status"] != "solved":
        return not_found(row)
    if (fewest := row.get("fewest_steps")) in (None, math.inf):
        return NotImplemented
    steps, least = row["depth"], figure(fewest)
    longer = both(f"{steps} steps, where the fewest is {least}", f"用了 {steps} 步，而最少为 {least} 步")
    return None if steps == fewest else longer


def exceeds_bound(row: Row, weight: float = 1) -> Words | None:
    if row["status"] != "solved":
        return not_found(row)
    if (least := row.get("optimal_cost", math.inf)) == math.inf:
        return NotImplemented
    if least - margin(row) <= row["cost"] <= weight * (least + margin(row)):
        return None
    cost, optimum, excess = figure(row["cost"]), figure(least), f"{row['cost'] - least:+.10g}"
    return both(
        f"cost {cost}, where the optimum is {optimum} ({excess})", f"代价为 {cost}，而最优为 {optimum}（{excess}）"
    )


def optimal(name: str, en: str, zh: str, promised: bool = True) -> Claim:
    return Claim(f"{name}_optimal", both(en, zh), exceeds_bound, promised)


BFS_SHORTEST = Claim(
    "bfs_shortest", both("BFS finds the fewest steps.", "宽度优先搜索找到步数最少的解。"), not_shortest
)
DFS_SHORTEST = Claim(
    "dfs_shortest", both("DFS finds the fewest steps.", "深度优先搜索找到步数最少的解。"), not_shortest, False
)
IDDFS_SHORTEST = Claim(
    "iddfs_shortest",
    both(
        "Iterative deepening finds the fewest steps, as BFS does.", "迭代加深搜索与宽度优先搜索一样找到步数最少的解。"
    ),
    not_shortest,
)
BFS = optimal(
    "bfs", "BFS finds the least cost when all steps cost the same.", "各步代价相同时，宽度优先搜索找到最优解。"
)
UCS = optimal("ucs", "Uniform-cost search finds the least cost.", "一致代价搜索找到最优解。")
GREEDY = optimal("greedy", "Greedy search finds the least cost.", "全局择优搜索找到最优解。", promised=False)
BIDIRECTIONAL = optimal("bidirectional", "Bidirectional search finds the least cost.", "双向搜索找到最优解。")
INFORMED = {
    name: optimal(
        name, f"{en} finds the least cost, given an admissible heuristic.", f"启发函数可采纳时，{zh}找到最优解。"
    )
    for name, en, zh in [
        ("astar", "A*", "A* 算法"),
        ("idastar", "IDA*", "IDA* 算法"),
        ("jps", "Jump point search", "跳点搜索"),
    ]
}
DECLARED = {
    "complete": Claim(
        "complete", both("It finds a solution whenever there is one.", "只要有解就能找到（完备性）。"), not_found
    ),
    "fewest_steps": Claim("fewest_steps", both("It finds the fewest steps.", "找到步数最少的解。"), not_shortest),
}


def within(name: str, who: Words, weight: float) -> Claim:
    statement = both(
        f"{who['en']} costs at most {weight:g} times the optimum.",
        f"{who['zh']}的解的代价不超过最优代价的 {weight:g} 倍。",
    )
    return Claim(name, statement, partial(exceeds_bound, weight=max(weight, 1)))


def declared(promise: str, weight: float, audit: Audit) -> tuple[Claim, list[Premise]]:
    """A guarantee of a user's own strategy."""
    if promise in DECLARED:
        return DECLARED[promise], []
    claim = Claim(promise, both("It finds the least cost.", "找到最优解。"), exceeds_bound)
    if weight > 1:
        claim = within(promise, both("Its solution", "该策略"), weight)
    if promise == "optimal_if_consistent":
        return claim, [audit.premise("consistent"), audit.premise("zero_at_goals")]
    return claim, admissible(audit) if promise == "optimal_if_admissible" else []


def claims_of(config: Config, audit: Audit) -> list[tuple[Claim, list[Premise]]]:
    """What is said of a strategy, each claim with its premises."""
    match config.strategy:
        case "bfs":
            return [(BFS_SHORTEST, []), (BFS, [EQUAL_COSTS])]
        case "dfs":
            return [(DFS_SHORTEST, [])]
        case "iddfs":
            return [(IDDFS_SHORTEST, [REVISITS])]
        case "ucs":
            return [(UCS, [TESTED_ON_REMOVAL])]
        case "greedy":
            return [(GREEDY, [])]
        case "bidirectional":
            return [(BIDIRECTIONAL, [])]
        case "astar" | "idastar" | "jps":
            return [(INFORMED[config.strategy], best_first(config, audit))]
        case "weighted_astar":
            weight = config.settings["weight"]
            claim = within("weighted_bound", both("Weighted A*'s solution", "加权 A* 算法"), weight)
            at_least_one = Premise(weight >= 1, both("the weight is below 1", "权重小于 1"))
            return [(claim, [at_least_one, *best_first(config, audit)])]
    return [declared(promise, config.promises["weight"], audit) for promise in config.promises.get("guarantees", ())]


def check(evidence: Evidence) -> Iterator[Verdict]:
    for config, rows in evidence.by_config("paths"):
        for claim, premises in claims_of(config, Audit(evidence, config)):
            yield claim.judge(config, rows, [CONFIRMED, *premises, TRUE_OPTIMUM])
