"""Random boards."""

import math

import numpy as np

from search.errors import one_of, require_int
from search.instances import Drawn, generator
from search.paths.problems.tiles import census
from search.paths.problems.tiles.board import Board, can_reach, neighbours
from search.paths.problems.tiles.puzzle import Puzzle

LONGEST_WALK = 40
GOLDEN = (math.sqrt(5) - 1) / 2


def random_boards(count: int | None, seed: int, goal: Board, width: int, depth: int | str) -> Drawn:
    """Boards at a depth, `spread` over all depths, or `any` solvable ones. On large boards, depth is a walk's."""
    layers = census.layers(goal, width) if len(goal) <= census.MAX_CELLS else None
    deepest = len(layers) - 1 if layers else LONGEST_WALK
    if isinstance(depth, str):
        one_of("problem.depth", depth, ["spread", "any", "a number of moves"])
    else:
        depth = require_int("problem.depth", depth, 0, deepest if layers else 10**6)
    offset = generator(seed, 0).random()

    def draw(rng: np.random.Generator, number: int) -> Puzzle:
        if depth == "any":
            while not can_reach(board := tuple(rng.permutation(len(goal)).tolist()), goal, width):
                pass
            return Puzzle(board, goal, width)
        # Steps of the golden ratio spread evenly, however many are taken.
        steps = depth if isinstance(depth, int) else 1 + int((offset + number * GOLDEN) % 1 * deepest)
        if layers:
            return Puzzle(tuple(census.boards(rng.choice(layers[steps]), len(goal)).tolist()), goal, width)
        return Puzzle(_walk(goal, width, steps, rng), goal, width)

    return Drawn(count, seed, draw)


def _walk(goal: Board, width: int, steps: int, rng: np.random.Generator) -> Board:
    board, previous, blank, moves = list(goal), -1, goal.index(0), neighbours(len(goal), width)
    for chance in rng.random(steps):
        onward = [cell for cell in moves[blank].values() if cell != previous]
        previous, blank = blank, onward[int(chance * len(onward))]
        board[previous], board[blank] = board[blank], 0
    return tuple(board)
