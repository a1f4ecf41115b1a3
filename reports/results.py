"""The files of a results folder: how they are written, and how they are read back."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from reports.comparison import Comparison
from search.atomic import replacing
from search.errors import InputError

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
    "message",
    "move",
    "problem.file",
    "problem.start",
    "problem.goal",
]
NUMBER_COLUMNS = ["cost", "depth", "value", "optimal_cost"]
FORMULA = re.compile(r"[=+\-@\t\r']")  # what a spreadsheet would run, and the mark that stops it


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    if isinstance(value, float):
        return (
            ""
            if value != value
            else str(int(value))
            if value.is_integer() and abs(value) < 2**53
            else repr(float(value))
        )
    return "" if value is None else str(value)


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
    return {key: value[lang] if isinstance(value, dict) else value for key, value in verdict.items()}


@dataclass
class Results:
    """`runs` is runs.csv. `sweep` is sweep.json: the command, versions, verdicts in each language, and audits."""

    folder: Path
    runs: pd.DataFrame
    sweep: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Results":
        if not (folder / "sweep.json").is_file():
            raise InputError(f"'{folder}' has no finished tables. To write them, run: searchlab report={folder}")
        sweep = json.loads((folder / "sweep.json").read_bytes())
        if sweep["format"] > FORMAT:
            raise InputError(f"'{folder}' was written by a later version of searchlab.")
        types = dict.fromkeys(TEXT_COLUMNS, "string") | {"optimal": "boolean"}
        runs = pd.read_csv(folder / "runs.csv", dtype=types, keep_default_na=False, na_values=[""], low_memory=False)
        for column in runs.select_dtypes("string"):
            runs[column] = runs[column].str.removeprefix("'")
        huge = [column for column in NUMBER_COLUMNS if column in runs and runs[column].dtype.kind not in "if"]
        return cls(folder, runs.astype(dict.fromkeys(huge, float)), sweep)  # whole numbers may exceed 64 bits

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

    def short_solutions(self, length: int = 1000) -> dict[str, str]:
        """By run, the solutions that can be spelt in about `length` characters."""
        with (self.folder / "solutions.jsonl").open(encoding="utf-8") as file:
            found = [json.loads(line) for line in file if len(line) < 6 * length]
        spelt = {entry["run"]: _spelt([str(step) for step in entry["steps"]]) for entry in found}
        return {run: text for run, text in spelt.items() if 0 < len(text) <= length}


def _spelt(steps: list[str]) -> str:
    return (" → " if any(" " in step for step in steps) else " ").join(steps)
