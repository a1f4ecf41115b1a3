"""What a claim is, and how runs decide it. A verdict never says more than was checked."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from experiments.judging.rows import ANSWERED, Row
from experiments.specs import Config
from search.costs import LARGEST_EXACT
from search.words import Words, both


def figure(value: float | None, digits: int = 10) -> str:
    """A whole number is shown in full."""
    if value is None:
        return "?"
    if value % 1 == 0 and abs(value) <= LARGEST_EXACT:
        return str(int(value))
    return f"{value:.{digits}g}".replace("inf", "∞")


def figures(one: float | None, other: float | None) -> tuple[str, str]:
    """Two numbers, with enough digits to tell them apart."""
    digits = 17 if one != other and figure(one) == figure(other) else 10
    return figure(one, digits), figure(other, digits)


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
    left_out_for: list[tuple[int, Words]] = field(default_factory=list)  # how many, for each reason
    counterexample: Words | None = None
    drawings: list[str] = field(default_factory=list)  # the states of the counterexample
    scene: dict[str, Any] | None = None  # its maze, on a grid
    premise: Words | None = None  # the one that failed, or could not be checked
    excess: float | None = None  # the most by which a cost exceeded the optimum
    promised: bool = True  # False where the textbook itself says that the statement is false in general


class LeftOut(NamedTuple):
    """Why a run cannot be judged, as a phrase that follows a number of runs."""

    en: str
    zh: str


NO_SOLUTION = LeftOut("with no solution", "实例无解")
NO_OPTIMUM = LeftOut("with no known optimum", "最优值未知")

Fault = Words | LeftOut | None  # what is wrong with a run, or None if nothing is


class Premise(NamedTuple):
    """`holds` is True, False, or None if it could not be checked; or it is a function that says so for each run."""

    holds: Callable[[Row], bool | None] | bool | None
    failure: Words  # what is wrong if it does not hold

    def on(self, row: Row) -> bool | None:
        return self.holds(row) if callable(self.holds) else self.holds


class Claim(NamedTuple):
    name: str
    statement: Words
    fault: Callable[[Row], Fault]
    promised: bool = True

    def judge(self, config: Config, rows: list[Row], premises: Sequence[Premise] = (), subject: str = "") -> Verdict:
        """Only a faulty run of which every premise is known to hold refutes the claim."""
        faults = [(row, self.fault_of(row)) for row in rows]
        left_out = Counter(fault for _, fault in faults if isinstance(fault, LeftOut))
        faulty = [(row, fault) for row, fault in faults if isinstance(fault, dict)]
        checked = len(rows) - left_out.total()
        verdict = Verdict(self.name, subject or config.label, "held", checked, self.statement, config.dataset.label)
        verdict.promised = self.promised
        verdict.left_out = left_out.total()
        verdict.left_out_for = [(count, both(*reason)) for reason, count in left_out.most_common()]

        def all_hold(row: Row) -> bool:
            return all(premise.on(row) for premise in premises)

        failed = [premise for premise in premises if any(premise.on(row) is False for row in rows)]
        if any(all_hold(row) for row, _ in faulty):
            verdict.verdict = "refuted"
            # Now a run that misses an unconfirmed optimum counts too.
            faulty = [(row, fault) for row, fault in faulty if all_hold(row | {"unconfirmed": False})]
        elif failed:
            verdict.verdict = "not_applicable"
            verdict.premise = failed[0].failure
        elif faulty:
            doubt = next(premise.failure for premise in premises if premise.on(faulty[0][0]) is None)
            verdict.verdict = "undecided"
            verdict.premise = both(f"not ruled out: {doubt['en']}", f"未能排除：{doubt['zh']}")
        elif not checked:
            verdict.verdict = "undecided"
            verdict.premise = _truth_error(rows)
        if faulty:
            _exhibit(verdict, faulty)
        return verdict

    def fault_of(self, row: Row) -> Fault:
        if row["status"] not in ANSWERED:
            return LeftOut(f"ended in {row['status']}", f"以 {row['status']} 结束")
        return self.fault(row)


def last_line(message: str) -> str:
    return message.rpartition("\n")[2]


def _truth_error(rows: list[Row]) -> Words | None:
    for row in rows:
        if "truth_error" in row:
            reason = last_line(row["truth_error"])
            return both(f"the optimum could not be found: {reason}", f"未能求得最优值：{reason}")
    return None


def _exhibit(verdict: Verdict, faulty: list[tuple[Row, Words]]) -> None:
    """Show the easiest instance that went wrong, and the worst excess of cost."""
    row, fault = min(faulty, key=lambda pair: ("unconfirmed" in pair[0], pair[0].get("optimal_cost", math.inf)))
    verdict.violations = len(faulty)
    verdict.scene = row.get("scene")
    instance = row["instance"]
    if "start" in row:
        verdict.drawings = [row["start"]]
        instance += f" ({one_line(row['start'])})"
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
