"""marks.csv for the teacher, and a page for each student that says nothing of the others."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from reports import chinese, fonts
from reports.language import joined, translator
from reports.markup import ASSETS, render
from reports.names import file_stem
from reports.results import write_csv
from search.atomic import replacing
from search.errors import InputError
from search.words import Text, say

MARKS, PAGES = "marks.csv", "feedback"
COLUMNS = ("submission", "verdict", "reason", "student", "instance", "expanded", "rank", "feedback")
MAX_REASON = 400  # characters in marks.csv


@dataclass
class Mark:
    submission: str
    student: str
    passed: bool
    printed: str
    cases: int = 0  # that it passed
    expanded: int | None = None  # on all of them, if it passed all
    rank: int | None = None
    fault: Text = ""
    message: str = ""  # in English, as of an error
    traceback: str = ""
    instance: str = ""  # the one on which it fails
    exhibit: dict[str, Any] = field(default_factory=dict)

    def reason(self, lang: str) -> str:
        return joined([say(self.fault, lang), chinese.shown(self.message, lang)], lang)


def publish(
    folder: Path, marks: list[Mark], standard: str, title: str | None, lang: str, with_pages: bool
) -> pd.DataFrame:
    if (folder / PAGES).is_symlink():
        raise InputError(f"{folder / PAGES} is a link, which may lead outside the folder. Remove it.")
    for old in (folder / PAGES).glob("*.html"):
        old.unlink()
    pages = _write_pages(folder, marks, title or standard, lang) if with_pages else [""] * len(marks)
    rows = [_row(mark, page, lang) for mark, page in zip(marks, pages, strict=True)]
    write_csv(folder / MARKS, COLUMNS, rows)
    _show(folder, marks, lang)
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _row(mark: Mark, page: str, lang: str) -> dict[str, Any]:
    verdict = "pass" if mark.passed else "fail"
    return vars(mark) | {"verdict": verdict, "reason": _on_one_line(mark.reason(lang)), "feedback": page}


def _on_one_line(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)[:MAX_REASON]


def _write_pages(folder: Path, marks: list[Mark], title: str, lang: str) -> list[str]:
    css = (ASSETS / "page.css").read_text("utf-8")
    texts = [
        render("feedback.html", lang, mark=mark, title=title, css=css, say=lambda text: say(text, lang))
        for mark in marks
    ]
    font = fonts.font_face("".join(texts))
    pages = _page_names(marks)
    for page, text in zip(pages, texts, strict=True):
        with replacing(folder / page) as file:
            file.write(text.replace("/* fonts */", font if fonts.CHINESE.search(text) else "", 1))
    return pages


def _page_names(marks: list[Mark]) -> list[str]:
    """Two names may come out the same, or differ only in case, which some file systems ignore."""
    seen: Counter[str] = Counter()
    names = []
    for mark in marks:
        stem = file_stem(mark.student)
        seen[stem.casefold()] += 1
        number = seen[stem.casefold()]
        names.append(f"{PAGES}/{stem}{f'~{number}' if number > 1 else ''}.html")
    return names


def _show(folder: Path, marks: list[Mark], lang: str) -> None:
    t = translator(lang)
    for mark in marks:
        rank = f" #{mark.rank}" if mark.rank else ""
        verdict = t("pass", "通过") + rank if mark.passed else t("FAIL", "不通过")
        print(_on_one_line(f"{verdict}  {mark.submission}  {mark.reason(lang)}").rstrip())
    passed = sum(mark.passed for mark in marks)
    count = t(f"{passed} of {len(marks)} pass.", f"{len(marks)} 份中有 {passed} 份通过。")
    print(f"\n{count} {t('Marks: ', '成绩：')}{folder / MARKS}")
