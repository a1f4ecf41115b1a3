"""Every claim holds of our strategies, is refuted by a broken one, and never blames a sound one."""

import dataclasses
import random

import pytest

from search import STRATEGIES
from search.paths import strategies

# The cheapest way is S A B G (3). S G is one step and costs 9, and S D E F G is the first that DFS meets.
TRAP = """
    start: S
    goal: G
    directed: true
    edges: [[S, D, 2], [S, A, 1], [S, X, 9], [A, B, 1], [B, G, 1], [D, E, 2], [E, F, 2], [F, G, 2], [X, G, 9]]
    h: {S: 3, A: 2, B: 1, D: 2, E: 2, F: 2, X: 0}
"""
ON_TRAP = "problem=graph problem.file=trap.yaml"
RANDOM_GRAPH = "problem=graph problem.size=30 instances=10"
MAZES = "problem=grid problem.file=campus instances=12"


@pytest.fixture
def sabotage(monkeypatch, write):
    """Put another function under a built-in strategy's name."""
    write("trap.yaml", TRAP)
    return lambda name, function: monkeypatch.setitem(
        STRATEGIES, name, dataclasses.replace(STRATEGIES[name], function=function)
    )


def depth_first(task, **settings):
    return strategies.dfs(task)


@pytest.mark.parametrize(
    ("strategy", "claim", "where"),
    [
        ("bfs", "bfs_shortest", ON_TRAP),
        ("bfs", "bfs_optimal", "problem=hanoi"),
        ("iddfs", "iddfs_shortest", f"{ON_TRAP} convention.duplicates=closed"),
        ("ucs", "ucs_optimal", ON_TRAP),
        ("bidirectional", "bidirectional_optimal", ON_TRAP),
        ("astar", "astar_optimal", ON_TRAP),
        ("idastar", "idastar_optimal", f"{ON_TRAP} convention.duplicates=closed"),
        ("idastar", "idastar_bound", f"{ON_TRAP} convention.duplicates=closed strategy.weight=2"),
        ("mm", "mm_optimal", ON_TRAP),
        ("weighted_astar", "weighted_bound", ON_TRAP),
        ("jps", "jps_optimal", MAZES),
    ],
)
def test_a_claim_holds_until_its_strategy_is_broken(sweep, sabotage, strategy, claim, where):
    assert sweep(f"{where} strategy={strategy}")[claim].verdict == "held"
    sabotage(strategy, depth_first)
    verdict = sweep(f"{where} strategy={strategy}")[claim]
    assert (verdict.verdict, verdict.premise) == ("refuted", None)
    assert verdict.counterexample["en"].startswith("instance") and verdict.counterexample["zh"].startswith("实例")


@pytest.mark.parametrize(("strategy", "claim"), [("rbfs", "rbfs_optimal"), ("all_solutions", "all_solutions_optimal")])
def test_a_search_along_one_path_may_not_stop_at_the_first_goal(sweep, sabotage, strategy, claim):
    assert sweep(f"{ON_TRAP} strategy={strategy}")[claim].verdict == "held"
    sabotage(strategy, lambda task, **settings: strategies.backtracking(task))
    assert sweep(f"{ON_TRAP} strategy={strategy}")[claim].verdict == "refuted"


def test_an_mm_that_passes_the_middle(sweep, sabotage):
    line = "problem=graph problem.file=romania strategy=mm"
    assert sweep(line)["mm_halfway"].verdict == "held"
    sabotage("mm", lambda task, backward_h: strategies.bidirectional(task))
    found = sweep(line)
    assert (found["mm_optimal"].verdict, found["mm_halfway"].verdict) == ("held", "refuted")
    assert "g = 317 was expanded, where the optimum is 418" in found["mm_halfway"].counterexample["en"]


def test_mm_is_not_blamed_for_a_heuristic_that_misleads_its_other_side(sweep, write):
    write("g.yaml", "start: S\ngoal: G\ndirected: true\nedges: [[S, A, 1], [A, B, 1], [B, G, 1], [S, G, 4]]")
    write("h.py", "def h(problem, state): return 9 if state not in problem.goals and problem.start == 'G' else 0")
    found = sweep("problem=graph problem.file=g.yaml strategy=mm heuristic=h.py:h strategy.backward_h=same,zero")
    assert found.column("cost") == [4, 3]
    assert found["admissible", "h.py:h"].verdict == "proved"
    assert found["admissible", "h.py:h backward"].verdict == "refuted"
    misled = found["mm_optimal", "mm h.py:h backward_h=same"]
    assert (misled.verdict, misled.premise["en"]) == ("not_applicable", "on the other side, h.py:h is not admissible")
    assert found["mm_optimal", "mm h.py:h backward_h=zero"].verdict == "held"


def test_a_count_of_solutions_is_checked(sweep, sabotage):
    line = f"{ON_TRAP} strategy=all_solutions strategy.depth_limit=null,3"
    found = sweep(line)
    assert found.column("solutions") == [3, 2]
    assert [verdict.verdict for verdict in found.verdicts] == ["held", "not_applicable", "held", "held"]
    sabotage("all_solutions", lambda task, depth_limit, keep: strategies.all_solutions(task, depth_limit=3))
    verdict = sweep(line)["all_solutions_count", "all_solutions"]
    assert verdict.counterexample["en"] == "instance 1 (S): 2 solutions, where there are 3"


def test_dfs_and_greedy_are_refuted_as_the_textbook_expects(sweep, sabotage):
    found = sweep(f"{ON_TRAP} strategy=dfs,greedy")
    assert found["dfs_shortest"].counterexample["en"] == "instance 1 (S): 4 steps, where the fewest is 2"
    assert found["greedy_optimal"].counterexample["en"] == "instance 1 (S): cost 18, where the optimum is 3 (+15)"
    assert {(v.verdict, v.promised) for v in found.verdicts if v.unit == "runs"} == {("refuted", False)}


@pytest.mark.parametrize("claim", ["astar_contour", "astar_no_reopening"])
def test_an_astar_that_overrates_h_expands_the_wrong_nodes(sweep, sabotage, claim):
    line = "problem.start=867254301"
    assert sweep(line)[claim].verdict == "held"
    sabotage("astar", lambda task, f: strategies.best_first(task, g=1, h=3))
    assert sweep(line)[claim].verdict == "refuted"


def test_an_astar_that_is_not_uniform_cost_at_zero(sweep, sabotage):
    line = f"{RANDOM_GRAPH} strategy=astar,ucs heuristic=zero"
    assert sweep(line)["astar_zero_is_ucs"].verdict == "held"
    sabotage("astar", lambda task, f: strategies.bfs(task))
    assert sweep(line)["astar_zero_is_ucs"].verdict == "refuted"


def test_an_astar_that_wastes_the_better_heuristic(sweep, sabotage):
    line = f"{MAZES} heuristic=euclidean,octile"
    verdict = sweep(line)["dominant_expands_less"]
    assert (verdict.verdict, verdict.subject) == ("held", "astar octile <= astar euclidean")
    sabotage(
        "astar", lambda task, f: strategies.best_first(task, 1, task.function is task.problem.heuristics["euclidean"])
    )
    assert sweep(line)["dominant_expands_less"].verdict == "refuted"


def test_a_strategy_that_misses_a_solution_is_refuted(sweep, sabotage):
    sabotage("bfs", lambda task: strategies.beam(task, width=1))
    verdict = sweep("problem=graph problem.file=maze strategy=bfs")["bfs_shortest"]
    assert verdict.verdict == "refuted" and "no solution was found" in verdict.counterexample["en"]


@pytest.mark.parametrize(
    ("line", "claim", "premise", "excess"),
    [
        ("problem.file=roads strategy=bfs", "bfs_optimal", "steps differ in cost", 1),
        ("problem.file=reopening convention.reopen=false", "astar_optimal", "not consistent, and closed", 1),
        ("problem.file=reopening", "astar_no_reopening", "table is not consistent", None),
        ("problem.file=reopening", "astar_contour", "table is not consistent", None),
        ("problem.file=roads strategy=ucs convention.goal_test=generate", "ucs_optimal", "on generation", 1),
        ("problem.file=roads convention.goal_test=generate", "astar_optimal", "on generation", 1),
        ("problem.file=roads strategy.f=depth+h", "astar_optimal", "depth + h", 1),
        ("problem.file=roads heuristic=h.py:shuns_c", "astar_optimal", "h.py:shuns_c is not admissible", 1),
        ("problem.file=roads heuristic=h.py:shuns_c strategy=idastar", "idastar_optimal", "not admissible", 1),
        ("problem.file=roads heuristic=h.py:lures", "astar_optimal", "not 0 at a goal", 1),
        ("problem.file=roads strategy=weighted_astar strategy.weight=0.5", "weighted_bound", "below 1", None),
        ("problem.file=roads convention=princeton", "astar_contour", "no closed list", None),
    ],
)
def test_a_failed_premise_is_named_with_the_excess_that_followed(sweep, write, line, claim, premise, excess):
    write("h.py", "shuns_c = lambda p, s: float('inf') if s == 'C' else 0\nlures = lambda p, s: -9 * (s == 'E')")
    verdict = sweep(f"problem=graph {line}")[claim]
    assert (verdict.verdict, verdict.excess) == ("not_applicable", excess)
    assert premise in verdict.premise["en"]


def test_a_premise_that_fails_on_one_instance_excuses_no_other(sweep, sabotage, write):
    write("mixed.py", "import search\nboth = [search.Graph('roads'), search.Hanoi()]")
    assert sweep("problem=mixed.py:both strategy=bfs")["bfs_optimal"].verdict == "not_applicable"
    sabotage("bfs", depth_first)
    verdict = sweep("problem=mixed.py:both strategy=bfs")["bfs_optimal"]
    assert (verdict.verdict, verdict.violations) == ("refuted", 1)
    assert verdict.counterexample["en"].startswith("instance 2")


@pytest.mark.parametrize("line", ["limits.expanded=2", "strategy.depth_limit=2", "problem.start=134802765"])
def test_budgets_cutoffs_and_unsolvable_boards_support_no_claim(sweep, line):
    verdict = sweep(f"strategy=iddfs problem.depth=9 instances=1 {line}")["iddfs_shortest"]
    assert (verdict.verdict, verdict.checked, verdict.left_out) == ("undecided", 0, 1)


def test_a_heuristic_that_fails_is_not_said_to_expand_more_or_less(sweep, write):
    write("bad.py", "def h(problem, state): raise ValueError")
    found = sweep("problem=graph problem.file=romania heuristic=table,zero,bad.py:h")
    assert found["dominant_expands_less"].subject == "astar table <= astar zero"


@pytest.mark.parametrize(
    "claim", ["complete", "fewest_steps", "optimal", "optimal_if_admissible", "optimal_if_consistent"]
)
def test_a_users_strategy_is_held_to_what_it_declares(sweep, write, claim):
    write("trap.yaml", TRAP)
    way = ["X", "G"] if claim == "fewest_steps" else ["A", "B", "G"]
    wrong = None if claim == "complete" else ["D", "E", "F", "G"]
    write("mine.py", f"""
        import search
        good = search.guarantees({claim!r})(lambda problem, heuristic: {way})
        bad = search.guarantees({claim!r})(lambda problem, heuristic: {wrong})
    """)  # fmt: skip
    found = sweep(f"{ON_TRAP} strategy=mine.py:good,mine.py:bad")
    assert [verdict.verdict for verdict in found.verdicts if verdict.claim == claim] == ["held", "refuted"]


@pytest.mark.parametrize(("weight", "expected"), [(2.5, "refuted"), (3, "held")])
def test_a_users_strategy_may_declare_a_weight(sweep, write, weight, expected):
    write("trap.yaml", TRAP)
    write("mine.py", f"import search\nf = search.guarantees('optimal', weight={weight})(lambda p, h: list('DEFG'))")
    assert sweep(f"{ON_TRAP} strategy=mine.py:f")["optimal"].verdict == expected  # 8 against 3


@pytest.mark.parametrize("seed", range(3))
def test_no_convention_or_heuristic_gets_a_sound_strategy_refuted(sweep, write, seed):
    """Zero and fractional costs, several goals, and estimates of every quality."""
    rng = random.Random(seed)
    edges = [[rng.randrange(9), rng.randrange(9), rng.choice([0, 0.1, 0.2, 1, 3])] for _ in range(22)]
    write("g.yaml", f"directed: true\ngoal: [7, 8]\nedges: {edges + [[n, n + 1, 4] for n in range(8)]}")
    tables = [[rng.choice(values) for _ in range(7)] + [0, 0] for values in ([0, 0.1], [-1, 0, 0.3, 1], [0, 5, 1e999])]
    write("h.py", "inf = 1e999\n" + "".join(f"h{i} = lambda p, s: {t}[int(s)]\n" for i, t in enumerate(tables)))
    common = "problem=graph problem.file=g.yaml instances=4 convention.reopen=true,false limits.expanded=2000"
    both_ways = sweep(f"{common} strategy=rbfs,mm strategy.backward_h=same heuristic=h.py:h0,h.py:h1,h.py:h2")
    found = sweep(
        f"{common} strategy=bfs,iddfs,ucs,astar,idastar,weighted_astar,bidirectional"
        " heuristic=zero,h.py:h0,h.py:h1,h.py:h2 convention.goal_test=remove,generate"
        " convention.duplicates=closed,ancestors strategy.direction=forward,backward"
    )
    assert "error" not in found.column("status") + both_ways.column("status")
    outcomes = {(v.verdict, v.claim, v.subject) for v in found.verdicts + both_ways.verdicts if v.unit == "runs"}
    assert not [outcome for outcome in outcomes if outcome[0] == "refuted"]
    assert {"held", "not_applicable"} <= {outcome[0] for outcome in outcomes}
