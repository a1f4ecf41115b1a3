"""What the three loops share: their counters, and keeping the best solution."""

from search.compiled import inline, record
from search.local.landscape import BEST, Landscape


@record
class Tally:
    evaluated: int
    accepted: int
    cost: float  # of the current solution
    best: float
    floor: float  # no solution costs less
    unsaved: bool  # the current solution is the best, and has no copy yet
    stuck: bool
    # Hill climbing: how far its scan has come, and the best move so far.
    site: int
    number: int
    scanned: int
    best_site: int
    best_number: int
    best_change: float
    ties: int
    sideways: int
    restarts: int
    # Annealing, and the genetic algorithm.
    temperature: float
    generation: int
    filled: int


@inline
def note_cost(tally: Tally, cost: float) -> None:
    """The current solution has this cost. If it is the best so far, it is saved only when it is about to be lost."""
    tally.cost = cost
    if cost < tally.best:
        tally.best, tally.unsaved = cost, True


@inline
def save_best(land: Landscape, tally: Tally) -> None:
    if tally.unsaved:
        land.keep(BEST)
        tally.unsaved = False


@inline
def evaluate(land: Landscape, tally: Tally) -> None:
    tally.evaluated += 1
    note_cost(tally, land.total())


@inline
def improves(change: float, tally: Tally) -> bool:
    """By more than rounding, which could send a descent round in circles."""
    return change < -1e-13 * abs(tally.cost)


@inline
def going(tally: Tally, until: int) -> bool:
    return tally.evaluated < until and tally.best > tally.floor
