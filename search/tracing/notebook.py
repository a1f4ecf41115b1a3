"""How a result shows itself in Jupyter."""

from collections.abc import Sequence
from html import escape

from search.result import Result
from search.words import say


def result_html(result: Result, fields: Sequence[str], *pictures: str) -> str:
    """A table of the fields that are known, above some HTML or SVG."""
    known = {name: value for name in fields if (value := getattr(result, name)) is not None}
    head = "".join(f"<th>{name}</th>" for name in known)
    cells = "".join(f"<td>{escape(say(value))}</td>" for value in known.values())
    below = "".join(f'<div style="overflow:auto">{picture}</div>' for picture in pictures)
    return f"<table><tr>{head}</tr><tr>{cells}</tr></table>{below}"
