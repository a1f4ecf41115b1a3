"""Which configuration is best: on each dataset, and over a suite of them."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from reports import statistics
from reports.comparison import Comparison
from reports.findings import leads
from reports.language import counted, joined, listed, term, translator
from reports.results import Results
from reports.statistics import Lead, Sample

MAX_TOLD = 4  # datasets with sentences of their own, and leaders of more datasets than that
MAX_COMPARED = 500  # datasets


class Contest(NamedTuple):
    """A dataset, and its lead in the measure that matters most there."""

    one: Comparison
    measure: str
    lead: Lead


def contests(results: Results) -> list[Contest]:
    found = []
    for one in list(results.comparisons.values())[:MAX_COMPARED]:
        measure = one.quality if one.some("improves") else one.effort
        if len(one.configurations) > 1 and _does_the_same_job(one) and (lead := statistics.lead(one, measure)):
            found.append(Contest(one, measure, lead))
    return found


def _does_the_same_job(one: Comparison) -> bool:
    """Looking less far ahead in a game is no feat."""
    return not one.only("plays") or one.solved["depth"].nunique(dropna=False) == 1


def sentences(results: Results, lang: str) -> Iterator[str]:
    t, comparisons = translator(lang), results.comparisons
    if len(comparisons) == 1:
        yield from _of_the_only_dataset(results, lang)
        return
    held = contests(results)
    for measure in dict.fromkeys(contest.measure for contest in held):
        yield from _of_a_suite([contest for contest in held if contest.measure == measure], lang)
    if len(comparisons) <= MAX_TOLD:
        for name, one in comparisons.items():
            told = [_told(one, contest.measure, lang) for contest in held if contest.one is one]
            if text := joined([*_coverage(one, lang), *told], lang):
                yield name + t(": ", "：") + text
    else:
        yield from _by_leader(held, lang)
    if len(comparisons) > MAX_COMPARED:
        yield t(f"Only the first {MAX_COMPARED} datasets are compared.", f"只比较了前 {MAX_COMPARED} 个数据集。")


def _of_the_only_dataset(results: Results, lang: str) -> Iterator[str]:
    (one,) = results.comparisons.values()
    yield from _coverage(one, lang)
    if not _does_the_same_job(one):
        return
    optimal = _always_optimal(one)
    measures = [one.quality] if one.some("improves") else []
    if not one.only("improves"):  # local search spends whatever budget it has
        measures.append(one.effort)
    if not optimal:
        measures.append(one.quality)
    yield from filter(None, [_told(one, measure, lang) for measure in dict.fromkeys(measures)])
    yield from _among_the_optimal(one, optimal, lang)
    if not one.only("improves") and one.instances >= statistics.MIN_SAMPLE:  # a single timing is mostly noise
        yield from _time(one, lang)


def _unit(one: Comparison) -> str:
    return "repeat" if one.repeated else "instance"


def _told(one: Comparison, measure: str, lang: str) -> str:
    lead = statistics.lead(one, measure)
    if not lead:
        return ""
    tests = leads.significance(lead, _unit(one), lang) if len(lead.sample.values) > 1 else ()
    told = [leads.describe(lead, measure, _unit(one), lang), *tests]
    if measure != one.quality and lead.clear and not _optimal_runs(one, lead.leader).all():
        told.append(
            translator(lang)(f"But {lead.leader} was not always optimal.", f"但 {lead.leader} 的解并非都最优。")
        )
    return joined(told, lang)


def _optimal_runs(one: Comparison, label: str) -> pd.Series:
    """For each of its runs that could be checked, whether it was optimal."""
    return one.runs.loc[one.runs["configuration"] == label, "optimal"].dropna()


def _coverage(one: Comparison, lang: str) -> Iterator[str]:
    shares = one.coverage["share"]
    if shares.nunique() == 1:
        return

    def at(share: float) -> tuple[str, str]:
        alike = one.coverage[shares == share]
        fractions = dict.fromkeys(f"{row.solved:,}/{row.runs:,}" for row in alike.itertuples())
        return listed(list(alike.index), lang), ", ".join(fractions)

    (best, most), (worst, least) = at(shares.max()), at(shares.min())
    yield translator(lang)(
        f"{best} solved the largest share of runs ({most}), and {worst} the smallest ({least}).",
        f"{best} 的求解率最高（{most}），{worst} 最低（{least}）。",
    )


def _always_optimal(one: Comparison) -> list[str]:
    """The configurations whose every answer is known to be optimal."""
    answers = one.runs[(one.runs["status"] == "solved") | one.runs["optimal"].notna()]
    always = answers["optimal"].fillna(False).groupby(answers["configuration"]).all()
    return list(always.index[always])


def _among_the_optimal(one: Comparison, optimal: list[str], lang: str) -> Iterator[str]:
    """The least effort that costs nothing in quality, unless that has been told already."""
    overall = statistics.lead(one, one.effort)
    if not overall or (overall.leader in optimal and not one.only("improves")):
        return
    lead = statistics.lead_of(overall.sample.among(optimal))
    if lead and lead.pairs:
        opening = translator(lang)("Among those whose every answer was optimal, ", "只看每个解都最优的配置，")
        yield opening + _uncapitalised(leads.describe(lead, one.effort, _unit(one), lang))


def _uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _time(one: Comparison, lang: str) -> Iterator[str]:
    """In brief, as timings vary from run to run. The table of pairs has the rest."""
    t, lead = translator(lang), statistics.lead(one, "seconds")
    if not lead or not lead.clear or not lead.sample.geometric:
        return
    rival = lead.pairs[0]
    ratio = leads.times(1 / rival.ratio, lang)
    instances = counted(rival.n, "instance")
    told = [
        t(f"{lead.leader} searched fastest.", f"{lead.leader} 搜索最快。"),
        t(
            f"The next, {rival.b}, took {ratio} as long on {instances}.",
            f"其次是 {rival.b}，在 {rival.n:,} 个实例上用时为其 {ratio}。",
        ),
    ]
    if lead.significant:
        told += leads.significance(lead, "instance", lang)
    else:
        told.append(t("Its lead over some rivals is not significant.", "它对有些对手的优势并不显著。"))
    own = one.runs[one.runs["configuration"] == lead.leader]
    setup, search = own["setup_seconds"].sum(), own["seconds"].sum()
    if setup > search:
        first, second = (leads.amount(seconds, "seconds") for seconds in (setup, search))
        told.append(
            t(
                f"Set-up is not counted: {lead.leader} spent {first} on it in all, and {second} on searching.",
                f"以上不含准备时间：{lead.leader} 的准备共用 {first}，搜索共用 {second}。",
            )
        )
    yield joined(told, lang)


def _of_a_suite(held: list[Contest], lang: str) -> Iterator[str]:
    """All instances together, with no test: datasets may share instances, and then these are no sample."""
    t, measure = translator(lang), held[0].measure
    everywhere = set.intersection(*(set(contest.one.configurations) for contest in held))
    if len(held) < 2 or len(everywhere) < 2:
        return
    pooled = pd.concat([_by_instance(contest) for contest in held], ignore_index=True)
    lead = statistics.lead_of(Sample(pooled, sign=statistics.sign_of(measure)).among(everywhere))
    if not lead or not lead.pairs:
        return
    opening = t(f"Taking {len(held)} datasets together, ", f"将 {len(held)} 个数据集合在一起，")
    if any(len(contest.one.configurations) > len(everywhere) for contest in held):
        opening = t(
            f"Taking {len(held)} datasets together, and the configurations that ran on all of them, ",
            f"将 {len(held)} 个数据集合在一起，只看在每个数据集上都运行过的配置，",
        )
    led = sum(contest.lead.clear and lead.leader in contest.lead.leaders for contest in held)
    tally = t(f"{lead.leader} led on {led} of the datasets.", f"{lead.leader} 在其中 {led} 个数据集上领先。")
    told = _uncapitalised(leads.describe(lead, measure, "instance", lang))
    yield opening + joined([told, tally], lang)


def _by_instance(contest: Contest) -> pd.DataFrame:
    values = contest.one.values(contest.measure)
    if not contest.one.repeated:
        return values
    complete = values.count() >= contest.one.coverage["runs"].reindex(values.columns)
    return values.mean().where(complete).to_frame().T


def _by_leader(held: list[Contest], lang: str) -> Iterator[str]:
    """Many datasets, in a sentence for each of the commonest leaders. `table` has them all."""
    t = translator(lang)
    groups: dict[tuple[str, str], list[str]] = {}
    for one, measure, lead in held:
        if lead.clear:
            groups.setdefault((listed(lead.leaders, lang), measure), []).append(one.name)
    for (names, measure), datasets in sorted(groups.items(), key=lambda group: -len(group[1]))[:MAX_TOLD]:
        feat, where = leads.WORDINGS[measure].lowest[lang], listed(datasets, lang, most=3)
        yield t(f"{names} {feat} on {where}.", f"在 {where} 上，{names} {feat}。")
    if held:
        yield t("The table below has the leader on each dataset.", "各数据集上的领先者见下表。")


def table(results: Results, lang: str) -> pd.DataFrame:
    """A row for each dataset: its leader, and the rival that came nearest or did better."""
    t, rows = translator(lang), []
    for one, measure, lead in contests(results):
        solved, runs = one.coverage.loc[lead.leader, ["solved", "runs"]]
        optimal = _optimal_runs(one, lead.leader)
        row: dict[str, object] = {
            term("dataset", lang): one.name,
            t("Measure", "指标"): term(measure, lang),
            t("Leader", "领先者"): listed(lead.leaders, lang),
            t("Solved", "已求解"): _fraction(solved, runs, lang),
            term("optimal", lang): _fraction(optimal.sum(), len(optimal), lang) if len(optimal) else None,
        }
        for nearest in lead.pairs[:1]:
            row[t("Best rival", "最强对手")] = nearest.b
            row[t("Rival / leader", "对手 / 领先者")] = 1 / nearest.ratio
            row["n"] = nearest.n
            if nearest.n > 1:
                row[t("Significant", "显著")] = t("yes", "是") if lead.significant else t("no", "否")
        rows.append(row)
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _fraction(part: float, whole: float, lang: str) -> str:
    """In words, as a spreadsheet reads 3/4 as a date."""
    return translator(lang)(f"{part:,.0f} of {whole:,.0f}", f"{whole:,.0f} 次中 {part:,.0f} 次")
