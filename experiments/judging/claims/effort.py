"""Claims about the nodes that A* expands."""

from collections.abc import Iterator
from itertools import product

from experiments.judging.claims.heuristics import Audit, dominance, same_heuristic, subject
from experiments.judging.claims.premises import CLOSED_LIST, TESTED_ON_REMOVAL, orders_by_cost
from experiments.judging.claims.verdict import Claim, Premise, Verdict
from experiments.judging.evidence import ANSWERED, Evidence, Row
from experiments.specs import Config
from search.words import Words, both

ORDER = 1


def reopens(row: Row) -> Words | None:
    if not row.get("expanded"):
        return NotImplemented
    count = row.get("reopened", 0)
    return both(f"{count} nodes were reopened", f"重新打开了 {count} 个节点") if count else None


def off_contour(row: Row) -> Words | None:
    if row.get("states_below") is None or "expanded_below" not in row:
        return NotImplemented
    below, above, states = row["expanded_below"], row["expanded_above"], row["states_below"]
    if below == states and not above:
        return None
    return both(
        f"{below} expansions below the optimum and {above} above, where {states} states lie below",
        f"低于最优代价的扩展有 {below} 次，高于的有 {above} 次，而低于最优代价的状态有 {states} 个",
    )


def expands_more(row: Row) -> Words | None:
    if "expanded_below" not in row or "expanded_below" not in row["rival"]:
        return NotImplemented
    own, rival = row["expanded_below"], row["rival"]["expanded_below"]
    more = both(
        f"{own} expansions below the optimum against {rival}", f"低于最优代价的扩展为 {own} 次，对方为 {rival} 次"
    )
    return more if own > rival else None


def differs(row: Row) -> Words | None:
    if row["rival"].get("status") not in ANSWERED:
        return NotImplemented
    for key in ("cost", "expanded", "generated"):
        if (own := row.get(key)) != (rival := row["rival"].get(key)):
            return both(f"{key} is {own} against {rival}", f"{key} 为 {own}，对方为 {rival}")
    return None


NO_REOPENING = Claim(
    "astar_no_reopening",
    both("With a consistent heuristic, A* reopens nothing.", "启发函数一致时，A* 算法不会重新打开节点。"),
    reopens,
)
CONTOUR = Claim(
    "astar_contour",
    both(
        "With a consistent heuristic, A* expands every node with f below the optimum and none above.",
        "启发函数一致时，A* 算法扩展所有 f 值低于最优代价的节点，且不扩展 f 值更高的节点。",
    ),
    off_contour,
)
DOMINANT = Claim(
    "dominant_expands_less",
    both(
        "Of two consistent heuristics, the dominant one expands no more nodes below the optimum.",
        "两个一致的启发函数中，占优的一个在最优代价以下扩展的节点不会更多。",
    ),
    expands_more,
)
ZERO_IS_UCS = Claim(
    "astar_zero_is_ucs", both("A* with h = 0 is uniform-cost search.", "h = 0 的 A* 算法就是一致代价搜索。"), differs
)


def premises(config: Config, audit: Audit) -> list[Premise]:
    heuristic = [audit.premise("consistent"), audit.premise("zero_at_goals")]
    return [TESTED_ON_REMOVAL, orders_by_cost(config), CLOSED_LIST, *heuristic]


def paired(rows: list[Row], rivals: list[Row]) -> list[Row]:
    by_place = {row["place"]: row for row in rivals}
    return [row | {"rival": by_place.get(row["place"], {})} for row in rows]


def alike(one: Config, other: Config) -> bool:
    """Whether they agree on the instances, the budgets and every setting that both have."""
    shared = one.settings.keys() & other.settings.keys()
    same_task = (one.dataset.key, one.limits) == (other.dataset.key, other.limits)
    return same_task and all(one.settings[name] == other.settings[name] for name in shared)


def check(evidence: Evidence) -> Iterator[Verdict]:
    everything = evidence.by_config("paths")
    astars = [(config, rows, Audit(evidence, config)) for config, rows in everything if config.strategy == "astar"]
    for config, rows, audit in astars:
        if any(row.get("convention.reopen") and CLOSED_LIST.on(row) for row in rows):  # else it cannot reopen
            yield NO_REOPENING.judge(config, rows, [orders_by_cost(config), audit.premise("consistent")])
        counted = [row | {"states_below": audit.main.get("below", {}).get(str(row["place"]))} for row in rows]
        yield CONTOUR.judge(config, counted, premises(config, audit))
        for other, rivals in everything:
            if config.heuristic == "zero" and other.strategy == "ucs" and alike(config, other):
                yield ZERO_IS_UCS.judge(config, paired(rows, rivals), [orders_by_cost(config)])

    for high, low, verdict in dominance(evidence):
        if not verdict.checked:  # as when a heuristic fails: neither is known to be the higher
            continue
        failure = both(
            f"{subject(high)} does not dominate {subject(low)}", f"{subject(high)} 并不占优于 {subject(low)}"
        )
        dominates = Premise({"proved": True, "refuted": False}.get(verdict.verdict), failure)
        highs, lows = ([astar for astar in astars if same_heuristic(astar[0], side)] for side in (high, low))
        for (config, rows, audit), (other, rivals, other_audit) in product(highs, lows):
            if alike(config, other):
                needed = [dominates, *premises(config, audit), *premises(other, other_audit)]
                yield DOMINANT.judge(config, paired(rows, rivals), needed, f"{config.label} <= {other.label}")
