"""What a claim is, and how runs decide it. A verdict never says more than was checked."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from experiments.judging.evidence import ANSWERED, Row
from experiments.specs import Config
from search.words import Words, both


def figure(value: float | None) -> str:
    return "?" if value is None else f"{value:.10g}".replace("inf", "∞")


@dataclass
class Verdict:
    claim: str
    subject: str
    verdict: str  # proved, held, refuted, not_applicable or undecided
    checked: int
    statement: Words
    dataset: str
    unit: str = "runs"  # or states, or instances
    violations: int = 0
    left_out: int = 0  # runs that ended on a budget or in error, or have nothing to be judged by
    counterexample: Words | None = None
    drawings: list[str] = field(default_factory=list)  # the states of the counterexample
    premise: Words | None = None  # the one that failed, or could not be checked
    excess: float | None = None  # the most by which a cost exceeded the optimum
    promised: bool = True  # False where the textbook itself says that the statement is false in general


class Premise(NamedTuple):
    """`holds` is True, False, or None if it could not be checked; or it is a function that says so for each run."""

    holds: Callable[[Row], bool | None] | bool | None
    failure: Words  # what is wrong if it does not hold

    def on(self, row: Row) -> bool | None:
        return self.holds(row) if callable(self.holds) else self.holds


class Claim(NamedTuple):
    """`fault(row)` says what is wrong with a run: None if nothing is, and NotImplemented if it cannot be judged."""

    name: str
    statement: Words
    fault: Callable[[Row], Words | None]
    promised: bool = True

    def judge(self, config: Config, rows: list[Row], premises: Sequence[Premise] = (), subject: str = "") -> Verdict:
        """Only a faulty run of which every premise is known to hold refutes the claim."""
        faults = [(row, self.fault(row)) for row in rows if row["status"] in ANSWERED]
        checked = sum(fault is not NotImplemented for _, fault in faults)
        faulty = [(row, fault) for row, fault in faults if fault is not NotImplemented and fault]
        verdict = Verdict(self.name, subject or config.label, "held", checked, self.statement, config.dataset.label)
        verdict.left_out, verdict.promised = len(rows) - checked, self.promised

        if any(all(premise.on(row) for premise in premises) for row, _ in faulty):
            verdict.verdict = "refuted"  # and now a run that misses an unconfirmed published answer counts too
            faulty = [pair for pair in faulty if all(p.on(pair[0] | {"unconfirmed": False}) for p in premises)]
        elif failed := [premise for premise in premises if any(premise.on(row) is False for row in rows)]:
            verdict.verdict, verdict.premise = "not_applicable", failed[0].failure
        elif faulty:
            doubt = next(premise.failure for premise in premises if premise.on(faulty[0][0]) is None)
            verdict.verdict = "undecided"
            verdict.premise = both(f"not ruled out: {doubt['en']}", f"未能排除：{doubt['zh']}")
        elif not checked:
            verdict.verdict = "undecided"
        if faulty:
            _exhibit(verdict, faulty)
        return verdict


def _exhibit(verdict: Verdict, faulty: list[tuple[Row, Words]]) -> None:
    """Show the easiest instance that went wrong, and the worst excess of cost."""
    row, fault = min(faulty, key=lambda pair: ("unconfirmed" in pair[0], pair[0].get("optimal_cost", math.inf)))
    verdict.violations, verdict.drawings = len(faulty), [row["start"]] if "start" in row else []
    instance = row["instance"] + "".join(f" ({one_line(start)})" for start in verdict.drawings)
    verdict.counterexample = both(f"instance {instance}: {fault['en']}", f"实例 {instance}：{fault['zh']}")
    dearer = [row for row, _ in faulty if row.get("optimal") is False and "cost" in row and "optimal_cost" in row]
    excess = max((row["cost"] - row["optimal_cost"] for row in dearer), default=0)
    verdict.excess = excess if excess > 0 else None


def one_line(drawing: str) -> str:
    """A small board is spelt as it is typed."""
    cells = drawing.replace("_", "0").split()
    if "\n" in drawing and all(cell.isdecimal() for cell in cells):
        return ("" if len(cells) <= 9 else " ").join(cells)
    return " / ".join(drawing.split("\n"))[:200]
