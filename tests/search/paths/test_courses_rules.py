"""The rules of courses, against searches written as those courses write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search import Convention, Graph, Grid, Hanoi, InputError, Problem, Puzzle, check_answer, solve

NAMES = "SABCDEG"
edges = st.dictionaries(st.tuples(*[st.sampled_from(NAMES)] * 2), st.integers(1, 3), min_size=4, max_size=20)
tables = st.fixed_dictionaries({name: st.integers(0, 0 if name == "G" else 6) for name in NAMES})
DEEP = Graph([(*pair, 1) for pair in ["SA", "SB", "SC", "AB", "AD", "BE", "CG"]], "S", "G", directed=True)
TIED = Graph([("S", "B", 1), ("S", "D", 2), ("B", "A", 1), ("B", "E", 1), ("E", "G", 1)], "S", "G", directed=True)


def by_the_course(problem, key, reopen=False):
    """Every child enters the fringe, and a state is checked when it leaves. `key` takes a state, its g and its age."""
    fringe, closed, order, generated = [(problem.start, 0, 0)], {}, [], 1
    while fringe:
        fringe.sort(key=lambda node: key(*node))
        state, g, _ = fringe.pop(0)
        if problem.is_goal(state):
            return order, generated, g
        if state not in closed or (reopen and g < closed[state]):
            closed[state] = g
            order.append(state)
            for _, child, cost in problem.successors(state):
                fringe.append((child, g + cost, generated))
                generated += 1
    return order, generated, None


def expansions(result):
    steps = [step for step in result.trace.steps if step.record and step.record["event"] == "expanded"]
    return [result.trace.states[step.focus] for step in steps]


def graph_of(costs):
    return Graph([(*pair, cost) for pair, cost in ({("S", "A"): 1, ("G", "S"): 1} | costs).items()], "S", "G", True)


@settings(max_examples=60)
@given(edges, tables)
def test_cs188_and_its_variants_expand_as_the_course_does(costs, h):
    graph = graph_of(costs)
    cases = [
        ("bfs", {}, lambda state, g, age: age),
        ("dfs", {}, lambda state, g, age: -age),
        ("astar", {}, lambda state, g, age: (g + h[state], age)),
        ("astar", {"reopen": True}, lambda state, g, age: (g + h[state], age)),
        ("astar", {"ties": "alphabetical"}, lambda state, g, age: (g + h[state], state, age)),
    ]
    for strategy, changes, key in cases:
        convention = Convention("cs188", order="listed", **changes)
        result = solve(graph, strategy, lambda _, state: h.get(state, 0), convention=convention, trace=True)
        wanted = by_the_course(graph, key, changes.get("reopen"))
        assert (expansions(result), result.generated, result.cost) == wanted
        assert result.reopened == len(wanted[0]) - len(set(wanted[0]))


@given(edges)
def test_expanded_gives_the_order_of_recursive_dfs(costs):
    graph, order = graph_of(costs), []

    def visit(state):
        order.append(state)
        return state == "G" or any(child not in order and visit(child) for _, child, _ in graph.successors(state))

    found = visit("S")
    result = solve(graph, "dfs", convention={"duplicates": "expanded"}, trace=True)
    assert expansions(result) + ["G"] * found == order


def test_a_search_that_outgrows_its_table_remembers_only_expanded_states():
    class Lattice(Problem):
        start, goal = (0, 0), (150, 150)

        def successors(self, state):
            x, y = state
            return [(move, move, 1) for move in [(x + 1, y), (x, y + 1)] if max(move) <= 150]

    assert solve(Lattice(), "bfs", convention="cs188").expanded == 151**2 - 1


def test_cs188_lists_the_moves_of_a_grid_up_down_right_left():
    grid = Grid(["...", "...", "..."], (1, 1), (0, 0), neighbours=4)
    order = expansions(solve(grid, "bfs", convention="cs188", trace=True))
    assert order[1:5] == [(1, 0), (1, 2), (2, 1), (0, 1)]


def test_two_standard_exam_answers():
    assert {"duplicates": "expanded"} in check_answer(DEEP, "dfs", answer="S A B E D C G").conventions
    assert check_answer(DEEP, "dfs", answer="S A B E D C G", convention={"duplicates": "expanded"}).right
    assert check_answer(TIED, "ucs", answer="S B A D E G", convention={"ties": "alphabetical"}).right
    assert check_answer(TIED, "ucs", answer="S B A D E G").conventions == [{"ties": "alphabetical"}]


def test_a_trace_shows_the_copy_that_is_dropped():
    trace = solve(DEEP, "dfs", convention={"duplicates": "expanded"}, trace=True).trace
    records = [step.record for step in trace.steps if step.record]
    assert [record["node"] for record in records if record["event"] == "duplicate"] == ["B"]


def test_alphabetical_ties_take_numbers_by_size_and_reach_blind_search():
    graph = Graph([(1, 10, 1), (1, 9, 1), (10, 2, 5)], 1, 2, directed=True)
    for strategy in "ucs", "bfs":
        assert expansions(solve(graph, strategy, convention={"ties": "alphabetical"}, trace=True)) == [1, 9, 10]


@pytest.mark.parametrize("strategy", ["iddfs", "backtracking"])
def test_the_last_child_first_in_searches_that_keep_a_path(strategy):
    assert expansions(solve(DEEP, strategy, convention={"dfs_child": "last"}, trace=True))[-2:] == ["S", "C"]


@given(st.permutations(range(9)))
def test_misplaced_with_blank_counts_the_cells_that_differ(board):
    puzzle = Puzzle(board, "123804765")
    assert puzzle.heuristics["misplaced_with_blank"](puzzle, puzzle.start) == differing(puzzle, puzzle.start)


def differing(puzzle, state):
    return sum(tile != wanted for tile, wanted in zip(state, puzzle.goal, strict=True))


def test_misplaced_with_blank_gives_the_lectures_values_and_is_kept_up_move_by_move():
    puzzle = Puzzle("283104765", "123804765")
    assert sorted(differing(puzzle, child) for _, child, _ in puzzle.successors(puzzle.start)) == [4, 4, 5, 5]
    ours, plain = (solve(Puzzle("281463075", "123804765"), "idastar", h) for h in ("misplaced_with_blank", differing))
    assert (ours.actions, ours.generated) == (plain.actions, plain.generated)


@pytest.mark.parametrize(("start", "goal"), [(112, 333), ("1,1,2", "(3, 3, 3)"), ([0, 0, 1], "222"), ("aab", None)])
def test_hanoi_takes_numbered_pegs(start, goal):
    hanoi = Hanoi(start=start, goal=goal)
    assert (hanoi.start, hanoi.goal) == ("AAB", "CCC")


@pytest.mark.parametrize(("start", "goal", "told"), [("1,1,4", None, "its 3 disks"), ("11", "333", "has 2 disks")])
def test_hanoi_counts_the_disks_in_its_messages(start, goal, told):
    with pytest.raises(InputError, match=told):
        Hanoi(start=start, goal=goal)


def test_reached_counts_the_move_that_undoes_the_last():
    closed, reached = (solve(Puzzle("867254301"), "bfs", convention={"duplicates": d}) for d in ("closed", "reached"))
    assert (reached.expanded, reached.generated) == (closed.expanded, closed.generated + closed.expanded - 1)
    assert reached.cost == 31
