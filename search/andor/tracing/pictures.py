"""Drawing a solution tree."""

from collections.abc import Mapping

from search.andor.problem import AND, AndOrProblem, Reduction
from search.formulation import State
from search.tracing.states import node_of
from search.tracing.trace import Trace
from search.words import both

MAX_DRAWN = 120  # nodes of a solution tree, from the top


def solution_tree(problem: AndOrProblem, solution: Mapping[State, Reduction]) -> Trace:
    """A trace of one step, which holds the top of the solution. A shared subproblem is drawn at each use."""
    trace, queue = Trace(), [problem.start]
    trace.step("")
    for state in queue:
        kind, edges = solution[state]
        parent = trace.add(*node_of(problem, state), marks=["solved" if edges else "primitive"])
        for child, cost in edges[: MAX_DRAWN - len(queue)]:
            trace.link(parent, len(queue), cost, arc=int(kind == AND))
            queue.append(child)
    if sum(len(solution[state].edges) for state in queue) >= MAX_DRAWN:
        trace.notes.append(both(f"Only the top {MAX_DRAWN} nodes are drawn.", f"只画出最上面的 {MAX_DRAWN} 个节点。"))
    return trace
