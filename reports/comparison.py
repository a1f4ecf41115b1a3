"""The runs that can be compared: those of one dataset, paired by instance."""

from functools import cached_property

import pandas as pd

from reports.families import having, signs, traits_of

EFFORTS = ("expanded", "evaluated")


class Comparison:
    def __init__(self, name: str, runs: pd.DataFrame, order: list[str]) -> None:
        self.name = name
        self.maximised = bool((signs(runs) < 0).any())  # a function, whose `objective` is told in place of the cost
        self.sign = -1 if self.maximised else 1
        self.quality = "objective" if self.maximised else "cost"
        if self.maximised:
            runs = runs.assign(objective=runs["value"])
        self.runs = runs
        self.solved = runs[runs["status"] == "solved"]
        present = set(runs["configuration"].unique())
        solvers = set(self.solved["configuration"].unique())
        self.configurations = [label for label in order if label in present]
        self.solvers = [label for label in order if label in solvers]
        self.instances: int = runs["instance"].nunique()
        self.families = {traits_of(name) for name in runs["family"].unique()}
        self.repeated = len(runs) > len(self.configurations) and self.instances == 1 and "repeat" in runs
        self._values: dict[str, pd.DataFrame] = {}

    def has(self, column: str) -> bool:
        if column == "cost" and self.maximised:
            return False
        return column in self.runs and bool(self.runs[column].notna().any())

    def some(self, trait: str) -> bool:
        """Whether any of the runs' families has this trait."""
        return any(getattr(family, trait) for family in self.families)

    def only(self, trait: str) -> bool:
        return all(getattr(family, trait) for family in self.families)

    @cached_property
    def effort(self) -> str:
        """The counter that measures work here."""
        counters = {family.effort for family in self.families}
        return next(counter for counter in EFFORTS if counter in counters)

    @cached_property
    def once(self) -> set[str]:
        """Where the rows are repeats: the configurations that use no chance, and so ran once."""
        return set(self.runs.loc[self.runs["repeat"].isna(), "configuration"]) if self.repeated else set()

    @cached_property
    def other_costs(self) -> set[str]:
        """The path searches, if their cost is not that of local search: on queens it counts steps, not attacks."""
        mixed = len(self.families) > 1 and self.runs.groupby("instance")["optimal_cost"].nunique().max() > 1
        return set(self.runs.loc[having("finds_paths", self.runs), "configuration"]) if mixed else set()

    @cached_property
    def coverage(self) -> pd.DataFrame:
        """For each configuration: its `runs`, how many it `solved`, and their `share`."""
        solved = (self.runs["status"] == "solved").astype(int)
        counts = solved.groupby(self.runs["configuration"]).agg(solved="sum", runs="size", share="mean")
        return counts.loc[self.configurations]

    def values(self, column: str) -> pd.DataFrame:
        """A row for each instance and a column for each configuration, empty where it has no solved run to show.

        An instance's repeats are averaged, and it is solved if all of them are. Where the dataset is one instance,
        the rows are its repeats.
        """
        if column not in self._values:
            self._values[column] = self._tabulate(column)
        return self._values[column]

    def _tabulate(self, column: str) -> pd.DataFrame:
        runs = self.runs
        counts = runs["status"] == "solved"
        if column == "cost":
            counts |= having("improves", runs)
            counts &= ~runs["configuration"].isin(self.other_costs)
        unit = runs["repeat"].fillna(1) if self.repeated else runs["instance"]
        groups = runs[column].astype(float).where(counts).groupby([unit, runs["configuration"]], sort=False)
        table = groups.mean().where(groups.count() == groups.size()).unstack()
        table = table.fillna({label: table[label].max() for label in self.once})  # its run stands for every repeat
        table = table[self.configurations].dropna(axis="columns", how="all")
        return table.head(1) if self.repeated and self.once.issuperset(table) else table
