"""Hill climbing, downhill: move to a better neighbour until there is none, and then start again."""

import math

from search.compiled import inline, jit
from search.local.engine.counters import Counters, evaluate, going, improves, note_cost, save_best
from search.local.landscape import Landscape
from search.rng import Rng


@jit
def climb(
    land: Landscape, rng: Rng, counters: Counters, until: int, steepest: bool, sideways: int, restarts: int
) -> None:
    """Scan the moves site by site. Take the first that improves or, if `steepest`, the best of a whole scan."""
    changes = counters.accepted + counters.restarts
    while going(counters, until) and not counters.stuck:
        if counters.evaluated == 0:
            restart(land, rng, counters)
        elif counters.scanned < land.sites():
            scan_site(land, rng, counters, until, steepest)
        elif improves(counters.best_change, counters):
            take_best_move(land, counters)
            counters.sideways = 0
        elif counters.best_change <= 0 and counters.sideways < sideways:
            take_best_move(land, counters)
            counters.sideways += 1
        elif counters.restarts < restarts:  # this is a local optimum
            counters.restarts += 1
            restart(land, rng, counters)
        else:
            counters.stuck = True
        if counters.watched and counters.accepted + counters.restarts > changes:
            break
    save_best(land, counters)


@inline
def scan_site(land: Landscape, rng: Rng, counters: Counters, until: int, steepest: bool) -> None:
    """Look at the moves of one site, as far as the budget goes."""
    degree = land.degree(counters.site)
    while counters.number < degree and counters.evaluated < until:
        consider(land, rng, counters)
        if not steepest and improves(counters.best_change, counters):
            counters.scanned = land.sites()  # that ends the scan
            counters.number = degree
    if counters.number >= degree:
        counters.site = (counters.site + 1) % land.sites()
        counters.number = 0
        counters.scanned += 1


@inline
def consider(land: Landscape, rng: Rng, counters: Counters) -> None:
    """Evaluate the next move of the scan. Among equally good ones, each has the same chance."""
    change = land.change(land.move(counters.site, counters.number))
    if change <= counters.best_change:
        counters.ties = 1 if change < counters.best_change else counters.ties + 1
        if rng.below(counters.ties) == 0:
            counters.best_change = change
            counters.best_site = counters.site
            counters.best_number = counters.number
    counters.evaluated += 1
    counters.number += 1


@inline
def take_best_move(land: Landscape, counters: Counters) -> None:
    land.make(land.move(counters.best_site, counters.best_number))
    note_cost(counters, land.cost_after(counters.cost, counters.best_change))
    counters.accepted += 1
    begin_scan(counters)


@inline
def restart(land: Landscape, rng: Rng, counters: Counters) -> None:
    save_best(land, counters)
    land.scatter(rng)
    evaluate(land, counters)
    land.survey()
    counters.sideways = 0
    begin_scan(counters)


@inline
def begin_scan(counters: Counters) -> None:
    counters.scanned = 0
    counters.best_change = math.inf
