"""A trace: the record of a search, which can show itself.

A family writes one by calling `step` and then saying what changed:

>>> from search.tracing.record import Table
>>> trace = Trace({"OPEN": Table("OPEN", ["node"])})
>>> trace.step("Begin.")
>>> root = trace.add("S", marks=["open"])
>>> trace.insert("OPEN", 0, root, ["S"])
>>> trace.view().tables["OPEN"]
[(0, ['S'])]
"""

from search.tracing.record import Recording
from search.tracing.shapes import Picture
from search.tracing.tables import as_text
from search.tracing.tree import figure


class Trace(Recording):
    def tree(self, lang: str = "en") -> Picture:
        """The search tree as it stands at the end, with its legend."""
        return figure(self, lang)

    def text(self, lang: str = "en") -> str:
        """The tables after each step."""
        return as_text(self, lang)

    def _repr_svg_(self) -> str:
        return self.tree().svg()
