"""A stored result is found by its job's id. format_1.json has plans, records and verdicts from the first release."""

import json
from pathlib import Path

import pytest

from experiments.judging import claims
from experiments.judging.evidence import Evidence, first_jobs
from experiments.specs import Plan, fingerprint

SWEEPS = json.loads(Path(__file__).with_name("format_1.json").read_bytes())


@pytest.mark.parametrize("family", SWEEPS)
def test_every_truth_audit_match_and_trace_is_found_and_gives_the_same_verdicts(family):
    stored = SWEEPS[family]
    plan = Plan.from_json(stored["plan"])
    evidence = Evidence.gather(plan, stored["records"])
    used = {job.id for job, _ in evidence.runs + evidence.studies} | {job.id for _, job, _ in evidence.watched}
    used |= {truth.id for _, truth in first_jobs(plan) if truth}
    assert used == set(stored["records"]) and not evidence.missing
    assert [[v.claim, v.subject, v.verdict] for v in claims.check(evidence)] == stored["verdicts"]


def test_the_weight_of_idastar_is_part_of_an_id_only_when_it_is_not_1(plan):
    for config in plan("problem=hanoi strategy=idastar strategy.weight=1,2").configs:
        unweighted = {key: value for key, value in config.settings.items() if key != "weight"}
        key = fingerprint(config.dataset.key, "idastar", unweighted, config.heuristic_key, config.limits)
        assert (config.key == key) == (config.settings["weight"] == 1)
