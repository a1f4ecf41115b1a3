"""HTML from the templates in assets/. Every value is escaped."""

from pathlib import Path
from typing import Any

import jinja2

from reports.language import cell, number, term, translator
from reports.names import file_stem

ASSETS = Path(__file__).parent / "assets"
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(cell=cell, number=number, term=term, file_stem=file_stem)


def render(template: str, lang: str, **values: Any) -> str:
    """A template has `t(en, zh)`, and the filters `number`, `cell` and `term(lang)`."""
    return TEMPLATES.get_template(template).render(values, lang=lang, t=translator(lang))
