"""What the command prints. It imports no plotting."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

import pandas as pd
from rich.console import RenderableType
from rich.text import Text

from reports import examples, matches, mazes
from reports.console import console, plain_table
from reports.families import traits_of
from reports.findings import counts
from reports.language import cell, number, term, translator
from reports.results import Results
from reports.summary import checked, headed, mixed_means, notes, own_counters, summary, title, unfinished

TONES = {"proved": "green", "held": "green", "refuted": "red"}
MAX_DRAWING = 12  # lines
MAX_SOLUTIONS = 16


def show(results: Results, lang: str) -> None:
    out = console()
    for block in _blocks(results, lang):
        out.print(block)
        out.print()


def show_paths(folder: Path, lang: str) -> None:
    t, report = translator(lang), folder / "report.html"
    print(t("Report: ", "报告：") + str(report) if report.exists() else t("Results: ", "结果：") + str(folder))


def _blocks(results: Results, lang: str) -> Iterator[RenderableType]:
    t, verdicts = translator(lang), results.verdicts(lang)
    if heading := title(results, lang):
        yield Text(heading, "bold")
    for dataset, rows in summary(results, lang).groupby("dataset", sort=False) if len(results.runs) else ():
        yield from _summary(dataset, rows.dropna(axis="columns", how="all"), lang)
        if rows["runs"].max() > 1 and (warnings := [*mixed_means(results.comparisons[str(dataset)].runs, lang)]):
            yield "\n".join(warnings)
        if own := [verdict for verdict in verdicts if verdict["dataset"] == dataset]:
            yield from _verdicts(own, lang)
    if others := [verdict for verdict in verdicts if verdict["dataset"] not in results.comparisons]:
        yield from _verdicts(others, lang)
    if matches.any_played(results):
        shown = matches.headed(matches.standings(results), lang)
        yield plain_table([*shown], [[*map(cell, row)] for row in shown.to_numpy()], right_from=1)
    elif results.sweep["about"].get("options", {}).get("match"):
        yield t("No match: it takes a game and two configurations.", "没有进行对局：需要博弈问题和两个配置。")
    if solutions := [*counts.sentences(results, lang), *_solutions(results, lang)]:
        yield "\n".join(solutions)
    if (listed := results.folder / "all_solutions.jsonl").is_file():
        yield t("The solutions that were kept: ", "保留下来的解：") + str(listed)
    for heading, text in notes(results, lang):
        yield heading + t(":", "：") + (f"\n{indent(text, '  ')}" if "\n" in text else f" {text}")
    if not (worked := examples.table(results, lang)).empty:
        yield from _examples(worked)
    if cut_short := unfinished(results, lang):
        yield Text(cut_short, "yellow")


def _examples(worked: pd.DataFrame) -> Iterator[RenderableType]:
    titles, *columns = worked.columns
    for heading, rows in worked.groupby(titles, sort=False):
        yield plain_table([str(heading), *columns[1:]], rows[columns].to_numpy().tolist())


def _solutions(results: Results, lang: str) -> Iterator[str]:
    """Where a few configurations ran once each, and so on one instance."""
    t, runs = translator(lang), results.runs
    if len(runs) > MAX_SOLUTIONS or runs["dataset"].nunique() != 1 or not runs["configuration"].is_unique:
        yield from _best_solutions(results, lang)
        return
    spelt = results.short_solutions()
    for run in runs[runs["run"].isin(spelt)].itertuples():
        kind = t("Principal variation", "主要变例") if traits_of(str(run.family)).plays else t("Solution", "解")
        whose = t(f" ({run.configuration})", f"（{run.configuration}）") if len(runs) > 1 else ""
        yield kind + whose + t(": ", "：") + _below(spelt[str(run.run)])


def _best_solutions(results: Results, lang: str) -> Iterator[str]:
    """Of each dataset that is one instance, where the problem describes its solutions."""
    t = translator(lang)
    for name, one in list(results.comparisons.items())[:MAX_SOLUTIONS]:
        if one.has("solution") and one.instances == 1:
            best = one.runs.dropna(subset="solution").sort_values("cost", kind="stable").iloc[0]
            whose = ", ".join([name] * (len(results.comparisons) > 1) + [best["configuration"]])
            yield t(f"Best solution ({whose}): ", f"最好的解（{whose}）：") + _below(best["solution"])


def _below(text: str) -> str:
    """Text of several lines begins on a line of its own."""
    return f"\n{indent(text, '  ')}" if "\n" in text else text


def _summary(dataset: str, rows: pd.DataFrame, lang: str) -> Iterator[RenderableType]:
    """Narrower than the page's: counts are fractions, and unsolved runs are told below the table."""
    t = translator(lang)
    heading = dataset + (t(" (means)", "（平均值）") if rows["runs"].max() > 1 else "")
    for part, whole in ("solved", "runs"), ("optimal", "judged"):
        if part in rows:
            rows[part] = [f"{a:.0f}/{b:.0f}" if b > 0 else None for a, b in rows[[part, whole]].to_numpy()]
    last = "evaluated" if "evaluated" in rows else "generated"
    columns = ["configuration", "solved", "optimal", "cost", "objective", "value", "estimate", "expanded", last]
    columns += ["ms", "setup_ms", *own_counters(rows)]
    shown = headed(rows.filter(columns), lang)
    yield plain_table([heading, *shown.columns[1:]], [[*map(cell, row)] for row in shown.to_numpy()], right_from=1)
    if "others" in rows:
        yield "\n".join(f"{label}: {others}" for label, others in rows[["configuration", "others"]].dropna().to_numpy())


def _verdicts(verdicts: list[dict[str, Any]], lang: str) -> Iterator[RenderableType]:
    t = translator(lang)
    rows: list[list[str | Text]] = []
    for verdict in verdicts:
        outcome, left_out = verdict["verdict"], verdict["left_out"]
        basis = checked(verdict, lang) + (t(f", {left_out:,} left out", f"，{left_out:,} 次未计入") if left_out else "")
        rows.append(
            [verdict["claim"], verdict["subject"], Text(term(outcome, lang), TONES.get(outcome, "yellow")), basis]
        )
    yield plain_table([t("Claim", "命题"), t("Subject", "对象"), t("Verdict", "判定"), t("Checked", "已检查")], rows)
    for verdict in verdicts:
        if lines := list(_reasons(verdict, lang)):
            expected = "" if verdict["promised"] else t(" The textbook does not promise this.", "教材并不保证这一点。")
            heading = f"{verdict['claim']}, {verdict['subject']}: {verdict['statement']}{expected}"
            yield "\n".join([heading, *(indent(line, "  ") for line in lines)])


def _reasons(verdict: dict[str, Any], lang: str) -> Iterator[str]:
    t, outcome = translator(lang), verdict["verdict"]
    if verdict["premise"] and verdict["unit"] != "states":  # why an audit stopped is told once, among the notes
        label = t("Premise: ", "前提：") if outcome == "undecided" else t("Failed premise: ", "不满足的前提：")
        yield label + verdict["premise"]
    if verdict["counterexample"]:
        label = t("Counterexample: ", "反例：") if outcome == "refuted" else t("What followed: ", "出现的结果：")
        yield label + verdict["counterexample"]
    drawings = [drawing for drawing in verdict["drawings"] if 0 < drawing.count("\n") < MAX_DRAWING]
    if verdict.get("scene") and (maze := mazes.text(verdict["scene"])):
        drawings = [maze]
    if drawings:
        yield indent("\n\n".join(drawings), "  ")
    if verdict["excess"]:
        yield t("Largest excess over the optimum: ", "代价最多超出最优值：") + number(verdict["excess"])
