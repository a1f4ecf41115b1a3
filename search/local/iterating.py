"""Iterated local search: descend to a local optimum, kick it, descend again, and keep the result if it is good."""

import math
from typing import NamedTuple

from search.compiled import inline, jit
from search.local.agenda import Agenda
from search.local.engine.counters import Counters, evaluate, going, improves, make_if_better, note_cost, save_best
from search.local.landscape import BEST, Landscape
from search.rng import Rng

SHAKE = 40  # the kick that begins a new round is so many times as strong


class Rules(NamedTuple):
    strength: int  # the changes in a kick
    tolerance: float  # how much worse than the round's best a local optimum may be, as a share of that
    patience: int  # a round ends after so many kicks in a row that do not improve on its best
    budget: int  # of evaluations. A chain may go past a pause, but not past this


@jit
def iterate(land: Landscape, rng: Rng, counters: Counters, until: int, agenda: Agenda, rules: Rules) -> None:
    """Home is the local optimum that the search goes on from."""
    events = counters.optima + counters.kicks
    while going(counters, until):
        if counters.evaluated == 0:
            begin(land, rng, counters, agenda)
        elif has_moves_to_try(land, counters, agenda):
            descend_a_step(land, counters, agenda, rules.budget)
        elif counters.optima == counters.kicks:
            note_local_optimum(land, counters)
        else:
            strength = rules.strength
            if counters.failures >= rules.patience:
                start_round(land, counters)
                strength *= SHAKE
            elif is_acceptable(counters, rules.tolerance):
                accept(land, counters)
            else:
                land.go_home()
            kick(land, rng, counters, agenda, strength)
        if counters.watched and counters.optima + counters.kicks > events:
            break
    save_best(land, counters)


@inline
def begin(land: Landscape, rng: Rng, counters: Counters, agenda: Agenda) -> None:
    land.construct(rng)
    evaluate(land, counters)
    land.survey()
    agenda.wake_all()
    counters.round_best = math.inf
    counters.best_optimum = math.inf


@inline
def has_moves_to_try(land: Landscape, counters: Counters, agenda: Agenda) -> bool:
    if counters.number < counters.degree or agenda.has_sites():
        return True
    return land.is_thorough() and counters.scanned < land.sites()


@inline
def descend_a_step(land: Landscape, counters: Counters, agenda: Agenda, budget: int) -> None:
    """Try the next move of the site in hand, or turn to the next site."""
    if counters.number < counters.degree:
        move = land.move(counters.site, counters.number)
        counters.number += 1
        if make_if_better(land, counters, agenda, move, budget):
            counters.degree = 0  # the site has other moves now
            counters.scanned = 0
    elif agenda.has_sites():
        counters.site = agenda.take_oldest()
        counters.degree = land.degree(counters.site)
        counters.number = 0
        counters.scanned += 1
    else:  # a move may have helped a site that it did not wake
        agenda.wake_all()


@inline
def note_local_optimum(land: Landscape, counters: Counters) -> None:
    save_best(land, counters)
    counters.optima += 1
    counters.best_optimum = counters.best
    counters.failures += 1
    if improves(counters.cost - counters.round_best, counters):
        counters.round_best = counters.cost
        counters.failures = 0


@inline
def is_acceptable(counters: Counters, tolerance: float) -> bool:
    return counters.cost <= counters.round_best + tolerance * abs(counters.round_best)


@inline
def accept(land: Landscape, counters: Counters) -> None:
    land.make_home()
    counters.home_cost = counters.cost
    counters.accepted += 1


@inline
def start_round(land: Landscape, counters: Counters) -> None:
    """From the best solution of all. The next local optimum is accepted, whatever it costs."""
    land.take(BEST)
    land.survey()
    land.make_home()
    counters.home_cost = counters.best
    counters.round_best = math.inf
    counters.restarts += 1


@inline
def kick(land: Landscape, rng: Rng, counters: Counters, agenda: Agenda, strength: int) -> None:
    note_cost(counters, land.kick(rng, strength, counters.home_cost, agenda))
    counters.evaluated += 1
    counters.kicks += 1
    counters.scanned = 0
