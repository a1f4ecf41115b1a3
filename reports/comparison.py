"""The runs that can be compared: those of one dataset, paired by instance."""

from functools import cached_property

import pandas as pd

from reports.families import having, traits_of

EFFORTS = ("expanded", "evaluated")


class Comparison:
    def __init__(self, name: str, runs: pd.DataFrame, order: list[str]) -> None:
        self.name, self.runs = name, runs
        self.solved = runs[runs["status"] == "solved"]
        present, solvers = set(runs["configuration"].unique()), set(self.solved["configuration"].unique())
        self.configurations = [label for label in order if label in present]
        self.solvers = [label for label in order if label in solvers]
        self.instances: int = runs["instance"].nunique()
        self.families = {traits_of(name) for name in runs["family"].unique()}
        self.repeated = len(runs) > len(self.configurations) and self.instances == 1 and "repeat" in runs
        self._paired: dict[str, pd.DataFrame] = {}

    def has(self, column: str) -> bool:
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
    def uncounted(self) -> pd.DataFrame:
        """The solved runs whose work is not known. They are left out of comparisons of effort."""
        empty = pd.Series(False, self.solved.index)
        for family, runs in self.solved.groupby("family"):
            empty[runs.index] = runs[traits_of(str(family)).effort].isna()
        return self.solved[empty]

    @cached_property
    def once(self) -> set[str]:
        """Where the rows are repeats: the configurations that use no chance, and so ran once."""
        return set(self.runs.loc[self.runs["repeat"].isna(), "configuration"]) if self.repeated else set()

    @cached_property
    def other_costs(self) -> set[str]:
        """The path searches, if their cost is not that of local search: on queens it counts steps, not attacks."""
        mixed = len(self.families) > 1 and self.runs.groupby("instance")["optimal_cost"].nunique().max() > 1
        return set(self.runs.loc[having("finds_paths", self.runs), "configuration"]) if mixed else set()

    def paired(self, column: str) -> pd.DataFrame:
        """A row for each instance that all solved, and a column for each configuration that solved any.

        An instance's repeats are averaged, and it is solved if all of them are. Where the dataset is one instance,
        the rows are its repeats.
        """
        if column not in self._paired:
            solved = self.runs["status"] == "solved"
            values = self.runs[column].astype(float).where(solved)
            unit = self.runs["repeat"].fillna(1) if self.repeated else self.runs["instance"]
            groups = values.groupby([unit, self.runs["configuration"]], sort=False)
            wide = groups.mean().where(groups.count() == groups.size()).unstack()
            wide = wide.fillna({label: wide[label].max() for label in self.once})  # it stands for every repeat
            labels = [label for label in self.solvers if column != "cost" or label not in self.other_costs]
            wide = wide[labels].dropna(axis="columns", how="all").dropna()
            self._paired[column] = wide.head(1) if self.once.issuperset(wide) else wide
        return self._paired[column]
