"""The findings, and the best configuration on each of many datasets."""

from reports import findings
from reports.findings import best, outcomes
from reports.language import translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section
from reports.summary import unfinished
from reports.tables import Table

ORDER = 0


def build(results: Results, lang: str) -> Section:
    t = translator(lang)
    opening = filter(None, [unfinished(results, lang), outcomes.scope(results, lang)])
    groups = findings.grouped(results, lang)
    html = render("findings.html", lang, opening=opening, groups=groups, names=results.sweep["configurations"])
    section = Section(t("Findings", "主要结论"), html)
    if len(results.comparisons) > best.MAX_TOLD and len(leaders := best.table(results, lang)):
        note = t(
            "The leader and its best rival are compared on the n instances that both solved. A lead is significant "
            "if it is so against every rival.",
            "领先者与最强对手在双方都解出的 n 个实例上比较。对每个对手都显著，优势才算显著。",
        )
        section.tables.append(Table("leaders", t("The leader on each dataset.", "各数据集上的领先者。"), leaders, note))
    return section
