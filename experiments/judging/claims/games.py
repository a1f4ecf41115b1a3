"""Claims about minimax, alpha-beta and Monte Carlo tree search."""

import math
from collections.abc import Iterator

from experiments.judging.claims.premises import PROBLEM_KEPT
from experiments.judging.claims.published import CONFIRMED
from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Premise, Verdict, figures
from experiments.judging.evidence import Evidence
from experiments.judging.families.games import depth_of, minimax_id
from experiments.judging.promises import is_own, promises
from experiments.judging.rows import Row, same
from experiments.specs import Config
from search import STRATEGIES
from search.words import both

TOO_LARGE = LeftOut("with a tree too large for plain minimax", "博弈树太大，无法用极大极小搜索核对")
CUT_OFF = LeftOut("cut off at a depth that no setting gives", "搜索在未知的深度截止")
OWN_ESTIMATES = LeftOut("that did not use the evaluation that was given", "未使用给定的估值函数")
NO_CANDIDATE = LeftOut("with a move that is not a candidate", "走法不在候选走法之中")
NO_MOVES = LeftOut("in which the game is over", "棋局已经结束")
FEW_PLAYOUTS = LeftOut("with too few playouts to try a move twice", "模拟次数太少")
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
    if str(move) not in row["move_values"]:
        return NO_CANDIDATE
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


def worse_outcome(row: Row) -> Fault:
    """Playouts aim at a win, and not at the quickest one. Their mean is an estimate, and is not judged."""
    if "move" not in row:
        return NO_MOVES
    if "move_values" not in row:
        return TOO_LARGE
    rewards = row["move_values"]
    move = str(row["move"])
    best = max(rewards, key=rewards.get)
    if same(row, rewards[move], rewards[best]):
        return None
    found, expected = figures(rewards[move], rewards[best])
    return both(
        f"after {row['evaluated']} playouts, move {move} has the true reward {found}, and move {best} has {expected}",
        f"模拟 {row['evaluated']} 次后选择走法 {move}，其真实收益为 {found}，而走法 {best} 为 {expected}",
    )


def neglected_move(row: Row) -> Fault:
    """When the most visited move was last chosen, it had m visits and a UCB as high as that of any move with n.

    Means differ by at most the range of rewards, and the root had N >= m visits. So c√(ln N / n) <= 1 + c√(ln N / m).
    """
    if "most_visits" not in row:
        return NO_MOVES
    m = row["most_visits"] - 1
    if m < 1:
        return FEW_PLAYOUTS
    bonus = row["exploration"] * math.sqrt(math.log(m))
    due = max(1, math.floor((bonus / (1 + bonus / math.sqrt(m))) ** 2))
    found = row["fewest_visits"]
    if found >= due:
        return None
    return both(f"a move got {found} playouts, and {due} are due", f"某个走法只得到 {found} 次模拟，应至少有 {due} 次")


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
SAMPLED_MOVE = Claim(
    "mcts_best_move",
    both(
        "With this many playouts, Monte Carlo tree search finds a best move.",
        "在给定的模拟次数下，蒙特卡洛树搜索找到最佳走法。",
    ),
    worse_outcome,
    promised=False,  # it is sure only in the limit
)
EXPLORES = Claim(
    "mcts_explores",
    both(
        "UCT gives up no first move: each gets the playouts that its confidence bound calls for.",
        "UCT 不放弃第一步的任何走法：每个走法都得到其置信上界所要求的模拟次数。",
    ),
    neglected_move,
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


def _of_playouts(config: Config, rows: list[Row]) -> Iterator[Verdict]:
    if promises(config, "best_move_in_the_limit"):
        yield SAMPLED_MOVE.judge(config, rows, [PROBLEM_KEPT])
    if promises(config, "explores"):
        usual = STRATEGIES[config.strategy].settings["exploration"].default
        exploration = config.settings.get("exploration", usual)
        yield EXPLORES.judge(config, [row | {"exploration": exploration} for row in rows])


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
        if not is_own(config):
            yield from _of_playouts(config, rows)
        if promises(config, "prunes"):
            yield FEWER.judge(config, rows, [ONE_PASS, PROBLEM_KEPT])
            if perfect := [row for row in rows if "best_case_leaves" in row]:
                yield BEST_CASE.judge(config, perfect, [ONE_PASS])
