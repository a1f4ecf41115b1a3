"""Pattern databases, on groups small enough for a search in plain Python to check."""

import math
from collections import deque
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search import InputError, Puzzle, solve
from search.errors import Unsuitable
from search.paths import estimators
from search.paths.problems.tiles import partitions, patterns, table_building
from search.paths.problems.tiles.instances import instances
from search.paths.problems.tiles.placings import Pattern


def fewest_moves(homes, blank, cells, width):
    """By placing. The blank moves one cell at a time, for free unless it swaps with a tile of the group."""
    seen, fewest, queue = set(), {}, deque([(tuple(homes), blank, 0)])
    while queue:
        placing, blank, moves = queue.popleft()
        if (placing, blank) in seen:
            continue
        seen.add((placing, blank))
        fewest.setdefault(placing, moves)
        for cell in range(cells):
            if abs(cell // width - blank // width) + abs(cell % width - blank % width) == 1:
                if cell in placing:
                    queue.append((tuple(blank if one == cell else one for one in placing), cell, moves + 1))
                else:
                    queue.appendleft((placing, cell, moves))
    return fewest


def additive(puzzle, groups, boards):
    total = np.zeros(len(boards))
    for group in groups:
        table = fewest_moves(map(puzzle.goal.index, group), puzzle.goal.index(0), len(puzzle.goal), puzzle.width)
        total += [table[tuple(map(board.index, group))] for board in boards]
    return total


def pdb(puzzle, partition):
    return puzzle.heuristics["pdb"].where(partition=partition)


def shuffled(cells, count):
    rng = np.random.default_rng(0)
    return [tuple(rng.permutation(cells).tolist()) for _ in range(count)]


@pytest.fixture(params=["plain", "compact"])
def kind(request, monkeypatch):
    """The largest tables are compact. Here the smallest are, too."""
    if request.param == "compact":
        monkeypatch.setattr(partitions, "LARGEST_PLAIN", 0)
        monkeypatch.setattr(patterns, "_views", patterns._views.__wrapped__)
        monkeypatch.setattr(patterns, "_patterns", patterns._patterns.__wrapped__)
    return request.param


@settings(max_examples=25)
@given(st.sampled_from([(4, 2), (6, 2), (6, 3), (9, 3), (10, 5), (12, 3), (16, 4)]), st.booleans(), st.data())
def test_a_table_is_what_a_plain_search_finds(shape, compact, data):
    cells, width = shape
    blank, *others = data.draw(st.permutations(range(cells)))
    homes = sorted(others[: data.draw(st.integers(1, {4: 3, 6: 5, 9: 4, 16: 2}.get(cells, 3)))])
    pattern = Pattern(cells, width, tuple(homes), blank, compact)
    if compact:
        placings = sorted(permutations(range(cells), len(homes)), key=lambda placing: sorted(placing)[::-1])
    else:
        placings = [digits[::-1] for digits in product(range(cells), repeat=len(homes))]
    fewest = fewest_moves(homes, blank, cells, width)
    expected = [fewest.get(placing, 0) for placing in placings]
    assert np.array_equal(table_building.build(pattern, lambda share: None), expected)


def test_a_table_built_in_slices_is_the_same(monkeypatch):
    pattern, shares = Pattern(12, 4, (1, 4, 5, 6), 0, False), []
    whole = table_building.build(pattern, lambda share: None)
    monkeypatch.setattr(table_building, "SLICE", 1000)
    assert np.array_equal(table_building.build(pattern, shares.append), whole)
    assert shares == sorted(shares) and 0.9 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("cells", "width", "blank", "groups"),
    [
        (16, 4, 1, [[9, 2], [5], [7, 12]]),
        (12, 4, 9, [[3, 1, 8], [2], [4, 11], [9, 10]]),
        (25, 5, 1, [[24, 1], [13, 7], [2], [19]]),
    ],
)
def test_own_groups_for_any_goal(kind, cells, width, blank, groups):
    """No reflection leaves these blanks in place."""
    goal, *boards = shuffled(cells, 200)
    goal = [tile for tile in goal if tile]
    goal.insert(blank, 0)
    puzzle = Puzzle(goal, goal, width)
    assert np.array_equal(estimators.estimates(puzzle, pdb(puzzle, groups), boards), additive(puzzle, groups, boards))


def test_the_reflection_is_in_the_diagonal():
    puzzle, boards = Puzzle(range(16), "blank_first"), shuffled(16, 200)
    direct, reflected = (additive(puzzle, groups, boards) for groups in ([[1, 2], [7, 3]], [[4, 8], [13, 12]]))
    assert np.array_equal(estimators.estimates(puzzle, pdb(puzzle, "1 2/7 3"), boards), np.maximum(direct, reflected))


@pytest.mark.parametrize(("size", "width"), [(2, 2), (2, 5), (4, 3)])
def test_any_small_board_has_a_usual_partition(size, width):
    for instance in instances(3, 0, size=size, width=width, moves=30):
        assert solve(instance.problem, "idastar", "pdb").replay() == solve(instance.problem, "idastar").cost


def test_every_named_partition_has_each_tile_once_for_every_goal():
    for (cells, width), named in partitions.NAMED.items():
        for name in named:
            for blank in range(cells):
                goal = (*range(1, blank + 1), 0, *range(blank + 1, cells))
                for view in partitions.views(goal, width, name):
                    assert sorted(tile for lookup in view for tile in lookup.tiles) == list(range(1, cells))
                    assert [len(lookup.tiles) for lookup in view] == list(map(int, name.split("-")))


@pytest.mark.parametrize(
    ("width", "name", "size"), [(4, "7-8", math.perm(16, 7) + math.perm(16, 8)), (5, "6-6-6-6", 2 * 25**6)]
)
def test_the_large_partitions_need_two_tables_for_both_usual_goals(width, name, size):
    goals = tuple(range(width**2)), (*range(1, width**2), 0)
    needed = {lookup.pattern for goal in goals for view in partitions.views(goal, width, name) for lookup in view}
    assert len(needed) == 2 and sum(pattern.size for pattern in needed) == size


def test_nothing_builds_large_tables_unasked(monkeypatch):
    monkeypatch.delattr(patterns, "_patterns")
    (instance,) = instances(1, 0, size=5, depth=6)
    assert instance.problem.reference_search("", "") is None


@pytest.mark.parametrize(
    "typed",
    ["1 2 3/4 5", "1,2,3/4,5", " 1, 2, 3 | 4, 5 ", "[[1,2,3],[4,5]]", "1，2，3；4，5", [(1, 2, 3), range(4, 6)]],
)
def test_ways_to_give_groups(typed):
    assert partitions.read(typed, 9, 3) == ((1, 2, 3), (4, 5))


@pytest.mark.parametrize(
    ("typed", "error", "message"),
    [
        ("7-8", Unsuitable, "Choose from: 4-4, 5-3. Or list the tiles"),
        ("1 2/2 3", InputError, "tile 2 more than once"),
        ("0 1", Unsuitable, "has 0, and this board has the tiles 1 to 8"),
        ("1 9", Unsuitable, "has 9"),
        ("1-4/5-8", InputError, "cannot be read"),
        ([], InputError, "cannot be read"),
        (4, InputError, "cannot be read"),
    ],
)
def test_wrong_groups(typed, error, message):
    puzzle = Puzzle("283104765", "123804765")
    with pytest.raises(error, match=message):
        solve(puzzle, "astar", pdb(puzzle, typed))


@pytest.mark.parametrize("tiles", [12, 24])
def test_groups_that_no_machine_can_hold_are_refused(tiles):
    puzzle = Puzzle(range(25), "blank_first")
    with pytest.raises(Unsuitable, match=r"need [\d,.]+ GB of memory.* smaller groups"):
        solve(puzzle, "idastar", pdb(puzzle, range(1, tiles + 1)))
