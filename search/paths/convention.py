"""The choices that textbooks leave open, and that change what a search counts."""

import functools
from dataclasses import dataclass, fields, replace

from search.errors import InputError, one_of

CHOICES = {
    "goal_test": ("remove", "generate"),
    "duplicates": ("none", "parent", "ancestors", "closed", "reached", "expanded"),
    "reopen": (True, False),
    "ties": ("low_h", "low_h_lifo", "fifo", "lifo", "alphabetical"),
    "dfs_child": ("first", "last"),
}
PRESETS = ("default", "nilsson", "aima", "princeton", "cs188")
CLOSED_LISTS = ("closed", "reached", "expanded")  # the ways with duplicates that remember states


@dataclass(frozen=True)
class Convention:
    """A preset, and the choices that override it for every strategy."""

    preset: str = "default"
    goal_test: str | None = None
    duplicates: str | None = None
    reopen: bool | None = None
    ties: str | None = None
    order: str | None = None
    dfs_child: str | None = None

    def __post_init__(self) -> None:
        one_of("convention", self.preset, PRESETS)
        for name, choices in CHOICES.items():
            if getattr(self, name) is not None:
                one_of(f"convention.{name}", getattr(self, name), choices)
        if self.order not in (None, "listed", "alphabetical"):
            if sorted(str(self.order).upper()) != sorted("LURD"):
                raise InputError(f"Unknown convention.order '{self.order}'. Choose from: listed, alphabetical, or the "
                                 "four moves in any order, such as LURD.")  # fmt: skip
            object.__setattr__(self, "order", str(self.order).upper())

    @property
    def has_closed_list(self) -> bool:
        return self.duplicates in CLOSED_LISTS

    @property
    def drops_on_generation(self) -> bool:
        """Whether a child is looked for in OPEN and CLOSED before it enters OPEN."""
        return self.duplicates in ("closed", "reached")

    @property
    def generates_undo(self) -> bool:
        """Whether the move that undoes the last one makes a child like any other."""
        return self.duplicates in ("none", "reached", "expanded")


def as_convention(given: Convention | str | dict[str, object]) -> Convention:
    if isinstance(given, dict):
        for key in given:
            one_of("convention key", key, [field.name for field in fields(Convention)])
        return Convention(**given)  # type: ignore[arg-type]
    return given if isinstance(given, Convention) else Convention(given)


@functools.cache
def settle(
    given: Convention, keeps: str, early_goal_test: tuple[str, ...], usual_order: str, path_duplicates: str
) -> Convention:
    """Make every choice, for a strategy with these two traits on a problem with these two habits."""
    usual = Convention(
        goal_test="generate" if given.preset in early_goal_test else "remove",
        duplicates=path_duplicates if keeps == "path" else "closed",
        ties="low_h",
        order=usual_order,
        dfs_child="first",
    )
    if given.preset == "princeton":
        usual = replace(usual, duplicates="parent")
    if given.preset == "cs188":
        usual = replace(usual, ties="fifo", order="listed" if usual_order == "listed" else "UDRL")
        if keeps != "path":
            usual = replace(usual, duplicates="expanded", dfs_child="last")
    if given.ties == "alphabetical" and usual_order == "listed":  # so that BFS and DFS go by names too
        usual = replace(usual, order="alphabetical")
    usual = replace(usual, reopen=(given.duplicates or usual.duplicates) != "expanded")
    return replace(usual, **{name: choice for name, choice in vars(given).items() if choice is not None})
