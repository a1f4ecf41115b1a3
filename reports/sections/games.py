"""The values and best moves of games."""

import pandas as pd

from reports.families import having
from reports.language import translator
from reports.results import Results
from reports.sections import Section
from reports.summary import estimates_apart, headed
from reports.tables import Table

ORDER = 22
MAX_INSTANCES, MAX_LETTERS = 20, 200


def build(results: Results, lang: str) -> Section | None:
    t, runs = translator(lang), results.runs
    answered = runs.filter(["value", "move"]).notna().any(axis="columns")
    runs = runs[having("plays", runs) & answered]
    if runs.empty:
        return None
    first = runs.groupby("dataset")["instance"].transform(lambda names: pd.factorize(names)[0]).astype(int)
    runs = runs.assign(place=first)[first < MAX_INSTANCES].sort_values(["dataset", "place"], kind="stable")
    columns = {
        "optimal_cost": t("True value", "真实值"),
        "move": t("Best move", "最佳走法"),
        "line": t("Principal variation", "主要变例"),
    }
    runs = estimates_apart(runs).assign(line=runs["run"].map(results.short_solutions(MAX_LETTERS)))
    shown = ["dataset"] * (runs["dataset"].nunique() > 1) + [
        "instance",
        "configuration",
        "value",
        "estimate",
        *columns,
        "evaluated",
    ]
    frame = headed(runs.filter(shown).dropna(axis="columns", how="all").rename(columns=columns), lang)
    note = t(
        "A value is exact, and for the player to move. A search cut short gives an estimate, and so do playouts. "
        "Under a depth limit, wins are scaled to outweigh estimates. "
        "Of equally good moves, strategies may choose different ones. "
        f"Up to {MAX_INSTANCES} instances of a dataset are shown; runs.csv has them all.",
        "倒推值是从行棋方来看的精确值，未搜索到底或随机模拟时只得到估计值。有深度界限时，胜负值经过放大，以压过估值。"
        f"几种走法同样好时，各策略的选择可能不同。每个数据集最多列出 {MAX_INSTANCES} 个实例，全部结果见 runs.csv。",
    )
    table = Table("game_values", t("What each search found.", "各次搜索的结果。"), frame, note)
    return Section(t("Values and best moves", "倒推值与最佳走法"), tables=[table])
