"""What an AND/OR search returns."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, reduce

from search.andor.problem import AND, AndOrProblem, Reduction, add, joiner, reduction
from search.andor.tracing.pictures import solution_tree
from search.costs import tidy
from search.errors import BadSolution
from search.formulation import State
from search.result import Result
from search.tracing.notebook import result_html
from search.tracing.shapes import Picture

MAX_STEPS = 2**20


@dataclass(kw_only=True)
class AndOrResult(Result):
    """`solution` holds each node of the solution tree once, children before parents, with the edges that it uses.

    A primitive has no edges, and an OR node has one. `depth` is the longest way from the start to a primitive.
    """

    revised: int = 0  # times that a node's cost or label was reconsidered
    walked: int = 0  # edges followed downwards: to the next tip of the hope tree, or to keep OPEN
    order: list[State] = field(default_factory=list, repr=False)  # of expansion
    solution: dict[State, Reduction] | None = field(default=None, repr=False)
    problem: AndOrProblem = field(repr=False, compare=False)

    @cached_property
    def step_count(self) -> int | None:
        """How many primitives are played, a shared one at each use."""
        if self.solution is None:
            return None
        counts: dict[State, int] = {}
        for node, (_, edges) in self.solution.items():
            counts[node] = sum(counts[child] for child, _ in edges) or 1
        return counts[self.problem.start]

    @cached_property
    def steps(self) -> list[State] | None:
        """The primitives in playing order. None without a solution, or if there are more than `MAX_STEPS`."""
        if self.solution is None or (self.step_count or 0) > MAX_STEPS:
            return None
        skip: dict[State, State] = {}  # past nodes with one child, so that a shared chain is walked once
        for node, (_, edges) in self.solution.items():
            skip[node] = skip[edges[0][0]] if len(edges) == 1 else node
        steps, stack = [], [self.problem.start]
        while stack:
            node = skip[stack.pop()]
            if edges := self.solution[node].edges:
                stack.extend(child for child, _ in reversed(edges))
            else:
                steps.append(node)
        return steps

    def tree(self, lang: str = "en") -> Picture | None:
        """The solution tree, with arcs across its AND edges."""
        return solution_tree(self.problem, self.solution).tree(lang) if self.solution else None

    def _repr_html_(self) -> str:
        trees = [tree.svg() for tree in (self.tree(), self.trace and self.trace.tree()) if tree]
        return result_html(self, ("status", "cost", "depth", "expanded", "generated"), *trees)

    def replay(self) -> float:
        """Check the solution against the problem's own rules, and return its cost by them."""
        problem = self.problem
        costs: dict[State, float] = {}
        for node, (kind, edges) in (self.solution or {}).items():
            if not edges:
                if not problem.is_primitive(node):
                    raise BadSolution(f"The solution ends at {node!r}, which is not primitive.")
                costs[node] = 0
                continue
            rule = reduction(problem, node)
            fits = Counter(edges) == Counter(rule.edges) if kind == AND else len(edges) == 1 and edges[0] in rule.edges
            if kind != rule.kind or not fits:
                raise BadSolution(f"The problem does not reduce {node!r} as the solution does.")
            if any(child not in costs for child, _ in edges):
                raise BadSolution(f"{node!r} rests on a subproblem that was not solved before it.")
            costs[node] = reduce(joiner(problem), (add(cost, costs[child]) for child, cost in edges))
        if problem.start not in costs:
            raise BadSolution("The start is not solved.")
        return tidy(costs[problem.start])
