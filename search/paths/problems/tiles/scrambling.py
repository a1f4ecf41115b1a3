"""Random boards."""

import math

import numpy as np

from search.budget import Limits
from search.catalog import prepare
from search.errors import InputError, one_of, require_int
from search.instances import Drawn, generator
from search.paths.problems.tiles import census
from search.paths.problems.tiles.board import Board, can_reach, neighbours
from search.paths.problems.tiles.puzzle import QUICK_WITH_PATTERNS, Puzzle

LONGEST_WALK = 40  # of those that `spread` takes on a large board
MAX_MOVES = 10**6
GOLDEN = (math.sqrt(5) - 1) / 2

# The greatest depths that a search can confirm in a moment.
DEEPEST_FIFTEEN, DEEPEST_LARGER, DEEPEST_NARROW = 55, 40, 35
TO_THE_END = Limits(seconds=math.inf)


def random_boards(
    count: int | None, seed: int, goal: Board, width: int, depth: int | str, moves: int | None = None
) -> Drawn:
    """Boards at a `depth`, `spread` over all depths or `any` solvable ones; or else after so many random `moves`."""
    if moves is not None:
        if depth != "spread":
            raise InputError("Give problem.depth or problem.moves, not both.")
        steps = require_int("problem.moves", moves, 0, MAX_MOVES)
        return Drawn(count, seed, lambda rng, _: Puzzle(_walk(goal, width, steps, rng), goal, width))
    if isinstance(depth, str):
        one_of("problem.depth", depth, ["spread", "any", "a number of moves"])
    if depth == "any":
        return Drawn(count, seed, lambda rng, _: _solvable(goal, width, rng))
    if depth == "spread":
        offset = generator(seed, 0).random()
        # Steps of the golden ratio spread evenly, however many are taken.
        return Drawn(count, seed, lambda rng, number: _part_way(goal, width, (offset + number * GOLDEN) % 1, rng))
    exact = _checked_depth(goal, width, depth)
    return Drawn(count, seed, lambda rng, _: _at_depth(goal, width, exact, rng))


def _is_small(goal: Board) -> bool:
    """Whether every board can be listed."""
    return len(goal) <= census.MAX_CELLS


def _checked_depth(goal: Board, width: int, depth: object) -> int:
    if _is_small(goal):
        return require_int("problem.depth", depth, 0, len(census.layers(goal, width)) - 1)
    shortest_side = min(width, len(goal) // width)
    deepest = DEEPEST_NARROW if shortest_side < 4 else DEEPEST_FIFTEEN if len(goal) == 16 else DEEPEST_LARGER
    steps = require_int("problem.depth", depth)
    if steps > deepest:
        raise InputError(
            f"On this board, problem.depth can be confirmed up to {deepest}. For deeper boards, give "
            f"problem.moves={steps} for so many random moves, or problem.depth=any."
        )
    return steps


def _solvable(goal: Board, width: int, rng: np.random.Generator) -> Puzzle:
    while True:
        board = tuple(rng.permutation(len(goal)).tolist())
        if can_reach(board, goal, width):
            return Puzzle(board, goal, width)


def _part_way(goal: Board, width: int, share: float, rng: np.random.Generator) -> Puzzle:
    """A board at this share of the greatest depth or, if it is large, of the longest walk."""
    if _is_small(goal):
        deepest = len(census.layers(goal, width)) - 1
        return _at_depth(goal, width, 1 + int(share * deepest), rng)
    return Puzzle(_walk(goal, width, 1 + int(share * LONGEST_WALK), rng), goal, width)


def _at_depth(goal: Board, width: int, depth: int, rng: np.random.Generator) -> Puzzle:
    """A board whose shortest solution has exactly `depth` moves."""
    if _is_small(goal):
        number = rng.choice(census.layers(goal, width)[depth])
        return Puzzle(tuple(census.boards(number, len(goal)).tolist()), goal, width)
    puzzle = Puzzle(goal, goal, width)
    heuristic = "pdb" if (len(goal), width) in QUICK_WITH_PATTERNS else "linear_conflict"
    reached = 0
    while reached < depth:  # a move adds at most 1 to the depth, so the walk never goes too far
        puzzle = Puzzle(_walk(puzzle.start, width, depth - reached, rng), goal, width)
        reached = prepare(puzzle, "idastar", heuristic, {})(TO_THE_END, 0, False).cost
    return puzzle


def _walk(start: Board, width: int, steps: int, rng: np.random.Generator) -> Board:
    """Random moves, none of which undoes the one before."""
    board = list(start)
    moves = neighbours(len(start), width)
    blank = start.index(0)
    previous = -1
    for chance in rng.random(steps):
        onward = [cell for cell in moves[blank].values() if cell != previous]
        previous = blank
        blank = onward[int(chance * len(onward))]
        board[previous] = board[blank]
        board[blank] = 0
    return tuple(board)
