"""Follows hill climbing from move to move, and iterated local search from kick to kick."""

import copy
from collections.abc import Callable
from typing import NamedTuple

from search.local.engine.counters import Counters
from search.local.landscape import UNDEFINED, Solution

MAX_MOVES = 400


class Moment(NamedTuple):
    """How a search stands: the figures of a point of its curve, and its solutions."""

    point: dict[str, float]
    current: Solution
    best: Solution
    event: str = ""  # one of the recorder's EVENTS


class Climbs:
    """While `counters.watched` is set, the loop pauses after each move and each restart."""

    def __init__(self, counters: Counters, now: Callable[[], Moment]) -> None:
        self.counters = counters
        self.now = now
        self.moments: list[Moment] = []
        counters.watched = True

    def follow(self, advance: Callable[[int], None], until: int) -> None:
        """Call `advance(until)`, and note what it did."""
        counters = self.counters
        before = copy.copy(counters)
        advance(until)
        if counters.watched and counters.best < UNDEFINED:  # as the curve, it begins once a solution has a cost
            self.note_changes(before)
            counters.watched = len(self.moments) < MAX_MOVES

    def note_changes(self, before: Counters) -> None:
        counters = self.counters
        if not self.moments:
            self.note("start")
        elif counters.accepted > before.accepted:
            self.note("sideways" if counters.sideways else "move")
        elif counters.restarts > before.restarts:
            last = self.moments[-1]
            scanned = last.point | {"evaluated": counters.evaluated - 1}  # the restart took one evaluation
            self.moments.append(last._replace(point=scanned, event="optimum"))
            self.note("restart")
        elif counters.stuck:
            self.note("optimum")

    def note(self, event: str) -> None:
        self.moments.append(self.now()._replace(event=event))


class Kicks(Climbs):
    """That loop pauses at each local optimum, and after each kick."""

    def note_changes(self, before: Counters) -> None:
        counters = self.counters
        if not self.moments:
            self.note("first")
        elif counters.optima > before.optima:
            self.note("descend")
        elif counters.restarts > before.restarts:
            self.note("round")
        elif counters.accepted > before.accepted:
            self.note("accept")
        elif counters.kicks > before.kicks:
            self.note("reject")
