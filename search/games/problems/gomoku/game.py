"""Gomoku's rules, and its instances."""

import functools
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from search import files
from search.errors import require_int
from search.games.game import Game
from search.games.problems.gomoku import stones
from search.games.problems.gomoku.board import (
    EMPTY,
    LARGEST,
    SMALLEST,
    has_five,
    makes_five,
    move_name,
    near_places,
    players,
    size_of,
    with_stone,
)
from search.games.problems.gomoku.patterns import gain, patterns
from search.games.problems.gomoku.reading import read_board, without_title
from search.games.rules import Builtin, Encoding
from search.instances import Drawn, Instance, from_files

HEURISTICS = {"patterns": Builtin(patterns, stones.Patterns())}
USUAL_CANDIDATES = 16
MAX_RANDOM_MOVES = 8  # too few to make five


@functools.cache
def _names(size: int) -> dict[int, str]:
    """Of the moves, by their places in a board's string."""
    return {row * (size + 1) + column: move_name(size, row, column) for row in range(size) for column in range(size)}


class Gomoku(Game):
    """Five or more in a row win, and no move is forbidden. A win is worth 1 more than the cells left empty.

    `start` is the moves played, or the board drawn. A state is the rows of X, O and dots, a line for each.

    >>> import search
    >>> search.solve(search.Gomoku("H8 A1 I8 A2 J8 G8 K8"), "alphabeta", depth_limit=2).move
    'L8'
    """

    heuristics = HEURISTICS
    usual_heuristic = "patterns"
    usual_strategy = "alphabeta_tuned"  # it deepens, and so has a move when its time ends
    win_scale = 10**7
    wins_only = True

    def __init__(self, start: Any = "", size: int | None = None, candidates: int = USUAL_CANDIDATES) -> None:
        if size is not None:
            size = require_int("problem.size", size, SMALLEST, LARGEST)
        self.start: str = read_board(start, size)
        self.size = size_of(self.start)
        self.most_candidates = require_int("problem.candidates", candidates, 1, LARGEST**2)

    def successors(self, state: str) -> Iterable[tuple[str, str]]:
        own, other = players(state)
        if has_five(state, other):
            return []
        names = _names(self.size)
        return [(name, with_stone(state, place, own)) for place, name in names.items() if state[place] == EMPTY]

    def utility(self, state: str) -> int:
        return -(state.count(EMPTY) + 1) if has_five(state, players(state)[1]) else 0

    def candidates(self, state: str) -> set[str]:
        """The moves that make five; or else those that stop five; or else the best near a stone, by `patterns`."""
        names = _names(self.size)
        near = near_places(state)
        if not near:
            return {self.move_at(self.size // 2, self.size // 2)}
        for mark in players(state):
            fives = {names[place] for place in near if makes_five(state, place, mark)}
            if fives:
                return fives
        near.sort(key=lambda place: -gain(state, place))
        return {names[place] for place in near[: self.most_candidates]}

    def move_at(self, row: int, column: int) -> str:
        """Both count from 0, at the top left."""
        return move_name(self.size, row, column)

    def describe(self, state: str) -> str:
        return "\n".join(" ".join(row) for row in state.split("\n"))

    def state_count(self, depth: int | None) -> float:
        empty = self.start.count(EMPTY)
        within_depth = float(min(empty, self.most_candidates)) ** min(depth, 100) if depth else math.inf
        return min(within_depth, 3.0**empty)

    def compile(self) -> Encoding:
        return stones.encoding(self.size, self.most_candidates)


def random_opening(game: Gomoku, moves: int, rng: np.random.Generator) -> Gomoku:
    """As people begin: a stone near the centre, and each of the others near an earlier one."""
    state = game.start
    middle = game.size // 2
    centre = middle * (game.size + 1) + middle
    for _ in range(moves):
        places = near_places(state) or [centre, *near_places(with_stone(state, centre, "X"))]
        own, _ = players(state)
        state = with_stone(state, int(rng.choice(places)), own)
    return game.at(state)


def instances(
    count: int | None,
    seed: int,
    size: int | None = None,
    file: Any = None,
    start: Any = None,
    moves: int = 0,
    candidates: int = USUAL_CANDIDATES,
    encoding: str | None = None,
) -> Sequence[Instance]:
    """The empty board, a position that is typed or in a file, or random ones after so many `moves`."""

    def read(path: Path) -> list[Instance]:
        source = files.File(path, encoding)
        with files.at(source):
            game = Gomoku(without_title(source), size, candidates)
        placed = game.size**2 - game.start.count(EMPTY)
        shape = f"{game.size}×{game.size}"
        reading = source.reading(f"a {shape} board with {placed} stones", f"{shape} 的棋盘，有 {placed} 枚棋子")
        return [Instance("1", game, reading=reading)]

    if file is not None:
        return from_files(file, None, read)
    if start is not None or not require_int("problem.moves", moves, 0, MAX_RANDOM_MOVES):
        return [Instance("1", Gomoku(start or "", size, candidates))]
    empty = Gomoku("", size, candidates)
    return Drawn(count, seed, lambda rng, _: random_opening(empty, moves, rng))
