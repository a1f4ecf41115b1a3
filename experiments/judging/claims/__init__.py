"""Claims from the textbook, checked against a sweep. Each module's `check(evidence)` yields its verdicts."""

from experiments.judging.claims import (
    andor,
    effort,
    games,
    heuristics,
    local,
    middle,
    optimality,
    predecessors,
    published,
    solutions,
)
from experiments.judging.claims.verdict import Verdict
from experiments.judging.evidence import Evidence

# In the order of the report.
MODULES = (optimality, effort, middle, solutions, andor, games, local, published, predecessors, heuristics)


def check(evidence: Evidence) -> list[Verdict]:
    return [verdict for module in MODULES for verdict in module.check(evidence)]
