"""What the three loops share: their counters, and keeping the best solution."""

from search.compiled import inline, record
from search.local.engine.landscape import BEST, Landscape


@record
class Counters:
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
def note_cost(counters: Counters, cost: float) -> None:
    """The current solution has this cost. If it is the best so far, it is saved only when it is about to be lost."""
    counters.cost = cost
    if cost < counters.best:
        counters.best, counters.unsaved = cost, True


@inline
def save_best(land: Landscape, counters: Counters) -> None:
    if counters.unsaved:
        land.keep(BEST)
        counters.unsaved = False


@inline
def evaluate(land: Landscape, counters: Counters) -> None:
    counters.evaluated += 1
    note_cost(counters, land.total())


@inline
def improves(change: float, counters: Counters) -> bool:
    """By more than rounding, which could send a descent round in circles."""
    return change < -1e-13 * abs(counters.cost)


@inline
def going(counters: Counters, until: int) -> bool:
    return counters.evaluated < until and counters.best > counters.floor
