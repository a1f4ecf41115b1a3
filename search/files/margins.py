"""What stands round the data of a table: titles, a header and a footer."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from search.files.numbers import is_amount
from search.files.tables import Row
from search.files.text import File
from search.words import listing

MAX_ABOVE = 50  # rows, with the header
FOOTER = re.compile(r"(?i)[-=* ]*(end( of (input|file|data|graph|list|maze))?|eof|结束)[-=*. ]*|-1( -1)*|[-=]{3,}")
ENDS = "start|source(?=\\W*\\d)|origin|initial|goals?|target|destination|end|exit|起点|终点|目标"
STATES_AN_END = re.compile(rf"(?i)\W*({ENDS})\W*(\w+\W*[:=：].+|\d.*|[:=：].+)")

Rows = TypeVar("Rows", bound=Sequence[Row])


class Header(NamedTuple):
    place: int  # among the rows
    line: int
    cells: list[str]
    columns: dict[str, int]  # of the names that were looked for


def plain_name(cell: str) -> str:
    """A column's name without its case, spaces, or unit in brackets."""
    return re.sub(r"[(（\[].*|[\s_#-]", "", cell).casefold()


def find_header(rows: Sequence[Row], names: Mapping[str, Sequence[str]], needed: Sequence[str]) -> Header | None:
    """The first row near the top that has all the `needed` names and no number. `names` lists their spellings."""
    meaning = {spelling: name for name, spellings in names.items() for spelling in (name, *spellings)}
    for place, (line, cells) in enumerate(rows[:MAX_ABOVE]):
        columns: dict[str, int] = {}
        for column, word in enumerate(map(plain_name, cells)):
            if word in meaning:
                columns.setdefault(meaning[word], column)
        if all(name in columns for name in needed) and not any(map(is_amount, cells)):
            return Header(place, line, cells, columns)
    return None


def is_title(cells: Sequence[str]) -> bool:
    """A rule such as =====, or words with few numbers that do not name a start or a goal."""
    text = " ".join(cells).strip()
    if re.fullmatch(r"[-=*_ ]{3,}", text):
        return True
    words = re.findall(r"[^\W\d_]+", text)
    numbers = re.findall(r"\d+(?:[.:/-]\d+)*", text)
    has_few_numbers = len(numbers) <= max(1, len(words) // 2)
    return bool(words) and has_few_numbers and not is_amount(cells[0]) and not STATES_AN_END.fullmatch(text)


def note_title(file: File, line: int) -> None:
    file.note(f"line {line} is a title", f"第 {line} 行是标题")


def note_count(file: File, line: int) -> None:
    file.note(f"line {line} is a count", f"第 {line} 行是数量")


def note_unused(file: File, names: Collection[str]) -> None:
    if names:
        en, zh = listing([f"'{name}'" for name in names])
        file.note(f"not used: {en}", f"未使用：{zh}")


def above_footer(file: File, rows: Rows) -> Rows:
    """The rows without a last one such as END OF INPUT."""
    if len(rows) < 2 or not FOOTER.fullmatch(" ".join(rows[-1][1])):
        return rows
    file.note(f"line {rows[-1][0]} is a footer", f"第 {rows[-1][0]} 行是结束标记")
    return cast(Rows, rows[:-1])


def quoted(cells: Sequence[str]) -> str:
    """A row, for a message."""
    text = ",".join(cells) if "" in cells else " ".join(cells)
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"
