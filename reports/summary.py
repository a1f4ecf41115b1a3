"""What the terminal and the page both tell: the summary, and the notes on runs that gave no answer."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from reports.language import counted, listed, term, translator
from reports.results import Results

MEANS = ["cost", "value", "estimate", "expanded", "generated", "evaluated", "peak_stored", "ms"]
MAX_MESSAGES = 10


def estimates_apart(runs: pd.DataFrame) -> pd.DataFrame:
    """With a game's `value` only where it is exact, and otherwise as its `estimate`."""
    exact = runs.get("exact", pd.Series(True, runs.index)).eq(True)
    return runs.assign(value=runs["value"].where(exact), estimate=runs["value"].mask(exact))


def summary(results: Results, lang: str) -> pd.DataFrame:
    """A row for each dataset and configuration, with the columns that have anything to show."""
    runs, keys = estimates_apart(results.runs), ["dataset", "configuration"]
    groups = runs.assign(ms=runs["seconds"] * 1000, solved=runs["status"] == "solved").groupby(keys, sort=False)
    others: dict[Any, list[str]] = {}
    for (*key, status), count in runs[runs["status"] != "solved"].value_counts([*keys, "status"]).items():
        others.setdefault(tuple(key), []).append(f"{count:,} {term(status, lang)}")

    judged = groups["optimal"].count().where(lambda count: count > 0)
    counts = {"runs": groups.size(), "solved": groups["solved"].sum(), "judged": judged}
    counts["optimal"] = groups["optimal"].sum().where(judged.notna())
    with np.errstate(invalid="ignore"):  # ∞ and -∞ have no mean
        frame = pd.DataFrame(counts).join(groups[MEANS].mean()).astype(float)
    for column in "value", "estimate":
        if (undefined := frame[column].isna() & (groups[column].count() > 0)).any():
            frame[column] = frame[column].astype(object).mask(undefined, "±∞")
    frame["others"] = [", ".join(others.get(key, [])) or None for key in frame.index]
    order = [(name, label) for name, one in results.comparisons.items() for label in one.configurations]
    return frame.loc[order].dropna(axis="columns", how="all").reset_index()


def headed(frame: pd.DataFrame, lang: str) -> pd.DataFrame:
    """With headers for a reader."""
    t = translator(lang)
    own = {
        "runs": t("Runs", "运行次数"),
        "solved": t("Solved", "已求解"),
        "judged": t("Checked", "已核对"),
        "others": t("Other outcomes", "其他结果"),
    }
    return frame.rename(columns=lambda column: own.get(column) or term(column, lang))


def checked(verdict: dict[str, Any], lang: str) -> str:
    """What a verdict rests on."""
    count, unit = verdict["checked"], verdict["unit"]
    chinese = {"runs": "次运行", "states": "个状态", "instances": "个实例"}[unit]
    return translator(lang)(counted(count, unit.removesuffix("s")), f"{count:,} {chinese}")


def unfinished(results: Results, lang: str) -> str | None:
    done, planned = len(results.runs), results.sweep["planned"]
    if done >= planned:
        return None
    return translator(lang)(
        f"The sweep is unfinished: these results cover {done:,} of the {planned:,} planned runs.",
        f"实验尚未完成：计划运行 {planned:,} 次，以下结果只包含其中 {done:,} 次。",
    )


def uncounted(results: Results, lang: str) -> str | None:
    """Whose runs have empty counters."""
    counts = Counter[str]()
    for one in results.comparisons.values():
        counts.update(one.uncounted["configuration"])
    if not counts:
        return None
    t = translator(lang)
    runs = [t(f"{counted(n, 'run')} of {label}", f"{label} 的 {n:,} 次运行") for label, n in counts.items()]
    return t(
        f"The work of {listed(runs, lang)} could not be counted. Means and comparisons of effort leave such runs out.",
        f"{listed(runs, lang)}的工作量无法统计，工作量的平均值和比较均不计入这些运行。",
    )


def notes(results: Results, lang: str) -> list[tuple[str, str]]:
    """A heading and a text for each skipped pair and each distinct message, errors first."""
    t, runs = translator(lang), results.runs.dropna(subset="message")
    found = []
    for (status, message), alike in runs.groupby(["status", "message"], sort=False):
        first, more = alike.iloc[0], len(alike) - 1
        where = t(
            f"{first['configuration']} on {first['dataset']}, instance {first['instance']}"
            + (f", and {counted(more, 'more run')}" if more else ""),
            f"{first['configuration']}，{first['dataset']} 的实例 {first['instance']}"
            + (f"，另有 {more:,} 次运行" if more else ""),
        )
        found.append((status != "error", term(status, lang) + t(f" ({where})", f"（{where}）"), message))
    told = set(runs["message"].unique())
    audits = dict.fromkeys(study.get("message") or study.get("status") for study in results.sweep["studies"])
    found += [(False, t("An audit stopped", "审查中止"), text) for text in audits if text and text not in told]
    shown = [(heading, text.strip()) for _, heading, text in sorted(found, key=lambda note: note[0])[:MAX_MESSAGES]]
    if rest := len(found) - len(shown):
        shown.append(
            (
                t("More", "更多"),
                t(f"runs.csv has {counted(rest, 'more message')}.", f"runs.csv 中另有 {rest:,} 条消息。"),
            )
        )
    if left_out := uncounted(results, lang):
        shown.insert(0, (t("Unknown effort", "工作量未知"), left_out))
    return [(t("Skipped", "已跳过"), pair) for pair in results.sweep["skipped"]] + shown
