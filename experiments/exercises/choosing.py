"""Draws instances until one makes a good question: short enough to work by hand, and different for each strategy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from experiments.exercises.kind import Draft, Kind
from experiments.specs import Config
from search import InputError, solve
from search.instances import generator

FIRST_TRIES = 250  # for the first question, so that a request that cannot be met is soon refused
LATER_TRIES = 2500  # for each of the others


class Chosen(NamedTuple):
    draft: Draft
    results: list[Any]  # of each config, with its trace


def choose(kind: Kind, configs: Sequence[Config], count: int, seed: int) -> list[Chosen]:
    """No two are the same, and a smaller set is the start of a larger one."""
    chosen: dict[str, Chosen] = {}  # by the text of its file
    faults: Counter[str] = Counter()
    tried = 0
    for number in range(1, count + 1):
        rng = generator(seed, number)
        for _ in range(LATER_TRIES if chosen else FIRST_TRIES):
            draft = kind.draw(rng)
            tried += 1
            if draft.file in chosen:
                faults["the question had been set already"] += 1
                continue
            results = [_search(kind, config, draft) for config in configs]
            found = list(_faults(kind, configs, results))
            if not found:
                chosen[draft.file] = Chosen(draft, results)
                break
            faults.update(found)
        else:
            fault, times = faults.most_common(1)[0]
            outcome = f"Only {len(chosen)} of {count} questions were found" if chosen else "No question was found"
            raise InputError(f"{outcome}: on {times:,} of {tried:,} random instances, {fault}. {kind.advice}")
    return list(chosen.values())


def _search(kind: Kind, config: Config, draft: Draft) -> Any:
    limits = {"expanded": kind.max_steps}
    return solve(draft.problem, config.strategy, config.heuristic, limits=limits, trace=True, **config.settings)


def _faults(kind: Kind, configs: Sequence[Config], results: Sequence[Any]) -> Iterator[str]:
    orders = {}
    for config, result in zip(configs, results, strict=True):
        if fault := kind.fault(config, result):
            yield fault
        orders[config.label] = kind.order(result)
    for one, other in combinations(orders, 2):
        if orders[one] == orders[other]:
            yield f"{one} and {other} took the nodes in the same order"
