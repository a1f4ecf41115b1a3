"""Configurations compared on the instances that all solved."""

import pandas as pd

from reports import statistics
from reports.comparison import EFFORTS, Comparison
from reports.language import term, translator
from reports.results import Results
from reports.sections import Section
from reports.summary import headed
from reports.tables import Table

ORDER = 60


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    sampled = [one for one in results.comparisons.values() if one.solvers and (one.instances > 1 or one.repeated)]
    if not sampled:
        return None
    common = t(
        "Geometric means are over the common instances: those solved by every configuration that solved any. Repeats "
        "are averaged first; on a single instance, its repeats are compared. b* is the effective branching factor, for "
        "which 1 + b* + … + b*^d nodes are generated for a solution of d steps, and penetrance is d over the nodes "
        "generated after the start.",
        "几何平均只在共同实例上计算，即凡有解的配置都解出的实例。重复运行先取平均；只有一个实例时比较各次重复。"
        "b* 是有效分枝因数：解长为 d 时，生成节点数等于 1 + b* + … + b*^d。渗透率是 d 与除初始节点外的生成节点数之比。",
    )
    tested = t(
        f"A / B is the geometric mean of the ratios, and under 1 favours A. "
        f"Its interval is a percentile bootstrap of {statistics.RESAMPLES:,} resamples, for "
        "each pair alone. p is from Wilcoxon's signed-rank test, with Holm's correction over all of a dataset's rows. "
        f"Both need {statistics.MIN_SAMPLE} instances. Instances where all have 0 are left out.",
        f"A / B 是比值的几何平均，小于 1 表示 A 更优。"
        f"区间由 {statistics.RESAMPLES:,} 次自助重抽样的百分位数得到，未作多重校正。"
        "p 值来自 Wilcoxon 符号秩检验，并对同一数据集的所有行作 Holm 校正。"
        f"两者都至少需要 {statistics.MIN_SAMPLE} 个实例。各配置均为 0 的实例不计入。",
    )
    tables = []
    for name, caption, part, note in (
        (
            "common",
            t("Coverage, and effort on the common instances.", "求解覆盖率及共同实例上的工作量。"),
            _common,
            common,
        ),
        ("pairs", t("Paired comparisons on the common instances.", "共同实例上的配对比较。"), _pairs, tested),
    ):
        if parts := {one.name: frame for one in sampled if len(frame := part(one, lang))}:
            frame = pd.concat(parts, names=["dataset"]).reset_index("dataset", drop=len(results.comparisons) == 1)
            tables.append(Table(name, caption, headed(frame.dropna(axis="columns", how="all"), lang), note))
    return Section(t("Statistics", "统计分析"), tables=tables)


def _common(one: Comparison, lang: str) -> pd.DataFrame:
    t, shared = translator(lang), one.paired("seconds")
    solved = (one.runs["status"] == "solved").groupby(one.runs["configuration"]).mean()
    columns = {t("Solved (%)", "求解率（%）"): 100 * solved, t("Common", "共同实例"): shared.count()}
    columns |= {key: statistics.geometric_means(one.paired(key)) for key in filter(one.has, [*EFFORTS, "cost"])}
    columns["ms"] = 1000 * statistics.geometric_means(shared)
    runs = one.solved if one.repeated else one.solved[one.solved["instance"].isin(shared.index)]
    shapes = statistics.shapes(runs).groupby("configuration")[["branching", "penetrance"]].mean()
    columns |= {t("Mean b*", "平均 b*"): shapes["branching"], t("Mean penetrance", "平均渗透率"): shapes["penetrance"]}
    return pd.DataFrame(columns).reindex(one.configurations).reset_index(names="configuration")


def _pairs(one: Comparison, lang: str) -> pd.DataFrame:
    t = translator(lang)
    return pd.DataFrame(
        {
            t("Measure", "指标"): term(pair.measure, lang),
            "A": pair.a,
            "B": pair.b,
            "n": pair.n,
            t("A lower", "A 较低"): pair.wins,
            t("Tied", "持平"): pair.ties,
            t("A higher", "A 较高"): pair.losses,
            "A / B": pair.ratio,
            t("95% from", "95% 区间下限"): pair.low,
            t("95% to", "95% 区间上限"): pair.high,
            t("Corrected p", "校正后 p"): pair.p,
        }
        for pair in statistics.pairs(one).itertuples()
    )
