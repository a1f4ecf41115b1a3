"""What the terminal and the page both tell: the summary, and the notes on runs that gave no answer."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from reports import chinese
from reports.families import having, signs, uncounted
from reports.language import OWN, counted, listed, term, translator
from reports.results import Results
from search.words import say

MEANS = "cost objective value estimate expanded generated evaluated peak_stored ms setup_ms".split()
MAX_MESSAGES = 10


def estimates_apart(runs: pd.DataFrame) -> pd.DataFrame:
    """With a game's `value` only where it is exact, and otherwise as its `estimate`.

    A function's value is its `objective`. That stands in place of the cost, and the optimum has the same sign.
    """
    of_function = having("improves", runs) & runs["value"].notna()
    runs = runs.assign(
        objective=runs["value"].where(of_function),
        value=runs["value"].mask(of_function),
        cost=runs["cost"].mask(of_function),
        optimal_cost=signs(runs) * runs["optimal_cost"],
    )
    exact = runs.get("exact", pd.Series(True, runs.index)).eq(True)
    return runs.assign(value=runs["value"].where(exact), estimate=runs["value"].mask(exact))


def own_counters(runs: pd.DataFrame) -> list[str]:
    """The columns that users' strategies reported by themselves."""
    return [str(name) for name in runs.select_dtypes("number") if name.startswith(OWN) and runs[name].notna().any()]


def in_milliseconds(runs: pd.DataFrame) -> pd.DataFrame:
    """The set-up time is empty if no run had any."""
    setup = runs["setup_seconds"] * 1000 if runs["setup_seconds"].any() else np.nan
    return runs.assign(ms=runs["seconds"] * 1000, setup_ms=setup)


def summary(results: Results, lang: str) -> pd.DataFrame:
    """A row for each dataset and configuration, with the columns that have anything to show."""
    runs, keys = in_milliseconds(estimates_apart(results.runs)), ["dataset", "configuration"]
    groups = runs.assign(solved=runs["status"] == "solved").groupby(keys, sort=False)
    others: dict[Any, list[str]] = {}
    for (*key, status), count in runs[runs["status"] != "solved"].value_counts([*keys, "status"]).items():
        others.setdefault(tuple(key), []).append(f"{count:,} {term(status, lang)}")

    judged = groups["optimal"].count().where(lambda count: count > 0)
    counts = {"runs": groups.size(), "solved": groups["solved"].sum(), "judged": judged}
    counts["optimal"] = groups["optimal"].sum().where(judged.notna())
    with np.errstate(invalid="ignore"):  # ∞ and -∞ have no mean
        frame = pd.DataFrame(counts).join(groups[MEANS + own_counters(runs)].mean()).astype(float)
    for column in "value", "estimate":
        if (undefined := frame[column].isna() & (groups[column].count() > 0)).any():
            frame[column] = frame[column].astype(object).mask(undefined, "±∞")
    frame["others"] = [", ".join(others.get(key, [])) or None for key in frame.index]
    order = [(name, label) for name, one in results.comparisons.items() for label in one.configurations]
    return frame.loc[order].dropna(axis="columns", how="all").reset_index()


def mixed_means(runs: pd.DataFrame, lang: str) -> Iterator[str]:
    """Warnings, where the means of one dataset's summary are not all over the same instances."""
    t, runs = translator(lang), estimates_apart(runs)
    groups = runs.groupby("configuration")
    sizes = groups.size()
    measures = ["cost", "objective", "value", "estimate", "expanded", "evaluated", "seconds"]
    known = groups[measures + own_counters(runs)].count()
    partial = known.columns[(known.gt(0) & known.lt(sizes, axis="index")).any()]
    if names := listed([term(column, lang) for column in partial], lang, most=len(partial)):
        yield t(
            f"{names}: means over only the runs that have one, so rows may cover different instances.",
            f"{names}：只对有该数值的运行取平均，各行涉及的实例可能不同。",
        )
        yield t("The other means are over all runs, solved or not.", "其余各列对全部运行取平均，包括未求解的。")
    if groups["instance"].nunique().nunique() > 1:
        yield t("The configurations ran on different instances.", "各配置运行的实例不尽相同。")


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
    chinese = {"runs": "次运行", "states": "个状态", "instances": "个实例"}.get(unit, unit)
    return translator(lang)(counted(count, unit.removesuffix("s")), f"{count:,} {chinese}")


def left_out(verdict: dict[str, Any], lang: str) -> str:
    """Why a verdict leaves runs out, if it says."""
    reasons = [f"{count:,} {say(reason, lang)}" for count, reason in verdict.get("left_out_for", ())]
    return translator(lang)(", ", "，").join(reasons)


def title(results: Results, lang: str) -> str:
    return chinese.shown(str(results.sweep["title"] or ""), lang)


def unfinished(results: Results, lang: str) -> str | None:
    done, planned = len(results.runs), results.sweep["planned"]
    if done >= planned:
        return None
    return translator(lang)(
        f"The sweep is unfinished: these results cover {done:,} of the {planned:,} planned runs.",
        f"实验尚未完成：计划运行 {planned:,} 次，以下结果只包含其中 {done:,} 次。",
    )


def unknown_effort(results: Results, lang: str) -> str | None:
    """Whose runs have empty counters."""
    counts = Counter(results.runs["configuration"][uncounted(results.runs)])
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
    found.sort(key=lambda note: note[0])
    shown = [(heading, chinese.shown(text.strip(), lang)) for _, heading, text in found[:MAX_MESSAGES]]
    if rest := len(found) - len(shown):
        shown.append(
            (
                t("More", "更多"),
                t(f"runs.csv has {counted(rest, 'more message')}.", f"runs.csv 中另有 {rest:,} 条消息。"),
            )
        )
    if unknown := unknown_effort(results, lang):
        shown.insert(0, (t("Unknown effort", "工作量未知"), unknown))
    skipped = [chinese.skipped(entry, lang) for entry in results.sweep["skipped"]]
    return [(t("Skipped", "已跳过"), t(": ", "：").join(filter(None, parts))) for parts in skipped] + shown
