"""Traces and checked answers in the terminal."""

from reports.console import console
from reports.language import translator
from reports.results import Results
from reports.watch import stored
from search.tracing.tables import MAX_STEPS

MAX_RUNS = 6
MAX_LETTERS = 120_000  # of one run's tables


def show_traces(results: Results, lang: str) -> None:
    """The tables after each step, for the short runs among the first."""
    out, t, runs = console(), translator(lang), stored.played(results)
    for run in runs[:MAX_RUNS]:
        title = stored.title_of(run, lang)
        text = results.traces[run["run"]].text(lang) if run["steps"] <= MAX_STEPS else ""
        if 0 < len(text) <= MAX_LETTERS:
            out.print(f"{title}\n{text}\n")
        else:
            words = t(
                "{}: {:,} steps are too many to print. See traces/{}.csv",
                "{}：共 {:,} 步，不在此列出。见 traces/{}.csv",
            )
            out.print(words.format(title, run["steps"], run["run"]))
    if runs:
        out.print(f"{stored.summary(results, lang)}\n")


def show_answers(results: Results, lang: str) -> None:
    for title, check in stored.answers(results, lang):
        heading = translator(lang)("Your answer, against {}:", "答案核对：{}").format(title)
        console().print(f"{heading}\n{check if isinstance(check, str) else check.text(lang)}\n")
