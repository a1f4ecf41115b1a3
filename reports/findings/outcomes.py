"""How the runs ended: solved or not, and optimal or not."""

from collections.abc import Iterator

import pandas as pd

from reports import chinese
from reports.findings.leads import times
from reports.language import counted, listed, number, term, translator
from reports.results import Results
from reports.summary import estimates_apart
from search.words import both

MAX_NAMED = 4  # datasets
MAX_MESSAGE = 200  # characters
REASONS = {
    "error": both("Ended in an error", "出错"),
    "timeout": both("Ran out of time", "时间用尽"),
    "node_limit": both("Ran out of nodes or evaluations", "节点或评估次数用尽"),
    "memory_limit": both("Ran out of memory", "内存用尽"),
    "cutoff": both("Found no solution within the depth limit", "在深度界限内没有找到解"),
    "stuck": both("Gave up without a solution", "没有找到解就停止了"),
}


def scope(results: Results, lang: str) -> str:
    """What was run, in one sentence."""
    t, runs, datasets = translator(lang), results.runs, list(results.comparisons)
    labels = runs["configuration"].nunique()
    instances = sum(one.instances for one in results.comparisons.values())
    names = listed(datasets, lang) + t("", " ")
    if len(datasets) > MAX_NAMED:
        names = t(f"{len(datasets):,} datasets", f"{len(datasets):,} 个数据集")
    counts = runs["status"].value_counts()
    ended = t(", ", "，").join(t(f"{n:,} {status}", f"{term(status, lang)} {n:,} 次") for status, n in counts.items())
    if list(counts.index) == ["solved"]:
        ended = t("all solved" if len(runs) > 1 else "solved", "全部求解")
    return t(
        f"{counted(labels, 'configuration')} ran on {counted(instances, 'instance')} of {names}, "
        f"in {counted(len(runs), 'run')}: {ended}.",
        f"{labels} 个配置在 {names}的 {instances:,} 个实例上共运行 {len(runs):,} 次：{ended}。",
    )


def only_run(results: Results, lang: str) -> Iterator[str]:
    """The figures of a sweep that is a single solved run."""
    if list(results.runs["status"][:2]) != ["solved"]:
        return
    t, run = translator(lang), estimates_apart(results.runs).iloc[0]
    (one,) = results.comparisons.values()
    known = [key for key in ("cost", "objective", "value", "estimate", "depth", one.effort) if pd.notna(run[key])]
    figures = t(", ", "，").join(f"{term(key, lang).lower()} {number(run[key])}" for key in known)
    yield t(f"{run['configuration']} solved it: {figures}.", f"{run['configuration']} 求得了解：{figures}。")


def failures(results: Results, lang: str) -> Iterator[str]:
    """A sentence for each way in which runs gave no answer."""
    t, runs = translator(lang), results.runs
    totals = runs["configuration"].value_counts()
    for status, reason in REASONS.items():
        failed = runs[runs["status"] == status]
        if failed.empty:
            continue
        who = [
            t(f"{label} ({n:,} of {counted(totals[label], 'run')})", f"{label}（{totals[label]:,} 次中 {n:,} 次）")
            for label, n in failed["configuration"].value_counts().items()
        ]
        sentence = t(f"{reason[lang]}: {listed(who, lang)}.", f"{reason[lang]}：{listed(who, lang)}。")
        for message in failed["message"].mode()[:1]:
            last_line = chinese.shown(message.strip().rpartition("\n")[2], lang)[:MAX_MESSAGE]
            sentence += t(f" The commonest message: “{last_line}”", f"最常见的消息：“{last_line}”")
        yield sentence
    if pairs := listed([chinese.skipped(pair, lang)[0] for pair in results.sweep["skipped"]], lang):
        yield t(f"Skipped, for reasons given in the summary: {pairs}.", f"已跳过（原因见“汇总”）：{pairs}。")


def _optimality(runs: pd.DataFrame) -> pd.DataFrame:
    """For each configuration: its `checked` runs, the optimal `hits` among them, and its `worst` cost as a ratio."""
    judged = runs[runs["optimal"].notna()]
    over = judged["cost"] / judged["optimal_cost"].where(judged["optimal_cost"] > 0)
    groups = judged.assign(over=over).groupby("configuration", sort=False)
    return groups.agg(hits=("optimal", "sum"), checked=("optimal", "size"), worst=("over", "max"))


def missed_optimum(results: Results, lang: str) -> Iterator[str]:
    t, counts = translator(lang), _optimality(results.runs)
    missed = counts[counts["hits"] < counts["checked"]].sort_values(["worst", "hits"], ascending=[False, True])
    who = []
    for label, hits, checked, worst in missed.itertuples():
        share = t(
            f"in {checked - hits:,} of {counted(checked, 'checked run')}", f"{checked:,} 次中 {checked - hits:,} 次"
        )
        if worst > 1:
            share += t(", costing up to {} as much", "，代价最高为最优值的 {}").format(times(worst, lang))
        who.append(t(f"{label} ({share})", f"{label}（{share}）"))
    if who:
        yield t(f"Missed the optimum: {listed(who, lang)}.", f"未达到最优：{listed(who, lang)}。")


def always_optimal(results: Results, lang: str) -> Iterator[str]:
    counts = _optimality(results.runs)
    always = counts[counts["hits"] == counts["checked"]]
    if len(always):
        names, total = listed(list(always.index), lang), int(always["checked"].sum())
        yield translator(lang)(
            f"Every answer of {names} that could be checked against the optimum was optimal ({counted(total, 'run')}).",
            f"{names} 的解凡能与最优值核对的，都是最优解（共 {total:,} 次运行）。",
        )
