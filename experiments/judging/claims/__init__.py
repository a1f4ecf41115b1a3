"""Claims from the textbook, checked against a sweep. Each module here has `check(evidence)`, which yields verdicts."""

import importlib
import pkgutil

from experiments.judging.claims.verdict import Verdict
from experiments.judging.evidence import Evidence


def check(evidence: Evidence) -> list[Verdict]:
    modules = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    checks = [
        module.check for module in sorted(modules, key=lambda m: getattr(m, "ORDER", 0)) if hasattr(module, "check")
    ]
    return [verdict for check in checks for verdict in check(evidence)]
