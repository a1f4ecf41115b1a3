import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import search
from search import Graph, Grid, Puzzle
from search.tracing.room import Room
from search.tracing.trace import Trace

LECTURE = Puzzle("283104765", goal="123804765")
COUNTERS = ("status", "cost", "actions", "expanded", "generated", "reopened", "peak_frontier", "peak_stored")
PATH_STRATEGIES = [name for name, strategy in search.STRATEGIES.items() if strategy.family.name == "paths"]


class Listed(search.Problem):
    """A graph in plain Python, with parallel edges and loops."""

    start, goal = 0, 5

    def __init__(self, edges, h):
        self.edges, self.h = edges, h

    def successors(self, state):
        return [(f"e{i}", head, cost) for i, (tail, head, cost) in enumerate(self.edges) if tail == state]

    def predecessors(self, state):
        return [(f"e{i}", tail, cost) for i, (tail, head, cost) in enumerate(self.edges) if head == state]

    def heuristic(self, state):
        return self.h[state]


def traced(problem, strategy, *arguments, **settings):
    """The result with a trace, once that is seen to agree with the counters and with itself."""
    plain = search.solve(problem, strategy, *arguments, **settings)
    result = search.solve(problem, strategy, *arguments, trace=True, **settings)
    assert [getattr(result, key) for key in COUNTERS] == [getattr(plain, key) for key in COUNTERS]
    trace, heads = result.trace, []
    assert [row["event"] for row in trace.records].count("expanded") == plain.expanded
    for step, view in trace.replay():
        takes = step.record and step.record["event"] != "backed_up"
        if takes and not (step.record["event"] == "goal" and result.convention.goal_test == "generate"):
            assert step.focus in heads  # OPEN is listed in the order in which the loop empties it
        heads = [rows[0][0] for name, rows in view.tables.items() if "OPEN" in name and rows]
    bold = [node for node, drawn in view.nodes.items() if "solution" in drawn["marks"]]
    if strategy != "jps":
        assert {trace.states[node] for node in bold} == set(plain.states or ())
    if plain.reopened is not None:
        changes = [marks for step in trace.steps for _, key, marks in step.nodes if key == "marks"]
        assert changes.count(["open", "reopened"]) == plain.reopened
    return result


def names(result):
    return [row["node"] for row in result.trace.records]


def test_the_reopening_graph_by_hand():
    trace = traced(Graph("reopening"), "astar").trace
    rows = [tuple(row[key] for key in ("node", "parent", "g", "h", "f")) for row in trace.records]
    assert rows == [
        ("S", None, 0, 0, 0),
        ("B", "S", 3, 0, 3),
        ("A", "S", 1, 4, 5),
        ("B", "A", 2, 0, 2),
        ("G", "B", 5, 0, 5),
    ]
    assert "Reopened, by a better path: B (g 3 → 2)" in trace.steps[3].caption["en"]
    assert "(B, A, 2, 0, 2, reopened) (G, B, 6, 0, 6)" in trace.text()
    assert "(G, B, 5, 0, 5, 修改父指针)" in trace.text("zh")


def test_romania_as_in_the_textbook():
    trace = traced(Graph("romania"), "astar").trace
    assert [row["f"] for row in trace.records] == [366, 393, 413, 415, 417, 418]
    assert [cells[0] for _, cells in trace.view(2).tables["OPEN"]] == [
        "Rimnicu Vilcea",
        "Fagaras",
        "Timisoara",
        "Zerind",
        "Oradea",
    ]


@pytest.mark.parametrize(("goal_test", "rows"), [("remove", 26), ("generate", 17)])
def test_the_lectures_breadth_first_tree(goal_test, rows):
    order = names(traced(LECTURE, "bfs", convention={"goal_test": goal_test}))
    assert order[:5] == ["283104765", "283014765", "203184765", "283140765", "283164705"]
    assert (len(order), order[-1]) == (rows, "123804765")


@pytest.mark.parametrize("strategy", ["bounded_dfs", "greedy", "astar", "idastar", "iddfs"])
def test_every_generated_board_is_in_the_tree(strategy):
    result = traced(LECTURE, strategy)
    if not strategy.startswith("id"):
        assert len(result.trace.nodes) == result.generated
    assert result.trace.tree().svg().count('stroke-width="2.6"') == 2 * result.depth + 2  # nodes, edges and the legend


@pytest.mark.parametrize("strategy", [name for name in PATH_STRATEGIES if name != "jps"])
@given(
    edges=st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([1, 2, 5, 0.5])), min_size=6, max_size=16
    ),
    h=st.lists(st.integers(0, 6), min_size=6, max_size=6),
    ties=st.sampled_from(["low_h", "low_h_lifo", "fifo", "lifo"]),
    reopen=st.booleans(),
)
def test_a_trace_follows_the_loop_on_any_graph(strategy, edges, h, ties, reopen):
    settings = {"width": 2} if strategy == "beam" else {}
    traced(Listed(edges, h), strategy, convention={"ties": ties, "reopen": reopen}, **settings)


@pytest.mark.parametrize("strategy", ["bfs", "idastar", "iddfs"])
@pytest.mark.parametrize("convention", [{"duplicates": "closed"}, {"duplicates": "none"}, {"goal_test": "generate"}])
def test_other_conventions(strategy, convention):
    traced(Graph("romania"), strategy, convention=convention)


def test_rounds_have_their_bounds():
    trace = traced(Graph("romania"), "idastar").trace
    assert list(dict.fromkeys(row["bound"] for row in trace.records)) == [366, 393, 413, 415, 417, 418]
    assert "Over the bound: Sibiu, Timisoara, Zerind." in trace.steps[1].caption["en"]


def test_backward_search_starts_at_the_goal():
    assert names(traced(Graph("roads"), "ucs", direction="backward"))[0] == "E"


@pytest.mark.parametrize("strategy", ["astar", "jps", "bidirectional"])
def test_a_grid_has_its_map(strategy):
    trace = traced(Grid(["S..#....", "...#.#..", ".....#.G"], neighbours=8), strategy).trace
    assert {node.name for node in trace.nodes} <= trace.scene["places"].keys()


def test_a_users_own_strategy():
    def mine(problem, heuristic):
        queue, seen = [(problem.start, [])], {problem.start}
        for state, actions in queue:
            if problem.is_goal(state):
                return actions
            for action, child, _ in problem.successors(state):
                if child not in seen:
                    seen.add(child)
                    queue.append((child, [*actions, action]))
        return None

    result = search.solve(LECTURE, mine, trace=True)
    assert (result.expanded, names(result)) == (25, names(search.solve(LECTURE, "bfs", trace=True)))
    assert len(search.solve(LECTURE, mine, trace=3).trace.records) == 3


def test_a_long_run_keeps_its_first_steps_and_goes_on():
    result = search.solve(Puzzle("867254301"), "bfs", trace=40)
    assert (result.cost, len(result.trace.records), len(result.trace.solution)) == (31, 40, 32)
    assert "Only the first 40 steps" in result.trace.text()
    assert search.solve(LECTURE, "bfs", trace=26).trace.complete


def test_runs_that_end_early():
    assert len(search.solve(LECTURE, "bfs", limits={"expanded": 3}, trace=True).trace.records) == 3
    assert "no solution" in search.solve(Puzzle("134802765"), "bfs", trace=True).trace.text()
    assert names(traced(Graph("roads", goal="A"), "bfs", convention="aima")) == ["A"]


def test_a_trace_survives_storing():
    result = search.solve(Graph("romania"), "astar", trace=True)
    for copy in Trace.from_json(result.trace.to_json()), pickle.loads(pickle.dumps(result.trace)):
        assert (copy.text("zh"), copy.tree().svg()) == (result.trace.text("zh"), result.trace.tree().svg())


def test_a_result_shows_itself_with_names_as_text():
    page = search.solve(Graph([("<b>", "&")], "<b>", "&"), "bfs", trace=True)._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert LECTURE._repr_html_().count("<svg") == 2


@pytest.mark.parametrize(("ties", "age", "second"), [("low_h", "older", "A"), ("low_h_lifo", "newer", "B")])
def test_the_rule_for_ties_has_no_h_where_the_search_has_none(ties, age, second):
    fork = Graph([("S", "A"), ("S", "B"), ("A", "G")], "S", "G")
    trace = search.solve(fork, "ucs", convention={"ties": ties}, trace=True).trace
    assert f"Ties go to the {age} node." in trace.text()
    assert trace.records[1]["node"] == second


def test_a_round_keeps_its_bound_in_view_and_a_step_has_one_number():
    trace = search.solve(Graph("romania"), "idastar", trace=True).trace
    statuses = [step.status["en"] for step in trace.steps if step.status]
    assert (statuses[0], statuses[3], len(statuses)) == ("Round 1, bound 366", "Round 4, bound 415", 6)
    for step, view in trace.replay():
        if step.record:
            assert view.nodes[step.focus]["number"] == view.tables["PATH"][-1][1][0] == step.record["step"]


def test_two_sides_by_hand():
    """The sides first meet at M, for 5 + 5, but the best path avoids it."""
    edges = [("S", "M", 5), ("M", "G", 5), ("S", "A", 3), ("A", "B", 3), ("B", "G", 3)]
    trace = search.solve(Graph(edges, "S", "G"), "bidirectional", trace=True).trace
    first, second, third = (step.caption["en"] for step in trace.steps[1:4])
    assert first.startswith("From the start: Expand S.") and second.startswith("From the goal: Expand G.")
    assert "The sides meet at M: a path of cost 5 + 5 = 10." in second
    assert trace.steps[2].status["en"] == "Best path 10, through M. Any other costs at least 6."
    assert "The sides meet at B: a path of cost 6 + 3 = 9." in third
    assert "so the search stops. The solution costs 9." in trace.steps[-1].caption["en"]
    assert {trace.nodes[n].name for n, drawn in trace.view().nodes.items() if "meeting" in drawn["marks"]} == {"B"}
    assert "smaller OPEN" in trace.rule["en"]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([1, 2, 5, 0.5])), max_size=16))
def test_two_sides_obey_their_printed_rule(edges):
    trace = search.solve(Listed(edges, [0] * 6), "bidirectional", trace=True).trace
    side = None
    for step, view in trace.replay():
        if step.record:
            assert step.record["side"] == side
        there, back = view.tables["OPEN"], view.tables["OPEN-back"]
        side = "backward" if len(back) < len(there) else "forward"
        if step.status and step.status["en"].startswith("Best"):
            best, floor = (float(step.status["en"].split()[at][:-1].replace("∞", "inf")) for at in (2, -1))
            assert (floor >= best) == (step is trace.steps[-1])


@pytest.mark.parametrize("own", [False, True])
def test_large_states_end_a_trace_early_and_small_ones_do_not(own):
    class Wide(search.Problem):
        start, goal, letters = 0, -1, 1

        def successors(self, state):
            return [(move, 3 * state + move, 1) for move in (1, 2, 3)]

        def describe(self, state):
            return f"{state:0{self.letters}}"

    def mine(problem, heuristic):
        for state in range(10**6):
            problem.successors(state)

    def recorded(problem):
        return search.solve(problem, mine if own else "bfs", limits={"expanded": 80}, trace=Room(50, 5000)).trace

    problem = Wide()
    assert recorded(problem).notes[0]["en"] == "Only the first 50 steps were recorded."
    problem.letters = 300
    trace = recorded(problem)
    assert 5 <= len(trace.records) <= 7  # each step adds 960 and earns 200
    assert "as their nodes fill the trace" in trace.text() and not trace.complete


def test_a_search_that_is_run_only_for_its_trace_ends_with_it():
    result = search.solve(Graph("romania"), "ucs", trace=Room(3, goes_on=False))
    assert (result.expanded, len(result.trace.records), result.trace.complete) == (4, 3, False)
