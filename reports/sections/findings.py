"""The findings, in sentences that say no more than was measured."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pandas as pd

from reports import matches, statistics
from reports.comparison import Comparison
from reports.language import counted, listed, number, term, translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section
from reports.summary import checked, estimates_apart, unfinished
from search.words import both, say

ORDER = 0
MAX_DATASETS = 3  # with sentences of their own
MAX_VERDICTS = 4  # of one kind
MEASURES = {
    "expanded": both("expanded the fewest nodes", "扩展节点最少"),
    "evaluated": both("made the fewest evaluations", "评估次数最少"),
    "cost": both("had the lowest cost", "代价最低"),
}


def build(results: Results, lang: str) -> Section:
    return Section(
        translator(lang)("Findings", "主要结论"), render("findings.html", lang, findings=findings(results, lang))
    )


def findings(results: Results, lang: str) -> list[str]:
    t, comparisons = translator(lang), list(results.comparisons.values())
    found = [unfinished(results, lang), _outcomes(results, lang), *_winners(results, lang)]
    for one in comparisons if len(comparisons) <= MAX_DATASETS else ():
        prefix = t(f"{one.name}: ", f"{one.name}：") if len(comparisons) > 1 else ""
        found += [prefix + sentence for sentence in _compared(one, lang)]
    if len(comparisons) > MAX_DATASETS:
        found += _optimality(results.runs, lang)
    return [*filter(None, found), *_claims(results, lang)]


def _outcomes(results: Results, lang: str) -> str:
    t, runs, datasets = translator(lang), results.runs, list(results.comparisons)
    labels, instances = runs["configuration"].nunique(), sum(one.instances for one in results.comparisons.values())
    counts = runs["status"].value_counts()
    ended = t(", ", "，").join(t(f"{n:,} {status}", f"{term(status, lang)} {n:,} 次") for status, n in counts.items())
    names = (
        listed(datasets, lang)
        if len(datasets) <= MAX_DATASETS
        else t(f"{len(datasets)} datasets", f"{len(datasets)} 个数据集")
    )
    if list(counts.index) == ["solved"]:
        ended = t("all solved" if len(runs) > 1 else "solved", "全部求解")
    return t(
        f"{counted(labels, 'configuration')} ran on {counted(instances, 'instance')} of {names}, "
        f"in {counted(len(runs), 'run')}: {ended}.",
        f"{labels} 个配置在 {names} 的 {instances:,} 个实例上共运行 {len(runs):,} 次：{ended}。",
    )


def _winners(results: Results, lang: str) -> Iterator[str]:
    t, standings = translator(lang), matches.standings(results).dropna(subset="score")
    for dataset, rows in list(standings.groupby("dataset"))[:MAX_DATASETS]:
        top, low = rows["score"].max(), rows["score"].min()
        best = listed(list(rows["configuration"][rows["score"] == top]), lang)
        if top == low:
            yield t(f"The matches on {dataset} ended level.", f"{dataset} 上的对局中，各棋手得分率相同。")
        else:
            yield t(
                f"In the matches on {dataset}, {best} scored most ({top:.0f}%); the lowest score was {low:.0f}%.",
                f"{dataset} 上的对局中，{best} 得分率最高（{top:.0f}%），最低为 {low:.0f}%。",
            )


def _compared(one: Comparison, lang: str) -> Iterator[str]:
    t = translator(lang)
    if len(one.runs) == len(one.solved) == 1:
        run = estimates_apart(one.runs).iloc[0]
        known = [key for key in ("cost", "value", "estimate", "depth", one.effort) if pd.notna(run[key])]
        figures = t(", ", "，").join(f"{term(key, lang).lower()} {number(run[key])}" for key in known)
        yield t(f"{run['configuration']} solved it: {figures}.", f"{run['configuration']} 求得了解：{figures}。")
    solved = (
        (one.runs["status"] == "solved").groupby(one.runs["configuration"], sort=False).agg(["sum", "size", "mean"])
    )
    if solved["mean"].nunique() > 1:
        behind = solved[solved["mean"] < solved["mean"].max()].sort_values("mean")
        names = listed([f"{label} ({row['sum']:.0f}/{row['size']:.0f})" for label, row in behind.iterrows()], lang)
        yield t(
            f"Some configurations solved fewer of their runs than others: {names}.", f"求解比例较低的配置：{names}。"
        )
    unlike = one.only("plays") and one.solved["depth"].nunique(dropna=False) > 1  # looking less far is no feat
    if not one.only("improves") and not unlike:  # local search spends whatever budget it has
        yield from _lowest(one, one.effort, lang)
    yield from _optimality(one.runs, lang)
    if one.some("improves") or not one.has("optimal"):
        yield from _lowest(one, "cost", lang)


def _lowest(one: Comparison, measure: str, lang: str) -> Iterator[str]:
    """Which configuration is lowest, by how much, and whether the test tells it from the others."""
    t, paired = translator(lang), statistics.informative(one.paired(measure))
    if measure not in MEASURES or paired.empty or paired.shape[1] < 2:
        return
    means, n = statistics.geometric_means(paired), len(paired)
    geometric = means.notna().all()
    means = (means if geometric else paired.mean()).sort_values(kind="stable")
    tied = (means - means.iloc[0]).abs() <= 1e-9 * abs(means.iloc[0])
    best, rest = list(means.index[tied]), means[~tied]
    labels = paired.shape[1]
    everyone = (
        t("all", "所有配置")
        if labels == len(one.configurations)
        else t(f"{labels} of the configurations", f"其中 {labels} 个配置")
    )
    if one.instances == 1:
        scope = (
            t(f"Over {counted(n, 'repeat')}", f"在 {n:,} 次重复中")
            if one.repeated
            else t("On this instance", "在该实例上")
        )
        if labels < len(one.configurations):
            scope += t(f", among {everyone}", f"，就{everyone}而言")
    else:
        scope = t(f"On {counted(n, 'instance')} that {everyone} solved", f"在{everyone}都解出的 {n:,} 个实例上")
    mean = "" if n == 1 else t("geometric mean ", "几何平均 ") if geometric else t("mean ", "平均 ")
    figure = mean + number(means.iloc[0])
    if rest.empty:
        name = term(measure, lang).lower()
        yield t(
            f"{scope}, the configurations were level ({name}: {figure}).", f"{scope}，各配置的{name}持平（{figure}）。"
        )
        return
    others = [
        t(f"{number(value)} for {label}", f"{label} 为 {number(value)}")
        + (t(" ({}×)", "（{} 倍）").format(number(value / means.iloc[0])) if geometric else "")
        for label, value in rest.items()
    ]
    if len(others) > 3:
        against = t(
            f"; the others range from {others[0]} to {others[-1]}.",
            f"；其余配置中，最低的 {others[0]}，最高的 {others[-1]}。",
        )
    else:
        against = t(f", against {listed(others, lang)}.", f"，而 {'，'.join(others)}。")
    did, names = say(MEASURES[measure], lang), listed(best, lang)
    sentence = t(f"{scope}, {names} {did} ({figure})", f"{scope}，{names} {did}（{figure}）") + against
    yield sentence + (_significance(one, measure, best[0], list(rest.index), lang) if n > 1 else "")


def _significance(one: Comparison, measure: str, best: str, rest: list[str], lang: str) -> str:
    t, pairs = translator(lang), statistics.pairs(one)
    tests = pairs[pairs["measure"] == measure]
    tests = tests[tests["p"] < statistics.LEVEL]
    beaten = {*tests["b"][(tests["a"] == best) & (tests["wins"] > tests["losses"])]}
    beaten |= {*tests["a"][(tests["b"] == best) & (tests["wins"] < tests["losses"])]}
    if unsure := [label for label in rest if label not in beaten]:
        names = listed(unsure, lang)
        return t(f" The data do not establish the lead over {names}.", f"现有数据不足以确认它优于 {names}。")
    level = statistics.LEVEL
    return t(f" The lead is significant (corrected p < {level}).", f"这一优势是显著的（校正后 p < {level}）。")


def _optimality(runs: pd.DataFrame, lang: str) -> Iterator[str]:
    t, judged = translator(lang), runs[runs["optimal"].notna()]
    over = judged["cost"] / judged["optimal_cost"].where(judged["optimal_cost"] > 0)
    groups = judged.assign(over=over).groupby("configuration", sort=False)
    counts = groups.agg(hits=("optimal", "sum"), runs=("optimal", "size"), worst=("over", "max"))
    if always := list(counts.index[counts["hits"] == counts["runs"]]):
        names, total = listed(always, lang), int(counts.loc[always, "runs"].sum())
        yield t(
            f"Every answer of {names} that could be checked against the optimum was optimal ({counted(total, 'run')}).",
            f"{names} 的解凡能与最优值核对的，都是最优解（共 {total:,} 次运行）。",
        )
    missed = counts[counts["hits"] < counts["runs"]].sort_values("worst", ascending=False)
    for label, hits, total, worst in missed.head(MAX_VERDICTS).itertuples():
        times = number(worst) if worst >= 1.001 else f"{worst:.9g}"
        yield t(
            f"{label} was optimal in {hits:,} of {counted(total, 'checked run')}"
            + (f", and cost up to {times} times the optimum." if worst > 1 else "."),
            f"{label} 在核对的 {total:,} 次运行中有 {hits:,} 次最优"
            + (f"，代价最高为最优值的 {times} 倍。" if worst > 1 else "。"),
        )
    if more := list(missed.index[MAX_VERDICTS:]):
        yield t(f"{listed(more, lang)} also missed the optimum.", f"{listed(more, lang)} 也有未达到最优的解。")


def _claims(results: Results, lang: str) -> Iterator[str]:
    t, verdicts = translator(lang), results.verdicts(lang)
    if not verdicts:
        return
    counts = Counter(verdict["verdict"] for verdict in verdicts).most_common()
    summary = t(", ", "，").join(t(f"{n} {kind.replace('_', ' ')}", f"{term(kind, lang)} {n} 条") for kind, n in counts)
    yield t(
        f"Verdicts on {counted(len(verdicts), 'claim')}: {summary}.", f"对 {len(verdicts)} 条命题的判定：{summary}。"
    )
    groups: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for verdict in sorted(verdicts, key=lambda verdict: not verdict["promised"]):
        groups.setdefault((verdict["verdict"], verdict["claim"]), []).append(verdict)
    several = len(results.comparisons) > 1
    if admissible := groups.get(("proved", "admissible")):
        subjects = _subjects(admissible, several, lang)
        yield t(
            f"Admissibility is proved for {subjects}, by checking every state.",
            f"通过检查全部状态，证明了 {subjects} 的可采纳性。",
        )
    for kind in "refuted", "not_applicable":
        for alike in [alike for key, alike in groups.items() if key[0] == kind][:MAX_VERDICTS]:
            alike = [verdict for verdict in alike if verdict["statement"] == alike[0]["statement"]]
            yield _failure(alike, _subjects(alike, several, lang), lang)


def _subjects(verdicts: list[dict[str, Any]], several_datasets: bool, lang: str) -> str:
    spelling = translator(lang)("{subject} on {dataset}", "{subject}（{dataset}）") if several_datasets else "{subject}"
    return listed([spelling.format_map(verdict) for verdict in verdicts], lang, most=3)


def _failure(alike: list[dict[str, Any]], subjects: str, lang: str) -> str:
    """One sentence for verdicts of one kind on one statement."""
    t, first = translator(lang), alike[0]
    statement = first["statement"].rstrip(".。")
    if first["verdict"] == "not_applicable":
        why = t("; ", "；").join(list(dict.fromkeys(verdict["premise"] for verdict in alike))[:3])
        return t(f"“{statement}” does not apply to {subjects}: {why}.", f"“{statement}”不适用于 {subjects}：{why}。")
    expected = "" if first["promised"] else t(", as the textbook expects", "，与教材的预期一致")
    violations = sum(verdict["violations"] for verdict in alike)
    basis = checked(first | {"checked": sum(verdict["checked"] for verdict in alike)}, lang)
    return t(
        f"“{statement}” is refuted for {subjects}{expected}: it fails in {violations:,} of {basis}.",
        f"“{statement}”对 {subjects} 不成立{expected}：{basis}中有 {violations:,} 处违反。",
    )
