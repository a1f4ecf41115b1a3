"""The judge's work on a user's compiled code: listing a space, and estimating its states. No search shares this."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, int64, jit, record, zeroed
from search.compiled.packing import Code, scrambled, set_state, slot_of, state_of
from search.formulation import State
from search.heuristics import Heuristic, zero
from search.paths.arrays.agreement import Agreement
from search.paths.arrays.heuristic import own_estimate
from search.paths.arrays.numbers import FixedNumbers
from search.paths.arrays.rules import OwnRules
from search.paths.estimators import estimate_codes
from search.paths.problem import Problem
from search.paths.space import Encoding
from search.paths.state_graph import Rows, StateGraph

SLICE = 2**12  # states, between two looks at the clock


@record
class Counts:
    states: int
    listed: int  # states whose moves are known
    moves: int


@compiled
class Listing(NamedTuple):
    """States are numbered as they are met. Move i leads from `tails[i]` to `heads[i]`."""

    nodes: Array  # each has a `state`, and whether it `is_goal`
    slots: Array  # a hash table of the states' numbers, plus 1
    tails: Array
    heads: Array
    costs: Array
    counts: Counts

    def number(self, state: Code) -> int:
        """A state that is new gets the next."""
        slot = int64(slot_of(scrambled(state), self.slots))
        while self.slots[slot] and state_of(self.nodes[self.slots[slot] - 1]) != state:
            slot = (slot + 1) % len(self.slots)
        if not self.slots[slot]:
            set_state(self.nodes[self.counts.states], state)
            self.counts.states += 1
            self.slots[slot] = self.counts.states
        return self.slots[slot] - 1


@jit
def _list_more(listing: Listing, rules: OwnRules, most_states: int, most_moves: int) -> bool:
    """Breadth-first from the first node, for one slice. Returns whether the part is complete."""
    counts = listing.counts
    listing.number(state_of(listing.nodes[0]))
    for tail in range(counts.listed, counts.listed + SLICE):
        state = state_of(listing.nodes[tail])
        listing.nodes[tail].is_goal = rules.is_goal(state)
        for action in rules.actions(state, 0):
            listing.tails[counts.moves] = tail
            listing.heads[counts.moves] = listing.number(rules.result(state, action))
            listing.costs[counts.moves] = rules.cost(state, action)
            counts.moves += 1
        counts.listed += 1
        if counts.listed == counts.states or counts.states > most_states or counts.moves > most_moves:
            return True
    return False


def parts(
    problem: Problem, encoding: Encoding, sizes: Sequence[int], moves_per_state: int, go_on: Callable[[], bool]
) -> Iterator[StateGraph]:
    """What `judge.explore` yields, for an `ArrayProblem`."""
    (start,) = problem.starts()
    listing = _with_room(encoding, sizes[-1], moves_per_state * sizes[-1], len(sizes))
    listing.nodes["state"][0] = encoding.encode(start)
    agreement = Agreement(problem, zero, encoding, None)
    agreement.check_a_walk()
    for size in sizes:
        is_complete = False
        with agreement.explaining():
            while not is_complete:
                is_complete = _list_more(listing, encoding.space, size, moves_per_state * size)
                if not go_on():
                    break
        graph = _graph(listing, len(start))
        agreement.check_some(graph.states)
        agreement.check_some(Rows(np.asarray(graph.states)[graph.goals], FixedNumbers))
        yield graph
        if graph.whole or not is_complete:
            return


def _with_room(encoding: Encoding, states: int, moves: int, part_count: int) -> Listing:
    """Each part may go past its limits by one state's moves. Pages that are never written take no memory."""
    margin = part_count * encoding.widest
    return Listing(
        nodes=zeroed(states + margin, np.dtype([("state", encoding.state_type), ("is_goal", "?")], align=True)),
        slots=np.zeros(2 * (states + margin), "i4"),
        tails=np.empty(moves + margin, "i4"),
        heads=np.empty(moves + margin, "i4"),
        costs=np.empty(moves + margin),
        counts=Counts(),
    )


def _graph(listing: Listing, size: int) -> StateGraph:
    counts = listing.counts
    nodes = listing.nodes[: counts.states]
    rows = nodes["state"].view("<i2")[:, :size]

    def number(state: State) -> int:
        return int(np.flatnonzero((rows == state).all(axis=1))[0])

    return StateGraph(
        Rows(rows, FixedNumbers),
        number,
        goals=np.flatnonzero(nodes["is_goal"]),
        tails=listing.tails[: counts.moves],
        heads=listing.heads[: counts.moves],
        costs=listing.costs[: counts.moves],
        edge=np.arange(counts.listed, counts.states),
    )


def estimates(
    problem: Problem, heuristic: Heuristic, encoding: Encoding, states: Sequence[State], go_on: Callable[[], bool]
) -> Array:
    """A `@search.jit` heuristic at each state, as far as time allows."""
    estimator = own_estimate(heuristic, problem, encoding)
    agreement = Agreement(problem, heuristic, encoding, estimator)
    agreement.rules = None  # the listing has checked them
    agreement.check_some(states)
    codes = encoding.encode_all(states) if encoding.encode_all else [encoding.encode(state) for state in states]
    values = [np.empty(0)]
    with agreement.explaining():
        for first in range(0, len(codes), SLICE):
            if not go_on():
                break
            values.append(estimate_codes(encoding, estimator, codes[first : first + SLICE]))
    return np.concatenate(values)
