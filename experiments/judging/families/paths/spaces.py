"""The states that an audit looks at: whole spaces where they can be listed, else samples, or an optimal path."""

import copy
import time
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from experiments.judging.own_heuristics import Observed, protected
from experiments.judging.promises import backward
from experiments.loading.loader import ObjectLoader
from experiments.specs import Config
from search import heuristics
from search.compiled import Array
from search.formulation import State, has_own
from search.paths import estimators
from search.paths.arrays import listing
from search.paths.arrays.heuristic import is_jitted
from search.paths.judge import MAX_STATES, PARTS, GoOn, list_space, samples
from search.paths.problem import Problem, moves_along
from search.paths.state_graph import Rows, StateGraph

MAX_SPACES = 100  # audited for one heuristic, and no more once MAX_STATES have been
MAX_SAMPLED = 3  # spaces that are too large to list
MISSING = object()


@dataclass
class Space:
    problem: Problem
    graph: StateGraph
    whole: bool = False
    starts: dict[int, Any] = field(default_factory=dict)  # of the instances that it stands for, by place
    fresh: Array | bool = True  # which of its states have not been counted before
    instance: str | None = None  # its name, if the heuristic differs from instance to instance


@dataclass
class Group:
    """Instances that share a space. `problem` is the first."""

    problem: Problem
    starts: dict[int, Any] = field(default_factory=dict)  # by place
    varying: set[str] = field(default_factory=set)  # the attributes in which they differ, such as the start

    def add(self, place: int, problem: Problem) -> None:
        self.starts[place] = problem.starts()
        first = vars(self.problem)
        other = vars(problem)
        for name in (first.keys() | other.keys()) - self.varying:
            if not _equal(first.get(name, MISSING), other.get(name, MISSING)):
                self.varying.add(name)


class Survey:
    """The values of some heuristics on the spaces of a dataset. Iterate over it, and then read `complete`."""

    def __init__(self, configs: list[Config], loader: ObjectLoader, go_on: GoOn, seconds: float) -> None:
        self.configs = configs
        self.loader = loader
        self.go_on = go_on
        self.seconds = seconds  # that are left for calls of Python heuristics
        self.complete = True  # whether every state of every instance has its values
        self.changed_problem = False  # whether a heuristic did
        self._read: set[str] = set()  # the watched attributes that a heuristic has read
        self._counted: set[object] = set()

    def __iter__(self) -> Iterator[tuple[Space, list[Array]]]:
        states = sampled = 0
        for group in self._groups():
            if states >= MAX_STATES or sampled == MAX_SAMPLED:
                self.complete = False
                return
            graph = list_space(group.problem, self.go_on)
            if graph:
                states += len(graph.states)
                yield from self._whole(group, graph)
            else:
                sampled += 1
                self.complete = False
                for space in _samples(group.problem, self.go_on):
                    yield space, self.estimates(space)

    def _searched(self, problem: Problem) -> Problem:
        """The problem as the heuristics see it."""
        return problem.reversed() if backward(self.configs[0]) else problem

    def _groups(self) -> list[Group]:
        groups: dict[Any, Group] = {}
        for place, instance in enumerate(self.loader.instances(self.configs[0].dataset)):
            problem = self._searched(instance.problem)
            key = (type(problem), problem.space_key()) if has_own(problem, "space_key") else place
            if (key not in groups and len(groups) == MAX_SPACES) or not self.go_on():
                self.complete = False
                break
            groups.setdefault(key, Group(problem)).add(place, problem)
        return list(groups.values())

    def _whole(self, group: Group, graph: StateGraph) -> Iterator[tuple[Space, list[Array]]]:
        """The first instance stands for all, unless a heuristic reads something in which they differ."""
        space = Space(group.problem, graph, True, group.starts)
        self._read.clear()
        values = self.estimates(space, group.varying)
        if not self._read:
            yield self._counted_once(space, values)
            return
        for number, (place, starts) in enumerate(group.starts.items()):
            if number == MAX_SPACES or (number and not self._has_time()):
                self.complete = False
                return
            instance = self.loader.instance(self.configs[0].dataset, place)
            space = Space(self._searched(instance.problem), graph, True, {place: starts}, instance=instance.name)
            yield self._counted_once(space, self.estimates(space) if number else values)

    def _has_time(self) -> bool:
        return self.seconds > 0 and self.go_on()

    def _counted_once(self, space: Space, values: list[Array]) -> tuple[Space, list[Array]]:
        """A space that comes again with the same values is not counted again."""
        graph = space.graph
        if has_own(space.problem, "space_key"):
            contents: object = space.problem.space_key(), *(hash(h.tobytes()) for h in values)
        else:  # each instance lists the space anew, in an order of its own
            contents = _contents(graph, values)
        space.fresh = contents not in self._counted
        self._counted.add(contents)
        return space, values

    def estimates(self, space: Space, watched: Set[str] = frozenset()) -> list[Array]:
        """For each heuristic, h at each state, or NaN where time ran out."""
        values = [self._estimates(config, space, watched) for config in self.configs]
        self.complete &= not any(np.isnan(h).any() for h in values)
        return values

    def _estimates(self, config: Config, space: Space, watched: Set[str]) -> Array:
        graph = space.graph
        heuristic = heuristics.find(space.problem, self.loader.heuristic(config, space.problem))
        if heuristic is heuristics.zero or isinstance(heuristic, estimators.Compiled):
            problem = _watching(space.problem, watched - {"start"}, self._read)  # these read only the start's size
            return estimators.estimates(problem, heuristic, graph.states)
        problem = _watching(space.problem, watched, self._read)
        deadline = time.monotonic() + self.seconds

        def go_on() -> bool:
            return self.go_on() and time.monotonic() < deadline

        is_worth_compiling = is_jitted(heuristic) and len(graph.states) > PARTS[0]
        encoding = space.problem.compile(space.problem.usual_order, undo=True) if is_worth_compiling else None
        with protected(config, problem) as snapshot:
            if encoding and encoding.cells:
                values = listing.estimates(problem, heuristic, encoding, graph.states, go_on)
            else:
                values = _as_python(problem, heuristic, graph.states, go_on)
        self.changed_problem |= bool(snapshot and snapshot.changed)
        self.seconds = deadline - time.monotonic()
        return np.append(values, np.full(len(graph.states) - len(values), np.nan))


def _as_python(problem: Problem, heuristic: heuristics.Heuristic, states: Sequence[State], go_on: GoOn) -> Array:
    """h at each state, as far as time allows."""
    estimate = Observed(heuristics.checked(heuristic))
    values = []
    for number, state in enumerate(states):
        if number % 16 == 0 and not go_on():
            break
        values.append(float(estimate(problem, state)))
    estimate.require_steady(problem)
    return np.array(values)


def _contents(graph: StateGraph, values: list[Array]) -> object:
    """Equal for the same states with the same figures, in whatever order they are listed."""
    figures = [graph.cost_to_goal, *values]
    if not isinstance(graph.states, Rows):
        return len(graph.costs), frozenset(zip(graph.states, *(array.tolist() for array in figures), strict=True))
    rows = graph.states.array
    order = np.argsort(np.ascontiguousarray(rows).view(f"V{rows[0].nbytes}").ravel())
    return len(graph.costs), *(hash(array[order].tobytes()) for array in (rows, *figures))


def _equal(one: Any, other: Any) -> bool:
    """False where that is hard to tell, as for arrays."""
    try:
        return one is other or (one == other) is True
    except ValueError:
        return False


def _watching(problem: Problem, names: Set[str], read: set[str]) -> Problem:
    """A copy of the problem that notes in `read` which of these attributes are read."""
    if not names:
        return problem

    def watch(name: str) -> property:
        def get(this: Problem) -> Any:
            read.add(name)
            return vars(this)[name] if name in vars(this) else getattr(problem, name)

        return property(get, lambda this, value: vars(this).update({name: value}))

    kind = type(problem)
    watched = copy.copy(problem)
    object.__setattr__(watched, "__class__", type(kind.__name__, (kind,), {name: watch(name) for name in names}))
    return watched


def _samples(problem: Problem, go_on: GoOn) -> Iterator[Space]:
    seen: set[State] = set()
    for graph in samples(problem, go_on):
        yield Space(problem, graph, fresh=np.array([state not in seen for state in graph.states]))
        seen.update(graph.states)


def optimal_path(problem: Problem, path: list[State], goal: State) -> Space:
    """The states of an optimal path, and beside them a goal that a run reached."""
    costs = np.array([cost for _, _, cost in moves_along(problem, path)], float)
    last = len(path) - 1
    states = path if goal in path else [*path, goal]
    goals = np.arange(last, len(states))
    graph = StateGraph(states, states.index, goals, np.arange(last), np.arange(last) + 1, costs)
    graph.cost_to_goal = np.append(costs[::-1].cumsum()[::-1], np.zeros(len(goals)))
    return Space(problem, graph)
