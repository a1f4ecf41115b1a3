"""Local search: what its runs show, their curves, and the best solution drawn."""

from collections.abc import Iterator

import pandas as pd

from reports.families import signs
from reports.figures import Plot
from reports.language import counted, joined, listed, number, term, translator
from reports.local import curves, plots
from reports.local.drawing import best_solution
from reports.markup import render
from reports.results import Results
from reports.sections import Section
from reports.sections.plots import MAX_DATASETS
from reports.tables import Table

ORDER = 28


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    local = {
        name: runs
        for name, one in results.comparisons.items()
        if one.some("improves") and len(runs := curves.local_runs(results, one))
    }
    if not local:
        return None
    shown, several = list(local)[:MAX_DATASETS], len(results.comparisons) > 1
    found = _grouped({name: list(findings(local[name], lang)) for name in shown}, several, lang)
    if any(one.other_costs for one in results.comparisons.values()):
        found.append(
            t(
                "On queens, local search's cost is the attacking pairs and path search's is the queens placed. "
                "The two cannot be compared.",
                "在皇后问题中，局部搜索的代价是互相攻击的对数，路径搜索的代价是放置的皇后数，两者不可比较。",
            )
        )
    if len(shown) < len(local):
        found.append(
            t(
                f"Findings and figures cover the first {len(shown)} of {len(local):,} datasets.",
                f"结论和图只包含 {len(local):,} 个数据集中的前 {len(shown)} 个。",
            )
        )
    runs = pd.concat(local.values())
    if (kept := runs["curve"].count()) < len(runs):
        found.append(
            t(
                f"Curves are kept for {kept:,} of {len(runs):,} runs: each configuration's first repeats.",
                f"{len(runs):,} 次运行中保留了 {kept:,} 次的曲线，取各配置最前面的几次重复。",
            )
        )
    html = render("findings.html", lang, opening=[], groups={"": found}, names=results.sweep["configurations"])
    return Section(t("Local search", "局部搜索"), html, _figures(results, local, shown, lang), [_table(runs, lang)])


def _grouped(sentences: dict[str, list[str]], named: bool, lang: str) -> list[str]:
    """The sentences of each dataset. Among several, those that are true of the same datasets make one item."""
    if not named:
        return [sentence for own in sentences.values() for sentence in own]
    groups: dict[tuple[str, ...], list[str]] = {}
    for sentence in dict.fromkeys(sentence for own in sentences.values() for sentence in own):
        groups.setdefault(tuple(name for name, own in sentences.items() if sentence in own), []).append(sentence)
    return [listed(names, lang) + translator(lang)(": ", "：") + joined(own, lang) for names, own in groups.items()]


def _figures(results: Results, local: dict[str, pd.DataFrame], shown: list[str], lang: str) -> list[Plot]:
    figures: list[Plot | None] = []
    for name in shown:
        for draw in plots.convergence, plots.generations, plots.cooling, plots.population:
            figures.append(draw(results, name, lang))
        figures += [plots.heat_map(results, one, dataset=name, lang=lang) for one in local[name]["strategy"].unique()]
        figures.append(best_solution(results, name, lang))
    return list({figure.caption: figure for figure in figures if figure}.values())  # datasets may share a heat map


def findings(runs: pd.DataFrame, lang: str) -> Iterator[str]:
    """About the local searches of one dataset."""
    t, groups = translator(lang), runs.groupby("configuration", sort=False)
    best = runs.sort_values("cost", kind="stable").iloc[0]
    if pd.notna(best.get("solution")) and runs["instance"].nunique() == 1:
        who, words = best["configuration"], " / ".join(best["solution"].splitlines())
        yield t(f"The best solution, by {who}: {words}.", f"最好的解来自 {who}：{words}。")
    if runs["optimal_cost"].isna().all() and runs["optimal_source"].notna().all():
        yield t("There is no solution, so no run could succeed.", "该问题无解，任何运行都不可能成功。")
    elif runs["optimal_cost"].isna().all():
        yield t(
            "No optimum is known, so there is no gap or success rate, and the best found may not be optimal.",
            "最优值未知，因此没有差距和成功率，找到的最好的解也未必最优。",
        )
    else:
        hits, judged = int(runs["optimal"].sum()), int(runs["optimal"].count())
        yield t(
            f"{hits:,} of {counted(judged, 'run')} reached the optimum.", f"{judged:,} 次运行中有 {hits:,} 次达到最优。"
        )
    if below := int(((runs["cost"] < runs["optimal_cost"]) & ~runs["optimal"]).sum()):
        yield t(
            f"{counted(below, 'run')} cost less than the stated optimum, so that value is wrong.",
            f"有 {below:,} 次运行的代价低于所给的最优值，可见该值有误。",
        )
    elif len(gaps := groups["gap"].mean().dropna().round(6)) and gaps.max() > 0:
        low, high = (
            t("{}% for {}", "{}%（{}）").format(number(gap), listed(list(gaps.index[gaps == gap]), lang))
            for gap in (gaps.min(), gaps.max())
        )
        yield (
            t(f"The mean gap to the optimum was {low}.", f"与最优值的平均差距为 {low}。")
            if low == high
            else t(f"The mean gap to the optimum ran from {low} to {high}.", f"与最优值的平均差距从 {low}到 {high}。")
        )
    missed = runs[~runs["optimal"].fillna(False) & (runs["status"] != "stuck")].dropna(subset="curve")
    by, after = (
        (missed["curve"].map(found) / missed["evaluated"]).groupby(missed["configuration"], sort=False).median()
        for found in (curves.found_by, curves.found_after)
    )
    scope = t("In half or more of the runs not known to be optimal, ", "在未确认达到最优的运行中，")
    if early := listed(list(by.index[by <= 0.1]), lang):
        yield scope + t(
            f"{early} found nothing better after the first tenth of the evaluations.",
            f"{early} 至少有一半在前十分之一的评估之后再无改进。",
        )
    if late := listed(list(after.index[after >= 0.9]), lang):
        yield scope + t(
            f"{late} still improved in the last tenth of the evaluations.",
            f"{late} 至少有一半在最后十分之一的评估中仍有改进。",
        )
    if "clocked" in runs and runs["clocked"].any():
        yield t(
            "Some runs were ended by the clock: their evaluations differ, and they will not repeat exactly.",
            "有些运行以时间为限：其评估次数各不相同，结果也无法精确重现。",
        )


def _table(runs: pd.DataFrame, lang: str) -> Table:
    t, keys = translator(lang), ["dataset", "configuration"]
    runs = runs.assign(found=runs["curve"].map(curves.found_by, na_action="ignore").astype(float), sign=signs(runs))
    groups = runs.astype({"optimal": float}).groupby(keys, sort=False)
    sign = groups["sign"].first()
    columns = {
        t("Runs", "运行次数"): groups.size(),
        t("Best", "最好"): sign * groups["cost"].min(),
        t("Median", "中位数"): sign * groups["cost"].median(),
        t("Worst", "最差"): sign * groups["cost"].max(),
        t("Mean gap (%)", "平均差距（%）"): groups["gap"].mean(),
        t("Optimal (%)", "最优（%）"): 100 * groups["optimal"].mean(),
        t("Found by", "找到时的评估次数"): groups["found"].median(),
    }
    frame = pd.DataFrame(columns).dropna(axis="columns", how="all").reset_index(names=[term(k, lang) for k in keys])
    note = t(
        "Figures are over all instances and repeats, solved or not. Found by is the median count of evaluations by "
        "which a run held its final best, to the next point of its curve.",
        "各项数值涵盖所有实例和重复，包括未求解的运行。“找到时的评估次数”是得到最终最好解时评估次数的中位数，精确到曲线上的下一个点。",
    )
    frame = frame if runs["dataset"].nunique() > 1 else frame.iloc[:, 1:]
    caption = t("The final costs of local search.", "局部搜索的最终代价。")
    if runs["value"].notna().any():
        caption = t(
            "The final results of local search. Those of a function are f(x).", "局部搜索的最终结果，函数问题为 f(x)。"
        )
    return Table("local_search", caption, frame, note)
