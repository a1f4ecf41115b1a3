"""A fault in a user's code is blamed on that code, and never on a theorem or on another run."""

import dataclasses

import pytest

from experiments.store import publishing
from search import STRATEGIES
from search.games import judge as games_judge
from search.paths import judge

DOUBLING = """
    import search

    class Doubling(search.Problem):
        start, goal = 1, 100

        def successors(self, n):
            return [(m, m, 1) for m in (n + 1, 2 * n) if m <= 100]

        def predecessors(self, n):
            return [(n, m, 1) for m in (n - 1, n / 2) if m >= 1 and m % 1 == 0]

    class Mine(Doubling):
        {}

    @search.guarantees("complete", "optimal", "fewest_steps")
    def plods(problem, heuristic):
        return range(2, 101)

    @search.guarantees("complete")
    def gives_up(problem, heuristic):
        return None
"""


def refuted(found):
    return {v.claim: v.counterexample["en"] for v in found.verdicts if v.verdict == "refuted"}


@pytest.fixture
def unlisted(monkeypatch):
    """No space can be listed far enough to give an optimum."""
    monkeypatch.setattr(judge, "PARTS", (2, 3, 4))


@pytest.mark.parametrize(
    ("line", "claim", "example"),
    [
        ("pass", None, None),
        ("predecessors = lambda self, n: [(n, n - 1, 1)] * (n > 1)", "predecessors", "predecessors(100) lacks 50"),
        ("predecessors = lambda self, n: [(n, 1, 1)]", "predecessors", "predecessors(100) lacks"),
        (
            "predecessors = lambda self, n: [(a, m, n) for a, m, _ in Doubling.predecessors(self, n)]",
            "predecessors",
            "costs 1 in successors, and 100 in predecessors",
        ),
        ("is_goal = lambda self, n: n in (4, 100)", "predecessors", "is_goal accepts 4"),
        ("known_optimum = lambda self: (7, 'mine')", "known_optimum", "given as 7, but it is 8 (distance table)"),
        ("known_optimum = lambda self: (9, 'mine')", "known_optimum", "given as 9, but it is 8"),
        ("unsolvable = lambda self: 'odd'", "unsolvable", "says 'odd', but a solution costs 8"),
    ],
)
def test_a_wrong_method_is_blamed_and_no_theorem(sweep, write, line, claim, example):
    write("p.py", DOUBLING.format(line))
    found = sweep("problem=p.py:Mine strategy=bfs,ucs,astar,bidirectional strategy.direction=forward,backward")
    assert list(refuted(found)) == [claim] * bool(claim)
    if claim:
        assert example in refuted(found)[claim]
    else:
        assert {v.verdict for v in found.verdicts} == {"held", "proved"}


def test_a_broken_bidirectional_search_is_still_refuted(sweep, write, monkeypatch):
    write("p.py", DOUBLING.format("pass"))
    broken = dataclasses.replace(STRATEGIES["bidirectional"], function=STRATEGIES["dfs"].function)
    monkeypatch.setitem(STRATEGIES, "bidirectional", broken)
    assert list(refuted(sweep("problem=p.py:Mine strategy=bidirectional"))) == ["bidirectional_optimal"]


def test_a_wrong_optimum_is_found_out_even_if_the_only_run_meets_it(sweep, write):
    write("p.py", DOUBLING.format("known_optimum = lambda self: (99, 'mine')"))
    assert set(refuted(sweep("problem=p.py:Mine strategy=p.py:plods"))) == {"known_optimum", "optimal", "fewest_steps"}


def test_a_known_optimum_of_the_wrong_form_is_named(sweep, write):
    write("p.py", DOUBLING.format("known_optimum = lambda self: 8"))
    assert "known_optimum() returned 8" in sweep("problem=p.py:Mine strategy=ucs")["ucs_optimal"].premise["en"]


@pytest.mark.parametrize("line", ["pass", "known_optimum = lambda self: (99, 'mine')"])
def test_another_runs_solution_refutes_where_the_optimum_is_unknown(sweep, write, unlisted, line):
    write("p.py", DOUBLING.format(line))
    found = sweep("problem=p.py:Mine strategy=ucs,p.py:plods,p.py:gives_up")
    assert found.column("optimal_cost") == found.column("optimal") == [None] * 3
    assert "cost 99, where ucs found 8 (+91)" in refuted(found)["optimal"]
    assert "99 steps, where ucs takes 8" in refuted(found)["fewest_steps"]
    assert [v.verdict for v in found.verdicts if v.claim == "complete"] == ["held", "refuted"]
    assert ("known_optimum" in refuted(found)) == (line != "pass")
    assert found["ucs_optimal"].left_out_for[0][1]["en"] == "with no known optimum"


def test_a_tour_from_local_search_refutes_a_path_search(sweep, write, unlisted):
    write("s.py", "import search\nf = search.guarantees('optimal')(lambda p, h: [*range(2, 23), 1])")
    found = sweep("problem=tsp problem.size=22 instances=1 strategy=s.py:f,annealing heuristic=zero repeats=1")
    assert "where annealing found" in refuted(found)["optimal"]


@pytest.mark.parametrize("listed", [True, False])
def test_a_games_wrong_value_is_the_games_fault(sweep, write, monkeypatch, listed):
    monkeypatch.setattr(games_judge, "MAX_POSITIONS", 1000 * listed)
    write("g.py", """
        import search

        class TakeAway(search.Game):
            start, shape = 6, (2, 3)
            successors = lambda self, n: [(take, n - take) for take in (1, 2, 3) if take <= n]
            utility = lambda self, n: -1
            known_optimum = lambda self: (-1, "mine")
    """)  # fmt: skip
    found = sweep("problem=g.py:TakeAway strategy=minimax,alphabeta")
    assert list(refuted(found)) == ["known_optimum"] * listed
    assert found["alphabeta_equals_minimax"].verdict == "held"


def test_a_local_problems_wrong_optimum_is_blamed(sweep, write):
    write("l.py", """
        import search

        class Parabola(search.LocalProblem):
            optimum = 5
            random_solution = lambda self, rng: 9
            cost = lambda self, x: x * x
            neighbour = lambda self, x, rng: x + rng.choice([-1, 1])
    """)  # fmt: skip
    found = sweep("problem=l.py:Parabola strategy=hill_climbing repeats=1 limits.evaluated=2000")
    assert refuted(found) == {"optimum": "instance 1: given as 5, but a solution costs 0"}
    assert found.column("optimal") == [None]


MAZE = """
    import itertools, search

    class Maze(search.Problem):
        start, goal = "S", "G"
        edges = {"S": ["A", "G"], "A": ["B"], "B": ["G"], "G": []}
        successors = lambda self, s: [(t, t, 1) for t in self.edges[s]]

    def eats(problem, heuristic):
        return [problem.edges["S"].pop()]

    def nibbles(problem, state):
        problem.edges["S"] = ["A"]
        return 0

    calls = itertools.count()
    fickle = lambda problem, state: next(calls) % 7 * 1e-3
"""


@pytest.mark.parametrize("culprit", ["strategy=m.py:eats,ucs", "strategy=astar,ucs heuristic=m.py:nibbles"])
def test_code_that_changes_the_problem_harms_no_other_run(sweep, write, culprit):
    write("m.py", MAZE)
    found = sweep(f"problem=m.py:Maze {culprit}")
    assert (found.rows[1]["cost"], found.column("optimal_cost"), refuted(found)) == (1, [1, 1], {})


@pytest.mark.parametrize("where", ["problem=m.py:Maze", "problem=andor problem.file=costs"])
def test_nothing_is_proved_of_a_heuristic_that_changes_its_mind(sweep, write, where):
    write("m.py", MAZE)
    verdict = sweep(f"{where} heuristic=m.py:fickle")["admissible"]
    assert verdict.verdict == "undecided" and "and later" in verdict.premise["en"]


def test_a_fickle_evaluation_is_not_alpha_betas_fault(sweep, write):
    write("m.py", MAZE)
    found = sweep("problem=tictactoe strategy=minimax,alphabeta strategy.depth_limit=2 heuristic=m.py:fickle")
    assert not refuted(found) and "different values" in found["alphabeta_equals_minimax"].premise["en"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_heuristic_that_reads_the_start_is_audited_for_each_instance(sweep, write, order):
    write("boards.txt", "\n".join(["413520", "123405"][::order]))
    write("h.py", """
        def h(problem, state):
            skipped = problem.start.index(0)
            return sum(a != b for cell, (a, b) in enumerate(zip(state, problem.goal)) if cell != skipped)
    """)  # fmt: skip
    found = sweep("problem.file=boards.txt problem.width=3 heuristic=h.py:h")
    assert (found["admissible"].verdict, found["admissible"].checked) == ("refuted", 2 * 360)
    assert refuted(found)["admissible"].endswith(f"in instance {[1, 2][::order][1]}")


def test_graphs_that_share_a_network_each_have_their_table_audited(sweep, write):
    write("two.py", """
        import search
        first = search.Graph([("a", "b", 1)], "a", "b", h={"a": 1})
        both = [first, search.Graph(first.network, "a", "b", h={"a": 2})]
    """)  # fmt: skip
    assert "a has h = 2" in refuted(sweep("problem=two.py:both"))["admissible"]


def test_an_instance_with_no_solution_refutes_nothing(sweep, write):
    edges = "edges: [[S, A, 5], [S, B, 1], [B, A, 1], [G, S, 1]]"
    write("g.yaml", f"start: S\ngoal: G\ndirected: true\n{edges}\nh: {{S: .inf, A: .inf, B: .inf}}")
    found = sweep("problem=graph problem.file=g.yaml")
    assert not refuted(found) and found["astar_no_reopening"].left_out_for[0][1]["en"] == "with no solution"


def test_whole_costs_are_compared_exactly(sweep, write):
    write("g.csv", "from,to,cost\nS,A,1000000000000\nA,G,3\nA,B,1\nB,G,1\n")
    write("s.py", """
        import search
        near = search.guarantees("optimal")(lambda problem, heuristic: ["A", "G"])
        over = lambda problem, state: (10**12 + 3) * (state == "S")
    """)  # fmt: skip
    found = sweep(
        "problem=graph problem.file=g.csv problem.start=S problem.goal=G strategy=s.py:near heuristic=s.py:over"
    )
    assert "cost 1000000000003, where the optimum is 1000000000002 (+1)" in refuted(found)["optimal"]
    assert "h = 1000000000003 and true cost 1000000000002" in refuted(found)["admissible"]


def test_a_copy_of_a_strategy_under_a_new_name_gets_its_claims(sweep, write, monkeypatch):
    for name in ("idastar", "astar"):
        monkeypatch.setitem(STRATEGIES, f"my_{name}", dataclasses.replace(STRATEGIES[name], name=f"my_{name}"))
    write("h.py", "h = lambda problem, state: 99 * (state == 'C')")
    found = sweep("problem=graph problem.file=roads strategy=my_idastar,my_astar,ucs heuristic=zero,h.py:h")
    assert found["my_idastar_optimal", "my_idastar zero"].verdict == "held"
    assert "not admissible" in found["my_idastar_optimal", "my_idastar h.py:h"].premise["en"]
    assert found["my_astar_contour", "my_astar zero"].verdict == found["my_astar_zero_is_ucs"].verdict == "held"
    assert "my_idastar" in {job.config.strategy for job, _ in found.evidence.studies if job.kind == "audit_path"}


def test_the_table_has_h_at_the_start_and_a_strategys_own_counters(sweep, write):
    write("s.py", """
        import search

        def wrapper(problem, heuristic):
            search.report_counters(expanded=12)
            return ["Sibiu", "Fagaras", "Bucharest"]
    """)  # fmt: skip
    blind, informed, own = publishing.rows(sweep("problem=graph strategy=ucs,astar,s.py:wrapper").evidence)
    assert ("h_start" in blind, informed["h_start"]) == (False, 366)
    assert (own["cost"], own["own_expanded"], "expanded" in own, "best" in own) == (450, 12, False, False)


def test_a_counterexample_on_a_grid_has_its_maze(sweep, write):
    write("room.txt", "S..\n.#.\nG..\n")
    write("s.py", """
        import search
        around = search.guarantees("optimal")(lambda problem, heuristic: list("RRDDLL"))
        high = lambda problem, cell: 9 * (cell == (2, 0))
    """)  # fmt: skip
    found = sweep("problem=grid problem.file=room.txt strategy=s.py:around heuristic=s.py:high")
    assert len(found["optimal"].scene["places"]) == 7 and "2,0" in found["admissible"].scene["places"]
