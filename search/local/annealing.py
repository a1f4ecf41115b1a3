"""Simulated annealing: take a random move if it is downhill, and otherwise with probability exp(-change / T)."""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled, jit
from search.local.engine.counters import Counters, evaluate, going, note_cost, save_best
from search.local.landscape import UNDEFINED, Landscape
from search.rng import Rng

SCHEDULES = ("geometric", "linear", "logarithmic")
GEOMETRIC, LINEAR, LOGARITHMIC = range(len(SCHEDULES))
HOPELESS = 15  # a change of so many temperatures has a chance of 3e-7, which is not worth a random number
STAGES = 2000  # of constant temperature, in a run


@compiled
class Schedule(NamedTuple):
    """Cooling from `hot` to `cold` as the progress goes from 0 to 1."""

    kind: int
    hot: float
    cold: float
    origin: float  # the progress is (evaluations - origin) * pace
    pace: float
    stage: int  # in evaluations

    def temperature(self, evaluated: int) -> float:
        progress = min(max((evaluated - self.origin) * self.pace, 0.0), 1.0)
        if self.kind == LINEAR or self.cold == 0:
            return self.hot + (self.cold - self.hot) * progress
        if self.kind == GEOMETRIC:
            return self.hot * (self.cold / self.hot) ** progress
        return self.hot / (1 + (self.hot / self.cold - 1) * math.log1p(STAGES * progress) / math.log1p(STAGES))


@jit
def anneal(land: Landscape, rng: Rng, counters: Counters, until: int, schedule: Schedule, rises: Array) -> None:
    """At temperature 0, `rises` collects the latest uphill changes."""
    if counters.evaluated == 0 and until:
        land.scatter(rng)
        evaluate(land, counters)
        land.survey()
    while going(counters, until):
        stage = counters.evaluated // schedule.stage * schedule.stage
        counters.temperature = temperature = schedule.temperature(stage)
        stop = min(until, stage + schedule.stage)
        while going(counters, stop):
            move = land.random_move(rng)
            change = land.change(move)
            counters.evaluated += 1
            if change > 0:
                if temperature == 0:
                    rises[counters.evaluated % len(rises)] = change
                if change > HOPELESS * temperature or rng.uniform() >= math.exp(-change / temperature):
                    continue
                save_best(land, counters)
            land.make(move)
            counters.accepted += 1
            note_cost(counters, land.cost_after(counters.cost, change))
    save_best(land, counters)


def temperatures(rises: Array, acceptance: float) -> tuple[float, float]:
    """The temperature that takes a mean uphill move with this chance, and one that hardly takes the small ones."""
    rises = rises[(rises > 0) & (rises < UNDEFINED)]
    if not len(rises):
        return 0.0, 0.0
    hot = float(rises.mean()) / -math.log(acceptance)
    return hot, min(hot / 8, float(np.quantile(rises, 0.02)) / 5)
