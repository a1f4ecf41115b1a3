"""Which audits a sweep needs."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from experiments.specs import Config, Job, fingerprint
from search.costs import TOLERANCE

TRUSTING = ("astar", "idastar", "jps", "weighted_astar")  # their guarantees rest on the heuristic
MAX_PATHS = 5  # audited for one configuration


def backward(config: Config) -> bool:
    return config.settings.get("direction") == "backward"


def _subject(config: Config) -> tuple[str, str, bool]:
    return config.dataset.key, config.heuristic_key, backward(config)


def studies(configs: list[Config]) -> Iterator[Job]:
    """An audit for each heuristic, and one for each pair."""
    by_size = sorted(configs, key=lambda config: config.dataset.size)  # the largest set of instances counts
    informed = {_subject(config): config for config in by_size if config.heuristic}
    for subject, config in informed.items():
        yield Job(fingerprint("audit", subject, config.dataset.size), "audit", config)
    for (one, config), (other, rival) in itertools.combinations(informed.items(), 2):
        if backward(config) == backward(rival):
            yield Job(fingerprint("audit_pair", one, other, config.dataset.size), "audit_pair", config, extra=rival)


def follow_ups(runs: list[tuple[Job, dict[str, Any]]]) -> Iterator[Job]:
    """Where a search that trusts its heuristic missed its bound, audit an optimal path: of the easiest instances."""
    missed: dict[str, list[Job]] = {}
    for job, row in runs:
        config = job.config
        trusting = config.strategy in TRUSTING or any("_if_" in name for name in config.promises.get("guarantees", ()))
        if trusting and "optimal_cost" in row and row["status"] in ("solved", "unsolvable", "stuck"):
            least = row["optimal_cost"] * (1 + TOLERANCE) + row["precision"]
            if row.get("cost", math.inf) > least * max(1, (config.settings | config.promises).get("weight", 1)):
                key = fingerprint("audit_path", config.key, job.place, least)
                missed.setdefault(config.key, []).append(Job(key, "audit_path", config, job.place, least))
    for jobs in missed.values():
        yield from sorted(jobs, key=lambda job: job.extra)[:MAX_PATHS]
