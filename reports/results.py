"""The files of a results folder: how they are written, and how they are read back."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from reports import checks
from reports.comparison import Comparison
from reports.names import file_stem
from search.atomic import replacing
from search.costs import LARGEST_EXACT
from search.errors import InputError
from search.tracing.trace import Trace
from search.words import say

FORMAT = 1
CLAIM_COLUMNS = [
    "claim",
    "subject",
    "verdict",
    "checked",
    "counterexample",
    "violations",
    "left_out",
    "premise",
    "excess",
    "dataset",
    "statement",
]
TEXT_COLUMNS = [
    "run",
    "problem",
    "instance",
    "strategy",
    "heuristic",
    "status",
    "optimal_source",
    "configuration",
    "dataset",
    "family",
    "folder",
    "message",
    "move",
    "solution",
    "problem.file",
    "problem.start",
    "problem.goal",
]
NUMBER_COLUMNS = "cost depth value optimal_cost expanded generated peak_stored evaluated seconds setup_seconds".split()
NEVER_EMPTY = ["run", "instance", "status", "configuration", "dataset", "family"]
VERDICT_TEXTS = ["statement", "counterexample", "premise"]
FORMULA = re.compile(r"[=+\-@\t\r']")  # what a spreadsheet would run, and the mark that stops it


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < LARGEST_EXACT else repr(float(value))
    return str(value)


def write_csv(path: Path, columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    """Text that begins like a formula gets a leading apostrophe. Excel needs a byte-order mark to see UTF-8."""
    values = chain(columns, *(row.values() for row in rows))
    plain = all(str(value).isascii() for value in values if isinstance(value, str | list))
    with replacing(path, "utf-8" if plain else "utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def read_csv(path: Path) -> list[dict[str, str]]:
    """The rows as text, as `as_text` gives them."""
    frame = pd.read_csv(path, dtype=str, keep_default_na=False)
    return [{str(k): v.removeprefix("'") for k, v in row.items()} for row in frame.to_dict("records")]


def as_text(row: dict[str, Any], columns: Sequence[str]) -> dict[str, str]:
    return {column: _cell(row.get(column)).removeprefix("'") for column in columns}


def in_language(verdict: dict[str, Any], lang: str) -> dict[str, Any]:
    """A verdict with each of its texts in one language."""
    return verdict | {key: say(verdict[key], lang) for key in VERDICT_TEXTS if verdict.get(key)}


@contextmanager
def reading(path: Path) -> Iterator[Path]:
    """Whatever goes wrong while a stored file is read means that it is damaged."""
    try:
        yield path
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"'{path}' is damaged ({str(error).strip()}). To write it again, run: searchlab report=FOLDER"
        ) from None


def _read_sweep(path: Path) -> dict[str, Any]:
    sweep = json.loads(path.read_bytes())
    checks.require(sweep, {"format": int})
    if sweep["format"] > FORMAT:
        raise InputError(f"'{path.parent}' was written by a later version of searchlab.")
    checks.require(sweep, checks.SWEEP)
    return sweep


def _read_runs(path: Path, configurations: list[str]) -> pd.DataFrame:
    types = dict.fromkeys(TEXT_COLUMNS, "string") | {"optimal": "boolean"}
    runs = pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""], low_memory=False)
    for column in [*NEVER_EMPTY, *NUMBER_COLUMNS, "problem", "strategy", "optimal", "optimal_source", "message"]:
        if column not in runs:
            raise ValueError(f"it has no column '{column}'")
    for column in runs.select_dtypes("string"):
        runs[column] = runs[column].str.removeprefix("'")
    for column in NEVER_EMPTY:
        if runs[column].isna().any():
            raise ValueError(f"a row has no {column}")
    if not runs["configuration"].isin(configurations).all():
        raise ValueError("it has a configuration that sweep.json does not")
    unread = [column for column in NUMBER_COLUMNS if runs[column].dtype.kind not in "if"]
    return runs.astype(dict.fromkeys(unread, float))  # whole numbers may exceed 64 bits, and text is refused


def _read_trace(path: Path) -> Trace:
    trace = Trace.from_json(path.read_text("utf-8"))
    trace.view()  # every step must apply
    nodes = [*trace.nodes, *(node for _, node in trace.solution)]
    parts = {
        "names": [node.name for node in nodes],
        "looks": [trace.scene, *(node.look for node in nodes)],
        "columns": [table.columns for table in trace.tables.values()],
        "focuses": [step.focus for step in trace.steps],
        "notes": trace.notes,
    }
    checks.require(parts, checks.TRACE)
    if any(max(edge.parent, edge.child) >= len(trace.nodes) for edge in trace.edges):
        raise ValueError("an edge leads to no node")
    return trace


@dataclass(repr=False)
class Results:
    """`runs` is runs.csv. `sweep` is sweep.json: the command, versions, verdicts in each language, and audits."""

    folder: Path
    runs: pd.DataFrame
    sweep: dict[str, Any]
    traces: dict[str, Trace] = field(default_factory=dict)  # by run: those that the player shows

    @classmethod
    def read(cls, folder: Path) -> "Results":
        if not all((folder / name).is_file() for name in ("sweep.json", "runs.csv")):
            raise InputError(f"'{folder}' has no finished tables. To write them, run: searchlab report={folder}")
        with reading(folder / "sweep.json") as path:
            sweep = _read_sweep(path)
        with reading(folder / "runs.csv") as path:
            results = cls(folder, _read_runs(path, sweep["configurations"]), sweep)
        for played in sweep.get("watched", {}).get("played", []):
            with reading(folder / "traces" / f"{file_stem(played['run'])}.json") as path:
                results.traces[played["run"]] = _read_trace(path)
        return results

    def __repr__(self) -> str:
        return f"Results('{self.folder}': {len(self.runs):,} runs, {len(self.sweep['claims']):,} claims)"

    def _repr_html_(self) -> str:
        """In a notebook: the report if it has been written, and otherwise the tables."""
        page = self.folder / "report.html"
        if page.is_file():
            frame = '<iframe sandbox="allow-scripts" srcdoc="{}" style="width:100%;height:820px;border:0"></iframe>'
            return frame.format(escape(page.read_text("utf-8")))
        return self.runs.to_html(max_rows=10) + self.claims.to_html(max_rows=40)

    def verdicts(self, lang: str = "en") -> list[dict[str, Any]]:
        return [in_language(verdict, lang) for verdict in self.sweep["claims"]]

    @property
    def claims(self) -> pd.DataFrame:
        return pd.DataFrame(self.verdicts(), columns=CLAIM_COLUMNS)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """The runs of each dataset, by its name."""
        groups, order = self.runs.groupby("dataset", sort=False), self.sweep["configurations"]
        return {str(name): Comparison(str(name), runs, order) for name, runs in groups}

    @cached_property
    def config(self) -> str:
        """The text of config.yaml."""
        with reading(self.folder / "config.yaml") as path:
            return path.read_text("utf-8")

    def solutions(self, wanted: Callable[[str], bool]) -> dict[str, list[Any]]:
        """By run, the steps in the wanted lines of solutions.jsonl. Some lines are too long to parse for nothing."""
        with reading(self.folder / "solutions.jsonl") as path, path.open(encoding="utf-8") as file:
            return {entry["run"]: list(entry["steps"]) for entry in map(json.loads, filter(wanted, file))}

    def short_solutions(self, length: int = 1000) -> dict[str, str]:
        """By run, the solutions that can be spelt in about `length` characters."""
        found = self.solutions(lambda line: len(line) < 6 * length)
        texts = {run: spelt([str(step) for step in steps]) for run, steps in found.items()}
        if "solution" in self.runs:  # in the problem's own words
            texts |= dict(self.runs[["run", "solution"]].dropna().to_numpy())
        return {run: text for run, text in texts.items() if 0 < len(text) <= length}


def spelt(steps: list[str]) -> str:
    return (" → " if any(" " in step for step in steps) else " ").join(steps)
