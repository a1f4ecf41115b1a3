"""Effort by depth on the 8-puzzle, beside Russell and Norvig's table."""

import pandas as pd

from reports.language import term, translator
from reports.results import Results
from reports.sections import Section
from reports.statistics import shapes
from reports.tables import Table

ORDER = 25
STATES = 181_440  # of the 8-puzzle
# Mean nodes generated, by solution depth: Artificial Intelligence: A Modern Approach, 4th edition, figure 3.26.
DEPTHS = range(6, 30, 2)
BOOK = {
    "bfs": [128, 368, 1033, 2672, 6783, 17270, 41558, 91493, 175921, 290082, 395355, 463234],
    "astar misplaced": [24, 48, 116, 279, 678, 1683, 4102, 9905, 22955, 53039, 110372, 202565],
    "astar manhattan": [19, 31, 48, 84, 174, 364, 751, 1318, 2548, 5733, 10080, 22055],
}


def build(results: Results, lang: str) -> Section | None:
    t, runs = translator(lang), results.runs
    audited = [s["dataset"] for s in results.sweep["studies"] if s.get("admissible", {}).get("checked") == STATES]
    runs = runs[runs["depth"].isin(DEPTHS)]
    runs = runs[(runs["problem"] == "puzzle") & runs["dataset"].isin(audited) & runs["configuration"].isin(BOOK)]
    if runs["configuration"].nunique() < len(BOOK):
        return None
    groups = shapes(runs[runs["status"] == "solved"]).groupby(["depth", "configuration"])
    means = groups[["generated", "branching"]].mean().unstack()
    if len(means.columns) < 2 * len(BOOK):
        return None
    columns = {t("Instances", "实例数"): groups.size().unstack().min(axis="columns")}
    for label, published in BOOK.items():
        columns[label] = means["generated", label]
        columns[label + t(" (book)", " 教材值")] = pd.Series(published, DEPTHS)
    columns |= {f"b* {label}": means["branching", label] for label in BOOK}
    frame = pd.DataFrame(columns).reindex(means.index).reset_index(names=term("depth", lang))
    caption = t(
        "Mean nodes generated and effective branching factor, by depth.", "各深度的平均生成节点数和有效分枝因数。"
    )
    note = t(
        "The book is Russell and Norvig, Artificial Intelligence: A Modern Approach, 4th edition, figure 3.26, for 100 "
        "other boards at each depth. It counts as experiment=textbook_table does: the move that undoes the last one is "
        "generated, BFS tests the goal on generation, and ties go to the older node. "
        "Other conventions give other counts.",
        "教材为 Russell 和 Norvig 的《人工智能：现代方法》第 4 版图 3.26，每个深度另取 100 个棋局。"
        "其计数方式与 experiment=textbook_table 相同：撤销上一步的移动也计入生成节点，宽度优先搜索在生成时检测目标，"
        "平局时先取较早生成者。其他约定下的计数会有所不同。",
    )
    return Section(t("Beside the textbook", "与教材对照"), tables=[Table("textbook", caption, frame, note)])
