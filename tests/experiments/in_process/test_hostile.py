"""Hostile graphs and heuristics get no true theorem refuted, and nothing false proved.

The oracle is Bellman and Ford's method on exact fractions.
"""

import math
import os
import random
from fractions import Fraction

import pytest

SEEDS = [*range(int(os.environ.get("SEARCHLAB_SEEDS", 24))), 93, 357]  # the last two have costs past 2^62
NODES = range(7)
COSTS = [
    [0, 1, 2, 5],
    [0, 0.1, 0.2, 0.3, 1],
    [10**12, 10**12 + 1, 1, 2, 11],
    [1e-13, 3e-13, 1, 1 + 1e-12, 1 + 3e-11],
    [1e-300, 3e-300, 5e-324, 0],
    [1e300, 3e300, 1, 0.5],
    [2.0**53, 2.0**52, 1, 3],
    [10**12, 0.25, 0.5, 1],
]
WHOLE = (0, 2)  # of these
ROUNDING = Fraction(2, 10**11)  # a fault of this share or less may go unseen, unless all costs are whole
ABOUT_USERS_CODE = ("admissible", "consistent", "zero_at_goals", "dominates", "predecessors", "known_optimum")
CODE = """
import search
from math import inf

EDGES, BACKWARD, GOAL, STARTS, SAID, TABLES = {edges}, {backward}, {goal}, {starts}, {said}, {tables}

class Plain(search.Problem):
    goal = GOAL
    def __init__(self, start):
        self.start = start
    def successors(self, node):
        return [(head, head, cost) for (tail, head), cost in EDGES.items() if tail == node]
    def predecessors(self, node):
        return [(head, tail, cost) for (tail, head), cost in BACKWARD.items() if head == node]
    def known_optimum(self):
        return SAID.get(self.start)

plain = [Plain(start) for start in STARTS]
graph = search.Graph([(*ends, cost) for ends, cost in EDGES.items()], STARTS[0], GOAL, directed=True)
graphs = [graph.between(start, GOAL) for start in STARTS]
h0 = lambda problem, node: TABLES[0][STARTS[0]][node]
h1 = lambda problem, node: TABLES[1].get(problem.start, TABLES[0][STARTS[0]])[node]
"""


def distances(edges, goal):
    true = {goal: Fraction(0)}
    for _ in NODES:
        for (tail, head), cost in edges.items():
            if head in true:
                true[tail] = min(true.get(tail, math.inf), Fraction(cost) + true[head])
    return [true.get(node, math.inf) for node in NODES]


def reachable(edges, start):
    found = {start}
    for _ in NODES:
        found |= {head for tail, head in edges if tail in found}
    return found


def table(rng, true, costs):
    """Exact, scaled down, a hair too high, infinite, negative or arbitrary."""
    kinds = [
        lambda h: h,
        lambda h: h / 2,
        lambda h: rng.choice([0, h]),
        lambda h: h * rng.choice([1, 1, 1 + 1e-13, 1 + 9e-12, 1 + 1e-9]),
        lambda h: h + rng.choice([0, 0, 0, 1]),
        lambda h: max(h - rng.choice([0, 0.25, 0.75]), 0),
        lambda h: rng.choice([h, h, math.inf]),
        lambda h: math.inf,
        lambda h: h and h - max(costs),
        lambda h: h and rng.choice(costs),
    ]
    return list(map(rng.choice(kinds[:3] * 2 + kinds), map(float, true)))


def is_above(a, b, share):
    if math.inf in (a, b):
        return a > b
    return Fraction(a) - b > share * abs(b)


def plus(cost, h):
    return h if h == math.inf else Fraction(cost) + Fraction(h)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_false_verdict(sweep, write, seed):
    rng = random.Random(seed)
    costs = COSTS[seed % len(COSTS)]
    edges = {(node, node): rng.choice([cost for cost in costs if cost]) for node in NODES}  # so that each is a node
    edges |= {(rng.choice(NODES), rng.choice(NODES)): rng.choice(costs) for _ in range(rng.choice([7, 14, 21]))}
    goal, *starts = rng.sample(NODES, 4)
    true = distances(edges, goal)
    backward = {ends: rng.choice([cost] * 9 + costs) for ends, cost in edges.items() if rng.random() < 0.9}
    backward = rng.choice([edges, backward])
    said = {start: (rng.choice([float(true[start]), 7]), "mine") for start in starts if rng.random() < 0.2}
    tables = [{starts[0]: table(rng, true, costs)}, {start: table(rng, true, costs) for start in starts}]
    write("p.py", CODE.format(edges=edges, backward=backward, goal=goal, starts=starts, said=said, tables=tables))
    kind = rng.choice(["plain", "graphs"])
    also = rng.choice(["strategy.direction=forward,backward", "convention.duplicates=closed,ancestors", ""])
    found = sweep(
        f"problem=p.py:{kind} strategy=bfs,iddfs,ucs,astar,idastar,weighted_astar,bidirectional"
        f" heuristic=zero,p.py:h0,p.py:h1 convention.reopen=true,false limits.expanded=2000 {also}"
    )

    wrong = [v for v in found.verdicts if v.verdict == "refuted" and v.claim not in ABOUT_USERS_CODE]
    assert not [(v.claim, v.subject, v.counterexample["en"]) for v in wrong]
    assert "error" not in found.column("status") or (kind == "plain" and backward != edges)
    share = 0 if seed % len(COSTS) in WHOLE else ROUNDING
    for row in found.rows:
        least = true[starts[row["place"]]]
        assert not is_above(row["optimal_cost"], least, share) and not is_above(
            float(least), row["optimal_cost"], share
        )

    for number in range(2):
        faults = {"admissible": [], "consistent": [], "zero_at_goals": []}  # each (h, the most that it may be)
        for start in starts:
            h = tables[number][start if number else starts[0]]
            nodes = reachable(edges, start) if kind == "plain" else NODES
            faults["admissible"] += [(h[node], true[node]) for node in nodes]
            faults["consistent"] += [(h[a], plus(cost, h[b])) for (a, b), cost in edges.items() if a in nodes]
            faults["zero_at_goals"] += [(abs(h[goal]), 0)] * (goal in nodes)
        for claim, pairs in faults.items():
            verdict = found[claim, f"p.py:h{number}"].verdict
            if any(is_above(a, b, ROUNDING) or (not share and a >= b + 1 and a != b) for a, b in pairs):
                assert verdict == "refuted"
            elif pairs and not any(is_above(a, b, 0) for a, b in pairs):
                assert verdict == "proved"

    for verdict in found.verdicts:
        if verdict.claim == "predecessors" and backward == edges:
            assert verdict.verdict == "held"
        if verdict.claim == "known_optimum" and all(cost == true[start] for start, (cost, _) in said.items()):
            assert verdict.verdict == "held"
