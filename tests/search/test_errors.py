import functools

import pytest

import search
from search.andor.problems.hanoi import HanoiReduction


@pytest.mark.parametrize(
    ("typed", "meant"), [("A*", "astar"), ("IDA*", "idastar"), ("BFS", "bfs"), ("gredy", "greedy")]
)
def test_a_misspelt_strategy_gets_a_suggestion(typed, meant):
    with pytest.raises(search.InputError, match=f"Did you mean '{meant}'"):
        search.solve(search.Hanoi(), typed)


def test_a_misspelt_limit_is_bad_input():
    with pytest.raises(search.InputError, match="Did you mean 'seconds'"):
        search.solve(search.Hanoi(), "bfs", limits={"second": 1})


class Estimates:
    def of_one(self, state):
        return 0

    def __call__(self, problem, state):
        return 0


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda state: 0,
        Estimates().of_one,
        functools.cache(lambda state: 0),
        functools.partial(lambda problem, state: 0, None),
        len,
    ],
)
def test_a_heuristic_with_other_parameters_is_told_the_right_ones(heuristic):
    for problem, strategy in (HanoiReduction(), "aostar"), (search.TicTacToe(), "minimax"):
        with pytest.raises(search.InputError, match=r"takes \(problem, state\), and this one takes \("):
            search.solve(problem, strategy, heuristic)


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda *both: 0,
        lambda problem, state, scale=0: scale,
        lambda problem, state, *, scale=0: scale,
        Estimates(),
        functools.partial(lambda scale, problem, state: scale, 0),
    ],
)
def test_anything_that_takes_a_problem_and_a_state_is_a_heuristic(heuristic):
    assert search.solve(search.Hanoi(3), "astar", heuristic).cost == 7


def test_a_rule_may_be_set_on_an_instance_that_is_not_compiled():
    game = search.Game()
    game.start, game.successors, game.utility = 0, lambda state: [], lambda state: 7
    assert search.solve(game, "minimax").value == 7
