"""The verdict on an order of expansion, or a list of pruned leaves, that somebody worked out."""

from dataclasses import dataclass, field
from typing import Any

from search.words import Text, both, say, sentences

MAX_CHANGES = 3  # of conventions, in the search for those that give the order


@dataclass
class Check:
    """`step` counts the answer's states from 1. `conventions` are the smallest changes that make the answer right."""

    right: bool
    step: int | None = None
    given: str | None = None
    expected: str | None = None
    reason: Text = ""
    columns: list[Text] = field(default_factory=list)
    open: list[list[Any]] = field(default_factory=list)  # its first rows, before that step
    conventions: list[dict[str, Any]] = field(default_factory=list)
    about: str = "order"  # of a path search; or "leaves", or the "reductions" of an AND/OR search

    def verdict(self, lang: str = "en") -> str:
        if self.about == "leaves":
            said = (
                both("The answer is right.", "答案正确。") if self.right else both("The answer is wrong.", "答案有误。")
            )
            return sentences([said, self.reason])[lang]
        if self.right:
            return both("The order is right.", "顺序正确。")[lang]
        departs = both(f"The order departs at step {self.step}.", f"顺序从第 {self.step} 步起不一致。")
        return sentences([departs, self.reason])[lang]

    def remedy(self, lang: str = "en") -> str:
        ways = [" ".join(f"convention.{key}={_typed(value)}" for key, value in way.items()) for way in self.conventions]
        if ways:
            return both(
                f"It is right with {', or with '.join(ways)}.", f"在以下约定下它是正确的：{'；或 '.join(ways)}。"
            )[lang]
        none = both(
            f"No change of up to {MAX_CHANGES} conventions gives this order.",
            f"改动至多 {MAX_CHANGES} 项约定都得不到这个顺序。",
        )
        return "" if self.right or self.about != "order" else none[lang]

    def text(self, lang: str = "en") -> str:
        rows = [", ".join(say(cell, lang) or "-" for cell in row) for row in (self.columns, *self.open)]
        table = [both("OPEN at that moment:", "此时的 OPEN 表：")[lang], *(f"  ({row})" for row in rows)]
        return "\n".join(filter(None, [self.verdict(lang), *(table if self.open else []), self.remedy(lang)]))

    def __str__(self) -> str:
        return self.text()


def _typed(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
