"""The player: traces side by side, in a report, on a page of its own, or mounted by a live page."""

import base64
import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path

import jinja2

from reports import fonts
from reports.language import translator
from reports.watch.playing import data_of
from search.tracing.trace import Trace


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


CSS = _read("player.css")
JS = f"(() => {{\n{_read('panel.js')}{_read('player.js')}}})();"  # its only global is `Player`
TEMPLATE = jinja2.Template(_read("player.html"), autoescape=True)
ALL_STEPS = 24_000  # shared by the traces of a player


def markup(instances: Mapping[str, Mapping[str, Trace]], lang: str, trees: bool = True) -> str:
    """The player's HTML, for the traces of each instance by their titles. It needs CSS, JS and a box with a height."""
    most = ALL_STEPS // sum(map(len, instances.values()))
    groups = [
        [data_of(title, trace, most, lang, trees) for title, trace in traces.items()] for traces in instances.values()
    ]
    text = json.dumps(groups, ensure_ascii=False, separators=(",", ":"))
    return TEMPLATE.render(
        t=translator(lang),
        instances=list(instances),
        data=base64.b64encode(gzip.compress(text.encode(errors="replace"), 5, mtime=0)).decode(),
        glyphs="".join(sorted(set(fonts.CHINESE.findall(text)))),  # the page embeds those that it can see
    )


@dataclass(repr=False)
class Player:
    """A page of its own, which also shows itself in a notebook: `Player({"A*": result.trace})`."""

    traces: Mapping[str, Trace]
    lang: str = "en"

    def html(self) -> str:
        body = markup({"": self.traces}, self.lang)
        page = f'height: calc(100vh - 12px); margin: 6px; font-family: "{fonts.FAMILY}", system-ui, sans-serif;'
        css = f"{fonts.font_face(body)} body {{ {page} }} {CSS}"
        focus = 'if (window === top) document.querySelector(".player").focus();'
        return f'<!doctype html><meta charset="utf-8"><style>{css}</style>{body}<script>{JS}{focus}</script>'

    def _repr_html_(self) -> str:
        style = "width:100%;height:680px;border:0"
        return f'<iframe srcdoc="{escape(self.html())}" allowfullscreen style="{style}"></iframe>'
