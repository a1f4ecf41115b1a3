"""Questions on game trees. The leaves all differ, so a leaf is named by its value, and no two moves tie."""

from typing import Any

import numpy as np

from experiments.exercises.kind import Draft, Kind, as_yaml
from experiments.specs import Config
from reports.exercises import pictures
from search import InputError
from search.errors import require_int
from search.games.problems.tree import random_tree
from search.words import Text, Words, both, say

MAX_LEAVES = 32
USUAL_DEPTHS = {2: 4, 3: 3}  # by branching
RULES = {
    "minimax": both("Evaluate every leaf.", "对每个叶节点求值。"),
    "alphabeta": both(
        "α and β begin as -∞ and ∞, and pass down to all the nodes below. A node's other children are pruned as soon "
        "as α ≥ β.",
        "α 和 β 的初值为 -∞ 和 ∞，并向下传给所有后代节点。一旦 α ≥ β，就剪去该节点其余的子节点。",
    ),
}
LEFT_TO_RIGHT = both(
    "The search is depth-first, and takes children from left to right.", "搜索按深度优先进行，子节点从左到右依次考察。"
)


def leaves_of(result: Any) -> list[str]:
    return [say(float(leaf)) for leaf in result.problem.tree.values if leaf]  # an inner node has 0


class GameTrees(Kind):
    strategies = RULES
    heuristics = ()
    usual_heuristic = None
    max_steps = MAX_LEAVES
    advice = "Try another problem.depth or problem.branching."
    task = both(
        "MAX and MIN move in turn, and a leaf shows its value for MAX. For each strategy, write the leaves that it "
        "evaluates, in order, and those that it prunes. Then write the value of the root, and the best move there, "
        "counted from the left.",
        "MAX 和 MIN 轮流走棋，叶节点上的数是对 MAX 的值。对每种策略，按顺序写出被求值的叶节点和被剪去的叶节点，"
        "再写出根节点的倒推值，以及根节点的最佳走法（从左数第几个）。",
    )
    blanks = (
        both("Evaluated", "求值的叶节点"),
        both("Pruned", "剪去的叶节点"),
        both("Value", "倒推值"),
        both("Best move", "最佳走法"),
    )

    def __init__(self, branching: int = 2, depth: int | None = None, root: str = "max") -> None:
        self.branching = require_int("problem.branching of an exercise", branching, 2)
        self.depth = require_int("problem.depth of an exercise", depth or USUAL_DEPTHS.get(branching, 2), 2)
        self.root = root.casefold()
        if branching**self.depth > MAX_LEAVES:
            raise InputError(f"A tree on a sheet has at most {MAX_LEAVES} leaves, not {branching}^{self.depth}.")

    def draw(self, rng: np.random.Generator) -> Draft:
        game = random_tree(self.branching, self.depth, "random", rng, self.root)
        leaves = game.tree.values[-(self.branching**self.depth) :].astype(int)
        nested = leaves.reshape([self.branching] * self.depth).tolist()
        return Draft(game, as_yaml({"root": self.root, "tree": nested}), lambda _: pictures.game_tree(game))

    def fault(self, config: Config, result: Any) -> str | None:
        if config.strategy == "alphabeta" and result.evaluated == len(leaves_of(result)):
            return f"{config.label} pruned nothing"
        return None

    def rules(self, config: Config, result: Any) -> list[Words]:
        return [RULES[config.strategy], LEFT_TO_RIGHT]

    def order(self, result: Any) -> list[str]:
        return [record["node"] for record in result.trace.records if record["event"] == "end"]

    def answers(self, result: Any) -> list[Text]:
        evaluated = self.order(result)
        pruned = [leaf for leaf in leaves_of(result) if leaf not in evaluated]
        return [" ".join(evaluated), " ".join(pruned) or both("none", "无"), say(result.value), say(result.move)]
