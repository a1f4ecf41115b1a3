"""What a user can say about a graph's file, and what a reader finds in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from search.errors import InputError
from search.files import Reading
from search.paths.problems.graph.network import Network
from search.paths.problems.graph.places import Places

FORMS = ("edges", "counted", "matrix", "lists")
UNIT_COSTS = "1"  # as problem.weight


class Options(NamedTuple):
    directed: bool | None = None
    weight: str | None = None
    form: str | None = None
    encoding: str | None = None

    def is_directed(self, as_read: bool) -> bool:
        """The user's word comes before the file's."""
        return as_read if self.directed is None else self.directed


class Query(NamedTuple):
    start: Any = None
    goals: tuple[Any, ...] = ()


@dataclass
class GraphFile:
    network: Network
    cost_name: str | None = None  # of the column or attribute that gave the costs
    queries: list[Query] = field(default_factory=lambda: [Query()])
    h: dict[Any, float] | None = None
    places: Places | None = None
    reading: Reading | None = None

    def place_nodes(self, points: Mapping[Any, Any], on_globe: bool) -> None:
        """Give every node its coordinates."""
        if missing := [name for name in self.network.names if name not in points]:
            raise InputError(f"the node {missing[0]} has no coordinates, and others have.")
        rows = np.array([points[name] for name in self.network.names], float)
        self.places = Places(self.network, rows, on_globe)
