"""Chinese for the text that a results folder keeps in English only: titles, messages and the sources of optima.

It is looked up when it is shown, a sentence at a time, so it serves old folders too. Text that is not listed, such as
a user's own, stays as it is. A test finds our messages in the source, and fails on one that is not listed.
"""

import re
from functools import cache
from pathlib import Path

import yaml

from search.words import both

MAX_LENGTH = 600  # of a sentence to look up
SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])")
SKIPPED = re.compile(r"(.+?) on (.+?): (.*)", re.DOTALL)


@cache
def _catalogue() -> list[tuple[re.Pattern[str], str]]:
    text = (Path(__file__).parent / "assets" / "chinese.yaml").read_text("utf-8")
    entries = yaml.load(text, yaml.CBaseLoader)
    return [(re.compile("(.+?)".join(map(re.escape, en.split("{}")))), zh) for en, zh in entries.items()]


def _sentence(english: str) -> str:
    for pattern, chinese in _catalogue() if len(english) <= MAX_LENGTH else ():
        if found := pattern.fullmatch(english):
            return chinese.format(*found.groups())
    return english


def shown(english: str, lang: str) -> str:
    if lang != "zh":
        return english
    return " ".join(map(_sentence, SENTENCE_END.split(english))).replace("。 ", "。")


def skipped(entry: str, lang: str) -> tuple[str, str]:
    """The pair and the reason in an entry such as `jps octile on puzzle: REASON`."""
    found = SKIPPED.fullmatch(entry)
    if not found:
        return "", entry
    solver, problem, reason = found.groups()
    return both(f"{solver} on {problem}", f"{solver}（{problem}）")[lang], shown(reason, lang)
