"""Which audits a sweep needs. A stored result is found by its job's id, so the ids must never change."""

import itertools
import math
from collections.abc import Iterator

from experiments.judging.families.paths import solutions
from experiments.judging.promises import (
    ON_HEURISTIC,
    backward,
    guarantees,
    is_own,
    mirrored,
    needs_predecessors,
    weight_of,
)
from experiments.judging.rows import ANSWERED, Runs, estimates_both_ways, has_solution, is_within
from experiments.specs import Config, Job, fingerprint
from search.costs import TOLERANCE

MAX_PATHS = 5  # audited for one configuration
MAX_REVERSED = 20  # the first instances of a dataset, whose predecessors are audited whatever the runs found
MAX_RECOUNTED = 20  # the first instances of a dataset, whose solutions are counted again
MAX_SCENE_SECONDS = 5  # a run that took longer is not made again to be drawn


def _subject(config: Config) -> tuple[str, str, bool]:
    return config.dataset.key, config.heuristic_key, backward(config)


def _audit(config: Config) -> Job:
    return Job(fingerprint("audit", _subject(config), config.dataset.size), "audit", config)


def studies(configs: list[Config]) -> Iterator[Job]:
    """An audit for each heuristic, and one for each pair."""
    by_size = sorted(configs, key=lambda config: config.dataset.size)  # the largest set of instances counts
    informed = {_subject(config): config for config in by_size if config.heuristic}
    yield from map(_audit, informed.values())
    for (one, config), (other, rival) in itertools.combinations(informed.items(), 2):
        if backward(config) == backward(rival):
            yield Job(fingerprint("audit_pair", one, other, config.dataset.size), "audit_pair", config, extra=rival)


def follow_ups(runs: Runs) -> Iterator[Job]:
    by_config: dict[str, Runs] = {}
    for job, row in runs:
        by_config.setdefault(job.config.key, []).append((job, row))
    audited = {_subject(own_runs[0][0].config) for own_runs in by_config.values()}
    for own_runs in by_config.values():
        config = own_runs[0][0].config
        answered = [(job, row) for job, row in own_runs if row["status"] in ANSWERED and has_solution(row)]
        answered.sort(key=lambda run: run[1].get("optimal_cost", math.inf))  # the easiest first
        yield from _path_audits(config, answered)
        if any(estimates_both_ways(row) for _, row in own_runs):
            other_side = mirrored(config)
            if _subject(other_side) not in audited:
                yield _audit(other_side)
            yield from _path_audits(other_side, answered)
        yield from _recounts(config, own_runs)
        yield from _predecessor_audits(config, own_runs, answered)
        yield from _scenes(config, answered)
        yield from _routes(answered)


def _path_audits(config: Config, answered: Runs) -> Iterator[Job]:
    """Where a search that trusts its heuristic missed its bound, audit an optimal path."""
    weights = [weight_of(config, one) for one in guarantees(config) if one.promise in ON_HEURISTIC]
    if not weights:
        return
    weight = max(1, min(weights))
    missed = [(job, row) for job, row in answered if "optimal_cost" in row and not is_within(row, weight)]
    for job, row in missed[:MAX_PATHS]:
        most = row["optimal_cost"] * (1 + TOLERANCE) + row["precision"]  # that an optimal path can cost
        yield Job(fingerprint("audit_path", config.key, job.place, most), "audit_path", config, job.place, most)


def _recounts(config: Config, runs: Runs) -> Iterator[Job]:
    """Where a search counted all the solutions of a small instance, count them again."""
    limit = config.settings.get("depth_limit")
    for job, row in runs:
        if "solutions" in row and job.place < MAX_RECOUNTED and row["expanded"] <= solutions.MAX_PATHS:
            key = fingerprint("count_solutions", config.dataset.key, job.place, limit)
            yield Job(key, "count_solutions", config, job.place, limit)


def _predecessor_audits(config: Config, runs: Runs, answered: Runs) -> Iterator[Job]:
    """Where a user's problem was searched from its goal: on the first instances, and on those that went wrong."""
    if not (needs_predecessors(config) or is_own(config)):
        return
    first = [job for job, row in runs if job.place < MAX_REVERSED and row.get("reversible")]
    missed = [job for job, row in answered if not row.get("optimal") and row.get("reversible")]
    for job in first + missed[:MAX_PATHS]:
        key = fingerprint("audit_predecessors", config.dataset.key, job.place)
        yield Job(key, "audit_predecessors", config, job.place)


def _scenes(config: Config, answered: Runs) -> Iterator[Job]:
    """The mazes that may be counterexamples: the easiest with too dear a path, and with too long a one."""
    if config.dataset.problem != "grid" or not guarantees(config):
        return
    dear = [(job, row) for job, row in answered if not row.get("optimal")]
    long = [(job, row) for job, row in answered if row.get("depth", math.inf) > (row.get("fewest_steps") or math.inf)]
    for job, row in dear[:1] + long[:1]:
        if row["seconds"] <= MAX_SCENE_SECONDS:
            yield job._replace(id=fingerprint("scene", job.id), kind="scene")


def _routes(answered: Runs) -> Iterator[Job]:
    """Where all the goals of a grid are visited, the route on the first instance is drawn."""
    for job, row in answered:
        is_first = job.place == 0 and not job.extra
        if is_first and row.get("visits_all") and row["seconds"] <= MAX_SCENE_SECONDS:
            yield job._replace(id=fingerprint("route", job.id), kind="route")
