"""Follows hill climbing from move to move."""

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
    event: str = ""  # of a climb: start, move, sideways, optimum or restart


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
        moves = counters.accepted
        restarts = counters.restarts
        advance(until)
        if not counters.watched or counters.best >= UNDEFINED:  # as the curve, it begins once a solution has a cost
            return
        if not self.moments:
            self.note("start")
        elif counters.accepted > moves:
            self.note("sideways" if counters.sideways else "move")
        elif counters.restarts > restarts:
            last = self.moments[-1]
            scanned = last.point | {"evaluated": counters.evaluated - 1}  # the restart took one evaluation
            self.moments.append(last._replace(point=scanned, event="optimum"))
            self.note("restart")
        elif counters.stuck:
            self.note("optimum")
        counters.watched = len(self.moments) < MAX_MOVES

    def note(self, event: str) -> None:
        self.moments.append(self.now()._replace(event=event))
