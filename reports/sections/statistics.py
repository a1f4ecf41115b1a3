"""Configurations compared in pairs, and on the instances that all solved."""

from collections.abc import Iterable

import pandas as pd

from reports import statistics
from reports.comparison import Comparison
from reports.findings import changes
from reports.language import term, translator
from reports.results import Results
from reports.sections import Section
from reports.statistics import MAX_ALL_PAIRS, MIN_SAMPLE
from reports.summary import headed
from reports.tables import Table

ORDER = 60


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    sampled = [one for one in results.comparisons.values() if one.instances > 1 or one.repeated]
    tables = [_pairs(sampled, lang), _changes(results, lang), _common(sampled, lang)]
    for table in tables:
        frame = table.frame.dropna(axis="columns", how="all")
        if len(results.comparisons) == 1:
            frame = frame.drop(columns="dataset", errors="ignore")
        table.frame = headed(frame, lang)
    tables = [table for table in tables if len(table.frame)]
    return Section(t("Statistics", "统计分析"), tables=tables) if tables else None


def _pairs(sampled: list[Comparison], lang: str) -> Table:
    t, rows = translator(lang), []
    for one in sampled:
        for measure, pairs in statistics.pairs(one).groupby("measure", sort=False):
            if (pairs["ties"] < pairs["n"]).any():  # a budget that all spent in full is no result
                rows += _rows(one, str(measure), pairs.itertuples(), lang)
    note = t(
        "Each pair is compared on the n instances that both solved. Repeats are averaged first; on a single instance, "
        "its repeats are compared. A / B is the geometric mean of the ratios, and under 1 favours A; its interval is "
        "Student's t, for each pair alone. p is from Wilcoxon's signed-rank test. Each measure begins with its leader "
        "as A, whose p have Holm's correction over those rows; the other p have it over all of the measure's rows. "
        f"An interval or a test needs {MIN_SAMPLE} instances. Among more than {MAX_ALL_PAIRS} configurations only the "
        "leader's rows are given. Time is the search alone.",
        "每对配置在双方都解出的 n 个实例上比较。重复运行先取平均；只有一个实例时比较各次重复。"
        "A / B 是比值的几何平均，小于 1 表示 A 更优；区间由 t 分布得到，未作多重校正。p 值来自 Wilcoxon 符号秩检验。"
        "每个指标先列出以领先者为 A 的各行，其 p 值在这些行内作 Holm 校正；其余 p 值在该指标的所有行内校正。"
        f"区间和检验至少需要 {MIN_SAMPLE} 个实例。配置多于 {MAX_ALL_PAIRS} 个时只列出领先者的各行。时间只含搜索本身。",
    )
    return Table("pairs", t("Paired comparisons.", "配对比较。"), pd.DataFrame(rows), note)


def _changes(results: Results, lang: str) -> Table:
    t, rows = translator(lang), []
    for dataset, measure, pair in changes.find(results):
        rows += _rows(results.comparisons[dataset], measure, [pair], lang)
    caption = t("Each configuration against itself in an earlier folder.", "各配置与其在前面文件夹中的结果对比。")
    note = t("p is corrected over the rows of one dataset and measure.", "p 值在同一数据集、同一指标的各行内校正。")
    return Table("changes", caption, pd.DataFrame(rows), note)


def _rows(one: Comparison, measure: str, pairs: Iterable, lang: str) -> list[dict]:
    t = translator(lang)
    is_lower_better = statistics.sign_of(measure) > 0
    solved = one.coverage["solved"].to_dict() if one.coverage["share"].min() < 1 else {}
    return [
        {
            "dataset": one.name,
            t("Measure", "指标"): term(measure, lang),
            "A": pair.a,
            "B": pair.b,
            t("A solved", "A 解出"): solved.get(pair.a),
            t("B solved", "B 解出"): solved.get(pair.b),
            "n": pair.n,
            t("A lower", "A 较低"): pair.wins if is_lower_better else pair.losses,
            t("Tied", "持平"): pair.ties,
            t("A higher", "A 较高"): pair.losses if is_lower_better else pair.wins,
            "A / B": pair.ratio,
            t("95% from", "95% 下限"): pair.low,
            t("95% to", "95% 上限"): pair.high,
            t("Corrected p", "校正后 p"): pair.p,
        }
        for pair in pairs
    ]


def _common(sampled: list[Comparison], lang: str) -> Table:
    t = translator(lang)
    frames = [_on_common_instances(one, lang) for one in sampled if one.solvers]
    note = t(
        "The share solved is of all runs. The other figures are of the common instances alone: those solved by every "
        "configuration that solved any. Effort, cost and time are geometric means. b* is the effective branching "
        "factor, for which 1 + b* + … + b*^d nodes are generated for a solution of d steps, and penetrance is d over "
        "the nodes generated after the start.",
        "求解率按全部运行计算。其余各列只在共同实例上计算，即凡有解的配置都解出的实例；工作量、代价和时间为几何平均。"
        "b* 是有效分枝因数：解长为 d 时，生成节点数等于 1 + b* + … + b*^d。渗透率是 d 与除初始节点外的生成节点数之比。",
    )
    caption = t("Coverage, and effort on the common instances.", "求解覆盖率及共同实例上的工作量。")
    return Table("common", caption, pd.concat(frames) if frames else pd.DataFrame(), note)


def _on_common_instances(one: Comparison, lang: str) -> pd.DataFrame:
    t, common = translator(lang), one.values("seconds").dropna()
    columns = {t("Solved (%)", "求解率（%）"): 100 * one.coverage["share"], t("Common", "共同实例"): common.count()}
    for measure in filter(one.has, statistics.MEASURES):
        means = statistics.geometric_means(one.values(measure).reindex(common.index))
        columns |= {"ms": 1000 * means} if measure == "seconds" else {measure: means}
    runs = one.solved
    if one.repeated:
        runs = runs[runs["repeat"].isna() | runs["repeat"].isin(common.index)]
    else:
        runs = runs[runs["instance"].isin(common.index)]
    shapes = statistics.shapes(runs).groupby("configuration")[["branching", "penetrance"]].mean()
    columns |= {t("Mean b*", "平均 b*"): shapes["branching"], t("Mean penetrance", "平均渗透率"): shapes["penetrance"]}
    frame = pd.DataFrame(columns).reindex(one.configurations).reset_index(names="configuration")
    frame.insert(0, "dataset", one.name)
    return frame
