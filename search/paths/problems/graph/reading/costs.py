"""Which column or attribute holds a graph's costs."""

from collections.abc import Mapping, Sequence

import numpy as np

from search import files
from search.errors import InputError, unknown
from search.files.margins import plain_name
from search.paths.problems.graph.reading.contents import UNIT_COSTS

SURE_NAMES = ("cost", "weight", "代价", "权重", "权值")
LIKELY_NAMES = ("distance", "dist", "length", "km", "w", "距离", "费用", "长度")
ID_NAMES = ("", "id", "no", "index", "edge", "key", "osmid", "编号", "序号")


def choose_cost(is_numeric: Mapping[str, bool], weight: str | None) -> str | None:
    """The name that holds the costs, among all but the two ends. None if every edge costs 1."""
    if weight == UNIT_COSTS:
        return None
    if weight is not None:
        fitting = [name for name in is_numeric if weight == name or plain_name(weight) == plain_name(name)]
        if not fitting:
            raise InputError(unknown("problem.weight", weight, [*is_numeric, UNIT_COSTS]))
        return weight if weight in fitting else fitting[0]
    names = [name for name in is_numeric if plain_name(name) not in ID_NAMES]
    fitting = (
        [name for name in names if plain_name(name) in SURE_NAMES]
        or [name for name in names if plain_name(name) in LIKELY_NAMES]
        or [name for name in names if is_numeric[name]]
    )
    if len(fitting) > 1:
        raise InputError(
            f"several columns could be the cost: {', '.join(fitting)}. Choose one, as in problem.weight={fitting[0]}."
        )
    return fitting[0] if fitting else None


def read_costs(cells: Sequence[str], lines: Sequence[int], path: object) -> np.ndarray:
    costs = np.array(files.read_amounts(cells, lines, path, "cost"))
    if costs.min(initial=0) < 0:
        raise files.FileError(f"the cost {costs.min():g} is negative.", path, lines[costs.argmin()])
    return costs
