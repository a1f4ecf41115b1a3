"""Problems, strategies and heuristics in the courses' styles, in `search.solve`."""

import math
import operator
import random
from types import SimpleNamespace

import pytest

import search
from search import solve

ROADS = {"S": {"A": 1, "G": 9}, "A": {"B": 2}, "B": {"G": 3}, "G": {}}  # the cheapest way costs 6, the shortest 9
TRUE = {"S": 6, "A": 5, "B": 3, "G": 0}


class Roads:
    def actions(self, state):
        return [f"to {town}" for town in ROADS[state]]

    def result(self, state, action):
        return action[-1]


class Third(Roads):
    initial = "S"

    def goal_test(self, state):
        return state == "G"

    def path_cost(self, c, state, action, child):
        return c + ROADS[state][child]

    def h(self, node):
        return TRUE[node.state]


class Fourth(Roads):
    initial = "S"

    def is_goal(self, state):
        return state == "G"

    def action_cost(self, state, action, child):
        return ROADS[state][child]

    h = Third.h


class Simple(Roads):
    initial_state = "S"
    is_goal = Fourth.is_goal
    cost = Fourth.action_cost

    def heuristic(self, state):
        return TRUE[state]


class Berkeley:
    def getStartState(self):
        return "S"

    def isGoalState(self, state):
        return state == "G"

    def getSuccessors(self, state):
        return [(town, f"to {town}", cost) for town, cost in ROADS[state].items()]


class Respelt:
    get_start_state = Berkeley.getStartState
    is_goal_state = Berkeley.isGoalState
    get_successors = Berkeley.getSuccessors


def node(state, parent=None, action=None, path_cost=0):
    return SimpleNamespace(state=state, parent=parent, action=action, path_cost=path_cost)


def best_first(problem, start, is_goal, step_cost, h):
    frontier = [node(start)]
    while frontier:
        frontier.sort(key=lambda one: one.path_cost + h(one))
        best = frontier.pop(0)
        if is_goal(best.state):
            return best
        for action in problem.actions(best.state):
            child = problem.result(best.state, action)
            frontier.append(node(child, best, action, best.path_cost + step_cost(best.state, action, child)))
    return node("failure", path_cost=math.inf)


def third_astar(problem, h=None, display=False):
    return best_first(problem, problem.initial, problem.goal_test, lambda *move: problem.path_cost(0, *move), h)


def fourth_astar(problem, limit=5, h=None):
    return best_first(problem, problem.initial, problem.is_goal, problem.action_cost, problem.h)


def simple_astar(problem, graph_search=False):
    return best_first(
        problem, problem.initial_state, problem.is_goal, problem.cost, lambda n: problem.heuristic(n.state)
    )


def berkeley_astar(problem, heuristic=None):
    fringe = [(problem.getStartState(), [])]
    while fringe:
        fringe.sort(key=lambda item: problem.getCostOfActions(item[1]) + heuristic(item[0], problem))
        state, actions = fringe.pop(0)
        if problem.isGoalState(state):
            return actions
        fringe += [(child, [*actions, action]) for child, action, _ in problem.getSuccessors(state)]
    return []


STRATEGIES = [third_astar, fourth_astar, simple_astar, berkeley_astar]


@pytest.mark.parametrize("style", [Third, Fourth, Simple, Berkeley, Respelt])
@pytest.mark.parametrize("strategy", ["astar", *STRATEGIES])
def test_every_strategy_solves_every_style(style, strategy):
    result = solve(style(), strategy, (lambda state, problem: TRUE[state]) if style in (Berkeley, Respelt) else None)
    assert (result.actions, result.cost, result.expanded) == (["to A", "to B", "to G"], 6, 3)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_on_our_problems(strategy):
    result = solve(search.Graph("romania"), strategy)
    assert (result.cost, result.expanded) == (418, 5)  # as in Russell and Norvig's figure
    assert solve(search.Graph("romania"), strategy, limits={"expanded": 2}).status == "node_limit"
    assert solve(search.Queens(4), strategy).actions in ([2, 4, 1, 3], [3, 1, 4, 2])


@pytest.mark.parametrize("strategy", [*STRATEGIES, lambda problem: "cutoff", lambda problem: False])
def test_each_way_to_say_that_there_is_no_solution(strategy):
    assert solve(search.Graph([("a", "b", 1), ("c", "b", 1)], "a", "c", directed=True), strategy).status == "stuck"


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda state, problem: TRUE[state] * (not problem.isGoalState(state)),
        lambda position, problem=None, info=None: TRUE[position],
        lambda node: TRUE[node.state],
        lambda node: TRUE[node],
        lambda n: TRUE[n.state],
        lambda state: TRUE[state],
        lambda graph, p: TRUE[p],
    ],
)
def test_each_style_of_heuristic(heuristic):
    edges = [(town, other, cost) for town in ROADS for other, cost in ROADS[town].items()]
    for problem in search.Graph(edges, "S", "G", directed=True), Berkeley():
        assert solve(problem, "greedy", heuristic).cost == 9
        assert solve(problem, "astar", heuristic).expanded_below == 0


def test_a_random_strategy_is_given_the_seed():
    def walk(problem, rng):
        search.report_counters(drawn=rng.random())

    drawn = [solve(search.Hanoi(), walk, seed=seed).own_counters["drawn"] for seed in (1, 2, 1)]
    assert drawn == [random.Random(seed).random() for seed in (1, 2, 1)]


def test_a_heuristic_that_is_asked_for_out_of_sight_is_not_taken_for_zero():
    with pytest.raises(search.InputError, match="Give it a second parameter"):
        solve(search.Hanoi(), lambda problem: operator.attrgetter("h")(problem)(problem.start))


def test_states_may_hold_lists():
    class Corners(Berkeley):
        def getStartState(self):
            return "S", []

        def isGoalState(self, state):
            return state[1] == ["A", "B", "G"]

        def getSuccessors(self, state):
            return [((town, state[1] + [town]), town, 1) for town in ROADS[state[0]]]

    assert solve(Corners(), "bfs").actions == ["A", "B", "G"]


@pytest.mark.parametrize("strategy", ["bfs", berkeley_astar])
def test_a_triple_in_the_wrong_order_is_named(strategy):
    class Ours(search.Problem):
        start, goal = "S", "G"

        def successors(self, state):
            return [(child, f"{state}->{child}", 1) for child in ROADS.get(state, "")]

    class Theirs(Berkeley):
        def getStartState(self):
            return 0, 0

        def getSuccessors(self, state):
            x, y = state
            return [("East", (x + 1, y), 1)]

    with pytest.raises(search.InputError, match=r"order is \(action, next state, cost\)"):
        solve(Ours(), strategy)
    with pytest.raises(search.InputError, match=r"order is \(next state, action, cost\)"):
        solve(Theirs(), strategy)


def test_a_dead_end_is_not_taken_for_the_wrong_order():
    class Overshoots(search.Problem):
        start, goal = 9, 1

        def successors(self, n):
            return [(1, n + 1, 1)] if n < 10 else []

    assert solve(Overshoots(), "bfs").status == "unsolvable"


def test_costs_that_would_be_misread_are_refused():
    class Doubling(Third):
        def path_cost(self, c, state, action, child):
            return 2 * c + 1

    class OtherName(Roads):
        initial = "S"
        is_goal = Fourth.is_goal
        step_cost = Fourth.action_cost

    with pytest.raises(search.InputError, match="must be c plus the cost of the step"):
        solve(Doubling(), "ucs")
    with pytest.raises(search.InputError, match="step_cost is not understood"):
        solve(OtherName(), "ucs")


def test_a_problems_own_names_are_not_replaced():
    class Steps(search.Problem):
        start, goal = 0, 3
        actions = (1,)
        cost = 2

        def successors(self, n):
            return [(step, n + step, self.cost) for step in self.actions]

    assert solve(Steps(), berkeley_astar).cost == 6


def test_an_answer_is_checked_on_a_courses_problem():
    assert search.check_answer(Third(), "astar", answer="S A B G").right
    assert search.check_answer(Third(), "astar", answer="S B A G").expected == "A"
