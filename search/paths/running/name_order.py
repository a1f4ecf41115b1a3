"""Breaks ties in OPEN by the names of the states, which only Python knows."""

import functools
from typing import Any

from search.paths.engine.frontier import parts_of
from search.paths.engine.heap import Priority
from search.paths.problem import Problem, alphabetical


class NameOrder:
    """It answers the heaps in a `GraphSearcher`'s frontier, for as long as it lives."""

    def __init__(self, searcher: Any, problem: Problem) -> None:
        self.searcher = searcher
        self.problem = problem
        self.name = functools.cache(self._name)
        for part in parts_of(searcher.frontier):
            if isinstance(part, Priority) and part.names is not None:
                part.names.comes_first = id(self)

    def __call__(self, node: int, other: int) -> bool:
        """Whether a node comes before the other. Of two with one name, the older does."""
        return (self.name(node), node) < (self.name(other), other)

    def _name(self, node: int) -> tuple[float, str]:
        state = self.searcher.encoding.state_of(self.searcher.nodes[node])
        name = self.problem.describe(state)
        return alphabetical(state if isinstance(state, int) and name == str(state) else name)
