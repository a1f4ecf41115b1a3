import csv
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import Puzzle, solve
from search.paths import estimators
from search.paths.problems.tiles.instances import instances
from search.paths.problems.tiles.scrambling import random_boards

KORF = search.Convention(order="ULRD", duplicates="parent")
RECOUNTED = "5 9 12 13 19 28 30 31 42 45 47 48 55 57 61 71 73 74 78 79 81 85 86 90 93 94 95 97 98"
LAYERS = """1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 23952 20224 24047
            15578 14560 6274 3910 760 221 2"""


def whole_space(goal):
    return Puzzle(goal, goal).state_graph(10**6)


@pytest.mark.parametrize(
    ("start", "goal", "order", "cost", "on_removal", "on_generation"),
    [
        ("283104765", "123804765", "LURD", 4, 25, 16),
        ("283164705", "123804765", "LURD", 5, 45, 26),
        ("125340678", "012345678", "UDLR", 3, 10, 5),
    ],
)
def test_the_lectures_breadth_first_counts(start, goal, order, cost, on_removal, on_generation):
    for preset, expanded in [("default", on_removal), ("nilsson", on_generation), ("aima", on_generation)]:
        result = solve(Puzzle(start, goal), "bfs", convention={"preset": preset, "order": order})
        assert (result.cost, result.expanded, result.replay()) == (cost, expanded, cost)


def test_distinct_states_of_the_lectures_tree():
    assert solve(Puzzle("283164705", "123804765"), "bfs", convention="nilsson").peak_stored == 46


@pytest.mark.parametrize("heuristic", ["misplaced", "manhattan", "linear_conflict", "pdb"])
def test_the_hardest_board(heuristic):
    result = solve(Puzzle("867254301"), "astar", heuristic)
    assert result.cost == result.replay() == 31


def test_parity_depends_on_the_goal():
    result = solve(Puzzle("134802765"), "astar")
    assert (result.status, result.expanded) == ("unsolvable", 0)
    assert "123456780" in result.message and "123804765" in result.message
    assert solve(Puzzle("134802765", "123804765"), "astar").cost == 4


def test_the_blanks_row_counts_on_an_even_width():
    assert solve(Puzzle("1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12"), "astar").actions == ["D"]


@given(st.permutations(range(6)), st.permutations(range(6)), st.sampled_from([2, 3]))
def test_parity_agrees_with_a_search(start, goal, width):
    puzzle = Puzzle(start, goal, width)
    reached = [puzzle.start]
    for state in reached:
        reached += [child for _, child, _ in puzzle.successors(state) if child not in reached]
    assert solve(puzzle, "bfs").status == ("solved" if puzzle.goal in reached else "unsolvable")


def test_states_at_each_distance():
    assert np.bincount(whole_space("123456780").cost_to_goal.astype(int)).tolist() == list(map(int, LAYERS.split()))


def test_two_wrong_heuristics_overestimate_where_they_are_known_to():
    space, goal = whole_space("123456780"), Puzzle("123456780")
    boards = np.asarray(space.states).astype(int)
    assert ((boards != goal.goal).sum(axis=1) > space.cost_to_goal).sum() == 78
    h, cells = estimators.estimates(goal, "manhattan", space.states), np.arange(9).reshape(3, 3)
    for line in [*cells, *cells.T]:
        for a, b in combinations(line, 2):
            h += 2 * (np.isin(boards[:, [a, b]] - 1, line).all(axis=1) & (boards[:, a] > boards[:, b]))
    assert (h > space.cost_to_goal).sum() == 7
    place = space.number((0, 8, 7, 6, 5, 4, 3, 2, 1))
    assert (h[place], space.cost_to_goal[place]) == (32, 28)


@pytest.mark.parametrize("goal", ["123456780", "012345678", "123804765", "102345678", "876054321", "527318604"])
def test_each_heuristic_is_admissible_on_every_board(goal):
    space, puzzle = whole_space(goal), Puzzle(goal, goal)
    tables = [puzzle.heuristics["pdb"].where(partition=partition) for partition in ("4-4", "5-3")]
    misplaced, manhattan, *stronger = (
        estimators.estimates(puzzle, h, space.states) for h in ("misplaced", "manhattan", "linear_conflict", *tables)
    )
    boards = np.asarray(space.states)
    assert np.all(misplaced == ((boards != puzzle.goal) & (boards != 0)).sum(axis=1))
    here, home = np.argsort(boards)[:, 1:], np.argsort(puzzle.goal)[1:]
    assert np.all(manhattan == (abs(here // 3 - home // 3) + abs(here % 3 - home % 3)).sum(axis=1))
    for h in stronger:
        assert np.all((manhattan <= h) & (h <= space.cost_to_goal)) and h.mean() > manhattan.mean() + 0.5


@pytest.mark.parametrize("heuristic", ["misplaced", "manhattan", "linear_conflict"])
@pytest.mark.parametrize(("size", "width"), [(3, 3), (4, 4), (2, 5)])
def test_updating_an_estimate_equals_making_it_afresh(heuristic, size, width):
    for instance in instances(5, 1, size=size, width=width, depth=14):
        afresh = estimators.bind(instance.problem, heuristic)
        updated = solve(instance.problem, "idastar", heuristic)
        plain = solve(instance.problem, "idastar", lambda _, state, afresh=afresh: afresh(state))
        assert (updated.actions, updated.expanded, updated.generated) == (
            plain.actions,
            plain.expanded,
            plain.generated,
        )


@pytest.mark.parametrize(("depth", "published"), [(12, (2672, 279, 84)), (20, (91493, 9905, 1318))])
def test_effort_is_of_the_order_in_russell_and_norvig(depth, published):
    boards = [instance.problem for instance in instances(20, 0, depth=depth)]
    for pair, figure in zip([("bfs",), ("astar", "misplaced"), ("astar", "manhattan")], published, strict=True):
        assert figure / 4 < np.mean([solve(board, *pair).generated for board in boards]) < 4 * figure


def test_princeton_boards(data):
    paths = sorted((data / "tiles/princeton").iterdir())
    assert len(paths) == 8
    for path in paths:
        (instance,) = instances(None, 0, file=path)
        result = solve(instance.problem, "astar")
        if "unsolvable" in path.name:
            assert result.status == "unsolvable"
        else:
            assert result.cost == result.replay() == int(re.findall(r"\d+", path.stem)[-1])


def test_korfs_node_counts(data):
    with (data / "tiles/korf100.csv").open() as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    for row in map(rows.get, RECOUNTED.split()):
        result = solve(Puzzle(row["tiles"], "blank_first"), "idastar", "manhattan", convention=KORF)
        assert (result.cost, result.generated) == (int(row["optimal"]), int(row["korf_generated"]))


def test_all_of_korfs_optima_with_pattern_databases(data):
    boards = instances(None, 0, file=data / "tiles/korf100.csv", goal="blank_first")
    results = [solve(board.problem, "idastar", "pdb") for board in boards]
    assert [result.replay() for result in results] == [board.published for board in boards]
    assert sum(result.cost for result in results) == 5305
    assert np.mean([result.generated for result in results]) < 2 * 620_000  # Felner, Korf and Hanan's 6-6-3


@pytest.mark.parametrize("size", [5, 16])
def test_boards_wider_than_one_word(size):
    for instance in instances(3, 0, size=size, depth=18):
        best_first, deepening = solve(instance.problem, "astar"), solve(instance.problem, "idastar", "linear_conflict")
        assert best_first.replay() == deepening.replay() <= 18
        assert best_first.states[-1] == deepening.states[-1] == instance.problem.goal


@pytest.mark.parametrize("ties", ["low_h", "low_h_lifo", "fifo", "lifo"])
@pytest.mark.parametrize("strategy", ["greedy", "weighted_astar"])
def test_buckets_keep_the_order_of_a_heap(strategy, ties):
    puzzle = Puzzle("867254301")
    estimate = estimators.bind(puzzle, "manhattan")  # in Python its range is unknown, which calls for the heap
    buckets, heap = (
        solve(puzzle, strategy, h, convention={"ties": ties}) for h in ("manhattan", lambda _, s: estimate(s))
    )
    assert (buckets.actions, buckets.expanded, buckets.reopened) == (heap.actions, heap.expanded, heap.reopened)


def test_random_boards_have_the_depth_asked_for_and_spread_over_all():
    assert {solve(instance.problem, "astar").cost for instance in instances(10, 3, depth=17)} == {17}
    assert {solve(instance.problem, "astar").cost for instance in instances(100, 3)} == set(range(1, 32))


@pytest.mark.parametrize(
    "typed", [12345678, np.int64(12345678), "012345678", "_12 345 678", "x,1,2/3,4,5/6,7,8", np.arange(9).reshape(3, 3)]
)
def test_ways_to_type_a_board(typed):
    assert Puzzle(typed).start == tuple(range(9))


@pytest.mark.parametrize(
    ("start", "goal", "cause"),
    [("113456780", None, "1 is repeated"), ("1230", "123456780", "sizes"), ("123450", None, "not square")],
)
def test_bad_boards(start, goal, cause):
    with pytest.raises(search.InputError, match=cause):
        Puzzle(start, goal)


@pytest.mark.parametrize(("rows", "width", "depth"), [(4, 4, 40), (4, 4, 0), (5, 5, 24), (2, 5, 25)])
def test_a_depth_is_the_true_depth_on_large_boards_too(rows, width, depth):
    boards = random_boards(3, 0, (*range(1, rows * width), 0), width, depth)
    assert [solve(board.problem, "astar", "manhattan").cost for board in boards] == [depth] * 3


def test_a_depth_that_cannot_be_confirmed_is_refused_and_a_walk_is_not():
    goal = (*range(1, 25), 0)
    with pytest.raises(search.InputError, match=r"problem\.moves=90"):
        random_boards(1, 0, goal, 5, 90)
    assert solve(random_boards(1, 0, goal, 5, "spread", moves=5)[0].problem, "astar").cost == 5


TWO_BY_EIGHT = [[1, 2, 3, 0, 5, 6, 7, 4], [9, 10, 11, 8, 13, 14, 15, 12]]


@pytest.mark.parametrize(
    ("start", "goal", "width"),
    [
        (TWO_BY_EIGHT, None, 8),
        (str(TWO_BY_EIGHT), None, 8),
        (np.array(TWO_BY_EIGHT), None, 8),
        (np.ravel(TWO_BY_EIGHT), None, 4),
        ("123/405", None, 3),
        ("1 2\n3 4\n0 5\n", None, 2),
        ("123405", "12/34/50", 2),
        ("1234/56780", None, 3),
    ],
)
def test_rows_give_the_shape_of_a_board(start, goal, width):
    assert Puzzle(start, goal).width == width


def test_a_board_that_cannot_be_solved_has_a_count_of_solutions():
    assert solve(Puzzle("213456780"), "all_solutions").count == 0
