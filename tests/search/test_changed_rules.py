"""However a rule of a built-in problem is changed, no shortcut that rests on the old rule is used."""

import pytest

import search
from search import solve


def by_subclass(kind, rule, function, *arguments):
    return type("Changed", (kind,), {rule: function})(*arguments)


def by_mixin(kind, rule, function, *arguments):
    return type("Changed", (type("Mixin", (), {rule: function}), kind), {})(*arguments)


def on_the_instance(kind, rule, function, *arguments):
    problem = kind(*arguments)
    setattr(problem, rule, function.__get__(problem))
    return problem


pytestmark = pytest.mark.parametrize("change", [by_subclass, by_mixin, on_the_instance])


def test_a_path_problem(change):
    odd = change(search.Puzzle, "is_goal", lambda self, state: state[0] == 0, "213456780")  # it cannot reach the goal
    assert solve(odd, "bfs").replay() == 4
    assert solve(odd, "astar", "manhattan").status == "solved"
    with pytest.raises(search.Unsuitable, match="predecessors"):
        odd.reversed()


def test_a_known_optimum(change):
    assert search.Hanoi().known_optimum()[0] == 7
    assert change(search.Hanoi, "is_goal", lambda self, state: state[0] == "C").known_optimum() is None


def test_a_game(change):
    misere = change(search.Nim, "utility", lambda self, state: 1, [1, 1, 1])
    assert (solve(search.Nim([1, 1, 1]), "alphabeta").value, solve(misere, "alphabeta").value) == (1, -1)
    assert misere.known_optimum() is None


def test_a_local_problem(change):
    flat = change(search.Function, "cost", lambda self, solution: 7)
    assert solve(flat, "annealing", limits={"evaluated": 50}).cost == 7
    assert flat.least_cost() is None
