"""The AND/OR strategies. The first three are one search with an order of OPEN."""

from random import Random
from typing import Annotated

from search.andor.aostar import AOStar
from search.andor.blind import Bag, BlindSearch, Open, Stack
from search.andor.engine.graph import Search
from search.andor.solving import ANDOR, Task
from search.guarantees import guarantees
from search.settings import Span

strategy = ANDOR.strategy


@strategy("Breadth-first AND/OR search", "与/或树的宽度优先搜索")
@guarantees("complete")
def andor_bfs(task: Task) -> Search:
    """Breadth-first AND/OR search: children go to the back of OPEN."""
    return BlindSearch(task.problem, task.budget, Open())


@strategy("Depth-first AND/OR search", "与/或树的深度优先搜索")
@guarantees("complete")
def andor_dfs(task: Task, *, depth_limit: Annotated[int | None, Span(0)] = None) -> Search:
    """Depth-first AND/OR search: children go to the front of OPEN, and no node at the depth limit is expanded."""
    return BlindSearch(task.problem, task.budget, Stack(), depth_limit)


@strategy("Random AND/OR search", "与/或树的随机搜索", stochastic=True)
@guarantees("complete")
def andor_random(task: Task) -> Search:
    """AND/OR search that takes any node of OPEN, at random."""
    return BlindSearch(task.problem, task.budget, Bag(Random(int(task.seed)).randrange))


@strategy("AO*", "AO*算法（与/或树的有序搜索）", informed=True)
@guarantees("complete", "optimal_if_admissible")
def aostar(task: Task, *, levels: Annotated[int, Span(1, 2)] = 1) -> Search:
    """AO*: grow the hope tree at a tip, by one level or two, and revise the costs above it."""
    return AOStar(task.problem, task.budget, task.h, levels)
