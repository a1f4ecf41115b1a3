"""A trace's tables, such as OPEN and CLOSED, as they stand after each step."""

from itertools import islice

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


def step_table(trace: Recording, lang: str = "en") -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each of the first steps."""
    rows = []
    for step, view in islice(trace.replay(), MAX_STEPS + 1):
        tables = [on_one_line(table, view.tables[name], lang) for name, table in trace.tables.items()]
        rows.append([say((step.record or {}).get("step")), say(step.caption, lang), *tables])
    if more := len(trace.steps) - len(rows):
        left_out = both(f"{more:,} more steps are not shown.", f"其余 {more:,} 步未列出。")
        rows.append(["…", left_out[lang], *[""] * len(trace.tables)])
    return [STEP[lang], EVENT[lang], *(heading(table, lang) for table in trace.tables.values())], rows


def as_text(trace: Recording, lang: str = "en") -> str:
    headings, rows = step_table(trace, lang)
    titles = [say(table.title, lang) for table in trace.tables.values()]
    lines = [say(trace.rule, lang), "   ".join(headings[2:])]
    for number, caption, *tables in rows:
        lines.append(f"{number:>3}  {caption}")
        lines += [f"       {title:<6} {cells}" for title, cells in zip(titles, tables, strict=True) if cells]
    return "\n".join(filter(None, [*lines, *(say(note, lang) for note in trace.notes)]))
