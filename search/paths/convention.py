"""The choices that textbooks leave open, and that change what a search counts."""

import functools
from dataclasses import dataclass, fields, replace

from search.errors import InputError, one_of

CHOICES = {
    "goal_test": ("remove", "generate"),
    "duplicates": ("none", "parent", "ancestors", "closed"),
    "reopen": (True, False),
    "ties": ("low_h", "low_h_lifo", "fifo", "lifo"),
}
PRESETS = ("default", "nilsson", "aima", "princeton")


@dataclass(frozen=True)
class Convention:
    """A preset, and the choices that override it for every strategy."""

    preset: str = "default"
    goal_test: str | None = None
    duplicates: str | None = None
    reopen: bool | None = None
    ties: str | None = None
    order: str | None = None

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
    duplicates = path_duplicates if keeps == "path" else "closed"
    preset = Convention(
        goal_test="generate" if given.preset in early_goal_test else "remove",
        duplicates="parent" if given.preset == "princeton" else duplicates,
        reopen=True,
        ties="low_h",
        order=usual_order,
    )
    return replace(preset, **{name: choice for name, choice in vars(given).items() if choice is not None})
