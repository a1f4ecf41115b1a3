"""Simulated annealing: take a random move if it is downhill, and otherwise with probability exp(-change / T)."""

import math
from typing import NamedTuple

import numpy as np

from search.compiled import Array, compiled
from search.dispatch import jit
from search.local.landscape import Dice, Landscape
from search.local.tally import Tally, evaluate, going, note_cost, save_best

SCHEDULES = ("geometric", "linear", "logarithmic")
GEOMETRIC, LINEAR, LOGARITHMIC = range(len(SCHEDULES))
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
def anneal(land: Landscape, dice: Dice, tally: Tally, until: int, schedule: Schedule, rises: Array) -> None:
    """At temperature 0, `rises` collects the latest uphill changes."""
    if tally.evaluated == 0 and until:
        land.scatter(dice)
        evaluate(land, tally)
        land.survey()
    while going(tally, until):
        stage = tally.evaluated // schedule.stage * schedule.stage
        tally.temperature = temperature = schedule.temperature(stage)
        stop = min(until, stage + schedule.stage)
        while going(tally, stop):
            move = land.random_move(dice)
            change = land.change(move)
            tally.evaluated += 1
            if change > 0:
                if temperature == 0:
                    rises[tally.evaluated % len(rises)] = change
                if change > 15 * temperature or dice.uniform() >= math.exp(-change / temperature):
                    continue
                save_best(land, tally)
            land.make(move)
            tally.accepted += 1
            note_cost(tally, land.cost_after(tally.cost, change))
    save_best(land, tally)


def temperatures(rises: Array, acceptance: float) -> tuple[float, float]:
    """The temperature that takes a mean uphill move with this chance, and one that hardly takes the small ones."""
    rises = rises[(rises > 0) & (rises < np.inf)]
    if not len(rises):
        return 0.0, 0.0
    hot = float(rises.mean()) / -math.log(acceptance)
    return hot, min(hot / 8, float(np.quantile(rises, 0.02)) / 5)
