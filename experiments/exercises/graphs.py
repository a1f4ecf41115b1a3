"""Questions on small graphs.

The nodes lie on a lattice of triangles, and only neighbours are joined. So no edge crosses another or passes through a
node, and the middle of an edge, where its cost stands, is far from all other edges.
"""

import math

import numpy as np
from scipy.sparse.csgraph import floyd_warshall

from experiments.exercises.kind import LETTERS, Draft, as_yaml
from experiments.exercises.paths import PathKind
from reports.exercises import pictures
from search import Graph, InputError, solve
from search.compiled import Array
from search.errors import require_int
from search.words import Words, both

FEWEST_NODES, MOST_NODES = 4, 20
MAX_COST = 9
JOINED = 0.8  # the chance that two neighbours have an edge
TURNED = 0.25  # the chance that a directed edge points to the left
MAX_DRAWS = 5000


def lattice(size: int, rng: np.random.Generator) -> Array:
    """Random points of a lattice whose neighbours are 1 apart, from left to right."""
    rows = 2 if size < 6 else 3 if size < 14 else 4
    columns = size // rows + 1
    row, column = np.divmod(rng.choice(rows * columns, size, replace=False), columns)
    x = column + (row + rng.integers(2)) % 2 / 2
    y = row * math.sqrt(3) / 2
    return np.column_stack([x, y])[np.argsort(x, kind="stable")]


def random_costs(points: Array, directed: bool, rng: np.random.Generator) -> Array:
    """The matrix of costs, with 0 for no edge."""
    shape = len(points), len(points)
    neighbours = np.isclose(np.linalg.norm(points[:, None] - points, axis=2), 1)
    costs = np.triu(neighbours * (rng.random(shape) < JOINED) * rng.integers(1, MAX_COST + 1, shape))
    if not directed:
        return costs + costs.T
    turned = rng.random(shape) < TURNED
    return costs * ~turned + (costs * turned).T


def to_goal(costs: Array) -> Array:
    """The least cost from each node to the last. A dead end gets the greatest of the others."""
    least = floyd_warshall(costs)[:, -1]
    return np.minimum(least, least[np.isfinite(least)].max()).astype(int)


def random_estimates(costs: Array, wanted: str, rng: np.random.Generator) -> Array:
    """The true costs of a graph with cheaper edges are consistent. Raising some of them may spoil that."""
    h = to_goal(np.ceil(costs * rng.uniform(0.3, 1, costs.shape)))
    if wanted == "consistent":
        return h
    true = to_goal(costs)
    if wanted == "inconsistent":
        raised = rng.random(len(h)) < 0.4
        return np.where(raised, true, (h + 1) // 2)
    raised = (rng.random(len(h)) < 0.25) & (true > 0)
    return np.where(raised, true + rng.integers(1, 6, len(h)), h)


class Graphs(PathKind):
    advice = "Try another problem.size, or fewer strategies."
    first_name = both("the letter that is first in the alphabet", "字母顺序在前的节点")
    task = both(
        "Find a path from the start S to the goal G. An edge shows its cost, and goes both ways unless it has an "
        "arrow. A node shows its estimate h. For each strategy, write the nodes in the order in which they are taken "
        "from OPEN, with G last. Then write the path that it finds, and its cost.",
        "求从起点 S 到终点 G 的路径。边上的数是代价，没有箭头的边可双向通行。节点中的 h 是估计值。"
        "对每种策略，按从 OPEN 表取出的顺序写出各节点（G 写在最后），再写出所得的路径及其代价。",
    )

    def __init__(self, size: int = 8, directed: bool = False, estimates: str = "consistent") -> None:
        self.size = require_int("problem.size of an exercise", size, FEWEST_NODES, MOST_NODES)
        self.directed = directed
        self.estimates = estimates

    def draw(self, rng: np.random.Generator) -> Draft:
        for _ in range(MAX_DRAWS):
            points = lattice(self.size, rng)
            costs = random_costs(points, self.directed, rng)
            moves = floyd_warshall(costs, unweighted=True)[0]
            if np.isfinite(moves).all() and moves[-1] >= (2 if self.size < 8 else 3):
                draft = self._lettered(points, costs, rng)
                if self._shows_its_flaw(draft.problem, optimum=to_goal(costs)[0]):
                    return draft
        raise InputError(f"No graph was found on which {self.estimates} estimates matter. Try a larger problem.size.")

    def _lettered(self, points: Array, costs: Array, rng: np.random.Generator) -> Draft:
        """The edges are sorted, so that the listed order of a node's children is the alphabetical one."""
        names = ["S", *rng.permutation(LETTERS[: self.size - 2]).tolist(), "G"]
        h = dict(sorted(zip(names, random_estimates(costs, self.estimates, rng).tolist(), strict=True)))
        edges = sorted(
            [names[tail], names[head], int(costs[tail, head])]
            for tail, head in np.argwhere(costs)
            if self.directed or names[tail] < names[head]
        )
        graph = Graph(edges, "S", "G", self.directed, h)
        places = dict(zip(names, points.tolist(), strict=True))
        fields = {"start": "S", "goal": "G", "directed": self.directed, "edges": edges, "h": h}
        return Draft(graph, as_yaml(fields), lambda lang: pictures.graph(places, edges, self.directed, h, lang))

    def _shows_its_flaw(self, graph: Graph, optimum: int) -> bool:
        """Inconsistent estimates must make A* reopen a node, and inadmissible ones must cost it the best path."""
        if self.estimates == "consistent":
            return True
        result = solve(graph, "astar")
        return bool(result.reopened) if self.estimates == "inconsistent" else result.cost != optimum

    def children(self, order: str) -> Words:
        return both("Children are generated in alphabetical order.", "子节点按字母顺序生成。")
