"""A trace's tables, such as OPEN and CLOSED, as they stand after each step."""

from itertools import islice
from unicodedata import east_asian_width

from search.tracing.record import Recording, Row, Table
from search.words import both, say

MAX_STEPS, MAX_ROWS = 60, 30
STEP, EVENT = both("Step", "步骤"), both("What happens", "操作")


def heading(table: Table, lang: str) -> str:
    return f"{say(table.title, lang)} ({', '.join(say(column, lang) for column in table.columns if column)})"


def on_one_line(table: Table, rows: list[Row], lang: str) -> str:
    """A cell that is empty is a dash, unless its column has no name: that one is for remarks."""
    entries = []
    for _, cells in rows[-MAX_ROWS:] if table.grows_down else rows[:MAX_ROWS]:
        shown = [say(cell, lang) or "-" for column, cell in zip(table.columns, cells, strict=True) if column or cell]
        entries.append(f"({', '.join(shown)})")
    more = [f"… +{len(rows) - MAX_ROWS:,}"] if len(rows) > MAX_ROWS else []
    return " ".join(more + entries if table.grows_down else entries + more)


def _left_out(trace: Recording, lang: str) -> str:
    more = len(trace.steps) - MAX_STEPS - 1
    return both(f"{more:,} more steps are not shown.", f"其余 {more:,} 步未列出。")[lang] if more > 0 else ""


def step_table(trace: Recording, lang: str = "en") -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each of the first steps."""
    rows = []
    for step, view in islice(trace.replay(), MAX_STEPS + 1):
        tables = [on_one_line(table, view.tables[name], lang) for name, table in trace.tables.items()]
        rows.append([say((step.record or {}).get("step")), say(step.caption, lang), *tables])
    if left_out := _left_out(trace, lang):
        rows.append(["…", left_out, *[""] * len(trace.tables)])
    return [STEP[lang], EVENT[lang], *(heading(table, lang) for table in trace.tables.values())], rows


def in_columns(table: Table, rows: list[Row], lang: str) -> list[str]:
    """The title, the headings and a line for each row."""
    lines = [[say(cell, lang) for cell in cells] for cells in [table.columns, *(cells for _, cells in rows)]]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    padded = [[cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)] for line in lines]
    return [say(table.title, lang), *("  ".join(["", *line]).rstrip() for line in padded)]


def _width(text: str) -> int:
    """A Chinese character takes two places."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def as_text(trace: Recording, lang: str = "en") -> str:
    headings = [heading(table, lang) for table in trace.tables.values() if not table.is_wide]
    lines = [say(trace.rule, lang), "   ".join(headings)]
    for step, view in islice(trace.replay(), MAX_STEPS + 1):
        lines.append(f"{say((step.record or {}).get('step')):>3}  {say(step.caption, lang)}")
        for name, table in trace.tables.items():
            if view.tables[name] and table.is_wide:
                lines += [f"       {line}" for line in in_columns(table, view.tables[name], lang)]
            elif view.tables[name]:
                lines.append(f"       {say(table.title, lang):<6} {on_one_line(table, view.tables[name], lang)}")
    if left_out := _left_out(trace, lang):
        lines.append(f"  …  {left_out}")
    return "\n".join(filter(None, [*lines, *(say(note, lang) for note in trace.notes)]))
