"""Lists a problem's states by its plain rules, to judge the strategies and heuristics by."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from search.errors import Unsuitable
from search.formulation import checked_state, has_own
from search.paths.arrays.listing import parts
from search.paths.arrays.problem import ArrayProblem
from search.paths.problem import Problem, checked_moves
from search.paths.state_graph import StateGraph, distances

MAX_STATES = 2**20  # the largest space that is listed
MOVES_PER_STATE = 16  # and it may have this many times as many moves
PARTS = (2**10, 2**15, MAX_STATES)

GoOn = Callable[[], bool]  # asked now and then during long work, which ends early if it says no


def explore(problem: Problem, sizes: Sequence[int], go_on: GoOn) -> Iterator[StateGraph]:
    """List states breadth-first from the start. Yield the part so far as it passes each size, or else the whole."""
    if isinstance(problem, ArrayProblem) and (encoding := problem.compile(problem.usual_order, undo=True)):
        small = next(_as_python(problem, PARTS[:1], go_on))  # a small space is not worth compiling for
        return iter([small]) if small.whole else parts(problem, encoding, sizes, MOVES_PER_STATE, go_on)
    return _as_python(problem, sizes, go_on)


def _as_python(problem: Problem, sizes: Sequence[int], go_on: GoOn) -> Iterator[StateGraph]:
    states = list(problem.starts())
    sizes = list(sizes)
    numbers = {checked_state(state): number for number, state in enumerate(states)}
    goals = array("i")
    tails = array("i")
    heads = array("i")
    costs = array("d")

    def graph(listed: int) -> StateGraph:
        arrays = np.array(goals, int), np.array(tails), np.array(heads), np.array(costs)
        return StateGraph(states[:], numbers.__getitem__, *arrays, edge=np.arange(listed, len(states)))

    for tail, state in enumerate(states):
        if problem.is_goal(state):
            goals.append(tail)
        moves = list(islice(checked_moves(state, problem.successors(state)), MAX_STATES))
        if len(moves) == MAX_STATES:  # they may never end
            yield graph(tail)
            return
        for _, child, cost in moves:
            head = numbers.setdefault(child, len(states))
            if head == len(states):
                states.append(child)
            tails.append(tail)
            heads.append(head)
            costs.append(cost)
        stop = tail % 16 == 0 and not go_on()
        if stop or len(states) > sizes[0] or len(tails) > MOVES_PER_STATE * sizes[0]:
            yield graph(tail + 1)
            del sizes[0]
            if stop or not sizes:
                return
    yield graph(len(states))


_latest: dict[Any, tuple[Problem, StateGraph]] = {}  # the last whole space. Its problem keeps the key's ids alive


def around_start(problem: Problem, go_on: GoOn = lambda: True) -> Iterator[StateGraph]:
    """Ever larger parts of the space, which may be infinite. The last is the whole, if that has at most MAX_STATES."""
    key = type(problem), problem.space_key()
    if key in _latest:
        graphs: Iterable[StateGraph | None] = [_latest[key][1]]
    elif has_own(problem, "state_graph"):
        graphs = [problem.state_graph(MAX_STATES)]
    else:
        graphs = explore(problem, _sizes(problem.state_count()), go_on)
    for graph in filter(None, graphs):
        if graph.whole:
            _latest.clear()
            _latest[key] = problem, graph
        yield graph


def _sizes(count: float | None) -> Sequence[int]:
    """The parts worth listing, of a space with this many states."""
    if not count:
        return PARTS
    return [MAX_STATES] if count <= MAX_STATES else PARTS[:2]


def list_space(problem: Problem, go_on: GoOn = lambda: True) -> StateGraph | None:
    return next((graph for graph in around_start(problem, go_on) if graph.whole), None)


def samples(problem: Problem, go_on: GoOn = lambda: True) -> Iterator[StateGraph]:
    """Of a space too large to list: the part around the goal if that can be found, and the part around the start."""
    with suppress(Unsuitable):
        backward = problem.reversed()
        near = next(explore(backward, PARTS[1:], go_on))
        goals = np.arange(len(backward.starts()))
        true = distances(near.matrix(near.costs), goals)
        part = StateGraph(near.states, near.number, goals, near.heads, near.tails, near.costs, near.edge)
        part.cost_to_goal = np.where(true <= true[near.edge].min(initial=np.inf), true, np.nan)
        yield part
    yield next(explore(problem, PARTS[1:], go_on))
