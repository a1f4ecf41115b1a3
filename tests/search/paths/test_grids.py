import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

import search
from search import Grid, solve
from search.paths.problems.grid.grid import instances


def test_a_step_costs_what_the_entered_cell_does():
    assert solve(Grid(["1211", "1111"], (0, 0), (3, 0)), "astar").cost == 4


def test_a_goal_that_is_walled_off():
    grid = Grid(["S...#.", "....#G"])
    assert (solve(grid, "astar").status, solve(grid, "astar").actions) == ("unsolvable", None)
    assert solve(grid, "bounded_dfs", depth_limit=2).status == "cutoff"
    assert solve(grid, "bounded_dfs", depth_limit=20).status == "unsolvable"


@pytest.mark.parametrize(
    ("name", "count", "every"),
    [
        ("arena", 160, 1),
        ("den520d", 888, 1),
        ("Berlin_0_256", 930, 1),
        ("random512-10-0", 1670, 20),
        ("maze512-32-0", 5760, 100),
    ],
)
def test_published_scenarios(data, name, count, every):
    scenarios = instances(None, 0, file=data / f"grids/{name}.map.scen")
    assert len(scenarios) == count
    for scenario in scenarios:
        assert abs(solve(scenario.problem, "jps").cost - scenario.published) <= scenario.precision < 0.15
    for scenario in scenarios[::every]:
        result = solve(scenario.problem, "astar", "octile")
        assert abs(result.cost - scenario.published) <= scenario.precision and result.reopened == 0
    for scenario in scenarios[::100]:
        assert abs(solve(scenario.problem, "jps").replay() - scenario.published) <= scenario.precision


def random_grid(seed, marks, neighbours):
    """A grid with one to three goals, and its least cost by SciPy."""
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, 15, 2)
    costs = rng.choice(marks, (height, width)) * (rng.random((height, width)) > rng.choice([0, 0.1, 0.2, 0.35]))
    start, *goals = [(int(rng.integers(width)), int(rng.integers(height))) for _ in range(rng.integers(2, 5))]
    for x, y in (start, *goals):
        costs[y, x] = marks[0]
    matrix, free = np.full((costs.size, costs.size), np.inf), np.argwhere(costs)
    for y, x in free:
        for v, u in free[abs(free - (y, x)).max(axis=1) == 1]:
            if costs[y, u] and costs[v, x] and (neighbours == 8 or u == x or v == y):
                matrix[y * width + x, v * width + u] = math.hypot(u - x, v - y) * costs[v, u]
    reach = dijkstra(csgraph_from_dense(matrix, np.inf), indices=start[1] * width + start[0])
    rows = ["".join(str(cost or "#") for cost in row) for row in costs]
    return Grid(rows, start, goals, neighbours), min(reach[y * width + x] for x, y in goals)


def check(result, best):
    assert result.status == ("solved" if best < math.inf else "unsolvable")
    if best < math.inf:
        assert result.cost == pytest.approx(best) == result.replay()
        assert len(result.states) == result.depth + 1 and result.states[-1] in result.problem.goals


SEEDS, DIRECTIONS = st.integers(0, 10**6), st.sampled_from(["forward", "backward"])


@settings(max_examples=300)
@given(
    SEEDS,
    st.sampled_from([[1], [3]]),
    st.sampled_from(["octile", "euclidean"]),
    DIRECTIONS,
    st.builds(
        search.Convention,
        duplicates=st.sampled_from(["closed", "closed", "ancestors", "parent", "none"]),
        reopen=st.booleans(),
        ties=st.sampled_from(["low_h", "low_h_lifo", "fifo", "lifo"]),
    ),
)
def test_jumps_agree_with_scipy(seed, marks, heuristic, direction, convention):
    grid, best = random_grid(seed, marks, 8)
    result = solve(grid, "jps", heuristic, convention=convention, direction=direction, limits={"expanded": 20_000})
    if result.status != "node_limit" or convention.duplicates == "closed":
        check(result, best)


@given(SEEDS)
def test_jumps_that_test_on_generation_find_a_legal_path(seed):
    grid, best = random_grid(seed, [1], 8)
    result = solve(grid, "jps", convention={"goal_test": "generate"})
    check(result, best if best == math.inf else max(best, result.cost))


@given(SEEDS, st.sampled_from([4, 8]), DIRECTIONS)
def test_terrain_agrees_with_scipy(seed, neighbours, direction):
    grid, best = random_grid(seed, [2, 3, 9], neighbours)
    check(solve(grid, "astar", direction=direction), best)
    check(solve(grid, "bidirectional"), best)
    searched = grid if direction == "forward" else grid.reversed()
    space = searched.state_graph(1000)
    assert min(space.cost_to_goal[space.number(start)] for start in searched.starts()) == pytest.approx(best)


@pytest.mark.parametrize("grid", [Grid(["S.G"]), Grid(["S9G"], neighbours=8)])
def test_jumps_need_a_uniform_grid_with_diagonals(grid):
    with pytest.raises(search.Unsuitable, match="8 neighbours"):
        solve(grid, "jps")


@pytest.mark.parametrize(("start", "cause"), [("1,0", "a wall"), ((5, 0), "outside"), ("here", "not a cell")])
def test_bad_cells(start, cause):
    with pytest.raises(search.InputError, match=cause):
        Grid([".#G"], start)


def test_short_queries_on_a_large_map_leave_nothing_behind():
    """They share one table of reached cells, whether the last one ended well or not."""
    rows = ["." * 400] * 399 + ["#" * 398 + ".#"]
    grid = search.Grid(rows, (0, 0), (1, 1), neighbours=4)
    for start, goal in ((5, 5), (9, 8)), ((9, 8), (5, 5)), ((6, 6), (7, 9)), ((0, 0), (399, 398)), ((7, 9), (6, 6)):
        assert search.solve(grid.between(start, goal), "bfs", limits={"expanded": 3}).status == "node_limit"
        for strategy in "bfs", "astar":
            steps = abs(start[0] - goal[0]) + abs(start[1] - goal[1])
            assert search.solve(grid.between(start, goal), strategy).cost == steps


@pytest.mark.parametrize("strategy", ["astar", "bidirectional", "jps"])
@pytest.mark.parametrize(
    ("name", "value", "cost"), [("start", (6, 0), 2), ("goal", "3,0", 3), ("goals", [(7, 0), (4, 0)], 4)]
)
def test_setting_an_end_takes_effect(strategy, name, value, cost):
    grid = Grid(["S.......G#"], neighbours=8)
    setattr(grid, name, value)
    result = solve(grid, strategy)
    assert result.cost == result.replay() == cost == solve(grid, "astar", direction="backward").cost
    with pytest.raises(search.InputError, match="a wall"):
        setattr(grid, name, (9, 0))
