"""With `compare=`: each configuration of a later folder, against itself in the first folder that has it."""

from collections.abc import Iterator
from typing import NamedTuple

from reports import statistics
from reports.comparison import Comparison
from reports.findings.leads import amount, times
from reports.language import counted, listed, term, translator
from reports.merging import without_folder
from reports.results import Results
from reports.significance import LEVEL
from reports.statistics import Pair, Sample


class Change(NamedTuple):
    dataset: str
    measure: str
    pair: Pair  # `a` is the later, and p is corrected over the changes of one dataset and measure


def find(results: Results) -> list[Change]:
    found = []
    for one in results.comparisons.values() if "compared" in results.sweep else ():
        namesakes = list(_namesakes(one))
        for measure in filter(one.has, statistics.MEASURES) if namesakes else ():
            sample = Sample.of(one, measure)
            pairs = [sample.pair(a, b) for a, b in namesakes if a in sample.columns and b in sample.columns]
            found += [Change(one.name, measure, pair) for pair in statistics.corrected(pairs) if pair.n]
    return found


def _namesakes(one: Comparison) -> Iterator[tuple[str, str]]:
    folders = one.runs.groupby("configuration")["folder"].first()
    firsts: dict[str, str] = {}
    for label in one.configurations:
        first = firsts.setdefault(without_folder(label, folders[label]), label)
        if first != label:
            yield label, first


def sentences(results: Results, lang: str) -> Iterator[str]:
    if "compared" not in results.sweep:
        return
    t, found = translator(lang), find(results)
    if not any(one.runs["folder"].nunique() > 1 for one in results.comparisons.values()):
        yield t(
            "The folders share no dataset, so nothing is compared between them.",
            "各文件夹没有相同的数据集，因此无法相互比较。",
        )
    yield from _coverage(results, lang)
    for measure in statistics.MEASURES:
        if changes := [change for change in found if change.measure == measure]:
            yield term(measure, lang) + t(": ", "：") + _of_a_measure(changes, results, lang)
    if len({about["machine"] for about in results.sweep["compared"].values()}) > 1:
        yield t(
            "The folders come from different machines, which affects times.", "各文件夹来自不同的机器，这会影响时间。"
        )


def _named(label: str, dataset: str, results: Results, lang: str) -> str:
    several = len(results.comparisons) > 1
    return translator(lang)(f"{label} on {dataset}", f"{dataset} 上的 {label}") if several else label


def _coverage(results: Results, lang: str) -> Iterator[str]:
    t, changed = translator(lang), []
    for one in results.comparisons.values():
        fractions = {row.Index: f"{row.solved:,}/{row.runs:,}" for row in one.coverage.itertuples()}
        for later, first in _namesakes(one):
            if fractions[later] != fractions[first]:
                figures = f"{fractions[first]} → {fractions[later]}"
                changed.append(_named(later, one.name, results, lang) + t(f" ({figures})", f"（{figures}）"))
    if changed:
        yield t(f"Runs solved: changed for {listed(changed, lang)}.", f"求解次数：{listed(changed, lang)}有变化。")


def _of_a_measure(changes: list[Change], results: Results, lang: str) -> str:
    t = translator(lang)
    if changes[0].measure == "seconds":  # no two timings are equal
        told = [change for change in changes if change.pair.p < LEVEL]
        nothing = t("no significant change.", "没有显著变化。")
    else:
        told = [change for change in changes if change.pair.ties < change.pair.n]
        nothing = t("no change where both solved.", "在双方都解出的情形下没有变化。")
    if not told:
        return nothing
    told.sort(key=lambda change: -abs(change.pair.difference))
    parts = [_named(pair.a, dataset, results, lang) + _size(pair, measure, lang) for dataset, measure, pair in told]
    return t(f"changed for {listed(parts, lang)}.", f"{listed(parts, lang)}有变化。")


def _size(pair: Pair, measure: str, lang: str) -> str:
    t = translator(lang)
    change = statistics.sign_of(measure) * pair.difference
    size = times(pair.ratio, lang) if pair.ratio > 0 else "+" * (change > 0) + amount(change, measure)
    parts = [
        t(f"{size} against {pair.b}", f"相对于 {pair.b}：{size}"),
        t(f"over {counted(pair.n, 'pair')} of runs", f"{pair.n:,} 对运行"),
    ]
    if pair.n >= statistics.MIN_SAMPLE:
        parts.append(t("significant", "显著") if pair.p < LEVEL else t("not significant", "不显著"))
    return t(" ({})", "（{}）").format(t(", ", "，").join(parts))
