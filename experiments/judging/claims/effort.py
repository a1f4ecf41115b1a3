"""Claims about the nodes that A* expands."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from experiments.judging.claims.heuristics import Audit, dominance, same_heuristic, subject
from experiments.judging.claims.premises import CLOSED_LIST, TESTED_ON_REMOVAL, of_the_problem, ordered_by_cost
from experiments.judging.claims.verdict import NO_OPTIMUM, NO_SOLUTION, Claim, Fault, LeftOut, Premise, Verdict
from experiments.judging.evidence import Evidence
from experiments.judging.promises import is_own, promises, title
from experiments.judging.rows import ANSWERED, Row, has_solution
from experiments.specs import Config
from search.words import both

NOT_COUNTED = LeftOut("with unknown counters", "计数未知")
NO_CONTOUR = LeftOut("whose states below the optimum were not counted", "未统计低于最优代价的状态")
NO_RIVAL = LeftOut("whose rival gave nothing to compare", "对方没有可比较的结果")


def if_solvable(fault: Callable[[Row], Fault]) -> Callable[[Row], Fault]:
    """The theorems speak of instances that have a solution."""

    def checked(row: Row) -> Fault:
        if has_solution(row):
            return fault(row)
        return NO_SOLUTION if "optimal_cost" in row else NO_OPTIMUM

    return checked


@if_solvable
def reopens(row: Row) -> Fault:
    count = row.get("reopened")
    if count is None:
        return NOT_COUNTED
    return both(f"{count} nodes were reopened", f"重新打开了 {count} 个节点") if count else None


@if_solvable
def off_contour(row: Row) -> Fault:
    if "expanded_below" not in row:
        return NOT_COUNTED
    states = row["states_below"]
    if states is None:
        return NO_CONTOUR
    below = row["expanded_below"]
    above = row["expanded_above"]
    if below == states and not above:
        return None
    return both(
        f"{below} expansions below the optimum and {above} above, where {states} states lie below",
        f"低于最优代价的扩展有 {below} 次，高于的有 {above} 次，而低于最优代价的状态有 {states} 个",
    )


@if_solvable
def expands_more(row: Row) -> Fault:
    own = row.get("expanded_below")
    rival = row["rival"].get("expanded_below")
    if own is None:
        return NOT_COUNTED
    if rival is None:
        return NO_RIVAL
    if own <= rival:
        return None
    return both(
        f"{own} expansions below the optimum against {rival}", f"低于最优代价的扩展为 {own} 次，对方为 {rival} 次"
    )


@if_solvable
def differs(row: Row) -> Fault:
    if row["rival"].get("status") not in ANSWERED:
        return NO_RIVAL
    for key in ("cost", "expanded", "generated"):
        own = row.get(key)
        rival = row["rival"].get(key)
        if own != rival:
            return both(f"{key} is {own} against {rival}", f"{key} 为 {own}，对方为 {rival}")
    return None


DOMINANT = Claim(
    "dominant_expands_less",
    both(
        "Of two consistent heuristics, the dominant one expands no more nodes below the optimum.",
        "两个一致的启发函数中，占优的一个在最优代价以下扩展的节点不会更多。",
    ),
    expands_more,
)


class Runs(NamedTuple):
    """Those of one configuration that expands in order of f, as A* does."""

    config: Config
    rows: list[Row]
    audit: Audit
    common: list[Premise]  # of all its claims

    def contour_premises(self) -> list[Premise]:
        heuristic = [self.audit.premise("consistent"), self.audit.premise("zero_at_goals")]
        return [TESTED_ON_REMOVAL, CLOSED_LIST, *heuristic, *self.common]


def no_reopening(runs: Runs) -> Verdict:
    config = runs.config
    who = title(config)
    statement = both(
        f"With a consistent heuristic, {who['en']} reopens nothing.", f"启发函数一致时，{who['zh']}不会重新打开节点。"
    )
    needed = [runs.audit.premise("consistent"), runs.audit.clear_of_rounding(), *runs.common]
    return Claim(f"{config.strategy}_no_reopening", statement, reopens).judge(config, runs.rows, needed)


def contour(runs: Runs) -> Verdict:
    config = runs.config
    who = title(config)
    statement = both(
        f"With a consistent heuristic, {who['en']} expands every node with f below the optimum and none above.",
        f"启发函数一致时，{who['zh']}扩展所有 f 值低于最优代价的节点，且不扩展 f 值更高的节点。",
    )
    rows = [row | {"states_below": runs.audit.states_below(row)} for row in runs.rows]
    return Claim(f"{config.strategy}_contour", statement, off_contour).judge(config, rows, runs.contour_premises())


def zero_is_ucs(runs: Runs, rivals: list[Row]) -> Verdict:
    config = runs.config
    who = title(config)
    statement = both(f"{who['en']} with h = 0 is uniform-cost search.", f"h = 0 的 {who['zh']}就是一致代价搜索。")
    claim = Claim(f"{config.strategy}_zero_is_ucs", statement, differs)
    return claim.judge(config, paired(runs.rows, rivals), runs.common)


def dominant_expands_less(evidence: Evidence, searches: list[Runs]) -> Iterator[Verdict]:
    for high, low, verdict in dominance(evidence):
        if not verdict.checked:  # as when a heuristic fails: neither is known to be the higher
            continue
        failure = both(
            f"{subject(high)} does not dominate {subject(low)}", f"{subject(high)} 并不占优于 {subject(low)}"
        )
        dominates = Premise({"proved": True, "refuted": False}.get(verdict.verdict), failure)
        highs = [runs for runs in searches if same_heuristic(runs.config, high)]
        lows = [runs for runs in searches if same_heuristic(runs.config, low)]
        for runs, rivals in product(highs, lows):
            if runs.config.strategy == rivals.config.strategy and alike(runs.config, rivals.config):
                needed = [dominates, *runs.contour_premises(), *map(of_rival, rivals.contour_premises())]
                needed += [runs.audit.clear_of_rounding(), rivals.audit.clear_of_rounding()]
                about = f"{runs.config.label} <= {rivals.config.label}"
                yield DOMINANT.judge(runs.config, paired(runs.rows, rivals.rows), needed, about)


def of_rival(premise: Premise) -> Premise:
    return Premise(lambda row: premise.on(row["rival"] or row), premise.failure)


def paired(rows: list[Row], rivals: list[Row]) -> list[Row]:
    by_place = {row["place"]: row for row in rivals}
    return [row | {"rival": by_place.get(row["place"], {})} for row in rows]


def alike(one: Config, other: Config) -> bool:
    """Whether they agree on the instances, the budgets and every setting that both have."""
    shared = one.settings.keys() & other.settings.keys()
    same_task = (one.dataset.key, one.limits) == (other.dataset.key, other.limits)
    return same_task and all(one.settings[name] == other.settings[name] for name in shared)


def check(evidence: Evidence) -> Iterator[Verdict]:
    # A user's strategy keeps OPEN out of sight, and so the counters that these claims are about.
    built_in = [(config, rows) for config, rows in evidence.by_config("paths") if not is_own(config)]
    searches = [
        Runs(config, rows, Audit(evidence, config), [ordered_by_cost(config), *of_the_problem(evidence, config)])
        for config, rows in built_in
        if promises(config, "expands_by_f")
    ]
    for runs in searches:
        if any(row.get("convention.reopen") and CLOSED_LIST.on(row) for row in runs.rows):  # else it cannot reopen
            yield no_reopening(runs)
        yield contour(runs)
        for other, rivals in built_in:
            if runs.config.heuristic == "zero" and promises(other, "expands_by_g") and alike(runs.config, other):
                yield zero_is_ucs(runs, rivals)
    yield from dominant_expands_less(evidence, searches)
