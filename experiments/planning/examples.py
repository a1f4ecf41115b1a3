"""Worked examples: the items of an experiment's `sweeps` that have a title and expected answers."""

from typing import Any, NamedTuple

from experiments.planning.values import Typed, unquoted, values
from search.errors import InputError


class Example(NamedTuple):
    title: str
    expected: dict[str, list[Any]]  # by column of runs.csv: one value for all runs, or one for each

    def rows(self, runs: list[str | None]) -> list[dict[str, Any]]:
        """What the results folder keeps, given the id of each combination's first run, or None where it is skipped."""
        for column, wanted in self.expected.items():
            if len(wanted) not in (1, len(runs)):
                raise InputError(f"'{self.title}' has {len(runs)} runs, but expect.{column} has {len(wanted)} values.")
        return [
            {"title": self.title, "run": run, "column": column, "expected": wanted[place % len(wanted)]}
            for place, run in enumerate(runs)
            for column, wanted in self.expected.items()
            if run and wanted[place % len(wanted)] is not None
        ]


def take_example(part: Typed) -> Example:
    """Take the keys `example` and `expect.*` out of a part of an experiment."""
    title = unquoted(str(part.pop("example", "")))
    keys = [key for key in part if key.startswith("expect.")]
    expected = {key.removeprefix("expect."): values(key, part.pop(key), lambda group: []) for key in keys}
    return Example(title, expected)
