"""Claims about the answers of path searches: fewest steps, least cost, and cost within a bound."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from experiments.judging.claims import premises
from experiments.judging.claims.published import CONFIRMED
from experiments.judging.claims.verdict import (
    NO_OPTIMUM,
    NO_SOLUTION,
    Claim,
    Fault,
    LeftOut,
    Premise,
    Verdict,
    figure,
    figures,
)
from experiments.judging.evidence import Evidence
from experiments.judging.promises import ON_HEURISTIC, guarantees, is_own, title, weight_of
from experiments.judging.rows import Row, has_solution, is_within
from experiments.specs import Config
from search.guarantees import Guarantee
from search.words import both

ON_ANSWERS = ("complete", "fewest_steps", "optimal", *ON_HEURISTIC)
CONDITIONS = {
    "optimal_if_admissible": both(", given an admissible heuristic", "启发函数可采纳时，"),
    "optimal_if_consistent": both(", given a consistent heuristic", "启发函数一致时，"),
}


def not_found(row: Row) -> Fault:
    if not has_solution(row):  # then nothing is promised
        return NO_SOLUTION if "optimal_cost" in row else NO_OPTIMUM
    return None if row["status"] == "solved" else both("no solution was found, and one exists", "有解却没有找到")


def not_shortest(row: Row) -> Fault:
    if row["status"] != "solved":
        return not_found(row)
    steps = row["depth"]
    fewest = row.get("fewest_steps")
    if fewest is None or fewest == math.inf:
        return NO_OPTIMUM
    if steps == fewest:
        return None
    if "by_run" in row:
        rival = row["best"]["depth"][1]
        return both(f"{steps} steps, where {rival} takes {fewest}", f"用了 {steps} 步，而 {rival} 只用 {fewest} 步")
    least = figure(fewest)
    return both(f"{steps} steps, where the fewest is {least}", f"用了 {steps} 步，而最少为 {least} 步")


def exceeds_bound(row: Row, weight: float = 1) -> Fault:
    if row["status"] != "solved":
        return not_found(row)
    if row.get("optimal_cost", math.inf) == math.inf:
        return NO_OPTIMUM
    if is_within(row, weight):
        return None
    cost, least = figures(row["cost"], row["optimal_cost"])
    excess = figure(row["cost"] - row["optimal_cost"])
    if "by_run" in row:
        rival = row["best"]["cost"][1]
        return both(
            f"cost {cost}, where {rival} found {least} (+{excess})",
            f"代价为 {cost}，而 {rival} 找到 {least}（+{excess}）",
        )
    return both(
        f"cost {cost}, where the optimum is {least} (+{excess})", f"代价为 {cost}，而最优为 {least}（+{excess}）"
    )


def with_rivals(claim: Claim, rows: list[Row]) -> list[Row]:
    """Where the optimum is not certain, a better solution from another run is enough to show a fault."""

    def judged(row: Row) -> Row:
        certain = not row.get("unconfirmed") and premises.TRUE_OPTIMUM.on(row)
        if not row["best"] or (certain and not isinstance(claim.fault_of(row), LeftOut)):
            return row
        rivalled = _against_best(row)
        return rivalled if isinstance(claim.fault_of(rivalled), dict) else row

    return list(map(judged, rows))


def _against_best(row: Row) -> Row:
    """The row as if the best solutions that any run found were the optimum."""
    best = row["best"]
    kept = {key: value for key, value in row.items() if key not in ("unconfirmed", "contradicted", "optimal")}
    fewest = best["depth"][0] if "depth" in best else None
    return kept | {"optimal_cost": best["cost"][0], "fewest_steps": fewest, "precision": 0, "by_run": True}


def claim_of(config: Config, guarantee: Guarantee) -> Claim:
    """A user's strategy has claims named after its promises, and a built-in one after itself."""
    who = title(config)
    weight = weight_of(config, guarantee)
    if guarantee.promise == "complete":
        ending = "complete"
        fault: Callable[[Row], Fault] = not_found
        says = both("finds a solution whenever there is one", "只要有解就能找到（完备性）")
    elif guarantee.promise == "fewest_steps":
        ending = "shortest"
        fault = not_shortest
        says = both("finds the fewest steps", "找到步数最少的解")
    else:
        ending = "optimal"
        fault = partial(exceeds_bound, weight=max(weight, 1))
        says = both("finds the least cost", "找到最优解")
        if weight != 1:
            ending = "bound"
            says = both(
                f"finds a solution that costs at most {weight:g} times the optimum",
                f"找到的解的代价不超过最优代价的 {weight:g} 倍",
            )
    condition = CONDITIONS.get(guarantee.promise, both("", ""))
    if "equal_costs" in guarantee.premises:
        condition = both(" when all steps cost the same", "各步代价相同时，")
    statement = both(f"{who['en']} {says['en']}{condition['en']}.", f"{condition['zh']}{who['zh']}{says['zh']}。")
    usual_name = guarantee.promise if is_own(config) else f"{config.strategy}_{ending}"
    return Claim(guarantee.claim or usual_name, statement, fault, guarantee.expected)


def check(evidence: Evidence) -> Iterator[Verdict]:
    scenes = {(job.config.key, job.place): found.get("scene") for job, found in evidence.studies if job.kind == "scene"}
    for config, rows in evidence.by_config("paths"):
        if scenes:
            rows = [row | {"scene": scenes.get((config.key, row["place"]))} for row in rows]
        for guarantee in guarantees(config):
            if guarantee.promise in ON_ANSWERS:
                claim = claim_of(config, guarantee)
                weight = Premise(weight_of(config, guarantee) >= 1, both("the weight is below 1", "权重小于 1"))
                needed = [CONFIRMED, weight, *premises.of_guarantee(evidence, config, guarantee)]
                if guarantee.promise != "complete":
                    needed.append(premises.TRUE_OPTIMUM)
                yield claim.judge(config, with_rivals(claim, rows), needed)
