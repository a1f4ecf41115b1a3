"""Claims about the answers of local searches. `local_answers.py` has tested each answer."""

import json
from collections.abc import Iterator

from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Premise, Verdict, figures
from experiments.judging.evidence import Evidence
from experiments.judging.promises import guarantees, is_own, title
from experiments.judging.rows import Row
from search.words import both

UNFINISHED = LeftOut("still descending when the budget ended", "预算用尽时仍在下降")
SAMPLED = LeftOut("with no full list of neighbours", "没有完整的邻居列表")
NO_ANSWER = LeftOut("with no valid answer", "没有有效的解")
ALL_NEIGHBOURS = Premise(
    lambda row: "sampled" not in row, both("only some of the neighbours are looked at", "只考察了部分邻居")
)


def loses_best(row: Row) -> Fault:
    if row["status"] != "solved":
        return NO_ANSWER
    if "met" not in row:
        return None
    cost, met = figures(row["cost"], row["met"])
    return both(f"cost {cost}, though it had met {met}", f"代价为 {cost}，而它曾遇到 {met}")


def has_better_neighbour(row: Row) -> Fault:
    if row["status"] != "solved":
        return NO_ANSWER
    if "unfinished" in row:
        return UNFINISHED
    if "sampled" in row:
        return SAMPLED
    if "neighbour" not in row:
        return None
    cost, better = figures(row["cost"], row["neighbour"])
    return both(f"cost {cost}, where a neighbour costs {better}", f"代价为 {cost}，而有一个邻居的代价为 {better}")


CHECKS = {
    "keeps_best": (both("returns the best solution that it has met", "返回它遇到的最好的解"), loses_best),
    "local_optimum": (both("returns a local optimum", "返回局部最优解"), has_better_neighbour),
}


def check(evidence: Evidence) -> Iterator[Verdict]:
    for config, runs in evidence.by_config("local"):
        promised = [guarantee for guarantee in guarantees(config) if guarantee.promise in CHECKS]
        if not promised:
            continue
        who = title(config)
        rows = [json.loads(row.get("details", "{}")) | row for row in runs]
        for guarantee in promised:
            says, fault = CHECKS[guarantee.promise]
            name = guarantee.promise if is_own(config) else f"{config.strategy}_{guarantee.promise}"
            statement = both(f"{who['en']} {says['en']}.", f"{who['zh']}{says['zh']}。")
            claim = Claim(guarantee.claim or name, statement, fault, guarantee.expected)
            yield claim.judge(config, rows, [ALL_NEIGHBOURS] if fault is has_better_neighbour else [])
