"""Watch the search: checked answers, the player, and the tree and tables of each run on the first instance."""

import re
from html import escape

import pandas as pd

from reports.language import translator
from reports.results import Results
from reports.sections import Section
from reports.tables import Table
from reports.watch import figure, player, stored
from search.tracing.tables import step_table
from search.tracing.trace import Trace
from search.words import say

ORDER = 25


def build(results: Results, lang: str) -> Section | None:
    t, runs, answers = translator(lang), stored.played(results), stored.answers(results, lang)
    if not runs and not answers:
        return None
    section = Section(t("Watch the search", "观察搜索过程"), css=player.CSS, js=player.JS)
    for title, check in answers:
        heading = t("Your answer, against {}", "答案核对：{}").format(title)
        section.html += (
            f"<h3>{escape(heading)}</h3><pre>{escape(check if isinstance(check, str) else check.text(lang))}</pre>"
        )
    if not runs:
        return section
    instances: dict[str, dict[str, Trace]] = {}
    for run in runs:
        traces = instances.setdefault(stored.instance_of(run, lang), {})
        traces[run["configuration"]] = results.traces[run["run"]]
    instance, traces = next(iter(instances.items()))
    shown = t(
        " The player has {}, and the trees and tables are of the first {}.",
        "播放器含 {} 次运行，搜索树和表格取前 {} 次。",
    )
    summary = stored.summary(results, lang) + shown.format(len(runs), len(traces))
    section.html += f'<p class="quiet">{escape(summary)}</p>'
    section.html += f'<div class="theatre">{player.markup(instances, lang)}</div>'
    for number, (configuration, trace) in enumerate(traces.items(), 1):
        name = f"{number}_{re.sub(r'[^0-9A-Za-z]+', '_', configuration)[:40]}"
        _export(section, results, trace, name, f"{configuration} ({instance})", lang)
    return section


def _export(section: Section, results: Results, trace: Trace, name: str, title: str, lang: str) -> None:
    t = translator(lang)
    if trace.edges:
        tree = trace.tree(lang)
        section.files += figure.export(tree, results.folder / "figures" / f"tree_{name}")
        caption = escape(t("The tree of {}.", "{} 的搜索树。").format(title))
        files = f'<span class="file">figures/tree_{name}.svg, .png, .pdf</span>'
        section.html += f'<figure class="trees"><div>{tree.svg()}</div>'
        section.html += f"<figcaption>{caption} {files}</figcaption></figure>"
    headings, rows = step_table(trace, lang)
    caption = t("The steps of {}.", "{} 的各个步骤。").format(title)
    section.tables.append(Table(f"steps_{name}", caption, pd.DataFrame(rows, columns=headings), say(trace.rule, lang)))
    for key, last in trace.view().tables.items():  # as files only: the player shows them
        columns = [say(column, lang) or t("remark", "备注") for column in trace.tables[key].columns]
        frame = pd.DataFrame([[say(cell, lang) for cell in cells] for _, cells in last], columns=columns)
        section.files += Table(f"{key.lower()}_{name}", "", frame).export(results.folder / "tables")
