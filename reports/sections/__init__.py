"""The sections of the report, a module each, which the page finds by itself.

A module has `ORDER`, its place on the page, and `build(results, lang)`, which returns a Section, or None where the
sweep has nothing for it. Findings are 0, claims 10, the summary 20, plots 30 to 59, statistics 60 and the setup 90.
"""

from dataclasses import dataclass, field
from pathlib import Path

from reports.figures import Plot
from reports.tables import Table


@dataclass
class Section:
    """Shown in this order. The page writes the figures to figures/ and the tables to tables/, under their names."""

    title: str
    html: str = ""  # goes in as it is: escape users' text, as `reports.markup.render` does
    figures: list[Plot] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    css: str = ""
    js: str = ""
    files: list[Path] = field(default_factory=list)  # those that the section wrote by itself
