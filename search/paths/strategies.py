"""The path strategies. Most are the one graph search with an order of OPEN."""

import math
from functools import partial
from itertools import count
from typing import Annotated, Any, Literal

from search.catalog import ADAPTERS, STYLES
from search.errors import Unsuitable
from search.formulation import has_own
from search.guarantees import guarantees
from search.heuristics import RESTYLERS, zero
from search.paths import estimators, frontiers, own_strategy
from search.paths.bidirectional import LowerPriority, SmallerSide
from search.paths.convention import Convention
from search.paths.courses.heuristics import restyled
from search.paths.courses.problems import adapted
from search.paths.engine.weighted import Weighted
from search.paths.problem import Problem
from search.paths.running.graph_searcher import GraphSearcher
from search.paths.running.lister import Lister
from search.paths.running.outcome import Outcome
from search.paths.running.path_searcher import PathSearcher
from search.paths.running.recursive_searcher import RecursiveSearcher
from search.paths.running.task import Task
from search.paths.running.two_searchers import TwoSearchers
from search.paths.solving import PATHS
from search.paths.turned import turned
from search.result import Status
from search.settings import Span

ADAPTERS[Problem] = own_strategy.adopt
STYLES.append(adapted)
RESTYLERS[Problem] = restyled
strategy = PATHS.strategy
Depth = Annotated[int | None, Span(0)]
Weight = Annotated[float, Span(0, 10**9)]
BEST_FIRST_PREMISES = ["tested_on_removal", "ordered_by_cost", "reopening_or_consistent"]
MM_PREMISES = ["predecessors", "reopening_or_consistent", "admissible_backward"]


def best_first(task: Task, g: float, h: float, by_depth: bool = False) -> Outcome:
    """Graph search that takes the lowest sum of g and h, with these weights."""
    frontier = frontiers.lowest_first(task.priority(g, h), task.encoding, task.heuristic.ceiling())
    options = task.options(improve=g > 0, by_depth=by_depth)
    return GraphSearcher(task, frontier, options).run(orders_by_cost=g > 0)


def bounded(task: Task, depth_limit: int | None = None, bound: float = math.inf) -> Outcome:
    """Depth-first search within a depth limit, or a bound on g + h. As a rule it keeps only its path."""
    if not task.convention.has_closed_list and task.convention.dfs_child == "first":
        return PathSearcher(task, task.options(depth_limit=depth_limit), bound).run()
    by_depth = depth_limit is not None
    options = task.options(by_depth or bound < math.inf, by_depth, depth_limit, bound)
    return GraphSearcher(task, frontiers.depth_first(task.convention.dfs_child), options).run()


@strategy("BFS", "宽度优先搜索", early_goal_test=("nilsson", "aima"))
@guarantees("fewest_steps")
@guarantees("optimal", given=["equal_costs"])
def bfs(task: Task) -> Outcome:
    """Breadth-first search: children go to the back of OPEN."""
    return GraphSearcher(task, frontiers.queue(), task.options()).run()


@strategy("DFS", "深度优先搜索", early_goal_test=("nilsson",))
@guarantees("fewest_steps", expected=False)
def dfs(task: Task) -> Outcome:
    """Depth-first search: children go to the front of OPEN."""
    return GraphSearcher(task, frontiers.depth_first(task.convention.dfs_child), task.options()).run()


@strategy("Depth-limited search", "有界深度优先搜索", early_goal_test=("nilsson",))
def bounded_dfs(task: Task, *, depth_limit: Depth = None) -> Outcome:
    """Depth-first search that expands no node at the depth limit."""
    limit = task.problem.usual_depth_limit if depth_limit is None else depth_limit
    task.settings["depth_limit"] = limit
    options = task.options(improve=True, by_depth=True, depth_limit=limit)
    return GraphSearcher(task, frontiers.depth_first(task.convention.dfs_child), options).run()


@strategy("Iterative deepening", "迭代加深搜索", keeps="path")
@guarantees("fewest_steps", given=["reopening"])
def iddfs(task: Task, *, depth_limit: Depth = None) -> Outcome:
    """Iterative deepening: depth-first search to depth 0, 1, 2, ..."""
    for limit in count() if depth_limit is None else range(depth_limit + 1):
        outcome = bounded(task, depth_limit=limit)
        if outcome.status != Status.CUTOFF:
            break
        task.budget.check(task.budget.elapsed)
    return outcome


@strategy("Uniform-cost search", "一致代价搜索（分支界限法）")
@guarantees("optimal", given=["tested_on_removal"])
@guarantees("expands_by_g")
def ucs(task: Task) -> Outcome:
    """Uniform-cost search, or branch and bound: lowest g first."""
    return best_first(task, g=1, h=0)


@strategy("Greedy search", "全局择优搜索（贪婪最佳优先）", informed=True)
@guarantees("optimal", expected=False)
def greedy(task: Task) -> Outcome:
    """Greedy best-first search: lowest h first."""
    return best_first(task, g=0, h=1)


@strategy("Local best-first search", "局部择优搜索", informed=True)
def local_best(task: Task) -> Outcome:
    """Children, sorted by h, go to the front of OPEN."""
    return GraphSearcher(task, frontiers.sorted_stack(task.priority(g=0, h=1)), task.options()).run()


@strategy("Nearest-first search", "最近择优法")
def nearest(task: Task) -> Outcome:
    """Children, sorted by g, go to the front of OPEN."""
    return GraphSearcher(task, frontiers.sorted_stack(task.priority(g=1, h=0)), task.options()).run()


@strategy("A*", "A*算法", informed=True)
@guarantees("optimal_if_admissible", given=BEST_FIRST_PREMISES)
@guarantees("expands_by_f")
def astar(task: Task, *, f: Literal["g+h", "depth+h"] = "g+h") -> Outcome:
    """A*: lowest g + h first. With f=depth+h it is algorithm A."""
    return best_first(task, g=1, h=1, by_depth=f == "depth+h")


@strategy("Weighted A*", "加权A*算法", informed=True)
@guarantees("optimal_if_admissible", given=BEST_FIRST_PREMISES, weight="weight", claim="weighted_bound")
def weighted_astar(task: Task, *, weight: Weight = 2) -> Outcome:
    """Weighted A*: lowest g + weight * h first."""
    return best_first(task, g=1, h=weight)


@strategy("IDA*", "迭代加深A*算法", informed=True, keeps="path")
@guarantees("optimal_if_admissible", given=["tested_on_removal", "reopening"], weight="weight")
def idastar(task: Task, *, weight: Weight = 1) -> Outcome:
    """IDA*: depth-first search within a bound on g + weight * h, which rises to the least f that exceeded it."""
    if weight != 1:
        task.heuristic = Weighted(heuristic=task.heuristic, weight=float(weight))
    starts = [task.encoding.encode(state) for state in task.problem.starts()]
    bound = float(min(estimators.estimate_codes(task.encoding, task.heuristic, starts)))
    while (outcome := bounded(task, bound=bound)).status == Status.CUTOFF and bound < math.inf:
        bound = task.counters.next_bound
        task.budget.check(task.budget.elapsed)
    return outcome


def no_closed_list(problem: Problem, convention: Convention) -> None:
    if convention.has_closed_list or convention.goal_test != "remove":
        raise Unsuitable("rbfs keeps no CLOSED, and needs convention.goal_test=remove.")


@strategy("RBFS", "递归最佳优先搜索", informed=True, keeps="path", needs=no_closed_list)
@guarantees("optimal_if_admissible")
def rbfs(task: Task) -> Outcome:
    """Recursive best-first search: lowest f first, keeping only one path and the children along it."""
    return RecursiveSearcher(task).run()


@strategy("Backtracking", "回溯策略", keeps="path")
def backtracking(task: Task, *, depth_limit: Depth = None) -> Outcome:
    """Backtracking: follow one path, and go back a step at a dead end."""
    return bounded(task, depth_limit=depth_limit)


def each_path_once(problem: Problem, convention: Convention) -> None:
    if (convention.duplicates, convention.goal_test, convention.dfs_child) != ("ancestors", "remove", "first"):
        raise Unsuitable(
            "all_solutions needs convention.duplicates=ancestors, goal_test=remove and dfs_child=first, "
            "to meet each path once."
        )
    if len(problem.starts()) > 1:  # a path from one of them might pass another
        raise Unsuitable("all_solutions cannot search backward from several goals.")


@strategy("Exhaustive search", "穷举搜索（回溯求全部解）", keeps="path", avoids_cycles=True, needs=each_path_once)
@guarantees("every_solution")
@guarantees("optimal", given=["no_depth_limit"])
def all_solutions(task: Task, *, depth_limit: Depth = None, keep: Annotated[int, Span(0, 10**6)] = 1000) -> Outcome:
    """Backtracking that goes on past each goal: it counts all the solutions, and lists the first of them."""
    return Lister(task, depth_limit, keep).run()


@strategy("The irrevocable strategy", "不可撤回策略", informed=True)
def irrevocable(task: Task) -> Outcome:
    """Take the child of lowest h, and never go back."""
    return beam(task, width=1)


@strategy("Beam search", "集束搜索", informed=True)
def beam(task: Task, *, width: Annotated[int, Span(1, 2**31)] = 100) -> Outcome:
    """Beam search: breadth-first, keeping of each level the nodes of lowest h."""
    frontier = frontiers.beam(task.priority(g=0, h=1), width)
    return GraphSearcher(task, frontier, task.options()).run()


def two_ends(name: str, problem: Problem, convention: Convention) -> None:
    if not convention.drops_on_generation:
        raise Unsuitable(f"{name} needs convention.duplicates=closed, to see where its two searches meet.")
    problem.reversed()


@strategy("Bidirectional search", "双向搜索", needs=partial(two_ends, "bidirectional"))
@guarantees("optimal", given=["predecessors"])
def bidirectional(task: Task) -> Outcome:
    """Uniform-cost search from the start and from the goal, until the two meet."""
    return TwoSearchers(task, SmallerSide(), lambda by_g: frontiers.lowest_first(by_g, task.encoding, ceiling=0)).run()


@strategy("MM", "MM算法（中间相遇的双向启发式搜索）", informed=True, needs=partial(two_ends, "mm"))
@guarantees("optimal_if_admissible", "meets_in_the_middle", given=MM_PREMISES)
def mm(task: Task, *, backward_h: Literal["same", "zero", None] = None) -> Outcome:
    """MM: heuristic search from both ends, lowest max(g + h, 2g) first, which meets in the middle."""
    # A user's function may know only the way to the goal, so it is not turned round unless they ask.
    is_same = backward_h == "same" or (backward_h is None and isinstance(task.function, estimators.Compiled))
    heuristic = turned(task.function, task.problem, task.problem.reversed()) if is_same else zero
    task.settings["backward_h"] = "zero" if heuristic is zero else "same"
    return TwoSearchers(task, LowerPriority(), frontiers.meet_in_the_middle, heuristic).run()


def uniform_grid(problem: Any, convention: Convention) -> None:
    if not (has_own(problem, "jumping") and problem.neighbours == 8 and problem.terrain.uniform):
        raise Unsuitable("jps needs a grid with 8 neighbours and one cost for every cell.")


@strategy("Jump point search", "跳点搜索", informed=True, needs=uniform_grid)
@guarantees("optimal_if_admissible", given=BEST_FIRST_PREMISES)
def jps(task: Task) -> Outcome:
    """Jump point search: A* on a uniform grid, over the cells where a path may have to turn."""
    task.jump()
    return astar(task)
