"""HTML from the templates in assets/. Every value is escaped."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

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


def with_names_marked(text: str, names: Iterable[str]) -> Markup:
    """A configuration's name may be several words, and is easier to read when it stands out."""
    present = sorted((name for name in names if name in text), key=len, reverse=True)
    if not present:
        return escape(text)
    parts = re.split(rf"(?<![\w.=:-])({'|'.join(map(re.escape, present))})(?![\w=])", text, flags=re.ASCII)
    marked = Markup('<span class="name">{}</span>')
    return Markup().join(marked.format(part) if place % 2 else part for place, part in enumerate(parts))


TEMPLATES.filters.update(with_names_marked=with_names_marked, cell=cell, number=number, term=term, file_stem=file_stem)


def render(template: str, lang: str, **values: Any) -> str:
    """A template has `t(en, zh)`, and the filters `number`, `cell` and `term(lang)`."""
    return TEMPLATES.get_template(template).render(values, lang=lang, t=translator(lang))
