"""Claims about minimax and alpha-beta."""

from collections.abc import Iterator

from experiments.judging.claims.premises import PROBLEM_KEPT
from experiments.judging.claims.published import CONFIRMED
from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Premise, Verdict, figures
from experiments.judging.evidence import Evidence
from experiments.judging.families.games import depth_of, minimax_id
from experiments.judging.promises import is_own, promises
from experiments.judging.rows import Row, same
from experiments.specs import Config
from search.words import both

TOO_LARGE = LeftOut("with a tree too large for plain minimax", "博弈树太大，无法用极大极小搜索核对")
CUT_OFF = LeftOut("cut off at a depth that no setting gives", "搜索在未知的深度截止")
OWN_ESTIMATES = LeftOut("that did not use the evaluation that was given", "未使用给定的估值函数")
UNCOUNTED = LeftOut("with unknown counters", "计数未知")


def other_value(row: Row) -> Fault:
    source = row.get("optimal_source")
    true = row.get("optimal_cost")
    if "minimax_value" in row and (source is None or row.get("unconfirmed")):
        source = "minimax"
        true = row["minimax_value"]
    if true is None:
        return TOO_LARGE
    if same(row, row["value"], true):
        return None
    found, expected = figures(row["value"], true)
    return both(
        f"value {found}, not {expected} (source: {source})", f"值为 {found}，而不是 {expected}（来源：{source}）"
    )


def wrong_answer(row: Row) -> Fault:
    """Of a user's strategy, which need not give a value. One that used estimates is judged only at a known depth."""
    fault = worse_move(row)
    if "value" in row and not isinstance(fault, dict):
        fault = other_value(row) or fault
    if fault and not row["exact"] and "depth" not in row:
        return CUT_OFF
    if fault and row["exact"] and row.get("needs_estimates"):
        return OWN_ESTIMATES
    return fault


def worse_move(row: Row) -> Fault:
    if "move_values" not in row:
        return TOO_LARGE
    if "move" not in row:  # the game is over
        return None
    move = row["move"]
    worth = row["move_values"][str(move)]
    if same(row, worth, row["minimax_value"]):
        return None
    best = next(other for other, value in row["move_values"].items() if value == row["minimax_value"])
    found, expected = figures(worth, row["minimax_value"])
    return both(
        f"move {move} is worth {found}, and move {best} is worth {expected}",
        f"走法 {move} 的值为 {found}，而走法 {best} 的值为 {expected}",
    )


def more_leaves(row: Row) -> Fault:
    found = row.get("evaluated")
    leaves = row.get("minimax_leaves")
    if found is None:
        return UNCOUNTED
    if leaves is None:
        return TOO_LARGE
    if found <= leaves:
        return None
    return both(f"{found} leaves against {leaves}", f"估值了 {found} 个叶节点，极大极小为 {leaves} 个")


def not_best_case(row: Row) -> Fault:
    found = row.get("evaluated")
    least = row["best_case_leaves"]
    if found is None:
        return UNCOUNTED
    if found == least:
        return None
    return both(f"{found} leaves, not {least}", f"估值了 {found} 个叶节点，而不是 {least} 个")


MINIMAX = Claim(
    "minimax_value", both("Minimax finds the value of the game.", "极大极小搜索求得博弈的值。"), other_value
)
EQUAL = Claim(
    "alphabeta_equals_minimax",
    both("Alpha-beta finds the value that minimax does.", "α-β 剪枝得到的值与极大极小搜索相同。"),
    other_value,
)
BEST_MOVE = Claim(
    "best_move",
    both("It finds a best move, and any value that it gives is right.", "该策略找到最佳走法，给出的值也正确。"),
    wrong_answer,
)
FEWER = Claim(
    "alphabeta_fewer_leaves",
    both(
        "One pass of alpha-beta evaluates no more leaves than minimax.", "单遍 α-β 剪枝估值的叶节点不多于极大极小搜索。"
    ),
    more_leaves,
)
BEST_CASE = Claim(
    "alphabeta_best_case",
    both(
        "On a uniform tree with perfect ordering, alpha-beta evaluates b^ceil(d/2) + b^floor(d/2) - 1 leaves.",
        "在走法完美排序的均匀树上，α-β 剪枝恰好估值 b^ceil(d/2) + b^floor(d/2) - 1 个叶节点。",
    ),
    not_best_case,
)
TRUE_VALUE = Premise(lambda row: "minimax_value" in row or CONFIRMED.on(row), CONFIRMED.failure)
STEADY = Premise(
    lambda row: not row.get("unsteady"),
    both("the evaluation gives one position different values", "估值函数对同一局面给出不同的值"),
)
ONE_PASS = Premise(lambda row: row.get("passes", 1) == 1, both("it makes several passes", "搜索进行了多遍"))


def _question(config: Config) -> tuple[object, ...]:
    """Runs with the same one must find the same value."""
    depth = depth_of(config)
    return config.dataset.key, depth, depth and config.heuristic_key


def check(evidence: Evidence) -> Iterator[Verdict]:
    runs = evidence.by_config("games")
    judged = {job.id: found for job, found in evidence.studies if job.kind == "minimax" and "status" not in found}
    # Where the independent minimax found the tree too large, a run of the strategy `minimax` may still tell.
    rivals = {
        (_question(config), row["place"]): {"minimax_value": row["value"], "minimax_leaves": row["evaluated"]}
        for config, rows in runs
        for row in rows
        if promises(config, "every_leaf") and not is_own(config) and row["status"] == "solved"
    }
    for config, rows in runs:
        rows = [row | judged.get(minimax_id(config, row["place"]), {}) for row in rows]
        needed = [TRUE_VALUE, STEADY, PROBLEM_KEPT]
        if promises(config, "every_leaf") and not is_own(config):
            yield MINIMAX.judge(config, rows, needed)
            continue
        rows = [rivals.get((_question(config), row["place"]), {}) | row for row in rows]
        if is_own(config):
            yield BEST_MOVE.judge(config, rows, needed)
        elif promises(config, "minimax_value"):
            yield EQUAL.judge(config, rows, needed)
        if promises(config, "prunes"):
            yield FEWER.judge(config, rows, [ONE_PASS, PROBLEM_KEPT])
            if perfect := [row for row in rows if "best_case_leaves" in row]:
                yield BEST_CASE.judge(config, perfect, [ONE_PASS])
