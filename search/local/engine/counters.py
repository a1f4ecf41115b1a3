"""What the loops share: their counters, and keeping the best solution."""

from search.compiled import inline, record
from search.costs import ROUNDING
from search.local.agenda import Agenda
from search.local.landscape import BEST, Landscape, Move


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
    watched: bool  # a trace wants a pause after each move and each restart, or each kick and local optimum
    # Iterated local search. It also uses `site`, `number`, `scanned` and `restarts`.
    kicks: int
    optima: int  # the descents that have ended
    failures: int  # kicks since the round's best
    round_best: float
    best_optimum: float  # `best`, when the latest descent ended
    degree: int  # of the site
    home_cost: float
    # Annealing.
    temperature: float
    # The genetic algorithm.
    generation: int
    filled: int  # how many of this generation there are so far


@inline
def note_cost(counters: Counters, cost: float) -> None:
    """The current solution has this cost. If it is the best so far, it is saved only when it is about to be lost."""
    counters.cost = cost
    if cost < counters.best:
        counters.best = cost
        counters.unsaved = True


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
    return change < -ROUNDING * abs(counters.cost)


@inline
def make_if_better(land: Landscape, counters: Counters, agenda: Agenda, move: Move, budget: int) -> bool:
    """Evaluate a move. If it improves, make it and wake the sites that it disturbs."""
    change, evaluations = land.probe(move, budget - counters.evaluated)
    counters.evaluated += evaluations
    if not improves(change, counters):
        return False
    land.make_and_wake(move, agenda)
    note_cost(counters, land.cost_after(counters.cost, change))
    return True


@inline
def going(counters: Counters, until: int) -> bool:
    """Whether the loop has evaluations left before its pause, and a better solution may exist."""
    return counters.evaluated < until and counters.best > counters.floor
