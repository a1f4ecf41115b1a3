"""Hill climbing, downhill: move to a better neighbour until there is none, and then start again."""

import math

from search.compiled import inline
from search.dispatch import jit
from search.local.landscape import Dice, Landscape
from search.local.tally import Tally, evaluate, going, improves, note_cost, save_best


@jit
def climb(land: Landscape, dice: Dice, tally: Tally, until: int, steepest: bool, sideways: int, restarts: int) -> None:
    """Scan the moves site by site. Take the first that improves or, if `steepest`, the best of a whole scan."""
    while going(tally, until) and not tally.stuck:
        if tally.evaluated == 0:
            restart(land, dice, tally)
        elif tally.scanned < land.sites():
            degree = land.degree(tally.site)
            while tally.number < degree and tally.evaluated < until:
                consider(land, dice, tally)
                if not steepest and improves(tally.best_change, tally):
                    tally.scanned, tally.number = land.sites(), degree
            if tally.number >= degree:
                tally.site, tally.number, tally.scanned = (tally.site + 1) % land.sites(), 0, tally.scanned + 1
        elif improves(tally.best_change, tally):
            step(land, tally, 0)
        elif tally.best_change <= 0 and tally.sideways < sideways:
            step(land, tally, tally.sideways + 1)
        elif tally.restarts < restarts:
            tally.restarts += 1
            restart(land, dice, tally)
        else:
            tally.stuck = True
    save_best(land, tally)


@inline
def consider(land: Landscape, dice: Dice, tally: Tally) -> None:
    """Evaluate the next move of the scan. Among equally good ones, each has the same chance."""
    change = land.change(land.move(tally.site, tally.number))
    if change <= tally.best_change:
        tally.ties = 1 if change < tally.best_change else tally.ties + 1
        if dice.below(tally.ties) == 0:
            tally.best_change, tally.best_site, tally.best_number = change, tally.site, tally.number
    tally.evaluated, tally.number = tally.evaluated + 1, tally.number + 1


@inline
def step(land: Landscape, tally: Tally, sideways: int) -> None:
    land.make(land.move(tally.best_site, tally.best_number))
    note_cost(tally, land.cost_after(tally.cost, tally.best_change))
    tally.accepted, tally.sideways, tally.scanned, tally.best_change = tally.accepted + 1, sideways, 0, math.inf


@inline
def restart(land: Landscape, dice: Dice, tally: Tally) -> None:
    save_best(land, tally)
    land.scatter(dice)
    evaluate(land, tally)
    land.survey()
    tally.sideways, tally.scanned, tally.best_change = 0, 0, math.inf
