"""Claims from the textbook, checked against a sweep. Each module's `check(evidence)` yields its verdicts."""

from experiments.judging.claims import andor, effort, games, heuristics, optimality, predecessors, published
from experiments.judging.claims.verdict import Verdict
from experiments.judging.evidence import Evidence

MODULES = (optimality, effort, andor, games, published, predecessors, heuristics)  # in the order of the report


def check(evidence: Evidence) -> list[Verdict]:
    return [verdict for module in MODULES for verdict in module.check(evidence)]
