"""The true cost of every node, by a method that shares no loop with the strategies."""

import heapq
import math
from collections import defaultdict
from itertools import count
from typing import Any

from search import heuristics
from search.andor.problem import AND, AndOrProblem, Reduction, add, joiner, reduction
from search.costs import same_cost, tidy
from search.formulation import State

USUAL_LIMIT = 200_000


def whole_graph(problem: AndOrProblem, limit: int = USUAL_LIMIT) -> dict[State, Reduction | None] | None:
    """Every node that the start reaches, a primitive as None. None if there are more than `limit`."""
    graph: dict[State, Reduction | None] = {problem.start: None}
    queue = [problem.start]
    for node in queue:
        if not problem.is_primitive(node):
            graph[node] = rule = reduction(problem, node)
            fresh = dict.fromkeys(child for child, _ in rule.edges if child not in graph)
            graph.update(fresh)
            queue.extend(fresh)
        if len(graph) > limit:
            return None
    return graph


def true_costs(problem: AndOrProblem, limit: int = USUAL_LIMIT) -> dict[State, float] | None:
    """The least cost of each node, infinite if it is unsolvable. None if there are more than `limit` nodes.

    Nodes are finished from the primitives upwards, cheapest first (Knuth's generalisation of Dijkstra's algorithm).
    """
    graph = whole_graph(problem, limit)
    if graph is None:
        return None
    parents = defaultdict(list)
    missing = {}  # by AND node, how many of its children are not finished
    for node, rule in graph.items():
        for child, edge in rule.edges if rule else ():
            parents[child].append((node, edge))
        if rule and rule.kind == AND:
            missing[node] = len(rule.edges)
    ticket = count()
    join = joiner(problem)
    heap = [(0.0, next(ticket), node) for node, rule in graph.items() if rule is None]
    costs = dict.fromkeys(graph, math.inf)
    so_far = dict.fromkeys(missing, 0.0)
    while heap:
        cost, _, node = heapq.heappop(heap)
        if costs[node] < math.inf:
            continue
        costs[node] = tidy(cost)
        for parent, edge in parents[node]:
            offer = add(edge, cost)
            if parent in missing:
                missing[parent] -= 1
                so_far[parent] = offer = join(so_far[parent], offer)
            if not missing.get(parent):
                heapq.heappush(heap, (offer, next(ticket), parent))
    return costs


def overestimates(problem: Any, heuristic: Any, costs: dict[State, float]) -> list[tuple[State, float, float]]:
    """(node, estimate, true cost) wherever a heuristic is not admissible. As in AO*, primitives are not estimated."""
    estimate = heuristics.checked(heuristics.find(problem, heuristic))
    found = []
    for node, true in costs.items():
        h = 0 if problem.is_primitive(node) else estimate(problem, node)
        if h > true and not same_cost(h, true, whole=h % 1 == true % 1 == 0):
            found.append((node, h, true))
    return found
