"""Marks minimax and alpha-beta: the value, the move, and on our own trees the leaves that were evaluated."""

import functools
import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from experiments.loading.loader import ObjectLoader
from experiments.marking.exam import Case, Exam, Facts, stopped
from experiments.marking.pictures import position_picture, tree_picture
from experiments.marking.pruning import Pruning
from experiments.specs import Job
from search import GameTree, TicTacToe, heuristics
from search.catalog import prepare
from search.costs import same_cost
from search.games import judge
from search.games.own_strategy import DEPTH_NAMES
from search.own_functions import arguments_of, own_settings
from search.words import Words, both, filled, sentences

WHOLE_GAME = 100  # as a depth, for a function that must have one
RANDOM_TREES = 40
MANY_LEAVES = 1000  # of tic-tac-toe. Among fewer, a search that goes on at equal values may find nothing to prune

WRONG_VALUE = both("It gives the value {}, and the true value is {}.", "给出的倒推值为 {}，而正确的是 {}。")
WRONG_MOVE = both("Its move, {}, is not the best. A best move is {}.", "给出的走法 {} 不是最佳的，最佳走法是 {}。")
NO_PRUNING = both("It evaluates all {} leaves, so it prunes nothing.", "它评估了全部 {} 个叶节点，没有任何剪枝。")
STEP_COLUMNS = [both("Step", "步骤"), "α", "β", both("Your search evaluates", "你的搜索评估")]

TREES = [
    (both("MAX chooses between two leaves.", "MAX 在两个叶节点中选择。"), [1, 2]),
    (both("Every value is negative.", "所有的值都是负数。"), [-5, -3, -4]),
    (both("MIN replies.", "轮到 MIN 应对。"), [[3, 9], [5, 4]]),
    (both("The values are large.", "值很大。"), [[-3000, -1000], [-2000, 4000]]),
    (both("The leaves lie at different depths.", "叶节点的深度不同。"), [2, [[1, 6], 4]]),
    (
        both("Two moves look equal, but one has a better reply.", "两个走法看似相同，但其一有更强的应对。"),
        [[3, 5], [3, 1]],
    ),
    (both("The middle move is the best.", "中间的走法最好。"), [[2, 1], [7, 8], [3, 4]]),
    (both("A cut-off is possible at a MAX node.", "MAX 节点处可以剪枝。"), [[[8, 9], [1, 2], [6, 7]]]),
    (both("A bound from three levels up allows a cut-off.", "来自三层之上的界可以用于剪枝。"), [5, [[[2, 9], 7], 8]]),
]
OPENINGS = [5] * 8 + [4] * 8 + [3] * 4 + [2]  # how many moves are made in each position of tic-tac-toe


def _random_tree(rng: random.Random, depth: int, values: Iterator[int]) -> Any:
    width = rng.randint(2, 3 if depth < 3 else 2)
    return [_random_tree(rng, depth - 1, values) for _ in range(width)] if depth else next(values)


def _opening(rng: random.Random, length: int) -> TicTacToe:
    board = TicTacToe()
    while True:
        state = board.after(rng.sample(range(1, 10), length))
        if list(board.successors(state)):
            return board.at(state)


@functools.cache
def _own_cases() -> list[Case]:
    rng = random.Random(0)
    trees = list(TREES)
    for number in range(RANDOM_TREES):
        values = rng.sample(range(-40, 41, 2), 40) if number % 4 else rng.choices([-2, 0, 2], k=40)
        trees.append((both("A random tree.", "随机生成的树。"), _random_tree(rng, 2 + number % 3, iter(values))))
    games = sorted(((about, GameTree(tree)) for about, tree in trees), key=lambda one: len(one[1].tree.values))
    cases = [Case(f"tree {number}", about, game, "zero") for number, (about, game) in enumerate(games, 1)]
    about = both("A position of tic-tac-toe.", "井字棋的一个局面。")
    for number, length in enumerate(OPENINGS, 1):
        cases.append(Case(f"tictactoe {number}", about, _opening(rng, length), "zero"))
    return cases


class GameExam(Exam):
    tunable = ("depth_limit",)

    def own_cases(self) -> Iterator[Case]:
        return iter(_own_cases())

    def examine(self, job: Job, case: Case, loader: ObjectLoader, go_on: Callable[[], bool]) -> Facts:
        function = loader.function(job.config.strategy)
        game = case.problem
        on_its_board = _plays_only_boards(function) and isinstance(game, TicTacToe)
        if _plays_only_boards(function) and not on_its_board and not case.config:
            return {"expanded": 0}
        depth = self.settings["depth_limit"] if case.config else None
        settings = dict.fromkeys(_depth_settings(function), depth or WHOLE_GAME)
        result = prepare(game, function, case.heuristic, settings)(self.limits_for(case), 0, False)
        if fault := stopped(result):
            return {"fault": fault}
        evaluation = heuristics.find(game, case.heuristic)
        truth = judge.solution(game, depth or (WHOLE_GAME if settings else None), evaluation, go_on)
        faults = []
        steps = []
        if isinstance(game, GameTree) and not case.config:
            pruning = Pruning(game, result.leaves, prunes=self.name == "alphabeta")
            faults.append(pruning.follow())
            steps = pruning.steps if any(faults) else []
        if truth and on_its_board:
            faults += [_wrong_answer(result, _won_or_lost(truth)), self._unpruned(result, truth)]
        elif truth:
            faults.append(_wrong_answer(result, truth))
        if any(faults):
            return {"fault": sentences([fault for fault in faults if fault]), "steps": steps}
        return {"expanded": result.expanded or 0}

    def _unpruned(self, result: Any, truth: judge.Solution) -> Words | None:
        evaluates_all = MANY_LEAVES < truth.leaves <= (result.evaluated or 0)
        return filled(NO_PRUNING, truth.leaves) if evaluates_all and self.name == "alphabeta" else None

    def exhibit(self, case: Case, record: Facts) -> Facts:
        is_our_tree = isinstance(case.problem, GameTree) and not case.config
        shown = (tree_picture if is_our_tree else position_picture)(case.problem)
        return shown | {"columns": STEP_COLUMNS, "rows": record.get("steps", [])}


def _plays_only_boards(function: Callable[..., Any]) -> bool:
    """CS50's `minimax(board)` has the rules of tic-tac-toe in its own file."""
    names = [parameter.name for parameter in arguments_of(function)]
    return len(names) == 1 and names != ["game"]


def _depth_settings(function: Callable[..., Any]) -> list[str]:
    """A `depth` that begins at 0 counts the levels, and is no limit."""
    return [name for name, setting in own_settings(function).items() if name in DEPTH_NAMES and setting.default != 0]


def _won_or_lost(truth: judge.Solution) -> judge.Solution:
    """Our tic-tac-toe prefers a quick win. To a function with rules of its own, all wins are alike."""
    return truth._replace(value=np.sign(truth.value), moves=[(move, np.sign(value)) for move, value in truth.moves])


def _wrong_answer(result: Any, truth: judge.Solution) -> Words | None:
    if result.value is not None and not same_cost(result.value, truth.value):
        return filled(WRONG_VALUE, result.value, truth.value)
    best = [move for move, value in truth.moves if same_cost(value, truth.value)]
    return filled(WRONG_MOVE, result.move, best[0]) if best and result.move not in best else None
