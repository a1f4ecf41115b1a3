"""The summary table, and the notes on runs that gave no answer."""

from reports.language import translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section
from reports.summary import headed, notes, summary
from reports.tables import Table

ORDER = 20


def build(results: Results, lang: str) -> Section:
    t, frame = translator(lang), summary(results, lang)
    if len(results.comparisons) == 1:
        frame = frame.drop(columns="dataset")
    note = t(
        "Checked runs are those judged against a known optimum. Each mean is over the runs that have that figure: "
        "cost over those with a solution, and effort and time over all, so a run that ended on a budget counts only "
        "the work that it was allowed. Where not all were solved, compare configurations in pairs, as the findings "
        "do. Set-up is building tables, before the search's clock starts.",
        "“已核对”是与已知最优值核对过的运行。每个平均值只计入有该数值的运行：代价计入有解的运行，工作量和时间计入全部运行，"
        "因预算耗尽而结束的运行只计入已完成的部分。未全部求解时，应像“主要结论”那样成对比较。准备时间用于建表，不计入搜索时间。",
    )
    table = Table(
        "summary", t("Outcomes and means for each configuration.", "各配置的结果与平均值。"), headed(frame, lang), note
    )
    return Section(t("Summary", "汇总"), render("notes.html", lang, notes=notes(results, lang)), tables=[table])
