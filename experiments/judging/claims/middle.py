"""The claim that a search from both ends meets in the middle."""

from collections.abc import Iterator

from experiments.judging.claims import premises
from experiments.judging.claims.effort import NOT_COUNTED, if_solvable
from experiments.judging.claims.published import CONFIRMED
from experiments.judging.claims.verdict import NO_OPTIMUM, Claim, Fault, Verdict, figure
from experiments.judging.evidence import Evidence
from experiments.judging.promises import guarantees, title
from experiments.judging.rows import Row, is_within
from search.words import both


@if_solvable
def passes_the_middle(row: Row) -> Fault:
    if "farthest_g" not in row:
        return NOT_COUNTED
    if "optimal_cost" not in row:
        return NO_OPTIMUM
    if is_within(row | {"cost": row["farthest_g"]}, 1 / 2):
        return None
    g = figure(row["farthest_g"])
    least = figure(row["optimal_cost"])
    return both(
        f"a node with g = {g} was expanded, where the optimum is {least}",
        f"扩展了 g = {g} 的节点，而最优代价为 {least}",
    )


def check(evidence: Evidence) -> Iterator[Verdict]:
    for config, rows in evidence.by_config("paths"):
        for guarantee in guarantees(config):
            if guarantee.promise != "meets_in_the_middle":
                continue
            who = title(config)
            statement = both(
                f"{who['en']} expands no node beyond half the optimal cost from its side, given an admissible h.",
                f"启发函数可采纳时，{who['zh']}不会扩展距所在一侧的起点超过最优代价一半的节点。",
            )
            needed = [CONFIRMED, *premises.of_guarantee(evidence, config, guarantee), premises.TRUE_OPTIMUM]
            yield Claim(f"{config.strategy}_halfway", statement, passes_the_middle).judge(config, rows, needed)
