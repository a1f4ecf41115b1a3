"""The Towers of Hanoi as a search through placings of the disks."""

import functools
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from search.compiled import implements, int64
from search.compiled.packing import Code
from search.errors import InputError, require_int
from search.instances import Drawn, Instance
from search.paths.estimators import Compiled
from search.paths.problem import Move, Reversible
from search.paths.space import Encoding, Estimator, Space

PEGS = "ABCD"
MAX_DISKS = 30


@implements(Space)
class Pegs(NamedTuple):
    """Two bits a disk, the smallest lowest. Action 4 * a + b moves from peg a to peg b."""

    pegs: int
    ones: int  # the low bit of every disk
    goal: int

    def actions(self, state: int, last: int) -> range:
        return range(4 * self.pegs)

    def top(self, state: int, peg: Any) -> int:
        """The low bit of the smallest disk on a peg. An empty peg has a disk larger than all."""
        elsewhere = state ^ peg * self.ones
        here = ~(elsewhere | elsewhere >> 1) & self.ones | 1 << 62
        return here & -here

    def applicable(self, state: int, action: int) -> bool:
        return action & 3 < self.pegs and self.top(state, int64(action) >> 2) < self.top(state, int64(action) & 3)

    def result(self, state: int, action: int) -> Code:
        source, target = int64(action) >> 2, int64(action) & 3
        return state ^ (source ^ target) * self.top(state, source)

    def is_goal(self, state: int) -> bool:
        return state == self.goal


@implements(Estimator)
class MisplacedDisks(NamedTuple):
    disks: int

    def estimate(self, space: Pegs, state: int) -> int:
        count = 0
        for disk in range(self.disks):
            count += (state ^ space.goal) >> 2 * disk & 3 != 0
        return count

    def ceiling(self) -> int:
        return self.disks


HEURISTICS = {"misplaced": Compiled(lambda hanoi, encoding: MisplacedDisks(hanoi.size))}


def _lettered(states: list[Any], pegs: str) -> list[str]:
    """States as they are typed, such as AAB, 112 or (1,1,2). Numbers count from 1, unless one of them is 0."""
    typed = ["" if state is None else re.sub(r"[][(),，'\s]", "", str(state)).upper() for state in states]
    first = 0 if "0" in "".join(typed) else 1
    numbers = "".join(str(first + place) for place in range(len(pegs)))
    lettered = [state.translate(str.maketrans(numbers, pegs)) for state in typed]
    for given, state in zip(typed, lettered, strict=True):
        if set(state) - set(pegs):
            names = f"{', '.join(pegs)} or {', '.join(numbers)}"
            raise InputError(f"'{given}' must name a peg, {names}, for each of its {len(given)} disks.")
    return lettered


class Hanoi(Reversible):
    """A state names the peg of each disk, smallest first: "AAA". The action "A>C" moves the top disk of A to C."""

    heuristics = HEURISTICS
    usual_heuristic = "misplaced"

    def __init__(self, size: int = 3, pegs: int = 3, start: Any = None, goal: Any = None) -> None:
        self.pegs = PEGS[: require_int("problem.pegs", pegs, 3, 4)]
        start, goal = _lettered([start, goal], self.pegs)
        if start and goal and len(start) != len(goal):
            raise InputError(f"The start has {len(start)} disks, and the goal has {len(goal)}.")
        self.size = require_int("problem.size", len(start or goal) or size, 1, MAX_DISKS)
        self.start = start or "A" * self.size
        self.goal = goal or self.pegs[-1] * self.size

    def __repr__(self) -> str:
        return f"Hanoi(pegs={len(self.pegs)}, start='{self.start}', goal='{self.goal}')"

    def successors(self, state: str) -> Iterable[Move]:
        tops = {peg: (state + peg).index(peg) for peg in self.pegs}
        for source, disk in tops.items():
            for target in self.pegs:
                if disk < tops[target]:
                    yield f"{source}>{target}", state[:disk] + target + state[disk + 1 :], 1

    def predecessors(self, state: str) -> Iterable[Move]:
        """The disk goes back: "C>A" for "A>C"."""
        return [(action[::-1], previous, 1) for action, previous, _ in Hanoi.successors(self, state)]

    def reversed(self) -> "Hanoi":
        return Hanoi(self.size, len(self.pegs), self.goal, self.start)

    def known_optimum(self) -> tuple[float, str] | None:
        if len(set(self.start)) == len(set(self.goal)) == 1 and self.start != self.goal:
            return fewest_moves(self.size, len(self.pegs)), "Frame-Stewart formula"
        return None

    def compile(self, order: str, undo: bool) -> Encoding:
        def encode(state: str) -> int:
            return sum(PEGS.index(peg) << 2 * disk for disk, peg in enumerate(state))

        return Encoding(
            Pegs(pegs=len(self.pegs), ones=encode("B" * self.size), goal=encode(self.goal)),
            encode,
            lambda code: "".join(PEGS[code >> 2 * disk & 3] for disk in range(self.size)),
            widest=16,
            action_type="u1",
            unit_costs=True,
            max_step_cost=1,
            label=lambda actions: [f"{PEGS[action >> 2]}>{PEGS[action & 3]}" for action in actions.tolist()],
        )

    def space_key(self) -> Hashable:
        return self.pegs, self.goal

    def state_count(self) -> int:
        return int(len(self.pegs) ** self.size)


@functools.cache
def fewest_moves(disks: int, pegs: int) -> int:
    """To move a tower. With four pegs: park k disks, move the rest with three pegs, and fetch the k (Bousch, 2014)."""
    if pegs == 3 or disks < 2:
        return int(2**disks - 1)
    return min(2 * fewest_moves(k, 4) + fewest_moves(disks - k, 3) for k in range(1, disks))


def instances(
    count: int | None, seed: int, size: int = 3, pegs: int = 3, start: Any = None, goal: Any = None
) -> Sequence[Instance]:
    """The classic tower, a typed start, or random ones with `start=random`."""
    if start != "random":
        return [Instance("1", Hanoi(size, pegs, start, goal))]
    hanoi = Hanoi(size, pegs, None, goal)
    return Drawn(count, seed, lambda rng, _: Hanoi(size, pegs, "".join(rng.choice([*hanoi.pegs], hanoi.size)), goal))
