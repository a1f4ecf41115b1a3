"""Boards for a sweep: typed, read from a file, or random."""

import math
import re
from collections.abc import Sequence
from typing import Any

from search.errors import InputError, require_int
from search.instances import Instance, from_files
from search.paths.problems.tiles.board import MAX_CELLS, parse_board, parse_goal, row_length, width_of
from search.paths.problems.tiles.puzzle import Puzzle
from search.paths.problems.tiles.reading import read_boards
from search.paths.problems.tiles.scrambling import random_boards


def instances(
    count: int | None,
    seed: int,
    file: Any = None,
    start: Any = None,
    goal: Any = None,
    size: int | None = None,
    width: int | None = None,
    depth: int | str = "spread",
    moves: int | None = None,
    encoding: str | None = None,
) -> Sequence[Instance]:
    if file is not None and start is not None:
        raise InputError("Give problem.file or problem.start, not both.")
    if size is not None:
        size = require_int("problem.size", size, 2, math.isqrt(MAX_CELLS))
        width = require_int("problem.width", width or size, 2, MAX_CELLS // size)
    if file is None and start is None:
        if width is None:
            width = row_length(goal)
        named = goal in (None, "blank_first", "blank_last") or re.search("[a-wyz]", str(goal))
        cells = size * (width or size) if size else (width or 3) ** 2 if named else len(parse_board(goal))
        return random_boards(count, seed, parse_goal(goal, cells), width_of(cells, width), depth, moves)
    if moves is not None:
        raise InputError("problem.moves makes random boards, so it does not go with problem.file or problem.start.")
    if file is None:
        found: Sequence[Instance] = [Instance("1", Puzzle(start, goal, width))]
    else:
        found = from_files(file, None, lambda path: read_boards(path, goal, width, encoding)[:count])
    if size and any(len(instance.problem.start) != size * (width or size) for instance in found):
        raise InputError(f"problem.size={size} does not match a board of {len(found[0].problem.start)} cells.")
    return found
