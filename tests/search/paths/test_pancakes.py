from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from search import InputError, solve
from search.paths.problems.pancakes import Pancakes, instances


@pytest.mark.parametrize(("size", "pancake_number"), [(1, 0), (2, 1), (3, 3), (4, 4), (5, 5)])
def test_the_worst_stack_takes_the_pancake_number(size, pancake_number):
    assert max(solve(Pancakes(stack), "astar").cost for stack in permutations(range(1, size + 1))) == pancake_number


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_worst_stack_of_six_takes_seven_flips(direction):
    problem = Pancakes([5, 3, 6, 1, 4, 2])
    result = solve(problem, "astar", heuristic="gap", direction=direction)
    assert result.cost == problem.replay(result.actions) == 7


class Plain(Pancakes):
    def successors(self, stack):
        return super().successors(stack)

    def heuristic(self, stack):
        places = [*map(self.goal.index, stack), len(stack)]
        return sum(abs(upper - lower) > 1 for upper, lower in pairwise(places))


@pytest.mark.parametrize(("strategy", "size"), [("astar", 16), ("idastar", 16), ("idastar", 17)])
@given(data=st.data())
def test_compiled_flips_and_gaps_count_as_plain_ones_do(strategy, size, data):
    start, goal = (data.draw(st.permutations(range(1, size + 1))) for _ in range(2))
    ours, plain = (solve(kind(start, goal), strategy, limits={"expanded": 40}) for kind in (Pancakes, Plain))
    assert (ours.actions, ours.generated, ours.peak_stored) == (plain.actions, plain.generated, plain.peak_stored)


@pytest.mark.parametrize("text", ["3,1,2", "3 1 2", "(3, 1, 2)", ["3", "1", "2"], "312"])
def test_a_typed_stack(text):
    assert instances(None, 0, start=text)[0].problem.start == (3, 1, 2)


@pytest.mark.parametrize("text", ["", "1,1,2", "0,1,2", "1,2,x"])
def test_a_bad_stack_is_refused(text):
    with pytest.raises(InputError, match=r"problem\.start"):
        instances(None, 0, start=text)


@pytest.mark.parametrize("stack", [(1, 2), (1, 2, 16), (2, -1, 3)])
def test_gap_refuses_what_is_not_a_stack(stack):
    problem = Pancakes([1, 2, 3])
    with pytest.raises(InputError, match="each of 1 to 3 once"):
        problem.heuristics["gap"](problem, stack)
