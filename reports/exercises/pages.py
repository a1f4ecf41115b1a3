"""exercises.html, with a page for each student, and answers.html."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from reports import fonts
from reports.markup import render
from search.atomic import replacing
from search.tracing.shapes import Picture
from search.tracing.tables import step_table
from search.tracing.trace import Trace
from search.words import Text, Words, say

PAGES = "exercises.html", "answers.html"


class Part(NamedTuple):
    """A strategy that every question asks about."""

    title: Words
    rules: list[Words]  # the first is its own, and the others may be shared
    keys: str  # of the command that runs it


class Sheet(NamedTuple):
    title: str | None
    command: str
    task: Words
    blanks: Sequence[Words]
    parts: list[Part]


class Solution(NamedTuple):
    answers: list[Text]  # one for each blank
    trace: Trace


class Question(NamedTuple):
    picture: Picture
    file: str
    solutions: list[Solution]  # one for each part


def shared_rules(parts: Sequence[Part], lang: str) -> list[tuple[list[str], str]]:
    """Each rule once, after the letters of the parts that follow it. A rule for all has none, and comes first."""
    followers: dict[str, list[str]] = {}
    for letter, part in zip(ascii_lowercase, parts, strict=False):
        for rule in part.rules[1:]:
            followers.setdefault(say(rule, lang), []).append(letter)
    rules = [(letters if len(letters) < len(parts) else [], rule) for rule, letters in followers.items()]
    return sorted(rules, key=lambda rule: bool(rule[0]))


def write(folder: Path, sheet: Sheet, questions: Sequence[Question], lang: str) -> list[Path]:
    for name in PAGES:
        page = render(
            f"exercises/{name}",
            lang,
            sheet=sheet,
            questions=questions,
            rules=shared_rules(sheet.parts, lang),
            letters=ascii_lowercase,
            say=lambda words: say(words, lang),
            step_table=step_table,
        )
        with replacing(folder / name) as file:
            file.write(page.replace("/* fonts */", fonts.font_face(page), 1))
    return [folder / name for name in PAGES]
