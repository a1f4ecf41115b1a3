"""Routes through all the goals of a grid."""

from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from search import Grid, InputError, solve
from search.paths import judge
from search.paths.problems.grid.grid import instances
from search.paths.problems.grid.visiting import VisitAll

FOOD = "%%%%%%%\n%.P  .%\n% %%% %\n%.G o %\n%%%%%%%\n"  # the best order is left, down, and then back: 1 + 2 + 6 steps


@st.composite
def grids(draw):
    """With walls and costs, so the way there and the way back differ."""
    marks = draw(st.lists(st.sampled_from("...#39"), min_size=16, max_size=16))
    free = [(place % 4, place // 4) for place, mark in enumerate(marks) if mark != "#"]
    assume(free)
    rows = ["".join(marks[first : first + 4]) for first in range(0, 16, 4)]
    goals = draw(st.lists(st.sampled_from(free), min_size=3, max_size=4))
    return Grid(rows, draw(st.sampled_from(free)), goals, draw(st.sampled_from([4, 8])))


@settings(max_examples=25)
@given(grids())
def test_the_optimum_is_that_of_the_best_order_and_mst_is_consistent(grid):
    ends = [grid.start, *grid.goals]
    legs = {(a, b): solve(grid.between(a, b), "ucs").cost for a in ends for b in ends}
    problem = VisitAll(grid)
    assert bool(problem.unsolvable()) == (None in legs.values())
    if problem.unsolvable():
        return
    best = min(sum(legs[leg] for leg in pairwise([grid.start, *order])) for order in permutations(grid.goals))
    space = judge.list_space(problem)
    assert problem.known_optimum()[0] == pytest.approx(best)
    assert space.optimum(problem.start) == pytest.approx(best)
    h = np.array([problem.mst(state) for state in space.states])
    assert np.all(h[space.tails] <= space.costs + h[space.heads])
    assert not h[space.goals].any()


def test_mst_is_the_nearest_goal_and_a_tree():
    problem = VisitAll(Grid(["G..G....G", "...S.....", "...G....."]))
    assert problem.mst(problem.start) == 1 + (3 + 5 + 2)


def test_pac_man_eats_all_his_dots_unless_one_is_asked_for(tmp_path):
    file = tmp_path / "food.lay"
    file.write_text(FOOD)

    def cost(**settings):
        return solve(instances(None, 0, file, **settings)[0].problem, "astar").cost

    assert cost() == cost(goal=".", visit="all") == 9
    assert cost(goal=".") == cost(visit="any") == 1
    assert cost(goal="5,3") == 5
    with pytest.raises(InputError, match="several dots"):
        Grid(file)


def test_a_random_maze_has_its_corners_for_goals():
    assert instances(1, 0, size=7, visit="all")[0].problem.targets == [(5, 1), (1, 5), (5, 5)]


def test_a_changed_move_drops_the_known_optimum():
    class Dear(VisitAll):
        def move(self, state, action):
            cost = super().move(state, action)
            return cost and 2 * cost

    assert Dear(Grid(["GSG"])).known_optimum() is None


def test_bad_requests_are_refused():
    with pytest.raises(InputError, match="254 goals, and there are 255"):
        VisitAll(Grid(["S" + 255 * "G"]))
    with pytest.raises(InputError, match="takes a Grid"):
        VisitAll("food.lay")
    with pytest.raises(InputError, match="needs a start and goals"):
        instances(None, 0, "campus", visit="all")
    with pytest.raises(InputError, match=r"problem\.visit"):
        instances(None, 0, visit="every")
